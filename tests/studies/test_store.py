"""A study's folder: what it holds, who can read it, and what it refuses."""

import errno
import json
import os
import shutil

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pytest

import swjax
from swjax.analysis import variation
from swjax.analysis.workload import workload
from swjax.ensemble.study import writing
from swjax.ensemble.study.folder import sole_writer
from swjax.scenario import recipes
from tests.battles import SKIRMISH
from tests.scenario.test_bad_input import assert_refused
from tests.studies.checks import QUIET, assert_whole, contents

FACTORS = {"weather.visibility_m": [900, 6000], "sides.east.groups.trucks.count": [5, 6]}


@pytest.fixture(scope="module")
def finished(skirmish, skirmish_runs, tmp_path_factory):
    folder = tmp_path_factory.mktemp("studies") / "study"
    swjax.run_study(skirmish, folder, range(16, 40), **QUIET)
    swjax.resume(folder, "0:20", **QUIET)
    swjax.resume(folder, 64, **QUIET)
    return folder


@pytest.fixture
def folder(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "study")


def parts(folder):
    return sorted(folder.glob("*.parquet"))


def test_a_study_extended_twice_equals_one_run(folder, skirmish_runs):
    assert_whole(folder, skirmish_runs)
    study = swjax.open_study(folder)
    assert swjax.summarise(study) == swjax.summarise(skirmish_runs)
    pd.testing.assert_frame_equal(*(pd.DataFrame(workload(e)) for e in (study, skirmish_runs)))
    before = contents(folder)
    swjax.resume(folder, 10, **QUIET)
    assert contents(folder) == before


def test_other_tools_read_it_as_it_is(folder, skirmish_runs):
    wanted, pattern = swjax.to_table(skirmish_runs), str(folder / "*.parquet")
    for table in (
        pd.read_parquet(folder),
        pl.read_parquet(pattern).to_pandas(),
        duckdb.read_parquet(pattern).df(),
    ):
        table = table.sort_values("seed", ignore_index=True)
        pd.testing.assert_frame_equal(table[wanted.columns], wanted, check_dtype=False)
        assert not table.drop(columns=wanted.columns).any(axis=None)


def test_the_manifest(folder, skirmish_runs):
    manifest = json.loads((folder / "_manifest.json").read_bytes())
    assert manifest["format_version"] == 1
    assert manifest["rules_version"] == swjax.RULES_VERSION
    assert (manifest["seeds"], manifest["design"]) == ([[0, 64]], None)
    assert manifest["scenario"] == skirmish_runs.scenario
    assert json.loads(manifest["versions"])["swjax"] == swjax.__version__


@pytest.mark.full
def test_a_sweep_with_uncertain_inputs(skirmish, tmp_path, small_parts, command):
    battle, folder = skirmish.set({"weather.rain_mm_h": "0..9"}), tmp_path / "sweep"
    swjax.run_study(battle, folder, [7, 3, 2**32 - 1, 5], factors=FACTORS, **QUIET)
    parts(folder)[1].unlink()
    status, printed, _ = command("resume", folder, "--seeds=6", "--chunk=16", "--json")
    undisturbed = swjax.sweep(battle, FACTORS, [*range(6), 7, 2**32 - 1], **QUIET)
    assert_whole(folder, undisturbed)
    points = json.loads(printed)["points"]
    assert (status, points[1]["factors"]) == (0, dict(zip(FACTORS, (900, 6), strict=True)))
    np.testing.assert_allclose(
        [each["outcomes"]["losses.east"]["value"] for each in points],
        undisturbed.losses.sel(side="east").mean("seed"),
    )


@pytest.mark.full
def test_the_spread_of_a_study_is_split_on_its_first_seeds(skirmish, tmp_path, monkeypatch):
    battle = skirmish.set({"weather.rain_mm_h": "0..9"})
    study, runs = swjax.run_study(battle, tmp_path, 64, **QUIET), swjax.run(battle, 64, **QUIET)
    first = swjax.summarise(runs.isel(seed=slice(32))).variation["duration_s"]
    monkeypatch.setattr(variation, "MOST_SEEDS", 32)
    assert swjax.summarise(study) == swjax.summarise(runs)
    assert swjax.summarise(study).variation["duration_s"] == pytest.approx(
        (first.sampling_error / 2**0.5, *first[1:])
    )


def test_a_scenario_that_outgrows_the_limit_of_a_file_can_be_resumed(skirmish, monkeypatch):
    recipe = recipes.recipe_of(skirmish.source)
    monkeypatch.setattr(recipes.limits, "VALUES", 10)
    assert recipes.source_from(recipe).to_yaml() == recipe["scenario"]


def test_the_commands(command, tmp_path, skirmish_runs):
    folder, common = tmp_path / "new" / "study", (SKIRMISH, "--chunk=16", "--json")
    assert command("run", *common, "--seeds=16", "--out", folder)[0] == 0
    resumed = json.loads(command("resume", folder, "--seeds=64", *common[1:])[1])
    plain = json.loads(command("run", *common, "--seeds=64")[1])
    for key in plain.keys() - {"compile_s", "run_s", "tick_time_s", "workload"}:
        assert resumed[key] == plain[key]
    assert resumed["fingerprints"] == skirmish_runs.fingerprint.values.tolist()
    assert "64 runs of 62 units" in command("resume", folder)[1]


@pytest.mark.parametrize("harm", ["truncated", "emptied", "flipped", "deleted", "doubled"])
def test_a_harmed_part_is_run_again(folder, skirmish_runs, harm):
    part = parts(folder)[1]
    content = part.read_bytes()
    if harm == "deleted":
        part.unlink()
    elif harm == "doubled":
        shutil.copy(part, part.with_name(f"{part.stem} (1).parquet"))
    else:
        flipped = content[:200] + bytes([content[200] ^ 1]) + content[201:]
        part.write_bytes({"truncated": content[:-99], "emptied": b"", "flipped": flipped}[harm])
    if harm != "doubled":
        for read in (swjax.open_runs, lambda path: swjax.summarise(swjax.open_study(path))):
            with pytest.raises(swjax.InputError, match=r"of its 64 runs.*swjax resume"):
                read(folder)
    swjax.resume(folder, **QUIET)
    assert_whole(folder, skirmish_runs)


def test_a_full_disk(command, tmp_path, small_parts, skirmish_runs, monkeypatch):
    folder = tmp_path / "study"

    def fill_up(_):
        if len(parts(folder)) == 2:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fill_up)
        status, _, message = command("run", SKIRMISH, "--seeds=64", "--chunk=16", "--out", folder)
    assert status == 1
    assert "No space left" in message
    assert f"swjax resume {folder}" in message
    assert len(contents(folder)) == 3
    swjax.resume(folder, **QUIET)
    assert_whole(folder, skirmish_runs)


def test_runs_that_ended_before_an_interruption_are_kept(skirmish, tmp_path, monkeypatch):
    execute, ended = writing.execute, []

    def interrupted(batch, collect, *others, **named):
        def collect_some(positions, reports):
            if len(ended) > 20:
                raise KeyboardInterrupt
            ended.extend(positions)
            collect(positions, reports)

        return execute(batch, collect_some, *others, **named)

    monkeypatch.setattr(writing, "execute", interrupted)
    with pytest.raises(KeyboardInterrupt):
        swjax.run_study(skirmish, tmp_path, 64, **QUIET)
    assert sorted(pd.read_parquet(tmp_path).seed) == sorted(ended)
    assert 20 < swjax.open_study(tmp_path).runs_done == len(ended) < 64


def test_a_second_writer_is_refused(folder, command):
    before = contents(folder)
    with sole_writer(folder):
        assert_refused(command("resume", folder, "--seeds=99"), "another swjax is writing")
        assert_refused(command("run", SKIRMISH, "--out", folder, "--overwrite"), "another swjax")
        assert swjax.open_study(folder).runs_done == 64
    assert contents(folder) == before


def test_nothing_else_is_mixed_in(folder, command, monkeypatch):
    before, again = contents(folder), ("run", SKIRMISH, "--out", folder)
    assert_refused(command(*again), "holds a study already", "swjax resume")
    assert_refused(command(*again, "--set=weather.icing=0.3"), "differs in weather.icing")
    assert_refused(command(*again, "--overwrite", "--chunk=0"), "chunk")
    with monkeypatch.context() as patch:
        patch.setattr(recipes, "RULES_VERSION", swjax.RULES_VERSION + 1)
        with pytest.raises(swjax.InputError, match=f"rules version {swjax.RULES_VERSION}, and"):
            swjax.resume(folder, 99, **QUIET)
        assert swjax.open_runs(folder).sizes["seed"] == 64
    assert contents(folder) == before

    manifest = folder / "_manifest.json"
    for old, new, words in [
        (b"rain_mm_h: 2", b"rain_mm_h: 3", "another scenario"),
        (b"[[0, 64]]", b"[[0, 60]]", "seeds that"),
        (b'"format_version": 1', b'"format_version": 2', "later swjax"),
        (b'"scenario":', b'"scenery":', "damaged"),
        (b"{", b"", "damaged"),
    ]:
        manifest.write_bytes(before[manifest.name].replace(old, new, 1))
        with pytest.raises(swjax.InputError, match=words):
            swjax.resume(folder, 99, **QUIET)


def test_a_users_files_are_left_alone(folder, command, tmp_path):
    (folder / "notes.txt").write_text("mine")
    (mine := tmp_path / "mine").write_text("mine")
    small = ("run", SKIRMISH, "--seeds=70:86", "--chunk=16", "--overwrite", "--out")
    assert_refused(command(*small, mine), "is a file")
    assert_refused(command(*small, tmp_path), "holds other files")
    assert_refused(command("resume", tmp_path), "holds no study")
    assert {path.name for path in tmp_path.iterdir()} == {"study", "mine"}
    (tmp_path / "_manifest.json").write_text("{}")
    assert_refused(command(*small, tmp_path), "is not swjax's")
    fit = ({"winner": "west"}, {"weather.icing": (0, 1)})
    with pytest.raises(swjax.InputError, match="holds a study"):
        swjax.calibrate(SKIRMISH, *fit, folder=folder, overwrite=True)
    assert command(*small, folder)[0] == 0
    assert swjax.open_runs(folder).seed.values.tolist() == list(range(70, 86))
    assert (folder / "notes.txt").read_text() == mine.read_text() == "mine"
