"""What the parts of `Character` share."""

from ._link import Link


class Handle:
    _link: Link
    _id: int

    def _ask(self, command: str, *numbers: float) -> list[float]:
        return self._link.ask(command, self._id, *numbers)
