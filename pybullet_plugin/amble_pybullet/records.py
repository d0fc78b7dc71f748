"""What a character reports, and how the plugin lays it out."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

from ._checks import Vector

Mode = Literal["kinematic", "dynamic"]
Locomotion = Literal["walking", "flying", "no_clip", "swimming", "climbing"]  # the last two are only reported
Preset = Literal["default", "shooter", "platformer", "pedestrian"]
Shape = Literal["capsule", "cylinder", "box", "lying_capsule"]
GroundState = Literal["air", "steep", "walkable"]
EventType = Literal[
    "landed",
    "left_ground",
    "jumped",
    "stepped",
    "hit_head",
    "contact_began",
    "contact_ended",
    "trigger_entered",
    "trigger_left",
    "crushed",
    "mode_changed",
]

# Each is in the order of its C enum.
MODES: tuple[Mode, ...] = get_args(Mode)
LOCOMOTIONS: tuple[Locomotion, ...] = get_args(Locomotion)
PRESETS: tuple[Preset, ...] = get_args(Preset)
SHAPES: tuple[Shape, ...] = get_args(Shape)
GROUND_STATES: tuple[GroundState, ...] = get_args(GroundState)
EVENT_TYPES: tuple[EventType, ...] = get_args(EventType)
AIR, STEEP, WALKABLE = range(3)

# Doubles in a row of the plugin's replies.
STATE_WIDTH, CONTACT_WIDTH, EVENT_WIDTH, TOUCH_WIDTH, HIT_WIDTH = 31, 10, 12, 11, 14


class Ground(NamedTuple):
    """What is under a character. With nothing in range, `body` is -1 and `distance` is infinite."""

    state: GroundState
    body: int
    link: int
    distance: float
    point: Vector
    normal: Vector
    velocity: Vector


class State(NamedTuple):
    """A character after the last substep. `position` is that of its feet."""

    position: Vector
    velocity: Vector
    facing: Vector
    up: Vector
    height: float
    mode: Mode
    locomotion: Locomotion
    can_jump: bool
    crushed: bool
    ground: Ground


class Contact(NamedTuple):
    """A surface that a character touches. `normal` points at the character."""

    body: int
    link: int
    point: Vector
    normal: Vector
    distance: float


class Event(NamedTuple):
    """Something that happened in substep number `tick`. `body` is -1 if nothing was met."""

    type: EventType
    tick: int
    body: int
    link: int
    point: Vector
    normal: Vector
    value: float


class Details(NamedTuple):
    """The rest of a character's state. Its velocity is `own_velocity + knockback + base_velocity`."""

    wanted_velocity: Vector
    own_velocity: Vector
    knockback: Vector
    base_velocity: Vector
    submerged: float
    ground_tag: int
    shape: Shape
    length: float
    enabled: bool
    movement: str


class Hit(NamedTuple):
    """What a query met, `distance` along its way."""

    body: int
    link: int
    point: Vector
    normal: Vector
    distance: float
    velocity: Vector
    tag: int
    walkable: bool


class Landing(NamedTuple):
    seconds: float
    speed: float
    position: Vector
    normal: Vector
    body: int
    link: int


class Forecast(NamedTuple):
    """The end of a simulation, its first landing, and the feet after each of its ticks."""

    position: Vector
    velocity: Vector
    landing: Landing | None
    path: list[Vector]


def vector_at(row: Sequence[float], at: int) -> Vector:
    return row[at], row[at + 1], row[at + 2]


def read_state(row: Sequence[float]) -> State:
    ground = Ground(
        GROUND_STATES[int(row[18])],
        int(row[19]),
        int(row[20]),
        row[21],
        vector_at(row, 22),
        vector_at(row, 25),
        vector_at(row, 28),
    )
    return State(
        vector_at(row, 0),
        vector_at(row, 3),
        vector_at(row, 6),
        vector_at(row, 9),
        row[12],
        MODES[int(row[13])],
        LOCOMOTIONS[int(row[14])],
        bool(row[15]),
        bool(row[16]),
        ground,
    )


def read_contact(row: Sequence[float]) -> Contact:
    return Contact(int(row[1]), int(row[2]), vector_at(row, 3), vector_at(row, 6), row[9])


def read_event(row: Sequence[float]) -> Event:
    return Event(
        EVENT_TYPES[int(row[1])],
        int(row[2]),
        int(row[3]),
        int(row[4]),
        vector_at(row, 5),
        vector_at(row, 8),
        row[11],
    )


def read_details(row: Sequence[float], movement: str) -> Details:
    wanted, own, knockback, base = (vector_at(row, at) for at in range(0, 12, 3))
    return Details(
        wanted,
        own,
        knockback,
        base,
        row[12],
        int(row[13]),
        SHAPES[int(row[14])],
        row[15],
        bool(row[16]),
        movement,
    )


def read_hit(row: Sequence[float]) -> Hit:
    return Hit(
        int(row[0]),
        int(row[1]),
        vector_at(row, 2),
        vector_at(row, 5),
        row[8],
        vector_at(row, 9),
        int(row[12]),
        bool(row[13]),
    )


def read_forecast(row: Sequence[float]) -> Forecast:
    landing = Landing(row[7], row[8], vector_at(row, 9), vector_at(row, 12), int(row[15]), int(row[16]))
    path = [vector_at(row, at) for at in range(17, len(row), 3)]
    return Forecast(vector_at(row, 0), vector_at(row, 3), landing if row[6] else None, path)
