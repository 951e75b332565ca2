"""Counts of how often each value came up. They add over parts, exactly and in any order."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
import xarray as xr
from numpy.typing import NDArray

from swjax.analysis import intervals
from swjax.analysis.intervals import Estimate
from swjax.analysis.quantities import in_runs
from swjax.ensemble.study.reading import Study

_SUMMED_UP = ("winner", "ending", "duration_s", "lost_units", "lost_vehicles", "lost_men")
_STOCKS = ("start_units", "start_vehicles", "start_men")


class Tally:
    """Its memory grows with the distinct values, of which a battle allows few, not with runs."""

    def __init__(self) -> None:
        self._counts: dict[Any, int] = {}

    def add(self, values: Any) -> None:
        distinct, counts = np.unique(values, return_counts=True)
        for value, count in zip(distinct.tolist(), counts.tolist(), strict=True):
            self._counts[value] = self._counts.get(value, 0) + count

    def count(self, value: Any) -> int:
        return self._counts.get(value, 0)

    @property
    def runs(self) -> int:
        return sum(self._counts.values())

    def mean(self) -> Estimate:
        values, counts = self._sorted()
        return intervals.mean(values, counts=counts)

    def quantiles(self, shares: Sequence[float]) -> list[float]:
        values, counts = self._sorted()
        return list(np.quantile(values, shares, weights=counts, method="inverted_cdf").tolist())

    def _sorted(self) -> tuple[NDArray[Any], NDArray[Any]]:
        values = sorted(self._counts)
        return np.array(values), np.array([self._counts[each] for each in values])


def in_parts(runs: xr.Dataset | Study, variables: Iterable[str] = ()) -> Iterator[xr.Dataset]:
    """Runs in memory as one part, or some variables of a study's: by default, its outcomes."""
    if isinstance(runs, xr.Dataset):
        return iter([runs])
    runs.require_whole()
    return runs.in_parts([n for n in variables or (*_SUMMED_UP, *_STOCKS) if n in runs.variables])


def by_point(
    runs: xr.Dataset | Study, names: Sequence[str], points: int
) -> tuple[list[dict[str, Estimate]], int]:
    """Named outcomes at the first points of a sweep, and how many runs the clock cut off."""
    tallies, cut_off = [{name: Tally() for name in names} for _ in range(points)], 0
    for part in in_parts(runs):
        cut_off += int((part["ending"] == "time").sum())
        point = part["point"].broadcast_like(part["winner"]).transpose(..., "seed").values.ravel()
        outcomes = {name: in_runs(part, name).ravel() for name in names}
        for at, rows in pd.Series(point).groupby(point).indices.items():
            for name, values in outcomes.items() if at < points else ():
                tallies[at][name].add(values[rows])

    def estimate(name: str, tally: Tally) -> Estimate:
        is_rate = name.startswith("wins.")
        return intervals.rate(tally.count(1), tally.runs) if is_rate else tally.mean()

    return [{n: estimate(n, each) for n, each in point.items()} for point in tallies], cut_off
