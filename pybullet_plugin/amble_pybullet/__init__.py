"""Amble's character controller for PyBullet: capsules that walk inside `stepSimulation`."""

from ._link import plugin_path, set_units_per_metre
from .character import Character
from .crowd import Crowd, CrowdContacts, CrowdState
from .errors import AmbleError, CharacterRemoved, InvalidArgument
from .records import AIR, STEEP, WALKABLE, Contact, Event, Ground, State
from .snapshot import Snapshot, restore_state, save_state

__all__ = [
    "AIR",
    "STEEP",
    "WALKABLE",
    "AmbleError",
    "Character",
    "CharacterRemoved",
    "Contact",
    "Crowd",
    "CrowdContacts",
    "CrowdState",
    "Event",
    "Ground",
    "InvalidArgument",
    "Snapshot",
    "State",
    "plugin_path",
    "restore_state",
    "save_state",
    "set_units_per_metre",
]
