"""Checking that a model's arrays fit together."""

import numpy as np

from conceptsum.errors import ModelError
from conceptsum.modelfile import Model

Shapes = dict[str, tuple[str | int, ...]]


def check_shapes(model: Model, shapes: Shapes) -> Model:
    """Each entry is an array's NumPy kind, then its sizes. Sizes with the same name must be equal."""
    named: dict[str, int] = {}
    for name, (kind, *sizes) in shapes.items():
        if name not in model:
            raise ModelError(f"the model lacks the array {name!r}; train it again")
        array = model[name]
        wanted = [
            named.setdefault(size, found) if isinstance(size, str) else size
            for size, found in zip(sizes, array.shape, strict=False)
        ]
        fits = array.dtype.kind == kind and array.ndim == len(sizes) and array.shape == tuple(wanted)
        if not fits or not array.size or (kind == "f" and not np.isfinite(array).all()):
            raise ModelError(f"the model's array {name!r} is damaged or has the wrong shape; train it again")
    return model
