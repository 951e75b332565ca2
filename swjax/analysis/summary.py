"""Win rates, losses and duration over an ensemble, with their uncertainty."""

import collections
import dataclasses
from collections.abc import Iterator
from typing import Any

import xarray as xr

from swjax.analysis.intervals import Estimate, rate
from swjax.analysis.tallies import Tally, in_parts
from swjax.analysis.variation import Variation, split_variation
from swjax.engine.state import Ending
from swjax.ensemble.results import DRAW
from swjax.ensemble.study.reading import Study
from swjax.ensemble.table import with_seed_dimension
from swjax.scenario.errors import InputError

_MEASURES = ("units", "vehicles", "men")


@dataclasses.dataclass(frozen=True)
class Amount:
    """A mean over runs, and the span that holds the middle 90% of single runs."""

    mean: Estimate
    spread: tuple[float, float]


@dataclasses.dataclass(frozen=True)
class SideLosses:
    """What one side lost, and of how many."""

    units: Amount
    vehicles: Amount
    men: Amount
    units_by_fate: dict[str, float]
    at_start: dict[str, float]  # of units, vehicles and men; their mean if uncertain


@dataclasses.dataclass(frozen=True)
class Summary:
    """An ensemble in a few figures. Intervals are 95%."""

    runs: int
    wins: dict[str, Estimate]
    endings: dict[str, Estimate]
    losses: dict[str, SideLosses]
    duration_s: Amount
    variation: dict[str, Variation]  # by outcome; empty unless there were uncertain inputs

    @property
    def cut_off_share(self) -> float:
        """The share of runs that the clock stopped. If any, the duration is a lower bound."""
        return self.endings["time"].value

    def _repr_html_(self) -> str:
        from swjax.view.tables import summary_html

        return summary_html(self)


def summarise(runs: xr.Dataset | Study) -> Summary:
    """Summarise what `run` returned, any selection of its seeds, or a study, part by part."""
    if runs.design if isinstance(runs, Study) else "point" in runs.dims:
        raise InputError("summarise takes one point of a sweep; select it with .sel(point=K)")
    runs = runs if isinstance(runs, Study) else with_seed_dimension(runs)
    tallies: dict[Any, Tally] = collections.defaultdict(Tally)
    for part in in_parts(runs):
        sides, fates = part["side"].values.tolist(), part["fate"].values.tolist()
        for key, values in _by_run(part):
            tallies[key].add(values)
    count = tallies["winner"].runs
    endings = [ending.name.lower() for ending in Ending if ending != Ending.RUNNING]

    def shares(variable: str, names: list[str]) -> dict[str, Estimate]:
        return {name: rate(tallies[variable].count(name), count) for name in names}

    def losses_of(side: str) -> SideLosses:
        return SideLosses(
            **{each: _amount(tallies[side, f"lost_{each}"]) for each in _MEASURES},
            units_by_fate={fate: tallies[side, fate].mean().value for fate in fates},
            at_start={each: tallies[side, f"start_{each}"].mean().value for each in _MEASURES},
        )

    return Summary(
        runs=count,
        wins=shares("winner", [*sides, DRAW]),
        endings=shares("ending", endings),
        losses={side: losses_of(side) for side in sides},
        duration_s=_amount(tallies["duration_s"]),
        variation=split_variation(runs),
    )


def _by_run(runs: xr.Dataset) -> Iterator[tuple[Any, Any]]:
    for name in ("winner", "ending", "duration_s"):
        yield name, runs[name].values
    for side in runs["side"].values.tolist():
        own = runs.sel(side=side)
        for each in _MEASURES:
            yield (side, f"lost_{each}"), own[f"lost_{each}"].sum(["unit_type", "fate"]).values
            yield (side, f"start_{each}"), own[f"start_{each}"].sum("unit_type").values
        by_fate = own["lost_units"].sum("unit_type")
        for fate in runs["fate"].values.tolist():
            yield (side, fate), by_fate.sel(fate=fate).values


def _amount(tally: Tally) -> Amount:
    low, high = tally.quantiles([0.05, 0.95])
    return Amount(tally.mean(), (low, high))
