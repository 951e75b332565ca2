"""Win rates, losses and duration over an ensemble, with their uncertainty."""

import dataclasses
from typing import Any

import numpy as np
import xarray as xr

from swjax.analysis.intervals import Estimate, mean, rate
from swjax.analysis.variation import Variation, split_variation
from swjax.engine.state import Ending
from swjax.ensemble.results import DRAW
from swjax.ensemble.table import with_seed_dimension
from swjax.scenario.errors import InputError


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


def summarise(runs: xr.Dataset) -> Summary:
    """Summarise what `run` returned, or any selection of its seeds."""
    if "point" in runs.dims:
        raise InputError("summarise takes one point of a sweep; select it with .sel(point=K)")
    runs = with_seed_dimension(runs)
    count, sides = runs.sizes["seed"], runs["side"].values.tolist()
    endings = [ending.name.lower() for ending in Ending if ending != Ending.RUNNING]

    def shares(variable: str, names: list[str]) -> dict[str, Estimate]:
        return {name: rate(int((runs[variable] == name).sum()), count) for name in names}

    return Summary(
        runs=count,
        wins=shares("winner", [*sides, DRAW]),
        endings=shares("ending", endings),
        losses={side: _side_losses(runs.sel(side=side)) for side in sides},
        duration_s=_amount(runs["duration_s"].values),
        variation=split_variation(runs),
    )


def _side_losses(side: xr.Dataset) -> SideLosses:
    measures = ("units", "vehicles", "men")
    by_fate = side["lost_units"].sum("unit_type").mean("seed")
    return SideLosses(
        **{
            each: _amount(side[f"lost_{each}"].sum(["unit_type", "fate"]).values)
            for each in measures
        },
        units_by_fate=dict(
            zip(by_fate["fate"].values.tolist(), by_fate.values.tolist(), strict=True)
        ),
        at_start={each: float(side[f"start_{each}"].sum("unit_type").mean()) for each in measures},
    )


def _amount(values: Any) -> Amount:
    low, high = np.quantile(values, [0.05, 0.95], method="inverted_cdf").tolist()
    return Amount(mean(values), (low, high))
