"""A Gymnasium environment: `gymnasium.make("amble_pybullet.env:Amble/ReachGoal-v0")`."""

import math
from array import array
from collections.abc import Callable, Container
from typing import Any, NamedTuple

import gymnasium
import numpy as np
import pybullet
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from ._arrays import Floats, as_floats
from ._bullet_env import BulletEnv, EnvState, clamp, image_size, read_action
from ._checks import Vector, choice, several, whole
from .character import Character
from .errors import InvalidArgument
from .records import CONTACT_WIDTH, MODES, WALKABLE, Mode
from .terraces import Terraces

__all__ = ["RAY_LENGTH", "EnvState", "Level", "Observation", "ReachGoalEnv"]

Observation = NDArray[np.float32]

ACTIONS_PER_SECOND, SUBSTEPS = 15, 4
JUMP_HEIGHT, GOAL_RADIUS = 0.7, 0.7
GOAL_REWARD, TIME_COST, BUMP_COST = 10.0, 0.01, 0.05
RAY_LENGTH, RAY_HEIGHTS = 10.0, (0.45, 1.45)
# Rays that look down from above the head, this far ahead, to as far below the feet.
GROUND_RAYS, GROUND_RAY_REACH = (0.75, 1.5, 2.25, 3.0), 2.0
GOAL_SCALE, SPEED_SCALE = 25.0, 10.0
LONGEST_FALL = 20.0  # below both the start and the goal
OWN_VALUES = 7  # of an observation, before the rays


class Level(NamedTuple):
    """What a function that builds a level returns. With rows of starts or goals, each episode picks one."""

    start: ArrayLike
    goal: ArrayLike
    obstacles: Container[int] | None = None  # bodies whose walls cost reward; None is all


def _rays(count: int) -> list[float]:
    """As `Character.scan` takes them: a start and a span for each."""
    bearings = [(i - (count - 1) / 2) * math.pi / count for i in range(count)]
    fans = [
        (0, 0, z, RAY_LENGTH * math.cos(b), RAY_LENGTH * math.sin(b), 0)
        for z in RAY_HEIGHTS
        for b in bearings
    ]
    downward = [(x, 0, GROUND_RAY_REACH, 0, 0, -2 * GROUND_RAY_REACH) for x in GROUND_RAYS]
    return [number for ray in fans + downward for number in ray]


class ReachGoalEnv(BulletEnv[Any]):
    """Walk to a goal, by default over a hurdle, stairs and a ramp. docs/pybullet-environments.md has more."""

    metadata: dict[str, Any] = {"render_modes": ["rgb_array", "human"], "render_fps": ACTIONS_PER_SECOND}  # noqa: RUF012

    def __init__(
        self,
        render_mode: str | None = None,
        continuous: bool = False,
        rays: int = 15,
        mode: Mode = "kinematic",
        width: int = 320,
        height: int = 240,
        level: Callable[[int, np.random.Generator], Level | Terraces] = Terraces,
        keep_level: bool = False,
        pixels: tuple[int, int] | None = None,
    ) -> None:
        if not callable(level):
            raise InvalidArgument("level must be a function of a client and a random generator")
        kind = getattr(level, "__qualname__", ""), bool(keep_level), choice("mode", mode, MODES)
        super().__init__(render_mode, width, height, kind)
        if whole("rays", rays, least=1) > 1000:
            raise InvalidArgument("there may be at most 1,000 rays")
        self._mode, self._continuous, self._rays = mode, continuous, _rays(rays)
        self._build, self._keeps_level = level, keep_level
        self.action_space = (
            spaces.Box(-1, 1, (3,), np.float32) if continuous else spaces.MultiDiscrete([3, 3, 2])
        )
        self.observation_space = spaces.Box(-1, 1, (OWN_VALUES + len(self._rays) // 6,), np.float32)
        self._pixels = None
        if pixels is not None:
            several("pixels", pixels, 2)
            self._pixels = across, down = image_size("pixels' ", *pixels)
            self.observation_space = spaces.Dict(
                pixels=spaces.Box(0, 255, (down, across, 3), np.uint8),
                state=spaces.Box(-1, 1, (OWN_VALUES,), np.float32),
            )
        self.character: Character
        self.level: Any
        self.goal: Vector

    def _pick(self, name: str) -> Vector:
        points = np.atleast_2d(as_floats(f"the level's {name}", getattr(self.level, name, ())))
        if points.ndim != 2 or points.shape[1] != 3 or not len(points):
            raise InvalidArgument(f"the level's {name} must be a point, or rows of points")
        x, y, z = points[self.np_random.integers(len(points)) if len(points) > 1 else 0].tolist()
        return x, y, z

    def _lay_out(self) -> None:
        if not self._recall_world():
            self._clear_world(SUBSTEPS)
            self.level = self._build(
                self.client, np.random.default_rng(0) if self._keeps_level else self.np_random
            )
            self.character = Character(self.client, mode=self._mode, event_mask=0)
            if self._keeps_level:
                self._remember_world()
        start, self.goal = self._pick("start"), self._pick("goal")
        heading = self.np_random.uniform(-math.pi, math.pi)
        self.character.teleport(start)
        self.character.face((math.cos(heading), math.sin(heading), 0))
        pybullet.stepSimulation(physicsClientId=self.client)  # finds the ground
        self._id = array("d", [self.character._id]).tobytes()
        self._scan = self._id + array("d", self._rays).tobytes()
        self._floor = min(start[2], self.goal[2]) - LONGEST_FALL
        self._progress = {"distance": math.dist(self.character.position, self.goal), "is_success": False}

    def _read_action(self, action: Any) -> tuple[float, float, bool]:
        forward, turn, jump = read_action(action, 3, "forward, turn and jump")
        if self._continuous:
            return clamp(forward), clamp(turn), jump > 0
        if forward not in (0, 1, 2) or turn not in (0, 1, 2) or jump not in (0, 1):
            raise InvalidArgument(f"{action!r} is not in {self.action_space}")
        return forward - 1, turn - 1, jump > 0

    # A step reads the plugin's numbers as they come, as NumPy and records would cost more than physics.

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        self._require_reset()
        forward, turn, jump = self._read_action(action)
        self.character._ask("drive", forward, turn)
        if jump:
            self.character._ask("jump_to_height", JUMP_HEIGHT)
        pybullet.stepSimulation(self.client)

        state = array("d", self._link.send("state", self._id))
        before, distance = self._progress["distance"], math.dist(state[:3], self.goal)
        arrived = distance < GOAL_RADIUS
        reward = before - distance - TIME_COST - BUMP_COST * self._bumps(state) + GOAL_REWARD * arrived
        self._progress = {"distance": distance, "is_success": arrived}
        self._show()
        return self._observe(state), reward, arrived or state[2] < self._floor, False, dict(self._progress)

    def _bumps(self, state: "array[float]") -> bool:
        contact_count, on_ground = state[17], state[18] == WALKABLE
        if contact_count <= on_ground:
            return False
        rows, obstacles = (
            array("d", self._link.send("contacts", self._id)),
            getattr(self.level, "obstacles", None),
        )
        bodies, rises = rows[1::CONTACT_WIDTH], rows[8::CONTACT_WIDTH]
        return any(
            abs(rise) < 0.5 and (obstacles is None or int(body) in obstacles)
            for body, rise in zip(bodies, rises, strict=True)
        )

    def _observe(self, state: "array[float]") -> Any:
        x, y, z, vx, vy, vz, cosine, sine = state[:8]
        x, y, z = self.goal[0] - x, self.goal[1] - y, self.goal[2] - z
        values = [
            clamp((cosine * x + sine * y) / GOAL_SCALE),
            clamp((cosine * y - sine * x) / GOAL_SCALE),
            clamp(z / GOAL_SCALE),
            clamp((cosine * vx + sine * vy) / SPEED_SCALE),
            clamp((cosine * vy - sine * vx) / SPEED_SCALE),
            clamp(vz / SPEED_SCALE),
            state[15],
        ]
        if self._pixels:
            image = self._photograph(self.character.view_matrix(pitch=-15), *self._pixels)
            return {"pixels": image, "state": np.array(values, np.float32)}
        return np.array(array("d", values) + array("d", self._link.send("scan", self._scan))[::2], np.float32)

    def _report(self) -> tuple[Any, dict[str, Any]]:
        return self._observe(array("d", self._link.send("state", self._id))), dict(self._progress)

    def _camera(self) -> tuple[Floats, Floats]:
        """Behind and above the character, short of any wall."""
        feet, ahead = np.array(self.character.position), np.array(self.character.facing)
        eye = np.add(feet, (0, 0, 1.7))
        for way, far in ((np.array((0, 0, 1)), 2.1), (-ahead, 4)):
            wall = self.character.ray(eye, way * far)
            eye += way * (far if wall is None else max(wall.distance - 0.2, 0))
        return eye, feet + ahead + (0, 0, 1)


gymnasium.register(
    "Amble/ReachGoal-v0", f"{__name__}:ReachGoalEnv", max_episode_steps=40 * ACTIONS_PER_SECOND
)
