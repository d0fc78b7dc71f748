"""One character."""

from collections import deque
from typing import Any, NoReturn

import pybullet

from . import records
from ._checks import Vector, VectorLike, choice, number, several, vector, whole
from ._link import Client, Setting, link_to
from ._look import Form, collision_shape, default_look
from .errors import InvalidArgument
from .records import Contact, Event, Ground, Locomotion, Mode, Preset, State

_MAX_EVENTS = 1024
_MAX_SAVED_BYTES = 1 << 16
_ALL_LINKS = -2


class Character:
    """A capsule, or another `shape`, that walks in `client`'s world whenever that steps.

    `position` is that of its feet. Other keywords are settings, such as `radius`, `height`, `step_height`
    and `slope_limit`. It is drawn in `colour`, or as `visual_shape`: an id from
    `createVisualShape`, centred on the capsule, with x forward and z up. Input holds until changed.
    """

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
        **settings: Setting | records.Shape,
    ) -> None:
        start = *vector("position", position), *vector("facing", facing), choice("mode", mode, records.MODES)
        basis = choice("preset", preset, records.PRESETS)
        rgba = several("colour", colour, 4)
        look = None if visual_shape is None else whole("visual_shape", visual_shape)
        link = self._link = link_to(client)
        chosen = link.name_settings(link.ask_with_settings("defaults", settings, basis))

        form, where = Form.of(chosen), {"physicsClientId": link.client}
        shape = collision_shape(link, form)
        if look is None:
            look = default_look(link, form, rgba)
        self._body: int = pybullet.createMultiBody(0, shape, look, start[:3], **where)
        try:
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

    def _ask(self, command: str, *numbers: float) -> list[float]:
        return self._link.ask(command, self._id, *numbers)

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
        index = _ALL_LINKS if link is None else whole("link", link, least=-1)
        self._ask("ignore", whole("body", body), index, bool(ignore))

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
        self._ask("locomotion", choice("locomotion", locomotion, records.LOCOMOTIONS))

    # State

    @property
    def state(self) -> State:
        """All of the state in one call."""
        return records.read_state(self._ask("state"))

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

    def fits(self, position: VectorLike | None = None, height: float | None = None) -> bool:
        """Whether there is room at `position` for this `height`; each defaults to the present one."""
        state = self.state
        feet = state.position if position is None else vector("position", position)
        return bool(self._ask("fits", *feet, state.height if height is None else number("height", height))[0])

    # Rollback

    def save(self) -> bytes:
        """State and input, without settings or the ignore list. `save_state` saves the whole world."""
        return self._link.save(self._id)

    def restore(self, saved: bytes) -> None:
        """Takes what `save` gave, in this process or another that built the same world."""
        if not isinstance(saved, (bytes, bytearray)) or len(saved) > _MAX_SAVED_BYTES:
            raise InvalidArgument("saved must be the bytes that Character.save returned")
        self._link.restore(self._id, saved)
