"""CPU time for each character and tick, the world's step included, beside a peer in the same run.

The peer is what PyBullet users do without a controller: a capsule with mass, whose velocity is overwritten
before each step. It does not climb stairs, so the metres that each one covers are shown too.
"""

import argparse
import math
import statistics
import time
from collections.abc import Callable

import numpy as np
import pybullet
import pybullet_data
from numpy.typing import NDArray

import amble_pybullet as amble
from amble_pybullet.records import MODES, Mode

Floats = NDArray[np.float64]
Walk = Callable[[], None]
SPACING, SPEED, TICKS = 2.0, 1.5, 480
CORNERS = np.array([(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)])
QUADS = (0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)


def blocks(boxes: list[tuple[tuple[float, ...], tuple[float, ...]]], as_mesh: bool) -> None:
    if not as_mesh:
        for half, centre in boxes:
            pybullet.createMultiBody(
                0, pybullet.createCollisionShape(pybullet.GEOM_BOX, halfExtents=half), -1, centre
            )
        return
    vertices = np.concatenate([CORNERS * half + centre for half, centre in boxes]).tolist()
    indices = [8 * i + q[k] for i in range(len(boxes)) for q in QUADS for k in (0, 1, 2, 0, 2, 3)]
    pybullet.createMultiBody(
        0, pybullet.createCollisionShape(pybullet.GEOM_MESH, vertices=vertices, indices=indices)
    )


def yard(reach: float, obstacle: str, as_mesh: bool) -> None:
    boxes: list[tuple[tuple[float, ...], tuple[float, ...]]] = [((10, reach, 0.5), (0, 0, -0.5))]
    if obstacle == "stairs":
        boxes += [((4 - 0.15 * i, reach, 0.09), (4.4 + 0.15 * i, 0, 0.09 + 0.18 * i)) for i in range(12)]
    if obstacle == "wall":
        boxes.append(((0.5, reach, 2), (0.85, 0, 2)))
    blocks(boxes, as_mesh)


def hills(reach: float, spacing: float) -> None:
    x, y = np.meshgrid(np.arange(-6, 6, spacing), np.arange(-reach, reach, spacing))
    heights = 0.3 * np.sin(x) * np.cos(y / 2)
    shape = pybullet.createCollisionShape(
        pybullet.GEOM_HEIGHTFIELD,
        meshScale=(spacing, spacing, 1),
        heightfieldData=heights.ravel().tolist(),
        numHeightfieldRows=x.shape[1],
        numHeightfieldColumns=x.shape[0],
    )
    pybullet.createMultiBody(0, shape, -1, (0, 0, -0.15))


GROUNDS: dict[str, Callable[[float], object]] = {
    "plane.urdf": lambda reach: pybullet.loadURDF(
        pybullet_data.getDataPath() + "/plane.urdf", globalScaling=reach / 10
    ),
    "box stairs": lambda reach: yard(reach, "stairs", as_mesh=False),
    "box wall": lambda reach: yard(reach, "wall", as_mesh=False),
    "mesh floor": lambda reach: yard(reach, "", as_mesh=True),
    "mesh stairs": lambda reach: yard(reach, "stairs", as_mesh=True),
    "mesh wall": lambda reach: yard(reach, "wall", as_mesh=True),
    "heightfield 0.5 m": lambda reach: hills(reach, 0.5),
    "heightfield 0.1 m": lambda reach: hills(reach, 0.1),
}
VELOCITY = SPEED * math.cos(0.3), SPEED * math.sin(0.3), 0


def characters(spots: Floats, mode: Mode, figure: bool) -> tuple[list[int], Walk]:
    crowd = amble.Crowd(0, spots, mode=mode, figure=figure)
    return crowd.bodies.tolist(), lambda: crowd.move(VELOCITY)


def capsules(spots: Floats) -> tuple[list[int], Walk]:
    shape = pybullet.createCollisionShape(pybullet.GEOM_CAPSULE, radius=0.3, height=1.2)
    bodies = [pybullet.createMultiBody(70, shape, -1, (x, y, z + 0.9)) for x, y, z in spots]
    for body in bodies:
        pybullet.changeDynamics(body, -1, lateralFriction=0, localInertiaDiagonal=(1e9, 1e9, 1e9))

    def walk() -> None:
        for body in bodies:
            pybullet.resetBaseVelocity(body, (*VELOCITY[:2], min(pybullet.getBaseVelocity(body)[0][2], 0)))

    return bodies, walk


def measure(ground: str, count: int, mode: Mode | None, figure: bool) -> tuple[float, float]:
    """Microseconds for each walker and tick, and the mean distance covered."""
    pybullet.resetSimulation()
    pybullet.setGravity(0, 0, -9.81)
    GROUNDS[ground](count * SPACING / 2 + 10)
    spots = np.array([(0, (i - count / 2) * SPACING, 0.01) for i in range(count)])
    bodies, walk = characters(spots, mode, figure) if mode else capsules(spots)
    for _ in range(60):
        pybullet.stepSimulation()
    before = [pybullet.getBasePositionAndOrientation(body)[0] for body in bodies]
    start = time.process_time()
    for _ in range(TICKS):
        walk()
        pybullet.stepSimulation()
    cost = (time.process_time() - start) / (TICKS * count) * 1e6
    after = [pybullet.getBasePositionAndOrientation(body)[0] for body in bodies]
    return cost, statistics.mean(map(math.dist, before, after))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--walkers", type=int, default=50)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--mode", choices=MODES, default="kinematic")
    parser.add_argument("--ground", choices=GROUNDS, action="append")
    parser.add_argument("--figure", action="store_true")
    options = parser.parse_args()
    if options.walkers < 1 or options.runs < 1:
        parser.error("--walkers and --runs must be at least 1")
    pybullet.connect(pybullet.DIRECT)
    print("| Ground | Amble, µs | Peer, µs | Amble ÷ peer | Amble, m | Peer, m |\n|---|---|---|---|---|---|")
    for ground in options.ground or GROUNDS:
        runs = [
            [measure(ground, options.walkers, mode, options.figure) for mode in (options.mode, None)]
            for _ in range(options.runs)
        ]
        (ours, our_way), (theirs, their_way) = np.median(runs, axis=0)
        costs = f"{ours:.1f} | {theirs:.1f} | {ours / theirs:.2f}"
        print(f"| {ground} | {costs} | {our_way:.2f} | {their_way:.2f} |")


if __name__ == "__main__":
    main()
