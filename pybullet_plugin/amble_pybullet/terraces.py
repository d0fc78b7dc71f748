"""The environment's level: a hurdle, then two terraces, one reached by stairs and one by a ramp."""

import math
from typing import Any

import numpy as np
import pybullet

from ._blocks import blocks
from ._checks import Vector

LENGTH, HALF_WIDTH = 20.0, 4.0
TERRACE_EDGES = 10.0, 16.5
HURDLE_X, HURDLE_HEIGHT = 3.5, 0.55
WAY_WIDTH, TREAD, THICKNESS = 2.0, 0.3, 0.2

FLOOR, WALL, HURDLE = (0.62, 0.66, 0.6, 1), (0.8, 0.78, 0.74, 1), (0.8, 0.3, 0.25, 1)
TERRACES, WAY, GOAL = ((0.5, 0.6, 0.7, 1), (0.4, 0.5, 0.65, 1)), (0.9, 0.8, 0.5, 1), (0.2, 0.8, 0.3, 1)


class Terraces:
    """Builds a random level in an empty world. `route` leads from `start` to `goal`, which ends it."""

    def __init__(self, client: int, random: np.random.Generator) -> None:
        self._client, self._random = client, random
        self.start: Vector = (random.uniform(0.7, 2), self._anywhere_across(), 0)
        self.route: list[Vector] = []
        self.obstacles = {
            self._block(HURDLE_X, HURDLE_X + THICKNESS, -HALF_WIDTH, HALF_WIDTH, 0, HURDLE_HEIGHT, HURDLE)
        }
        self._block(0, LENGTH, -HALF_WIDTH, HALF_WIDTH, -1, 0, FLOOR)

        level = 0.0
        ways = (self._stairs, self._ramp) if random.random() < 0.5 else (self._ramp, self._stairs)
        for edge, way, colour in zip(TERRACE_EDGES, ways, TERRACES, strict=True):
            rise, y = random.uniform(1.3, 1.6), self._anywhere_across()
            self.obstacles.add(
                self._block(edge, LENGTH, -HALF_WIDTH, HALF_WIDTH, level, level + rise, colour)
            )
            run = way(edge, y, level, rise)
            self.route += [(edge - run - 0.8, y, level), (edge + 0.6, y, level + rise)]
            level += rise
        self.goal: Vector = (random.uniform(18, 19), self._anywhere_across(), level)
        self.route.append(self.goal)

        top = level + 2
        walls = [(x, x + THICKNESS, -HALF_WIDTH, HALF_WIDTH, 0, top) for x in (-THICKNESS, LENGTH)]
        walls += [(0, LENGTH, y, y + THICKNESS, 0, top) for y in (-HALF_WIDTH - THICKNESS, HALF_WIDTH)]
        self.obstacles.add(blocks(client, walls, WALL))
        marker = pybullet.createVisualShape(
            pybullet.GEOM_SPHERE, radius=0.35, rgbaColor=GOAL, physicsClientId=client
        )
        pybullet.createMultiBody(0, -1, marker, (*self.goal[:2], level + 0.6), physicsClientId=client)

    def _anywhere_across(self) -> float:
        return self._random.uniform(-1, 1) * (HALF_WIDTH - WAY_WIDTH / 2)

    def _box(self, half: Vector, centre: Vector, colour: Any, pitch: float = 0) -> int:
        at = {"physicsClientId": self._client}
        shape = pybullet.createCollisionShape(pybullet.GEOM_BOX, halfExtents=half, **at)
        look = pybullet.createVisualShape(pybullet.GEOM_BOX, halfExtents=half, rgbaColor=colour, **at)
        rotation = 0, -math.sin(pitch / 2), 0, math.cos(pitch / 2)
        return int(pybullet.createMultiBody(0, shape, look, centre, rotation, **at))

    def _block(self, x0: float, x1: float, y0: float, y1: float, z0: float, z1: float, colour: Any) -> int:
        half = (x1 - x0) / 2, (y1 - y0) / 2, (z1 - z0) / 2
        return self._box(half, (x0 + half[0], y0 + half[1], z0 + half[2]), colour)

    def _stairs(self, edge: float, y: float, level: float, rise: float) -> float:
        count = int(self._random.integers(7, 10))
        sides = y - WAY_WIDTH / 2, y + WAY_WIDTH / 2
        steps = [
            (
                edge - (count - i) * TREAD,
                edge,
                *sides,
                level + rise * (i - 1) / count,
                level + rise * i / count,
            )
            for i in range(1, count)
        ]
        blocks(self._client, steps, WAY)
        return (count - 1) * TREAD

    def _ramp(self, edge: float, y: float, level: float, rise: float) -> float:
        pitch = math.radians(self._random.uniform(22, 32))
        run, depth = rise / math.tan(pitch), rise * math.cos(pitch)  # deep enough to leave no gap beneath
        centre = (
            edge - run / 2 + depth / 2 * math.sin(pitch),
            y,
            level + rise / 2 - depth / 2 * math.cos(pitch),
        )
        self._box((math.hypot(run, rise) / 2, WAY_WIDTH / 2, depth / 2), centre, WAY, pitch)
        return run
