import json

import numpy as np
import pytest
from scipy import stats

import swjax
from swjax.analysis.calibration.observations import Observation, read_observations
from swjax.analysis.calibration.problem import Problem
from swjax.ensemble.progress import show_progress
from swjax.scenario.source import source_of
from tests.battles import assert_share, fight

BLUE, RED = (f"catalogue.ammunition.{side}_shot.lethality" for side in ("blue", "red"))
BOTH = {BLUE: {"log_uniform": [0.003, 0.1]}, RED: {"log_uniform": [0.003, 0.1]}}
OPTIONS = {"seeds": 256, "draws": 2048, "chunk": 256, "progress": False}


@pytest.fixture(scope="module")
def lanchester():
    return swjax.load("lanchester").set({"end.time_limit_s": 800})


def record_of(battle, seed):
    run = fight(battle, range(seed, seed + 256)).isel(seed=0)
    losses = {f"losses.{side}": int(run.losses.sel(side=side)) for side in ("blue", "red")}
    return {"winner": run.winner.item(), "duration_s": float(run.duration_s), **losses}


def test_observations_are_read_alike_from_yaml_and_csv(lanchester, tmp_path):
    (tmp_path / "record.yaml").write_text(
        "winner: blue\nlosses.red: 6..8\nduration_s: {value: 90, sd: 5}\n"
        "strength_men.blue: {30: 9, 60: [6, 7]}"
    )
    (tmp_path / "record.csv").write_text(
        "time_s,winner,losses.red,duration_s,strength_men.blue\n"
        ",blue,6..8,90±5\n30,,,,9\n60,,,,6..7\n",
        encoding="utf-8",
    )
    for name in ("record.yaml", "record.csv"):
        assert read_observations(tmp_path / name, source_of(lanchester)) == [
            Observation("wins.blue", 1, 1),
            Observation("losses.red", 6, 8),
            Observation("duration_s", 90, 90, 5),
            Observation("strength_men.blue", 9, 9, 0, 30, 10),
            Observation("strength_men.blue", 6, 7, 0, 60, 10),
        ]


@pytest.mark.parametrize(
    ("record", "fit", "words"),
    [
        (
            "losses.red: 9",
            f"{RED}=0..1",
            "record.yaml:1: losses.red: 9 is impossible, as red has only 8",
        ),
        ("losses.red: -1", f"{RED}=0..1", "cannot be negative"),
        ("losses.red: 5..2", f"{RED}=0..1", "reversed"),
        ("losses.red: 1,200", f"{RED}=0..1", "plain number"),
        ("duration_s: 5000", f"{RED}=0..1", "raise end.time_limit_s"),
        ("winner: bleu", f"{RED}=0..1", "did you mean 'blue'"),
        ("loses.red: 1", f"{RED}=0..1", "did you mean 'losses.red'"),
        ("strength_men.red: 4", f"{RED}=0..1", "needs its time_s"),
        ("strength_men.red: {0: 4}", f"{RED}=0..1", "impossible at the start"),
        ("", f"{RED}=0..1", "should hold"),
        ("winner: red", f"{RED}=0.5..0.1", "reversed"),
        ("winner: red", f"{RED}=0.5..2", "narrow it"),
        ("winner: red", f"{RED}=0.5", "write a range"),
        ("winner: red", "model.fire.aim_eror_mrad=0..1", "did you mean 'aim_error_mrad'"),
    ],
)
def test_bad_requests(command, tmp_path, record, fit, words):
    (tmp_path / "record.yaml").write_text(record)
    options = ("--observed", tmp_path / "record.yaml", "--fit", fit, "--out", tmp_path / "out")
    status, _, message = command("calibrate", "lanchester", *options)
    assert status == 2
    assert words in message
    assert not (tmp_path / "out").exists()


@pytest.mark.full
def test_the_command_fits_and_writes_what_run_accepts(command, tmp_path):
    """Only the ratio of the two lethalities bears on losses, so their product stays open."""
    (tmp_path / "record.yaml").write_text("winner: blue\nlosses.blue: 2\nlosses.red: 8")
    fit = [part for path in BOTH for part in ("--fit", f"{path}={{log_uniform: [0.003, 0.1]}}")]
    options = (
        "--observed",
        tmp_path / "record.yaml",
        "--out",
        tmp_path / "out",
        "--seeds",
        256,
        "--chunk",
        256,
    )
    status, printed, progress = command("calibrate", "lanchester", *fit, *options)
    assert status == 0
    assert "Fitting, step 1" in progress
    assert "not determined by the record" in printed

    report = json.loads((tmp_path / "out" / "calibration.json").read_text())
    (direction,) = report["undetermined"]
    assert report["fits"]
    assert direction["weights"] == pytest.approx({BLUE: 0.7, RED: 0.7}, abs=0.15)
    fitted = swjax.load("lanchester", overrides=tmp_path / "out" / "overrides.yaml")
    assert fitted.get(BLUE) == report["estimates"][BLUE]["value"] > fitted.get(RED)
    again = command(
        "run",
        "lanchester",
        "--posterior",
        tmp_path / "out" / "posterior.csv",
        "--chunk",
        256,
        "--json",
    )
    assert 1 < json.loads(again[1])["losses"]["blue"] < 4
    assert "already exists" in command("calibrate", "lanchester", *fit, *options)[2]


def test_it_says_when_no_values_fit(lanchester):
    found = swjax.calibrate(
        lanchester,
        {"losses.blue": 10, "losses.red": 0, "winner": "blue", "duration_s": 1},
        BOTH,
        **OPTIONS,
    )
    assert not found.fits


def test_zero_counts_and_a_series(lanchester):
    record = {"losses.blue": 0, "strength_units.red": {10: 6, 20: "3..4", 30: 2, 60: 0}}
    found = swjax.calibrate(lanchester, record, BOTH, **OPTIONS)
    assert found.fits
    assert found.estimates[BLUE].low < 0.022 < found.estimates[BLUE].high < 0.1
    assert found.estimates[RED].high < 0.04


@pytest.mark.slow
def test_more_battles_narrow_the_intervals_round_the_planted_values(lanchester):
    truth = {BLUE: 0.008, RED: 0.03}
    battles = [lanchester.set({"sides.red.groups.line.count": count}) for count in (4, 5, 6, 7) * 2]
    records = [record_of(each.set(truth), 10**6 + 256 * at) for at, each in enumerate(battles)]
    one, all_eight = (
        swjax.calibrate(battles[:n], records[:n], BOTH, model_error=0, **OPTIONS) for n in (1, 8)
    )
    for path, value in truth.items():
        assert all_eight.estimates[path].value == pytest.approx(value, rel=0.6)
        widths = [
            np.log(each.estimates[path].high / each.estimates[path].low)
            for each in (one, all_eight)
        ]
        assert widths[1] < 0.6 * widths[0]


@pytest.mark.slow
def test_ninety_per_cent_intervals_cover_planted_values_nine_times_in_ten(lanchester):
    """Each trial plants values from the prior, and fits them to one run that it has not seen."""
    random, covered, ranks, widths, fits = np.random.default_rng(5), [], [], [], []
    for trial in range(100):
        truth = dict(zip(BOTH, np.exp(random.uniform(*np.log([0.003, 0.1]), 2)), strict=True))
        record = record_of(lanchester.set(truth), 10**8 + 256 * trial)
        found = swjax.calibrate(
            lanchester, record, BOTH, model_error=0, first_seed=10**4 * trial, **OPTIONS
        )
        fits.append(found.fits)
        for path, (_, low, high) in found.estimates.items():
            covered.append(low <= truth[path] <= high)
            ranks.append((found.posterior[path] < truth[path]).mean())
            widths.append(np.log(high / low))
    print(f"coverage {np.mean(covered):.3f}, width {np.mean(widths):.2f}, fits {np.mean(fits):.2f}")
    assert_share(covered, 0.9)
    assert stats.kstest(ranks, "uniform").pvalue > 0.001
    assert np.mean(widths) < 0.6 * 0.9 * np.log(0.1 / 0.003)  # the record teaches something
    assert np.mean(fits) > 0.9


@pytest.mark.slow
def test_like_battles_have_their_own_luck_and_a_fitted_count_bounds_the_record(lanchester):
    with show_progress(False) as meter:
        problem = Problem(
            [source_of(lanchester)] * 2, [{"duration_s": 90}] * 2, BOTH, 0, meter, 256
        )
        first, second = problem.simulate(np.zeros((256, 2)), problem.fresh_seeds(256))
        assert abs(np.corrcoef(first[:, 0], second[:, 0])[0, 1]) < 4 / 16
        assert [case.name for case in problem.cases] == ["lanchester_1", "lanchester_2"]
        larger = Problem(
            [source_of(lanchester)],
            [{"losses.blue": "14..40"}],
            {"sides.blue.groups.line.count": (5, 16)},
            0,
            meter,
        )
    assert larger.cases[0].likelihood.observations == [Observation("losses.blue", 14, 16)]
