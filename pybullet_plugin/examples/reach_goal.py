"""Plays the Gymnasium environment with a scripted policy, or from the keyboard."""

import argparse
import math
from typing import cast

import gymnasium
import pybullet

from amble_pybullet.env import RAY_LENGTH, Observation, ReachGoalEnv
from amble_pybullet.terraces import HURDLE_X

Action = tuple[float, float, float]


class Scripted:
    """Follows the level's route, which a learner is not told, and jumps when the rays show the hurdle."""

    def __init__(self, env: ReachGoalEnv) -> None:
        self.character, self.route = env.character, list(env.level.route)

    def __call__(self, observation: Observation) -> Action:
        (x, y, _), facing = self.character.position, self.character.facing
        if len(self.route) > 1 and math.dist((x, y), self.route[0][:2]) < 0.35:
            self.route.pop(0)
        bearing = math.atan2(self.route[0][1] - y, self.route[0][0] - x) - math.atan2(facing[1], facing[0])
        bearing = math.remainder(bearing, math.tau)
        low_rays = observation[7:22]
        jump = x < HURDLE_X and low_rays[5:10].min() * RAY_LENGTH < 1.2
        return float(abs(bearing) < 0.4), max(-1, min(4 * bearing, 1)), 1 if jump else -1


class Keyboard:
    """The arrow keys walk and turn, and space jumps."""

    def __init__(self, env: ReachGoalEnv) -> None:
        self.client = env.client

    def __call__(self, observation: Observation) -> Action:
        keys = pybullet.getKeyboardEvents(physicsClientId=self.client)
        down = {
            key for key, state in keys.items() if state & (pybullet.KEY_IS_DOWN | pybullet.KEY_WAS_TRIGGERED)
        }
        forward = (pybullet.B3G_UP_ARROW in down) - (pybullet.B3G_DOWN_ARROW in down)
        turn = (pybullet.B3G_LEFT_ARROW in down) - (pybullet.B3G_RIGHT_ARROW in down)
        return forward, turn, 1 if ord(" ") in down else -1


def play(env: gymnasium.Env[Observation, Action], player: type[Scripted | Keyboard], seed: int) -> bool:
    observation, _ = env.reset(seed=seed)
    policy = player(cast(ReachGoalEnv, env.unwrapped))
    steps, total, arrived, out_of_time = 0, 0.0, False, False
    while not (arrived or out_of_time):
        observation, reward, arrived, out_of_time, _ = env.step(policy(observation))
        steps, total = steps + 1, total + float(reward)
    print(f"seed {seed}: {'arrived' if arrived else 'out of time'} after {steps} steps, return {total:.1f}")
    return arrived


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--window", action="store_true", help="watch the scripted policy")
    parser.add_argument(
        "--keyboard", action="store_true", help="play in a window: arrow keys, and space to jump"
    )
    parser.add_argument("--episodes", type=int, default=5)
    options = parser.parse_args()
    render_mode = "human" if options.window or options.keyboard else None
    with gymnasium.make("Amble/ReachGoal-v0", continuous=True, render_mode=render_mode) as env:
        results = [
            play(env, Keyboard if options.keyboard else Scripted, seed) for seed in range(options.episodes)
        ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    raise SystemExit(main())
