"""Designs of experiments: lists of points, each a set of changes by dotted path."""

import itertools
import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from swjax.ensemble.points import Design
from swjax.scenario.distributions import is_distribution, read_distribution
from swjax.scenario.errors import InputError, quoted
from swjax.scenario.loading import File
from swjax.scenario.numbers import domain_at
from swjax.scenario.paths import split
from swjax.scenario.reading import read_text
from swjax.scenario.source import ScenarioSource
from swjax.scenario.tables import number_in, read_csv

# By path: a list of choices, or a range or a distribution as a scenario would give it.
Factors = Mapping[str, Any]

MAX_POINTS = 1_000_000


def check_size(points: int) -> None:
    """Refuse a design that is empty or past the limit."""
    if not 0 < points <= MAX_POINTS:
        raise InputError(f"a design needs from 1 to {MAX_POINTS:,} points, not {points:,}")


def grid(factors: Factors) -> Design:
    """Every combination of the factors' choices. The last factor changes fastest."""
    levels = [_choices(path, each) for path, each in factors.items()]
    check_size(math.prod(map(len, levels)) if levels else 0)
    return [dict(zip(factors, point, strict=True)) for point in itertools.product(*levels)]


def _choices(path: str, factor: Any) -> list[Any]:
    if isinstance(factor, str | Mapping) or not hasattr(factor, "__len__") or not len(factor):
        raise InputError(
            f"{path}: list the values to try, as in 5,10,20; a range needs a sampled design"
        )
    return list(factor.tolist() if hasattr(factor, "tolist") else factor)


def unit_sample(kind: str, points: int, factors: int, seed: int) -> NDArray[np.float64]:
    """Points in the unit cube, by scipy's Latin hypercube or its scrambled Sobol sequence."""
    from scipy.stats import qmc  # slow to import

    check_size(points if factors else 0)
    if kind == "sobol" and points & points - 1:
        raise InputError(
            f"a Sobol design needs a power of two of points, such as {1 << points.bit_length()}"
        )
    sampler = qmc.Sobol if kind == "sobol" else qmc.LatinHypercube
    return np.asarray(sampler(factors, seed=seed).random(points))


def at_shares(source: ScenarioSource, factors: Factors, shares: NDArray[np.float64]) -> Design:
    """The points at some quantiles of the factors. Choices are equally likely."""
    columns = []
    for (path, factor), column in zip(factors.items(), shares.T, strict=True):
        if is_distribution(factor):
            domain = source.number(path)[1]
            with source.about_paths():
                columns.append(read_distribution(factor, domain, (path,)).quantile(column).tolist())
        else:
            choices = _choices(path, factor)
            columns.append([choices[int(share * len(choices))] for share in column])
    return [dict(zip(factors, point, strict=True)) for point in zip(*columns, strict=True)]


def read_design(path: File) -> Design:
    """A CSV file with a dotted path for each heading, and a point on each row."""
    file, points = Path(path), []
    for row in read_csv(file):
        point: dict[str, Any] = {}
        for heading, cell in row.cells.items():
            if not cell:
                raise InputError(f"{file}:{row.line}: {heading}: is empty; give it a value")
            if cell.startswith("#"):  # which YAML would take for a comment
                raise InputError(f"{file}:{row.line}: {heading}: {quoted(cell)} is not a value")
            is_plain_number = domain_at(tuple(split(heading))) and not any(map(str.isalpha, cell))
            point[heading] = (
                number_in(file, row, heading)
                if is_plain_number and ".." not in cell
                else read_text(cell, f"{file}:{row.line}").data
            )
        points.append(point)
    return points
