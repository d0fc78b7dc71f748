"""What the parts of `Character` share."""

from typing import TYPE_CHECKING

from ._link import Link

if TYPE_CHECKING:
    from ._going import Surveyed


class Handle:
    _link: Link
    _id: int
    _surveyed: "Surveyed | None" = None

    def _ask(self, command: str, *numbers: float) -> list[float]:
        return self._link.ask(command, self._id, *numbers)
