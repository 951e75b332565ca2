"""The work that runs took, in a few figures a side, and their journals."""

import itertools
from typing import Any

import numpy as np
import pandas as pd
import xarray as xr

from swjax.analysis.tallies import in_parts
from swjax.ensemble import metrics
from swjax.ensemble.storage import battle_of
from swjax.ensemble.study.reading import Study
from swjax.ensemble.table import with_seed_dimension


def workload(runs: xr.Dataset | Study) -> dict[str, dict[str, float]]:
    """Means over the runs, by figure and side. Units by tier are means over the battle's time."""
    sums: dict[str, Any] = {}
    counts: dict[str, Any] = {}
    for part in in_parts(runs, ["ticks", "duration_s", *metrics.VARIABLES]):
        for name, each in _figures(part).items():
            others = [dim for dim in each.dims if dim != "side"]
            sums[name] = sums.get(name, 0) + each.sum(others)
            counts[name] = counts.get(name, 0) + each.count(others)
    return {name: (sums[name] / counts[name]).to_series().to_dict() for name in sums}


def _figures(runs: xr.Dataset) -> dict[str, xr.DataArray]:
    figures = {}
    if "pairs_tested" in runs:
        figures["pairs_tested_per_tick"] = runs["pairs_tested"] / runs["ticks"]
    if "tier_units" in runs:
        lasts = runs["time"] <= runs["duration_s"]
        by_tier = runs["tier_units"].where(lasts).mean("time")
        figures |= {f"{tier}_units": by_tier.sel(tier=tier) for tier in runs["tier"].values}
        figures["aggregated_units"] = runs["aggregated_units"].where(lasts).mean("time")
        figures["flips_per_min"] = runs["flips_per_min"]
        steps = runs["steps"].isel(time=-1)
        figures["widened"] = steps.sel(step="widened")
        if runs["budget_headroom"].notnull().any():
            figures |= {k: runs[k] for k in ("budget_headroom", "saturated_s", "over_budget_s")}
            figures |= {step: steps.sel(step=step) for step in runs["step"].values[1:]}
    return figures


def workload_rows(runs: xr.Dataset | Study) -> list[list[str]]:
    """The same, as a table's rows."""
    return [
        [name.replace("_", " "), *(f"{n:,.{0 if abs(n) >= 100 else 2}f}" for n in by_side.values())]
        for name, by_side in workload(runs).items()
    ]


def journal(runs: xr.Dataset) -> pd.DataFrame:
    """Each run's steps of the thrash guard, the budget and the governor, in order of time.

    Those of the guard and the budget are counted over the interval of the results that ends at
    `time_s`, and `amount` is a number of units. For a governor's step it is the new stagger.
    """
    timetable = battle_of(runs.assign_attrs(own_rules="")).get("engine.stagger") or []
    runs = with_seed_dimension(runs)
    ends = [runs[name].values for name in ("seed", "ticks", "duration_s")]
    rows = [
        (seed, step["from_tick"] * duration_s / ticks, "", "stagger", step["factor"])
        for before, step in itertools.pairwise([{"factor": 1}, *timetable])
        if step["factor"] != before["factor"]
        for seed, ticks, duration_s in zip(*ends, strict=True)
        if step["from_tick"] < ticks
    ]
    if "steps" in runs:
        so_far = runs["steps"].transpose("seed", "time", "side", "step")
        taken = np.diff(so_far.values, axis=1, prepend=0)
        places = zip(so_far.dims, taken.nonzero(), strict=True)
        rows += zip(*(runs[dim].values[at] for dim, at in places), taken[taken != 0], strict=True)
    table = pd.DataFrame(rows, columns=["seed", "time_s", "side", "step", "amount"])
    return table.sort_values(["seed", "time_s"], kind="stable", ignore_index=True)
