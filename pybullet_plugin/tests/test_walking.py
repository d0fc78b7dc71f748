import math

import numpy as np
import pybullet as p
import pytest
from pytest import approx
from worlds import block, floor, position_of, run

import amble_pybullet as amble

KINDS = ["box", "rigid", "offset", "hull", "mesh"]


def test_walks_on_the_plane(client, mode):
    plane = p.loadURDF("plane.urdf")
    hero = amble.Character(client, position=(0, 0, 0), mode=mode)
    hero.move((1.5, 0, 0))
    run(1)
    assert hero.position == approx((1.5, 0, 0), abs=0.01)
    assert hero.velocity == approx((1.5, 0, 0), abs=1e-6)
    assert hero.ground[:3] == ("walkable", plane, -1)
    assert position_of(hero.body) == approx(np.add(hero.position, (0, 0, 0.9)))


@pytest.mark.parametrize("kind", KINDS)
def test_climbs_stairs_and_slides_along_a_wall(client, mode, kind):
    floor(kind=kind)
    for i in range(5):
        block(1 + 0.3 * i, 9, -9, 9, 0.18 * i, 0.18 * (i + 1), kind=kind)
    wall = block(4, 5, -9, 9, 0, 4, kind=kind)
    hero = amble.Character(client, mode=mode)
    hero.move((2, 0.5, 0))
    for _ in range(720):
        p.stepSimulation()
        assert hero.ground.state == "walkable"
    assert hero.position[::2] == approx((3.7, 0.9), abs=0.005)
    assert hero.velocity == approx((0, 0.5, 0), abs=1e-3)
    [touch] = [contact for contact in hero.contacts if contact.body == wall]
    assert touch.normal == approx((-1, 0, 0), abs=1e-3)
    assert touch.point[0] == approx(4, abs=0.002)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("rise", "climbs"), [(0.245, True), (0.255, False)])
def test_the_step_limit_is_exact(client, kind, rise, climbs):
    floor(kind=kind)
    block(1, 9, -9, 9, 0, rise, kind=kind)
    hero = amble.Character(client, step_height=0.25)
    hero.move((2, 0, 0))
    run(1)
    assert hero.position[2] == approx(rise if climbs else 0, abs=0.005)


@pytest.mark.parametrize(
    ("shape", "top"),
    [
        ({"shapeType": p.GEOM_PLANE}, 0),
        ({"shapeType": p.GEOM_SPHERE, "radius": 2}, 2),
        ({"shapeType": p.GEOM_CYLINDER, "radius": 1, "height": 2}, 1),
        ({"shapeType": p.GEOM_CAPSULE, "radius": 1, "height": 2}, 2),
    ],
)
def test_lands_on_each_primitive(client, shape, top):
    p.createMultiBody(0, p.createCollisionShape(**shape))
    hero = amble.Character(client, (0, 0, top + 1))
    run(1)
    assert hero.position == approx((0, 0, top), abs=0.005)
    assert hero.ground.normal == approx((0, 0, 1), abs=1e-3)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("spot", [(0, 0), (0.004, 0), (0.1, 0), (5, 1)])
def test_rises_out_of_the_floor_on_and_off_a_seam(client, kind, spot):
    block(-20, 20, -20, 20, -2, 0, kind=kind)
    hero = amble.Character(client, (*spot, -0.6))
    run(0.1)
    assert hero.position == approx((*spot, 0), abs=0.005)


def test_follows_a_heightfield_and_its_edits(client):
    x = np.tile(np.linspace(-8, 8, 33), 33)
    size = {"meshScale": (0.5, 0.5, 1), "numHeightfieldRows": 33, "numHeightfieldColumns": 33}
    shape = p.createCollisionShape(p.GEOM_HEIGHTFIELD, heightfieldData=(x / 4).tolist(), **size)
    p.createMultiBody(0, shape)
    hero = amble.Character(client, (0, 0, 0.05))
    hero.move((2, 0.3, 0))
    run(2)
    hero.move((0, 0, 0))
    run(0.1)
    assert hero.position[2] == approx(hero.position[0] / 4, abs=0.02)
    p.createCollisionShape(
        p.GEOM_HEIGHTFIELD, heightfieldData=(x * 0).tolist(), replaceHeightfieldIndex=shape, **size
    )
    run(1)
    assert hero.position[2] == approx(0, abs=0.005)


def test_steps_onto_a_urdf(client):
    floor()
    table = p.loadURDF("table/table.urdf", (2, 0, -0.4))
    hero = amble.Character(client)
    hero.move((2, 0, 0))
    run(1)
    assert hero.ground.body == table
    assert hero.position[2] == approx(0.225, abs=0.005)


def test_jumps_and_reports_it(client, mode):
    ground = floor()
    hero = amble.Character(client, mode=mode)
    run(0.1)
    hero.events()
    hero.jump(height=0.8)
    heights = [run(1 / 240) or hero.position[2] for _ in range(240)]
    assert max(heights) == approx(0.8, abs=0.01)
    events = {event.type: event for event in hero.events()}
    assert events["jumped"].value == approx(math.sqrt(2 * 9.81 * 0.8), rel=0.01)
    assert events["landed"].body == ground
    assert events["landed"].tick - events["jumped"].tick == approx(194, abs=3)
    assert hero.events() == []


def test_a_released_jump_is_lower(client):
    floor()
    hero = amble.Character(client, jump_release=0.5)
    run(0.1)
    hero.jump(4)
    run(1 / 240)
    hero.release_jump()
    assert max(run(1 / 240) or hero.position[2] for _ in range(120)) == approx(2**2 / 2 / 9.81, abs=0.03)


def test_drives_along_its_heading(client):
    floor()
    hero = amble.Character(client, move_speed=2, turn_speed=90)
    hero.drive(turn=1)
    run(1)
    assert hero.facing == approx((0, 1, 0), abs=1e-6)
    rotation = p.getBasePositionAndOrientation(hero.body)[1]
    assert p.getEulerFromQuaternion(rotation) == approx((0, 0, math.pi / 2), abs=1e-6)
    hero.face((-1, 0, 0))
    hero.drive(forward=0.5)
    run(1)
    assert hero.position == approx((-1, 0, 0), abs=0.01)
    hero.reset()
    run(1)
    assert hero.position == approx((-1, 0, 0), abs=0.01)


def top_of(hero):
    x, y, z = hero.position
    body, _, _, point, _ = p.rayTest((x, y, z + hero.state.height + 0.05), (x, y, z))[0]
    assert body == hero.body
    return point[2]


def test_crouches_under_a_beam(client, mode):
    floor(kind="mesh")
    block(1, 2, -9, 9, 1.2, 3, kind="mesh")
    hero = amble.Character(client, mode=mode)
    hero.crouch()
    hero.move((1.5, 0, 0))
    run(1)
    assert top_of(hero) == approx(1.08, abs=0.005)
    assert not hero.fits(height=1.8)
    assert hero.fits((3, 0, 0.01), 1.8)
    hero.stand()
    run(0.1)
    assert hero.state.height < 1.2
    run(1)
    assert top_of(hero) == approx(1.8, abs=0.005)


def test_the_body_follows_the_settings(client):
    hero = amble.Character(client, radius=0.2, height=0.4, step_height=0.1)
    hero.configure(radius=0.5, height=3, air_jumps=2, flat_foot=True)
    run(0.1)
    low, high = p.getAABB(hero.body)
    assert np.subtract(high, low) == approx((1, 1, 3))
    assert {key: hero.settings[key] for key in ("air_jumps", "flat_foot")} == {
        "air_jumps": 2,
        "flat_foot": True,
    }
    assert amble.Character(client, (5, 0, 0), preset="pedestrian").settings["jumping_enabled"] is False


@pytest.mark.parametrize("how", ["teleport", "reset the body"])
def test_teleports(client, mode, how):
    floor()
    block(1, 2, -9, 9, 0, 3)
    hero = amble.Character(client, mode=mode)
    hero.move((0, 1, 0))
    run(0.1)
    if how == "teleport":
        hero.teleport((5, 0, 0))
    else:
        p.resetBasePositionAndOrientation(hero.body, (5, 0, 0.9), (0, 0, 0, 1))
    run(0.5)
    assert hero.position == approx((5, 0.5, 0), abs=0.01)


def test_flies_and_passes_through_walls(client):
    block(1, 2, -9, 9, -9, 9)
    hero = amble.Character(client)
    hero.locomotion = "flying"
    hero.move((3, 0, 1))
    run(1)
    assert hero.position == approx((0.7, 0, 1), abs=0.01)
    hero.locomotion = "no_clip"
    run(1)
    assert hero.position == approx((3.7, 0, 2), abs=0.01)


def test_the_camera_sees_it(client):
    amble.Character(client, colour=(0, 0, 1, 1))
    p.resetSimulation()
    p.createVisualShape(p.GEOM_SPHERE, rgbaColor=(1, 0, 0, 1))  # takes the id of the first character's look
    hero = amble.Character(client, colour=(0, 0, 1, 1))
    hero.teleport((3, 0, 0))
    view = p.computeViewMatrix((3, -4, 0.9), (3, 0, 0.9), (0, 0, 1))
    _, _, colours, _, bodies = p.getCameraImage(33, 33, view, p.computeProjectionMatrixFOV(60, 1, 0.1, 10))
    assert np.reshape(bodies, (33, 33))[16, 16] == hero.body
    red, _, blue, _ = np.reshape(colours, (33, 33, 4))[16, 16]
    assert red == 0 < blue


def test_up_follows_gravity_in_other_units(client):
    amble.set_units_per_metre(client, 100)
    p.setGravity(0, -981, 0)
    block(-900, 900, -100, 0, -900, 900, kind="mesh")
    block(100, 900, 0, 30, -900, 900, kind="mesh")
    hero = amble.Character(client, (0, 0, 0))
    hero.move((200, 0, 0))
    run(1)
    assert hero.settings["height"] == approx(180)
    assert hero.position[1:] == approx((30, 0), abs=0.5)
    with pytest.raises(amble.AmbleError, match="units cannot change"):
        amble.set_units_per_metre(client, 1)


@pytest.mark.parametrize(
    "flags",
    [p.RESET_USE_DEFORMABLE_WORLD, p.RESET_USE_DISCRETE_DYNAMICS_WORLD, p.RESET_USE_SIMPLE_BROADPHASE],
)
def test_walks_in_the_other_worlds_with_substeps(client, mode, flags):
    p.resetSimulation(flags)
    p.setGravity(0, 0, -9.81)
    p.setPhysicsEngineParameter(fixedTimeStep=1 / 60, numSubSteps=4)
    floor()
    hero = amble.Character(client, mode=mode)
    hero.move((2, 0, 0))
    run(1, rate=60)
    assert hero.position == approx((2, 0, 0), abs=0.02)
