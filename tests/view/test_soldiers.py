"""Replays of soldiers. SWJAX_UPDATE_PICTURES=1 stores their frames anew."""

import dataclasses
import functools
from pathlib import Path

import numpy as np
import pytest

import swjax
from tests.arms import arena
from tests.view.test_replay import assert_is_stored_picture

pytestmark = pytest.mark.full

MOMENTS_S = {"cavalry_charge": 23, "shoving_match": 60, "parade_ground": 32, "flank_attack": 120}


@functools.cache
def recorded(name, limit_s):
    """All in one program."""
    battle = swjax.load(name).set({"end.time_limit_s": limit_s})
    padded = dataclasses.replace(arena.padded(battle), source=battle.source)
    return swjax.record(padded, 0, every_s=1, progress=False)


@pytest.mark.parametrize("name", MOMENTS_S)
def test_a_charge_a_shoving_match_a_wheel_and_a_rout_look_as_they_did(page, tmp_path, name):
    stored = Path(__file__).with_name(f"{name}.png")
    assert_is_stored_picture(
        page, recorded(name, MOMENTS_S[name] + 2), tmp_path, MOMENTS_S[name], stored
    )


def test_a_recording_holds_what_is_measured_of_soldiers():
    recording = recorded("cavalry_charge", MOMENTS_S["cavalry_charge"] + 2)
    frames = recording.frames
    assert frames.sizes["unit"] == 196
    np.testing.assert_allclose(frames.cohesion[0], 1, atol=0.01)
    assert frames.cohesion[-1].min() < 0.8
    assert frames.down.any()
    assert frames.pressure_m_s2.max() > 1
    assert (frames.stamina[-1] < 1).any()
    assert (recording.events.event == "kill").sum() == (frames.men[-1] == 0).sum()


def test_volleys_leave_shots_and_smoke_to_draw():
    recording = recorded("musket_volleys", 90)
    shots = recording.events[recording.events.event == "shot"]
    assert set(shots.detail) == {"musket_ball"}
    assert shots.target.notna().all()
    assert (recording.frames.smoke_extinction_per_m[-1] > 0).all()
    assert swjax.plot.moment(recording, 80).collections
