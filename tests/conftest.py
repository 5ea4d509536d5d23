import os
import threading
from pathlib import Path

import pytest
from mock_hub import TOKEN, MockHub


@pytest.fixture(scope="session")
def data_dir():
    if not os.environ.get("COQE_DATA_DIR"):
        pytest.skip("COQE_DATA_DIR does not name the corpora")
    return Path(os.environ["COQE_DATA_DIR"]).resolve()


@pytest.fixture
def hub():
    with MockHub() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def hub_environment(hub, tmp_path):
    """The environment of a process whose only Hub is the mock."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("HF_", "TRANSFORMERS_"))}
    return inherited | {
        "HF_ENDPOINT": hub.url,
        "HF_HOME": str(tmp_path / "home"),
        "HF_TOKEN": TOKEN,
        "HF_UPDATE_DOWNLOAD_COUNTS": "0",
        "HF_HUB_DISABLE_TELEMETRY": "1",
        "no_proxy": "127.0.0.1",
    }
