import gc
import pickle
import runpy
from pathlib import Path

import gymnasium
import numpy as np
import pybullet as p
import pytest
from gymnasium.utils.env_checker import check_env
from worlds import block, floor

import amble_pybullet as amble
from amble_pybullet.env import Level

ID = "amble_pybullet.env:Amble/ReachGoal-v0"
EXAMPLE = runpy.run_path(str(Path(__file__).parents[1] / "examples/reach_goal.py"))


def yard(client, random):
    floor(kind="mesh", client=client)
    block(1, 2, -0.5, 0.5, 0, 1, mass=2, client=client)
    return Level(start=[(0, 0, 0), (0, 0.1, 0)], goal=(6, 0, 0))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "keywords", [{}, {"continuous": True}, {"pixels": (16, 12)}, {"level": yard, "keep_level": True}]
)
def test_passes_the_checker(keywords, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    with gymnasium.make(ID, **keywords, render_mode="rgb_array", width=32, height=24) as env:
        check_env(env.unwrapped)


def test_a_state_from_the_other_mode_is_refused():
    with gymnasium.make(ID) as env, gymnasium.make(ID, mode="dynamic") as other:
        env.reset()
        with pytest.raises(amble.InvalidArgument, match="same keywords"):
            other.unwrapped.restore_state(env.unwrapped.save_state())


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


@pytest.mark.parametrize("keep_level", [False, True])
def test_a_level_of_ones_own_is_played_afresh_each_time(keep_level):
    with gymnasium.make(ID, level=yard, keep_level=keep_level) as env:
        for seed in (0, 1):
            env.reset(seed=seed)
            assert p.getBasePositionAndOrientation(1, env.unwrapped.client)[0][0] == pytest.approx(
                1.5, abs=0.01
            )
            env.unwrapped.character.face((1, 0, 0))
            assert any(env.step((2, 1, 0))[4]["is_success"] for _ in range(40))
        env.unwrapped.character.teleport((30, 0, 0))
        *_, ended, _, info = [env.step((1, 1, 0)) for _ in range(35)][-1]
        assert ended and not info["is_success"]
    with pytest.raises(amble.InvalidArgument, match="level's goal"):
        gymnasium.make(ID, level=lambda *_: Level((0, 0, 0), (1, 2))).reset()


def test_the_rays_agree_with_bullets():
    with gymnasium.make(ID) as env:
        env.reset(seed=3)
        env.action_space.seed(0)
        for _ in range(20):
            observation = env.step(env.action_space.sample())[0]
            hero = env.unwrapped.character
            (x, y, z), heading = hero.position, np.arctan2(*hero.facing[1::-1])
            bearings = heading + (np.arange(15) - 7) * np.pi / 15
            ends = [(x + 10 * np.cos(b), y + 10 * np.sin(b), z + 0.45) for b in bearings]
            hits = p.rayTestBatch([(x, y, z + 0.45)] * 15, ends, physicsClientId=env.unwrapped.client)
            assert observation[7:22] == pytest.approx([hit[2] for hit in hits], abs=0.003)


def test_pixels_show_the_hurdle_only_when_facing_it():
    with gymnasium.make(ID, pixels=(32, 24)) as env:
        env.reset(seed=0)
        reds = []
        for way in (1, -1):
            env.unwrapped.character.face((way, 0, 0))
            red, green, _ = env.step((1, 1, 0))[0]["pixels"].reshape(-1, 3).T.astype(int)
            reds.append((red > 2 * green).sum())
    assert reds[0] > 30 and reds[1] == 0


@pytest.mark.parametrize("keywords", [{}, {"mode": "dynamic"}, {"level": yard}])
def test_a_saved_state_replays_here_after_a_reset_and_in_another_environment(keywords):
    actions = np.random.default_rng(0).integers((1, 0, 0), (3, 3, 2), (40, 3))
    with gymnasium.make(ID, **keywords).unwrapped as env, gymnasium.make(ID, **keywords).unwrapped as other:
        env.reset(seed=2)
        env.character.face((1, 0, 0))
        seen = [env.step((2, 1, 0))[0] for _ in range(5)][-1]
        saved = pickle.loads(pickle.dumps(env.save_state()))
        first = [np.append(*env.step(action)[:2]) for action in actions]
        following = env.reset()[0]
        for where in (env, other, other):
            assert where.restore_state(saved)[0] == pytest.approx(seen)
            again = [np.append(*where.step(action)[:2]) for action in actions]
            assert np.array(again) == pytest.approx(np.array(first), abs=1e-4)
        assert other.reset()[0] == pytest.approx(following)
        with pytest.raises(amble.InvalidArgument, match="same keywords"):
            gymnasium.make(ID, keep_level=True).unwrapped.restore_state(saved)


def test_a_dropped_environment_frees_its_client_and_no_other():
    env, stale = gymnasium.make(ID), gymnasium.make(ID)
    env.reset(), stale.reset()
    client, reused = env.unwrapped.client, stale.unwrapped.client
    p.disconnect(reused)
    assert p.connect(p.DIRECT) == reused
    del env, stale
    gc.collect()
    assert (p.isConnected(client), p.isConnected(reused)) == (False, True)
    p.disconnect(reused)
