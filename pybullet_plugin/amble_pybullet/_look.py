"""A character's collision shape and default look."""

import math
import threading
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import pybullet

from ._link import Link, Setting
from .records import SHAPES, Shape

_AROUND, _RINGS_PER_CAP = 16, 5
_NOSE = 1.4  # as a share of the radius
_ALONG_X = 0, math.sqrt(0.5), 0, math.sqrt(0.5)
_lent: dict[str, list[Any]] = {"vertices": [], "normals": [], "uvs": [], "indices": []}
_lending = threading.Lock()


class Form(NamedTuple):
    """A shape with its overall sizes."""

    shape: Shape
    radius: float
    length: float
    height: float

    @classmethod
    def of(cls, settings: Mapping[str, Setting]) -> "Form":
        shape, radius = SHAPES[int(settings["shape"])], settings["radius"]
        length, height = settings["length"], settings["height"]
        if shape == "lying_capsule":
            return cls(shape, radius, length or height, 2 * radius)
        return cls(shape, radius, length if shape == "box" and length else 2 * radius, height)

    @property
    def cylinder(self) -> float:
        """The length of a capsule's straight part. The plugin scales it, which 0 would defeat."""
        return max(max(self.length, self.height) - 2 * self.radius, self.radius / 100)


def collision_shape(link: Link, form: Form) -> int:
    keywords: dict[str, Any] = {
        "shapeType": pybullet.GEOM_CAPSULE,
        "radius": form.radius,
        "height": form.cylinder,
    }
    if form.shape == "lying_capsule":
        keywords["collisionFrameOrientation"] = _ALONG_X
    elif form.shape == "cylinder":
        keywords.update(shapeType=pybullet.GEOM_CYLINDER, height=form.height)
    elif form.shape == "box":
        keywords.update(
            shapeType=pybullet.GEOM_BOX, halfExtents=(form.length / 2, form.radius, form.height / 2)
        )
    return int(pybullet.createCollisionShape(**keywords, physicsClientId=link.client))


def capsule_mesh(radius: float, length: float, nose: float = 1) -> dict[str, Any]:
    """Keywords for `createVisualShape`: a capsule along z. PyBullet's own is drawn with pointed ends."""
    cap = [math.pi / 2 * ring / (_RINGS_PER_CAP - 1) for ring in range(_RINGS_PER_CAP)]
    rings = [(-length / 2, -pitch) for pitch in reversed(cap)] + [(length / 2, pitch) for pitch in cap]
    vertices, normals = [], []
    for ring, (centre, pitch) in enumerate(rings):
        for step in range(_AROUND):
            yaw = math.tau * step / _AROUND
            x, y, z = math.cos(pitch) * math.cos(yaw), math.cos(pitch) * math.sin(yaw), math.sin(pitch)
            reach = radius * (nose if (ring, step) == (_RINGS_PER_CAP + 1, 0) else 1)
            vertices.append((reach * x, radius * y, centre + radius * z))
            normals.append((x, y, z))
    indices = []
    for low in range(len(vertices) - _AROUND):
        beside = low + 1 if (low + 1) % _AROUND else low + 1 - _AROUND
        indices += [low, beside, beside + _AROUND, low, beside + _AROUND, low + _AROUND]
    uvs = [(0, 0)] * len(vertices)
    return {
        "shapeType": pybullet.GEOM_MESH,
        "vertices": vertices,
        "normals": normals,
        "indices": indices,
        "uvs": uvs,
    }


def _look_of(form: Form) -> dict[str, Any]:
    if form.shape == "box":
        return {
            "shapeType": pybullet.GEOM_BOX,
            "halfExtents": (form.length / 2, form.radius, form.height / 2),
        }
    if form.shape == "cylinder":
        return {"shapeType": pybullet.GEOM_CYLINDER, "radius": form.radius, "length": form.height}
    if form.shape == "lying_capsule":
        return {**capsule_mesh(form.radius, form.cylinder), "visualFrameOrientation": _ALONG_X}
    return capsule_mesh(form.radius, form.cylinder, _NOSE)


def _create_visual_shape(client: int, keywords: dict[str, Any]) -> int:
    """PyBullet never lets go of a mesh's lists, or of their rows, so it is always given the same ones."""
    with _lending:
        for name, lent in _lent.items():
            if name not in keywords:
                continue
            if name == "indices":
                lent[:] = keywords[name]
            else:
                lent[:] = lent or [[] for _ in keywords[name]]
                for row, values in zip(lent, keywords[name], strict=True):
                    row[:] = values
            keywords[name] = lent
        return int(pybullet.createVisualShape(**keywords, physicsClientId=client))


def shared_look(link: Link, key: tuple[float | str, ...], keywords: Callable[[], dict[str, Any]]) -> int:
    """A visual shape's id. Characters share them, as PyBullet frees none before a reset."""
    resets = link.resets()
    if link.looks_after != resets:
        link.looks, link.looks_after = {}, resets
    if key not in link.looks:
        link.looks[key] = _create_visual_shape(link.client, keywords())
    return link.looks[key]


def default_look(link: Link, form: Form, colour: list[float]) -> int:
    return shared_look(link, (*form, *colour), lambda: {**_look_of(form), "rgbaColor": colour})
