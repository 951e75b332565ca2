"""Outcomes by name, such as `wins.us`, `losses.iraq` and `duration_s`."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
import xarray as xr
from jax import Array
from numpy.typing import NDArray

from swjax.engine.battle import NONE
from swjax.engine.state import State
from swjax.ensemble.results import DRAW
from swjax.ensemble.segment import Report
from swjax.scenario.errors import InputError, unknown
from swjax.scenario.schema import LOSS_KINDS

Of = str | Callable[[State], Array]  # a name, or the user's own function of the final state


def names_for(sides: Sequence[str]) -> list[str]:
    """Every outcome of a battle between these sides."""
    losses = [f"{kind}.{side}" for kind in LOSS_KINDS for side in sides]
    return [*(f"wins.{side}" for side in (*sides, DRAW)), *losses, "duration_s"]


def headline_names(sides: Sequence[str]) -> list[str]:
    """The few outcomes that tables show unless told otherwise."""
    return [*(f"{kind}.{side}" for kind in ("wins", "losses") for side in sides), "duration_s"]


def check_name(name: str, sides: Sequence[str]) -> str:
    """The name, if it is that of an outcome."""
    name = "duration_s" if name == "duration" else name
    if name not in names_for(sides):
        raise InputError(unknown("outcome", name, names_for(sides)))
    return name


class Quantities(NamedTuple):
    """Some outcomes of a battle, to be read from a program's reports."""

    wanted: tuple[Of, ...]
    sides: tuple[str, ...]

    @classmethod
    def of(cls, wanted: Of | Sequence[Of], sides: Sequence[str]) -> "Quantities":
        listed = [wanted] if isinstance(wanted, str) or callable(wanted) else wanted
        return cls(tuple(e if callable(e) else check_name(e, sides) for e in listed), tuple(sides))

    @property
    def measures(self) -> tuple[Callable[[State], Array], ...]:
        """The functions that the program itself must evaluate."""
        return tuple(each for each in self.wanted if callable(each))

    def read(self, reports: Report) -> list[Any]:
        """Each outcome, by run. It serves NumPy's arrays and JAX's alike."""
        return [self._read(each, reports) for each in self.wanted]

    def _read(self, wanted: Of, reports: Report) -> Any:
        if callable(wanted):
            return reports.measures[:, self.measures.index(wanted)]
        outcome, (kind, _, side) = reports.outcome, wanted.partition(".")
        if kind == "duration_s":
            return outcome.duration_ms / 1000
        index = NONE if side == DRAW else self.sides.index(side)
        if kind == "wins":
            return 1.0 * (outcome.winner == index)
        return 1.0 * getattr(outcome.sides, LOSS_KINDS[kind])[:, index].sum((1, 2))


def in_runs(runs: xr.Dataset, name: str) -> NDArray[np.float64]:
    """A named outcome of each run in a Dataset."""
    kind, _, side = check_name(name, runs["side"].values.tolist()).partition(".")
    if kind == "duration_s":
        values = runs["duration_s"]
    elif kind == "wins":
        values = runs["winner"] == side
    else:
        values = runs[LOSS_KINDS[kind]].sel(side=side).sum(["unit_type", "fate"])
    return np.asarray(values.transpose(..., "seed"), float)
