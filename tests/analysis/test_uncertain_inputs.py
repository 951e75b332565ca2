import numpy as np
import pytest
import xarray as xr
from scipy import integrate, stats

import swjax
from swjax.scenario.distributions import read_distribution
from swjax.scenario.numbers import Domain
from swjax.scenario.source import source_of
from tests import exact
from tests.battles import assert_share, fight, fingerprints

KILL_A, KILL_B = (f"catalogue.ammunition.shot_{side}.lethality" for side in "ab")


@pytest.mark.parametrize(
    ("written", "reference"),
    [
        ("2..8", stats.uniform(2, 6)),
        ({"log_uniform": [1, 100]}, stats.loguniform(1, 100)),
        ({"triangular": [1, 2, 5]}, stats.triang(0.25, 1, 4)),
        ({"normal": {"mean": 1, "sd": 2}}, stats.truncnorm(-0.5, np.inf, 1, 2)),
        ({"log_normal": [10, 2]}, stats.lognorm(np.log(2), scale=10)),
    ],
)
def test_quantiles(written, reference):
    shares = np.linspace(0.01, 0.99, 21)
    found = read_distribution(written, Domain(0, 1e6, False), ()).quantile(shares)
    np.testing.assert_allclose(found, reference.ppf(shares), rtol=1e-5)


def test_draws_are_even_independent_and_kept_when_other_inputs_change(skirmish):
    count, rain, seeds = (
        "sides.west.groups.tanks.count",
        "weather.rain_mm_h",
        np.arange(30_000, dtype="u4"),
    )
    both = source_of(skirmish.set({count: "10..12", rain: "0..1"})).uncertainty.draw(seeds)
    for value in (10, 11, 12):
        assert_share(both[count][both[rain] < 0.5] == value, 1 / 3)
    alone = source_of(skirmish.set({rain: "0..1"})).uncertainty.draw(seeds[100:])
    np.testing.assert_array_equal(alone[rain], both[rain][100:])


@pytest.mark.slow
def test_each_run_is_the_battle_that_its_recorded_inputs_give(skirmish, tmp_path):
    battle = skirmish.set(
        {
            "weather.visibility_m": "500..5000",
            "sides.west.groups.tanks.count": "13..15",
            "catalogue.ammunition.ball_7_62mm.lethality": {
                "normal": [0.5, 0.2]
            },  # and ball_rifle's
            "terrain.hills.knoll.height_m": {"triangular": [0, 20, 25]},
        }
    )
    runs = swjax.run(battle, 16, chunk=16, progress=False)
    for seed in (0, 7, 15):
        one_run = runs.sel(seed=seed)
        inputs = one_run.inputs.to_series().to_dict()
        assert fingerprints(skirmish.set(inputs))[seed] == one_run.fingerprint
        assert fingerprints(swjax.drawn(battle, seed))[seed] == one_run.fingerprint
        assert (
            one_run.start_units.sel(side="west", unit_type="t55")
            == inputs["sides.west.groups.tanks.count"]
        )
    swjax.save_runs(runs, tmp_path / "runs.parquet")
    opened = swjax.open_runs(tmp_path / "runs.parquet")
    xr.testing.assert_identical(opened, runs)
    assert fingerprints(swjax.battle_of(opened)) == runs.fingerprint.values.tolist()
    with pytest.raises(ValueError, match="drawn"):
        swjax.init(battle, 0)


def test_the_summary_keeps_chance_and_inputs_apart():
    runs = fight(swjax.load("duel").set({KILL_A: "0.05..1"}), 20_000)
    mean, square = (
        integrate.quad(lambda p, n=n: exact.duel(p, 0.4)[0] ** n / 0.95, 0.05, 1)[0] for n in (1, 2)
    )
    found = swjax.summarise(runs).variation["wins.a"]
    assert_share(runs.winner == "a", mean)
    assert found.sampling_error == pytest.approx((mean * (1 - mean) / 20_000) ** 0.5, rel=0.02)
    assert found.from_inputs == pytest.approx(
        (square - mean**2) ** 0.5, abs=4 * found.sampling_error
    )
    assert found.from_chance == pytest.approx((mean - square) ** 0.5, abs=4 * found.sampling_error)


def test_a_posterior_is_drawn_row_by_row_and_yields_to_a_setting(tmp_path):
    path = tmp_path / "posterior.csv"
    path.write_text(f"\ufeffMy posterior;\r\n{KILL_A};{KILL_B}\r\n0.2;0.3\r\n;\r\n0.8;0.9\r\n")
    battle = swjax.load("duel", posterior=path)
    assert set(map(tuple, fight(battle).inputs.values)) == {(0.2, 0.3), (0.8, 0.9)}
    assert swjax.drawn(battle.set({KILL_A: 0.5}), 3).get(KILL_A) == 0.5
    path.write_text(f"{KILL_A};{KILL_B}\n0,2;high\n")
    with pytest.raises(swjax.InputError, match=r"posterior.csv:2.*plain number"):
        swjax.load("duel", posterior=path)
    path.write_text(f"{KILL_A}\n0.2\n0.3\n1.5\n")
    with pytest.raises(swjax.InputError, match="equal to 1"):
        swjax.load("duel", posterior=path)
