"""Sending characters to goals, for `Character` and `Crowd` alike."""

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Floats
from ._checks import number, whole
from ._handle import Handle
from ._link import Link
from .errors import InvalidArgument
from .records import STATE_WIDTH

IDLE, GOING, ARRIVED, NO_WAY = range(4)
TRIP_WIDTH = 5
# A survey that nobody asked for reaches this many of the character's heights past it and its goal.
_MARGIN_HEIGHTS = 2.5
_ROAMING_HEIGHTS = 6


class Surveyed(NamedTuple):
    """What a character's survey covers."""

    low: Floats
    high: Floats
    left_out: frozenset[float]  # bodies
    build: tuple[Any, ...]
    is_explicit: bool


def _read(members: Sequence[Handle], command: str, width: int) -> Floats:
    ids = np.array([member._id for member in members], np.float64)
    return np.frombuffer(bytearray(members[0]._link.send(command, ids.tobytes()))).reshape(-1, width)


def _build_of(member: Handle) -> tuple[Any, ...]:
    """The settings that decide where a character can go."""
    settings = member._link.name_settings(member._ask("settings"))
    return tuple(
        value for name, value in settings.items() if name not in ("move_speed", "turn_speed", "mass")
    )


@contextlib.contextmanager
def avoiding(link: Link, bodies: Iterable[int] | None) -> Iterator[None]:
    """Replaces the bodies to avoid, if given any list, unless the block fails."""
    if bodies is None:
        yield
        return
    if not isinstance(bodies, Iterable):
        raise InvalidArgument(f"avoid must be a list of bodies, not {bodies!r:.60}")
    before = link.send("obstacles", b"")
    link.ask("avoid", *(whole("a body to avoid", body) for body in bodies))
    try:
        yield
    except BaseException:
        link.send("set_obstacles", before)
        raise


def survey(
    members: Sequence[Handle],
    low: Floats,
    high: Floats,
    spacing: float = 0,
    jump_height: float = 0,
    is_explicit: bool = False,
) -> None:
    link, alike = members[0]._link, dict[tuple[Any, ...], list[Handle]]()
    options = number("spacing", spacing), number("jump_height", jump_height)
    for member in members:
        alike.setdefault(_build_of(member), []).append(member)
    for build, group in alike.items():
        link.ask("survey", *low, *high, *options, *(member._id for member in group))
        done = Surveyed(low, high, frozenset(link.ask("avoided")), build, is_explicit)
        for member in group:
            member._surveyed = done


def _cover(members: Sequence[Handle], goals: Floats | None) -> None:
    """Surveys for those who have none that will do. One that was asked for is always kept."""
    states, avoided = _read(members, "state", STATE_WIDTH), set(members[0]._link.ask("avoided"))
    ends = np.stack((states[:, :3], states[:, :3] if goals is None else goals), axis=1)

    def is_served(member: Handle, points: Floats) -> bool:
        has = member._surveyed
        return has is not None and (
            has.is_explicit
            or (
                bool(((has.low <= points) & (points <= has.high)).all())
                and avoided <= has.left_out
                and has.build == _build_of(member)
            )
        )

    if all(map(is_served, members, ends)):
        return
    reach = states[:, 12].max() * (_ROAMING_HEIGHTS if goals is None else _MARGIN_HEIGHTS)
    wanting = [member for member in members if not (member._surveyed and member._surveyed.is_explicit)]
    survey(wanting, ends.min(axis=(0, 1)) - reach, ends.max(axis=(0, 1)) + reach)


def go_to(
    members: Sequence[Handle],
    goals: Floats,
    bodies: Iterable[int] | None,
    speeds: Floats,
    within: float,
    route: bool,
) -> None:
    if number("within", within) < 0 or (speeds < 0).any():
        raise InvalidArgument("neither a speed nor within may be negative")
    _read(members, "trip", TRIP_WIDTH)  # so that nothing changes if one is gone
    with avoiding(members[0]._link, bodies):
        if route:
            _cover(members, goals)
    options = np.broadcast_to((within, bool(route)), (len(members), 2))
    rows = np.column_stack(([member._id for member in members], goals, speeds, options))
    members[0]._link.send("go", rows.astype(np.float64).tobytes())


def statuses(members: Sequence[Handle]) -> Floats:
    return _read(members, "trip", TRIP_WIDTH)[:, 0]


def _spots(member: Handle) -> bytes:
    return member._link.save(member._id, "spots")


def reachable_points(members: Sequence[Handle]) -> Floats:
    """By the first of them."""
    _cover(members, None)
    return np.frombuffer(bytearray(_spots(members[0]))).reshape(-1, 3)


def generator(random: Any) -> np.random.Generator:
    try:
        return np.random.default_rng(random)
    except (TypeError, ValueError):
        raise InvalidArgument(f"random must be a seed or a NumPy generator, not {random!r:.60}") from None


def sample(
    points: Floats, count: int, apart: float, random: np.random.Generator, taken: ArrayLike = ()
) -> Floats:
    """`count` of the points, that far apart from each other and from those `taken`."""
    picked = np.reshape(np.asarray(taken, np.float64), (-1, 3))
    first = len(picked)
    for point in random.permutation(points):
        if len(picked) - first == count:
            break
        if np.linalg.norm(picked - point, axis=1).min(initial=np.inf) >= apart:
            picked = np.vstack((picked, point))
    if (found := len(picked) - first) < count:
        raise InvalidArgument(f"there is room for only {found} points {apart:g} apart, and not {count}")
    return picked[first:]


def sample_for_each(members: Sequence[Handle], apart: float, random: np.random.Generator) -> Floats:
    """A point for each, that it can reach itself."""
    _cover(members, None)
    sharing = dict[bytes, list[int]]()
    for i, member in enumerate(members):
        sharing.setdefault(_spots(member), []).append(i)
    picked, done = np.empty((len(members), 3)), list[int]()
    for spots in sorted(sharing, key=len):  # those with the least choice go first
        group = sharing[spots]
        picked[group] = sample(np.frombuffer(spots).reshape(-1, 3), len(group), apart, random, picked[done])
        done += group
    return picked
