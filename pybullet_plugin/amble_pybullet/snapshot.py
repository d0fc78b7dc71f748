"""Saving and restoring a world together with its characters."""

from dataclasses import dataclass, field
from typing import NamedTuple

import pybullet

from ._link import Client, Link, Setting, link_to
from .errors import AmbleError, InvalidArgument
from .records import read_details


class SavedCharacter(NamedTuple):
    settings: dict[str, Setting]
    state: bytes
    extras: list[float]
    trip: bytes
    enabled: bool


class SavedCharacters(NamedTuple):
    """What `saveState` leaves out, as plain data that fits any client whose world was built alike."""

    characters: list[SavedCharacter]
    pushes: bytes
    obstacles: bytes

    @classmethod
    def of(cls, link: Link) -> "SavedCharacters":
        characters = [
            SavedCharacter(
                link.name_settings(link.ask("settings", id_)),
                link.save(id_),
                link.ask("extras", id_),
                link.save(id_, "save_trip"),
                _is_enabled(link, id_),
            )
            for id_ in _character_ids(link)
        ]
        return cls(characters, link.send("pushes", b""), link.send("obstacles", b""))

    def restore(self, link: Link) -> None:
        for id_, saved in zip(_character_ids(link), self.characters, strict=True):
            if _is_enabled(link, id_) != saved.enabled:
                link.ask("enabled", id_, saved.enabled)
            link.ask_with_settings("configure", saved.settings, id_)
            link.restore(id_, saved.trip, "restore_trip")  # first, as ending a trip changes the input
            link.restore(id_, saved.state)
            link.ask("set_extras", id_, *saved.extras)
        link.send("set_pushes", self.pushes)
        link.send("set_obstacles", self.obstacles)


@dataclass(eq=False)
class Snapshot:
    """What `save_state` returns. It holds memory in the server until `discard` or a reset."""

    _link: Link = field(repr=False)
    _resets: int
    _state_id: int | None
    _ids: list[int] = field(repr=False)
    _characters: SavedCharacters = field(repr=False)

    def _is_held(self) -> bool:
        return self._state_id is not None and self._link.is_current() and self._link.resets() == self._resets

    def discard(self) -> None:
        if self._is_held():
            pybullet.removeState(self._state_id, physicsClientId=self._link.client)
        self._state_id = None


def _is_enabled(link: Link, character: int) -> bool:
    return read_details(link.ask("details", character), "").enabled


def _character_ids(link: Link) -> list[int]:
    return [int(number) for number in link.ask("characters")]


def save_state(client: Client = 0) -> Snapshot:
    """Calls `saveState`, and adds each character's state, input, goal and settings."""
    link = link_to(client)
    characters = SavedCharacters.of(link)
    state_id = pybullet.saveState(physicsClientId=link.client)
    return Snapshot(link, link.resets(), state_id, _character_ids(link), characters)


def restore_state(snapshot: Snapshot) -> None:
    """Goes back to a snapshot. The world must hold the same bodies, as for `restoreState`."""
    if not isinstance(snapshot, Snapshot):
        raise InvalidArgument("snapshot must be what save_state returned")
    link = snapshot._link
    if not snapshot._is_held():
        raise AmbleError("the snapshot was discarded, or its simulation was reset or disconnected")
    if _character_ids(link) != snapshot._ids:
        raise AmbleError("characters were added or removed after the snapshot")
    try:
        pybullet.restoreState(snapshot._state_id, physicsClientId=link.client)
    except pybullet.error:
        raise AmbleError(
            "restoreState failed: the world's bodies are not those of the snapshot, "
            "or a character has since stood on or ignored a loose body in maximal coordinates"
        ) from None
    snapshot._characters.restore(link)
