"""A battle whose program holds every switch, so that flipping one compiles nothing."""

import functools

import numpy as np

import swjax
from swjax.ensemble.batch import Batch
from swjax.ensemble.progress import show_progress
from swjax.ensemble.results import Results
from swjax.ensemble.running import execute
from swjax.scenario.recipes import recipe_of
from swjax.scenario.source import source_of
from tests.arms.arena import ALL_SWITCHES


def run_with(battle, changes, seeds, chunk):
    source, seeds = source_of(battle).edited(changes), np.arange(seeds, dtype=np.uint32)
    batch = Batch(source, seeds, like=[source.edited(ALL_SWITCHES).arrays()])
    results = Results(source, batch)
    with show_progress(False) as meter:
        how_run = execute(batch, results.collect, meter, chunk=chunk, most_runs=chunk)
    return results.dataset(how_run | recipe_of(source))


@functools.cache
def battalion(**engine):
    changes = {f"engine.{key}": value for key, value in engine.items()}
    return run_with(swjax.load("battalion"), changes, 2, chunk=2)
