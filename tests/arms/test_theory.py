"""Exact results, through the whole engine."""

import numpy as np
import pytest

from swjax.engine.system_state import CORRELATION_BITS
from tests.arms.arena import Fight, at, ground
from tests.battles import assert_mean, assert_share

pytestmark = pytest.mark.full

SEEDS = pytest.mark.parametrize("seeds", [1024, pytest.param(16_384, marks=pytest.mark.slow)])


@SEEDS
@pytest.mark.parametrize(
    ("ships", "offence", "defence", "damage", "mean", "deviation", "no_hit"),
    [
        ((6, 6), (4, 0.67), (3, 0.67), (0.33, 0.11), 1.3695, 0.9536, 0.1237),
        ((6, 6), (4, 0.67), (4, 0.67), (0.33, 0.11), 0.4261, 0.6418, 0.5610),
        ((6, 3), (4, 0.67), (3, 0.67), (0.33, 0.11), 2.7562, 0.4426, 0.0002),
        ((16, 15), (3, 0.605), (2, 0.873), (0.45, 0.188), 1.5104, 1.4452, 0.2705),
        ((10, 16), (3, 0.579), (2, 0.708), (0.34, 0.153), 0.0449, 0.2196, 0.9390),
    ],
)
def test_armstrongs_salvo(ships, offence, defence, damage, mean, deviation, no_hit, seeds):
    """The model pools the defenders' damage. So here their launchers, too small to see, guard one
    hull with the staying power of them all."""

    def ship(ammunition, rounds):
        arms = {"launcher": {"rounds": {ammunition: rounds}}}
        return {"like": "hull", "sensors": ["radar"], "weapons": arms}

    battle = ground(
        at("attacker", 1000, count=ships[0]),
        at("hull", 7000) | at("guard", 7100, count=ships[1]),
        tick_s=2,
        terrain={"sea_level_m": 0},
        model={"bursts": {"damage_spread": damage[1] / damage[0]}},
        catalogue={
            "signatures": {
                "speck": {"like": "cube", "radar_cross_section_m2": 1e-6},
                "cube": {"height_m": 20, "radar_cross_section_m2": 1e6},
            },
            "sensors": {"radar": {"power_w": 1}},
            "weapons": {"launcher": {"aim_s": 0, "shot_interval_s": 2, "salvo_shots": 4}},
            "ammunition": {
                "missile": {
                    "reliability": offence[1], "warhead_kg": damage[0], "muzzle_m_s": 60,
                    "radar_cross_section_m2": 1e4,
                },
                "interceptor": {"lethality": defence[1]},
            },
            "units": {
                "attacker": ship("missile", offence[0]),
                "guard": ship("interceptor", defence[0]) | {"signature": "speck"},
                "hull": {"men": 10_000, "staying_power_kg": ships[1]},
            },
        },
    )  # fmt: skip
    lost = ships[1] * (1 - Fight(battle, 120, seeds).units("east.hull").men / 10_000)
    assert_mean(lost, mean)
    assert_mean(lost**2, mean**2 + deviation**2)
    # A hit whose normal damage falls below zero does none.
    assert_share(lost == 0, no_hit, allowance=0.001)
    if ships == (6, 3):
        assert_share(lost == 3, 0.6259)


@SEEDS
@pytest.mark.parametrize(
    ("offset_m", "shots", "target", "terrain", "chance"),
    [
        (0, 1, {}, {}, 0.307692),
        (40, 1, {}, {}, 0.166287),
        (0, 4, {}, {}, 0.770281),
        (0, 1, {"posture": "dug_in"}, {}, 100 / (100 + 900)),
        (
            0,
            1,
            {},
            {
                "areas": {
                    "wood": {"line_m": [[4000, 0], [4000, 8000]], "width_m": 200, "cover": 0.5}
                }
            },
            200 / (200 + 900),
        ),
    ],
)
def test_carleton_damage(offset_m, shots, target, terrain, chance, seeds):
    """b = 20 m, and 10 mrad at 3 km is 30 m. The burst is as deadly to a friend."""
    order = {"do": "bombard", "target_m": [4000, 4000], "shots": shots}
    battle = ground(
        at("gun", 1000, orders=[order]) | at("man", 4000, 4000 - offset_m, **target),
        at("man", 4000, 4000 + offset_m, **target) | at("gun", 7900, 100),
        {"catalogue.weapons.launcher.dispersion_mrad": 10},
        terrain=terrain,
        tick_s=4,
    )
    fight = Fight(battle, 20, seeds)
    for victim in ("east.man", "west.man"):
        assert_share(fight.units(victim).men == 0, chance)


@pytest.mark.parametrize("seeds", [32, pytest.param(512, marks=pytest.mark.slow)])
def test_koopmans_random_search(seeds):
    """A sweep 200 m wide at 50 m/s, in a circle of 2 km radius.

    The law is for short pieces of track. Each chord here sweeps a twentieth of the circle, and
    1 - (1 - 1/20)^(20 C) is above 1 - exp(-C) by at most 0.01.
    """
    search = {"do": "search", "target_m": [4000, 4000], "radius_m": 2000}
    square = [[2800, 2800], [5200, 2800], [5200, 5200], [2800, 5200]]
    battle = ground(
        at("scout", 2000, orders=[search]),
        {"men": {"unit": "man", "count": 32, "polygon_m": square, "facing_deg": 0}},
        {"catalogue.sensors.sight.max_range_m": 100, "catalogue.units.scout.speed_m_s": 50},
    )
    coverages = np.array([0.5, 1, 2])
    fight = Fight(battle, coverages * np.pi * 2000**2 / (200 * 50), seeds)
    for found, chance in zip(fight.found("east.men"), (0.393469, 0.632121, 0.864665), strict=True):
        assert_mean(found.mean(1), chance, allowance=0.01)


@pytest.mark.parametrize(("altitude_m", "horizon_m"), [(10, 35_610), (1000, 152_919)])
def test_the_radar_horizon_of_a_30_m_antenna(altitude_m, horizon_m):
    def hovering(share):
        return {"unit": "plane", "at_m": [1000 + share * horizon_m, 4000], "facing_deg": 0}

    battle = ground(
        at("dish", 1000),
        {"within": hovering(0.995), "beyond": hovering(1.005)},
        terrain={"size_m": [160_000, 8000]},
        catalogue={
            "signatures": {
                "mast": {"like": "cube", "mast_m": 30},
                "flat": {"like": "cube", "height_m": 0.01},
            },
            "units": {
                "dish": {"signature": "mast"},
                "plane": {
                    "target_class": "helicopter",
                    "signature": "flat",
                    "altitude_m": altitude_m,
                },
            },
        },
    )
    fight = Fight(battle, 5)
    assert fight.found("east.within").all()
    assert not fight.found("east.beyond").any()


@pytest.mark.parametrize(
    ("tick_s", "acceleration", "noise_m", "alpha", "beta", "covariance"),
    [
        (1, 1, 10, 0.36, 0.08, (36, 8, 4)),
        (5, 0.5, 50, 0.505137, 0.175866, (1262.8431, 87.9331, 14.8268)),
    ],
)
def test_the_kalman_steady_state(tick_s, acceleration, noise_m, alpha, beta, covariance):
    """A radar measures a car once a tick, as it creeps across its front at 4 km."""
    errors = {"range_error_share": noise_m / 4000, "bearing_error_mrad": noise_m / 4}
    creep = {"do": "advance", "waypoints_m": [[5000, 8000]], "speed_m_s": 0.2}
    battle = ground(
        at("dish", 1000),
        at("car", 5000, 3970, orders=[creep]),
        tick_s=tick_s,
        catalogue={"sensors": {"radar": errors}},
        model={"contacts": {"refresh_s": 0}, "tracking": {"manoeuvre_s": 10 / acceleration}},
    )
    fight = Fight(battle, [59 * tick_s, 60 * tick_s], 1024)
    track = fight.known("east.car", "tracks")
    place_m, speed_m_s = track.place_error_mm[1] / 1000, track.speed_error_mm_s[1] / 1000
    cross = track.correlation[1] / 2**CORRELATION_BITS * place_m * speed_m_s
    found = [each.mean() for each in (place_m**2, cross, speed_m_s**2)]
    np.testing.assert_allclose(found, covariance, rtol=1e-3)

    # The car does not in fact manoeuvre, so its error is the noise that such a filter lets by.
    error_m = fight.metres(track)[1] - fight.place("east.car")[0]
    passed = (2 * alpha**2 + 2 * beta - 3 * alpha * beta) / (alpha * (4 - 2 * alpha - beta))
    assert_mean(error_m.real, 0)
    assert_mean(abs(error_m) ** 2 / 2, passed * noise_m**2)


def test_weather_follows_its_markov_chain():
    """The published example: Q = [[-2, 1, 1], [1, -1, 0], [2, 1, -3]] at t = 2, in minutes."""
    spells = {
        "second": {"visibility_m": 500, "turns_to_per_h": {"opening": 60}},
        "third": {"rain_mm_h": 5, "turns_to_per_h": {"opening": 120, "second": 60}},
    }
    weather = {"spells": spells, "turns_to_per_h": {"second": 60, "third": 60}}
    battle = ground(at("man", 100), at("man", 7000), weather=weather, tick_s=2)
    spell = Fight(battle, 120, 2048).state.sky.spell
    for index, chance in enumerate((0.3797, 0.4908, 0.1295)):
        assert_share(spell == index, chance)
