"""Saving runs as Parquet, CSV or NetCDF, and opening them again."""

import contextlib
import csv
import json
import os
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv as arrow_csv
import pyarrow.parquet as pq
import xarray as xr

from swjax.engine.battle import Battle
from swjax.engine.rules import Rules
from swjax.ensemble.results import Runs
from swjax.ensemble.study.manifest import holds_a_study
from swjax.ensemble.study.reading import open_study
from swjax.ensemble.table import from_table, layout_of, to_table, with_seed_dimension
from swjax.scenario.errors import InputError
from swjax.scenario.recipes import source_from

# Raise this when a file changes its meaning, and teach `open_runs` to read the older form.
FORMAT_VERSION = 1

_SUFFIXES = (".parquet", ".csv", ".nc")
_LAYOUT_KEY = b"swjax"
_NETCDF_SLASH = "\N{DIVISION SLASH}"  # NetCDF forbids a slash in a name, and a path may hold one
_LIKE_A_FORMULA = r"^(?=[=+\-@'])"  # a spreadsheet shows these as text after an apostrophe


def save_runs(runs: xr.Dataset, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
    """Write runs, with their scenario, seeds and versions. The suffix picks the format.

    A CSV file has no room for the scenario, so `runs.csv` gets `runs.csv.json` beside it.
    """
    path = Path(path)
    check_destination(path, overwrite=overwrite)
    runs = with_seed_dimension(runs).assign_attrs(format_version=FORMAT_VERSION)
    with replacing(path) as draft:
        if path.suffix.lower() == ".nc":
            _renamed(runs, "/", _NETCDF_SLASH).to_netcdf(draft, engine="h5netcdf")
            return
        table = to_table(runs)
        layout = json.dumps(layout_of(runs, table))
        if path.suffix.lower() == ".parquet":
            arrow_table = pa.Table.from_pandas(table, preserve_index=False)
            pq.write_table(arrow_table.replace_schema_metadata({_LAYOUT_KEY: layout}), draft)
        else:
            write_csv(table, draft)
            with replacing(_companion(path)) as companion:
                companion.write_text(layout)


def write_csv(table: pd.DataFrame, path: Path) -> None:
    """Text that a spreadsheet would take for a formula gets a leading apostrophe."""
    table = _replace_in_text(table, _LIKE_A_FORMULA, "'")
    table.to_csv(path, index=False, quoting=csv.QUOTE_NONNUMERIC)


def _renamed(runs: xr.Dataset, old: str, new: str) -> xr.Dataset:
    return runs.rename(
        {name: str(name).replace(old, new) for name in runs.variables if old in str(name)}
    )


def holds_runs(path: Path) -> bool:
    """Whether it is a study's folder, or is named as saved runs are."""
    return path.suffix.lower() in _SUFFIXES or holds_a_study(path)


def check_destination(path: Path, *, overwrite: bool) -> None:
    """Refuse a place that runs cannot be saved to, before any are spent."""
    if path.suffix.lower() not in _SUFFIXES:
        raise InputError(
            f"{path}: end the name with one of {', '.join(_SUFFIXES)}, or none for a study"
        )
    for each in (path, _companion(path))[: 2 if path.suffix.lower() == ".csv" else 1]:
        check_writable(each, overwrite=overwrite)


def check_writable(path: Path, *, overwrite: bool) -> None:
    """Refuse a file that cannot be written, or that holds something already."""
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path}: is not a file; choose another name")
        if path.exists() and path.stat().st_size and not overwrite:
            raise InputError(f"{path}: already exists; choose another name, or ask to overwrite it")
        tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise InputError(
            f"{path}: cannot be written ({error.strerror}); check the folder"
        ) from None


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft that takes the file's place only once it is whole."""
    with tempfile.TemporaryDirectory(dir=path.resolve().parent) as folder:
        draft = Path(folder, path.name)
        yield draft
        draft.replace(path.resolve())


def _companion(path: Path) -> Path:
    return path.with_name(f"{path.name}.json")


def _replace_in_text(table: pd.DataFrame, pattern: str, replacement: str) -> pd.DataFrame:
    text = table.select_dtypes(exclude=["number", "bool"]).astype(object).fillna("").astype(str)
    return table.assign(
        **{
            name: text[name].str.replace(re.compile(pattern), replacement, regex=True)
            for name in text
        }
    )


def open_runs(path: str | os.PathLike[str]) -> xr.Dataset:
    """The Dataset that `save_runs` or `swjax run --out` wrote, or all the runs of a study."""
    path = Path(path)
    if path.is_dir():
        return open_study(path).to_dataset()
    try:
        runs = _read(path)
        version = runs.attrs.pop("format_version")
    except FileNotFoundError as error:
        raise InputError(f"{error.filename or path}: no such file; check the path") from None
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path}: does not hold runs as swjax saves them ({error!r})") from None
    if version > FORMAT_VERSION:
        raise InputError(f"{path}: was saved by a later swjax; upgrade to open it")
    return Runs(runs.data_vars, runs.coords, runs.attrs)


def _read(path: Path) -> xr.Dataset:
    if path.suffix.lower() == ".nc":
        return _renamed(xr.load_dataset(path, engine="h5netcdf"), _NETCDF_SLASH, "/")
    if path.suffix.lower() == ".parquet":
        table = pq.read_table(path)
        return from_table(table.to_pandas(), json.loads(table.schema.metadata[_LAYOUT_KEY]))
    layout: dict[str, Any] = json.loads(_companion(path).read_text())
    text = {
        name: pa.string()
        for name, form in layout["by_seed"].items()
        if form["dtype"].startswith(("<U", "object", "str"))
    }
    table = arrow_csv.read_csv(path, convert_options=arrow_csv.ConvertOptions(column_types=text))
    all_nan = {each.name: float for each in table.schema if pa.types.is_null(each.type)}
    return from_table(_replace_in_text(table.to_pandas().astype(all_nan), "^'", ""), layout)


def battle_of(runs: xr.Dataset, rules: Rules | None = None) -> Battle:
    """The battle that made some runs, with every setting. Of a sweep, select one point.

    Results hold no code. If the battle had your own stages or commanders, pass `battle.rules`.
    """
    changes = np.unique(runs["changes"].values) if "changes" in runs else ["{}"]
    if "point" in runs.dims or len(changes) != 1:
        how = ".sel(point=K)" if "point" in runs.dims else ".isel(seed=N)"
        raise InputError(f"a sweep has a battle for each point; select one with {how}")
    return source_from(runs.attrs, rules).build_with(json.loads(changes[0]))
