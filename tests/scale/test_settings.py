"""The `engine:` section, and what results say of the switches."""

import json

import numpy as np
import pytest
import xarray as xr

import swjax
from swjax.engine.systems import System
from tests.arms.arena import ALL_SWITCHES


def test_only_what_changes_no_result_is_on_by_default():
    for name in ("73_easting", "battalion"):
        battle = swjax.load(name)
        assert [key for key, value in battle.get("engine").items() if value] == ["culling"]
        assert not battle.world.has(System.SCHEDULE | System.TIERS | System.AGGREGATES)


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"engine.nearby_ticks": 4}, "nearby_ticks: has no effect without engine.lod"),
        ({"engine.sight_interval_s": 4}, "without engine.scan_scheduling"),
        ({"engine.aggregation": True, "engine.active_budget": 4}, "without engine.lod"),
        ({"engine.lod": True, "engine.shed_after_s": 4}, "no active_budget"),
        ({"engine.lod": True, "engine.distant_ticks": 0}, "distant_ticks"),
        ({"sides.us.groups.tanks.pinned": True}, "pinned: has no effect without"),
        ({"engine.stagger": [{"from_tick": 5, "factor": 2}] * 2}, "list them in time"),
    ],
)
def test_settings_that_could_do_nothing_are_refused(changes, problem):
    with pytest.raises(swjax.InputError, match=problem):
        swjax.load("73_easting").set(changes)


def test_by_default_imagers_scan_four_times_in_the_time_to_find_a_target():
    battle = swjax.load("73_easting").set({"engine.scan_scheduling": True})
    assert battle.world.switches.sight_interval_ms == 10_000
    assert battle.set({"model.detection.search_time_s": 2}).world.switches.sight_interval_ms == 500


def test_a_switch_can_be_flipped_with_its_settings_left_in_place():
    battle = swjax.load("73_easting").set({"engine.lod": True, "engine.nearby_ticks": 4})
    assert not battle.set({"engine.lod": False}).world.systems


def test_pairs_tested_fall_with_culling(skirmish, skirmish_runs):
    plain = swjax.run(skirmish.set({"engine.culling": False}), 64, chunk=16, progress=False)
    assert (skirmish_runs.pairs_tested > 0).all()
    assert (skirmish_runs.pairs_tested <= plain.pairs_tested).all()
    assert (plain.pairs_tested <= plain.ticks * skirmish.forces.roster.real.shape[1] ** 2).all()
    assert 0 < plain.tick_min_s <= plain.tick_mean_s <= plain.tick_max_s


@pytest.mark.full
def test_metrics_reach_the_results_their_files_the_command_and_the_report(command, tmp_path):
    settings = [f"--set={key}=true" for key in ALL_SWITCHES] + ["--set=engine.active_budget=8"]
    status, out, _ = command(
        "run", "73_easting", "--seeds=8", *settings, "--json", "--out", tmp_path / "runs.parquet"
    )
    runs, workload = swjax.open_runs(tmp_path / "runs.parquet"), json.loads(out)["workload"]
    assert status == 0
    assert workload["saturated_s"]["us"] == runs.saturated_s.sel(side="us").mean() > 0
    at_start = runs.tier_units.isel(time=0).sum("tier")
    assert (at_start == runs.start_units.sum("unit_type")).all()
    is_over = (runs.tier_units.sel(tier="active") > 8).any("time")
    assert is_over.any()
    assert (runs.over_budget_s > 0).where(is_over, True).all()
    assert ((runs.budget_headroom < 0) == (runs.over_budget_s > 0)).all()
    assert 0 < runs.flips_per_min.mean() < 2

    steps = swjax.journal(runs)
    totals = steps.groupby(["seed", "side", "step"])["amount"].sum().to_xarray().fillna(0)
    last = runs.steps.isel(time=-1, drop=True)
    np.testing.assert_array_equal(totals.reindex_like(last, fill_value=0), last)
    assert steps["step"].str.startswith("shed").any()

    for suffix in ("csv", "nc"):
        swjax.save_runs(runs, tmp_path / f"again.{suffix}")
        xr.testing.assert_equal(swjax.open_runs(tmp_path / f"again.{suffix}"), runs)
    swjax.save_report(runs, tmp_path / "report.html", progress=False)
    page = (tmp_path / "report.html").read_text()
    for words in ("flips per min", "journal of seed 0", "alone exceeded", "Level of detail of us"):
        assert words in page
