import math

import pybullet as p
import pytest
from pytest import approx
from worlds import block, drive, floor, jointed, position_of, run

import amble_pybullet as amble


@pytest.mark.parametrize("speed", [2, -2])
def test_rides_a_jointed_lift(client, mode, speed):
    lift = jointed(p.JOINT_PRISMATIC, (0, 0, 1), (1, 1, 0.1), (0, 0, -0.1))
    drive(lift, 0)
    hero = amble.Character(client, mode=mode)
    run(0.1)
    for tick in range(240):
        drive(lift, speed * min(tick / 100, 1))
        p.stepSimulation()
        assert hero.position[2] == approx(p.getJointState(lift, 0)[0], abs=0.005)
    assert hero.ground[:3] == ("walkable", lift, 0)
    assert hero.ground.velocity == approx((0, 0, speed), abs=0.01)


def test_rides_a_jointed_turntable(client, mode):
    table = jointed(p.JOINT_REVOLUTE, (0, 0, 1), (3, 3, 0.1), (0, 0, -0.1))
    hero = amble.Character(client, (2, 0, 0), mode=mode)
    run(0.1)
    drive(table, math.pi / 2)
    run(1)
    assert hero.position == approx((0, 2, 0), abs=0.03)
    assert hero.facing == approx((0, 1, 0), abs=0.02)


@pytest.mark.parametrize("substeps", [0, 4])
@pytest.mark.parametrize("how", ["velocity", "pose"])
def test_rides_a_platform_without_mass(client, mode, how, substeps):
    p.setPhysicsEngineParameter(fixedTimeStep=1 / 60, numSubSteps=substeps)
    deck = block(-1, 1, -1, 1, -1, 0)
    hero = amble.Character(client, mode=mode)
    run(0.1, rate=60)
    for tick in range(1, 61):
        if how == "velocity":
            p.resetBaseVelocity(deck, (3, 0, 1))
        else:
            p.resetBasePositionAndOrientation(deck, (tick / 20, 0, tick / 60 - 0.5), (0, 0, 0, 1))
        p.stepSimulation()
    assert hero.position == approx((3, 0, 1), abs=0.01)
    assert hero.ground.velocity == approx((3, 0, 1), abs=0.01)


@pytest.mark.parametrize("kind", ["box", "rigid", "hull"])
@pytest.mark.parametrize(("mass", "least", "most"), [(10, 1.5, 2.6), (3000, -0.01, 0.02)])
def test_pushes_only_light_crates(client, mode, kind, mass, least, most):
    floor()
    crate = block(1, 2, -0.5, 0.5, 0, 1, mass=mass, kind=kind)
    hero = amble.Character(client, mode=mode)
    hero.move((1.5, 0, 0))
    run(2)
    assert least < position_of(crate)[0] - 1.5 < most
    assert hero.position[2] == approx(0, abs=0.01)


@pytest.mark.parametrize("substeps", [0, 4])
def test_a_push_has_the_set_force_with_any_substeps(client, substeps):
    rate = 60 if substeps else 240
    p.setPhysicsEngineParameter(fixedTimeStep=1 / rate, numSubSteps=substeps)
    floor()
    sledge = jointed(p.JOINT_PRISMATIC, (1, 0, 0), (0.5, 0.5, 0.5), (0.803, 0, 1), mass=400)
    p.changeDynamics(sledge, -1, linearDamping=0)
    hero = amble.Character(client, push_force=200)
    hero.move((3, 0, 0))
    run(1, rate=rate)
    assert p.getJointState(sledge, 0)[1] == approx(0.5, rel=0.1)


def linked_plank(pieces):
    """It is 10 m long and 20 kg, with its middle at (-1.1, 0). The base is one end."""
    length, links = 10 / pieces, pieces - 1
    shape = p.createCollisionShape(p.GEOM_BOX, halfExtents=(0.5, length / 2, 0.6))
    return p.createMultiBody(
        20 / pieces,
        shape,
        -1,
        (-1.1, length / 2 - 5, 0.6),
        linkMasses=[20 / pieces] * links,
        linkCollisionShapeIndices=[shape] * links,
        linkVisualShapeIndices=[-1] * links,
        linkPositions=[(0, length * (i + 1), 0) for i in range(links)],
        linkOrientations=[(0, 0, 0, 1)] * links,
        linkInertialFramePositions=[(0, 0, 0)] * links,
        linkInertialFrameOrientations=[(0, 0, 0, 1)] * links,
        linkParentIndices=[0] * links,
        linkJointTypes=[p.JOINT_FIXED] * links,
        linkJointAxis=[(0, 0, 1)] * links,
    )


@pytest.mark.parametrize("pieces", [1, 5])
@pytest.mark.parametrize("substeps", [0, 4])
def test_a_row_does_not_fling_back_a_plank(client, substeps, pieces):
    rate = 60 if substeps else 240
    p.setPhysicsEngineParameter(fixedTimeStep=1 / rate, numSubSteps=substeps)
    floor()
    plank = linked_plank(pieces)
    for link in range(-1, pieces - 1):
        p.changeDynamics(plank, link, lateralFriction=0, linearDamping=0, angularDamping=0)
    p.resetBaseVelocity(plank, (3, 0, 0))
    row = amble.Crowd(client, [(0, 0.9 * i - 4.05, 0) for i in range(10)])
    run(0.5, rate=rate)
    assert -1 < p.getBaseVelocity(plank)[0][0] < 0.01
    assert abs(row.positions[:, 0]).max() < 0.05


def test_pushes_a_heavy_crate_through_a_light_one(client, mode):
    floor()
    block(0.4, 1.2, -1, 1, 0, 0.7, mass=0.1)
    heavy = block(1.22, 2.02, -1, 1, 0, 0.7, mass=20)
    hero = amble.Character(client, mode=mode)
    hero.move((1.5, 0, 0))
    run(2)
    assert position_of(heavy)[0] > 3.8


def test_pushes_a_crate_in_centimetres(client, mode):
    amble.set_units_per_metre(client, 100)
    p.setGravity(0, 0, -981)
    block(-900, 900, -900, 900, -100, 0)
    crate = block(100, 200, -50, 50, 0, 100, mass=10)
    p.changeDynamics(crate, -1, linearDamping=0, maxJointVelocity=1e4)
    hero = amble.Character(client, mode=mode)
    hero.move((150, 0, 0))
    run(2)
    assert position_of(crate)[0] > 300


def test_opens_a_hinged_door(client, mode):
    floor()
    door = jointed(p.JOINT_REVOLUTE, (0, 0, 1), (0.02, 0.6, 1), (1, 0.7, 1.05), centre=(0, -0.6, 0), mass=20)
    hero = amble.Character(client, mode=mode)
    hero.move((1, 0, 0))
    run(3)
    assert p.getJointState(door, 0)[0] > 1
    assert hero.position[0] > 2.5


def test_wakes_a_sleeping_crate(client):
    floor()
    crate = p.loadURDF("cube.urdf", (1.5, 0, 0.5), flags=p.URDF_ENABLE_SLEEPING)
    run(4)
    hero = amble.Character(client)
    hero.move((1.5, 0, 0))
    run(2)
    assert position_of(crate)[0] > 3


def test_a_thrown_ball_bounces_off(client, mode):
    floor()
    hero = amble.Character(client, mode=mode)
    ball = p.createMultiBody(0.5, p.createCollisionShape(p.GEOM_SPHERE, radius=0.1), -1, (-1, 0, 1.2))
    p.resetBaseVelocity(ball, (8, 0, 0))
    run(0.3)
    assert position_of(ball)[0] < hero.position[0] - 0.3


def test_a_robot_meets_it(client, mode):
    floor()
    robot = p.loadURDF("husky/husky.urdf", (-1.5, 0, 0))
    hero = amble.Character(client, mode=mode)
    for wheel in (2, 3, 4, 5):
        p.setJointMotorControl2(robot, wheel, p.VELOCITY_CONTROL, targetVelocity=6, force=100)
    run(1.5)
    assert position_of(robot)[0] < hero.position[0] - 0.6
    assert any(event.type == "contact_began" and event.body == robot for event in hero.events())


def test_stands_on_a_body_with_too_many_links_for_bullet_to_pose(client, tmp_path):
    mass = '<inertial><mass value="0"/><inertia ixx="0" iyy="0" izz="0" ixy="0" ixz="0" iyz="0"/></inertial>'
    tile = '<collision><geometry><box size="1 2 0.2"/></geometry></collision>'
    links = "".join(
        f'<link name="{i}">{mass}{tile}</link><joint name="{i}" type="fixed"><parent link="base"/>'
        f'<child link="{i}"/><origin xyz="{i} 0 -0.1"/></joint>\n'
        for i in range(130)
    )
    (tmp_path / "path.urdf").write_text(f'<robot name="path"><link name="base">{mass}</link>{links}</robot>')
    path = p.loadURDF(str(tmp_path / "path.urdf"))
    hero = amble.Character(client, (3, 0, 0.5))
    run(0.5)
    assert hero.ground[:3] == ("walkable", path, 3)


@pytest.mark.parametrize("margin", [None, 0.001])
def test_meets_the_capsules_of_an_mjcf_file(client, margin):
    p.setGravity(0, 0, 0)
    _, doll = p.loadMJCF("mjcf/humanoid.xml")
    for link in range(-1, p.getNumJoints(doll)) if margin else ():
        p.changeDynamics(doll, link, collisionMargin=margin)
    hero = amble.Character(client, (-1, 0, 0.1))
    hero.move((1, 0, 0))
    run(1)
    assert any(event.body == doll for event in hero.events())


def test_passes_through_a_soft_body(client):
    p.resetSimulation(p.RESET_USE_DEFORMABLE_WORLD)
    p.setGravity(0, 0, -9.81)
    floor()
    p.loadSoftBody("cloth_z_up.obj", (1, 0, 0.05), scale=0.5)
    hero = amble.Character(client)
    hero.move((2, 0, 0))
    run(1)
    assert hero.position == approx((2, 0, 0), abs=0.01)


def test_a_dynamic_body_takes_impulses_and_forces(client):
    hero = amble.Character(client, (0, 0, 50), mode="dynamic", mass=40)
    run(0.1)
    _, y, z = p.getBaseVelocity(hero.body)[0]
    p.resetBaseVelocity(hero.body, (5, y, z))
    for _ in range(120):
        p.applyExternalForce(hero.body, -1, (0, 80, 0), position_of(hero.body), p.WORLD_FRAME)
        p.stepSimulation()
    assert hero.velocity == approx((5, 1, -9.81 * 0.6), abs=0.03)


def test_a_kinematic_body_ignores_them_but_can_be_launched(client):
    floor()
    hero = amble.Character(client)
    p.resetBaseVelocity(hero.body, (5, 0, 0))
    run(0.5)
    assert hero.position[0] == 0
    hero.launch((5, 0, 0))
    run(1)
    assert hero.position[0] == approx(1.25, abs=0.05)


def test_a_constraint_holds_a_dynamic_character(client):
    floor()
    hero = amble.Character(client, mode="dynamic")
    run(0.1)
    leash = p.createConstraint(
        hero.body, -1, -1, -1, p.JOINT_POINT2POINT, (0, 0, 0), (0, 0, 0), position_of(hero.body)
    )
    hero.move((2, 0, 0))
    run(1)
    assert hero.position[0] < 0.1
    p.removeConstraint(leash)
    run(1)
    assert hero.position[0] > 1


@pytest.mark.parametrize("kind", ["box", "mesh"])
def test_a_heavy_crate_rests_on_its_head(client, mode, kind):
    floor(kind=kind)
    crate = block(-0.5, 0.5, -0.5, 0.5, 1.9, 2.4, mass=200)
    hero = amble.Character(client, mode=mode)
    run(0.5)
    assert position_of(crate)[2] == approx(2.05, abs=0.01)
    assert hero.position[2] == approx(0, abs=0.005)


def test_a_loose_body_nearby_does_not_upset_a_climb(client):
    floor()
    for i in range(5):
        block(1 + 0.3 * i, 9, -9, 9, 0.18 * i, 0.18 * (i + 1))
    jointed(p.JOINT_PRISMATIC, (0, 1, 0), (9, 0.1, 9), (0, 0.41, 9.01))
    hero = amble.Character(client, mode="dynamic")
    hero.move((2, 0, 0))
    for _ in range(480):
        p.stepSimulation()
        assert hero.ground.state == "walkable"
    assert hero.position == approx((3.9, 0, 0.9), abs=0.25)


def test_switching_modes_on_every_tick_changes_nothing(client):
    floor()
    block(1, 9, -9, 9, 0, 0.2)
    steady, switching = amble.Character(client), amble.Character(client, (0, 3, 0))
    for hero in (steady, switching):
        hero.move((2, 0, 0))
    for tick in range(240):
        switching.mode = ("dynamic", "kinematic")[tick % 2]
        p.stepSimulation()
    assert switching.position[::2] == approx(steady.position[::2], abs=1e-3)


def test_ignores_bodies_links_and_characters(client, mode):
    floor()
    wall, crate = block(1, 1.2, -2, 2, 0, 3), block(2, 3, -0.5, 0.5, 0, 1, mass=1)
    gate = jointed(p.JOINT_PRISMATIC, (0, 1, 0), (0.1, 2, 1), (4, 0, 1.1))
    hero, other = amble.Character(client, mode=mode), amble.Character(client, (5, 0, 0), mode=mode)
    for ignored in ((wall,), (crate,), (gate, 0), (other,)):
        hero.ignore(*ignored)
    hero.move((3, 0, 0))
    run(2)
    assert hero.position == approx((6, 0, 0), abs=0.01)
    assert position_of(crate)[0] == approx(2.5, abs=1e-3)
    assert other.position[0] == approx(5, abs=1e-3)
    hero.ignore(wall, ignore=False)
    hero.move((-3, 0, 0))
    run(2)
    assert hero.position[0] == approx(1.5, abs=0.01)


def test_characters_block_each_other(client, mode):
    floor()
    hero, other = amble.Character(client, mode=mode), amble.Character(client, (2, 0, 0), mode=mode)
    hero.move((2, 0, 0))
    other.move((-2, 0, 0))
    run(1)
    assert math.dist(hero.position, other.position) == approx(0.6, abs=0.02)
    assert other.body in [contact.body for contact in hero.contacts]
