"""Obstacles, works, and finding a way."""

import numpy as np
import pytest

from swjax.engine.state import Fate
from tests.arms.arena import FAR_AWAY, Fight, assert_greater, at, go, ground
from tests.battles import assert_share

pytestmark = pytest.mark.full

ACROSS = {"line_m": [[2000, 0], [2000, 8000]], "width_m": 40}
SHORT = ACROSS | {"line_m": [[2000, 3500], [2000, 4500]]}
BRIDGE = {"line_m": [[1970, 5000], [2030, 5000]], "work_man_h": 0.1}
SAPPER = {"units": {"sapper": {"like": "car", "engineering": 2}}}


def march(
    terrain, unit="car", others=None, enemy=FAR_AWAY, tick_s=5, seeds=32, until_s=900, **keys
):
    """From 1.5 to 2.5 km east."""
    group = at(unit, 1500, **(go([2500, 4000]) | keys))
    battle = ground(group | (others or {}), enemy, terrain=terrain, catalogue=SAPPER, tick_s=tick_s)
    return Fight(battle, np.arange(tick_s, until_s + 1, tick_s), seeds)


def arrival_s(terrain, unit="car", **keys):
    fight = march(terrain, unit, **keys)
    return np.median(fight.first_s(abs(fight.place(f"west.{unit}") - (2500 + 4000j)) < 1))


def engineer(do, obstacle, x=1500, **keys):
    return at("sapper", x, 4500, orders=[{"do": do, "obstacle": obstacle, **keys}])


@pytest.mark.parametrize("tick_s", [2, 20])
def test_mines_stop_the_share_that_their_density_gives_whatever_the_tick(tick_s):
    field = {"minefields": {"belt": ACROSS | {"mines_per_m2": 0.02}}}
    fight = march(field, tick_s=tick_s, count=16, spacing_m=1, until_s=120)
    # The cells that the belt is spread over hold its mines to within their own width at its ends.
    assert_share(
        fight.units("west.car").fate[-1] != Fate.NOT_LOST, 1 - np.exp(-0.02 * 40 * 2 * 0.35), 0.003
    )


def test_a_minefield_spares_those_who_laid_it_know_of_it_or_breach_it():
    def lost(others=None, **keys):
        field = {"minefields": {"belt": SHORT | {"mines_per_m2": 1, "work_man_h": 0.1, **keys}}}
        fight = march(field, others=others)
        is_lost = fight.units("west.car").fate[-1] != Fate.NOT_LOST
        assert (is_lost | (abs(fight.place("west.car")[-1] - (2500 + 4000j)) < 1)).all()
        return is_lost.mean()

    assert lost() == 1
    assert lost(laid_by="west") == lost(marked=True) == lost(engineer("breach", "belt")) == 0


def test_wire_slows_men_but_not_vehicles():
    wire = {"wire": {"fence": ACROSS}}
    assert arrival_s(wire, "man") > arrival_s({}, "man") + 150
    assert arrival_s(wire) == arrival_s({})
    assert arrival_s(wire, "man", others=engineer("breach", "fence")) > arrival_s({}, "man") + 150
    quick = {"wire": {"fence": ACROSS | {"work_man_h": 0.05}}}
    assert arrival_s(quick, "man", others=engineer("breach", "fence")) == arrival_s({}, "man")


def test_a_ditch_stops_vehicles_until_it_is_breached_but_not_men():
    ditch = {"ditches": {"cut": ACROSS | {"work_man_h": 0.1}}}
    assert arrival_s(ditch) == np.inf
    assert 180 + 50 < arrival_s(ditch, others=engineer("breach", "cut")) < 300
    assert arrival_s(ditch, "man") == arrival_s({}, "man")
    assert 140 <= arrival_s({"ditches": {"cut": SHORT}}) < 170


@pytest.mark.parametrize("tick_s", [1, 30])
def test_a_formation_crosses_a_river_by_its_bridge_and_forms_again(tick_s):
    river = {"water": {"river": ACROSS}, "bridges": {"bridge": BRIDGE}}
    fight = march(river, count=6, spacing_m=100, tick_s=tick_s, until_s=420)
    places_m = fight.place("west.car")
    assert (abs(places_m.imag - 5000)[abs(places_m.real - 2000) < 20] < 50).all()
    np.testing.assert_allclose(places_m[-1, 0], 2500 + 1j * np.arange(4250, 3700, -100), atol=1)
    assert (fight.first_s((places_m.real > 2400).all(-1)) > 200).all()


def test_engineers_build_a_bridge_and_blow_one():
    site = {"water": {"river": ACROSS}, "bridges": {"bridge": BRIDGE | {"standing": False}}}
    standing = site | {"bridges": {"bridge": BRIDGE}}
    assert arrival_s(standing) + 100 < arrival_s(site, others=engineer("breach", "bridge")) < 500
    quick = site | {"bridges": {"bridge": BRIDGE | {"work_man_h": 0.01}}}
    assert arrival_s(quick, enemy=engineer("demolish", "bridge", 2100)) == np.inf


def test_runaways_and_pursuers_stay_out_of_the_water():
    chase = {"orders": [{"do": "hold", "pursue_within_m": 5000}], "engage_within_m": 100}
    battle = ground(
        at("gunner", 1500, **chase),
        at("car", 3000, 4400),
        terrain={"water": {"river": ACROSS}},
        tick_s=20,
    )
    places_m = Fight(battle, np.arange(20, 300, 20)).place("west.gunner")
    assert 1900 < places_m.real.max() < 1980


def test_units_go_out_of_their_way_for_a_road_unless_told_not_to():
    road = {"roads": {"r": {"line_m": [[1500, 4150], [2500, 4150]], "going": 3}}}
    assert arrival_s(road) < 75
    assert arrival_s(road, **go([2500, 4000], cross_country=True)) == arrival_s({}) == 100


BLOCK = {"polygon_m": [[1900, 3700], [2100, 3700], [2100, 4300], [1900, 4300]]}


def test_buildings_turn_vehicles_aside_and_block_sight():
    town = {"buildings": {"town": BLOCK}}
    places_m = march(town).place("west.car")
    assert not ((abs(places_m.real - 2000) < 100) & (abs(places_m.imag - 4000) < 300)).any()
    assert 110 < arrival_s(town) < 140

    def seen(terrain, x):
        return Fight(ground(at("scout", 1000), at("man", x), terrain=terrain), 5).found("east.man")

    assert seen({}, 3000).all()
    assert not seen(town, 3000).any()
    assert seen(town, 1910).all()  # at a window


def casualties(terrain=None, start_s=0, **keys):
    shelling = {
        "do": "bombard",
        "target_m": [5000, 4000],
        "radius_m": 60,
        "shots": 6,
        "start_s": start_s,
    }
    battle = ground(
        at("gun", 1000, orders=[shelling]),
        at("man", 5000, count=16, spacing_m=3, **keys),
        terrain=terrain or {},
        model={"works": {"dig_in_s": 200}},
        tick_s=10,
    )
    return Fight(battle, 300).units("east.man").men == 0


def test_trenches_buildings_and_digging_in_shelter_men_from_shells():
    strip = {"line_m": [[5000, 3900], [5000, 4100]], "width_m": 30}
    in_the_open, digging = casualties(), {"orders": [{"do": "dig_in"}]}
    assert_greater(in_the_open, casualties({"trenches": {"line": strip}}))
    assert_greater(in_the_open, casualties({"buildings": {"row": strip}}))
    assert_greater(casualties(**digging), casualties(start_s=200, **digging))
    left = [{"do": "dig_in"}, {"do": "advance", "waypoints_m": [[5004, 4000]], "start_s": 200}]
    assert_greater(casualties(start_s=220, orders=left), casualties(start_s=220, **digging))


@pytest.mark.parametrize("roads", [{}, {"r": {"line_m": [[1000, 4000], [3000, 4000]]}}])
def test_the_flanks_of_a_wide_line_cross_too(roads):
    bridge = {"line_m": [[1970, 4000], [2030, 4000]]}
    terrain = {"water": {"river": ACROSS}, "bridges": {"bridge": bridge}, "roads": roads}
    fight = march(terrain, count=10, until_s=600, **go([2400, 4000]))
    np.testing.assert_allclose(fight.place("west.car")[-1].real, 2400, atol=1)


@pytest.mark.parametrize("kind", ["ditches", "minefields"])
def test_units_go_round_once_the_engineers_are_lost(kind):
    sniper = at("gunner", 1000, 4500, engage_within_m=600)
    terrain = {kind: {"belt": SHORT}}
    assert arrival_s(terrain, others=engineer("breach", "belt", start_s=100), enemy=sniper) < 250


def test_units_turn_from_a_blown_bridge_to_one_that_stands():
    near = {"line_m": [[1970, 4400], [2030, 4400]], "work_man_h": 0.01}
    terrain = {"water": {"river": ACROSS}, "bridges": {"near": near, "far": BRIDGE}}
    assert (
        arrival_s(terrain) + 80 < arrival_s(terrain, enemy=engineer("demolish", "near", 2100)) < 400
    )


def test_a_pursuer_that_meets_a_river_goes_back_to_its_route():
    terrain = {"water": {"river": ACROSS}, "bridges": {"bridge": BRIDGE}}
    keys = go([2500, 4000], pursue_within_m=3000) | {"engage_within_m": 50}
    fight = march(terrain, "gunner", enemy=at("car", 2600, 3500), **keys)
    assert (fight.place("west.gunner")[-1].real > 2100).all()


def test_the_delay_of_thin_wire_does_not_depend_on_the_map():
    for size_m in (8000, 20_000):
        wire = {"size_m": [size_m, 8000], "wire": {"fence": ACROSS | {"width_m": 5}}}
        assert abs(arrival_s(wire, "man") - 500 - 5 / 2 * 9) <= 10


def test_a_bridge_spans_a_ditch():
    assert arrival_s({"ditches": {"cut": ACROSS}, "bridges": {"bridge": BRIDGE}}) < 300
