import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def data_dir():
    if not os.environ.get("COQE_DATA_DIR"):
        pytest.skip("COQE_DATA_DIR does not name the corpora")
    return Path(os.environ["COQE_DATA_DIR"]).resolve()
