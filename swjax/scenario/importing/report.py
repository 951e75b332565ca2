"""What an import matched, changed and left out."""

import dataclasses
from typing import Literal, NamedTuple


class Match(NamedTuple):
    """Of an equipment's name to a weapon or a sensor. A weak one wants checking."""

    name: str
    entry: str | None
    by: Literal["your file", "assignment", "name", "weak", "nothing"]
    note: str = ""


@dataclasses.dataclass
class ImportReport:
    """Each finding stands once, in the order in which it was met."""

    matched: list[Match] = dataclasses.field(default_factory=list)
    changed: list[str] = dataclasses.field(default_factory=list)
    left_out: list[str] = dataclasses.field(default_factory=list)

    def match(self, found: Match) -> None:
        if found not in self.matched:
            self.matched.append(found)

    def change(self, note: str) -> None:
        if note not in self.changed:
            self.changed.append(note)

    def leave_out(self, note: str) -> None:
        if note not in self.left_out:
            self.left_out.append(note)
