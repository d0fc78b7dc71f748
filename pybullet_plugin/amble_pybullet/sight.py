"""Making sense of what cameras report."""

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Ints
from ._link import Client, link_to
from .errors import InvalidArgument


def character_ids(client: Client, bodies: ArrayLike) -> Ints:
    """Body ids, such as a segmentation mask, with each attached body's replaced by its character's."""
    given = np.asarray(bodies)
    if given.dtype.kind not in "iu":
        raise InvalidArgument("bodies must be an array of whole numbers")
    pairs = np.reshape(link_to(client).ask("attachments"), (-1, 2)).astype(np.int64)
    if not len(pairs):
        return given.astype(np.int64)
    at = np.minimum(np.searchsorted(pairs[:, 0], given), len(pairs) - 1)
    return np.where(pairs[at, 0] == given, pairs[at, 1], given).astype(np.int64)
