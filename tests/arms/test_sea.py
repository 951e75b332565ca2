"""Ships and submarines."""

import numpy as np
import pytest

from tests.arms.arena import Fight, assert_greater, at, go, ground
from tests.battles import assert_mean

pytestmark = pytest.mark.full

UNITS = {
    "gunboat": {
        "like": "hull",
        "sensors": ["sight"],
        "weapons": {"launcher": {"count": 4, "rounds": {"shot": 400}}},
    },
    "launch": {
        "like": "hull",
        "sensors": ["radar"],
        "weapons": {"launcher": {"rounds": {"missile": 8}}},
    },
}


def sea(west, east, changes=None, terrain=None, **sections):
    terrain = {"sea_level_m": 0} | (terrain or {})
    return ground(west, east, changes, terrain=terrain, catalogue={"units": UNITS}, **sections)


def test_a_hull_loses_speed_and_guns_with_each_hit():
    battle = sea(
        at("launch", 1000),
        at("gunboat", 4000, engage_within_m=0, **go([4000, 8000])),
        {"catalogue.units.launch.weapons.launcher.rounds.missile": 5},
        model={"bursts": {"damage_spread": 0}},
    )
    ship = Fight(battle, [5, 60]).units("east.gunboat")
    assert (ship.men.T == [1000, 500]).all()
    np.testing.assert_allclose(ship.speed_cm_s.mean(1), [1000, 1000 * 0.5**0.5], rtol=0.01)
    tough = {
        "catalogue.units.launch.staying_power_kg": 1e6,
        "sides.east.groups.gunboat.engage_within_m": 1e4,
    }
    left = Fight(battle.set(tough), [2, 6, 50, 54]).units("east.gunboat").rounds[0]
    assert (left[0] - left[1] == 8).all()
    assert (left[2] - left[3] == 4).all()


@pytest.mark.parametrize(("facing_deg", "barrels"), [(0, 4), (180, 4), (90, 2), (270, 0)])
def test_only_the_turrets_that_bear_fire(facing_deg, barrels):
    """Both turrets cover either beam, only the fore one fires ahead, and neither astern."""
    battle = sea(
        at("gunboat", 1000, facing_deg=facing_deg),
        at("hull", 4000),
        {"catalogue.weapons.launcher.arcs_deg": [[210, 150], [30, 150]]},
    ).set({"catalogue.units.hull.staying_power_kg": 1e6})
    ship = Fight(battle, [10, 20]).units("west.gunboat")
    to_port = 2 if facing_deg == 180 else barrels  # the after turret trains to starboard only
    assert (ship.rounds[0][0] - ship.rounds[0][1] == 5 * to_port).all()


def salvo_hits(remove, changes=None):
    battle = sea(
        at("launch", 1000),
        at("frigate", 30_000, facing_deg=270, remove=["naval_gun", "missile_canister", *remove]),
        {
            "catalogue.ammunition.missile": {"like": "exocet", "warhead_kg": 3, "reliability": 1},
            "catalogue.units.frigate.decoy_share": 0,
            "catalogue.signatures.cube.mast_m": 30,
        }
        | (changes or {}),
        terrain={"size_m": [32_000, 8000]},
    )
    return (200 - Fight(battle, 130, 128).units("east.frigate").men) / 2


def test_each_layer_of_defence_stops_more_of_a_salvo():
    bare = salvo_hits(["naval_sam_launcher", "close_in_gun"])
    guns, missiles, both = (
        salvo_hits(["naval_sam_launcher"]),
        salvo_hits(["close_in_gun"]),
        salvo_hits([]),
    )
    assert bare.mean() > 6
    for one_layer in (guns, missiles):
        assert_greater(bare, one_layer)
        assert_greater(one_layer, both)


def test_a_missile_that_radar_cannot_see_is_not_engaged():
    blind, seeing = salvo_hits(["naval_radar"]), salvo_hits([])
    assert blind.mean() > 6
    assert_greater(blind, seeing)


def hunt(changes=None, speed_m_s=1, remove=(), **sections):
    ship = at("frigate", 1000, remove=["torpedo_tube", *remove], add={"sensors": ["sight"]})
    boat = at(
        "submarine",
        7000,
        200,
        remove=["torpedo_tube", "periscope"],
        **go([7000, 7900], speed_m_s=speed_m_s),
    )
    fight = Fight(sea(ship, boat, changes, tick_s=10, **sections), np.arange(10, 601, 10), 64)
    return [
        np.minimum(fight.first_s(fight.found(p)), 610) for p in ("east.submarine", "west.frigate")
    ]


def test_only_sonar_finds_a_submarine_and_pinging_gives_the_hunter_away():
    deaf = {"catalogue.sensors.bow_array.threshold_db": 35}
    (never, unheard), (pinged, heard) = hunt(deaf, remove=["hull_sonar"]), hunt(deaf)
    assert (never == 610).all()
    assert_greater(never, pinged)
    assert_greater(unheard, heard)


def test_passive_sonar_hears_a_fast_submarine_sooner_and_any_later_in_a_rough_sea():
    passive = {
        "sides.west.groups.frigate.add.sensors": ["bow_array"],
        "catalogue.sensors.bow_array.threshold_db": 0,
    }

    def found_s(**keys):
        return hunt(passive, remove=["hull_sonar"], **keys)[0]

    fast = found_s(speed_m_s=8)
    assert_greater(found_s(), fast)
    assert_greater(found_s(speed_m_s=8, weather={"sea_state": 5}), fast)


def test_a_torpedo_catches_a_slow_ship_and_is_outrun_by_a_fast_one():
    def damage(speed_m_s):
        battle = sea(
            at("submarine", 1000),
            at("hull", 2500, **go([30_000, 4000])),
            {
                "catalogue.units.hull.speed_m_s": speed_m_s,
                "catalogue.signatures.cube.length_m": 200,
            },
            terrain={"size_m": [32_000, 8000]},
            tick_s=10,
        )
        fight = Fight(battle, 900)
        assert fight.units("west.submarine").mission.launched.all()
        return (fight.units("east.hull").men < 1000).mean()

    assert damage(4) > 0.7
    assert damage(21) == 0


def test_a_rough_sea_slows_ships_and_spoils_their_gunnery():
    def fight(sea_state):
        battle = sea(
            at("gunboat", 1000, **go([1000, 8000])),
            at("hull", 4000),
            {"catalogue.units.hull.staying_power_kg": 200},
            weather={"sea_state": sea_state},
        )
        return Fight(battle, 40)

    calm, rough = fight(0), fight(6)
    assert_greater(rough.units("east.hull").men, calm.units("east.hull").men)
    np.testing.assert_allclose(
        rough.units("west.gunboat").speed_cm_s, 1000 * (1 - 6 * 0.04), atol=1
    )


@pytest.mark.parametrize("tick_s", [2, 60])
def test_ships_go_round_an_island(tick_s):
    island = {"hills": {"island": {"at_m": [4000, 4000], "radius_m": 1500, "height_m": 50}}}
    battle = sea(
        at("hull", 1000, count=4, spacing_m=300, **go([7000, 4000])),
        at("hull", 7900, 100),
        terrain=island,
        tick_s=tick_s,
    )
    places_m = Fight(battle, np.arange(60, 901, 60)).place("west.hull")
    assert abs(places_m - (4000 + 4000j)).min() > 1450
    assert (abs(places_m[-1].real - 7000) < 1).all()


def test_a_force_sends_no_more_at_one_ship_than_its_doctrine_asks():
    def launched(salvo_weight):
        battle = sea(
            at("launch", 1000), at("hull", 7000), {"model.bursts.salvo_weight": salvo_weight}
        )
        return Fight(battle, 20).units("west.launch").mission.launched

    assert (launched(0.29) == 3).all()
    assert (launched(1000) == 8).all()


def defence(tick_s=1, others=None, **keys):
    """The hits on a ship that meets eight missiles with interceptors."""
    arms = {"guard_rail": {"rounds": {"interceptor": 40}}}
    battle = ground(
        at("launch", 1000, count=2),
        at("guard", 5000, **keys) | (others or {}),
        {
            "catalogue.units.launch.weapons.launcher.rounds.missile": 4,
            "catalogue.sensors.radar.power_w": 1e3,
        },
        terrain={"sea_level_m": 0},
        tick_s=tick_s,
        model={"bursts": {"damage_spread": 0}},
        catalogue={
            "signatures": {"speck": {"like": "cube", "radar_cross_section_m2": 1e-6}},
            "weapons": {"guard_rail": {"aim_s": 2, "shot_interval_s": 0.5}},
            "ammunition": {
                "missile": {"radar_cross_section_m2": 1e3},
                "interceptor": {"lethality": 0.6},
            },
            "units": UNITS
            | {
                "guard": {"like": "hull", "sensors": ["radar"], "weapons": arms},
                "mute": {"like": "guard", "signature": "speck"},
            },
        },
    )
    return (1000 - Fight(battle, 40, 128).units("east.guard").men) / 100


def test_defence_depends_little_on_the_tick():
    fine, coarse = defence(0.25), defence(2)
    assert 1 < fine.mean() < 5
    assert abs(coarse.mean() - fine.mean()) < 1


def test_ships_with_their_radars_off_do_not_weaken_the_defence():
    assert_mean(defence(others=at("mute", 5000, 4500, count=7, silent=True)) - defence(), 0)


def test_land_stops_sound_and_torpedoes():
    def hunt(**terrain):
        boat = at("submarine", 2000, add={"sensors": ["radar"]}, remove=["periscope"])
        listener = at("hull", 2000, 4300, add={"sensors": ["bow_array"]})
        battle = sea(
            boat | listener,
            at("hull", 5000) | at("submarine", 5000, 3500, remove=["torpedo_tube"]),
            {
                "catalogue.signatures.cube.length_m": 200,
                "catalogue.signatures.submarine.underwater_noise_db": 150,
            },
            terrain=terrain,
            tick_s=10,
        )
        fight = Fight(battle, 400)
        assert fight.units("west.submarine").mission.launched.all()
        return fight.found("east.submarine").mean(), (fight.units("east.hull").men < 1000).mean()

    bar = {"line_m": [[3500, 0], [3500, 8000]], "width_m": 600, "height_m": 0.5}
    assert min(hunt()) > 0.3
    assert hunt(ridges={"bar": bar}) == (0, 0)
