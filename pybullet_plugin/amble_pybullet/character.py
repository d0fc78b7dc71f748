"""One character."""

import math
import struct
from collections import deque
from collections.abc import Iterable
from typing import Any, NoReturn

import numpy as np
import pybullet

from . import _going, _settings, records
from ._checks import Vector, VectorLike, choice, link_index, number, optional_vector, several, vector, whole
from ._figure import figure_links, turn_motors_off
from ._link import Client, Setting, link_to
from ._look import Form, collision_shape, default_look
from ._moves import Moves
from ._queries import Queries
from .errors import InvalidArgument
from .records import Contact, Details, Event, Ground, Locomotion, Mode, Preset, State

_MAX_EVENTS = 1024
_MAX_SAVED_BYTES = 1 << 16


class Character(Queries, Moves):
    """A capsule, or another `shape`, that walks in `client`'s world whenever that steps.

    `position` is that of its feet. It is drawn in `colour`, as its shape or with `figure` as a person; or
    as `visual_shape`, an id from `createVisualShape`, centred on the shape with x forward and z up. Input
    holds until changed. Other keywords are settings.
    """

    __doc__ = f"{__doc__}{_settings.HELP}"

    def __init__(
        self,
        client: Client = 0,
        position: VectorLike = (0, 0, 0),
        *,
        facing: VectorLike = (1, 0, 0),
        mode: Mode = "kinematic",
        preset: Preset = "default",
        colour: Any = (0.95, 0.55, 0.15, 1),
        visual_shape: int | None = None,
        figure: bool = False,
        **settings: Setting | records.Shape,
    ) -> None:
        start = *vector("position", position), *vector("facing", facing), choice("mode", mode, records.MODES)
        basis = choice("preset", preset, records.PRESETS)
        rgba = several("colour", colour, 4)
        look = None if visual_shape is None else whole("visual_shape", visual_shape)
        link = self._link = link_to(client)
        chosen = link.name_settings(link.ask_with_settings("defaults", settings, basis))

        form, where = Form.of(chosen), {"physicsClientId": link.client}
        if figure and (look is not None or form.shape == "lying_capsule"):
            raise InvalidArgument("a figure goes with neither a visual_shape nor a lying capsule")
        looks = (
            figure_links(link, form, rgba)
            if figure
            else {"baseVisualShapeIndex": default_look(link, form, rgba) if look is None else look}
        )
        shape = collision_shape(link, form)
        self._body: int = pybullet.createMultiBody(0, shape, basePosition=start[:3], **looks, **where)
        try:
            if figure:
                turn_motors_off(link, self._body)
            if form.shape == "lying_capsule":  # the plugin dares not ask about a shape that has no margin
                pybullet.changeDynamics(self._body, -1, collisionMargin=1e-6, **where)
            self._id = int(link.ask_with_settings("create", settings, self._body, *start, basis)[0])
        except BaseException:
            pybullet.removeBody(self._body, **where)
            raise
        self._inbox: deque[Event] = deque(maxlen=_MAX_EVENTS)
        link.inboxes[self._id] = self._inbox

    def __repr__(self) -> str:
        return f"<Character: body {self._body} of client {self._link.client}>"

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            "a Character belongs to its client and cannot be copied or pickled; see Character.save"
        )

    @property
    def body(self) -> int:
        """The id of the PyBullet body that rays, cameras and other bodies meet."""
        return self._body

    def remove(self) -> None:
        """Takes the character and its body out of the world, as `removeBody` would."""
        self._ask("state")  # the body's id may be another's by now
        pybullet.removeBody(self._body, physicsClientId=self._link.client)

    # Input

    def move(self, velocity: VectorLike) -> None:
        """Sets the wanted velocity, relative to the ground. It replaces `drive`."""
        self._ask("move", *vector("velocity", velocity))

    def drive(self, forward: float = 0, turn: float = 0) -> None:
        """Walks along the heading and turns left, each -1..1 of `move_speed` and `turn_speed`."""
        self._ask("drive", number("forward", forward), number("turn", turn))

    def go_to(
        self,
        goal: VectorLike,
        *,
        avoid: Iterable[int] | None = None,
        speed: float = 0,
        within: float = 0,
        route: bool = True,
    ) -> None:
        """Finds its way to `goal`, as in `Crowd.go_to`."""
        goals, speeds = np.array([vector("goal", goal)]), np.array([number("speed", speed)])
        _going.go_to([self], goals, avoid, speeds, within, route)

    def set_velocity(self, velocity: VectorLike) -> None:
        """Replaces the whole velocity. Gravity and collisions act, and nothing steers until other input."""
        self._ask("velocity", *vector("velocity", velocity))

    def displace(self, displacement: VectorLike, seconds: float) -> None:
        """Covers `displacement` in `seconds`, whatever the limits on speed, then stops."""
        self._ask("displace", *vector("displacement", displacement), number("seconds", seconds))

    def set_parent_velocity(self, velocity: VectorLike) -> None:
        """Of a frame that the character moves with, on top of all else."""
        self._ask("parent_velocity", *vector("velocity", velocity))

    def face(self, direction: VectorLike) -> None:
        self._ask("face", *vector("direction", direction))

    def jump(self, speed: float | None = None, *, height: float | None = None) -> None:
        """Queues a jump with a launch `speed`, or one that peaks at `height`. It needs support."""
        if (speed is None) == (height is None):
            raise InvalidArgument("a jump needs either a speed or a height")
        if height is None:
            self._ask("jump", number("speed", speed))
        else:
            self._ask("jump_to_height", number("height", height))

    def release_jump(self) -> None:
        """Cuts a rising jump short, by the `jump_release` setting."""
        self._ask("release_jump")

    def launch(self, velocity: VectorLike) -> None:
        """Adds a velocity, in either mode. Its part along the ground fades as a knock-back."""
        self._ask("launch", *vector("velocity", velocity))

    def resize(self, height: float) -> None:
        """Sets the height with the feet fixed. Shrinking is at once; growing waits for room."""
        self._ask("resize", number("height", height))
        self.stand()

    def crouch(self, height: float | None = None) -> None:
        """Shrinks to `height`, or to 60% of the standing height, until `stand`."""
        if height is None:
            settings = self.settings
            height = max(0.6 * settings["height"], min(2 * settings["radius"], settings["height"]))
        if number("height", height) <= 0:
            raise InvalidArgument(f"height must be above 0, not {height!r}")
        self._ask("crouch", height)

    def stand(self) -> None:
        """Ends a crouch as soon as there is room."""
        self._ask("crouch", 0)

    def teleport(self, position: VectorLike) -> None:
        """Puts the feet there, keeping velocity and input."""
        self._ask("teleport", *vector("position", position))

    def correct(self, offset: VectorLike) -> None:
        """Shifts the character a little, stopping at obstacles and keeping its velocity and ground."""
        self._ask("correct", *vector("offset", offset))

    def reset(self) -> None:
        """Clears held input, a queued jump and all velocity."""
        self._ask("reset")

    def ignore(self, body: "int | Character", link: int | None = None, *, ignore: bool = True) -> None:
        """Passes through a body, one link (-1 is the base) or a character; `ignore=False` ends that."""
        if isinstance(body, Character):
            if body._link is not self._link:
                raise InvalidArgument("that character belongs to another client")
            body._ask("state")
            body = body.body
        self._ask("ignore", whole("body", body), link_index(link), bool(ignore))

    def set_base(self, body: int | None, link: int = -1) -> None:
        """Stays with a body, such as a ship, through jumps and falls too. None lets go."""
        self._ask("base", -1 if body is None else whole("body", body), link_index(link))

    def set_gravity(self, gravity: VectorLike | None) -> None:
        """Gives the character a gravity of its own, which may be zero. None follows the world's."""
        self._ask("gravity", *optional_vector("gravity", gravity))

    def set_up(self, up: VectorLike | None) -> None:
        """Fixes up. None follows gravity."""
        self._ask("up", *optional_vector("up", up))

    def set_plane_normal(self, normal: VectorLike | None) -> None:
        """Keeps the character on the upright plane through its feet with this normal. None frees it."""
        self._ask("plane_normal", *optional_vector("normal", normal))

    def set_enabled(self, enabled: bool) -> None:
        """A character that is not enabled keeps its state and is still drawn, but nothing meets it."""
        self._ask("enabled", bool(enabled))

    # Looks

    def attach(
        self,
        body: int,
        position: VectorLike = (0, 0, 0),
        orientation: Any = (0, 0, 0, 1),
        *,
        hide: bool = True,
    ) -> None:
        """Has a body follow, with its base at `position` from the feet, x forward and z up.

        No character, body or ray meets it, and its joints stay yours. `hide` hides the character's own look.
        """
        pose = *vector("position", position), *several("orientation", orientation, 4)
        self._ask("attach", whole("body", body), *pose)
        if hide:
            looks = pybullet.getVisualShapeData(self._body, physicsClientId=self._link.client)
            self._ask("hide", *(value for look in looks for value in (look[1], *look[7])))

    def detach(self, body: int) -> None:
        """Leaves a body where it is, with Bullet's default filters. The last to go shows the character."""
        self._ask("detach", whole("body", body))

    def eye_pose(self, pitch: float = 0, yaw: float = 0) -> tuple[Vector, tuple[float, ...]]:
        """The eye, and a quaternion that takes x to the gaze: `yaw` degrees left and `pitch` degrees up."""
        row = self._ask("eye")
        turn = 0, -math.radians(number("pitch", pitch)), math.radians(number("yaw", yaw))
        _, rotation = pybullet.multiplyTransforms(
            (0, 0, 0), row[3:], (0, 0, 0), pybullet.getQuaternionFromEuler(turn)
        )
        return records.vector_at(row, 0), rotation

    def view_matrix(self, pitch: float = 0, yaw: float = 0) -> tuple[float, ...]:
        """For `getCameraImage`, from `eye_pose`."""
        eye, rotation = self.eye_pose(pitch, yaw)
        axes = pybullet.getMatrixFromQuaternion(rotation)
        target = [at + ahead for at, ahead in zip(eye, axes[0::3], strict=True)]
        return tuple(pybullet.computeViewMatrix(eye, target, axes[2::3]))

    # Settings

    @property
    def settings(self) -> dict[str, Setting]:
        """A copy of every setting."""
        return self._link.name_settings(self._ask("settings"))

    def configure(self, **settings: Setting | records.Shape) -> None:
        """Changes settings: all of them, or on an error none."""
        self._link.ask_with_settings("configure", settings, self._id)
        if "height" in settings:
            self.stand()

    @property
    def mode(self) -> Mode:
        return self.state.mode

    @mode.setter
    def mode(self, mode: Mode) -> None:
        self._ask("mode", choice("mode", mode, records.MODES))

    @property
    def locomotion(self) -> Locomotion:
        return self.state.locomotion

    @locomotion.setter
    def locomotion(self, locomotion: Locomotion) -> None:
        self._ask("locomotion", choice("locomotion", locomotion, records.LOCOMOTIONS[:3]))

    # State

    @property
    def state(self) -> State:
        """All of the state in one call."""
        return records.read_state(self._ask("state"))

    @property
    def arrived(self) -> bool:
        """Whether it has come to the goal of its last `go_to`."""
        return bool(_going.statuses([self])[0] == _going.ARRIVED)

    @property
    def lost(self) -> bool:
        """Whether it has stopped, as it knows no way to that goal."""
        return bool(_going.statuses([self])[0] == _going.NO_WAY)

    @property
    def details(self) -> Details:
        movement = self._link.send("movement", struct.pack("d", self._id)).decode()
        return records.read_details(self._ask("details"), movement)

    @property
    def position(self) -> Vector:
        return records.vector_at(self._ask("state"), 0)

    @property
    def velocity(self) -> Vector:
        return records.vector_at(self._ask("state"), 3)

    @property
    def facing(self) -> Vector:
        return records.vector_at(self._ask("state"), 6)

    @property
    def ground(self) -> Ground:
        return self.state.ground

    @property
    def contacts(self) -> list[Contact]:
        """What the character touches, the ground included. `getContactPoints` shows only loose bodies."""
        numbers, width = self._ask("contacts"), records.CONTACT_WIDTH
        return [records.read_contact(numbers[at : at + width]) for at in range(0, len(numbers), width)]

    def events(self) -> list[Event]:
        """Takes what has happened since the last call, oldest first."""
        self._ask("state")
        self._link.deliver_events()
        return self._take_events()

    def _take_events(self) -> list[Event]:
        events = list(self._inbox)
        self._inbox.clear()
        return events

    # Rollback

    def save(self) -> bytes:
        """State and input, without settings or the ignore list. `save_state` saves the whole world."""
        return self._link.save(self._id)

    def restore(self, saved: bytes) -> None:
        """Takes what `save` gave, in this process or another that built the same world."""
        if not isinstance(saved, (bytes, bytearray)) or len(saved) > _MAX_SAVED_BYTES:
            raise InvalidArgument("saved must be the bytes that Character.save returned")
        self._link.restore(self._id, saved)
