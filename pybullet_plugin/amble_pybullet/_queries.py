"""A character's questions about its surroundings."""

import numpy as np
from numpy.typing import ArrayLike

from . import records
from ._arrays import Floats, Ints, as_floats
from ._checks import Vector, VectorLike, number, optional_vector, vector
from ._handle import Handle
from .errors import InvalidArgument
from .records import HIT_WIDTH, Forecast, Hit


class Queries(Handle):
    """They meet what the character would, and change nothing."""

    def _feet(self, position: VectorLike | None) -> Vector:
        return records.vector_at(self._ask("state"), 0) if position is None else vector("position", position)

    def fits(self, position: VectorLike | None = None, height: float | None = None) -> bool:
        """Whether there is room at `position` for this `height`; each defaults to the present one."""
        tall = records.read_state(self._ask("state")).height if height is None else number("height", height)
        return bool(self._ask("fits", *self._feet(position), tall)[0])

    def find_free_spot(self, position: VectorLike, within: float) -> Vector | None:
        """A place near `position` where there is room."""
        spot = self._ask("free_spot", *vector("position", position), number("within", within))
        return records.vector_at(spot, 0) if spot else None

    def predict_move(self, displacement: VectorLike) -> Vector:
        """Where the feet would end, sliding and, from the ground, stepping and following it."""
        return records.vector_at(self._ask("predict", *vector("displacement", displacement)), 0)

    def sweep(self, displacement: VectorLike, position: VectorLike | None = None) -> Hit | None:
        """The first thing that the character's shape meets, going straight."""
        hit = self._ask("sweep", *self._feet(position), *vector("displacement", displacement))
        return records.read_hit(hit) if hit else None

    def ray(self, start: VectorLike, span: VectorLike) -> Hit | None:
        """The first face between `start` and `start + span` that would block the character."""
        hit = self._ask("ray", *vector("start", start), *vector("span", span))
        return records.read_hit(hit) if hit else None

    def scan(self, starts: ArrayLike, spans: ArrayLike) -> tuple[Floats, Ints]:
        """Many rays, from the feet with x forward and z up. Gives their free shares, and bodies or -1."""
        origins, ways = as_floats("starts", starts), as_floats("spans", spans)
        if ways.ndim != 2 or ways.shape[1] != 3 or origins.shape not in ((3,), ways.shape):
            raise InvalidArgument(
                f"spans must be (n, 3) in shape and starts that or (3,), not {ways.shape} and {origins.shape}"
            )
        request = np.append(self._id, np.hstack(np.broadcast_arrays(origins, ways)))
        rows = np.frombuffer(self._link.send("scan", request.tobytes())).reshape(-1, 2)
        return rows[:, 0].copy(), rows[:, 1].astype(np.int64)

    def slide(
        self, displacement: VectorLike, position: VectorLike | None = None, *, walk: bool = True
    ) -> tuple[Vector, list[Hit]]:
        """Move-and-slide: where the feet would end, and what turned them aside. `walk` takes steps."""
        row = self._ask("slide", *self._feet(position), *vector("displacement", displacement), bool(walk))
        return records.vector_at(row, 0), [records.read_hit(row[at:]) for at in range(3, len(row), HIT_WIDTH)]

    def simulate(
        self,
        seconds: float,
        *,
        position: VectorLike | None = None,
        velocity: VectorLike | None = None,
        move: VectorLike | None = None,
        jump: float = 0,
        tick: float = 0,
        stop_on_landing: bool = False,
    ) -> Forecast:
        """Runs a copy, after `teleport`, `set_velocity`, `move` and `jump` if given, in steps of `tick`."""
        return records.read_forecast(
            self._ask(
                "simulate",
                number("seconds", seconds),
                number("tick", tick),
                number("jump", jump),
                bool(stop_on_landing),
                *optional_vector("position", position),
                *optional_vector("velocity", velocity),
                *optional_vector("move", move),
            )
        )
