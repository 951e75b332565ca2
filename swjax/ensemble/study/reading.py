"""`Study`: the runs in a folder, whole or part by part."""

import os
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow.parquet as pq
import xarray as xr
from numpy.typing import NDArray

from swjax.ensemble.batch import Positions
from swjax.ensemble.effort import combined
from swjax.ensemble.points import Design, by_point
from swjax.ensemble.results import Arrays, Runs, room_for
from swjax.ensemble.study.manifest import read_manifest
from swjax.ensemble.study.parts import positions_of, survey
from swjax.ensemble.table import from_table
from swjax.scenario.errors import InputError, unknown


class Study:
    """What a study's folder held when it was opened."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.manifest = folder, read_manifest(folder)
        self.survey = survey(folder, self.manifest)

    @property
    def seeds(self) -> NDArray[np.uint32]:
        return self.manifest.seeds

    @property
    def design(self) -> Design | None:
        """Each point's changes, if it is a sweep."""
        return self.manifest.design

    @property
    def runs_wanted(self) -> int:
        return self.manifest.runs

    @property
    def runs_done(self) -> int:
        return int(self.survey.finished.sum())

    @property
    def attrs(self) -> dict[str, Any]:
        """Those of its Dataset. Work and time are summed over all that has been saved."""
        notes = [part.note for part in self.survey.parts]
        calls = list({each["call"]: each["effort"] for each in notes}.values())
        return {
            **self.manifest.layout["shared"]["attrs"],
            **(combined(calls) if calls else {}),
            **self.manifest.recipe,
            "unit_ticks": sum(each["unit_ticks"] for each in notes),
        }

    def in_parts(self, variables: Collection[str] | None = None) -> Iterator[xr.Dataset]:
        """The finished runs, some thousands at a time and in no order, along `seed`.

        Those of a sweep have a coordinate `point` along it too.
        """
        for positions, runs in self._placed_parts(variables):
            point = ("seed", positions // len(self.seeds))
            yield runs.assign_coords(point=point) if self.design else runs

    def to_dataset(
        self, variables: Collection[str] | None = None, most_seeds: int | None = None
    ) -> xr.Dataset:
        """What `run` or `sweep` would have returned, or some of its variables and first seeds."""
        self.require_whole()
        seeds, points = self.seeds[:most_seeds], len(self.design or [{}])
        arrays: Arrays = {}
        for positions, part in self._placed_parts(variables):
            by_run = {str(n): e.values for n, e in part.data_vars.items() if "seed" in e.dims}
            arrays = arrays or room_for(points * len(seeds), by_run)
            point, within = np.divmod(positions, len(self.seeds))
            kept = within < len(seeds)
            for name, values in by_run.items():
                arrays[name][(point * len(seeds) + within)[kept]] = values[kept]
        filled = {name: (part[name].dims, arrays[name], part[name].attrs) for name in arrays}
        runs = Runs(
            {name: filled.get(str(name), each.variable) for name, each in part.data_vars.items()},
            {**part.drop_dims("seed").coords, "seed": np.tile(seeds, points).astype(np.int64)},
            self.attrs,
        )
        return by_point(runs, self.design) if self.design else runs

    def require_whole(self) -> None:
        """Short runs end first, so figures from an unfinished study would be biased."""
        if self.runs_done < self.runs_wanted:
            damage = f", and {self.survey.spoilt[0].name} is damaged" if self.survey.spoilt else ""
            raise InputError(
                f"{self.folder}: holds {self.runs_done:,} of its {self.runs_wanted:,} runs{damage};"
                f" finish it with: swjax resume {self.folder}"
            )

    def _placed_parts(
        self, variables: Collection[str] | None
    ) -> Iterator[tuple[Positions, xr.Dataset]]:
        layout = self.manifest.layout if variables is None else self._narrowed(variables)
        for part in self.survey.parts:
            rows = pq.ParquetFile(part.path).read(["point", *layout["columns"]], use_threads=False)
            runs = from_table(rows.to_pandas(use_threads=False), layout)
            yield positions_of(self.manifest, rows), runs

    def _narrowed(self, variables: Collection[str]) -> dict[str, Any]:
        layout = self.manifest.layout
        variables = [variables] if isinstance(variables, str) else list(variables)
        for name in set(variables) - set(layout["order"]):
            raise InputError(unknown("variable", name, layout["order"]))
        shared = {n: each for n, each in layout["shared"]["data_vars"].items() if n in variables}
        return {
            "order": variables,
            "columns": [c for c in layout["columns"] if c.split(".")[0] in ("seed", *variables)],
            "by_seed": {n: each for n, each in layout["by_seed"].items() if n in variables},
            "shared": layout["shared"] | {"data_vars": shared},
        }

    @property
    def variables(self) -> list[str]:
        return list(self.manifest.layout["order"])

    def __repr__(self) -> str:
        return f"Study({str(self.folder)!r}, {self.runs_done:,} of {self.runs_wanted:,} runs)"


def open_study(folder: str | os.PathLike[str]) -> Study:
    """A study, finished or not. It may be being written."""
    return Study(Path(folder))
