"""Fixed scenery for the environments."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pybullet


def blocks(client: int, extents: Sequence[Sequence[float]], colour: Any) -> int:
    """One body of up to 16 boxes, each as x0, x1, y0, y1, z0, z1. Bullet steps every body, fixed or not."""
    low, high = np.array(extents)[:, 0::2], np.array(extents)[:, 1::2]
    centres, at = ((low + high) / 2).tolist(), {"physicsClientId": client}
    boxes = {
        "shapeTypes": [pybullet.GEOM_BOX] * len(extents),
        "halfExtents": ((high - low) / 2).tolist(),
        **at,
    }
    shape = pybullet.createCollisionShapeArray(collisionFramePositions=centres, **boxes)
    look = pybullet.createVisualShapeArray(visualFramePositions=centres, **boxes)
    body = int(pybullet.createMultiBody(0, shape, look, **at))
    pybullet.changeVisualShape(body, -1, rgbaColor=colour, **at)
    pybullet.changeDynamics(
        body, -1, collisionMargin=0.001, **at
    )  # a URDF's, which lets the plugin copy them
    return body
