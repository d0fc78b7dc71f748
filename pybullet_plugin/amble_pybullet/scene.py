"""Builds a scene file in a PyBullet client, and plays it. The format is that of `amble run`."""

import contextlib
import functools
import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pybullet

from . import _scene_shapes, _scene_walker
from ._checks import Vector
from ._link import link_to, set_units_per_metre
from ._scene_file import Json, keys_of, read_scene, require_staged
from ._scene_walker import Walker, kick
from .errors import AmbleError, InvalidArgument
from .surfaces import set_surface

MAX_TICKS = 10**8
ORIGIN = 0.0, 0.0, 0.0

_SCENE_KEYS = "duration", "rate", "substeps", "gravity", "units_per_metre", "bodies", "characters", "joints"
_MOTION_KEYS = (
    "name",
    "position",
    "rotation",
    "mass",
    "velocity",
    "spin",
    "script",
    "repeat",
    "scale",
    "sensor",
)
_BODY_EVENTS = "velocity", "spin", "impulse", "remove"
# By the scene's name for each, PyBullet's or the package's.
_MATERIAL = {"friction": "lateralFriction", "restitution": "restitution", "margin": "collisionMargin"}
_SURFACE = {
    "surface_velocity": "velocity",
    **{
        key: key
        for key in (
            "medium",
            "standable",
            "slope_limit",
            "slipperiness",
            "one_way",
            "buoyancy",
            "drag",
            "tag",
            "pushing",
        )
    },
}


@dataclass
class Body:
    name: str | None
    ids: list[int]  # a large mesh is several, and a removed body none
    origin: Vector  # the scene's, in the frame of PyBullet's body
    moves: bool
    mass: float


def turned(rotation: Any, v: Vector) -> Vector:
    m = pybullet.getMatrixFromQuaternion(rotation)
    x, y, z = (m[row] * v[0] + m[row + 1] * v[1] + m[row + 2] * v[2] for row in (0, 3, 6))
    return x, y, z


def shifted(a: Vector, b: Vector, times: float = 1) -> Vector:
    return a[0] + times * b[0], a[1] + times * b[1], a[2] + times * b[2]


@contextlib.contextmanager
def _blaming(where: str) -> Iterator[None]:
    try:
        yield
    except AmbleError as error:
        raise InvalidArgument(f"{where}: {error}") from None


class Scene:
    """The scene at `path`, built in the empty world of `client`."""

    def __init__(self, path: Path, client: int) -> None:
        scene = read_scene(path)
        require_staged("the scene", scene, _SCENE_KEYS)
        self.client, self._folder = client, path.parent
        self._at = {"physicsClientId": client}
        self.rate, substeps = scene.get("rate", 60), int(scene.get("substeps", 1))
        self.ticks = round(scene["duration"] * self.rate)
        if self.ticks > MAX_TICKS:
            raise InvalidArgument(f"a scene may have {MAX_TICKS} ticks at most")
        units = scene.get("units_per_metre", 1)
        set_units_per_metre(client, units)
        pybullet.setGravity(*scene.get("gravity", (0, 0, -9.81 * units)), **self._at)
        pybullet.setPhysicsEngineParameter(
            fixedTimeStep=1 / self.rate, numSubSteps=substeps if substeps > 1 else 0, **self._at
        )

        self._named: dict[str, int] = {}
        # By period, which is 0 for a script that runs once, and then by tick.
        self._actions: dict[int, dict[int, list[tuple[str, Callable[[], None]]]]] = defaultdict(
            lambda: defaultdict(list)
        )
        bodies, characters = scene.get("bodies", []), scene.get("characters", [])
        self.bodies = [self._add_body(f"bodies[{i}]", body) for i, body in enumerate(bodies)]
        self.walkers = [self._add_walker(i, character) for i, character in enumerate(characters)]
        for i, body in enumerate(self.bodies):
            act = functools.partial(self._apply_to_body, body)
            self._add_script(f"bodies[{i}]", bodies[i], "body_event", _BODY_EVENTS, act)
        for i, walker in enumerate(self.walkers):
            act = functools.partial(walker.apply, named=self._named)
            self._add_script(f"characters[{i}]", characters[i], "event", _scene_walker.EVENTS, act)
        for i, joint in enumerate(scene.get("joints", [])):
            self._add_joint(f"joints[{i}]", joint)

    def play(self) -> Iterator[int]:
        """Steps the scene, and yields each tick's number after it."""
        for tick in range(self.ticks):
            for period, timeline in self._actions.items():
                for where, action in timeline.get(tick % period if period else tick, ()):
                    with _blaming(where):
                        action()
            for walker in self.walkers:
                walker.renew_force()
            pybullet.stepSimulation(**self._at)
            yield tick + 1

    def position_of(self, body: Body) -> Vector:
        position, rotation = pybullet.getBasePositionAndOrientation(body.ids[0], **self._at)
        return shifted(position, turned(rotation, body.origin))

    def _register(self, where: str, name: str, body: int) -> None:
        if name in self._named:
            raise InvalidArgument(f"{where}.name is {name!r:.60}, which already names something")
        self._named[name] = body

    def _find(self, where: str, name: str) -> int:
        if name not in self._named:
            raise InvalidArgument(f"{where} names no body or character: {name!r:.60}")
        return self._named[name]

    def _add_body(self, where: str, given: Json) -> Body:
        require_staged(where, given, (*_scene_shapes.KINDS, *_MOTION_KEYS, *_MATERIAL, *_SURFACE))
        shapes, origin = _scene_shapes.make_shapes(where, given, self._folder, self.client)
        rotation = _scene_shapes.unit_rotation(where, given)
        position = shifted(given.get("position", ORIGIN), turned(rotation, origin), -1)
        mass = given.get("mass", 0)
        ids = [pybullet.createMultiBody(mass, shape, -1, position, rotation, **self._at) for shape in shapes]
        body = Body(
            given.get("name"), ids, origin, bool(mass or given.keys() & {"velocity", "spin", "script"}), mass
        )

        dynamics = {theirs: given[key] for key, theirs in _MATERIAL.items() if key in given}
        if body.moves:  # Bullet's own defaults, where PyBullet's differ
            dynamics.update(linearDamping=0, angularDamping=0, maxJointVelocity=1e12)
        surface = {theirs: given[key] for key, theirs in _SURFACE.items() if key in given}
        if given.get("sensor") and surface.get("medium", "solid") == "solid":
            surface["medium"] = "trigger"
        for id_ in ids:
            if dynamics:
                pybullet.changeDynamics(id_, -1, **dynamics, **self._at)
            if surface:
                with _blaming(where):
                    set_surface(self.client, id_, **surface)
        for key in given.keys() & {"velocity", "spin"}:
            self._apply_to_body(body, key, given)
        if body.name is not None:
            self._register(where, body.name, ids[0])
        return body

    def _apply_to_body(self, body: Body, key: str, event: Json) -> None:
        if not body.ids:
            raise InvalidArgument("the body was removed")
        for id_ in body.ids:
            if key == "velocity":
                pybullet.resetBaseVelocity(id_, linearVelocity=event[key], **self._at)
            elif key == "spin":
                pybullet.resetBaseVelocity(id_, angularVelocity=[*map(math.radians, event[key])], **self._at)
            elif key == "impulse" and body.mass:
                kick(id_, event[key], body.mass, **self._at)
            elif key == "remove":
                pybullet.removeBody(id_, **self._at)
        if key == "remove":
            body.ids = []

    def _add_walker(self, index: int, given: Json) -> Walker:
        where, names = f"characters[{index}]", link_to(self.client).setting_names
        with _blaming(where):
            walker = Walker(given.get("name", f"character {index + 1}"), given, self.client, names)
        self._register(where, walker.name, walker.character.body)
        return walker

    def _add_script(
        self, where: str, owner: Json, kind: str, staged: tuple[str, ...], act: Callable[[str, Json], None]
    ) -> None:
        period = round(owner.get("repeat", 0) * self.rate)
        if "repeat" in owner and not period:
            raise InvalidArgument(f"{where}.repeat must be at least one tick")
        for i, event in enumerate(owner.get("script", ())):
            place, tick = f"{where}.script[{i}]", round(event.get("at", 0) * self.rate)
            require_staged(place, event, ("at", *staged))
            if period and tick >= period:
                raise InvalidArgument(f"{place}.at must come before the script repeats")
            for key in (key for key in keys_of(kind) if key in event and key in staged):
                if key in _scene_walker.NAMING_EVENTS and event[key] is not None:
                    self._find(f"{place}.{key}", event[key])
                self._actions[period][tick].append((f"{place}.{key}", functools.partial(act, key, event)))

    def _add_joint(self, where: str, joint: Json) -> None:
        require_staged(where, joint, ("a", "b", "pivot", "collide"))
        pivot = joint["pivot"]
        ids, pivots = [-1, -1], [pivot, pivot]
        for end, key in enumerate(key for key in "ab" if key in joint):
            ids[end] = self._find(f"{where}.{key}", joint[key])
            position, (x, y, z, w) = pybullet.getBasePositionAndOrientation(ids[end], **self._at)
            pivots[end] = turned((-x, -y, -z, w), shifted(pivot, position, -1))
        if ids[0] == ids[1]:
            raise InvalidArgument(f"{where} joins {joint['a']!r} to itself")
        made = pybullet.createConstraint(
            ids[0], -1, ids[1], -1, pybullet.JOINT_POINT2POINT, ORIGIN, *pivots, **self._at
        )
        pybullet.changeConstraint(made, maxForce=1e12, **self._at)
        if ids[1] < 0 or joint.get("collide"):
            return
        pybullet.setCollisionFilterPair(*ids, -1, -1, False, **self._at)
        for walker in self.walkers:
            if walker.character.body in ids:
                walker.character.ignore(sum(ids) - walker.character.body)
