"""What Amble raises."""


class AmbleError(Exception):
    """The base of Amble's exceptions."""


class InvalidArgument(AmbleError, ValueError):
    """A value has the wrong form, is out of range, or names nothing."""


class CharacterRemoved(AmbleError):
    """The character's body was removed, or the simulation was reset."""
