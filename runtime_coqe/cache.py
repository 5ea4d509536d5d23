"""Exported graphs, kept in the user's cache under the hash of what made them."""

import atexit
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import zlib
from contextlib import suppress
from pathlib import Path

from .folders import SHIPPED, digest

KEPT_MODELS = 4
IN_USE_SECONDS = 3600  # a folder touched since then may be being written or loaded
_PACKAGE = Path(__file__).parent
_SEAL = "checksums"
_OURS = re.compile(r"[0-9a-f]{32}-[0-9a-f]{8}|unfinished-\w+")


def cached_graphs(model: Path, fingerprint: str) -> Path:
    code = digest(sorted([*_PACKAGE.glob("*.py"), *SHIPPED.glob("*.py")]))[:8]
    root = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "coqe", "graphs")
    graphs = root / f"{fingerprint}-{code}"
    if _is_intact(graphs):
        with suppress(OSError):  # a read-only cache still serves
            os.utime(graphs)
        return graphs
    try:
        root.mkdir(parents=True, exist_ok=True)
        scratch = tempfile.TemporaryDirectory(dir=root, prefix="unfinished-")
    except OSError as error:
        _say(
            f"Cannot write to the cache in {root} ({error.strerror}), so every run prepares the "
            "model again. Set XDG_CACHE_HOME to a folder that you can write to."
        )
        folder = tempfile.mkdtemp(prefix="coqe-")
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        return _export(model, Path(folder, "graphs"))
    _say("Preparing this model for fast use. That happens once.")
    with scratch:
        _install(_export(model, Path(scratch.name, "graphs")), graphs)
    remove_old_graphs(root)
    return graphs


def remove_old_graphs(root: Path) -> None:
    """Keep those of the models that were used last."""
    with suppress(OSError):  # another process is tidying too
        used = {path: path.stat().st_mtime for path in root.iterdir() if _OURS.fullmatch(path.name)}
        finished = [path for path in used if not path.name.startswith("unfinished-")]
        for path in used.keys() - sorted(finished, key=used.__getitem__)[-KEPT_MODELS:]:
            if time.time() - used[path] > IN_USE_SECONDS:
                shutil.rmtree(path, ignore_errors=True)


def _checksums(graphs: Path) -> bytes:
    """A flipped bit in a weight would load without complaint, and give wrong results."""
    lines = []
    for path in sorted(set(graphs.iterdir()) - {graphs / _SEAL}):
        checksum = 0
        with path.open("rb") as file:
            while block := file.read(1 << 20):
                checksum = zlib.crc32(block, checksum)
        lines.append(b"%08x %s\n" % (checksum, os.fsencode(path.name)))
    return b"".join(lines)


def _is_intact(graphs: Path) -> bool:
    try:
        seal = (graphs / _SEAL).read_bytes()
        return bool(seal) and seal == _checksums(graphs)
    except OSError:
        return False


def _install(exported: Path, graphs: Path) -> None:
    (exported / _SEAL).write_bytes(_checksums(exported))
    if not _is_intact(graphs):
        shutil.rmtree(graphs, ignore_errors=True)
    try:
        exported.rename(graphs)
    except OSError as error:
        if not _is_intact(graphs):  # otherwise another process got there first
            raise OSError(f"cannot replace {graphs} ({error.strerror}); delete it") from None


def _export(model: Path, destination: Path) -> Path:
    """In a process of its own, so that torch's memory is given back."""
    # -P keeps the user's working folder, and any code in it, off the import path.
    command = [sys.executable, "-P", "-m", "runtime_coqe.export", str(model), str(destination)]
    paths = filter(None, (str(_PACKAGE.parent), os.environ.get("PYTHONPATH")))
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
    if subprocess.run(command, stdin=subprocess.DEVNULL, env=environment).returncode:
        raise ValueError(f"the model in {model} could not be prepared")
    return destination


def _say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
