"""A Gymnasium environment: `gymnasium.make("amble_pybullet.env:Amble/ReachGoal-v0")`."""

import math
import time
from typing import Any

import gymnasium
import numpy as np
import pybullet
from gymnasium import spaces
from numpy.typing import NDArray

from ._checks import choice, whole
from .character import Character
from .errors import AmbleError, InvalidArgument
from .records import MODES, Mode, State
from .terraces import HALF_WIDTH, LENGTH, Terraces

Observation = NDArray[np.float32]

ACTIONS_PER_SECOND, SUBSTEPS = 15, 4
JUMP_HEIGHT, GOAL_RADIUS = 0.7, 0.7
GOAL_REWARD, TIME_COST, BUMP_COST = 10.0, 0.01, 0.05
RAY_LENGTH, RAY_HEIGHTS = 10.0, (0.45, 1.45)
# Rays that look down from above the head, this far ahead, to as far below the feet.
GROUND_RAYS, GROUND_RAY_REACH = (0.75, 1.5, 2.25, 3.0), 2.0
GOAL_SCALE, SPEED_SCALE = 25.0, 10.0


class ReachGoalEnv(gymnasium.Env[Observation, Any]):
    """Jump a hurdle, then climb stairs and a ramp to a goal. docs/pybullet.md has the details."""

    metadata: dict[str, Any] = {"render_modes": ["rgb_array", "human"], "render_fps": ACTIONS_PER_SECOND}  # noqa: RUF012

    def __init__(
        self,
        render_mode: str | None = None,
        continuous: bool = False,
        rays: int = 15,
        mode: Mode = "kinematic",
        width: int = 320,
        height: int = 240,
    ) -> None:
        if render_mode is not None:
            choice("render_mode", render_mode, self.metadata["render_modes"])
        choice("mode", mode, MODES)
        if (
            whole("rays", rays, least=1) > 1000
            or max(whole("width", width, 1), whole("height", height, 1)) > 8192
        ):
            raise InvalidArgument("there may be at most 1,000 rays, and 8,192 pixels along a side")
        self.render_mode, self._mode, self._size = render_mode, mode, (width, height)
        self._bearings = (np.arange(rays) - (rays - 1) / 2) * (math.pi / rays)
        self.action_space = (
            spaces.Box(-1, 1, (3,), np.float32) if continuous else spaces.MultiDiscrete([3, 3, 2])
        )
        self.observation_space = spaces.Box(
            -1, 1, (7 + len(RAY_HEIGHTS) * rays + len(GROUND_RAYS),), np.float32
        )
        self.client: int = -1  # connected by the first reset, so that making an environment costs nothing
        self.character: Character
        self.level: Terraces
        self._distance = self._shown_at = 0.0

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        if self.client < 0:
            self.client = pybullet.connect(pybullet.GUI if self.render_mode == "human" else pybullet.DIRECT)
        at = {"physicsClientId": self.client}
        pybullet.resetSimulation(**at)
        pybullet.configureDebugVisualizer(pybullet.COV_ENABLE_GUI, False, **at)
        pybullet.setGravity(0, 0, -9.81, **at)
        pybullet.setPhysicsEngineParameter(fixedTimeStep=1 / ACTIONS_PER_SECOND, numSubSteps=SUBSTEPS, **at)
        self.level = Terraces(self.client, self.np_random)
        heading = self.np_random.uniform(-math.pi, math.pi)
        facing = math.cos(heading), math.sin(heading), 0
        self.character = Character(
            self.client, self.level.start, facing=facing, mode=self._mode, event_mask=0
        )
        pybullet.stepSimulation(**at)  # finds the ground
        state = self.character.state
        self._distance = math.dist(state.position, self.level.goal)
        self._show(state)
        return self._observe(state), {"distance": self._distance, "is_success": False}

    def _read_action(self, action: Any) -> tuple[float, float, bool]:
        given = np.asarray(action)
        if given.shape != (3,) or given.dtype.kind not in "biuf" or not np.isfinite(given).all():
            raise InvalidArgument(
                f"an action is three finite numbers: forward, turn and jump; not {action!r:.60}"
            )
        forward, turn, jump = map(float, given)
        if isinstance(self.action_space, spaces.Box):
            return max(-1.0, min(forward, 1.0)), max(-1.0, min(turn, 1.0)), jump > 0
        if forward not in (0, 1, 2) or turn not in (0, 1, 2) or jump not in (0, 1):
            raise InvalidArgument(f"{action!r} is not in {self.action_space}")
        return forward - 1, turn - 1, jump > 0

    def _require_reset(self) -> None:
        if self.client < 0:
            raise AmbleError("the environment is closed, or has not been reset")

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        self._require_reset()
        forward, turn, jump = self._read_action(action)
        self.character.drive(forward, turn)
        if jump:
            self.character.jump(height=JUMP_HEIGHT)
        pybullet.stepSimulation(physicsClientId=self.client)

        state = self.character.state
        before, self._distance = self._distance, math.dist(state.position, self.level.goal)
        arrived = self._distance < GOAL_RADIUS
        bumped = any(
            c.body in self.level.obstacles and abs(c.normal[2]) < 0.5 for c in self.character.contacts
        )
        reward = before - self._distance - TIME_COST - BUMP_COST * bumped + GOAL_REWARD * arrived
        self._show(state)
        return (
            self._observe(state),
            reward,
            arrived,
            False,
            {"distance": self._distance, "is_success": arrived},
        )

    def _observe(self, state: State) -> Observation:
        feet, ahead = np.array(state.position), np.array(state.facing)
        axes = np.array([ahead, (-ahead[1], ahead[0], 0), (0, 0, 1)])
        fan = np.outer(np.cos(self._bearings), axes[0]) + np.outer(np.sin(self._bearings), axes[1])
        # A ray that starts inside the capsule does not hit it.
        eyes = np.repeat(feet + np.outer(RAY_HEIGHTS, axes[2]), len(fan), axis=0)
        spots, reach = feet + np.outer(GROUND_RAYS, ahead), GROUND_RAY_REACH * axes[2]
        starts = np.vstack((eyes, spots + reach))
        ends = np.vstack((eyes + RAY_LENGTH * np.tile(fan, (len(RAY_HEIGHTS), 1)), spots - reach))
        hits = pybullet.rayTestBatch(starts.tolist(), ends.tolist(), physicsClientId=self.client)
        goal, velocity = axes @ (self.level.goal - feet) / GOAL_SCALE, axes @ state.velocity / SPEED_SCALE
        observation = np.concatenate((goal, velocity, [state.can_jump], [hit[2] for hit in hits]))
        return np.clip(observation, -1, 1).astype(np.float32)

    def _camera(self, state: State) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The eye and what it looks at: behind and above the character, within the walls."""
        feet, ahead = np.array(state.position), np.array(state.facing)
        eye = feet - 4 * ahead + (0, 0, 3.8)
        eye[:2] = np.clip(eye[:2], (0.2, 0.2 - HALF_WIDTH), (LENGTH - 0.2, HALF_WIDTH - 0.2))
        return eye, feet + ahead + (0, 0, 1)

    def _show(self, state: State) -> None:
        if self.render_mode != "human":
            return
        eye, target = self._camera(state)
        x, y, z = target - eye
        yaw, pitch = math.degrees(math.atan2(-x, y)), math.degrees(math.atan2(z, math.hypot(x, y)))
        pybullet.resetDebugVisualizerCamera(
            math.hypot(x, y, z), yaw, pitch, target, physicsClientId=self.client
        )
        time.sleep(max(0, self._shown_at + 1 / ACTIONS_PER_SECOND - time.monotonic()))
        self._shown_at = time.monotonic()

    def render(self) -> Any:
        if self.render_mode != "rgb_array":
            return None
        self._require_reset()
        width, height = self._size
        view = pybullet.computeViewMatrix(*self._camera(self.character.state), (0, 0, 1))
        projection = pybullet.computeProjectionMatrixFOV(70, width / height, 0.05, 40)
        image = pybullet.getCameraImage(
            width,
            height,
            view,
            projection,
            lightDirection=(-2, 1, 4),
            renderer=pybullet.ER_TINY_RENDERER,
            flags=pybullet.ER_NO_SEGMENTATION_MASK,
            physicsClientId=self.client,
        )
        return np.array(image[2], dtype=np.uint8).reshape(height, width, 4)[:, :, :3].copy()

    def close(self) -> None:
        if self.client >= 0 and pybullet.isConnected(self.client):
            pybullet.disconnect(self.client)
        self.client = -1


gymnasium.register(
    "Amble/ReachGoal-v0", f"{__name__}:ReachGoalEnv", max_episode_steps=40 * ACTIONS_PER_SECOND
)
