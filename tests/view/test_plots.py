"""Plots draw the figures that they claim to, and the commands write them."""

import csv
import io

import matplotlib.figure
import numpy as np
import pandas as pd
import pytest
import xarray as xr
from PIL import Image
from playwright.sync_api import expect

import swjax
from swjax import plot
from swjax.analysis.calibration.posterior import Check, Direction
from swjax.analysis.intervals import Estimate
from tests.battles import SKIRMISH, one, proving_ground
from tests.view.conftest import AWKWARD_GROUP, AWKWARD_SIDE


@pytest.fixture
def ax():
    figure = matplotlib.figure.Figure()
    yield figure.add_subplot()
    figure.savefig(io.BytesIO())  # some faults show only when it is drawn


@pytest.fixture(scope="module")
def sweep(skirmish_runs):
    """Six points, each with some of the runs."""
    parts = [skirmish_runs.isel(seed=slice(8 * at, 8 * at + 8)) for at in range(6)]
    runs = xr.concat(
        [each.assign_coords(seed=range(8)) for each in parts], "point", data_vars="all"
    )
    factors = {
        "weather.rain_mm_h": [0, 0, 5, 5, 9, 9],
        "sides.west.groups.tanks.unit": ["t55", "t62"] * 3,
    }
    changes = pd.DataFrame(factors).to_json(orient="records", lines=True).splitlines()
    coords = {"point": range(6)} | {path: ("point", each) for path, each in factors.items()}
    return runs.assign_coords(coords).assign(changes=("point", changes))


@pytest.fixture(scope="module")
def calibration():
    sample = pd.DataFrame(np.random.default_rng(0).normal(5, 1, (200, 2)), columns=["a", "b"])
    return swjax.Calibration(
        estimates={"a": Estimate(5, 3.4, 6.6), "b": Estimate(5.1, 3.3, 6.7)},
        posterior=sample,
        undetermined=[Direction({"a": 0.7, "b": -0.7}, 0.9)],
        checks=[Check("skirmish", "duration_s", (300, 300), (310, 200, 400), 0.8)],
        tail_chance=0.8,
        trace=pd.DataFrame({"runs": [32, 64], "loss": [3.0, 1], "a": [4.0, 5], "b": [6.0, 5]}),
        runs=64,
        paths_by_battle={"skirmish": ["a", "b"]},
    )


def gradient(path, slope, informative=True):
    return swjax.Gradient(path, 1.0, slope, 0.5, "score", 0.1, informative, "")


def test_a_distribution_holds_every_run_and_marks_the_record(skirmish_runs, ax):
    assert plot.distribution(skirmish_runs, "losses.west", ax, recorded=7) is ax
    bars = {round(each.get_center()[0]): each.get_height() for each in ax.patches}
    shares = skirmish_runs.losses.sel(side="west").to_series().value_counts(normalize=True)
    assert {at: share for at, share in bars.items() if share} == pytest.approx(shares.to_dict())
    assert ax.lines[0].get_xdata() == [7, 7]


def test_the_record_comes_from_the_scenario(skirmish_runs, ax):
    text = skirmish_runs.scenario.replace("recorded: {}", "recorded: {duration_s: '600'}")
    plot.distribution(skirmish_runs.assign_attrs(scenario=text), "duration_s", ax)
    assert (ax.get_xlabel(), ax.lines[0].get_xdata()) == ("duration (min)", [10, 10])
    assert sum(each.get_height() for each in ax.patches) == pytest.approx(1)


@pytest.mark.parametrize(
    ("recorded", "words"),
    [({"loses.west": 1}, "did you mean 'losses.west'"), ({"duration_s": "9..2"}, "low end first")],
)
def test_a_bad_record_is_refused(skirmish, recorded, words):
    with pytest.raises(swjax.InputError, match=words):
        skirmish.set({"about.recorded": recorded})


def test_strength_fans_follow_the_median(skirmish_runs, ax):
    plot.strength(skirmish_runs, ax, of="men")
    median = skirmish_runs.strength_men.sel(side="east").median("seed")
    drawn = ax.lines[1].get_ydata()
    assert (drawn.tolist(), drawn[-1]) == (median[: len(drawn)].values.tolist(), median[-1])


def test_who_killed_what(skirmish_runs, ax):
    plot.kills(skirmish_runs, "west", ax)
    firers, targets = ([t.get_text() for t in e.get_ticklabels()] for e in (ax.yaxis, ax.xaxis))
    assert firers == ["bmp1", "rifle_squad", "t55"]
    expected = skirmish_runs.kills.sel(side="west", unit_type=firers, target_type=targets)
    np.testing.assert_allclose(ax.images[0].get_array(), expected.mean("seed"))
    assert expected.sum() == skirmish_runs.kills.sel(side="west").sum()


def test_sweep_curves_average_over_the_other_factors(sweep, ax):
    plot.sweep_curve(sweep, "duration_s", ax=ax)
    means = sweep.duration_s.mean("seed").values.reshape(3, 2)
    np.testing.assert_allclose(
        ax.lines[0].get_xydata().astype(float), np.c_[[0, 5, 9], means.mean(1)]
    )
    ax.clear()
    plot.sweep_curve(
        sweep, "duration_s", "sides.west.groups.tanks.unit", ax, by="weather.rain_mm_h"
    )
    np.testing.assert_allclose([line.get_ydata().astype(float) for line in ax.lines], means)
    ax.clear()
    plot.sweep_heat_map(sweep, "duration_s", ax=ax)
    np.testing.assert_allclose(ax.images[0].get_array(), means.T)


def test_a_sampled_design_is_drawn_as_dots(sweep, ax):
    sampled = sweep.assign_coords({"weather.rain_mm_h": ("point", [3, 1, 4, 1.5, 9, 2.6])})
    plot.sweep_curve(sampled, "duration_s", ax=ax)
    plot.sweep_heat_map(sampled.sel(seed=1), "duration_s", ax=ax)
    assert (len(ax.lines), len(ax.images), len(ax.collections)) == (0, 0, 2)


def test_a_tornado_ranks_the_informative(ax):
    plot.tornado([gradient("a", 2), gradient("b", -5), gradient("c", 0, False)], ax)
    assert [each.get_text() for each in ax.get_yticklabels()] == ["b (+0.1)", "a (+0.1)"]
    assert [each.get_width() for each in ax.patches] == pytest.approx([-0.5, 0.2])


def test_a_saved_calibration_plots(calibration, tmp_path, ax):
    calibration.save(tmp_path)
    opened = swjax.open_calibration(tmp_path)
    assert opened._repr_html_() == calibration._repr_html_()
    assert plot.calibration_trace(opened, "a", ax).lines[0].get_ydata().tolist() == [4, 5]
    points = plot.posterior(opened, "b", "a", ax).collections[0].get_offsets()
    np.testing.assert_array_equal(points, calibration.posterior[["b", "a"]])


def test_a_hill_casts_its_shadow_on_the_far_side(ax):
    hill = {"terrain.hills": {"hill": {"at_m": [3000, 6000], "radius_m": 400, "height_m": 50}}}
    battle = proving_ground(one("gunner", 1000, 6000), one("target", 5000, 6000), hill)
    places = {"x_m": [2000, 4000], "y_m": [2000, 6000], "method": "nearest"}
    assert swjax.field_of_view(battle, "west").sel(**places).values.tolist() == [[1, 1], [1, 0]]
    assert swjax.field_of_view(battle, "east").sel(**places).values.tolist() == [[1, 1], [0, 1]]
    assert swjax.field_of_view(battle, "west", target_height_m=200).sel(**places).all()
    assert len(plot.field_of_view(battle, "west", "gunner", ax).images) == 2


def test_the_map_is_north_up_and_shows_the_deployment(skirmish, ax):
    plot.battle_map(
        skirmish.set({"terrain.areas.orchard.polygon_m": [[0, 2500], [500, 2500], [0, 3000]]}), ax
    )
    red, green, _ = ax.images[0].get_array()[100, 20].astype(int)
    assert green > red + 10
    assert [2100, 2300] in ax.collections[0].get_offsets().tolist()
    assert Image.open(io.BytesIO(skirmish._repr_png_())).width > 600


@pytest.mark.parametrize(
    ("draw", "words"),
    [
        (lambda runs, sweep, ax: plot.strength(sweep, ax), r"\.sel\(point=K\)"),
        (lambda runs, sweep, ax: plot.sweep_curve(runs, "wins.west", ax=ax), "takes a sweep"),
        (
            lambda runs, sweep, ax: plot.sweep_curve(sweep, "wins.west", "weather.rain", ax),
            "rain_mm_h",
        ),
        (lambda runs, sweep, ax: plot.kills(runs, "wets", ax), "did you mean 'west'"),
        (lambda runs, sweep, ax: plot.distribution(runs, "wins.wets", ax), "did you mean"),
        (lambda runs, sweep, ax: plot.tornado([gradient("c", 0, False)], ax), "nothing to draw"),
    ],
)
def test_bad_requests(skirmish_runs, sweep, ax, draw, words):
    with pytest.raises(swjax.InputError, match=words):
        draw(skirmish_runs, sweep, ax)


def test_results_summarise_themselves_as_selected(skirmish_runs, sweep):
    assert "Of 64 runs" in skirmish_runs._repr_html_()
    assert "Of 5 runs" in skirmish_runs.isel(seed=slice(5))._repr_html_()
    assert "A sweep of 6 points" in sweep._repr_html_()
    assert "a.<wbr>&lt;b&gt;" in sweep.rename({"weather.rain_mm_h": "a.<b>"})._repr_html_()
    assert "on 1 seed." in sweep.sel(seed=0)._repr_html_()
    assert "Of 8 runs" in sweep.sel(point=2)._repr_html_()
    cut_down = [
        skirmish_runs.mean("seed"),
        skirmish_runs[["losses"]],
        skirmish_runs.sel(side="west"),
    ]
    for each in (
        *cut_down,
        swjax.extreme_runs(skirmish_runs),
        swjax.median_run(sweep),
        skirmish_runs.isel(seed=[]),
    ):
        assert "xarray" in each._repr_html_()
        assert "On average" not in each._repr_html_()


def test_a_report_keeps_names_as_text_and_reproduces_its_runs(page, awkward, calibration, tmp_path):
    runs = swjax.run(awkward, "5:21", progress=False)
    extras = {"gradients": {"losses.east": [gradient(AWKWARD_SIDE, 2)]}, "calibration": calibration}
    swjax.save_report(
        runs, tmp_path / "r.html", recorded={"losses.east": 99}, progress=False, **extras
    )
    page.goto((tmp_path / "r.html").as_uri())
    expect(page.locator("h1")).to_have_text(AWKWARD_SIDE)
    mean = runs.losses.sel(side=AWKWARD_SIDE).mean()
    expect(page.locator("body")).to_contain_text(f"{AWKWARD_SIDE} lost {mean:.1f} of 34 units")
    expect(page.locator("body")).to_contain_text("the model gives less in 16 of the runs")
    assert (
        page.evaluate("[...document.images].filter((each) => each.naturalWidth > 500).length") == 15
    )
    expect(page.locator("img")).to_have_count(15)
    expect(page.locator("pre")).to_contain_text("swjax run awkward.yaml --seeds 5:21")
    with page.expect_download() as download:
        page.get_by_role("link", name="awkward.yaml").click()
    again = swjax.run(download.value.path(), "5:21", progress=False)
    assert (again.fingerprint == runs.fingerprint).all()


@pytest.mark.full
def test_the_commands(command, skirmish_runs, sweep, awkward, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    swjax.save_runs(skirmish_runs, "runs.parquet")
    swjax.save_runs(sweep.sel(seed=1), "sweep.csv")
    assert command("check", SKIRMISH, "--out", "map.png")[0] == 0
    assert Image.open("map.png").width > 600
    assert command("report", "sweep.csv", "--out", "sweep.html")[0] == 0
    assert (tmp_path / "sweep.html").read_text().count("<img") == 13

    longest = int(skirmish_runs.duration_s.idxmax())
    for at, (arguments, seed) in enumerate(
        [
            ((SKIRMISH, "--seed", 7), 7),
            (("runs.parquet", "--seed", 9), 9),
            (("runs.parquet", "--row", 2), 2),
            (("runs.parquet", "--pick", "highest", "--of", "duration_s"), longest),
        ]
    ):
        status, out, _ = command("replay", *arguments, "--out", f"{at}.html")
        assert (status, skirmish_runs.fingerprint[seed].item() in out) == (0, True)

    file = awkward.source.document.label
    assert command("replay", file, "--out", "still.png", "--events", "events.csv")[0] == 0
    with open("events.csv", encoding="utf-8", newline="") as events:  # noqa: PTH123
        assert f"'{AWKWARD_GROUP} 1" in {row["unit_name"] for row in csv.DictReader(events)}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["replay", SKIRMISH, "--out", "a.mp4"], "end the name with .html or .png or .gif"),
        (["replay", SKIRMISH, "--out", "taken.html"], "already exists"),
        (["replay", SKIRMISH, "--out", "a.html", "--seed", -1], "from 0 to"),
        (["replay", SKIRMISH, "--out", "a.html", "--view", "wets"], "did you mean 'west'"),
        (["replay", SKIRMISH, "--out", "a.png", "--at-s", 9999], "outside the run"),
        (["replay", SKIRMISH, "--out", "a.html", "--row", 1], "saved runs"),
        (["replay", "runs.nc", "--out", "a.html"], "there are 64 runs here"),
        (["replay", "runs.nc", "--out", "a.html", "--row", 64], "from 0 to 63"),
        (
            ["replay", "runs.nc", "--out", "a.html", "--set", "tick_s=1"],
            "their own seeds and settings",
        ),
        (["report", "runs.nc", "--out", "a.html", "--point", 1], "has no point 1"),
        (["report", "runs.nc", "--out", "a.html", "--calibration", "."], "saved calibration"),
        (["check", SKIRMISH, "--out", "taken.html"], "end the name with .png"),
    ],
)
def test_bad_commands_lose_nothing(command, skirmish_runs, tmp_path, monkeypatch, arguments, words):
    monkeypatch.chdir(tmp_path)
    swjax.save_runs(skirmish_runs, "runs.nc")
    (tmp_path / "taken.html").write_text("mine")
    status, _, errors = command(*arguments)
    assert (status, words in errors) == (2, True)
    assert (tmp_path / "taken.html").read_text() == "mine"
    assert len(list(tmp_path.iterdir())) == 2
