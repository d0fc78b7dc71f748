import numpy as np
import pybullet as p
import pytest
from pytest import approx
from worlds import block, connect, drive, floor, jointed, run

import amble_pybullet as amble


def spots(count):
    return np.array([(0, i - count / 2, 0) for i in range(count)])


@pytest.mark.parametrize("in_process", [True, False], ids=["through memory", "as for a remote server"])
def test_a_crowd_is_driven_and_read_as_arrays(client, in_process):
    ground, wall = floor(), block(1, 2, 4.5, 5.5, 0, 3)
    crowd = amble.Crowd(client, spots(30), radius=0.25)
    crowd._link.in_process = in_process
    velocities = np.outer(np.linspace(0.1, 2, 30), (1, 0, 0))
    crowd.move(velocities)
    run(1)
    expected = spots(30) + velocities
    expected[20, 0] = 0.75
    state, contacts = crowd.state, crowd.contacts
    assert state.positions == approx(expected, abs=0.01)
    assert crowd.positions.tolist() == [list(member.position) for member in crowd]
    assert crowd.velocities[:20] == approx(velocities[:20])
    assert (state.ground == amble.WALKABLE).all() and (state.ground_bodies == ground).all()
    assert contacts.members[contacts.bodies == wall].tolist() == [20]

    crowd.events()
    crowd.jump(3 * (np.arange(30) == 7))
    crowd.drive(turn=np.arange(30) == 8)
    run(0.5)
    assert np.flatnonzero(crowd.state.ground == amble.AIR).tolist() == [7]
    assert crowd.state.facings[8] == approx((0, 1, 0), abs=1e-6)
    assert [i for i, events in enumerate(crowd.events()) if any(e.type == "jumped" for e in events)] == [7]

    far = spots(30) + 1000.123456789
    crowd.teleport(far)
    assert crowd.positions == approx(far, abs=1e-12)
    saved = crowd[3].save()
    crowd[4].restore(saved)
    assert crowd[4].position == crowd[3].position


def test_a_reply_larger_than_the_buffer_arrives_whole(client):
    crowd = amble.Crowd(client, spots(600))
    assert crowd.positions == approx(spots(600))
    assert crowd.positions == approx(spots(600))


def test_a_bad_batch_changes_nobody(client):
    floor()
    crowd = amble.Crowd(client, spots(3))
    run(0.1)
    before = crowd[0].save()
    with pytest.raises(amble.InvalidArgument, match=r"velocities\[2, 1\] must be a finite"):
        crowd.move([(1, 0, 0), (1, 0, 0), (1, np.nan, 0)])
    with pytest.raises(amble.InvalidArgument, match=r"shape \(3, 3\)"):
        crowd.move(np.ones((2, 3)))
    with pytest.raises(amble.InvalidArgument, match="real numbers"):
        crowd.move("east")
    with pytest.raises(amble.InvalidArgument, match="negative"):
        crowd.jump([1, 1, -1])
    crowd[2].remove()
    with pytest.raises(amble.CharacterRemoved):
        crowd.move((1, 0, 0))
    assert crowd[0].save() == before
    crowd.remove()
    assert p.getNumBodies() == 1


def test_a_crowd_of_existing_characters(client):
    first, second = amble.Character(client, (1, 0, 0)), amble.Character(client, (2, 0, 0))
    crowd = amble.Crowd.of([second, first])
    assert crowd.positions[:, 0].tolist() == [2, 1]
    assert crowd.bodies.tolist() == [second.body, first.body]
    for members, cause in (
        ([], "one or more"),
        ([first, first], "twice"),
        ([first, amble.Character(connect())], "one client"),
    ):
        with pytest.raises(amble.InvalidArgument, match=cause):
            amble.Crowd.of(members)


def test_a_crowd_is_faced_and_reset(client):
    floor()
    crowd = amble.Crowd(client, spots(3))
    crowd.set_velocities((1, 0, 3))
    run(0.1)
    with pytest.raises(amble.InvalidArgument, match="zero"):
        crowd.face([(0, 1, 0), (0, 1, 0), (0, 0, 0)])
    assert crowd.state.facings == approx(np.tile((1, 0, 0), (3, 1)))
    crowd.reset(spots(3) * 2, facings=(0, -1, 0))
    assert crowd.events() == [[], [], []]
    run(0.2)
    assert crowd.positions == approx(spots(3) * 2, abs=0.005)
    assert crowd.state.facings == approx(np.tile((0, -1, 0), (3, 1)))


@pytest.mark.parametrize("substeps", [0, 4])
def test_touching_gives_the_force_of_each_push(client, mode, substeps):
    rate = 60 if substeps else 240
    p.setPhysicsEngineParameter(fixedTimeStep=1 / rate, numSubSteps=substeps)
    floor()
    crate = block(0.5, 3, -3, 1, 0, 1, mass=3000)
    crowd = amble.Crowd(client, [(0, 0, 0), (0, 5, 0), (0, -2, 0)], mode=mode, push_force=150)
    crowd[2].configure(push_force=60)
    crowd.move((1, 0, 0))
    run(1, rate=rate)
    touches = crowd.touching(crate)
    assert touches.members.tolist() == [0, 2]
    assert touches.forces == approx([150, 60], rel=0.1)


@pytest.mark.parametrize("substeps", [0, 4])
def test_touching_gives_the_force_of_a_body_that_presses(client, mode, substeps):
    rate = 60 if substeps else 240
    p.setPhysicsEngineParameter(fixedTimeStep=1 / rate, numSubSteps=substeps)
    floor()
    block(0.302, 1, -2, 2, 0, 3)
    ram = jointed(p.JOINT_PRISMATIC, (1, 0, 0), (0.5, 0.5, 0.3), (-0.85, 0, 1))
    crowd = amble.Crowd(client, [(0, 0, 0)], mode=mode)
    p.setJointMotorControl2(ram, 0, p.VELOCITY_CONTROL, targetVelocity=0.15, force=200 / (substeps or 1))
    run(1, rate=rate)
    touches = crowd.touching(ram)
    assert (touches.links.tolist(), touches.forces) == ([0], approx([200], rel=0.1))
    with pytest.raises(amble.InvalidArgument, match="no body"):
        crowd.touching(99)


@pytest.mark.parametrize("speed", [0.4, 0.7, 1])
@pytest.mark.parametrize("start", [0.4, 0.4007, 0.4014, 0.402])
def test_a_body_shares_its_momentum_whenever_in_a_tick_it_arrives(client, speed, start):
    floor()
    sledge = block(-1, 0, -0.4, 0.4, 0, 1, mass=50)
    p.changeDynamics(sledge, -1, lateralFriction=0, linearDamping=0, localInertiaDiagonal=(1e6, 1e6, 1e6))
    hero = amble.Character(client, (start, 0, 0), mass=70)
    p.resetBaseVelocity(sledge, (speed, 0, 0))
    fastest = max(run(1 / 240) or hero.velocity[0] for _ in range(120))
    assert fastest == approx(speed * 50 / 120, abs=0.05)


def test_touching_two_bodies_at_once_strains_neither(client):
    floor()
    jaws = [jointed(p.JOINT_PRISMATIC, (1, 0, 0), (0.2, 0.2, 0.3), (1, y, 1)) for y in (-0.3, 0.3)]
    for jaw in jaws:
        drive(jaw, 0)
    crowd = amble.Crowd(client, [(0, 0, 0)], push_force=150)
    crowd.move((1, 0, 0))
    run(1)
    forces = [run(1 / 240) or sum(crowd.touching(jaw).forces.sum() for jaw in jaws) for _ in range(60)]
    assert forces == approx([150] * 60, rel=0.2)


def test_a_fixed_body_takes_the_forces_that_a_heavy_one_would(client, mode):
    ground, pillar = floor(), block(0.5, 3, -3, 1, 0, 1)
    crowd = amble.Crowd(client, [(0, 0, 0), (0, -2, 0)], mode=mode, push_force=150, mass=60)
    crowd.move((1, 0, 0))
    run(0.5)
    crowd[1].move((0, 0, 0))
    run(0.1)
    assert crowd.touching(pillar).forces == approx([150, 0])
    assert crowd.touching(ground).forces == approx([60 * 9.81] * 2)
