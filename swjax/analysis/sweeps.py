"""`sweep`: a battle at every point of a design, on common seeds, in one program."""

import os
from collections.abc import Mapping, Sequence
from typing import Any, Literal

import pandas as pd
import xarray as xr

from swjax.analysis import designs
from swjax.analysis.designs import Factors
from swjax.engine.battle import Battle
from swjax.ensemble.placement import running_on
from swjax.ensemble.points import Design
from swjax.ensemble.running import run_design
from swjax.scenario.errors import InputError, unknown
from swjax.scenario.loading import File, as_battle
from swjax.scenario.seeds import Seeds
from swjax.scenario.source import source_of

type AnyFactors = Factors | Sequence[Mapping[str, Any]] | pd.DataFrame | File
Kind = Literal["grid", "latin", "sobol"]

DEFAULT_SEEDS = 128
DEFAULT_POINTS = 64


def sweep(
    battle: Battle | File,
    factors: AnyFactors,
    seeds: Seeds = DEFAULT_SEEDS,
    *,
    design: Kind = "grid",
    points: int | None = None,
    design_seed: int = 0,
    chunk: int | None = None,
    device: str | None = None,
    client: Any = None,
    progress: bool = True,
) -> xr.Dataset:
    """As `run`, with a `point` dimension before `seed` and a coordinate for each factor.

    `factors` maps paths to lists of choices or, for a Latin hypercube or a Sobol design of
    `points`, to ranges and distributions too. Or it is the design itself: a list of dicts, a
    DataFrame or a CSV file.
    """
    with running_on(device, client):
        battle = as_battle(battle)
        listed = design_points(battle, factors, design, points, design_seed)
        return run_design(battle, listed, seeds, chunk, progress)


def design_points(
    battle: Battle, factors: AnyFactors, design: str, points: int | None, seed: int = 0
) -> Design:
    """The changes that each point makes."""
    if design not in ("grid", "latin", "sobol"):
        raise InputError(unknown("design", design, ("grid", "latin", "sobol")))
    if design != "grid" and isinstance(factors, Mapping):
        count = DEFAULT_POINTS if points is None else points
        return designs.at_shares(
            source_of(battle), factors, designs.unit_sample(design, count, len(factors), seed)
        )
    if design != "grid" or points is not None:
        raise InputError("a number of points goes only with a latin or sobol design over factors")
    if isinstance(factors, Mapping):
        return designs.grid(factors)
    if isinstance(factors, pd.DataFrame):
        factors = factors.to_dict("records")
    listed = (
        designs.read_design(factors)
        if isinstance(factors, str | os.PathLike)
        else list(map(dict, factors))
    )
    designs.check_size(len(listed))
    if any(each.keys() != listed[0].keys() for each in listed):
        raise InputError("every point of a design must set the same paths")
    return listed
