from pathlib import Path

import pytest

from training_coqe.written import read_written

WRITTEN = Path(__file__).parents[2] / "labels" / "written"


@pytest.fixture(scope="session")
def written():
    return read_written(WRITTEN / "english.txt")


@pytest.fixture(scope="session")
def tiny_corpora(tmp_path_factory, written):
    """A folder in the corpora's format, made of this project's own sentences."""
    from modeling_coqe.words import WORD

    def element(span, words):
        inside = [
            (n, w)
            for n, w in enumerate(words, 1)
            if span and span["start"] <= w.start() < span["end"]
        ]
        return "[" + " ".join(f"{number}&&{word[0]}" for number, word in inside) + "]"

    def entry(record):
        words, lines = list(WORD.finditer(record["text"])), []
        for one in record["quintuples"]:
            spans = [
                element(one[name], words) for name in ("subject", "object", "aspect", "opinion")
            ]
            label = ["worse", "equal", "better", "different"].index(one["preference"]) - 1
            lines.append(f"[{';'.join(spans)};[{label}]]")
        text = " ".join(word[0] for word in words)
        return "\r\n".join(
            [f"{text}\t{int(record['comparative'])}", *(lines or ["[[];[];[];[];[]]"]), ""]
        )

    folder = tmp_path_factory.mktemp("corpora")
    (folder / "Camera-COQE").mkdir()
    for name, records in (("train", written[::4]), ("dev", written[1::20])):
        (folder / "Camera-COQE" / f"{name}.txt").write_bytes("".join(map(entry, records)).encode())
    return folder


@pytest.fixture
def write_recipe(tmp_path):
    def write(top="", model="", name="tiny"):
        path = tmp_path / f"{name}.toml"
        encoder = (
            'encoder = "sentence-transformers/all-MiniLM-L6-v2"\nlayers = 1\nlearning_rate = 1e-3'
        )
        lines = [
            "" if "classical" in top or "start_from" in top else encoder,
            "keep_repeated = true",
            top,
            "[model]",
            model,
        ]
        path.write_text("\n".join([*lines, "[[data]]", 'corpus = "camera"']))
        return path

    return write
