"""The cache of exported graphs. Exporting takes seconds, so only one test does it for real."""

import os
import shutil
import time

import pytest

from runtime_coqe import cache, load_extractor
from runtime_coqe.folders import SHIPPED

FINGERPRINT = "0" * 32


@pytest.fixture
def exports(tmp_path, monkeypatch):
    """The folders that a stand-in for the export has written."""
    made = []

    def export(model, destination):
        destination.mkdir()
        (destination / "a.onnx").write_bytes(b"weights")
        (destination / "b.onnx").write_bytes(b"more weights")
        made.append(destination)
        return destination

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(cache, "_export", export)
    return made


def test_a_model_whose_graph_was_cut_short_still_gives_its_result(tmp_path, monkeypatch):
    texts, extractor = ["The K3 is faster than the K5"], load_extractor()
    graphs = cache.cached_graphs(SHIPPED, extractor.fingerprint)
    copy = shutil.copytree(graphs, tmp_path / "coqe" / "graphs" / graphs.name)
    os.truncate(next(copy.glob("*.onnx")), 100)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert load_extractor()(texts) == extractor(texts)


@pytest.mark.parametrize("damage", [os.remove, lambda path: path.write_bytes(b"weighty")])
def test_a_missing_or_changed_graph_is_exported_again(exports, damage):
    graphs = cache.cached_graphs(SHIPPED, FINGERPRINT)
    assert cache.cached_graphs(SHIPPED, FINGERPRINT) == graphs and len(exports) == 1
    damage(graphs / "a.onnx")
    assert (cache.cached_graphs(SHIPPED, FINGERPRINT) / "a.onnx").read_bytes() == b"weights"
    assert list(graphs.parent.iterdir()) == [graphs]


def test_a_cache_that_cannot_be_written_is_named_and_done_without(exports, tmp_path, capsys):
    (tmp_path / "coqe").touch()  # unlike a folder's mode, this stops root too
    assert (cache.cached_graphs(SHIPPED, FINGERPRINT) / "a.onnx").exists()
    assert "Set XDG_CACHE_HOME" in capsys.readouterr().err


def test_only_the_models_used_last_are_kept(exports):
    folders = [cache.cached_graphs(SHIPPED, str(number) * 32) for number in range(6)]
    root = folders[0].parent
    others = [root / "unfinished-abc", root / "notes"]
    for age, folder in enumerate(reversed(folders + others), start=1):
        folder.mkdir(exist_ok=True)
        os.utime(folder, (time.time() - age * 86_400,) * 2)
    cache.cached_graphs(SHIPPED, "0" * 32)
    newest = cache.cached_graphs(SHIPPED, "9" * 32)
    assert set(root.iterdir()) == {newest, folders[0], *folders[-2:], root / "notes"}
