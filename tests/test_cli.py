import json
import os
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from tests.battles import SKIRMISH

RUN = ("run", SKIRMISH, "--chunk", 16)


def test_run_as_json(command, skirmish_runs):
    status, printed, progress = command(*RUN, "--seeds", "8:40", "--json")
    report, runs = json.loads(printed), skirmish_runs.isel(seed=slice(8, 40))
    assert status == 0
    assert "Running on" in progress
    assert (report["runs"], report["units"]) == (32, 62)
    assert report["fingerprints"] == runs.fingerprint.values.tolist()
    assert report["unit_ticks"] == 62 * runs.ticks.sum()
    assert report["wins"] == {n: (runs.winner == n).mean() for n in ("west", "east", "draw")}
    assert report["losses"] == runs.losses.mean("seed").to_series().to_dict()
    assert sum(report["endings"].values()) == pytest.approx(1)
    assert {"backend", "compile_s", "run_s"} <= set(report)


def test_a_battle_cut_off_by_the_clock_says_so_and_claims_no_certainty(command):
    _, printed, _ = command(*RUN, "--seeds", 20, "--set", "end.time_limit_s=12")
    assert "100.0% (83.9 to 100.0)" in printed
    assert "at least 0.2 min; the time limit cut off 20 of the runs" in printed
    assert "Ran on " in printed


def test_names_are_not_markup(command, edited):
    _, printed, _ = command("check", edited(("  west:", '  "[/bold] :smile:":')))
    assert "[/bold] :smile:" in printed


def test_saving(command, tmp_path, skirmish_runs):
    path = tmp_path / "runs.parquet"
    assert command(*RUN, "--seeds", 16, "--out", path)[0] == 0
    table = pd.read_parquet(path)
    assert table["fingerprint"].tolist() == skirmish_runs.fingerprint.values[:16].tolist()
    assert "kills.west.t55.centurion" in table
    assert "kills.west.centurion.t55" not in table
    assert command(*RUN, "--seeds", 17, "--out", path)[0] == 2
    assert command(*RUN, "--seeds", 17, "--out", path, "--overwrite")[0] == 0
    assert pd.read_parquet(path)["seed"].tolist() == list(range(17))


def test_check_totals_men_and_vehicles(command):
    sides = json.loads(command("check", SKIRMISH, "--json")[1])["sides"]
    assert sides["west"] == {"units": 34, "vehicles": 24, "men": 14 * 4 + 10 * 3 + 10 * 9}
    assert command("check", SKIRMISH)[1].split()[-4:] == ["total", "28", "18", "132"]


def test_scenarios(command):
    listed = {each["name"]: each for each in json.loads(command("scenarios", "--json")[1])}
    assert all(Path(each["path"]).is_file() for each in listed.values())
    assert (listed["golan_heights"]["units"], listed["duel"]["units"]) == (290, 2)
    assert listed["73_easting"]["historical_winner"] == "us"
    assert "historical_winner" not in listed["duel"]
    assert "73 Easting" in command("scenarios")[1]


def test_schema(command):
    assert "sides" in json.loads(command("schema")[1])["required"]


@pytest.mark.full
def test_a_second_launch_traces_nothing_and_gives_the_same_runs(tmp_path, skirmish_runs):
    def launch(first, *settings):
        code = f"from swjax import cli, ensemble; {first}; cli.main()"
        arguments = ("run", SKIRMISH, "--seeds=16", "--chunk=16", "--json", *settings)
        environment = os.environ | {"JAX_COMPILATION_CACHE_DIR": str(tmp_path)}
        printed = subprocess.check_output([sys.executable, "-c", code, *arguments], env=environment)
        return json.loads(printed)["fingerprints"]

    wanted = skirmish_runs.fingerprint.values[:16].tolist()
    assert launch("pass", "--set=weather.rain_mm_h=30") != wanted
    assert launch("ensemble.segment.step = None") == wanted
    (program,) = (tmp_path / "swjax-programs").iterdir()
    program.write_bytes(program.read_bytes()[:-99])
    assert launch("pass") == wanted
