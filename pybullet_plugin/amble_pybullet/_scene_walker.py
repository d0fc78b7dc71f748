"""A scene's character, and what each key of its script does."""

from collections.abc import Callable
from typing import Any

import pybullet

from ._checks import Vector
from ._moves import MOVES, PARAMETERS, Move
from ._scene_file import Json, require_staged
from .character import Character
from .errors import InvalidArgument

_PARAMETERS = {f"{move}_{name}": (move, name) for move in MOVES for name in PARAMETERS[move]}
_MADE_WITH = "position", "facing", "mode", "preset"
_OWN_KEYS = "name", "script", "repeat", "gravity", "up", "plane_normal"

# Events that are one call, with the event's value.
_CALLS: dict[str, Callable[[Character, Any], object]] = {
    "enabled": Character.set_enabled,
    "reset": lambda character, _: character.reset(),
    "mode": lambda character, mode: setattr(character, "mode", mode),
    "locomotion": lambda character, locomotion: setattr(character, "locomotion", locomotion),
    "gravity": Character.set_gravity,
    "up": Character.set_up,
    "teleport": Character.teleport,
    "correct": Character.correct,
    "facing": Character.face,
    "height": lambda character, height: character._ask("resize", height),  # a crouch outlasts it
    "plane_normal": Character.set_plane_normal,
    "crouch": lambda character, height: character._ask("crouch", height),
    "velocity": Character.set_velocity,
    "move": Character.move,
    "parent_velocity": Character.set_parent_velocity,
    "jump": Character.jump,
    "jump_height": lambda character, height: character.jump(height=height),
    "release": lambda character, _: character.release_jump(),
    "launch": Character.launch,
    "dash": Character.dash,
    "glide": Character.glide,
    "let_go": lambda character, _: character.let_go(),
}
_BRINGS: dict[str, Move] = {"dash": "dash", "glide": "glide", "let_go": "ledge_hang"}
NAMING_EVENTS = "ignore", "meet", "base"
EVENTS = (
    *_CALLS,
    *NAMING_EVENTS,
    "settings",
    "forward",
    "turn",
    "displace",
    "seconds",
    "impulse",
    "force",
    "remove_move",
)


def _colour(given: Any) -> Any:
    return [*(byte / 255 for byte in bytes.fromhex(given[1:])), 1] if isinstance(given, str) else given


class Walker:
    def __init__(self, name: str, given: Json, client: int, setting_names: list[str]) -> None:
        self.name, self._client, self._setting_names = name, client, setting_names
        require_staged("it", given, (*setting_names, *_PARAMETERS, *_MADE_WITH, *_OWN_KEYS, "moves"))
        keywords = {key: given[key] for key in (*_MADE_WITH, *setting_names) if key in given}
        if "colour" in given:
            keywords["colour"] = _colour(given["colour"])
        self.character = Character(client, **keywords)
        self._moves: dict[Move, dict[str, float]] = {}
        self._change_moves(given)
        for key in ("gravity", "up", "plane_normal"):
            if key in given:
                _CALLS[key](self.character, given[key])
        self._drive = {"forward": 0.0, "turn": 0.0}
        self._force: Vector | None = None

    def _bring(self, move: Move, **parameters: float) -> None:
        if move not in MOVES:
            raise InvalidArgument(f"the move {move!r} cannot be staged under PyBullet")
        if parameters or move not in self._moves:
            self._moves[move] = {**self._moves.get(move, {}), **parameters}
            self.character.add_move(move, **self._moves[move])

    def _change_moves(self, given: Json) -> None:
        for move in given.get("moves", ()):
            self._bring(move)
        for move in MOVES:
            if parameters := {
                name: given[key] for key, (of, name) in _PARAMETERS.items() if of == move and key in given
            }:
                self._bring(move, **parameters)

    def apply(self, key: str, event: Json, named: dict[str, int]) -> None:
        character, value, at = self.character, event[key], {"physicsClientId": self._client}
        if key in ("move", "displace", "velocity", "reset"):
            self._drive = {"forward": 0, "turn": 0}
        if key in _BRINGS:
            self._bring(_BRINGS[key])
        if key in _CALLS:
            _CALLS[key](character, value)
        elif key == "settings":
            require_staged("it", value, (*self._setting_names, *_PARAMETERS, "moves"))
            character.configure(**{name: value[name] for name in self._setting_names if name in value})
            self._change_moves(value)
        elif key == "remove_move" and self._moves.pop(value, None) is not None:
            character.remove_move(value)
        elif key in self._drive:
            self._drive[key] = value
            character.drive(**self._drive)
        elif key == "displace":
            character.displace(value, event["seconds"])
        elif key == "base":
            character.set_base(None if value is None else named[value])
        elif key in ("ignore", "meet"):
            character.ignore(named[value], ignore=key == "ignore")
        elif key == "impulse":
            kick(character.body, value, character.settings["mass"], **at)
        elif key == "force":
            self._force = value if any(value) else None

    def renew_force(self) -> None:
        """Bullet drops forces after each step."""
        if self._force:
            body = self.character.body
            centre, _ = pybullet.getBasePositionAndOrientation(body, self._client)
            pybullet.applyExternalForce(body, -1, self._force, centre, pybullet.WORLD_FRAME, self._client)


def kick(body: int, impulse: Vector, mass: float, **at: int) -> None:
    velocity, _ = pybullet.getBaseVelocity(body, **at)
    pybullet.resetBaseVelocity(body, [v + i / mass for v, i in zip(velocity, impulse, strict=True)], **at)
