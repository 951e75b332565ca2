"""The points of a design, as runs of one batch and as a dimension of results."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np
import xarray as xr
from numpy.typing import NDArray

from swjax.ensemble.batch import Batch
from swjax.ensemble.progress import Meter
from swjax.ensemble.results import Runs
from swjax.scenario.numbers import domain_at
from swjax.scenario.paths import plain, split
from swjax.scenario.seeds import check_run_count
from swjax.scenario.source import ScenarioSource

Design = list[dict[str, Any]]  # each point's changes, by dotted path


def batch_of(
    source: ScenarioSource, design: Design | None, seeds: NDArray[np.uint32], meter: Meter
) -> Batch:
    """Numbers go to the batch run by run, which spares building the battle for most of them."""
    if design is None and not source.is_uncertain:
        return Batch(source, seeds)
    design, runs_each = design or [{}], seeds.shape[-1]
    check_run_count(len(design) * runs_each)
    numbers = {path: _as_numbers(path, [each[path] for each in design]) for path in design[0]}
    columns = {
        path: np.repeat(each, runs_each) for path, each in numbers.items() if each is not None
    }
    others = [{path: each[path] for path in each if path not in columns} for each in design]
    meter.begin("Building" if design[0] else "Drawing inputs", len(design) * runs_each)
    return Batch(source, seeds, others, columns, report=meter.advance)


def factor_labels(design: Design) -> dict[str, NDArray[Any]]:
    """By path, a number or a text for each point."""
    labels = {}
    for path in design[0]:
        values = [each[path] for each in design]
        texts = (each if isinstance(each, str) else json.dumps(plain(each)) for each in values)
        numbers = _as_numbers(path, values)
        labels[path] = np.array(list(texts)) if numbers is None else numbers
    return labels


def by_point(runs: xr.Dataset, design: Design) -> xr.Dataset:
    """Fold runs that stand point after point along `seed` into `point` and `seed`."""
    shape = (len(design), runs.sizes["seed"] // len(design))
    variables: dict[Any, Any] = {
        name: (("point", *each.dims), each.values.reshape(*shape, *each.shape[1:]), each.attrs)
        if "seed" in each.dims
        else each.variable
        for name, each in runs.data_vars.items()
    }
    changes = [json.dumps(plain(each), ensure_ascii=False) for each in design]
    about = {"description": "the point's changes to the scenario, as JSON"}
    labels = {path: ("point", each) for path, each in factor_labels(design).items()}
    coords = dict(runs.isel(seed=slice(shape[1])).coords) | {"point": np.arange(len(design))}
    return Runs(variables | {"changes": ("point", changes, about)}, coords | labels, runs.attrs)


def _as_numbers(path: str, values: Sequence[Any]) -> NDArray[np.float64] | None:
    """A factor's values, if they are all plain numbers for a key that takes one."""
    if domain_at(tuple(split(path))) is None or any(isinstance(each, bool) for each in values):
        return None
    try:
        numbers = np.array([float(each) for each in values])
    except (TypeError, ValueError):
        return None
    return numbers if np.isfinite(numbers).all() else None
