"""Amble's character controller for PyBullet: capsules that walk inside `stepSimulation`."""

from ._link import plugin_path, set_units_per_metre
from .character import Character
from .crowd import Crowd, CrowdContacts, CrowdState, CrowdTouches
from .errors import AmbleError, CharacterRemoved, InvalidArgument
from .records import AIR, STEEP, WALKABLE, Contact, Details, Event, Forecast, Ground, Hit, Landing, State
from .sight import character_ids
from .snapshot import Snapshot, restore_state, save_state
from .surfaces import set_surface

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
    "CrowdTouches",
    "Details",
    "Event",
    "Forecast",
    "Ground",
    "Hit",
    "InvalidArgument",
    "Landing",
    "Snapshot",
    "State",
    "character_ids",
    "plugin_path",
    "restore_state",
    "save_state",
    "set_surface",
    "set_units_per_metre",
]
