import math
import pickle

import gymnasium
import numpy as np
import pybullet as p
import pytest
from gymnasium.utils.env_checker import check_env
from pytest import approx

import amble_pybullet as amble

ID = "amble_pybullet.social_env:Amble/SocialNavigation-v0"


@pytest.fixture(scope="module")
def env():
    with gymnasium.make(ID, pedestrians=6, render_mode="rgb_array", width=32, height=24) as made:
        yield made.unwrapped


def careful(observation):
    """Heads for the goal, slowly if the lidar shows something ahead."""
    bearing = math.atan2(observation[1], observation[0])
    return np.clip((10 * observation[29:][15:22].min() - 1, 2 * bearing), (0, -1), 1)


def play(env, policy, most=400):
    observation, ended = env.step((0, 0))[0], False
    for _ in range(most):
        observation, _, ended, _, info = env.step(policy(observation))
        if ended:
            break
    return ended, info


@pytest.mark.filterwarnings("error")
def test_passes_the_checker(env, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    check_env(env)
    assert env.render().shape == (24, 32, 3)


def test_a_careful_driver_arrives_and_is_measured(env):
    _, first = env.reset(seed=0)
    ended, info = play(env, careful)
    assert (ended, info["is_success"], info["collisions"]) == (True, True, 0)
    assert first["distance"] - 0.5 <= info["path_length"] < 1.2 * first["distance"]
    assert info["time"] > info["path_length"] / 1.05
    assert (info["personal_space_time"] > 0) == (info["closest_gap"] < 0.45)


def test_driving_into_someone_is_a_collision_after_time_in_their_space(env):
    env.reset(seed=0)
    position, rotation = p.getBasePositionAndOrientation(env.robot, env.client)
    victim = env.crowd[0]
    victim.reset()
    victim.teleport(np.add(position, 2 * np.array(p.getMatrixFromQuaternion(rotation)[0::3])) * (1, 1, 0))
    observation = env.step((0, 0))[0]
    assert observation[4:9] == approx((0.2, 0, 0, 0, 1), abs=0.01)
    assert observation[29 + 18] == approx(0.17, abs=0.005)
    ended, info = play(env, lambda _: (1, 0), 30)
    assert (ended, info["is_success"], info["collisions"]) == (True, False, 1)
    assert info["personal_space_time"] == approx(0.5, abs=0.15)


def test_the_robot_turns_as_it_is_told(env):
    env.reset(seed=1)
    assert [env.step((0, 1))[0] for _ in range(10)][-1][3] * 3 == approx(1, abs=0.2)


def test_a_saved_state_replays_after_a_reset(env):
    actions = np.random.default_rng(0).uniform((0, -1), 1, (60, 2))
    env.reset(seed=3)
    for action in actions[:20]:
        env.step(action)
    saved = pickle.loads(pickle.dumps(env.save_state()))
    first = [env.step(action) for action in actions]
    env.reset(seed=4)
    env.restore_state(saved)
    again = [env.step(action) for action in actions]
    assert again[-1][0][:29] == approx(first[-1][0][:29], abs=1e-3)
    assert again[-1][4] == approx(first[-1][4], abs=1e-2)


def test_vector_environments_agree():
    runs = []
    for kind in ("sync", "async"):
        envs = gymnasium.make_vec(
            ID, 2, vectorization_mode=kind, max_episode_steps=10, pedestrians=2, yielding=False
        )
        envs.action_space.seed(0)
        runs.append([envs.reset(seed=5)[0]] + [envs.step(envs.action_space.sample())[0] for _ in range(25)])
        envs.close()
    assert np.array_equal(*runs)
    assert not np.array_equal(*runs[0][0])


def test_misuse_is_named(env):
    with pytest.raises(amble.InvalidArgument, match="pedestrians"):
        gymnasium.make(ID, pedestrians=0)
    env.reset()
    with pytest.raises(amble.InvalidArgument, match="2 finite numbers"):
        env.step((1, np.nan))
