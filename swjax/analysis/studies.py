"""`run_study`: a run or a sweep that keeps its results in a folder."""

from pathlib import Path
from typing import Any

from swjax.analysis import sweeps
from swjax.engine.battle import Battle
from swjax.ensemble.placement import running_on
from swjax.ensemble.study.reading import Study
from swjax.ensemble.study.writing import begin_study
from swjax.scenario.errors import InputError
from swjax.scenario.loading import File, as_battle
from swjax.scenario.seeds import Seeds


def run_study(
    battle: Battle | File,
    folder: File,
    seeds: Seeds,
    *,
    factors: sweeps.AnyFactors | None = None,
    design: sweeps.Kind = "grid",
    points: int | None = None,
    design_seed: int = 0,
    overwrite: bool = False,
    chunk: int | None = None,
    device: str | None = None,
    client: Any = None,
    progress: bool = True,
) -> Study:
    """As `run` or, with `factors`, as `sweep`, but runs go to a new folder as they end.

    They need not fit in memory, and `resume` finishes the study if it is interrupted.
    """
    if factors is None and (design != "grid" or points is not None):
        raise InputError("a design and its points need factors")
    with running_on(device, client):
        battle, listed = as_battle(battle), None
        if factors is not None:
            listed = sweeps.design_points(battle, factors, design, points, design_seed)
        return begin_study(
            battle, listed, seeds, Path(folder), overwrite=overwrite, chunk=chunk, progress=progress
        )
