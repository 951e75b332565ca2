"""A recording is the very run that the ensemble fought, and its events add up to its results."""

import jax
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import swjax
from swjax.ensemble.thinning import Thinned
from tests.battles import history

QUIETLY = {"progress": False}


@pytest.fixture(scope="module", params=[0, 5, 11])
def pair(request, skirmish_runs):
    run = skirmish_runs.sel(seed=request.param)
    return run, swjax.record(run, **QUIETLY)


def of_kind(recording, kind):
    return recording.events[recording.events.event == kind]


def test_it_ends_as_the_run_did(pair):
    run, recording = pair
    assert (recording.fingerprint, recording.winner) == (run.fingerprint, run.winner)
    assert (recording.ending, recording.duration_s) == (run.ending, run.duration_s)
    lost = recording.frames.fate.isel(time=-1) != swjax.Fate.NOT_LOST
    assert (
        lost.groupby("side").sum().sel(side=run.side).values.tolist() == run.losses.values.tolist()
    )
    assert recording.events.time_s.is_monotonic_increasing
    assert not recording.thinned


def test_shots_and_kills_add_up_to_the_results(pair):
    run, recording = pair
    fired = of_kind(recording, "shot").groupby(["side", "detail"], observed=True).amount.sum()
    assert fired.to_dict() == run.rounds_fired.to_series().loc[lambda n: n > 0].to_dict()

    kills, types = of_kind(recording, "kill").groupby("target").last(), recording.units.unit_type
    credited = pd.Series(zip(kills.side, types[kills.unit], types[kills.index], strict=True))
    assert credited.value_counts().to_dict() == run.kills.to_series().loc[lambda n: n > 0].to_dict()
    casualties = of_kind(recording, "hit").groupby("side", observed=False).amount.sum()
    expected = run.lost_men.sel(fate="destroyed").sum("unit_type")
    assert casualties.tolist() == expected.values[::-1].tolist()


def test_first_events_come_when_the_results_say(pair):
    run, recording = pair
    for kind, variable in (("detection", "first_detection_s"), ("shot", "first_shot_s")):
        first_s = of_kind(recording, kind).groupby("side", observed=False).time_s.min()
        assert ((first_s - run[variable].values).between(0, 4)).all()  # the end of that tick


def test_events_explain_every_change_in_the_frames(pair):
    _, recording = pair
    frames = recording.frames
    frame, unit = np.nonzero(frames.morale.diff("time").values)
    states = [swjax.Morale(each).name.lower() for each in frames.morale.values[frame + 1, unit]]
    changes = of_kind(recording, "morale")[["time_s", "unit", "detail"]].values.tolist()
    assert changes == list(map(list, zip(frames.time.values[frame + 1], unit, states, strict=True)))

    kills, morale = of_kind(recording, "kill"), of_kind(recording, "morale")
    gone = {*kills.target[kills.detail == "destroyed"], *of_kind(recording, "exit").unit}
    gone |= {*morale.unit[morale.detail == "surrendered"]}
    assert gone == set(np.flatnonzero(~frames.present.isel(time=-1)))


def test_events_say_who_and_where(pair):
    _, recording = pair
    shots, sides = of_kind(recording, "shot"), recording.units.side
    assert sides[shots.unit].tolist() == shots.side.tolist()
    assert (sides[shots.target].to_numpy() != shots.side).all()
    assert shots.target_name.tolist() == recording.units.name[shots.target].tolist()
    before = recording.frames.x_m.values[np.rint(shots.time_s / 4).astype(int) - 1]
    for role, column in (("unit", "x_m"), ("target", "target_x_m")):
        np.testing.assert_array_equal(before[np.arange(len(shots)), shots[role]], shots[column])

    orders = of_kind(recording, "order").set_index("unit_name")
    first = orders.loc[["foot 1"]].iloc[0]
    assert (first.time_s, first.detail, first.target_x_m) == (36, "attack farm", 2500)


def test_beliefs_are_old_true_positions(pair):
    frames = pair[1].frames
    frame, unit = np.nonzero(frames.believed_x_m.notnull().values)
    seen = frame - np.rint(frames.believed_age_s.values[frame, unit] / 4).astype(int)
    np.testing.assert_array_equal(
        frames.believed_x_m.values[frame, unit], frames.x_m.values[seen, unit]
    )
    assert (frames.believed_x_m != frames.x_m).values[frame, unit].any()
    assert frames.believed_x_m.isel(time=0).isnull().all()


@pytest.mark.slow
def test_frames_are_the_states_of_a_users_own_loop(skirmish):
    frames, units = swjax.record(skirmish, 3, **QUIETLY).frames, history(skirmish).sides.units
    real = np.asarray(skirmish.forces.roster.real)
    true_y = jax.device_get(units.y)[3, : frames.sizes["time"]][:, real]
    np.testing.assert_array_equal(frames.y_m * float(skirmish.world.steps_per_m), true_y)


def test_thinning_bounds_frames_and_events_and_says_so(skirmish):
    whole = swjax.record(skirmish, 0, **QUIETLY)
    thin = swjax.record(skirmish, 0, max_frames=10, max_events=40, **QUIETLY)
    assert thin.fingerprint == whole.fingerprint
    assert 5 < thin.frames.sizes["time"] <= 10
    assert thin.frames.identical(whole.frames.sel(time=thin.frames.time))
    assert thin.frames.time[-1] == whole.frames.time[-1]
    assert thin.events.event.value_counts().max() <= 40
    stride = thin.thinned["shot"]
    assert of_kind(thin, "shot").unit.tolist() == of_kind(whole, "shot").unit[::stride].tolist()
    assert f"1 shot in {stride}" in repr(thin)
    spaced = swjax.record(skirmish, 0, every_s=20, **QUIETLY)
    assert set(np.diff(spaced.frames.time[:-1])) == {20}


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.integers(0, 40), min_size=1), st.integers(1, 20), st.integers(1, 5))
def test_a_thinned_sequence_is_every_nth_item(batches, most, stride):
    thinned, first = Thinned(most, stride), 0
    for count in batches:
        thinned.offer(count, np.arange(first, first + count).__getitem__)
        first += count
    assert thinned.kept().tolist() == list(range(0, first, thinned.stride))
    assert len(thinned.kept()) <= most
    assert thinned.stride == stride or len(range(0, first, thinned.stride // 2)) > most


def test_a_battle_in_which_nothing_happens(skirmish, tmp_path):
    recording = swjax.record(
        skirmish.set({"end.time_limit_s": 4, "weather.visibility_m": 1}), **QUIETLY
    )
    assert recording.frames.time.values.tolist() == [0, 4]
    assert of_kind(recording, "kill").empty
    for name in ("quiet.html", "quiet.png", "quiet.gif"):
        swjax.save_replay(recording, tmp_path / name)
        assert (tmp_path / name).stat().st_size > 1000


def test_another_battle_is_never_passed_off_as_the_saved_one(skirmish_runs):
    run = skirmish_runs.sel(seed=1)
    tampered = run.assign_attrs(scenario=run.scenario.replace("rain_mm_h: 2.0", "rain_mm_h: 9.0"))
    with pytest.raises(
        swjax.InputError, match=f"seed 1 now ends as .*, not {run.fingerprint.item()}"
    ):
        swjax.record(tampered, **QUIETLY)
    with pytest.raises(swjax.InputError, match="under rules version 1"):
        swjax.record(tampered.assign_attrs(rules_version=1), **QUIETLY)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, "there are 64 runs here"),
        ({"seed": 64}, "not among these runs"),
        ({"seed": 0, "every_s": 0}, "above 0"),
        ({"seed": 0, "max_frames": 1}, "2 or more"),
    ],
)
def test_bad_requests(skirmish_runs, options, words):
    with pytest.raises(swjax.InputError, match=words):
        swjax.record(skirmish_runs, **options)


@pytest.mark.slow
@pytest.mark.parametrize("suffix", [".parquet", ".csv", ".nc"])
def test_any_row_of_a_saved_sweep_replays_with_its_own_settings(
    skirmish, suffix, tmp_path, command
):
    uncertain = skirmish.set({"weather.visibility_m": "2000..8000"})
    factors = {"sides.west.groups.carriers.count": [6, 40], "weather.rain_mm_h": [0, 9]}
    runs, file = swjax.sweep(uncertain, factors, "7:10", **QUIETLY), tmp_path / f"runs{suffix}"
    swjax.save_runs(runs, file)
    for row, fingerprint in swjax.to_table(runs).fingerprint[::5].items():
        status, out, _ = command("replay", file, "--row", row, "--out", tmp_path / f"{row}.html")
        assert (status, fingerprint in out) == (0, True)
    picked = swjax.extreme_runs(swjax.open_runs(file)).isel(seed=-1)
    recording = swjax.record(picked, **QUIETLY)
    assert (recording.units.group == "carriers").sum() == 40
    assert recording.battle.get("weather.visibility_m") == picked.inputs.item()


@pytest.mark.slow
def test_loss_sites_are_where_the_recording_leaves_the_fallen(skirmish_runs):
    sites = swjax.loss_sites(skirmish_runs.isel(seed=[9, 2]), **QUIETLY)
    last = (
        swjax.record(skirmish_runs, 9, **QUIETLY).frames.isel(time=-1).to_dataframe().reset_index()
    )
    fallen = last[last.on_map & ~last.present][["side", "x_m", "y_m"]]
    found = {tuple(row) for row in sites[sites.seed == 9][["side", "x_m", "y_m"]].values}
    lost = last[last.fate != swjax.Fate.NOT_LOST][["side", "x_m", "y_m"]]
    assert {tuple(row) for row in fallen.values} <= found <= {tuple(row) for row in lost.values}
