"""`run`: a battle, many times."""

from typing import Any

import numpy as np
import xarray as xr

from swjax.engine.battle import Battle
from swjax.ensemble.batch import Batch, Positions
from swjax.ensemble.effort import Effort
from swjax.ensemble.lanes import Collector, Job, run_here
from swjax.ensemble.placement import CLUSTER, running_on
from swjax.ensemble.points import Design, batch_of, by_point
from swjax.ensemble.progress import Meter, show_progress
from swjax.ensemble.results import Results
from swjax.ensemble.segment import Task
from swjax.scenario.errors import InputError
from swjax.scenario.loading import File, as_battle
from swjax.scenario.recipes import recipe_of
from swjax.scenario.seeds import Seeds, read_seeds
from swjax.scenario.source import source_of

DEFAULT_SEEDS = 1024


def run(
    battle: Battle | File,
    seeds: Seeds = DEFAULT_SEEDS,
    *,
    chunk: int | None = None,
    device: str | None = None,
    client: Any = None,
    progress: bool = True,
) -> xr.Dataset:
    """Fight a battle once for each seed, on all local GPUs or else on all the CPU's cores.

    `seeds` is a count (0 to N-1), a range or a list. `chunk` is how many runs advance together on
    a device, by default as many as suit it. `device` and `client` are as for `running_on`. None of
    the three changes a result. Each variable of the Dataset has a `description` attribute.
    """
    with running_on(device, client):
        return run_design(as_battle(battle), None, seeds, chunk, progress)


def run_design(
    battle: Battle, design: Design | None, seeds: Seeds, chunk: int | None, progress: bool
) -> xr.Dataset:
    """Every point of a design on the same seeds or, without one, the battle as it is."""
    source, numbers = source_of(battle), read_seeds(seeds)
    with show_progress(progress) as meter:
        batch = batch_of(source, design, numbers, meter)
        results = Results(source, batch)
        how_run = execute(batch, results.collect, meter, chunk=chunk)
    runs = results.dataset(how_run | recipe_of(source, editable=design is not None))
    return runs if design is None else by_point(runs, design)


def execute(
    batch: Batch,
    collect: Collector,
    meter: Meter,
    task: Task | None = None,
    chunk: int | None = None,
    most_runs: int = 0,
    *,
    positions: Positions | None = None,
    effort: Effort | None = None,
) -> dict[str, Any]:
    """Run a batch, or some positions in it. Returns where it ran, and the seconds that it took.

    `most_runs` is the size of a larger batch to come, which can then share the program.
    """
    check_chunk(chunk)
    positions = np.arange(len(batch.seeds)) if positions is None else positions
    job = Job(batch, positions, (task or Task())._replace(varied=batch.varied), chunk, most_runs)
    effort = effort or Effort()
    if cluster := CLUSTER.get():
        from swjax.ensemble.cluster import run_on_cluster  # Dask is an extra

        run_on_cluster(cluster, job, collect, meter, effort)
    else:
        run_here(job, collect, meter, effort)
    return effort.as_attributes()


def check_chunk(chunk: int | None) -> None:
    """Refuse a chunk of no runs."""
    if chunk is not None and chunk < 1:
        raise InputError(f"chunk: must be 1 or more, not {chunk}")
