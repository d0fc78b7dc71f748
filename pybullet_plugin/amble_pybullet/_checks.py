"""Turns what a user passed into numbers, or says what is wrong with it."""

import difflib
import numbers
from collections.abc import Iterable, Sequence
from typing import Any

from .errors import InvalidArgument

LARGEST = 1e12
Vector = tuple[float, float, float]
VectorLike = Any  # three numbers: a tuple, a list or an array


def number(name: str, value: Any, largest: float = LARGEST) -> float:
    if isinstance(value, (float, int, numbers.Real)) and value <= largest and not value < -largest:
        return float(value)
    if getattr(value, "shape", None) == () and not isinstance(value, numbers.Real):
        return number(name, value.item(), largest)  # a NumPy bool, or an array of no dimensions
    raise InvalidArgument(f"{name} must be a finite number within {largest:g}, not {value!r:.60}")


def whole(name: str, value: Any, least: int = 0, most: int = 2**31 - 1) -> int:
    if isinstance(value, numbers.Integral) and least <= int(value) <= most:
        return int(value)
    raise InvalidArgument(f"{name} must be a whole number from {least} to {most:,}, not {value!r:.60}")


def several(name: str, value: Any, count: int) -> list[float]:
    if not hasattr(value, "__getitem__") or isinstance(value, dict) or _length(value) != count:
        raise InvalidArgument(f"{name} must be {count} numbers, not {value!r:.60}")
    return [number(name, item) for item in value]


def _length(value: Any) -> int | None:
    try:
        return len(value)
    except TypeError:
        return None


def vector(name: str, value: VectorLike) -> Vector:
    x, y, z = several(name, value, 3)
    return x, y, z


def choice(name: str, value: Any, choices: Sequence[str]) -> int:
    if isinstance(value, str) and value in choices:
        return choices.index(value)
    raise InvalidArgument(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r:.60}")


def optional_vector(name: str, value: VectorLike | None) -> tuple[float, ...]:
    """As the plugin takes it: whether there is one, then three numbers."""
    return (0, 0, 0, 0) if value is None else (1, *vector(name, value))


def link_index(link: int | None) -> int:
    """As the plugin takes it, with -2 for all of a body's links."""
    return -2 if link is None else whole("link", link, least=-1)


def known(kind: str, name: str, names: Iterable[str]) -> None:
    if name not in names:
        close = difflib.get_close_matches(name, names, 1)
        raise InvalidArgument(
            f"there is no {kind} {name!r}" + (f"; did you mean {close[0]!r}?" if close else "")
        )
