"""Running until an interval is as narrow as asked."""

import math
from collections.abc import Mapping

import xarray as xr

from swjax.analysis import intervals
from swjax.analysis.quantities import check_name, in_runs
from swjax.engine.battle import Battle
from swjax.ensemble.effort import combined
from swjax.ensemble.running import run
from swjax.scenario.errors import InputError
from swjax.scenario.loading import File, as_battle
from swjax.scenario.seeds import Seeds, read_seeds
from swjax.scenario.source import source_of

DEFAULT_MOST_SEEDS = 1_000_000
_FIRST_SEEDS = 256  # fewer could miss a rare outcome, and so stop with false confidence
_MOST_GROWTH = 8


def run_until(
    battle: Battle | File,
    half_widths: Mapping[str, float],
    seeds: Seeds = DEFAULT_MOST_SEEDS,
    *,
    chunk: int | None = None,
    progress: bool = True,
) -> xr.Dataset:
    """Run seeds in order until each outcome's 95% interval is within +- its half width.

    If the seeds run out first, the attribute `precision_reached` is 0.
    """
    battle, numbers = as_battle(battle), read_seeds(seeds)
    for name, wanted in half_widths.items():
        check_name(name, list(source_of(battle).scenario.sides))
        if not wanted > 0:
            raise InputError(f"{name}: the half width must be above 0, not {wanted}")
    runs = run(battle, numbers[:_FIRST_SEEDS], chunk=chunk, progress=progress)
    while (excess := _excess(runs, half_widths)) > 1 and (done := runs.sizes["seed"]) < len(
        numbers
    ):
        needed = math.ceil(done * min(1.05 * excess**2, _MOST_GROWTH))
        more = run(
            battle, numbers[done : max(needed, done + _FIRST_SEEDS)], chunk=chunk, progress=progress
        )
        spent = combined([runs.attrs, more.attrs])
        spent["unit_ticks"] = runs.attrs["unit_ticks"] + more.attrs["unit_ticks"]
        runs = xr.concat(
            [runs, more],
            "seed",
            data_vars="minimal",
            join="exact",
            compat="equals",
            coords="minimal",
        ).assign_attrs(spent)
    return runs.assign_attrs(precision_reached=int(excess <= 1))


def _excess(runs: xr.Dataset, half_widths: Mapping[str, float]) -> float:
    """The widest interval, as a multiple of what was asked for."""
    found = {name: intervals.of_outcome(name, in_runs(runs, name)) for name in half_widths}
    ratios = [(each.high - each.low) / 2 / half_widths[name] for name, each in found.items()]
    return max((math.inf if math.isnan(each) else each for each in ratios), default=0)
