"""The fast path: int8 ONNX Runtime, with no torch import."""

from .loading import load_extractor

__all__ = ["load_extractor"]
