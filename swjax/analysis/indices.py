"""Sobol indices: the share of an outcome's variance that each factor, and chance, accounts for."""

import dataclasses
from collections.abc import Sequence

import numpy as np

from swjax.analysis import designs
from swjax.analysis.intervals import CONFIDENCE, Estimate
from swjax.analysis.nudging import Floats
from swjax.analysis.quantities import Of, Quantities
from swjax.analysis.sensitivity import simulate
from swjax.engine.battle import Battle
from swjax.ensemble.points import batch_of
from swjax.ensemble.progress import show_progress
from swjax.scenario.errors import InputError
from swjax.scenario.loading import File, as_battle
from swjax.scenario.source import source_of

DEFAULT_POINTS = 1024
_RESAMPLES = 500


@dataclasses.dataclass(frozen=True)
class SobolIndices:
    """Shares of the variance between single runs, with 95% bootstrap intervals."""

    first_order: dict[str, Estimate]  # what a factor does alone
    total: dict[str, Estimate]  # with its interactions, those with chance included
    noise: Estimate  # what is left when every factor is known
    variance: float
    runs: int


def sobol_indices(
    battle: Battle | File,
    factors: designs.Factors,
    of: Of,
    points: int = DEFAULT_POINTS,
    *,
    design_seed: int = 0,
    chunk: int | None = None,
    progress: bool = True,
) -> SobolIndices:
    """By Saltelli's design, in `points` x (factors + 3) runs.

    The seed is one more factor. So its total index is the noise, and a factor that does nothing
    scores exactly zero.
    """
    source, count = source_of(as_battle(battle)), len(factors)
    quantities = Quantities.of([of], list(source.scenario.sides))
    designs.check_size(points * (count + 3))
    shares = designs.unit_sample("sobol", points, 2 * count, design_seed)
    seeds = np.arange(2 * points).reshape(2, points, 1)
    first, second = (np.hstack(each) for each in zip(np.hsplit(shares, 2), seeds, strict=True))
    mixed = [np.where(np.arange(count + 1) == at, second, first) for at in range(count + 1)]
    rows = np.vstack([first, second, *mixed])
    with show_progress(progress) as meter:
        design = designs.at_shares(source, factors, rows[:, :-1])
        batch = batch_of(source, design, rows[:, -1:].astype(np.uint32), meter)
        values = simulate(
            batch, quantities.read, meter, measures=quantities.measures, chunk=chunk
        ).values
    values = values.reshape(count + 3, points)
    if not np.ptp(values[:2]):
        raise InputError(
            "all runs end alike, so there is no variance to share out; widen the factors"
        )

    picks = np.random.default_rng(design_seed).integers(points, size=(_RESAMPLES, points))
    resampled = np.array([_indices(values[:, pick]) for pick in picks])
    bounds = np.quantile(resampled, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2], axis=0)
    first_order, total = (
        _estimates(each) for each in np.stack([_indices(values), *bounds], axis=2)
    )
    return SobolIndices(
        first_order=dict(zip(factors, first_order[:-1], strict=True)),
        total=dict(zip(factors, total[:-1], strict=True)),
        noise=total[-1],
        variance=float(values[:2].var()),
        runs=values.size,
    )


def _indices(values: Floats) -> Floats:
    """First-order indices by Saltelli and others (2010), and total ones by Jansen (1999)."""
    first, second, *mixed = values - values[:2].mean()
    change, variance = np.array(mixed) - first, values[:2].var() or np.inf
    return np.array(np.divide([(second * change).mean(1), np.square(change).mean(1) / 2], variance))


def _estimates(rows: Floats) -> Sequence[Estimate]:
    return [Estimate(*row) for row in (rows + 0.0).tolist()]
