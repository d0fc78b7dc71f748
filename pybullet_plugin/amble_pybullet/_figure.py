"""The walking figure: links of a character's own body that have a look, and no mass or collision shape."""

from typing import Any

import pybullet

from ._link import Link
from ._look import Form, capsule_mesh, shared_look

_SKIN, _TROUSERS = [0.85, 0.66, 0.52, 1], [0.2, 0.23, 0.32, 1]
_UNTURNED = 0, 0, 0, 1
# Lengths are shares of the height, and levels are from the feet.
_HIP, _SHOULDER, _NECK, _HEAD = 0.5, 0.8, 0.86, 0.07
_LEG, _ARM, _CHEST = 0.045, 0.028, 0.068  # radii
_ARM_LENGTH, _HIP_OUT, _SHOULDER_OUT, _CHEST_WIDENING = 0.38, 0.05, 0.13, 1.55


def figure_links(link: Link, form: Form, colour: list[float]) -> dict[str, Any]:
    """Keywords for `createMultiBody`. The plugin swings every revolute joint alike, so axes set the gait."""
    height = form.height
    girth = min(height, form.radius / (_SHOULDER_OUT + _ARM))  # keeps the arms within the radius

    def part(
        radius: float, top: float, bottom: float, rgba: list[float], wide: float = 1, nose: float = 1
    ) -> int:
        def keywords() -> dict[str, Any]:
            mesh = capsule_mesh(radius * girth, max((top - bottom) * height - 2 * radius * girth, 0), nose)
            middle = (top + bottom) / 2 * height
            mesh["vertices"] = [(x, wide * y, z + middle) for x, y, z in mesh["vertices"]]
            return {**mesh, "rgbaColor": rgba}

        return shared_look(link, ("figure", height, girth, radius, top, bottom, *rgba), keywords)

    leg, arm = part(_LEG, _LEG, -_HIP, _TROUSERS), part(_ARM, _ARM, -_ARM_LENGTH, colour)
    links = [(part(_HEAD, 2 * _HEAD, 0, _SKIN, nose=1.3), 0.0, _NECK, 0)]
    for side in (1, -1):
        links += [(leg, side * _HIP_OUT, _HIP, side), (arm, side * _SHOULDER_OUT, _SHOULDER, -side)]
    count = len(links)
    return {
        "baseVisualShapeIndex": part(_CHEST, _NECK - 0.5, _HIP - _LEG - 0.5, colour, _CHEST_WIDENING),
        "linkMasses": [0] * count,
        "linkCollisionShapeIndices": [-1] * count,
        "linkVisualShapeIndices": [look for look, *_ in links],
        "linkPositions": [(0, out * girth, (level - 0.5) * height) for _, out, level, _ in links],
        "linkOrientations": [_UNTURNED] * count,
        "linkInertialFramePositions": [(0, 0, 0)] * count,
        "linkInertialFrameOrientations": [_UNTURNED] * count,
        "linkParentIndices": [0] * count,
        "linkJointTypes": [pybullet.JOINT_REVOLUTE if swing else pybullet.JOINT_FIXED for *_, swing in links],
        "linkJointAxis": [(0, swing or 1, 0) for *_, swing in links],
    }


def turn_motors_off(link: Link, body: int) -> None:
    """PyBullet gives each joint a motor, which costs more than all the rest of a figure."""
    for joint in range(pybullet.getNumJoints(body, link.client)):
        pybullet.setJointMotorControl2(
            body, joint, pybullet.VELOCITY_CONTROL, force=0, physicsClientId=link.client
        )
