"""A Gymnasium environment: `gymnasium.make("amble_pybullet.social_env:Amble/SocialNavigation-v0")`."""

import math
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import pybullet
import pybullet_data
from gymnasium import spaces
from numpy.typing import NDArray

from ._arrays import Floats
from ._blocks import blocks
from ._bullet_env import BulletEnv, clamp, read_action
from ._checks import whole
from ._going import reachable_points, sample
from .character import Character
from .crowd import Crowd
from .records import EVENT_TYPES
from .surfaces import set_surface

Observation = NDArray[np.float32]

ACTIONS_PER_SECOND, SUBSTEPS = 10, 12
HALF_LENGTH, HALF_WIDTH, WALL_HEIGHT = 7.0, 5.0, 1.2
PILLARS, HALF_PILLAR = ((-2.0, 2.2), (2.0, -2.2)), 0.3
MOST_PEDESTRIANS, PACES, RADIUS = 40, (0.8, 1.4), 0.3
SHIRTS = (0.85, 0.3, 0.2, 1), (0.2, 0.5, 0.8, 1), (0.3, 0.65, 0.35, 1), (0.6, 0.35, 0.7, 1)

# The Husky. It steers by skidding, which acts as a wider track.
LEFT_WHEELS, RIGHT_WHEELS, WHEEL_RADIUS, TRACK, WHEEL_TORQUE = (2, 4), (3, 5), 0.178, 0.63, 60.0
TYRE_GRIP = 1, 0.1, 1  # with all of it sideways too, the robot would hardly turn
HALF_ROBOT, TOP_SPEED, TOP_TURN = (0.5, 0.35), 1.0, 1.0
LIDAR_HEIGHT, LIDAR_RANGE = 0.6, 10.0

GOAL_RADIUS, PERSONAL_SPACE, CLEAR_START = 0.5, 0.45, 1.5
GOAL_REWARD, COLLISION_COST, INTRUSION_COST, TIME_COST = 10.0, 5.0, 0.2, 0.01
GOAL_SCALE, SPEED_SCALE, NEIGHBOURS = 20.0, 3.0, 5


class SocialNavigationEnv(BulletEnv[Observation]):
    """Drive a Husky across a hall full of people. docs/pybullet-environments.md has the details."""

    metadata: dict[str, Any] = {"render_modes": ["rgb_array", "human"], "render_fps": ACTIONS_PER_SECOND}  # noqa: RUF012

    def __init__(
        self,
        render_mode: str | None = None,
        pedestrians: int = 10,
        yielding: bool = True,
        end_on_collision: bool = True,
        rays: int = 36,
        width: int = 320,
        height: int = 240,
    ) -> None:
        self._count = whole("pedestrians", pedestrians, least=1, most=MOST_PEDESTRIANS)
        super().__init__(render_mode, width, height, (self._count, bool(yielding)))
        self._yielding, self._ends_on_collision = yielding, end_on_collision
        bearings = np.linspace(-math.pi, math.pi, whole("rays", rays, least=1, most=1000), endpoint=False)
        self._ray_starts = [(0, 0, LIDAR_HEIGHT)] * rays
        self._ray_ends = [
            (LIDAR_RANGE * math.cos(b), LIDAR_RANGE * math.sin(b), LIDAR_HEIGHT) for b in bearings
        ]
        self.action_space = spaces.Box(-1, 1, (2,), np.float32)
        self.observation_space = spaces.Box(-1, 1, (4 + 5 * NEIGHBOURS + rays,), np.float32)
        self.robot: int
        self.crowd: Crowd
        self.goal: Floats

    def _build(self) -> None:
        """The hall is built and surveyed once, and each episode starts from a snapshot of it."""
        self._clear_world(SUBSTEPS)
        client, x, y = self.client, HALF_LENGTH, HALF_WIDTH
        blocks(client, [(-x, x, -y, y, -1, 0)], (0.72, 0.72, 0.68, 1))
        walls = [(a, a + 0.2, -y, y, 0, WALL_HEIGHT) for a in (-x - 0.2, x)]
        walls += [(-x, x, b, b + 0.2, 0, WALL_HEIGHT) for b in (-y - 0.2, y)]
        walls += [
            (a - HALF_PILLAR, a + HALF_PILLAR, b - HALF_PILLAR, b + HALF_PILLAR, 0, 2.5) for a, b in PILLARS
        ]
        blocks(client, walls, (0.55, 0.6, 0.7, 1))
        look = pybullet.createVisualShape(
            pybullet.GEOM_CYLINDER,
            radius=GOAL_RADIUS,
            length=0.02,
            rgbaColor=(0.2, 0.8, 0.3, 1),
            physicsClientId=client,
        )
        self._marker = pybullet.createMultiBody(0, -1, look, physicsClientId=client)
        self.robot = pybullet.loadURDF(
            str(Path(pybullet_data.getDataPath(), "husky/husky.urdf")), physicsClientId=client
        )
        for wheel in LEFT_WHEELS + RIGHT_WHEELS:
            pybullet.changeDynamics(self.robot, wheel, anisotropicFriction=TYRE_GRIP, physicsClientId=client)
        set_surface(client, self.robot, standable=False)
        began = 1 << EVENT_TYPES.index("contact_began")
        self.crowd = Crowd.of(
            Character(
                client,
                (i % 10 - 5, i // 10 - 1.5, 0),
                preset="pedestrian",
                figure=True,
                colour=SHIRTS[i % len(SHIRTS)],
                radius=RADIUS,
                event_mask=began,
            )
            for i in range(self._count)
        )
        self.crowd.survey((-x, -y, -1), (x, y, 3), avoid=[self.robot])
        self._places = reachable_points(list(self.crowd))
        self._remember_world()

    def _lay_out(self) -> None:
        if not self._recall_world():
            self._build()
        random, at = self.np_random, {"physicsClientId": self.client}
        start, self.goal = (
            np.array((end * (HALF_LENGTH - 1.2), random.uniform(-1, 1) * (HALF_WIDTH - 1.5)))
            for end in (-1, 1)
        )
        heading = pybullet.getQuaternionFromEuler((0, 0, random.uniform(-0.5, 0.5)))
        pybullet.resetBasePositionAndOrientation(self.robot, (*start, 0), heading, **at)
        pybullet.resetBasePositionAndOrientation(self._marker, (*self.goal, 0), (0, 0, 0, 1), **at)
        self._drive(0, 0)
        places = self._places[np.linalg.norm(self._places[:, :2] - start, axis=1) > CLEAR_START]
        self.crowd.reset(sample(places, self._count, 1, random))
        self._paces = random.uniform(*PACES, self._count)
        self._send(np.ones(self._count, bool))
        pybullet.stepSimulation(**at)  # all find the ground
        self._progress = {
            "distance": math.dist(self._robot_pose()[0], self.goal),
            "is_success": False,
            "collisions": 0,
            "personal_space_time": 0.0,
            "closest_gap": float(self._gaps().min()),
            "path_length": 0.0,
            "time": 0.0,
            "touching": [],
        }

    def _send(self, where: NDArray[np.bool_]) -> None:
        goals = self._places[self.np_random.integers(len(self._places), size=self._count)]
        avoid = [self.robot] if self._yielding else []
        self.crowd.go_to(goals, avoid=avoid, speeds=self._paces, within=RADIUS, where=where)

    def _drive(self, speed: float, turn: float) -> None:
        left, right = ((speed + side * turn * TRACK / 2) / WHEEL_RADIUS for side in (-1, 1))
        pybullet.setJointMotorControlArray(
            self.robot,
            LEFT_WHEELS + RIGHT_WHEELS,
            pybullet.VELOCITY_CONTROL,
            targetVelocities=(left, left, right, right),
            forces=[WHEEL_TORQUE / SUBSTEPS] * 4,  # PyBullet allows each substep a whole step's impulse
            physicsClientId=self.client,
        )

    def _robot_pose(self) -> tuple[Floats, Floats]:
        """Its place on the floor, and a matrix whose rows are its forward and left."""
        position, rotation = pybullet.getBasePositionAndOrientation(self.robot, self.client)
        heading = pybullet.getEulerFromQuaternion(rotation)[2]
        cosine, sine = math.cos(heading), math.sin(heading)
        return np.array(position[:2]), np.array(((cosine, sine), (-sine, cosine)))

    def _gaps(self) -> Floats:
        """Between the robot's outline and each pedestrian's."""
        place, axes = self._robot_pose()
        outside = np.maximum(np.abs((self.crowd.positions[:, :2] - place) @ axes.T) - HALF_ROBOT, 0)
        gaps: Floats = np.maximum(np.hypot(*outside.T) - RADIUS, 0)
        return gaps

    def _touching(self) -> set[int]:
        """Events catch a touch that began and ended within the step."""
        brief = (
            i for i, events in enumerate(self.crowd.events()) if any(e.body == self.robot for e in events)
        )
        return {*brief, *self.crowd.touching(self.robot).members.tolist()}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        self._require_reset()
        forward, turn = read_action(action, 2, "forward and turn")
        self._drive(TOP_SPEED * clamp(forward), TOP_TURN * clamp(turn))
        before, last = self._robot_pose()[0], self._progress
        pybullet.stepSimulation(physicsClientId=self.client)
        if (idle := self.crowd.arrived | self.crowd.lost).any():
            self._send(idle)

        place, gap, touching = self._robot_pose()[0], float(self._gaps().min()), self._touching()
        collisions, distance = len(touching - set(last["touching"])), math.dist(place, self.goal)
        crashed = bool(collisions and self._ends_on_collision)
        arrived = distance < GOAL_RADIUS and not crashed
        self._progress = {
            "distance": distance,
            "is_success": arrived,
            "collisions": last["collisions"] + collisions,
            "personal_space_time": last["personal_space_time"] + (gap < PERSONAL_SPACE) / ACTIONS_PER_SECOND,
            "closest_gap": min(last["closest_gap"], gap),
            "path_length": last["path_length"] + math.dist(before, place),
            "time": last["time"] + 1 / ACTIONS_PER_SECOND,
            "touching": sorted(touching),
        }
        costs = TIME_COST + COLLISION_COST * collisions + INTRUSION_COST * max(1 - gap / PERSONAL_SPACE, 0)
        reward = last["distance"] - distance + GOAL_REWARD * arrived - costs
        self._show()
        observation, info = self._report()
        return observation, reward, arrived or crashed, False, info

    def _report(self) -> tuple[Observation, dict[str, Any]]:
        place, axes = self._robot_pose()
        velocity, spin = pybullet.getBaseVelocity(self.robot, self.client)
        state = self.crowd.state
        offsets = (state.positions[:, :2] - place) @ axes.T
        nearest = np.argsort(np.hypot(*offsets.T), kind="stable")[:NEIGHBOURS]
        neighbours = np.zeros((NEIGHBOURS, 5))
        neighbours[: len(nearest)] = np.column_stack(
            (
                offsets[nearest] / LIDAR_RANGE,
                (state.velocities[nearest, :2] - velocity[:2]) @ axes.T / SPEED_SCALE,
                np.ones(len(nearest)),
            )
        )
        hits = pybullet.rayTestBatch(
            self._ray_starts, self._ray_ends, parentObjectUniqueId=self.robot, physicsClientId=self.client
        )
        own = axes[0] @ velocity[:2] / SPEED_SCALE, spin[2] / SPEED_SCALE
        values = np.concatenate(
            (axes @ (self.goal - place) / GOAL_SCALE, own, neighbours.ravel(), [hit[2] for hit in hits])
        )
        info = {key: value for key, value in self._progress.items() if key != "touching"}
        return np.clip(values, -1, 1).astype(np.float32), info

    def _camera(self) -> tuple[Floats, Floats]:
        return np.array((0, -HALF_WIDTH - 3.0, 8.5)), np.array((0, -0.8, 0.0))


gymnasium.register(
    "Amble/SocialNavigation-v0", f"{__name__}:SocialNavigationEnv", max_episode_steps=60 * ACTIONS_PER_SECOND
)
