"""The catalogue section of an imported scenario, as it grows."""

from typing import Any

import numpy as np

from swjax.scenario.catalogue import KINDS
from swjax.scenario.library import bundled_catalogue

SOURCE = "Imported figures, on a bundled entry's model estimates."


class Entries:
    def __init__(self) -> None:
        self.by_kind: dict[str, dict[str, Any]] = {kind: {} for kind in KINDS}

    def add(self, kind: str, wanted_name: str, entry: dict[str, Any]) -> str:
        """Returns its name, which no bundled entry and no different one has. None is left out."""
        entry, own = {k: v for k, v in entry.items() if v is not None}, self.by_kind[kind]
        unlike = [name for name, each in own.items() if each != entry]
        name = free_name(wanted_name, {*bundled_catalogue()[kind], *unlike})
        own[name] = entry
        return name


def free_name(wanted: str, taken: Any) -> str:
    """A valid name, numbered if need be."""
    first = "".join(c if c.isprintable() and c != "." else "_" for c in wanted.strip())[:72] or "_"
    name, number = first, 1
    while name in taken:
        number += 1
        name = f"{first}_{number}"
    return name


def within(value: float, low: float, high: float) -> float | int:
    """To four digits, as a file should show it."""
    rounded = float(np.clip(float(f"{value:.4g}"), low, high))
    return int(rounded) if rounded.is_integer() else rounded


def if_given(value: float, low: float, high: float) -> float | int | None:
    """Stochastic Warfare writes 0 for a figure that it does not have."""
    return within(value, low, high) if value else None
