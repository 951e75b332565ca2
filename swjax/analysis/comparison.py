"""`compare`: variants of a battle on common seeds, and the paired differences between them."""

import dataclasses
import itertools
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from swjax.analysis import intervals
from swjax.analysis.gradients import read_several_seeds
from swjax.analysis.intervals import Estimate
from swjax.analysis.nudging import Floats
from swjax.analysis.quantities import Quantities, headline_names
from swjax.analysis.sensitivity import simulate
from swjax.engine.battle import Battle
from swjax.ensemble.batch import Batch
from swjax.ensemble.points import Design
from swjax.ensemble.progress import show_progress
from swjax.ensemble.running import DEFAULT_SEEDS
from swjax.scenario.errors import InputError
from swjax.scenario.loading import File, as_battle
from swjax.scenario.paths import meets
from swjax.scenario.seeds import Seeds
from swjax.scenario.source import source_of

BASELINE = "baseline"
MAX_VARIANTS = 8

ByOutcome = dict[str, Estimate]


@dataclasses.dataclass(frozen=True)
class Comparison:
    """Keys name variants, joined by " + " where several apply. Intervals are 95%."""

    seeds: int
    means: dict[str, ByOutcome]
    differences: dict[str, ByOutcome]  # from the baseline
    interactions: dict[str, ByOutcome]  # what variants do together beyond their separate effects

    def _repr_html_(self) -> str:
        from swjax.view.tables import comparison_html

        return comparison_html(self)


def compare(
    battle: Battle | File,
    variants: Mapping[str, Mapping[str, Any]] | Battle | File,
    seeds: Seeds = DEFAULT_SEEDS,
    *,
    of: Sequence[str] | None = None,
    chunk: int | None = None,
    progress: bool = True,
) -> Comparison:
    """Compare a battle with another, or with every combination of some named sets of changes."""
    source, numbers = source_of(as_battle(battle)), read_several_seeds(seeds)
    sides = list(source.scenario.sides)
    quantities = Quantities.of(of or headline_names(sides), sides)
    with show_progress(progress) as meter:
        if isinstance(variants, Mapping):
            _check(variants)
            cells = [
                c
                for size in range(len(variants) + 1)
                for c in itertools.combinations(variants, size)
            ]
            points: Design = [
                {p: v for name in c for p, v in variants[name].items()} for c in cells
            ]
            batch = Batch(source, numbers, points)
            values = np.split(
                simulate(batch, quantities.read, meter, chunk=chunk).values, len(cells)
            )
        else:
            other = source_of(as_battle(variants))
            if set(other.scenario.sides) != set(sides):
                raise InputError(
                    f"{other.name}: must name its sides {' and '.join(sides)}, to be compared"
                )
            cells = [(), ("variant" if other.name in (source.name, BASELINE) else other.name,)]
            values = [
                simulate(
                    Batch(each, numbers),
                    quantities._replace(sides=tuple(each.scenario.sides)).read,
                    meter,
                    chunk=chunk,
                ).values
                for each in (source, other)
            ]
    return _contrasts(dict(zip(cells, values, strict=True)), list(map(str, quantities.wanted)))


def _check(variants: Mapping[str, Mapping[str, Any]]) -> None:
    if not 0 < len(variants) <= MAX_VARIANTS or BASELINE in variants:
        raise InputError(f"give from 1 to {MAX_VARIANTS} variants, none of them named {BASELINE}")
    for name, changes in variants.items():
        if not isinstance(changes, Mapping):
            raise InputError(
                f"{name}: a variant is a name with changes, as {{'fog': {{PATH: VALUE}}}}"
            )
    for first, second in itertools.combinations(variants, 2):
        if any(meets(path, tuple(variants[second])) for path in variants[first]):
            raise InputError(f"{first} and {second} change the same value; sweep over it instead")


def _contrasts(cells: dict[tuple[str, ...], Floats], names: list[str]) -> Comparison:
    def by_outcome(values: Floats, estimate: Any) -> ByOutcome:
        return {name: estimate(name, column) for name, column in zip(names, values.T, strict=True)}

    def interaction(cell: tuple[str, ...]) -> Floats:
        parts = (
            part for size in range(len(cell) + 1) for part in itertools.combinations(cell, size)
        )
        return np.asarray(sum((-1) ** (len(cell) - len(part)) * cells[part] for part in parts))

    label = " + ".join
    return Comparison(
        seeds=len(cells[()]),
        means={label(c) or BASELINE: by_outcome(v, intervals.of_outcome) for c, v in cells.items()},
        differences={
            label(c): by_outcome(v - cells[()], intervals.of_contrast)
            for c, v in cells.items()
            if c
        },
        interactions={
            label(c): by_outcome(interaction(c), intervals.of_contrast) for c in cells if len(c) > 1
        },
    )
