"""A character's default look. PyBullet's own capsule is drawn with pointed ends, and shows no heading."""

import math
from typing import Any

import pybullet

from ._link import Link

_AROUND, _RINGS_PER_CAP = 16, 5
_NOSE = 1.4  # as a share of the radius


def _capsule_mesh(radius: float, length: float) -> dict[str, Any]:
    """Keywords for `createVisualShape`: a capsule along z, with a nose toward x."""
    cap = [math.pi / 2 * ring / (_RINGS_PER_CAP - 1) for ring in range(_RINGS_PER_CAP)]
    rings = [(-length / 2, -pitch) for pitch in reversed(cap)] + [(length / 2, pitch) for pitch in cap]
    vertices, normals = [], []
    for ring, (centre, pitch) in enumerate(rings):
        for step in range(_AROUND):
            yaw = math.tau * step / _AROUND
            x, y, z = math.cos(pitch) * math.cos(yaw), math.cos(pitch) * math.sin(yaw), math.sin(pitch)
            reach = radius * (_NOSE if (ring, step) == (_RINGS_PER_CAP + 1, 0) else 1)
            vertices.append((reach * x, radius * y, centre + radius * z))
            normals.append((x, y, z))
    indices = []
    for low in range(len(vertices) - _AROUND):
        beside = low + 1 if (low + 1) % _AROUND else low + 1 - _AROUND
        indices += [low, beside, beside + _AROUND, low, beside + _AROUND, low + _AROUND]
    return {"vertices": vertices, "normals": normals, "indices": indices, "uvs": [(0, 0)] * len(vertices)}


def default_look(link: Link, radius: float, length: float, colour: list[float]) -> int:
    """A visual shape's id. Characters share them, as PyBullet frees none before a reset."""
    resets = link.resets()
    if link.looks_after != resets:
        link.looks, link.looks_after = {}, resets
    key = radius, length, *colour
    if key not in link.looks:
        link.looks[key] = pybullet.createVisualShape(
            pybullet.GEOM_MESH, **_capsule_mesh(radius, length), rgbaColor=colour, physicsClientId=link.client
        )
    return link.looks[key]
