"""Recordings and replays of battles with rounds in flight, aircraft and works."""

import dataclasses
import json

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from PIL import Image, ImageColor
from playwright.sync_api import expect

import swjax
from swjax.scenario.landscape import Terrain
from swjax.view import ground, layers, style
from tests.view.test_replay import changed_share, open_replay, picture

pytestmark = pytest.mark.full

QUIETLY = {"progress": False}


def fought(battle):
    runs = swjax.run(battle, 1, **QUIETLY)
    return runs, swjax.record(runs, **QUIETLY)


@pytest.fixture(scope="module")
def crossing():
    """With blue's tanks deployed in a minefield that blue does not know of."""
    battle = swjax.load("river_crossing")
    corners = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * 300
    corners_m = (corners + battle.get("sides.blue.groups.tanks.at_m")).tolist()
    trap = {"polygon_m": corners_m, "mines_per_m2": 0.001, "laid_by": "red"}
    return fought(battle.set({"terrain.minefields.trap": trap}))


@pytest.fixture(scope="module")
def raid():
    return fought(
        swjax.load("air_raid").set({"terrain.latitude_deg": 31, "terrain.longitude_deg": 33})
    )


@pytest.fixture(params=["crossing", "raid"])
def pair(request):
    return request.getfixturevalue(request.param)


def of_kind(recording, *kinds):
    return recording.events[recording.events.event.isin(kinds)]


def counts(variable):
    return variable.isel(seed=0).to_series().loc[lambda n: n > 0].to_dict()


def changes(flags, to):
    """The times and units at which a variable of the frames turns true, or false."""
    frame, unit = np.nonzero(np.diff(flags.values.astype(int), axis=0) == (1 if to else -1))
    return set(zip(flags.time.values[frame + 1], unit, strict=True))


def times_and_units(events):
    return set(zip(events.time_s, events.unit, strict=True))


def without(recording, *dims):
    return dataclasses.replace(recording, frames=recording.frames.drop_dims(dims))


def pixels_of(image, colour):
    return int((abs(np.asarray(image, int) - ImageColor.getrgb(colour)).max(2) < 12).sum())


def test_events_add_up_to_the_results(pair):
    runs, recording = pair
    fired = of_kind(recording, "shot").groupby(["side", "detail"], observed=True).amount.sum()
    assert fired.to_dict() == counts(runs.rounds_fired)

    units, men_lost = recording.units, recording.frames.men[0] - recording.frames.men[-1]
    hits, mishaps = of_kind(recording, "hit"), of_kind(recording, "mishap")
    victims = np.r_[hits.target.to_numpy(int), mishaps.unit.to_numpy(int)]
    harm = np.bincount(victims, np.r_[hits.amount, mishaps.amount], len(units))
    assert harm.tolist() == men_lost.values.tolist()
    assert hits.unit.notna().all()

    kills = of_kind(recording, "kill").groupby("target").last()
    # Mines or friendly fire that finish a disabled unit take the credit from the enemy.
    finished = mishaps[mishaps.detail.str.match(r"destroyed \((mines|friendly)")]
    kills = kills.drop(finished.unit, errors="ignore")
    types = units.unit_type
    credited = pd.Series(zip(kills.side, types[kills.unit], types[kills.index], strict=True))
    assert credited.value_counts().to_dict() == counts(runs.kills)


def test_mines_are_nobodys_hit(crossing):
    mined = of_kind(crossing[1], "mishap").loc[lambda each: each.detail.str.endswith("(mines)")]
    assert set(mined.side) == {"blue"}
    assert mined.time_s.min() < of_kind(crossing[1], "hit").time_s.min()


def test_shells_fly_from_the_gun_to_their_bursts(crossing):
    battle, frames = crossing[1].battle, crossing[1].frames
    shots, bursts = (
        of_kind(crossing[1], kind).query("detail == 'smoke_155mm'") for kind in ("shot", "burst")
    )
    aim_m = battle.get("sides.blue.groups.guns.orders.0.target_m")
    assert shots.target.isna().all()
    assert set(zip(shots.target_x_m, shots.target_y_m, strict=True)) == {tuple(aim_m)}

    burst = bursts.iloc[0]
    before = frames.sel(time=slice(burst.time_s - 1))
    own = (before.round_ammunition[-1] == "smoke_155mm") & (before.firer == burst.unit)
    shell = before.isel(lane=int(before.round_to_go_s[-1].where(own).argmin("lane")))
    flight = shell.sel(time=slice(float(shell.time[-1] - shell.round_age_s[-1]) + 0.001, None))
    share = flight.round_age_s / (flight.round_age_s + flight.round_to_go_s)
    assert len(share) > 1
    expected_m = burst.x_m + share * (burst.target_x_m - burst.x_m)
    np.testing.assert_allclose(flight.round_x_m, expected_m, atol=1)
    assert not before.smoke_extinction_per_m.any()
    assert frames.smoke_extinction_per_m.sel(time=burst.time_s).any()


def test_works_arrivals_and_weather_explain_the_frames(crossing):
    recording = crossing[1]
    frames, works = recording.frames, of_kind(recording, "works")
    changed = changes(frames.closed, True) | changes(frames.closed, False)
    names = works.detail.str.split().str[-1]
    assert {(t, frames.obstacle.values[at]) for t, at in changed} == {
        *zip(works.time_s, names, strict=True)
    }
    assert {"built pontoons", "demolished road_bridge"} <= set(works.detail)
    assert changes(frames.awaited, False) == times_and_units(of_kind(recording, "arrival"))
    assert frames.awaited.any()
    assert not (frames.awaited & (frames.on_map | (frames.fate != swjax.Fate.NOT_LOST))).any()
    weather = of_kind(recording, "weather")
    turns = frames.spell[1:][frames.spell.values[1:] != frames.spell.values[:-1]]
    assert dict(zip(weather.time_s, weather.detail, strict=True)) == turns.to_series().to_dict()


def test_sorties_explain_the_frames(raid):
    recording = raid[1]
    frames, landings = recording.frames, times_and_units(of_kind(recording, "landing"))
    assert landings
    assert landings == changes(frames.parked, True)
    assert not landings & times_and_units(of_kind(recording, "exit"))
    assert times_and_units(of_kind(recording, "takeoff", "arrival")) == changes(
        frames.present, True
    )
    assert not (frames.parked & (frames.on_map | (frames.altitude_m > 0))).any()
    assert set(frames.group[frames.jamming.any("time")].values) == {"jammer"}


def test_the_page_draws_works_smoke_and_weather(page, crossing, tmp_path):
    recording = crossing[1]
    thickest = recording.frames.isel(recording.frames.smoke_extinction_per_m.argmax(...))
    open_replay(page, recording, tmp_path, time_s=float(thickest.time))
    for words in ("artillery", "aircraft", "jamming", "missile shot down"):
        expect(page.locator("#symbols")).not_to_contain_text(words)
    for words in ("smoke", "round in flight", "water", "built bridge", "demolished bridge"):
        expect(page.locator("#symbols")).to_contain_text(words)
    expect(page.locator("#weather")).to_have_text(f"weather: {thickest.spell.item()}")
    smoky = picture(page)
    assert pixels_of(smoky, style.WATER) > 500
    page.keyboard.press("End")  # when no tanks stand on the bridge
    assert pixels_of(picture(page), style.PENS["built bridge"].line) > 20
    page.keyboard.press("Home")
    assert pixels_of(picture(page), style.PENS["built bridge"].line) == 0

    clear = without(recording, "screen")
    open_replay(page, clear, tmp_path, time_s=float(thickest.time), overwrite=True)
    assert changed_share(picture(page), smoky) > 0.001


@pytest.mark.parametrize(("view", "is_shown"), [(None, True), ("red", True), ("blue", False)])
def test_an_unmarked_minefield_is_hidden_from_its_victims(page, crossing, tmp_path, view, is_shown):
    page.add_init_script(
        "window.written = []; CanvasRenderingContext2D.prototype.fillText = (t) => written.push(t)"
    )
    open_replay(page, crossing[1], tmp_path, view=view)
    ax = swjax.plot.moment(crossing[1], 0, view, Figure().add_subplot())
    for written in (page.evaluate("written"), [each.get_text() for each in ax.texts]):
        assert ("trap" in written, "meadow" in written) == (is_shown, True)
        assert ("pontoons" in written) == (view != "red")


def test_a_side_sees_neither_the_enemys_rounds_nor_its_emissions(page, raid, tmp_path):
    recording = raid[1]
    frames, is_blue = recording.frames, (recording.units.side == "blue").to_numpy()
    flying = frames.round_x_m.notnull() & is_blue[frames.firer]
    time_s = float((flying.sum("lane") * frames.jamming.any("unit")).idxmax())
    quiet = frames.assign(
        round_x_m=frames.round_x_m.where(~flying),
        emitting=frames.emitting & ~is_blue,
        jamming=frames.jamming & ~is_blue,
    )

    def pictures(frames, view):
        edited = dataclasses.replace(recording, frames=frames)
        open_replay(page, edited, tmp_path, time_s=time_s, view=view, overwrite=True)
        ax = swjax.plot.moment(edited, time_s, view, Figure().add_subplot())
        ax.get_legend().remove()
        ax.figure.savefig(tmp_path / "still.png")
        return picture(page), Image.open(tmp_path / "still.png").convert("RGB")

    for view, variables in (("red", list(quiet)), ("blue", ["round_x_m"]), ("blue", ["jamming"])):
        edited = pictures(frames.assign(quiet[variables]), view)
        for one, other in zip(pictures(frames, view), edited, strict=True):
            assert (changed_share(one, other) > 0) == (view == "blue")


def test_gunners_do_not_learn_what_they_hit_beyond_contact(raid):
    recording = raid[1]
    blind = recording.frames.assign(believed_x_m=recording.frames.believed_x_m * np.nan)
    events = recording.events
    bombed = (events.event == "hit") & events.unit_name.str.startswith("bombers", na=False)
    assert bombed.any()
    blind_recording = dataclasses.replace(recording, frames=blind)
    assert not layers.is_known(blind_recording, "blue")[bombed].any()
    assert layers.is_known(blind_recording, "red")[bombed].all()


def test_an_aircrafts_story(page, raid, tmp_path):
    recording = raid[1]
    takeoff = of_kind(recording, "takeoff").iloc[-1]
    frame = recording.frames.sel(time=takeoff.time_s + 20, method="nearest")
    open_replay(page, recording, tmp_path, time_s=float(frame.time))
    for _ in range(int(frame.on_map[: takeoff.unit + 1].sum())):
        page.keyboard.press("n")
    expect(page.locator("#unit-name")).to_contain_text(takeoff.unit_name)
    altitude_m = float(frame.altitude_m[takeoff.unit])
    expect(page.locator("#unit-state")).to_contain_text(f"altitude {altitude_m:,.0f} m")
    expect(page.locator("#unit-events")).to_contain_text("Takes off")
    page.keyboard.press("Home")
    expect(page.locator("#unit-state")).to_contain_text("Now parked;")


def test_the_report_and_the_exports(raid, tmp_path):
    runs, recording = raid
    swjax.save_report(runs, tmp_path / "report.html", **QUIETLY)
    assert "The deadliest units" in (tmp_path / "report.html").read_text(encoding="utf-8")
    swjax.save_replay(recording, tmp_path / "raid.gif", view="red")
    assert Image.open(tmp_path / "raid.gif").n_frames > 50
    pytest.importorskip("rasterio")
    swjax.save_replay(recording, tmp_path / "raid.geojson")
    features = json.loads((tmp_path / "raid.geojson").read_text(encoding="utf-8"))["features"]
    assert sum(each["properties"]["record"] == "loss" for each in features) == runs.losses.sum()


def test_hundreds_of_features_get_few_names_and_obstacles_come_first():
    buildings = {
        f"house_{x}_{y}": {"polygon_m": [[x, y], [x + 20, y], [x + 20, y + 20]]}
        for x in range(100, 2000, 130)
        for y in range(100, 2000, 130)
    }
    wire = {"fence": {"line_m": [[110, 110], [500, 110]], "width_m": 5}}
    terrain = Terrain.model_validate({"size_m": [2000, 2000], "buildings": buildings, "wire": wire})
    labels = ground.labels(terrain)
    assert [each.text for each in labels.of_obstacles] == ["fence"]
    assert 10 < len(labels.fixed) < 30
    assert "house 100 100" not in [each.text for each in labels.fixed]
