"""Many characters, driven and read as NumPy arrays with one call to the plugin."""

import contextlib
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _going
from ._arrays import Floats, Ints, as_floats
from ._checks import VectorLike, number, vector, whole
from ._link import Client
from .character import Character
from .errors import CharacterRemoved, InvalidArgument
from .records import CONTACT_WIDTH, STATE_WIDTH, TOUCH_WIDTH, Event


class CrowdState(NamedTuple):
    """A row for each character. `ground` holds AIR, STEEP or WALKABLE."""

    positions: Floats
    velocities: Floats
    facings: Floats
    heights: Floats
    can_jump: NDArray[np.bool_]
    crushed: NDArray[np.bool_]
    ground: Ints
    ground_bodies: Ints
    ground_normals: Floats


class CrowdContacts(NamedTuple):
    """A row for each contact. `members` holds indices into the crowd."""

    members: Ints
    bodies: Ints
    links: Ints
    points: Floats
    normals: Floats
    distances: Floats


class CrowdTouches(NamedTuple):
    """A row for each contact with one body. `forces` are those of the last substep, in newtons."""

    members: Ints
    links: Ints
    points: Floats
    normals: Floats
    distances: Floats
    forces: Floats


class Crowd:
    """Makes a character at each row of `positions`; keywords are those of `Character`.

    An input is an array with a row for each character, or one value for all.
    """

    def __init__(self, client: Client, positions: ArrayLike, **keywords: Any) -> None:
        spots = as_floats("positions", positions)
        if spots.ndim != 2 or spots.shape[1] != 3 or not len(spots):
            raise InvalidArgument(f"positions must have the shape (n, 3) with n above 0, not {spots.shape}")
        members: list[Character] = []
        try:
            members.extend(Character(client, spot, **keywords) for spot in spots)
        except BaseException:
            for member in members:
                member.remove()
            raise
        self._gather(members)

    @classmethod
    def of(cls, characters: Iterable[Character]) -> "Crowd":
        """Groups existing characters of one client."""
        members = list(characters)
        if not members or not all(isinstance(member, Character) for member in members):
            raise InvalidArgument("a crowd needs one or more characters")
        if any(member._link is not members[0]._link for member in members):
            raise InvalidArgument("a crowd's characters must belong to one client")
        if len(set(members)) < len(members):
            raise InvalidArgument("a character appears twice")
        crowd = cls.__new__(cls)
        crowd._gather(members)
        return crowd

    def _gather(self, members: list[Character]) -> None:
        self._members, self._link = members, members[0]._link
        self._ids = np.array([member._id for member in members], dtype=np.float64)

    def __len__(self) -> int:
        return len(self._members)

    def __iter__(self) -> Iterator[Character]:
        return iter(self._members)

    def __getitem__(self, index: int) -> Character:
        return self._members[index]

    def _spread(self, name: str, value: ArrayLike, *row: int) -> Floats:
        floats, shape = as_floats(name, value), (len(self), *row)
        if floats.shape not in (row, shape):
            raise InvalidArgument(f"{name} must have the shape {shape} or {row}, not {floats.shape}")
        return floats if floats.shape == shape else np.broadcast_to(floats, shape)

    def _rows(self, *columns: Floats) -> Floats:
        return np.column_stack((self._ids, *columns))

    def _read(self, command: str, width: int) -> Floats:
        return np.frombuffer(bytearray(self._link.send(command, self._ids.tobytes()))).reshape(-1, width)

    def move(self, velocities: ArrayLike) -> None:
        self._link.send("move", self._rows(self._spread("velocities", velocities, 3)).tobytes())

    def drive(self, forward: ArrayLike = 0, turn: ArrayLike = 0) -> None:
        self._link.send(
            "drive", self._rows(self._spread("forward", forward), self._spread("turn", turn)).tobytes()
        )

    def jump(self, speeds: ArrayLike) -> None:
        """Queues a jump for each character whose speed is not 0."""
        rows = self._rows(self._spread("speeds", speeds))
        self._link.send("jump", rows[rows[:, 1] != 0].tobytes())

    def set_velocities(self, velocities: ArrayLike) -> None:
        self._link.send("velocity", self._rows(self._spread("velocities", velocities, 3)).tobytes())

    def face(self, directions: ArrayLike) -> None:
        self._link.send("face", self._rows(self._spread("directions", directions, 3)).tobytes())

    def reset(self, positions: ArrayLike | None = None, facings: ArrayLike | None = None) -> None:
        """Clears goals, input, velocity and events, and places the characters if told where."""
        spots = None if positions is None else self._spread("positions", positions, 3)
        if facings is not None:
            self.face(facings)
        self._link.send("reset", self._ids.tobytes())
        if spots is not None:
            self.teleport(spots)
        self.events()

    def teleport(self, positions: ArrayLike) -> None:
        self._link.send("teleport", self._rows(self._spread("positions", positions, 3)).tobytes())

    def go_to(
        self,
        goals: ArrayLike,
        *,
        avoid: Iterable[int] | None = None,
        speeds: ArrayLike = 0,
        within: float = 0,
        route: bool = True,
        where: ArrayLike = True,
    ) -> None:
        """Has each character find its way to its goal, round the others and facing the way that it walks.

        avoid   bodies that move, such as a robot. All of the client's walkers steer round them until another
                list is given
        speeds  m/s; 0 is each one's `move_speed`
        within  how near counts as arrived; 0 is a sixth of the radius
        route   False heads straight for the goal, and needs no survey
        where   True for each character to send. The others carry on

        The first call surveys the ground round the characters and their goals; see `survey`. `move`, `drive`
        and `reset` end a trip.
        """
        ends, paces = self._spread("goals", goals, 3), self._spread("speeds", speeds)
        sent = np.flatnonzero(self._spread("where", where))
        if np.asarray(where).dtype != np.bool_:  # indices would pass for a mask
            raise InvalidArgument("where must be True or False for each character")
        if len(sent):
            _going.go_to([self._members[i] for i in sent], ends[sent], avoid, paces[sent], within, route)

    def survey(
        self,
        low: VectorLike,
        high: VectorLike,
        *,
        avoid: Iterable[int] | None = None,
        spacing: float = 0,
        jump_height: float = 0,
    ) -> None:
        """Finds where the characters can get to between two corners, for `go_to` and `sample_points`.

        Bodies count as they now stand, but for those to avoid, so call it again when scenery has moved.
        `spacing` is that of the points tried, by default 1.5 radii. With `jump_height`, routes may jump.
        """
        corners = np.array([vector("low", low), vector("high", high)])
        with _going.avoiding(self._link, avoid):
            _going.survey(self._members, corners[0], corners[1], spacing, jump_height, is_explicit=True)

    def sample_points(self, count: int | None = None, *, apart: float = 1, random: Any = None) -> Floats:
        """Random places on open ground: one that each character can reach, or `count` that the first can.

        `random` is a seed or a NumPy generator. Without a `survey`, they lie within about 10 m of the crowd.
        """
        least, generator = number("apart", apart), _going.generator(random)
        if count is None:
            return _going.sample_for_each(self._members, least, generator)
        wanted = whole("count", count)
        return _going.sample(_going.reachable_points(self._members), wanted, least, generator)

    @property
    def arrived(self) -> NDArray[np.bool_]:
        """Which have come to the goal of their last `go_to`."""
        return np.equal(self._read("trip", _going.TRIP_WIDTH)[:, 0], _going.ARRIVED)

    @property
    def lost(self) -> NDArray[np.bool_]:
        """Which have stopped, as they know no way to their goal."""
        return np.equal(self._read("trip", _going.TRIP_WIDTH)[:, 0], _going.NO_WAY)

    @property
    def state(self) -> CrowdState:
        rows = self._read("state", STATE_WIDTH)
        return CrowdState(
            rows[:, 0:3],
            rows[:, 3:6],
            rows[:, 6:9],
            rows[:, 12],
            rows[:, 15] != 0,
            rows[:, 16] != 0,
            rows[:, 18].astype(np.int64),
            rows[:, 19].astype(np.int64),
            rows[:, 25:28],
        )

    @property
    def positions(self) -> Floats:
        return self._read("state", STATE_WIDTH)[:, 0:3]

    @property
    def velocities(self) -> Floats:
        return self._read("state", STATE_WIDTH)[:, 3:6]

    @property
    def bodies(self) -> Ints:
        return np.array([member.body for member in self._members], dtype=np.int64)

    @property
    def contacts(self) -> CrowdContacts:
        rows = self._read("contacts", CONTACT_WIDTH)
        bodies, links = rows[:, 1].astype(np.int64), rows[:, 2].astype(np.int64)
        return CrowdContacts(self._members_in(rows), bodies, links, rows[:, 3:6], rows[:, 6:9], rows[:, 9])

    def touching(self, body: int) -> CrowdTouches:
        """The characters' contacts with a body, such as a robot, whichever of the two is pushing."""
        request = self._rows(np.full(len(self), whole("body", body), np.float64))
        rows = np.frombuffer(bytearray(self._link.send("touching", request.tobytes()))).reshape(
            -1, TOUCH_WIDTH
        )
        links = rows[:, 2].astype(np.int64)
        return CrowdTouches(
            self._members_in(rows), links, rows[:, 3:6], rows[:, 6:9], rows[:, 9], rows[:, 10]
        )

    def _members_in(self, rows: Floats) -> Ints:
        order = np.argsort(self._ids)
        return order[np.searchsorted(self._ids, rows[:, 0], sorter=order)]

    def events(self) -> list[list[Event]]:
        """Takes each character's events."""
        self._read("state", STATE_WIDTH)
        self._link.deliver_events()
        return [member._take_events() for member in self._members]

    def remove(self) -> None:
        """Removes those of the characters that are still there."""
        for member in self._members:
            with contextlib.suppress(CharacterRemoved):
                member.remove()
