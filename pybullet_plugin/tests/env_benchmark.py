"""CPU time for a step of ReachGoal under random actions, resets included.

With `--beside FOLDER`, another installation of the package (from `pip install --target FOLDER`) takes turns
with this one.
"""

import argparse
import os
import statistics
import subprocess
import sys
import time

import gymnasium
import numpy as np

STEPS = 6000


def measure() -> float:
    actions = np.random.default_rng(0).integers(0, (3, 3, 2), (STEPS, 3))
    with gymnasium.make("amble_pybullet.env:Amble/ReachGoal-v0") as env:
        env.reset(seed=0)
        start = time.process_time()
        for action in actions:
            if any(env.step(action)[2:4]):
                env.reset()
        return (time.process_time() - start) / STEPS * 1e6


def measure_in(folder: str) -> float:
    done = subprocess.run(
        [sys.executable, __file__], env={**os.environ, "PYTHONPATH": folder}, check=True, capture_output=True
    )
    return float(done.stdout.split()[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", metavar="FOLDER")
    folder = parser.parse_args().beside
    if folder is None:
        print(f"{measure():.1f} µs")
        return
    if not os.path.isdir(os.path.join(folder, "amble_pybullet")):
        parser.error(f"{folder} holds no amble_pybullet")
    runs = [(measure(), measure_in(folder)) for _ in range(5)]
    ours, theirs = map(statistics.median, zip(*runs, strict=True))
    print(f"{ours:.1f} µs beside {theirs:.1f} µs: {theirs / ours:.2f} times as many steps")


if __name__ == "__main__":
    main()
