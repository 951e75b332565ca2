"""Exact results of combat theory, through the whole engine."""

import numpy as np
import pytest

import swjax
from tests import exact
from tests.battles import assert_mean, assert_share, fight, one, proving_ground

DUEL_SEEDS = 40_000


def test_the_references_give_the_tabulated_values():
    assert exact.duel(0.6, 0.4) == pytest.approx((0.471060, 0.526946, 0.001995), abs=1e-6)
    assert exact.square_law(10, 8) == pytest.approx([0.791358, 5.216568], abs=1e-6)
    assert exact.square_law(10, 20, a=4) == pytest.approx([0.521171, 2.866838], abs=1e-6)
    assert exact.square_law_in_steps(10, 8, 0.01, 0.01)[0] == pytest.approx(0.7921, abs=1e-4)


def duel(changes):
    return fight(swjax.load("duel").set(changes), DUEL_SEEDS)


def assert_winners(runs, chances):
    for winner, chance in zip(("a", "b", "draw"), chances, strict=True):
        assert_share(runs.winner == winner, chance)


@pytest.mark.parametrize("tick_s", [1, 0.5])
def test_duel_at_fixed_intervals(tick_s):
    assert_winners(duel({"tick_s": tick_s}), (0.471060, 0.526946, 0.001995))


def test_simultaneous_duel_gives_neither_side_the_first_shot():
    runs = duel({"catalogue.weapons.gun_b": {"aim_s": 15, "shot_interval_s": 15}})
    assert_winners(runs, (0.473684, 0.210526, 0.315789))


def test_alternating_duel():
    runs = duel({"catalogue.weapons.gun_b": {"aim_s": 22, "shot_interval_s": 15}})
    assert_winners(runs, (0.789474, 0.210526, 0))


def test_duel_with_nearly_exponential_times():
    """Both fire every second, with the mean rates of kill of the other duels."""
    kill_a, kill_b = 0.6 / 15, 0.4 / 12
    gun = {"aim_s": 0, "shot_interval_s": 1}
    runs = duel(
        {
            "catalogue.weapons": {"gun_a": gun, "gun_b": gun},
            "catalogue.ammunition.shot_a.lethality": kill_a,
            "catalogue.ammunition.shot_b.lethality": kill_b,
            "catalogue.units.duellist_a.weapons.gun_a.rounds.shot_a": 1000,
            "catalogue.units.duellist_b.weapons.gun_b.rounds.shot_b": 1000,
        }
    )
    tick_bias = abs(exact.duel(kill_a, kill_b, 1, 1, shots=1000)[0] - 0.545455)
    assert_share(runs.winner == "a", 0.545455, tick_bias)
    assert_mean(runs.duration_s, 60 * 0.227273, allowance=1)


@pytest.mark.parametrize(
    ("blue", "red", "blue_rate", "seeds"),
    [
        pytest.param(10, 8, 1, 20_000, marks=pytest.mark.full),
        (10, 10, 1, 8000),
        pytest.param(10, 8, 1, 200_000, marks=pytest.mark.slow),
        pytest.param(3, 2, 1, 40_000, marks=pytest.mark.slow),
        pytest.param(10, 20, 4, 40_000, marks=pytest.mark.slow),
        pytest.param(20, 15, 1, 40_000, marks=pytest.mark.slow),
    ],
)
def test_lanchester_square_law(blue, red, blue_rate, seeds):
    battle = swjax.load("lanchester").set(
        {
            "sides.blue.groups.line.count": blue,
            "sides.red.groups.line.count": red,
            "catalogue.ammunition.blue_shot.lethality": 0.01,
            "catalogue.ammunition.red_shot.lethality": 0.01 / blue_rate,
        }
    )
    runs = fight(battle, seeds)
    wins, survivors = exact.square_law(blue, red, a=blue_rate)
    tick_bias = abs(
        exact.square_law_in_steps(blue, red, 0.01, 0.01 / blue_rate) - (wins, survivors)
    )
    assert_share(runs.winner == "blue", wins, tick_bias[0])
    assert_mean(blue - runs.losses.sel(side="blue"), survivors, tick_bias[1])


@pytest.mark.parametrize(("range_m", "share"), [(2000, 0.8338), (3000, 0.5188), (5000, 0.1780)])
def test_acquisition_levels_off_under_long_exposure(range_m, share):
    """A 2.3 m target, 4 cycles a mrad and N50 = 3. The mean time to find it is 5 s / share."""
    battle = proving_ground(
        one("watcher", 1000),
        one("target", 1000 + range_m),
        {
            "catalogue.sensors.sight.cycles_per_mrad": 4,
            "model.detection.search_time_s": 5,
            "end.time_limit_s": 600,
        },
    )
    found_s = fight(battle, 4096).first_detection_s.sel(side="west")
    assert_share(found_s < 20, share * (1 - np.exp(-20 * share / 5)))
    assert_share(found_s < 300, share)
    assert_share(found_s < 600, share)


@pytest.mark.parametrize(("range_m", "chance"), [(1000, 0.9576), (2000, 0.5623), (3000, 0.3099)])
def test_one_shot_hits_as_its_dispersion_says(range_m, chance):
    battle = proving_ground(
        one("gunner", 1000),
        one("target", 1000 + range_m),
        {"catalogue.weapons.gun.dispersion_mrad": 0.5, "end.time_limit_s": 5},
    )
    assert_share(fight(battle, 20_000).losses.sel(side="east"), chance)
