import functools
import re

import jax
import numpy as np
import pytest
import xarray as xr

import swjax
from swjax.analysis import intervals
from swjax.ensemble import devices, lanes, program, results
from swjax.ensemble.batch import Batch
from swjax.ensemble.effort import Effort
from swjax.ensemble.segment import Task, run_segment
from swjax.scenario.source import source_of
from tests.battles import fingerprints, history


def test_results_match_the_states_that_they_sum_up(skirmish, skirmish_runs):
    states, runs = history(skirmish), skirmish_runs.isel(seed=slice(16))
    units, real = states.sides.units, np.asarray(skirmish.forces.roster.real)
    np.testing.assert_array_equal(runs.duration_s, 4 * states.tick[:, -1])
    np.testing.assert_array_equal(
        runs.winner, np.array(["west", "east", "draw"])[states.winner[:, -1]]
    )
    np.testing.assert_array_equal(
        runs.lost_units.sel(fate="destroyed").sum("unit_type"),
        ((units.men[:, -1] == 0) & real).sum(-1),
    )
    spent = sum(rounds[:, 0] - rounds[:, -1] for rounds in units.rounds).sum(-1)
    np.testing.assert_array_equal(runs.rounds_fired.sum("ammunition"), spent)
    standing = (np.asarray(units.fate) == swjax.Fate.NOT_LOST).sum(-1)
    at_samples = standing[:, (runs.time.values // 4).astype(int)]
    np.testing.assert_array_equal(runs.strength_units.transpose("seed", "time", "side"), at_samples)
    assert runs.lost_vehicles.sel(unit_type="rifle_squad").sum() == 0
    assert runs.lost_units.sel(unit_type="rifle_squad").sum() > 0
    assert skirmish_runs.unit_ticks == 62 * skirmish_runs.ticks.sum()


def test_changing_numbers_or_seeds_compiles_nothing(skirmish, skirmish_runs):
    compiled = program._compile.cache_info().misses
    changes = {"weather.rain_mm_h": 0, "sides.east.groups.trucks.count": 9, "tick_s": 5}
    fingerprints(skirmish.set(changes | {"terrain.relief.seed": 1}), range(700, 731))
    assert program._compile.cache_info().misses == compiled


def test_finished_runs_make_way(skirmish, skirmish_runs):
    """A chunk that waited for its slowest run would need far more ticks."""
    battle = skirmish.set({"end.collapse_share": 1, "end.destroyed_share": 0.55})
    batch = Batch(source_of(battle), np.arange(256, dtype=np.uint32))
    plan, segments, ticks = devices.plan_runs(Task(), battle, 256, 16), [], []

    def counted(*arguments):
        segments.append(arguments[-1])
        return plan.program.call(*arguments)

    one_lane = plan._replace(lanes=1, program=plan.program._replace(call=counted))
    lanes.run_lanes(
        one_lane,
        batch,
        np.arange(256),
        lambda _, ended: ticks.extend(ended.outcome.ticks),
        id,
        Effort(),
    )
    assert 16 * sum(segments) < 1.15 * sum(ticks) < 256 * max(ticks)


def test_the_chunk_shrinks_to_fit_the_memory(skirmish, monkeypatch):
    def megabyte_a_run(_task, _battle, chunk, _device):
        return program.Program(None, None, chunk * 10**6)

    monkeypatch.setattr(devices, "compile_segment", megabyte_a_run)
    monkeypatch.setattr(devices, "free_bytes", lambda _: 50 * 10**6)
    plan = devices.plan_runs(Task(), skirmish, 10_000, None)
    assert (plan.chunk, plan.lanes) == (32, 1)
    assert devices.plan_runs(Task(), skirmish, 10_000, 64).chunk == 32
    monkeypatch.setattr(devices, "free_bytes", lambda _: 10**6)
    with pytest.raises(swjax.InputError, match="one run needs"):
        devices.plan_runs(Task(), skirmish, 10_000, None)


def test_results_too_large_for_the_memory_are_refused_at_once(skirmish, monkeypatch):
    monkeypatch.setattr(results, "free_bytes", lambda: 10**9)
    with pytest.raises(swjax.InputError, match="in parts"):
        swjax.run(skirmish, 10**6)


@pytest.mark.parametrize("seeds", [[], [1, 1], [0.5], [[1]], [-1], [2**32], 1.5, True, None])
def test_bad_seeds(skirmish, seeds):
    with pytest.raises(swjax.InputError, match="seeds"):
        swjax.run(skirmish, seeds)


def test_the_largest_seed(skirmish):
    assert len(set(fingerprints(skirmish, range(2**32 - 16, 2**32)))) == 16


def test_the_default_cache_is_used_and_the_users_settings_are_restored(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_dir", lambda _: str(tmp_path))
    keys = ("jax_compilation_cache_dir", "jax_persistent_cache_min_compile_time_secs")
    before = {key: jax.config.values[key] for key in keys}
    try:
        program._configure_cache(dict(zip(keys, (None, 0), strict=True)))
        with program.persistent_cache():
            jax.jit(lambda x: 17 * x)(np.ones(3))
        assert list(tmp_path.glob("*-cache"))
        assert jax.config.values[keys[0]] is None
    finally:
        program._configure_cache(before)


def test_the_whole_run_lowers_for_cuda_with_no_host_callback(skirmish):
    export = jax.export.export(jax.jit(functools.partial(run_segment, Task())), platforms=["cuda"])
    module = export(*program.segment_shapes(Task(), skirmish, 4096)).mlir_module()
    assert "stablehlo.while" in module
    assert not re.findall(r"custom_call|infeed|outfeed|stablehlo\.(?:send|recv)", module)


def test_wilson_intervals():
    """The examples of Newcombe, Statistics in Medicine 17 (1998)."""
    assert intervals.rate(81, 263)[1:] == pytest.approx((0.2553, 0.3662), abs=5e-5)
    assert intervals.rate(0, 20)[1:] == pytest.approx((0, 0.1611), abs=5e-5)
    assert intervals.rate(20, 20) == pytest.approx((1, 0.8389, 1), abs=5e-5)


def test_the_interval_of_a_mean():
    assert intervals.mean(np.array([9, 10, 11])) == pytest.approx((10, 7.5159, 12.4841), abs=1e-4)


@pytest.mark.parametrize("suffix", [".parquet", ".csv", ".nc"])
class TestFiles:
    def test_runs_come_back_whole_and_run_again(self, skirmish, tmp_path, suffix):
        runs = swjax.run(skirmish.set({"weather.icing": 0.5}), "7:23", chunk=16, progress=False)
        swjax.save_runs(runs, tmp_path / f"runs{suffix}")
        opened = swjax.open_runs(tmp_path / f"runs{suffix}")
        xr.testing.assert_identical(opened, runs)
        assert (
            fingerprints(swjax.battle_of(opened), opened.seed) == runs.fingerprint.values.tolist()
        )

    def test_odd_names_stay_text(self, skirmish_runs, tmp_path, suffix):
        names = ["=1+1", 'NA, "é"']
        winner = np.where(skirmish_runs.winner == "west", *names)
        runs = skirmish_runs.assign_coords(side=names).assign(winner=("seed", winner))
        swjax.save_runs(runs, tmp_path / f"runs{suffix}")
        xr.testing.assert_identical(swjax.open_runs(tmp_path / f"runs{suffix}"), runs)
        if suffix == ".csv":
            assert not re.search(r'(^|,)"?=', (tmp_path / "runs.csv").read_text(), re.MULTILINE)

    def test_selected_and_joined_runs(self, skirmish_runs, tmp_path, suffix):
        won = skirmish_runs.where(skirmish_runs.winner == "west", drop=True)
        parts = [skirmish_runs.isel(seed=slice(at, at + 8)) for at in (0, 20)]
        joined = xr.concat(parts, "seed", data_vars="all").assign_coords(
            part=("seed", np.arange(16) // 8)
        )
        for number, runs in enumerate((won, joined, skirmish_runs.sel(seed=3))):
            assert swjax.summarise(runs).losses["west"].at_start["units"] == 34
            swjax.save_runs(runs, tmp_path / f"{number}{suffix}")
            opened = swjax.open_runs(tmp_path / f"{number}{suffix}")
            plain = (xr.Dataset(each.data_vars, each.coords) for each in (opened.squeeze(), runs))
            xr.testing.assert_equal(*plain, check_dim_order=False)

    def test_nothing_is_overwritten_unasked(self, skirmish_runs, tmp_path, suffix):
        path = tmp_path / f"mine{suffix}"
        path.write_text("mine")
        with pytest.raises(swjax.InputError, match="already exists"):
            swjax.save_runs(skirmish_runs, path)
        assert path.read_text() == "mine"
        with pytest.raises(swjax.InputError, match="mine"):
            swjax.open_runs(path)
        swjax.save_runs(skirmish_runs, path, overwrite=True)
        assert swjax.open_runs(path).sizes["seed"] == 64
