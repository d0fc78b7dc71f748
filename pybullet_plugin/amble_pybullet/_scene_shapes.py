"""A scene's shapes, as PyBullet's."""

import math
from pathlib import Path
from typing import Any

import pybullet

from ._checks import Vector, several
from ._scene_file import Json, require_staged
from .errors import InvalidArgument

_PRIMITIVES = "box", "sphere", "capsule", "cylinder"
KINDS = *_PRIMITIVES, "cone", "hull", "plane", "mesh", "heightfield", "compound"
# What fits in one of Bullet's commands on every system.
MAX_HULL_POINTS = 8192
TRIANGLES_PER_BODY = 2730
MAX_HEIGHTS = 1 << 20
MAX_PATH_BYTES = 1000
MAX_PARTS = 16
CONE_SIDES = 256  # PyBullet has no cone

Keywords = dict[str, Any]


def _model(where: str, path: Path, scale: float) -> Keywords:
    if path.suffix.lower() not in (".obj", ".stl") or not path.is_file() or len(bytes(path)) > MAX_PATH_BYTES:
        raise InvalidArgument(f"{where} must name an OBJ or STL file, and {str(path)!r:.200} does not")
    return {
        "shapeType": pybullet.GEOM_MESH,
        "fileName": str(path),
        "meshScale": [scale] * 3,
        "flags": pybullet.GEOM_FORCE_CONCAVE_TRIMESH,
    }


def _triangles(where: str, mesh: Json, scale: float) -> list[Keywords]:
    vertices, indices = mesh["vertices"], [int(i) for triangle in mesh["triangles"] for i in triangle]
    if max(indices) >= len(vertices):
        raise InvalidArgument(f"{where}.triangles names vertex {max(indices)}, and there are {len(vertices)}")
    step = 3 * TRIANGLES_PER_BODY
    batches = [[vertices[i] for i in indices[at : at + step]] for at in range(0, len(indices), step)]
    return [
        {
            "shapeType": pybullet.GEOM_MESH,
            "vertices": batch,
            "indices": list(range(len(batch))),
            "meshScale": [scale] * 3,
        }
        for batch in batches
    ]


def _heightfield(where: str, field: Json) -> Keywords:
    require_staged(where, field, ("columns", "rows", "spacing", "heights"))
    columns, rows, spacing = int(field["columns"]), int(field["rows"]), field["spacing"]
    if columns * rows > MAX_HEIGHTS:
        raise InvalidArgument(f"{where} has more than {MAX_HEIGHTS} heights")
    return {
        "shapeType": pybullet.GEOM_HEIGHTFIELD,
        "heightfieldData": several(f"{where}.heights", field["heights"], columns * rows),
        "numHeightfieldRows": columns,  # PyBullet's rows run along x
        "numHeightfieldColumns": rows,
        "meshScale": (spacing, spacing, 1),
    }


def _convex(where: str, kind: str, value: Any, scale: float) -> Keywords:
    if kind == "box":
        return {"shapeType": pybullet.GEOM_BOX, "halfExtents": [extent / 2 for extent in value]}
    if kind == "sphere":
        return {"shapeType": pybullet.GEOM_SPHERE, "radius": value}
    if kind == "cylinder":
        return {"shapeType": pybullet.GEOM_CYLINDER, "radius": value[0], "height": value[1]}
    if kind == "cone":
        (radius, height), turns = value, (math.tau * i / CONE_SIDES for i in range(CONE_SIDES))
        value = [
            (0, 0, height / 2),
            *((radius * math.cos(a), radius * math.sin(a), -height / 2) for a in turns),
        ]
    if kind == "plane":
        return {"shapeType": pybullet.GEOM_PLANE, "planeNormal": value}
    if kind == "capsule":
        if value[1] < 2 * value[0]:
            raise InvalidArgument(f"{where} must be at least two radii high")
        return {"shapeType": pybullet.GEOM_CAPSULE, "radius": value[0], "height": value[1] - 2 * value[0]}
    if len(value) > MAX_HULL_POINTS:
        raise InvalidArgument(f"{where} has more than {MAX_HULL_POINTS} points")
    return {"shapeType": pybullet.GEOM_MESH, "vertices": value, "meshScale": [scale] * 3}


def unit_rotation(where: str, owner: Json) -> list[float]:
    rotation = several(f"{where}.rotation", owner.get("rotation", (0, 0, 0, 1)), 4)
    if not (size := math.hypot(*rotation)):
        raise InvalidArgument(f"{where}.rotation must not be zero")
    return [part / size for part in rotation]


def _compound(where: str, parts: list[Json], client: int) -> int:
    if len(parts) > MAX_PARTS:
        raise InvalidArgument(f"{where} has more than {MAX_PARTS} parts")
    shapes = []
    for i, part in enumerate(parts):
        require_staged(f"{where}[{i}]", part, (*_PRIMITIVES, "position", "rotation"))
        shapes += [
            _convex(f"{where}[{i}].{kind}", kind, part[kind], 1) for kind in _PRIMITIVES if kind in part
        ]
    made: int = pybullet.createCollisionShapeArray(
        [shape["shapeType"] for shape in shapes],
        radii=[shape.get("radius", 0) for shape in shapes],
        halfExtents=[shape.get("halfExtents", (0, 0, 0)) for shape in shapes],
        lengths=[shape.get("height", 0) for shape in shapes],
        collisionFramePositions=[part.get("position", (0, 0, 0)) for part in parts],
        collisionFrameOrientations=[unit_rotation(f"{where}[{i}]", part) for i, part in enumerate(parts)],
        physicsClientId=client,
    )
    return made


def make_shapes(where: str, body: Json, folder: Path, client: int) -> tuple[list[int], Vector]:
    """Several for a large mesh. Also gives where the scene's origin for the body is in theirs."""
    [kind] = (key for key in KINDS if key in body)
    value, scale, origin = body[kind], body.get("scale", 1), (0.0, 0.0, 0.0)
    if body.get("mass") and kind in ("mesh", "heightfield", "plane"):
        raise InvalidArgument(f"{where} is a {kind}, which cannot have a mass")
    if "scale" in body and kind not in ("mesh", "hull"):
        raise InvalidArgument(f"{where}.scale is only for a mesh or a hull")
    where = f"{where}.{kind}"
    if kind == "compound":
        return [_compound(where, value, client)], origin
    if isinstance(value, str):
        if kind == "hull":
            raise InvalidArgument(f"{where} names a file, of which PyBullet would make several hulls")
        shapes = [_model(where, folder / value, scale)]
    elif kind == "mesh":
        shapes = _triangles(where, value, scale)
    elif kind == "heightfield":
        shapes = [_heightfield(where, value)]
        # PyBullet centres the shape between its lowest and highest points.
        origin = 0, 0, -(min(value["heights"]) + max(value["heights"])) / 2
    else:
        shapes = [_convex(where, kind, value, scale)]
    try:
        return [pybullet.createCollisionShape(**shape, physicsClientId=client) for shape in shapes], origin
    except pybullet.error:
        raise InvalidArgument(f"PyBullet cannot make a shape from {where}") from None
