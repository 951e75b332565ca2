"""`run`: a battle, many times."""

import time

import xarray as xr

from swjax.engine.battle import Battle
from swjax.ensemble.batch import Batch
from swjax.ensemble.devices import describe, plan_runs
from swjax.ensemble.lanes import Collector, run_lanes
from swjax.ensemble.progress import Meter, show_progress
from swjax.ensemble.results import Results
from swjax.ensemble.segment import Task
from swjax.scenario.errors import InputError
from swjax.scenario.loading import File, as_battle
from swjax.scenario.seeds import Seeds, read_seeds
from swjax.scenario.source import source_of

DEFAULT_SEEDS = 1024


def run(
    battle: Battle | File,
    seeds: Seeds = DEFAULT_SEEDS,
    *,
    chunk: int | None = None,
    progress: bool = True,
) -> xr.Dataset:
    """Fight a battle once for each seed, on JAX's default device.

    `seeds` is a count (0 to N-1), a range or a list. `chunk` is how many runs advance together,
    by default as many as suit the device; it changes no result. Each variable of the Dataset has
    a `description` attribute.
    """
    source, numbers = source_of(as_battle(battle)), read_seeds(seeds)
    with show_progress(progress) as meter:
        if source.is_uncertain:
            meter.begin("Drawing inputs", len(numbers))
        batch = Batch(source, numbers, report=meter.advance if source.is_uncertain else None)
        results = Results(source, batch)
        return results.dataset(numbers, execute(batch, results.collect, meter, chunk=chunk))


def execute(
    batch: Batch,
    collect: Collector,
    meter: Meter,
    task: Task | None = None,
    chunk: int | None = None,
    most_runs: int = 0,
) -> dict[str, str | float]:
    """Run a batch to its end. Returns where it ran, and the seconds that it took.

    `most_runs` is the size of a larger batch to come, which can then share the program.
    """
    if chunk is not None and chunk < 1:
        raise InputError(f"chunk: must be 1 or more, not {chunk}")
    start_s = time.perf_counter()
    meter.begin("Compiling")
    task = (task or Task())._replace(varied=batch.varied)
    plan = plan_runs(task, batch.battle, max(len(batch.seeds), most_runs), chunk)
    compiled_s = time.perf_counter()
    meter.begin(f"Running on {describe(plan.device)}", len(batch.seeds))
    tick_times = run_lanes(plan, batch, collect, meter.advance)
    return {
        "backend": plan.device.platform,
        "device": describe(plan.device),
        "compile_s": compiled_s - start_s,
        "run_s": time.perf_counter() - compiled_s,
        "chunk": plan.chunk,
        **tick_times.as_attributes(),
    }
