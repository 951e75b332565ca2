"""Tracks and losses written as GeoJSON."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import shapely
import xarray as xr

import swjax
from swjax.ensemble.recording import Recording
from tests.scenario.test_real_terrain import load


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def exported(recording):
    swjax.save_replay(recording, "run.geojson")
    features = json.loads(Path("run.geojson").read_text(encoding="utf-8"))["features"]
    return [
        [each for each in features if each["properties"]["record"] == record]
        for record in ("track", "loss")
    ]


@pytest.mark.parametrize(("longitude", "form"), [(10, "LineString"), (180, "MultiLineString")])
def test_a_track_keeps_its_halts_and_a_loss_its_last_fate(longitude, form):
    east_m = np.array([[1000, 1400, 1400, 1400, 1800, 1800], [300] * 6]).T
    fates = [swjax.Fate[name] for name in ("NOT_LOST", "FLED", "NOT_LOST", "FLED")]
    fate = np.array([fates + [swjax.Fate.DESTROYED] * 2, fates[:3] + fates[:1] * 3]).T
    columns = {"x_m": east_m, "y_m": np.full((6, 2), 1000), "fate": fate}
    frames = xr.Dataset({k: (("time", "unit"), v) for k, v in columns.items()})
    units = pd.DataFrame({"side": ["a", "b"], "group": "g", "name": "g 1", "unit_type": "t55"})
    battle, frames = load(latitude_deg=0, longitude_deg=longitude), frames.assign(time=range(6))
    (moving, still), (loss,) = exported(Recording(battle, 0, "", "", "", units, frames, None, {}))
    assert (moving["geometry"]["type"], still["geometry"]["type"]) == (form, "Point")
    assert shapely.geometry.shape(moving["geometry"]).length == pytest.approx(800 / 111_319.5, 1e-4)
    crossing_s = [3.25] * 2 if longitude == 180 else []
    assert moving["properties"]["times_s"] == pytest.approx([0, 1, 3, *crossing_s, 4, 5], abs=1e-3)
    assert (loss["properties"]["fate"], loss["properties"]["time_s"]) == ("destroyed", 4)


PLACED = ("--set", "terrain.latitude_deg=45", "--set", "terrain.longitude_deg=10")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ((), "set terrain.latitude_deg"),
        (("--pick", "median"), "set terrain.latitude_deg"),
        ((*PLACED, "--at-s", 5), "no time"),
        ((*PLACED, "--view", "a"), "no view"),
    ],
)
def test_an_export_is_refused_before_any_battle(command, monkeypatch, options, message):
    monkeypatch.delattr("swjax.cli.viewing.record")
    monkeypatch.delattr("swjax.cli.viewing.running")
    status, _, errors = command("replay", "duel", "--out", "run.geojson", *options)
    assert status == 2
    assert message in errors


@pytest.mark.full
def test_a_duel_is_exported(command):
    battle = swjax.load("duel").set({"terrain.latitude_deg": 45, "terrain.longitude_deg": 10})
    recording = swjax.record(battle, 3, progress=False)
    tracks, losses = exported(recording)
    places = {each["properties"]["side"]: each["geometry"]["coordinates"] for each in tracks}
    for side, east_m in (("a", -100), ("b", 100)):
        assert places[side] == pytest.approx([10 + east_m / 78_846.8, 45], abs=1e-6)
    (loss,), kills = losses, recording.events.query("event == 'kill'")
    loser = loss["properties"]["side"]
    assert {loser, recording.winner} == {"a", "b"}
    assert loss["geometry"]["coordinates"] == places[loser]
    assert loss["properties"]["time_s"] == kills["time_s"].item()
    assert command("replay", "duel", "--seed", 3, "--out", "again.geojson", *PLACED)[0] == 0
    assert Path("again.geojson").read_bytes() == Path("run.geojson").read_bytes()
