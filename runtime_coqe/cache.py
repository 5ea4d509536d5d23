"""Exported graphs, kept in the user's cache under the hash of what made them."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from .folders import SHIPPED, digest

_PACKAGE = Path(__file__).parent


def cached_graphs(model: Path, fingerprint: str) -> Path:
    code = digest(sorted([*_PACKAGE.glob("*.py"), *SHIPPED.glob("*.py")]))[:8]
    root = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "coqe", "graphs")
    graphs = root / f"{fingerprint}-{code}"
    if not graphs.is_dir():
        root.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=root, prefix="unfinished-") as scratch:
            _export(model, Path(scratch, "graphs"))
            try:
                Path(scratch, "graphs").rename(graphs)
            except OSError:
                if not graphs.is_dir():  # otherwise another process got there first
                    raise
    return graphs


def _export(model: Path, destination: Path) -> None:
    """In a process of its own, so that torch's memory is given back."""
    print("Preparing this model for fast use. That happens once.", file=sys.stderr, flush=True)
    # -P keeps the user's working folder, and any code in it, off the import path.
    command = [sys.executable, "-P", "-m", "runtime_coqe.export", str(model), str(destination)]
    paths = filter(None, (str(_PACKAGE.parent), os.environ.get("PYTHONPATH")))
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
    if subprocess.run(command, stdin=subprocess.DEVNULL, env=environment).returncode:
        raise ValueError(f"the model in {model} could not be prepared")
