"""A list of runs, each with its own seed and perhaps its own values, for one program."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import jax
import numpy as np
from numpy.typing import NDArray

from swjax.engine.battle import Battle
from swjax.ensemble.alignment import align
from swjax.scenario.census import Census, take_census
from swjax.scenario.equipment import row_names
from swjax.scenario.errors import InputError
from swjax.scenario.numbers import Cells, cells_holding, is_bound_to_another, leaves_of
from swjax.scenario.paths import plain
from swjax.scenario.seeds import check_run_count
from swjax.scenario.source import ScenarioSource
from swjax.scenario.uncertainty import Columns

Positions = NDArray[np.int64]  # in the list of runs

MAX_BUILDS = 200_000


class Variant(NamedTuple):
    """A battle built on the host. Its runs differ only by numbers that are written into it."""

    cells: dict[str, Cells]  # by path
    columns: Columns
    names: dict[str, list[str]]
    census: dict[str, Census]


class Batch:
    """Runs point by point: each of `points` is a set of changes, and is run on its row of `seeds`.

    `columns` sets numbers run by run. Uncertain inputs that nothing here sets are drawn by seed.
    `like` are battles to be padded to as well.
    """

    def __init__(
        self,
        source: ScenarioSource,
        seeds: NDArray[np.uint32],
        points: Sequence[Mapping[str, Any]] = ({},),
        columns: Columns | None = None,
        like: Sequence[Battle] = (),
        report: Callable[[float], None] | None = None,
    ) -> None:
        runs = len(points) * seeds.shape[-1]
        check_run_count(runs)
        self.seeds = np.broadcast_to(seeds, (len(points), seeds.shape[-1])).ravel()
        self.variants: list[Variant] = []
        self.variant_of = np.zeros(runs, np.int32)
        self.drawn: Columns = {}
        self._battles: list[Battle] = []
        self._stored: dict[Any, Any] = {}
        self._report = report or (lambda _: None)
        rows = np.arange(runs).reshape(len(points), -1)
        alike: dict[str, list[int]] = {}
        for number, changes in enumerate(points):
            alike.setdefault(repr(plain(changes)), []).append(number)
        for numbers in alike.values():
            edited, positions = source.edited(points[numbers[0]]), rows[numbers].ravel()
            self._add(edited, positions, self._with_draws(edited, positions, columns or {}))
        if any(list(each.census) != list(source.scenario.sides) for each in self.variants):
            raise InputError("the variants of a battle must keep its sides' names and their order")
        # Strength is recorded up to the longest possible limit, whichever seeds are run.
        if limits_s := source.uncertainty.ends().get("end.time_limit_s"):
            like = [*like, source.edited({"end.time_limit_s": limits_s[1]}).arrays()]
        self._align(like)

    def _with_draws(
        self, source: ScenarioSource, positions: Positions, columns: Columns
    ) -> Columns:
        unset = [path for path in source.uncertainty.paths if path not in columns]
        values = source.uncertainty.draw(self.seeds[positions]) if unset else {}
        for path in unset:
            self.drawn.setdefault(path, np.full(len(self.seeds), np.nan))[positions] = values[path]
        return {path: self.drawn[path] for path in unset} | columns

    def _add(self, source: ScenarioSource, positions: Positions, columns: Columns) -> None:
        """Build once for each distinct value of the numbers that cannot just be written in."""
        cells = _writable(source, {path: values[positions] for path, values in columns.items()})
        built = [path for path in columns if path not in cells]
        if not built:
            self.variant_of[positions] = len(self.variants)
            scenario = source.scenario
            self.variants.append(
                Variant(cells, columns, row_names(scenario), take_census(scenario))
            )
            self._battles.append(jax.tree.map(self._store, source.arrays()))
            self._report(len(positions))
            return
        rows, groups = _grouped(np.stack([columns[path][positions] for path in built], axis=1))
        if len(rows) + len(self.variants) > MAX_BUILDS:
            raise InputError(
                f"{built[0]}: each of its values needs the battle built again, and"
                f" {len(rows):,} is over the limit of {MAX_BUILDS:,}; use fewer runs"
            )
        for row, group in zip(rows, groups, strict=True):
            edited = source.edited(dict(zip(built, row, strict=True)))
            self._add(edited, positions[group], {path: columns[path] for path in cells})

    def _store(self, leaf: Any) -> Any:
        """Keep one copy of equal arrays."""
        return self._stored.setdefault((leaf.dtype, leaf.shape, leaf.tobytes()), leaf)

    def _align(self, like: Sequence[Battle]) -> None:
        structure, leaves = align([*self._battles, *like])
        self._leaves = leaves[: len(self.variants)]
        self.battle: Battle = jax.tree.unflatten(structure, self._leaves[0])
        self.index_of = {place: at for at, place in enumerate(leaves_of(self.battle))}
        written = {self.index_of[p] for v in self.variants for c in v.cells.values() for p in c}
        self.varied = tuple(
            at
            for at, first in enumerate(self._leaves[0])
            if at in written or not all(_same(first, each[at]) for each in self._leaves)
        )
        del self._stored, self._battles, self._report  # none of which a Dask worker should get

    def leaves(self, positions: Positions, indices: Sequence[int]) -> list[NDArray[Any]]:
        """Some leaves of the battles of some runs, each stacked."""
        first = self._leaves[0]
        stacks = {
            at: np.empty((len(positions), *first[at].shape), first[at].dtype) for at in indices
        }
        for number, rows in zip(*_grouped(self.variant_of[positions]), strict=True):
            variant = self.variants[number]
            for at, stack in stacks.items():
                stack[rows] = self._leaves[number][at]
            for path, cells in variant.cells.items():
                values = variant.columns[path][positions[rows], None]
                for place, index in cells.items():
                    stacks[self.index_of[place]][(rows[:, None], *(i[None] for i in index))] = (
                        values
                    )
        return list(stacks.values())


def _same(first: Any, second: Any) -> bool:
    return first is second or bool(np.array_equal(first, second))


def _grouped(rows: NDArray[Any]) -> tuple[NDArray[Any], list[Positions]]:
    """The distinct rows, and where each stands."""
    distinct, which, counts = np.unique(rows, axis=0, return_inverse=True, return_counts=True)
    return distinct, np.split(np.argsort(which.ravel(), kind="stable"), np.cumsum(counts)[:-1])


def _writable(source: ScenarioSource, columns: Columns) -> dict[str, Cells]:
    """The numbers that stand in the battle as they are, found by building with two values."""
    if not columns or len(np.unique(np.stack(list(columns.values())), axis=1).T) <= 2 * len(
        columns
    ):
        return {}  # building for each run is less work
    found: dict[str, Cells] = {}
    owners: dict[Any, str] = {}
    shared = set()
    for path, values in columns.items():
        if is_bound_to_another(path, columns):
            continue
        ends = ((end, source.edited({path: end}).arrays()) for end in (values.min(), values.max()))
        if cells := cells_holding(*ends):
            found[path] = cells
            for place, index in cells.items():
                for cell in zip(*index, strict=True):
                    # An entry and one that is `like` it meet here. Only building says which holds.
                    if owners.setdefault((place, cell), path) != path:
                        shared |= {path, owners[place, cell]}
    return {path: cells for path, cells in found.items() if path not in shared}
