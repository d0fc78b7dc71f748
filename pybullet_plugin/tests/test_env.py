import runpy
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import amble_pybullet as amble

ID = "amble_pybullet.env:Amble/ReachGoal-v0"
EXAMPLE = runpy.run_path(str(Path(__file__).parents[1] / "examples/reach_goal.py"))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("continuous", [False, True])
def test_passes_the_checker(continuous):
    with gymnasium.make(ID, continuous=continuous, render_mode="rgb_array", width=32, height=24) as env:
        # Its render check would open a window.
        check_env(env.unwrapped, skip_render_check=True)


def test_the_scripted_policy_arrives(mode):
    with gymnasium.make(ID, continuous=True, mode=mode) as env:
        assert all(EXAMPLE["play"](env, EXAMPLE["Scripted"], seed) for seed in range(8))


def test_the_hurdle_stops_a_walk_and_costs_reward():
    with gymnasium.make(ID) as env:
        env.reset(seed=0)
        env.unwrapped.character.face((1, 0, 0))
        for _ in range(20):
            observation, reward, *_ = env.step((2, 1, 0))
        assert env.unwrapped.character.position[0] == pytest.approx(3.2, abs=0.01)
        assert reward == pytest.approx(-0.06, abs=1e-6)
        low, high = observation[7:37].reshape(2, 15)
        assert low[7] == pytest.approx(0.03, abs=0.001)
        assert high[7] > 0.5
        assert observation[37] == pytest.approx(0.5, abs=0.002)


def test_renders_the_character():
    with gymnasium.make(ID, render_mode="rgb_array", width=80, height=60) as env:
        env.reset(seed=1)
        image = env.render()
    assert (image.shape, image.dtype) == ((60, 80, 3), np.uint8)
    red, green, blue = image.reshape(-1, 3).T.astype(int)
    assert ((red > 1.5 * green) & (green > 3 * blue)).sum() > 20


def test_vector_environments_agree():
    runs = []
    for kind in ("sync", "async"):
        envs = gymnasium.make_vec(ID, 2, vectorization_mode=kind, max_episode_steps=20)
        envs.action_space.seed(0)
        runs.append([envs.reset(seed=5)[0]] + [envs.step(envs.action_space.sample())[0] for _ in range(50)])
        envs.close()
    assert np.array_equal(*runs)
    assert not np.array_equal(*runs[0][0])


def test_misuse_is_named():
    with pytest.raises(amble.InvalidArgument, match="rays"):
        gymnasium.make(ID, rays=0)
    with gymnasium.make(ID).unwrapped as env:
        with pytest.raises(amble.AmbleError, match="not been reset"):
            env.step((1, 1, 0))
        env.reset()
        for action in ((3, 1, 0), (1, 1), (np.nan, 1, 0)):
            with pytest.raises(amble.InvalidArgument):
                env.step(action)
