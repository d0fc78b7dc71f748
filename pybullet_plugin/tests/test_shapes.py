import math

import numpy as np
import pybullet as p
import pytest
from pytest import approx
from worlds import block, floor, position_of, run

import amble_pybullet as amble
from amble_pybullet.records import SHAPES

SIZES = {
    "capsule": (0.6, 0.6, 1.8),
    "cylinder": (0.6, 0.6, 1.8),
    "box": (1, 0.6, 1.8),
    "lying_capsule": (1, 0.6, 0.6),
}
KINDS = ["box", "hull", "mesh"]


@pytest.fixture(params=SHAPES[1:])
def shape(request):
    return request.param


def size_of(hero):
    low, high = p.getAABB(hero.body)
    return np.subtract(high, low)


@pytest.mark.parametrize("kind", KINDS)
def test_climbs_stairs_and_slides_along_a_wall(client, mode, shape, kind):
    floor(kind=kind)
    for i in range(3):
        block(1 + 0.3 * i, 9, -9, 9, 0.18 * i, 0.18 * (i + 1), kind=kind)
    block(3, 4, -9, 9, 0, 4, kind=kind)
    hero = amble.Character(client, mode=mode, shape=shape, length=1)
    hero.move((2, 0.5, 0))
    for _ in range(480):
        p.stepSimulation()
        assert hero.ground.state == "walkable"
    assert hero.position[::2] == approx((3 - SIZES[shape][0] / 2, 0.54), abs=0.005)
    assert hero.velocity == approx((0, 0.5, 0), abs=1e-3)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("rise", "climbs"), [(0.245, True), (0.255, False)])
def test_the_step_limit_is_exact(client, shape, kind, rise, climbs):
    floor(kind=kind)
    block(1, 9, -9, 9, 0, rise, kind=kind)
    hero = amble.Character(client, facing=(1, 0.4, 0), shape=shape, length=1, step_height=0.25)
    hero.move((2, 0.3, 0))
    run(1)
    assert hero.position[2] == approx(rise if climbs else 0, abs=0.005)


@pytest.mark.parametrize("triangles", [{}, {"indices": [0, 2, 3, 0, 3, 1]}], ids=["hull", "mesh"])
@pytest.mark.parametrize(("degrees", "climbs"), [(39, True), (41, False)])
def test_the_slope_limit_is_exact(client, shape, triangles, degrees, climbs):
    floor()
    profile = (1, 0), (6, 5 * math.tan(math.radians(degrees))), (6, 0)
    vertices = [(x, y, z) for x, z in profile for y in (-3, 3)]
    p.createMultiBody(0, p.createCollisionShape(p.GEOM_MESH, vertices=vertices, **triangles))
    hero = amble.Character(client, shape=shape, length=1, slope_limit=40)
    hero.move((2, 0, 0))
    run(1.5)
    assert hero.position[2] > 1 if climbs else hero.position[2] < 0.02


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("flat", ["cylinder", "box"])
def test_a_flat_base_stands_level_on_a_ledge(client, flat, kind):
    block(-5, 0, -5, 5, -1, 0, kind=kind)
    hero = amble.Character(client, (0.28, 0, 0.2), shape=flat)
    run(1)
    assert hero.position == approx((0.28, 0, 0), abs=0.005)


def test_keeps_its_pace_over_the_seams_of_a_heightfield(client, shape):
    x = np.tile(np.linspace(-4, 4, 33), 33)
    size = {"meshScale": (0.25, 0.25, 1), "numHeightfieldRows": 33, "numHeightfieldColumns": 33}
    p.createMultiBody(0, p.createCollisionShape(p.GEOM_HEIGHTFIELD, heightfieldData=(x / 5).tolist(), **size))
    hero = amble.Character(client, (0, 0, 0.2), shape=shape, length=1)
    run(0.3)
    hero.move((1.6, 1.2, 0))
    for _ in range(240):
        before = hero.position
        p.stepSimulation()
        assert math.dist(before, hero.position) * 240 == approx(2, rel=0.03)


@pytest.mark.parametrize("kind", KINDS)
def test_rises_out_of_a_floor(client, shape, kind):
    block(-20, 20, -20, 20, -2, 0, kind=kind)
    hero = amble.Character(client, (0, 0, -0.25 if shape == "lying_capsule" else -0.6), shape=shape)
    run(0.1)
    assert hero.position == approx((0, 0, 0), abs=0.005)


def test_pushes_a_crate_and_stops_a_ball(client, mode, shape):
    floor()
    crate = block(1, 2, -0.5, 0.5, 0, 1, mass=10)
    hero = amble.Character(client, mode=mode, shape=shape, length=1)
    assert size_of(hero) == approx(SIZES[shape], abs=0.003)
    ball = p.createMultiBody(0.5, p.createCollisionShape(p.GEOM_SPHERE, radius=0.1), -1, (0, -1, 0.35))
    p.resetBaseVelocity(ball, (0, 8, 0))
    run(0.2)
    assert position_of(ball)[1] < -0.3
    hero.move((1.5, 0, 0))
    run(1.5)
    assert position_of(crate)[0] > 2.7
    assert hero.position[2] == approx(0, abs=0.01)


@pytest.mark.parametrize("kind", KINDS)
def test_a_turn_stops_at_a_wall(client, kind):
    floor(kind=kind)
    block(-5, 5, 0.5, 1, 0, 3, kind=kind)
    hero = amble.Character(client, shape="box", length=2)
    hero.drive(turn=1)
    run(0.5)
    x, y, _ = hero.facing
    assert y + 0.3 * x == approx(0.5, abs=0.01)


def test_goes_prone_under_a_beam_and_waits_to_stand(client, mode):
    floor(kind="mesh")
    block(2, 3, -9, 9, 0.7, 3, kind="mesh")
    hero = amble.Character(client, mode=mode)
    snapshot = amble.save_state(client)
    hero.configure(shape="lying_capsule")
    hero.move((2.5, 0, 0))
    run(1)
    hero.configure(shape="capsule")
    run(0.05)
    assert size_of(hero) == approx((1.8, 0.6, 0.6), abs=0.003)
    run(0.5)
    assert size_of(hero) == approx((0.6, 0.6, 1.8), abs=0.003)
    hero.configure(shape="lying_capsule")
    run(0.1)
    amble.restore_state(snapshot)
    assert size_of(hero) == approx((0.6, 0.6, 1.8), abs=0.003)


@pytest.mark.parametrize("first", SHAPES)
@pytest.mark.parametrize("then", SHAPES)
def test_after_a_change_of_shape_the_body_lies_within_the_new_one(client, first, then):
    floor()
    hero = amble.Character(client, shape=first, length=1)
    twin = amble.Character(client, (0, 5, 0), shape=then, length=1)
    hero.configure(shape=then)
    run(0.1)
    for way in np.random.default_rng(0).normal(size=(30, 3)):
        way[2] = abs(way[2])
        reaches = []
        for one in (hero, twin):
            centre = np.array(position_of(one.body))
            body, _, share, *_ = p.rayTest(centre + 2 * way / np.linalg.norm(way), centre)[0]
            assert body == one.body
            reaches.append(2 * (1 - share))
        assert reaches[0] < reaches[1] + 0.01
        if first == then or ("capsule" in first and "capsule" in then):
            assert reaches[0] == approx(reaches[1], abs=0.01)


def test_the_camera_sees_its_outline(client, shape):
    hero = amble.Character(client, shape=shape, length=1)
    view = p.computeViewMatrix((0, -20, 1), (0, 0, 1), (0, 0, 1))
    lens = p.computeProjectionMatrixFOV(math.degrees(2 * math.atan(1.25 / 20)), 1, 1, 30)
    seen = np.reshape(p.getCameraImage(50, 50, view, lens)[4], (50, 50)) == hero.body
    assert (seen.any(0).sum() / 20, seen.any(1).sum() / 20) == approx(SIZES[shape][::2], abs=0.11)


def test_a_lying_capsules_body_pitches_with_the_ground(client):
    tilt = p.getQuaternionFromEuler((0, -0.3, 0))
    p.createMultiBody(
        0,
        p.createCollisionShape(
            p.GEOM_MESH, vertices=[(x, y, z) for x in (-5, 5) for y in (-5, 5) for z in (-1, 0)]
        ),
        -1,
        (0, 0, 0),
        tilt,
    )
    hero = amble.Character(client, (0, 0, 0.3), shape="lying_capsule", pitch_with_ground=True)
    run(1.5)
    assert p.getBasePositionAndOrientation(hero.body)[1] == approx(tilt, abs=0.01)


@pytest.mark.parametrize("unknown", ["cone", 4])
def test_an_unknown_shape_is_answered_with_the_names(client, unknown):
    with pytest.raises(amble.InvalidArgument, match="shape must be one of 'capsule', 'cylinder'"):
        amble.Character(client, shape=unknown)
