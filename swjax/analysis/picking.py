"""Picking runs worth a look. In a sweep, each is judged among the runs of its own point.

Each returns the runs as a Dataset along `seed`, with `point` as a coordinate if they had one.
Its attribute `picked` says that they are no fair sample.
"""

from typing import Any

import numpy as np
import xarray as xr
from numpy.typing import NDArray
from scipy import stats

from swjax.analysis.quantities import in_runs
from swjax.ensemble.table import with_seed_dimension
from swjax.scenario.errors import InputError

Table = NDArray[Any]  # [point, seed]


def median_run(runs: xr.Dataset, of: str | None = None) -> xr.Dataset:
    """The most ordinary run: the commonest winner and ending, with middling losses and duration.

    With `of`, it is the most ordinary of those at the median of that outcome.
    """
    runs = _checked(runs)
    names = ["duration_s", *(f"losses.{side}" for side in runs["side"].values)]
    ranks = [stats.rankdata(_outcome(runs, name), axis=1) for name in names]
    oddness = sum(np.square(each - each.mean(1, keepdims=True)) for each in ranks)
    keys: list[Any] = [oddness, -_commonness(runs["ending"]), -_commonness(runs["winner"])]
    if of is not None:
        values = _outcome(runs, of)
        keys.append(values != np.quantile(values, 0.5, axis=1, method="lower", keepdims=True))
    return _taken(runs, np.lexsort(keys, axis=1)[:, :1]).assign_attrs(picked="median")


def extreme_runs(runs: xr.Dataset, of: str | None = None) -> xr.Dataset:
    """The runs with the lowest and the highest value of an outcome, in that order.

    By default that is the first side's margin: the enemy's share of units lost, less its own.
    """
    runs = _checked(runs)
    values = _margin(runs) if of is None else _outcome(runs, of)
    return _taken(runs, np.stack([values.argmin(1), values.argmax(1)], axis=1)).assign_attrs(
        picked="extreme"
    )


def upsets(runs: xr.Dataset, rarer_than: float = 0.25) -> xr.Dataset:
    """The runs won by the side that wins less often, if it wins under this share of them."""
    if not 0 < rarer_than <= 0.5:
        raise InputError(f"rarer_than: must be a share above 0 and up to 0.5, not {rarer_than}")
    runs = _checked(runs)
    won = np.array([_outcome(runs, f"wins.{side}") > 0 for side in runs["side"].values])
    shares = won.mean(2, keepdims=True)
    is_upset = (won & (shares < np.minimum(shares[::-1], rarer_than))).any(0)
    return _at(runs, *np.nonzero(is_upset)).assign_attrs(picked="upset")


def _checked(runs: xr.Dataset) -> xr.Dataset:
    runs = with_seed_dimension(runs)
    if "point" in runs.coords and "point" not in runs.dims and np.ptp(runs["point"].values):
        raise InputError("these runs were picked from several points; pick from the sweep itself")
    return runs


def _outcome(runs: xr.Dataset, name: str) -> Table:
    return np.atleast_2d(in_runs(runs, name))


def _table(variable: xr.DataArray) -> Table:
    return np.atleast_2d(variable.transpose(..., "seed").values)


def _commonness(variable: xr.DataArray) -> Table:
    """The share of a point's runs that have the same value as each."""
    matches = [_table(variable) == value for value in np.unique(variable)]
    return np.asarray(sum(each * each.mean(1, keepdims=True) for each in matches))


def _margin(runs: xr.Dataset) -> Table:
    share = runs["losses"] / runs["start_units"].sum("unit_type")
    return _table(share.isel(side=1) - share.isel(side=0))


def _taken(runs: xr.Dataset, positions: Table) -> xr.Dataset:
    return _at(runs, np.indices(positions.shape)[0].ravel(), positions.ravel())


def _at(runs: xr.Dataset, points: Table, positions: Table) -> xr.Dataset:
    if "point" not in runs.dims:
        return runs.isel(seed=positions)
    picked = runs.isel(point=xr.Variable("run", points), seed=xr.Variable("run", positions))
    return picked.swap_dims(run="seed")
