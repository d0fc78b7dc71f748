import subprocess
import sys
from pathlib import Path

import numpy as np
import pybullet as p
import pytest
from pytest import approx
from worlds import block, floor, run

import amble_pybullet as amble


@pytest.fixture(autouse=True)
def _sixty_hertz(client):
    p.setTimeStep(1 / 60)


def until_arrived(crowd, most):
    for _ in range(10 * most):
        run(0.1, rate=60)
        if np.all(crowd.arrived):
            return True
    return False


@pytest.mark.parametrize("kind", ["box", "mesh"])
def test_goes_round_a_wall_and_up_a_step_facing_its_way(client, mode, kind):
    floor()
    block(1, 1.2, -1.5, 1.5, 0, 3, kind=kind)
    block(2.5, 4, -1, 1, 0, 0.2, kind=kind)
    hero = amble.Character(client, facing=(-1, 0, 0), mode=mode, preset="pedestrian")
    hero.go_to((3, 0, 0.2))
    backwards = [run(0.1, rate=60) or np.dot(hero.velocity, hero.facing) < -0.1 for _ in range(100)]
    assert not any(backwards[12:])
    assert hero.arrived
    assert hero.position == approx((3, 0, 0.2), abs=0.06)


def test_a_crowd_of_mixed_sizes_swaps_sides(client, mode):
    floor()
    crowd = amble.Crowd.of(
        amble.Character(client, (x, y, 0), mode=mode, preset="pedestrian", radius=0.3 + 0.1 * (y == 0))
        for x in (-2, 2)
        for y in (-1, 0, 1)
    )
    goals = -crowd.positions
    crowd.go_to(goals, speeds=[1, 1, 1, 1.4, 1.4, 1.4])
    assert not crowd.arrived.any()
    misses = np.full(len(crowd), np.inf)  # as each reports that it has arrived
    for _ in range(900):
        before = crowd.positions
        p.stepSimulation()
        fresh = crowd.arrived & np.isinf(misses)
        misses[fresh] = np.linalg.norm(before - goals, axis=1)[fresh]
    assert (misses <= [member.settings["radius"] / 6 + 0.001 for member in crowd]).all()


@pytest.mark.parametrize("avoids", [True, False])
def test_steers_round_a_robot_that_drives_at_it(client, avoids):
    floor()
    robot = p.loadURDF("husky/husky.urdf", (-3, 0, 0))
    p.setJointMotorControlArray(robot, (2, 3, 4, 5), p.VELOCITY_CONTROL, targetVelocities=[4] * 4)
    crowd = amble.Crowd(client, [(3, 0, 0)], facing=(-1, 0, 0), preset="pedestrian")
    crowd.go_to((-4, 0, 0), avoid=[robot] * avoids, route=False)
    assert any([run(1 / 60, rate=60) or len(crowd.touching(robot).members) for _ in range(420)]) != avoids
    assert crowd.arrived.all() or not avoids


def test_samples_only_what_it_can_reach_and_says_when_there_is_no_way(client):
    floor()
    block(1, 1.2, -9, 9, 0, 3)
    crowd = amble.Crowd(client, [(0, 0, 0), (0, 1, 0)], preset="pedestrian")
    crowd.survey((-3, -3, -1), (3, 3, 3))
    points = crowd.sample_points(8, random=0)
    assert np.array_equal(points, crowd.sample_points(8, random=0))
    assert points[:, 0].max() < 0.7
    assert np.sort(np.linalg.norm(points[:, None] - points, axis=2))[:, 1].min() >= 1
    with pytest.raises(amble.InvalidArgument, match="room for only"):
        crowd.sample_points(1000)
    crowd.go_to([(2.9, 0, 0), points[0]])
    run(6, rate=60)
    assert (crowd.lost.tolist(), crowd.arrived.tolist()) == ([True, False], [False, True])


def test_input_ends_a_trip_and_a_teleport_does_not(client):
    floor()
    block(1, 1.2, -1.5, 1.5, 0, 3)
    crowd = amble.Crowd(client, [(0, y, 0) for y in (-1, 0, 1)])
    crowd.go_to([(3, y, 0) for y in (-1, 0, 1)])
    run(0.2, rate=60)
    crowd[0].move((0, 0, 0))
    crowd[1].teleport((5, 0, 0))
    p.resetBasePositionAndOrientation(crowd[2].body, (0, -3, 0.9), (0, 0, 0, 1))
    run(4, rate=60)
    assert crowd.arrived.tolist() == [False, True, True]
    crowd[1].remove()
    crowd[2].go_to((0, 1, 0))
    assert until_arrived(crowd[2], 5)


def test_a_snapshot_replays_trips(client):
    p.setTimeStep(1 / 240)
    floor()
    crowd = amble.Crowd(client, [(-1.5, 0, 0), (1.5, 0, 0)], preset="pedestrian")
    idle = amble.save_state(client)
    crowd.go_to(-crowd.positions)
    run(101 / 240)
    snapshot = amble.save_state(client)
    run(1.5 + 1 / 240)
    first = crowd.positions
    crowd.reset()
    amble.restore_state(snapshot)
    run(1.5 + 1 / 240)
    assert np.array_equal(crowd.positions, first)
    amble.restore_state(idle)
    run(0.5)
    assert crowd.positions[:, 0] == approx((-1.5, 1.5))


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"goals": (1, 2)}, "goals"),
        ({"avoid": [99]}, "no body"),
        ({"avoid": 0}, "list of bodies"),
        ({"speeds": [1, -1]}, "negative"),
        ({"where": [0, 1]}, "True or False"),
    ],
)
def test_a_bad_trip_sends_nobody(client, keywords, cause):
    floor()
    crowd = amble.Crowd(client, [(0, 0, 0), (0, 1, 0)])
    with pytest.raises(amble.InvalidArgument, match=cause):
        crowd.go_to(**{"goals": (2, 0, 0), **keywords})
    run(0.2, rate=60)
    assert crowd.positions[:, 0].tolist() == [0, 0]


def test_thirty_pedestrians_cross_the_samurai_court(tmp_path):
    example = Path(__file__).parents[1] / "examples/robot_among_crowd.py"
    done = subprocess.run(
        [sys.executable, example, "--picture", tmp_path / "crowd.png"],
        check=True,
        capture_output=True,
        text=True,
    )
    assert "30 of 30 arrived" in done.stdout
    assert (tmp_path / "crowd.png").stat().st_size > 50000


def test_a_trip_that_fails_leaves_the_bodies_to_avoid(client):
    ground, robot = floor(), block(2, 3, -0.5, 0.5, 0, 1)
    crowd = amble.Crowd(client, [(0, 0.1, 0)])
    crowd.go_to((5, 0, 0), avoid=[robot], route=False)
    with pytest.raises(amble.InvalidArgument, match="no ground under it"):
        crowd.go_to((5, 0, 0), avoid=[ground])
    with pytest.raises(amble.InvalidArgument, match="no ground under it"):
        crowd.survey((-2, -2, -1), (2, 2, 2), avoid=[ground])
    assert not any(run(1 / 60, rate=60) or len(crowd.touching(robot).members) for _ in range(180))
    assert crowd.arrived.all()


def test_each_is_given_a_point_in_its_own_room(client):
    floor()
    block(0, 0.1, -9, 9, 0, 3)
    crowd = amble.Crowd(client, [(x, y, 0) for y in (-1, 0, 1) for x in (-1, 1)])
    crowd.survey((-3, -3, -1), (3, 3, 3))
    assert crowd.sample_points(8, random=0)[:, 0].max() < 0
    points = crowd.sample_points(apart=1.5, random=0)
    assert np.sign(points[:, 0]).tolist() == [-1, 1] * 3
    assert np.sort(np.linalg.norm(points[:, None] - points, axis=2))[:, 1].min() >= 1.5
    crowd.go_to(points)
    assert until_arrived(crowd, 5)
    crowd[0].go_to((2.5, 0, 0))
    run(0.5, rate=60)
    assert crowd[0].lost and not crowd[1].lost
    with pytest.raises(amble.InvalidArgument, match="random must be"):
        crowd.sample_points(random="x")


def test_one_that_is_teleported_from_its_goal_has_not_arrived(client):
    floor()
    hero = amble.Character(client)
    hero.go_to((1, 0, 0), route=False)
    assert until_arrived(hero, 2)
    hero.teleport((0, 3, 0))
    assert not hero.arrived
    assert until_arrived(hero, 2)


@pytest.mark.parametrize("steps_between", [1, 6])
def test_steers_round_a_robot_that_is_driven_by_placing_it(client, steps_between):
    floor()
    robot = block(-0.4, 0.4, -0.4, 0.4, 0, 1)
    spots = [(x, y, 0) for x in (7, 7.8) for y in (-0.65, 0.05, 0.75)]
    crowd = amble.Crowd(client, spots, preset="pedestrian")
    crowd.go_to(crowd.positions - (12, 0, 0), avoid=[robot], route=False)

    def drive(steps):
        for step in steps:
            if step % steps_between == 0:
                p.resetBasePositionAndOrientation(robot, (1.5 * step / 60, 0, 0.5), (0, 0, 0, 1))
            p.stepSimulation()
            assert not len(crowd.touching(robot).members)
        return crowd.positions

    drive(range(130))
    snapshot, first = amble.save_state(client), drive(range(130, 360))
    amble.restore_state(snapshot)
    assert np.array_equal(drive(range(130, 360)), first)


@pytest.mark.parametrize("teleported", ["never", "before", "after"])
def test_a_snapshot_undoes_later_orders(client, teleported):
    floor()
    block(2, 2.2, -2, 2, 0, 2)
    robot = block(3, 4, 2, 3, 0, 1, mass=20)
    crowd = amble.Crowd(client, [(0, 0, 0), (0, 1, 0)], preset="pedestrian")
    crowd.go_to([(5, 0, 0), (5, 1, 0)], avoid=[robot], speeds=1)
    run(0.5, rate=60)
    elsewhere = [(0, -1, 0), (0, -2, 0)]
    if teleported == "before":
        crowd.teleport(elsewhere)
    snapshot = amble.save_state(client)

    def play():
        if teleported == "after":
            crowd.teleport(elsewhere)
        run(6, rate=60)
        return crowd.positions

    first = play()
    crowd.go_to((0, 0, 0), avoid=[], speeds=2, route=False)
    crowd[0].set_enabled(False)
    amble.restore_state(snapshot)
    assert np.array_equal(play(), first)
