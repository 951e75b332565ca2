"""A Dataset of runs as a table with one row a run, and back."""

import itertools
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd
import xarray as xr

from swjax.scenario.errors import InputError


def to_table(runs: xr.Dataset) -> pd.DataFrame:
    """One row a run. A column such as `lost_units.us.m1a1.destroyed` names its place in a variable.

    A sweep's rows also hold their point and its factors. Columns of zeros for equipment that a
    side does not have are left out.
    """
    return pd.DataFrame(columns_of(with_seed_dimension(runs)), copy=False)


def columns_of(runs: xr.Dataset, *, all_of_them: bool = False) -> dict[str, Any]:
    """The table's arrays by name. With `all_of_them`, the names do not depend on the values."""
    run_dims = _run_dims(runs)
    labels = [*run_dims, *factors_of(runs)]
    grid = xr.broadcast(*(runs[name].reset_coords(drop=True) for name in labels))
    columns = {name: each.values.ravel() for name, each in zip(labels, grid, strict=True)}
    for variable in _by_seed(runs):
        values = variable.transpose(..., *run_dims).values
        possible = None if all_of_them else _possible(runs, variable)
        for name, place in _columns(runs, str(variable.name), variable.dims[len(run_dims) :]):
            if possible is None or possible[place] or values[place].any():
                columns[name] = values[place].ravel()
    return columns


def factors_of(runs: xr.Dataset) -> list[str]:
    """The paths that a sweep varied."""
    return [str(n) for n, each in runs.coords.items() if each.dims == ("point",) and n != "point"]


def with_seed_dimension(runs: xr.Dataset) -> xr.Dataset:
    """Runs, even if one was selected by its seed alone. There must be at least one."""
    if "seed" not in runs.coords or not runs["seed"].size:
        raise InputError("there are no runs here; select at least one seed")
    if "seed" in runs.dims:
        return runs
    by_point = {name: runs.variables[name] for name in ["changes"] if name in runs}
    return runs.expand_dims("seed").assign(by_point)


def _run_dims(runs: xr.Dataset) -> list[str]:
    return ["point", "seed"] if "point" in runs.dims else ["seed"]


def _by_seed(runs: xr.Dataset) -> list[xr.DataArray]:
    variables = (each for each in runs.reset_coords().data_vars.values() if "seed" in each.dims)
    return [
        each.broadcast_like(runs[_run_dims(runs)]).transpose(*_run_dims(runs), ...)
        for each in variables
    ]


def _columns(
    labels: xr.Dataset, variable: str, dims: tuple[Any, ...]
) -> Iterator[tuple[str, tuple[int, ...]]]:
    axes = [labels[dim].values.tolist() for dim in dims]
    for names, place in zip(itertools.product(*axes), np.ndindex(*map(len, axes)), strict=True):
        yield ".".join([variable, *(str(name).removesuffix(".0") for name in names)]), place


def _possible(runs: xr.Dataset, variable: xr.DataArray) -> Any:
    run_dims = _run_dims(runs)
    possible = xr.ones_like(variable.isel(dict.fromkeys(run_dims, 0), drop=True), bool)
    stocks = [runs[name] for name in ("start_units", "start_rounds") if name in runs]
    if "start_units" in runs and runs.sizes.get("side") == 2 and "unit_type" in runs.dims:
        stocks.append(stocks[0].roll(side=1).rename(unit_type="target_type"))
    for stock in stocks:
        held = (stock > 0).any([dim for dim in run_dims if dim in stock.dims])
        if set(held.dims) <= set(possible.dims):
            possible = possible & held.reindex_like(possible, fill_value=True)
    return possible.values


def layout_of(runs: xr.Dataset, columns: Iterable[str]) -> dict[str, Any]:
    """All that a table leaves out, as plain data."""
    variables = {
        each.name: {"dims": each.dims, "dtype": str(each.dtype), "attrs": each.attrs}
        for each in _by_seed(runs)
    }
    return {
        "order": list(runs),
        "columns": list(columns),
        "by_seed": variables,
        "shared": runs.drop_dims("seed").to_dict(),
    }


def from_table(table: pd.DataFrame, layout: dict[str, Any]) -> xr.Dataset:
    """The inverse of `to_table` and `layout_of`."""
    runs, table = xr.Dataset.from_dict(layout["shared"]), table[layout["columns"]]
    run_dims = _run_dims(runs)
    runs["seed"] = table["seed"].unique() if "point" in run_dims else table["seed"].to_numpy()
    if "point" in run_dims:  # whatever order the rows have been sorted into since
        rows = pd.MultiIndex.from_product([runs[dim].values for dim in run_dims])
        table = table.set_index(run_dims).loc[rows]
    for name, form in layout["by_seed"].items():
        values = np.zeros([runs.sizes[dim] for dim in form["dims"]], form["dtype"])
        by_place = values.reshape(len(table), *values.shape[len(run_dims) :])
        for column, place in _columns(runs, name, form["dims"][len(run_dims) :]):
            if column in table or not place:
                np.moveaxis(by_place, 0, -1)[place] = table[column].to_numpy()
        runs[name] = (form["dims"], values, form["attrs"])
    runs = runs.set_coords([name for name in runs if name not in layout["order"]])
    return xr.Dataset({name: runs[name] for name in layout["order"]}, runs.coords, runs.attrs)
