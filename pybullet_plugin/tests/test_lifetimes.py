import multiprocessing
import pickle

import pybullet as p
import pytest
from pybullet_utils.bullet_client import BulletClient
from pytest import approx
from worlds import block, connect, drive, floor, jointed, position_of, run

import amble_pybullet as amble


def walk(speed):
    client = connect()
    floor(client=client)
    hero = amble.Character(client)
    hero.move((speed, 0, 0))
    run(1, client)
    return hero.position[0]


def test_clients_are_independent(client):
    floor()
    idle = amble.Character(client)
    idle.move((1, 0, 0))
    assert [walk(2), walk(3)] == approx([2, 3], abs=0.01)
    assert idle.position[0] == 0


def test_takes_a_bullet_client(client):
    other = BulletClient(p.DIRECT)
    hero = amble.Character(other, (1, 2, 3))
    assert other.getBasePositionAndOrientation(hero.body)[0] == approx((1, 2, 3.9))
    assert p.getNumBodies(client) == 0


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_works_in_other_processes(client, method):
    hero = amble.Character(client)
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map(walk, [1, 2]) == approx([1, 2], abs=0.01)
    with pytest.raises(TypeError, match="cannot be copied or pickled"):
        pickle.dumps(hero)


@pytest.mark.parametrize("how", ["remove", "removeBody", "resetSimulation"])
def test_a_removed_character_never_touches_the_body_that_takes_its_id(client, mode, how):
    hero = amble.Character(client, mode=mode)
    run(0.1)
    {
        "remove": hero.remove,
        "removeBody": lambda: p.removeBody(hero.body),
        "resetSimulation": p.resetSimulation,
    }[how]()
    assert floor() == hero.body
    p.setGravity(0, 0, -9.81)
    heir = amble.Character(client, (0, 0, 1))
    for use in (lambda: hero.position, lambda: hero.move((1, 0, 0)), hero.events, hero.remove, hero.save):
        with pytest.raises(amble.CharacterRemoved):
            use()
    run(1)
    assert position_of(hero.body) == (0, 0, -0.5)
    assert heir.ground[:2] == ("walkable", hero.body)


def test_a_character_outlives_its_client_safely(client):
    hero = amble.Character(client)
    p.disconnect(client)
    with pytest.raises(amble.AmbleError, match="not connected"):
        hero.move((1, 0, 0))
    assert connect() == client
    with pytest.raises(amble.AmbleError, match="disconnected"):
        hero.move((1, 0, 0))
    heir = amble.Character(client)
    with pytest.raises(amble.AmbleError, match="disconnected"):
        hero.teleport((1, 0, 0))
    assert heir.position == (0, 0, 0)


def test_falls_when_its_ground_is_removed_and_meets_what_takes_the_id(client):
    first = block(-1, 1, -1, 1, -1, 0)
    hero = amble.Character(client)
    run(0.1)
    p.removeBody(first)
    assert block(-1, 1, -1, 1, -3, -2, kind="mesh") == first
    run(1)
    assert hero.position == approx((0, 0, -2), abs=0.005)


def test_a_reused_id_is_not_ignored(client):
    floor()
    hero, crate = amble.Character(client), block(5, 6, 0, 1, 0, 1, mass=1)
    hero.ignore(crate)
    p.removeBody(crate)
    assert block(-0.5, 0.5, -0.5, 0.5, 1.9, 2.4, mass=1) == crate
    run(0.5)
    assert position_of(crate)[2] == approx(2.05, abs=0.02)


def test_a_reused_id_has_its_own_joints(client):
    floor()
    hero = amble.Character(client)
    rail = jointed(p.JOINT_FIXED, (1, 0, 0), (0.5, 0.5, 0.5), (0.81, 0, 1))
    hero.move((1, 0, 0))
    run(0.5)
    assert hero.position[0] < 0.02
    p.removeBody(rail)
    assert jointed(p.JOINT_PRISMATIC, (1, 0, 0), (0.5, 0.5, 0.5), (0.82, 0, 1), mass=5) == rail
    run(1)
    assert hero.position[0] > 0.8


def test_notices_a_change_of_mass(client):
    floor()
    crate, hero = block(0.31, 1.3, -0.5, 0.5, 0, 1), amble.Character(client)
    hero.move((1, 0, 0))
    run(0.5)
    p.changeDynamics(crate, -1, mass=5)
    run(1)
    assert hero.position[0] > 0.8


@pytest.mark.parametrize("seconds", [0.2, 1.2])
def test_a_snapshot_replays(client, mode, seconds):
    """From mid-fall, and from a lift while pushing a sledge."""
    lift = jointed(p.JOINT_PRISMATIC, (0, 0, 1), (5, 5, 0.1), (0, 0, -0.1))
    drive(lift, 0.1)
    jointed(p.JOINT_PRISMATIC, (1, 0, 0), (0.5, 0.5, 0.3), (1.7, 0, 1), mass=400)
    hero = amble.Character(client, (0, 0, 1), mode=mode)
    hero.move((1, 0, 0))
    run(seconds)
    snapshot = amble.save_state(client)
    run(1)
    first = hero.state
    hero.crouch()
    hero.move((0, 1, 0))
    hero.mode = "dynamic" if mode == "kinematic" else "kinematic"
    run(0.2)
    amble.restore_state(snapshot)
    run(1)
    assert hero.position == approx(first.position, abs=1e-9 if mode == "kinematic" else 1e-3)
    assert (hero.state.height, hero.mode) == (1.8, mode)


def test_a_restored_crouch_stands_up_to_its_full_height(client):
    floor()
    hero = amble.Character(client)
    hero.crouch()
    snapshot = amble.save_state(client)
    hero.stand()
    amble.restore_state(snapshot)
    run(0.1)
    assert hero.state.height == approx(1.08)
    hero.stand()
    run(0.1)
    assert hero.state.height == approx(1.8)


def test_saved_bytes_go_with_save_state(client, mode):
    floor(kind="mesh")
    hero = amble.Character(client, (0, 0, 2), mode=mode)
    hero.move((1, 0, 0))
    run(0.3)
    world, saved = p.saveState(), hero.save()
    run(1)
    first = hero.state
    p.restoreState(world)
    hero.restore(saved)
    run(1)
    assert hero.state == first


def test_ignoring_a_fixed_body_in_maximal_coordinates_keeps_snapshots_working(client, mode):
    floor(kind="rigid")
    wall, hero = block(1, 2, -1, 1, 0, 3, kind="rigid"), amble.Character(client, mode=mode)
    jointed(p.JOINT_PRISMATIC, (0, 1, 0), (9, 0.1, 9), (0, 0.45, 9.01))
    snapshot = amble.save_state(client)
    hero.ignore(wall)
    hero.move((3, 0, 0))
    run(1)
    assert hero.position == approx((3, 0, 0), abs=0.01)
    amble.restore_state(snapshot)
    assert hero.position == (0, 0, 0)


def test_a_snapshot_that_no_longer_fits_is_refused(client):
    hero = amble.Character(client)
    snapshot = amble.save_state(client)
    hero.teleport((1, 0, 0))
    extra = amble.Character(client, (5, 0, 0))
    with pytest.raises(amble.AmbleError, match="added or removed"):
        amble.restore_state(snapshot)
    extra.remove()
    wall = block(8, 9, 0, 1, 0, 1)
    with pytest.raises(amble.AmbleError, match="bodies are not those"):
        amble.restore_state(snapshot)
    assert hero.position == (1, 0, 0)
    p.removeBody(wall)
    snapshot.discard()
    with pytest.raises(amble.AmbleError, match="discarded"):
        amble.restore_state(snapshot)
    snapshot = amble.save_state(client)
    p.resetSimulation()
    with pytest.raises(amble.AmbleError, match="reset"):
        amble.restore_state(snapshot)
