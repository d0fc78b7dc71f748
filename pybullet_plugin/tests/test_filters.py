"""The host's collision filters and changeDynamics, and what PyBullet's own calls show of a character."""

import math

import numpy as np
import pybullet as p
import pytest
from pytest import approx
from worlds import block, floor, jointed, position_of, run

import amble_pybullet as amble


def filter_out(how, hero, body):
    if how == "pair":
        p.setCollisionFilterPair(hero.body, body, -1, -1, False)
    else:
        p.setCollisionFilterGroupMask(body, -1, 0, 0)


@pytest.mark.parametrize("how", ["pair", "mask"])
@pytest.mark.parametrize("kind", ["box", "rigid", "hull", "mesh"])
def test_walks_through_a_filtered_wall_at_full_pace(client, mode, how, kind):
    floor()
    hero = amble.Character(client, mode=mode)
    other = amble.Character(client, (0, 2, 0), mode=mode)
    filter_out(how, hero, block(1, 1.5, -5, 5, 0, 3, kind=kind))
    amble.Crowd.of([hero, other]).move((3, 0, 0))
    run(1)
    assert hero.position == approx((3, 0, 0), abs=0.01)
    assert other.position[0] == approx(0.7 if how == "pair" else 3, abs=0.01)


def test_notices_a_filter_that_changes_while_it_leans_on_the_wall(client, mode):
    floor()
    hero, wall = amble.Character(client, mode=mode), block(1, 1.5, -5, 5, 0, 3)
    hero.move((2, 0, 0))
    run(0.6)
    filter_out("pair", hero, wall)
    run(1.5)
    assert hero.position[0] > 2.4
    p.setCollisionFilterPair(hero.body, wall, -1, -1, True)
    run(0.5)
    hero.move((-2, 0, 0))
    run(2)
    assert hero.position[0] == approx(1.8, abs=0.01)


@pytest.mark.parametrize("how", ["pair", "mask"])
@pytest.mark.parametrize("mass", [0, 20])
def test_a_thing_that_is_picked_up_and_filtered_does_not_push_its_carrier(client, mode, how, mass):
    floor()
    hero, parcel = amble.Character(client, mode=mode), block(0.35, 0.85, -0.25, 0.25, 0, 0.5, mass=mass)
    run(0.1)
    filter_out(how, hero, parcel)
    for _ in range(200):
        p.resetBasePositionAndOrientation(parcel, np.add(hero.position, (0.3, 0, 1)), (0, 0, 0, 1))
        p.stepSimulation()
    assert hero.position == approx((0, 0, 0), abs=0.005)


@pytest.mark.parametrize("kind", ["hull", "mesh"])
@pytest.mark.parametrize(("rise", "climbs"), [(0.245, True), (0.255, False)])
def test_the_step_limit_holds_on_what_bullets_rays_cannot_see(client, kind, rise, climbs):
    for body in (floor(kind=kind), block(1, 2, -9, 9, 0, rise, kind=kind)):
        p.setCollisionFilterGroupMask(body, -1, 2, 2)
    assert p.rayTest((1.5, 0, 1), (1.5, 0, -1))[0][0] == -1
    hero = amble.Character(client, step_height=0.25)
    hero.move((2, 0, 0))
    for _ in range(360):
        p.stepSimulation()
        assert hero.ground.state == "walkable"
    assert hero.position[0] > 2.7 if climbs else hero.position[0] < 0.8


def test_the_slope_limit_holds_on_what_bullets_rays_cannot_see(client):
    floor()
    vertices = [(x, y, z) for x, z in ((1, 0), (2.7, 3)) for y in (-3, 3)]
    shape = p.createCollisionShape(p.GEOM_MESH, vertices=vertices, indices=[0, 2, 3, 0, 3, 1])
    p.setCollisionFilterGroupMask(p.createMultiBody(0, shape), -1, 2, 2)
    hero = amble.Character(client)
    hero.move((2, 0, 0))
    run(1)
    assert hero.position == approx((0.82, 0, 0), abs=0.02)


@pytest.mark.parametrize("kind", ["group", "link"])
def test_a_fixed_step_that_the_solver_sees_costs_no_pace(client, mode, kind):
    floor()
    if kind == "group":
        p.setCollisionFilterGroupMask(block(1, 9, -4, 4, 0, 0.3), -1, 1, -1)
    else:
        jointed(p.JOINT_FIXED, (1, 0, 0), (4, 4, 0.15), (5, 0, 0.15))
    hero = amble.Character(client, mode=mode)
    hero.move((2, 0, 0))
    run(2)
    assert hero.position == approx((4, 0, 0.3), abs=0.05)


def test_the_last_of_more_boxes_than_bullet_lists_is_solid(client, tmp_path):
    tile = '<collision><origin xyz="{} {} -0.5"/><geometry><box size="1 1 1"/></geometry></collision>\n'
    tiles = "".join(tile.format(i % 90, i // 90) for i in range(8100))
    mass = '<inertial><mass value="0"/><inertia ixx="0" iyy="0" izz="0" ixy="0" ixz="0" iyz="0"/></inertial>'
    look = '<visual><geometry><box size="1 1 1"/></geometry></visual>'
    (tmp_path / "tiles.urdf").write_text(f'<robot name="a"><link name="a">{mass}{look}{tiles}</link></robot>')
    p.loadURDF(str(tmp_path / "tiles.urdf"))
    hero = amble.Character(client, (89, 89, 0.1))
    run(0.3)
    assert hero.position[2] == approx(0, abs=0.005)


@pytest.mark.parametrize(
    "change", [{"mass": 80}, {"mass": 0}, {"linearDamping": 0.5}, {"restitution": 0.5}], ids=str
)
def test_change_dynamics_sets_the_mass_and_spoils_nothing(client, mode, change):
    floor()
    hero = amble.Character(client, mode=mode)
    run(0.1)
    p.changeDynamics(hero.body, -1, **change)
    hero.move((1, 0, 0))
    run(1)
    assert hero.position == approx((1, 0, 0), abs=0.01)
    assert hero.settings["mass"] == (change.get("mass") or 70)


def test_contact_points_show_a_touch_on_a_braked_robot(client, mode):
    floor()
    robot = p.loadURDF("husky/husky.urdf", (0, 0, 0.01))
    hero = amble.Character(client, (1.1, 0, 0), preset="pedestrian", mode=mode)
    hero.move((-1.4, 0, 0))
    run(0.8)
    for _ in range(100):
        p.stepSimulation()
        assert p.getContactPoints(robot, hero.body)
    assert math.hypot(*position_of(robot)[:2]) < 0.05


def test_the_body_shows_its_rate_of_turn(client, mode):
    floor()
    hero = amble.Character(client, mode=mode, turn_speed=90)
    for turn in (-1, 0):
        hero.drive(turn=turn)
        run(0.1)
        assert p.getBaseVelocity(hero.body)[1] == approx((0, 0, turn * math.pi / 2), abs=1e-6)
