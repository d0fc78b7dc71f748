"""Reads a scene file and builds it in a PyBullet client. The format is that of `amble run`."""

import json
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pybullet

from ._checks import Vector, choice, number, several, vector, whole
from ._link import set_units_per_metre
from .character import Character
from .errors import InvalidArgument
from .records import MODES

MAX_FILE_BYTES = 256 << 20
MAX_TICKS = 10**8
MAX_SUBSTEPS = 1000
# What fits in one of Bullet's commands on every system.
MAX_HULL_POINTS = 8192
TRIANGLES_PER_BODY = 2730
MAX_HEIGHTS = 1 << 20

Json = dict[str, Any]
SHAPES = ("box", "sphere", "cylinder", "hull", "mesh", "heightfield")
EVENTS = ("move", "jump", "impulse", "force", "mode", "height", "teleport")
ORIGIN, UNTURNED = (0.0, 0.0, 0.0), (0.0, 0.0, 0.0, 1.0)


@dataclass
class Body:
    name: str | None
    ids: list[int]  # a large mesh is several
    origin: Vector  # the scene's, in the frame of PyBullet's body
    moves: bool


@dataclass
class Walker:
    name: str
    character: Character
    script: list[tuple[int, str, Any]]  # tick, key and value, in order


def table(where: str, value: Any, known: tuple[str, ...] | None = None, needed: tuple[str, ...] = ()) -> Json:
    if not isinstance(value, dict):
        raise InvalidArgument(f"{where} must be an object")
    for key in value:
        if known is not None and key not in known:
            raise InvalidArgument(f"{where} has the key {key!r}, which this runner does not know")
    for key in needed:
        if key not in value:
            raise InvalidArgument(f"{where} needs the key {key!r}")
    return value


def items(where: str, value: Any, least: int = 0, most: float = math.inf) -> list[Any]:
    if not isinstance(value, list):
        raise InvalidArgument(f"{where} must be a list")
    if not least <= len(value) <= most:
        raise InvalidArgument(f"{where} has {len(value)} items, and needs from {least} to {most}")
    return value


def positive(where: str, value: Any, or_zero: bool = False) -> float:
    result = number(where, value)
    if result < 0 or (result == 0 and not or_zero):
        raise InvalidArgument(f"{where} must be {'0 or more' if or_zero else 'above 0'}, not {value!r}")
    return result


def turned(rotation: Any, v: Vector) -> Vector:
    m = pybullet.getMatrixFromQuaternion(rotation)
    x, y, z = (m[row] * v[0] + m[row + 1] * v[1] + m[row + 2] * v[2] for row in (0, 3, 6))
    return x, y, z


def shifted(a: Vector, b: Vector, times: float = 1) -> Vector:
    return a[0] + times * b[0], a[1] + times * b[1], a[2] + times * b[2]


def read_json(path: Path) -> Any:
    if path.stat().st_size > MAX_FILE_BYTES:
        raise InvalidArgument(f"the file is larger than {MAX_FILE_BYTES >> 20} MiB")
    try:
        return json.loads(path.read_bytes())
    except ValueError as error:
        raise InvalidArgument(f"the file is not JSON: {error}") from None
    except RecursionError:
        raise InvalidArgument("the file's JSON is nested too deeply") from None


class Scene:
    """The scene at `path`, built in the empty world of `client`."""

    def __init__(self, path: Path, client: int) -> None:
        keys = "duration", "rate", "substeps", "gravity", "units_per_metre", "bodies", "characters", "joints"
        scene = table("the scene", read_json(path), keys, ("duration",))
        self.client, self._folder = client, path.parent
        self._at = {"physicsClientId": client}
        self.rate = positive("rate", scene.get("rate", 60))
        self.ticks = round(positive("duration", scene["duration"], or_zero=True) * self.rate)
        substeps = whole("substeps", scene.get("substeps", 1), least=1)
        if self.ticks > MAX_TICKS or substeps > MAX_SUBSTEPS:
            raise InvalidArgument(f"a scene may have {MAX_TICKS} ticks of {MAX_SUBSTEPS} substeps at most")
        units = positive("units_per_metre", scene.get("units_per_metre", 1))
        set_units_per_metre(client, units)
        pybullet.setGravity(*vector("gravity", scene.get("gravity", (0, 0, -9.81 * units))), **self._at)
        pybullet.setPhysicsEngineParameter(
            fixedTimeStep=1 / self.rate, numSubSteps=substeps if substeps > 1 else 0, **self._at
        )

        self._named: dict[str, int] = {}
        self.bodies = [
            self._add_body(f"bodies[{i}]", b) for i, b in enumerate(items("bodies", scene.get("bodies", [])))
        ]
        characters = items("characters", scene.get("characters", []))
        self.walkers = [self._add_walker(f"characters[{i}]", c) for i, c in enumerate(characters)]
        for i, joint in enumerate(items("joints", scene.get("joints", []))):
            self._add_joint(f"joints[{i}]", joint)

    def position_of(self, body: Body) -> Vector:
        position, rotation = pybullet.getBasePositionAndOrientation(body.ids[0], **self._at)
        return shifted(position, turned(rotation, body.origin))

    def _register(self, where: str, name: Any, body: int) -> str:
        if not isinstance(name, str) or not name or name in self._named:
            raise InvalidArgument(f"{where}.name must be text that names nothing else, not {name!r:.60}")
        self._named[name] = body
        return name

    def _shape(self, where: str, kind: int, **keywords: Any) -> int:
        try:
            return int(pybullet.createCollisionShape(kind, **keywords, **self._at))
        except pybullet.error:
            raise InvalidArgument(f"PyBullet cannot make a shape from {where}") from None

    def _mesh(self, where: str, value: Any) -> list[int]:
        if isinstance(value, str):
            path = self._folder / value
            if path.suffix.lower() not in (".obj", ".stl") or not path.is_file() or len(bytes(path)) > 1000:
                raise InvalidArgument(
                    f"{where} must name an OBJ or STL file, and {str(path)!r:.200} does not"
                )
            return [
                self._shape(
                    where, pybullet.GEOM_MESH, fileName=str(path), flags=pybullet.GEOM_FORCE_CONCAVE_TRIMESH
                )
            ]
        mesh = table(where, value, ("vertices", "triangles"), ("vertices", "triangles"))
        vertices = [vector(f"{where}.vertices", v) for v in items(f"{where}.vertices", mesh["vertices"])]
        where += ".triangles"
        indices = [
            whole(where, i)
            for triangle in items(where, mesh["triangles"], 1)
            for i in items(where, triangle, 3, 3)
        ]
        if max(indices) >= len(vertices):
            raise InvalidArgument(f"{where} names vertex {max(indices)}, and there are {len(vertices)}")
        step = 3 * TRIANGLES_PER_BODY
        batches = [[vertices[i] for i in indices[at : at + step]] for at in range(0, len(indices), step)]
        return [
            self._shape(where, pybullet.GEOM_MESH, vertices=b, indices=list(range(len(b)))) for b in batches
        ]

    def _heightfield(self, where: str, value: Any) -> tuple[int, Vector]:
        keys = "columns", "rows", "spacing", "heights"
        field = table(where, value, keys, keys)
        columns, rows = (whole(f"{where}.{key}", field[key], least=2) for key in keys[:2])
        if columns * rows > MAX_HEIGHTS:
            raise InvalidArgument(f"{where} has more than {MAX_HEIGHTS} heights")
        spacing = positive(f"{where}.spacing", field["spacing"])
        heights = several(f"{where}.heights", field["heights"], columns * rows)
        # PyBullet's rows run along x, and it centres the shape between its lowest and highest points.
        sizes = {
            "numHeightfieldRows": columns,
            "numHeightfieldColumns": rows,
            "meshScale": (spacing, spacing, 1),
        }
        shape = self._shape(where, pybullet.GEOM_HEIGHTFIELD, heightfieldData=heights, **sizes)
        return shape, (0, 0, -(min(heights) + max(heights)) / 2)

    def _convex(self, where: str, kind: str, value: Any) -> int:
        if kind == "box":
            return self._shape(
                where, pybullet.GEOM_BOX, halfExtents=[positive(where, e) / 2 for e in vector(where, value)]
            )
        if kind == "sphere":
            return self._shape(where, pybullet.GEOM_SPHERE, radius=positive(where, value))
        if kind == "cylinder":
            radius, height = (positive(where, size) for size in several(where, value, 2))
            return self._shape(where, pybullet.GEOM_CYLINDER, radius=radius, height=height)
        points = [vector(where, point) for point in items(where, value, 1, MAX_HULL_POINTS)]
        return self._shape(where, pybullet.GEOM_MESH, vertices=points)

    def _add_body(self, where: str, value: Any) -> Body:
        body = table(where, value, (*SHAPES, "name", "position", "rotation", "mass", "velocity", "spin"))
        kinds = [key for key in SHAPES if key in body]
        if len(kinds) != 1:
            raise InvalidArgument(f"{where} needs exactly one of {', '.join(SHAPES)}")
        kind, origin = kinds[0], ORIGIN
        mass = positive(f"{where}.mass", body.get("mass", 0), or_zero=True)
        if mass and kind in ("mesh", "heightfield"):
            raise InvalidArgument(f"{where} is a {kind}, which cannot have a mass")
        if kind == "mesh":
            shapes = self._mesh(f"{where}.mesh", body[kind])
        elif kind == "heightfield":
            shape, origin = self._heightfield(f"{where}.heightfield", body[kind])
            shapes = [shape]
        else:
            shapes = [self._convex(f"{where}.{kind}", kind, body[kind])]

        rotation = several(f"{where}.rotation", body.get("rotation", UNTURNED), 4)
        size = positive(f"the length of {where}.rotation", math.hypot(*rotation))
        rotation = [part / size for part in rotation]
        position = shifted(
            vector(f"{where}.position", body.get("position", ORIGIN)), turned(rotation, origin), -1
        )
        velocity = vector(f"{where}.velocity", body.get("velocity", ORIGIN))
        spin = [math.radians(rate) for rate in vector(f"{where}.spin", body.get("spin", ORIGIN))]
        ids = [pybullet.createMultiBody(mass, shape, -1, position, rotation, **self._at) for shape in shapes]
        moves = bool(mass) or "velocity" in body or "spin" in body
        for id_ in ids if moves else ():
            # Bullet's own defaults, where PyBullet's differ.
            pybullet.changeDynamics(
                id_, -1, linearDamping=0, angularDamping=0, maxJointVelocity=1e12, **self._at
            )
            pybullet.resetBaseVelocity(id_, velocity, spin, **self._at)
        name = self._register(where, body["name"], ids[0]) if "name" in body else None
        return Body(name, ids, origin, moves)

    def _read_event(self, where: str, value: Any, character: Character) -> list[tuple[int, str, Any]]:
        event = table(where, value, ("at", *EVENTS), ("at",))
        tick = round(positive(f"{where}.at", event["at"], or_zero=True) * self.rate)
        actions = []
        for key in (key for key in event if key != "at"):
            name, given = f"{where}.{key}", event[key]
            if key == "mode":
                choice(name, given, MODES)
            elif key == "jump":
                positive(name, given, or_zero=True)
            elif key != "height":
                given = vector(name, given)
            elif number(name, given) < 2 * character.settings["radius"]:
                raise InvalidArgument(f"{name} must be at least two radii")
            actions.append((tick, key, given))
        return actions

    def _add_walker(self, where: str, value: Any) -> Walker:
        keywords = dict(table(where, value, needed=("name",)))
        name, script = keywords.pop("name"), items(f"{where}.script", keywords.pop("script", []))
        for key in keywords.keys() & {"self", "client", "visual_shape"}:
            raise InvalidArgument(f"{where} has the key {key!r}, which this runner does not know")
        try:
            character = Character(self.client, **keywords)
        except InvalidArgument as error:
            raise InvalidArgument(f"{where}: {error}") from None
        actions = [
            a for i, e in enumerate(script) for a in self._read_event(f"{where}.script[{i}]", e, character)
        ]
        return Walker(
            self._register(where, name, character.body), character, sorted(actions, key=lambda a: a[0])
        )

    def _add_joint(self, where: str, value: Any) -> None:
        joint = table(where, value, ("a", "b", "pivot"), ("a", "pivot"))
        pivot = vector(f"{where}.pivot", joint["pivot"])
        ids, pivots = [-1, -1], [pivot, pivot]
        for end, key in enumerate(key for key in "ab" if key in joint):
            if not isinstance(joint[key], str) or joint[key] not in self._named:
                raise InvalidArgument(f"{where}.{key} names no body or character: {joint[key]!r:.60}")
            ids[end] = self._named[joint[key]]
            position, (x, y, z, w) = pybullet.getBasePositionAndOrientation(ids[end], **self._at)
            pivots[end] = turned((-x, -y, -z, w), shifted(pivot, position, -1))
        if ids[0] == ids[1]:
            raise InvalidArgument(f"{where} joins {joint['a']!r} to itself")
        made = pybullet.createConstraint(
            ids[0], -1, ids[1], -1, pybullet.JOINT_POINT2POINT, ORIGIN, *pivots, **self._at
        )
        pybullet.changeConstraint(made, maxForce=1e12, **self._at)
        if ids[1] < 0:
            return
        pybullet.setCollisionFilterPair(*ids, -1, -1, False, **self._at)
        for walker in self.walkers:
            if walker.character.body in ids:
                walker.character.ignore(sum(ids) - walker.character.body)
