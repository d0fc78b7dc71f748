"""Small worlds for the tests."""

import itertools

import pybullet as p
import pybullet_data

RATE = 240
QUADS = (0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)


def connect():
    client = p.connect(p.DIRECT)
    p.setGravity(0, 0, -9.81, physicsClientId=client)
    p.setAdditionalSearchPath(pybullet_data.getDataPath())
    return client


def run(seconds, client=0, rate=RATE):
    for _ in range(round(seconds * rate)):
        p.stepSimulation(physicsClientId=client)


def block(x0, x1, y0, y1, z0, z1, mass=0, kind="box", client=0):
    """`kind` is box, rigid (maximal coordinates), offset (a compound), hull or mesh."""
    half = (x1 - x0) / 2, (y1 - y0) / 2, (z1 - z0) / 2
    centre = x0 + half[0], y0 + half[1], z0 + half[2]
    corners = list(itertools.product(*((-h, h) for h in half)))
    geometry = {
        "box": {"shapeType": p.GEOM_BOX, "halfExtents": half},
        "rigid": {"shapeType": p.GEOM_BOX, "halfExtents": half},
        "offset": {"shapeType": p.GEOM_BOX, "halfExtents": half, "collisionFramePosition": centre},
        "hull": {"shapeType": p.GEOM_MESH, "vertices": corners},
        "mesh": {
            "shapeType": p.GEOM_MESH,
            "vertices": corners,
            "indices": [q[k] for q in QUADS for k in (0, 1, 2, 0, 2, 3)],
        },
    }[kind]
    shape = p.createCollisionShape(**geometry, physicsClientId=client)
    position = (0, 0, 0) if kind == "offset" else centre
    return p.createMultiBody(
        mass, shape, -1, position, useMaximalCoordinates=kind == "rigid", physicsClientId=client
    )


def floor(**keywords):
    return block(-20, 20, -20, 20, -1, 0, **keywords)


def jointed(joint, axis, half, pivot, centre=(0, 0, 0), mass=50):
    """A box on one joint at `pivot`, with its motor off. `centre` is from the pivot."""
    shape = p.createCollisionShape(p.GEOM_BOX, halfExtents=half, collisionFramePosition=centre)
    body = p.createMultiBody(
        linkMasses=[mass],
        linkCollisionShapeIndices=[shape],
        linkVisualShapeIndices=[-1],
        linkPositions=[pivot],
        linkOrientations=[(0, 0, 0, 1)],
        linkInertialFramePositions=[centre],
        linkInertialFrameOrientations=[(0, 0, 0, 1)],
        linkParentIndices=[0],
        linkJointTypes=[joint],
        linkJointAxis=[axis],
    )
    drive(body, 0, force=0)
    return body


def drive(body, speed, force=1e5):
    p.setJointMotorControl2(body, 0, p.VELOCITY_CONTROL, targetVelocity=speed, force=force)


def position_of(body):
    return p.getBasePositionAndOrientation(body)[0]
