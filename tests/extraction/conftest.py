import pytest

from runtime_coqe import load_extractor
from runtime_coqe.folders import SHIPPED


@pytest.fixture(scope="session")
def fast():
    return load_extractor()


@pytest.fixture(scope="session")
def pipe():
    from transformers import pipeline

    return pipeline(
        "quintuple-extraction", model=str(SHIPPED), trust_remote_code=True, device="cpu"
    )
