"""Outcomes as an xarray Dataset, labelled with the scenario's names."""

import importlib.metadata
import json
import platform
from collections.abc import Mapping
from typing import Any

import jax
import numpy as np
import xarray as xr
from numpy.typing import NDArray

from swjax.engine.battle import NEVER_MS
from swjax.engine.fingerprint import to_hex
from swjax.engine.outcome import FATES, outcome
from swjax.engine.start import init
from swjax.engine.state import Ending
from swjax.engine.tick import RULES_VERSION
from swjax.ensemble import metrics
from swjax.ensemble.batch import Batch, Positions
from swjax.ensemble.devices import free_bytes
from swjax.ensemble.segment import Report
from swjax.scenario.errors import InputError
from swjax.scenario.source import ScenarioSource

DRAW = "draw"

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


class Results:
    """The arrays of a Dataset, filled in as runs end. They take all their memory at once."""

    def __init__(self, source: ScenarioSource, batch: Batch) -> None:
        self._source, self._batch = source, batch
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
        shapes = outcome.eval_shape(batch.battle, jax.eval_shape(init, batch.battle, 0))
        blank = jax.tree.map(lambda leaf: np.zeros((1, *leaf.shape), leaf.dtype), shapes)
        one_run, runs = self._labelled(np.zeros(1, int), blank), len(batch.seeds)
        needed = runs * sum(array.nbytes for array in one_run.values())
        if needed > free_bytes() / 2:
            raise InputError(
                f"seeds: the results of {runs:,} runs need {needed / 1e9:.2g} GB, over half"
                " of the free memory; run them in parts, as A:B"
            )
        self._arrays = {n: np.zeros((runs, *a.shape[1:]), a.dtype) for n, a in one_run.items()}

    def collect(self, positions: Positions, reports: Report) -> None:
        """Enter finished runs."""
        self._times_ms = reports.outcome.sample_times_ms[0]
        for name, array in self._labelled(positions, reports.outcome).items():
            self._arrays[name][positions] = array

    def _labelled(self, positions: Positions, outcomes: Any) -> dict[str, NDArray[Any]]:
        sides, variants = outcomes.sides, self._batch.variant_of[positions]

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

    def dataset(
        self, seeds: NDArray[np.uint32], how_run: Mapping[str, str | float], by_point: bool = False
    ) -> xr.Dataset:
        """All the runs, with what it takes to make them again."""
        batch, run_dims = self._batch, ("point", "seed") if by_point else ("seed",)
        arrays, variables = dict(self._arrays), {}
        for what in ("units", "vehicles", "men", "rounds"):
            start = self._at_start(what)
            shared = (start == start[0]).all() and not batch.drawn
            arrays[f"start_{what}"] = start[0] if shared else start[batch.variant_of]
        if batch.drawn:
            arrays["inputs"] = np.stack(list(batch.drawn.values()), axis=1)
        for name, array in arrays.items():
            dims, description = _VARIABLES[name]
            if array.ndim > len(dims):
                shape = (len(array) // len(seeds), len(seeds))[-len(run_dims) :]
                dims, array = (*run_dims, *dims), array.reshape(*shape, *array.shape[1:])
            variables[name] = (dims, array, {"description": description})

        units = self._at_start("units").sum((1, 2), np.int64)[batch.variant_of]
        libraries = {name: importlib.metadata.version(name) for name in ("swjax", "jax", "jaxlib")}
        branch, rules = self._source.branch, self._source.rules.descriptions
        first_tick, tick_s = int(branch.state.tick) if branch else 0, self._source.scenario.tick_s
        return Runs(
            variables,
            coords={
                "seed": seeds.astype(np.int64),
                "side": self._sides,
                "unit_type": self._names["units"],
                "target_type": self._names["units"],
                "fate": [fate.name.lower() for fate in FATES],
                "ammunition": np.array(self._names["ammunition"], str),
                "time": ("time", self._times_ms / 1000, {"description": "seconds from the start"}),
                **(metrics.COORDINATES if "steps" in arrays else {}),
                **({"input": list(batch.drawn)} if batch.drawn else {}),
            },
            attrs={
                "scenario_name": self._source.name,
                "units": int(units.max()),
                "unit_ticks": int(units @ (arrays["ticks"] - first_tick)),
                **how_run,
                "rules_version": RULES_VERSION,
                "versions": json.dumps(libraries | {"python": platform.python_version()}),
                "scenario": self._source.to_yaml(editable=by_point),
                **({"own_rules": "; ".join(rules)} if rules else {}),
                **({"start": branch.to_text(), "start_s": first_tick * tick_s} if branch else {}),
            },
        )


def _position(names: list[str], name: str) -> int:
    return names.index(name) if name in names else -1


def _seconds(time_ms: NDArray[np.int32]) -> NDArray[np.float64]:
    return np.where(time_ms == NEVER_MS, np.nan, time_ms / 1000)
