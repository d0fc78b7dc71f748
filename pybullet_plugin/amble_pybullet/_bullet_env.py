"""What the environments share: a client of their own, pictures, and saved state."""

import copy
import logging
import math
import os
import sys
import tempfile
import time
import weakref
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import gymnasium
import numpy as np
import pybullet
from numpy.typing import NDArray

from ._arrays import Floats
from ._checks import choice, whole
from ._link import Link, link_to
from .errors import AmbleError, InvalidArgument
from .snapshot import SavedCharacters, Snapshot, restore_state, save_state

Seen = TypeVar("Seen")
Image = NDArray[np.uint8]
_MOST_PIXELS = 8192
_log = logging.getLogger(__name__)


class EnvState(NamedTuple):
    """A moment of an episode. It can be pickled, and fits any environment made with the same keywords."""

    kind: tuple[Any, ...]
    episode: np.random.Generator  # as it was before the episode was laid out
    random: np.random.Generator
    world: bytes
    characters: SavedCharacters
    progress: dict[str, Any]


def image_size(name: str, width: Any, height: Any) -> tuple[int, int]:
    if max(whole(f"{name}width", width, 1), whole(f"{name}height", height, 1)) > _MOST_PIXELS:
        raise InvalidArgument(f"there may be at most {_MOST_PIXELS:,} pixels along a side")
    return int(width), int(height)


def _connect(with_window: bool) -> int:
    # PyBullet ends the whole process if it cannot open its window, and Gymnasium's checker tries every mode.
    if with_window and sys.platform != "darwin" and not os.environ.get("DISPLAY"):
        _log.warning("there is no DISPLAY, so the environment runs without a window")
        with_window = False
    return int(pybullet.connect(pybullet.GUI if with_window else pybullet.DIRECT))


def _disconnect(link: Link) -> None:
    if link.is_current():  # otherwise the id may be another client's by now
        pybullet.disconnect(link.client)


class BulletEnv(gymnasium.Env[Seen, Any]):
    def __init__(self, render_mode: str | None, width: int, height: int, kind: tuple[Any, ...]) -> None:
        """`kind` holds the keywords that decide what is in the world."""
        if render_mode is not None:
            choice("render_mode", render_mode, self.metadata["render_modes"])
        self.render_mode, self._size = render_mode, image_size("", width, height)
        self._kind = type(self).__name__, *kind
        self.client: int = -1  # connected by the first reset, so that making an environment costs nothing
        self._link: Link
        self._episode: np.random.Generator | None = None
        self._progress: dict[str, Any] = {}
        self._untouched: Snapshot | None = None
        self._shown_at = 0.0

    def _lay_out(self) -> None:
        """Builds an episode from `np_random`, and starts `_progress`."""
        raise NotImplementedError

    def _report(self) -> tuple[Seen, dict[str, Any]]:
        """The observation and `info`."""
        raise NotImplementedError

    def _camera(self) -> tuple[Floats, Floats]:
        """The eye and what it looks at."""
        raise NotImplementedError

    def _clear_world(self, substeps: int) -> None:
        at = {"physicsClientId": self.client}
        pybullet.resetSimulation(**at)
        pybullet.configureDebugVisualizer(pybullet.COV_ENABLE_GUI, False, **at)
        pybullet.setGravity(0, 0, -9.81, **at)
        pybullet.setPhysicsEngineParameter(
            fixedTimeStep=1 / self.metadata["render_fps"],
            numSubSteps=substeps,
            **at,
        )

    def _remember_world(self) -> None:
        """For `_recall_world`, which is quicker than building it again."""
        pybullet.setPhysicsEngineParameter(deterministicOverlappingPairs=True, physicsClientId=self.client)
        # Bullet resets its contact points only from a snapshot that has some.
        pybullet.performCollisionDetection(self.client)
        self._untouched = save_state(self.client)

    def _recall_world(self) -> bool:
        if self._untouched is None or not self._untouched._is_held():
            return False
        restore_state(self._untouched)
        return True

    def _begin_episode(self) -> None:
        if self.client < 0:
            self.client = _connect(with_window=self.render_mode == "human")
            self._link = link_to(self.client)
            self._finalizer = weakref.finalize(self, _disconnect, self._link)
        self._episode, episode = None, copy.deepcopy(self.np_random)
        self._lay_out()
        self._episode = episode

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Seen, dict[str, Any]]:
        super().reset(seed=seed)
        self._begin_episode()
        self._show()
        return self._report()

    def _require_reset(self) -> np.random.Generator:
        if self._episode is None:
            raise AmbleError("the environment is closed, or has not been reset")
        return self._episode

    def save_state(self) -> EnvState:
        """Wrappers' own state, such as the time limit's count of steps, is not part of it."""
        episode = self._require_reset()
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "world.bullet")
            pybullet.saveBullet(str(path), physicsClientId=self.client)
            world = path.read_bytes()
        random, progress = copy.deepcopy((self.np_random, self._progress))
        return EnvState(self._kind, episode, random, world, SavedCharacters.of(self._link), progress)

    def restore_state(self, state: EnvState) -> tuple[Seen, dict[str, Any]]:
        """Goes back to what `save_state` gave, in any episode or process. Returns as `reset` does."""
        if not isinstance(state, EnvState) or state.kind != self._kind:
            raise InvalidArgument("state must be from save_state, in an environment with the same keywords")
        if self._episode is None or self._episode.bit_generator.state != state.episode.bit_generator.state:
            self.np_random = copy.deepcopy(state.episode)
            self._begin_episode()
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "world.bullet")
            path.write_bytes(state.world)
            try:
                pybullet.restoreState(fileName=str(path), physicsClientId=self.client)
            except pybullet.error:
                raise AmbleError("the world's bodies are not those that were saved") from None
        state.characters.restore(self._link)
        self.np_random, self._progress = copy.deepcopy((state.random, state.progress))
        return self._report()

    def _show(self) -> None:
        if self.render_mode != "human":
            return
        eye, target = self._camera()
        x, y, z = target - eye
        yaw, pitch = math.degrees(math.atan2(-x, y)), math.degrees(math.atan2(z, math.hypot(x, y)))
        pybullet.resetDebugVisualizerCamera(
            math.hypot(x, y, z), yaw, pitch, target, physicsClientId=self.client
        )
        time.sleep(max(0, self._shown_at + 1 / self.metadata["render_fps"] - time.monotonic()))
        self._shown_at = time.monotonic()

    def _photograph(self, view: Any, width: int, height: int) -> Image:
        image = pybullet.getCameraImage(
            width,
            height,
            view,
            pybullet.computeProjectionMatrixFOV(70, width / height, 0.05, 40),
            lightDirection=(-2, 1, 4),
            renderer=pybullet.ER_TINY_RENDERER,
            flags=pybullet.ER_NO_SEGMENTATION_MASK,
            physicsClientId=self.client,
        )
        return np.array(image[2], dtype=np.uint8).reshape(height, width, 4)[:, :, :3].copy()

    def render(self) -> Any:
        if self.render_mode != "rgb_array":
            return None
        self._require_reset()
        return self._photograph(pybullet.computeViewMatrix(*self._camera(), (0, 0, 1)), *self._size)

    def close(self) -> None:
        if self.client >= 0:
            self._finalizer()
        self.client, self._episode = -1, None


def read_action(action: Any, count: int, meaning: str) -> list[float]:
    try:
        given = np.asarray(action)
        values: list[float] = given.tolist()
        if given.shape == (count,) and given.dtype.kind in "biuf" and all(map(math.isfinite, values)):
            return values
    except ValueError:
        pass
    raise InvalidArgument(f"an action is {count} finite numbers: {meaning}; not {action!r:.60}")


def clamp(value: float) -> float:
    return -1.0 if value < -1 else 1.0 if value > 1 else value
