"""Where the corpora's files are: a folder the user names, or a checked download."""

import hashlib
import os
from pathlib import Path

COMMIT = "e302903627471f275cf4f83962b8b5727d22546b"
SOURCE = f"https://raw.githubusercontent.com/NUSTM/COQE/{COMMIT}/data"
SHA256 = {
    "Camera-COQE/train.txt": "bf05470cc3b63d3b10465559e46cb898e01096a6b49392b23b1bcf70695a5dd1",
    "Camera-COQE/dev.txt": "cb331e17caaae56dd3d3efa792dacb588b751bb66c6ab989e119abacbd65fff3",
    "Camera-COQE/test.txt": "2b6f17a75f847105ed01479d214c821e0f4ccf574e3b1fe9a50e7341175e62d8",
    "Car-COQE/train.txt": "367b215f6a7f4ce7f84951493004f43d7782667dbb5a610a8f871f2e5d75bfa2",
    "Car-COQE/dev.txt": "8b0ea0bb069bd284c2b1d1012aa3d303e3859e61f3cd55dd006b50f65669b0a1",
    "Car-COQE/test.txt": "a986acd1a9200bfa25b4037d4e35547955570cfbf3bdcf8a3434ee2e450eaa07",
    "Ele-COQE/train.txt": "511539a5c892cd9665fb242477a455c84857431a3cb1c7a6b5ee3be08bb0deb1",
    "Ele-COQE/dev.txt": "c8f6c7bf729c15b49cbfe540567342db4ca1fd7d853938282f17fbc8d3941f36",
    "Ele-COQE/test.txt": "197e3b07a0bd712d2360afca45dd18862ab27b0e6bbdae57015c5122bbfce00e",
}
USE_A_COPY = "name a copy of the `data` folder of NUSTM/COQE with --data-dir or COQE_DATA_DIR"


def locate(file: str, data_dir: str | Path | None = None) -> Path:
    """`file` under `data_dir`, else under COQE_DATA_DIR, else in the user's cache."""
    if folder := data_dir or os.environ.get("COQE_DATA_DIR"):
        path = Path(folder).expanduser() / file
        if not path.is_file():
            raise FileNotFoundError(f"{path} does not exist: {USE_A_COPY}")
        return path
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    path = cache / "coqe" / "corpora" / file
    if not path.is_file() or _digest(path.read_bytes()) != SHA256[file]:
        _download(file, path)
    return path


def is_published(path: Path) -> bool:
    """Whether the file is, byte for byte, one of the pinned commit's."""
    return _digest(path.read_bytes()) in SHA256.values()


def _download(file: str, path: Path) -> None:
    from http.client import HTTPException
    from urllib.request import urlopen

    url = f"{SOURCE}/{file}"
    try:
        with urlopen(url, timeout=30) as response:
            content = response.read()
    except (OSError, HTTPException) as error:
        raise OSError(f"Cannot download {url} ({error}). To work offline, {USE_A_COPY}") from error
    if _digest(content) != SHA256[file]:
        raise ValueError(f"{url} does not have the expected SHA-256. Try again, or {USE_A_COPY}")
    # Several training processes may download at once; none may see half a file.
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(f".{os.getpid()}")
    partial.write_bytes(content)
    partial.replace(path)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
