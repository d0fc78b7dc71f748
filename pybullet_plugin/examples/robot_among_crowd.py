"""Thirty pedestrians cross samurai.urdf's court, among tables and a Husky that drives through them."""

import argparse
import time
from pathlib import Path

import numpy as np
import pybullet as p
import pybullet_data

import amble_pybullet as amble

RATE, SUBSTEPS, MOST_SECONDS, PICTURE_SECONDS = 30, 4, 60, 3
TABLES = (-3.5, 2.5), (-3.5, -3), (0, 4.5), (1.5, -4.5), (3.5, 2), (4, -2.5)
HUSKY_WHEELS, WHEEL_RADIUS = (2, 3, 4, 5), 0.178
SHIRTS = (
    (0.85, 0.3, 0.2, 1),
    (0.2, 0.5, 0.8, 1),
    (0.3, 0.65, 0.35, 1),
    (0.95, 0.7, 0.2, 1),
    (0.6, 0.35, 0.7, 1),
)


def build(client: int) -> tuple[amble.Crowd, int]:
    p.setAdditionalSearchPath(pybullet_data.getDataPath())
    p.setGravity(0, 0, -9.81)
    p.setPhysicsEngineParameter(fixedTimeStep=1 / RATE, numSubSteps=SUBSTEPS)
    p.loadURDF("plane.urdf")
    p.loadURDF("samurai.urdf")
    for x, y in TABLES:
        p.loadURDF("table/table.urdf", (x, y, 0), useFixedBase=True)
    robot = p.loadURDF("husky/husky.urdf", (-0.3, 1.2, 0), p.getQuaternionFromEuler((0, 0, -1.75)))
    amble.set_surface(client, robot, standable=False)

    # Two groups, which swap sides.
    spots = [(side * (5.5 + i % 2), 0.8 * (i - 7), 0) for side in (-1, 1) for i in range(15)]
    crowd = amble.Crowd.of(
        amble.Character(
            client,
            spot,
            facing=(-spot[0], 0, 0),
            preset="pedestrian",
            figure=True,
            colour=SHIRTS[i % len(SHIRTS)],
        )
        for i, spot in enumerate(spots)
    )
    return crowd, robot


def save_picture(path: Path) -> None:
    from PIL import Image

    width, height = 1600, 800
    view = p.computeViewMatrix((-1.5, -8.5, 4.2), (0, 0, 0.2), (0, 0, 1))
    lens = p.computeProjectionMatrixFOV(38, width / height, 0.1, 200)
    pixels = p.getCameraImage(width, height, view, lens, lightDirection=(3, -2, 6))[2]
    image = Image.fromarray(np.array(pixels, np.uint8).reshape(height, width, 4)[:, :, :3])
    image.reduce(2).save(path, optimize=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--window", action="store_true", help="watch")
    parser.add_argument(
        "--picture", type=Path, metavar="FILE", help="save a picture of the crossing; needs Pillow"
    )
    options = parser.parse_args()
    crowd, robot = build(p.connect(p.GUI if options.window else p.DIRECT))

    crowd.survey((-8, -8, -1), (8, 8, 3), avoid=[robot])
    crowd.go_to(crowd.positions * (-1, 1, 1), avoid=[robot])
    touched: set[int] = set()
    steps = 0
    while not crowd.arrived.all() and steps < MOST_SECONDS * RATE:
        speed = 0.7 if p.getBasePositionAndOrientation(robot)[0][1] > -6 else 0
        p.setJointMotorControlArray(
            robot,
            HUSKY_WHEELS,
            p.VELOCITY_CONTROL,
            targetVelocities=[speed / WHEEL_RADIUS] * 4,
            forces=[10] * 4,
        )
        p.stepSimulation()
        touched.update(crowd.touching(robot).members.tolist())
        steps += 1
        if options.picture and steps == PICTURE_SECONDS * RATE:
            save_picture(options.picture)
        if options.window:
            time.sleep(1 / RATE)
    print(f"\n{crowd.arrived.sum()} of {len(crowd)} arrived in {steps / RATE:.1f} s")
    print(f"{len(touched)} touched the robot")
    return 0 if crowd.arrived.all() else 1


if __name__ == "__main__":
    raise SystemExit(main())
