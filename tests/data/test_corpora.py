import hashlib
import shutil
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from app_coqe.commands.data import build
from datasets_coqe import download
from datasets_coqe.corpus import SPLITS, read_corpus
from datasets_coqe.records import ELEMENTS
from datasets_coqe.statistics import describe
from metrics_coqe.scoring import exact_quintuple_f1

ENGLISH = """It is fine . \t0
[[];[];[];[];[]]
A  is not so sharp as B . \t1
[[1&&A];[8&&B];[];[4&&not , 6&&sharp];[-1]]
[[1&&A];[8&&B];[];[4&&not, 6&&sharp];[-1]]
"""
CHINESE = """甲[新]不如乙 1快\t1
[[0&甲 1&[ 2&新 3&]];[6&乙 7&  8&1];[];[9&快 , 4&不 5&如];[-1]]
"""


@pytest.fixture
def corpora(tmp_path):
    for file in download.SHA256:
        path = tmp_path / "corpora" / file
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(ENGLISH if "Camera" in file else CHINESE, "utf-8", newline="\r\n")
    return tmp_path / "corpora"


@pytest.fixture
def served(corpora, tmp_path, monkeypatch):
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=corpora))
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    sums = {f: hashlib.sha256((corpora / f).read_bytes()).hexdigest() for f in download.SHA256}
    monkeypatch.setattr(download, "SOURCE", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setattr(download, "SHA256", sums)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("COQE_DATA_DIR", raising=False)
    yield corpora
    server.shutdown()
    server.server_close()


def test_words_become_character_offsets(corpora):
    plain, comparative = read_corpus("camera", "validation", corpora)
    assert plain == {"text": "It is fine . ", "comparative": False, "quintuples": []}
    parts = [{"text": "not", "start": 6, "end": 9}, {"text": "sharp", "start": 13, "end": 18}]
    expected = {
        "subject": {"text": "A", "start": 0, "end": 1},
        "object": {"text": "B", "start": 22, "end": 23},
        "aspect": None,
        "opinion": {"text": "not so sharp", "start": 6, "end": 18, "parts": parts},
        "preference": "worse",
    }
    assert comparative["quintuples"] == [expected, expected]


def test_brackets_spaces_and_pieces_out_of_order(corpora):
    [quintuple] = read_corpus("ele", "test", corpora)[0]["quintuples"]
    assert (quintuple["subject"]["text"], quintuple["object"]["text"]) == ("甲[新]", "乙 1")
    assert [part["text"] for part in quintuple["opinion"]["parts"]] == ["不如", "快"]


@pytest.mark.parametrize(
    "line",
    [
        b"A sentence with no label",
        b"A sentence\t2",
        b"A comparison with no quintuple\t1",
        b"[[1&&A];[];[];[6&&sharp]]",
        b"[[1&&A];[];[];[6&&sharp];[7]]",
        b"[[1&&B];[];[];[6&&sharp];[1]]",
        b"[[0&&A];[];[];[99&&sharp];[1]]",
        b"[[A];[];[];[6&&sharp];[1]]",
        b"caf\xe9\t0",
    ],
)
def test_a_malformed_line_is_named(corpora, line):
    (corpora / "Camera-COQE/dev.txt").write_bytes(ENGLISH.encode() + line)
    with pytest.raises(ValueError, match=r"dev\.txt, line 6: "):
        read_corpus("camera", "validation", corpora)


def test_a_download_is_cached_and_a_damaged_cache_is_replaced(served):
    expected = read_corpus("car", "train", served)
    assert read_corpus("car", "train") == expected
    download.locate("Car-COQE/train.txt").write_text("damaged")
    assert read_corpus("car", "train") == expected
    shutil.rmtree(served)
    assert read_corpus("car", "train") == expected
    with pytest.raises(OSError, match="Cannot download .* COQE_DATA_DIR"):
        read_corpus("car", "test")


def test_a_download_with_another_checksum_is_refused(served, tmp_path):
    (served / "Car-COQE/train.txt").write_text("Changed\t0\n")
    with pytest.raises(ValueError, match="SHA-256"):
        read_corpus("car", "train")
    assert not (tmp_path / "cache").exists()


def test_build_then_load_by_name_and_rebuild(corpora, tmp_path, monkeypatch):
    from datasets import load_dataset

    monkeypatch.chdir(tmp_path)
    load = partial(load_dataset, "coqe", cache_dir=str(tmp_path / "cache"))
    build(corpora)
    camera = load("camera")
    assert list(camera) == ["train", "validation", "test"]
    assert exact_quintuple_f1(read_corpus("camera", "test", corpora), camera["test"]) == 1
    assert camera["test"][1]["quintuples"][0]["opinion"]["parts"][1]["text"] == "sharp"

    (corpora / "Camera-COQE/test.txt").write_text("Changed\t0\n")
    (tmp_path / "coqe/notes.txt").write_text("mine")
    build(corpora)
    assert load("camera")["test"]["text"][:] == ["Changed"]
    assert len(list(tmp_path.glob("coqe/camera/*"))) == 3
    assert (tmp_path / "coqe/notes.txt").read_text() == "mine"


def test_build_leaves_another_folder_alone(corpora, tmp_path):
    (tmp_path / "README.md").write_text("mine")
    with pytest.raises(FileExistsError, match="something other"):
        build(corpora, tmp_path)
    assert (tmp_path / "README.md").read_text() == "mine"


@pytest.mark.parametrize(
    ("name", "table_2"),
    [
        # The paper has one more subject and one more object in Camera than its files do.
        ("camera", [1705, 1599, 500, 1649 - 1, 1316 - 1, 1368, 2163, 2442]),
        ("car", [1747, 1800, 550, 1520, 2121, 1917, 2171, 2695]),
        ("ele", [1800, 1800, 361, 950, 1980, 1602, 2089, 2289]),
    ],
)
def test_counts_equal_the_papers(data_dir, name, table_2):
    records = [record for split in SPLITS for record in read_corpus(name, split, data_dir)]
    assert list(describe(records).values()) == table_2
    for record in records:
        for span in filter(None, (q[role] for q in record["quintuples"] for role in ELEMENTS)):
            assert span["text"] == record["text"][span["start"] : span["end"]] != ""


def test_the_pinned_checksums_are_the_corpora(data_dir):
    for file, digest in download.SHA256.items():
        assert hashlib.sha256((data_dir / file).read_bytes()).hexdigest() == digest


def test_the_published_corpora_also_give_the_bi_configuration(data_dir, tmp_path):
    from datasets import load_dataset

    build(data_dir, tmp_path / "coqe")
    rows = load_dataset(str(tmp_path / "coqe"), "bi", cache_dir=str(tmp_path / "cache"))["train"]
    assert "比" in rows[0]["structures"][0]["bi"]["text"]
