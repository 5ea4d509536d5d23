"""The fast path: int8 ONNX Runtime, with no torch import."""

import os

from .loading import load_extractor

os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # read when that library loads, which is later

__all__ = ["load_extractor"]
