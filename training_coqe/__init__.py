"""Training: recipes, features, the Accelerate loop, the gate and the model card."""

from typing import Any

__all__ = ["COQECollator", "preprocess"]


def __getattr__(name: str) -> Any:
    """They load on first use, so that reading a recipe or its data needs no torch."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from . import for_trainer

    return getattr(for_trainer, name)
