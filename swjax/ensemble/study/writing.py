"""Beginning a study, and running what it lacks."""

import dataclasses
import itertools
import json
import os
import uuid
from pathlib import Path
from typing import Any

import numpy as np

from swjax.engine.battle import Battle
from swjax.engine.rules import Rules
from swjax.ensemble.batch import Batch, Positions
from swjax.ensemble.effort import Effort
from swjax.ensemble.placement import running_on
from swjax.ensemble.points import Design, batch_of, factor_labels
from swjax.ensemble.progress import Meter, show_progress
from swjax.ensemble.results import Labeller
from swjax.ensemble.running import check_chunk, execute
from swjax.ensemble.segment import Report
from swjax.ensemble.study.folder import sole_writer
from swjax.ensemble.study.manifest import MANIFEST, Manifest, holds_a_study, read_manifest
from swjax.ensemble.study.parts import part_files, set_aside, write_part
from swjax.ensemble.study.reading import Study
from swjax.ensemble.study.spool import spooled
from swjax.ensemble.table import columns_of, layout_of
from swjax.scenario.errors import InputError
from swjax.scenario.paths import plain
from swjax.scenario.recipes import (
    Recipe,
    check_rules_version,
    difference,
    library_versions,
    recipe_of,
    source_from,
)
from swjax.scenario.seeds import Seeds, check_run_count, read_seeds
from swjax.scenario.source import source_of


def begin_study(
    battle: Battle,
    design: Design | None,
    seeds: Seeds,
    folder: Path,
    *,
    overwrite: bool,
    chunk: int | None,
    progress: bool,
) -> Study:
    """Nothing in the folder changes until the whole design is known to be sound."""
    source, numbers = source_of(battle), np.sort(read_seeds(seeds))
    recipe = recipe_of(source, editable=design is not None)
    check_chunk(chunk)
    _check_vacant(folder, recipe, overwrite)
    with show_progress(progress) as meter:
        batch = batch_of(source, design, numbers, meter)
        labeller = Labeller(source, batch)
        blank = labeller.dataset(numbers[:1], labeller.one_blank_run())
        layout = layout_of(blank, columns_of(blank, all_of_them=True))
        as_stored = json.loads(json.dumps([plain(design), layout]))
        manifest = Manifest(recipe, as_stored[0], numbers, as_stored[1])
        with sole_writer(folder):
            _check_vacant(folder, recipe, overwrite)  # another writer may have come and gone
            for *_, path in part_files(folder):
                path.unlink()
            manifest.write(folder)
            _fill(folder, manifest, batch, labeller, np.arange(manifest.runs), chunk, meter)
            return Study(folder)


def _check_vacant(folder: Path, recipe: Recipe, overwrite: bool) -> None:
    if holds_a_study(folder):
        held = read_manifest(folder)  # which refuses another program's
        if overwrite:
            return
        if differing := difference(held.recipe, recipe):
            raise InputError(
                f"{folder}: holds a study of another battle, which differs in {differing};"
                " choose another folder, or ask to overwrite it"
            )
        raise InputError(
            f"{folder}: holds a study already; finish or extend it with swjax resume,"
            " choose another folder, or ask to overwrite it"
        )
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: is a file, and a study needs a folder; choose another name")
    if folder.exists() and any(not path.name.startswith(".") for path in folder.iterdir()):
        raise InputError(f"{folder}: holds other files, and no {MANIFEST}; choose a new folder")


def resume(
    folder: str | os.PathLike[str],
    seeds: Seeds | None = None,
    *,
    rules: Rules | None = None,
    chunk: int | None = None,
    device: str | None = None,
    client: Any = None,
    progress: bool = True,
) -> Study:
    """Finish a study, after adding any of `seeds` that it lacks. Damaged parts are run again.

    A study holds no code. If its battle had your own stages or commanders, pass `battle.rules`.
    """
    folder = Path(folder)
    read_manifest(folder)  # so as to leave no lock in what is not a study
    check_chunk(chunk)
    with running_on(device, client), sole_writer(folder), show_progress(progress) as meter:
        meter.begin("Checking the parts")
        manifest = before = read_manifest(folder)
        check_rules_version(manifest.recipe, folder)
        if seeds is not None:
            manifest = dataclasses.replace(
                before, seeds=np.union1d(before.seeds, read_seeds(seeds))
            )
            check_run_count(manifest.runs)
        study = Study(folder)
        for path in study.survey.spoilt:
            set_aside(path)
        if study.runs_done == manifest.runs:
            return study

        source = source_from(manifest.recipe, rules)
        batch = batch_of(source, manifest.design, manifest.seeds, meter)
        lacking = np.ones((len(manifest.design or [{}]), len(manifest.seeds)), bool)
        done = study.survey.finished.reshape(len(lacking), -1)
        lacking[:, np.searchsorted(manifest.seeds, before.seeds)] = ~done
        labeller = Labeller(source, batch)
        if manifest.runs > before.runs:
            manifest.layout["shared"]["attrs"]["units"] = labeller.most_units  # if counts are drawn
            manifest.write(folder)
        _fill(folder, manifest, batch, labeller, np.flatnonzero(lacking), chunk, meter)
        return Study(folder)


def _fill(
    folder: Path,
    manifest: Manifest,
    batch: Batch,
    labeller: Labeller,
    lacking: Positions,
    chunk: int | None,
    meter: Meter,
) -> None:
    numbers = itertools.count(max((number + 1 for number, *_ in part_files(folder)), default=0))
    factors = factor_labels(manifest.design) if manifest.design else {}
    about = {
        "study": manifest.identity,
        "call": uuid.uuid4().hex,
        "versions": library_versions(),
    }
    effort = Effort()

    def save(positions: Positions, reports: Report) -> None:
        arrays = labeller.arrays(positions, reports.outcome)
        columns = columns_of(labeller.dataset(batch.seeds[positions], arrays), all_of_them=True)
        point = positions // len(manifest.seeds)
        kept = (
            {"point": point, **{p: each[point] for p, each in factors.items()}} if factors else {}
        )
        # A later swjax may report more. All of a study's parts keep to its first columns.
        kept |= {name: columns[name] for name in manifest.layout["columns"]}
        spent = {
            "unit_ticks": labeller.unit_ticks(positions, arrays["ticks"]),
            "effort": effort.as_attributes(),
        }
        write_part(folder, next(numbers), kept, about | spent)

    with spooled(save) as collect:
        # However few runs are left, the study's own program is likely to be in the cache.
        execute(batch, collect, meter, None, chunk, manifest.runs, positions=lacking, effort=effort)
