"""Turns what a user passed into an array, or says what is wrong with it."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._checks import LARGEST
from .errors import InvalidArgument

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]


def as_floats(name: str, value: ArrayLike) -> Floats:
    try:
        given = np.asarray(value)
    except ValueError:
        raise InvalidArgument(f"{name} has rows of different lengths") from None
    if given.dtype.kind not in "biuf":
        raise InvalidArgument(f"{name} must be an array of real numbers")
    floats = given.astype(np.float64, copy=False)
    sane = np.abs(floats) <= LARGEST
    if not sane.all():
        where = f"[{', '.join(map(str, np.argwhere(~sane)[0]))}]" if floats.ndim else ""
        raise InvalidArgument(f"{name}{where} must be a finite number within {LARGEST:g}")
    return floats
