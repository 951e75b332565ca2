"""Outcomes as an xarray Dataset, labelled with the scenario's names."""

from collections.abc import Mapping
from typing import Any

import jax
import numpy as np
import xarray as xr
from numpy.typing import NDArray

from swjax.engine.battle import NEVER_MS
from swjax.engine.endings import sample_times_ms
from swjax.engine.fingerprint import to_hex
from swjax.engine.outcome import FATES, outcome
from swjax.engine.start import init
from swjax.engine.state import Ending
from swjax.ensemble import metrics
from swjax.ensemble.batch import Batch, Positions
from swjax.ensemble.devices import free_bytes
from swjax.ensemble.segment import Report
from swjax.scenario.errors import InputError
from swjax.scenario.source import ScenarioSource

DRAW = "draw"

Arrays = dict[str, NDArray[Any]]

_STOCKS = ("units", "vehicles", "men", "rounds")

# Each variable's dimensions, after those of the runs.
_LOSS = ("side", "unit_type", "fate")
_VARIABLES = {
    "winner": ((), "the side that won, or draw"),
    "ending": ((), "what ended the run: destroyed, morale, objectives, time or supply"),
    "duration_s": ((), "time until the run ended; only a lower bound if ending is time"),
    "ticks": ((), "ticks until the run ended"),
    "fingerprint": ((), "hash of the final state"),
    "losses": (("side",), "units lost, of every type and fate"),
    "first_detection_s": (("side",), "when the side first found an enemy; NaN if never"),
    "first_shot_s": (("side",), "when the side first fired; NaN if never"),
    "first_rout_s": (("side",), "when one of its units first routed; NaN if never"),
    "lost_units": (_LOSS, "vehicles and squads lost"),
    "lost_vehicles": (_LOSS, "vehicles lost"),
    "lost_men": (_LOSS, "casualties (as destroyed), and the survivors of units otherwise lost"),
    "kills": (
        ("side", "unit_type", "target_type"),
        "enemy units of target_type destroyed or disabled by the side's units of unit_type",
    ),
    "rounds_fired": (("side", "ammunition"), "ammunition spent"),
    "strength_units": (("side", "time"), "units not lost; constant after the end"),
    "strength_men": (("side", "time"), "men in units not lost; constant after the end"),
    "start_units": (("side", "unit_type"), "units at the start"),
    "start_vehicles": (("side", "unit_type"), "vehicles at the start"),
    "start_men": (("side", "unit_type"), "men at the start"),
    "start_rounds": (("side", "ammunition"), "ammunition at the start"),
    "inputs": (("input",), "what each uncertain input was in this run"),
} | metrics.VARIABLES


class Runs(xr.Dataset):  # type: ignore[no-untyped-call]
    """A Dataset like any other, except that a notebook shows its summary above it."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        from swjax.view.tables import runs_html

        return runs_html(self) + super()._repr_html_()


class Labeller:
    """Turns a batch's finished runs into the arrays of a Dataset."""

    def __init__(self, source: ScenarioSource, batch: Batch) -> None:
        self._batch = batch
        self._first_tick = int(source.branch.state.tick) if source.branch else 0
        self._sides = list(source.scenario.sides)
        self._names = {
            table: sorted({name for variant in batch.variants for name in variant.names[table]})
            for table in ("units", "ammunition")
        }
        # For each variant, the row of each name in its tables, or -1 if it has none.
        self._rows = {
            table: np.array(
                [[_position(each.names[table], name) for name in names] for each in batch.variants],
                int,
            )
            for table, names in self._names.items()
        }
        starts = {f"start_{what}": self._at_start(what) for what in _STOCKS}
        self._units = starts["start_units"].sum((1, 2), np.int64)  # by variant
        self.most_units = int(self._units.max())
        self._shared = {
            name: start[0]
            for name, start in starts.items()
            if (start == start[0]).all() and not batch.drawn
        }
        self._starts = {name: start for name, start in starts.items() if name not in self._shared}

    def one_blank_run(self) -> Arrays:
        """For its shapes and types."""
        battle = self._batch.battle
        shapes = outcome.eval_shape(battle, jax.eval_shape(init, battle, 0))
        blank = jax.tree.map(lambda leaf: np.zeros((1, *leaf.shape), leaf.dtype), shapes)
        return self.arrays(np.zeros(1, int), blank)

    def unit_ticks(self, positions: Positions | slice, ticks: NDArray[np.int32]) -> int:
        return int(self._units[self._batch.variant_of[positions]] @ (ticks - self._first_tick))

    def arrays(self, positions: Positions, outcomes: Any) -> Arrays:
        """By variable, and then by run."""
        sides, variants, drawn = (
            outcomes.sides,
            self._batch.variant_of[positions],
            self._batch.drawn,
        )

        def by_name(array: NDArray[Any], table: str = "units") -> NDArray[Any]:
            """Axis 2 goes from the rows of each run's own table to the names of all runs."""
            rows = np.expand_dims(self._rows[table][variants], (1, *range(3, array.ndim)))
            return np.where(rows < 0, 0, np.take_along_axis(array, rows, 2))

        return {
            "winner": np.array([*self._sides, DRAW])[outcomes.winner],
            "ending": np.array([each.name.lower() for each in Ending])[outcomes.ending],
            "duration_s": outcomes.duration_ms / 1000,
            "ticks": outcomes.ticks,
            "fingerprint": np.array(to_hex(outcomes.fingerprint)),
            "losses": sides.lost_units.sum((2, 3), np.int32),
            "first_detection_s": _seconds(sides.first_detection_ms),
            "first_shot_s": _seconds(sides.tally.first_shot_ms),
            "first_rout_s": _seconds(sides.tally.first_rout_ms),
            "lost_units": by_name(sides.lost_units),
            "lost_vehicles": by_name(sides.lost_vehicles),
            "lost_men": by_name(sides.lost_men),
            "kills": by_name(by_name(sides.killed_by[:, ::-1]).swapaxes(2, 3)),
            "rounds_fired": by_name(sides.rounds_fired, "ammunition"),
            "strength_units": sides.tally.units,
            "strength_men": sides.tally.men,
            **metrics.metrics_of(self._batch.battle, outcomes),
            **{name: start[variants] for name, start in self._starts.items()},
            **({"inputs": np.stack([e[positions] for e in drawn.values()], 1)} if drawn else {}),
        }

    def _at_start(self, what: str) -> NDArray[np.int32]:
        """By variant, side and name."""
        names = self._names["ammunition" if what == "rounds" else "units"]
        return np.array(
            [
                [[getattr(side, what)[name] for name in names] for side in variant.census.values()]
                for variant in self._batch.variants
            ],
            np.int32,
        )

    def dataset(self, seeds: NDArray[np.uint32], arrays: Arrays) -> xr.Dataset:
        """Runs along `seed`, even if they come of several points."""
        variables = {}
        for name, (dims, description) in _VARIABLES.items():
            if name in arrays:
                variables[name] = (("seed", *dims), arrays[name], {"description": description})
            elif name in self._shared:
                variables[name] = (dims, self._shared[name], {"description": description})
        drawn, longest_ms = self._batch.drawn, self._batch.battle.world.end.record_until_ms
        times_s = np.asarray(sample_times_ms(longest_ms)) / 1000
        return Runs(
            variables,
            coords={
                "seed": seeds.astype(np.int64),
                "side": self._sides,
                "unit_type": self._names["units"],
                "target_type": self._names["units"],
                "fate": [fate.name.lower() for fate in FATES],
                "ammunition": np.array(self._names["ammunition"], str),
                "time": ("time", times_s, {"description": "seconds from the start"}),
                **(metrics.COORDINATES if "steps" in arrays else {}),
                **({"input": list(drawn)} if drawn else {}),
            },
            attrs={"units": self.most_units},
        )


class Results:
    """The arrays of a Dataset, filled in as runs end. They take all their memory at once."""

    def __init__(self, source: ScenarioSource, batch: Batch) -> None:
        self._seeds, self._labeller = batch.seeds, Labeller(source, batch)
        self._arrays = room_for(len(batch.seeds), self._labeller.one_blank_run())

    def collect(self, positions: Positions, reports: Report) -> None:
        """Enter finished runs."""
        for name, array in self._labeller.arrays(positions, reports.outcome).items():
            self._arrays[name][positions] = array

    def dataset(self, attributes: Mapping[str, Any]) -> xr.Dataset:
        """All the runs, along `seed`."""
        unit_ticks = self._labeller.unit_ticks(slice(None), self._arrays["ticks"])
        runs = self._labeller.dataset(self._seeds, self._arrays)
        return runs.assign_attrs(attributes, unit_ticks=unit_ticks)


def room_for(runs: int, like: Arrays) -> Arrays:
    """Zeros, for this many runs."""
    needed = runs * sum(array[:1].nbytes for array in like.values())
    if needed > free_bytes() / 2:
        raise InputError(
            f"seeds: the results of {runs:,} runs need {needed / 1e9:.2g} GB, over half of the"
            " free memory; keep them in a study folder, and read it in parts"
        )
    return {name: np.zeros((runs, *array.shape[1:]), array.dtype) for name, array in like.items()}


def _position(names: list[str], name: str) -> int:
    return names.index(name) if name in names else -1


def _seconds(time_ms: NDArray[np.int32]) -> NDArray[np.float64]:
    return np.where(time_ms == NEVER_MS, np.nan, time_ms / 1000)
