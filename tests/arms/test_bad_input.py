"""What a system could not act on is refused, with its place and the fix."""

import pytest

import swjax
from tests.arms.arena import DRILLS
from tests.battles import assert_same_battle, load_text

WEST, EAST = "sides.west.groups", "sides.east.groups"
SHELL, SAM = "catalogue.ammunition.mortar_bomb_120mm", "catalogue.ammunition.3m9"
FAULTS = [
    ("land", f"{WEST}.mortars.orders.1.target_m", [310, 1200], "whose range is 450 to 5,700 m"),
    ("land", f"{WEST}.mortars.orders.0.ammunition", "smoke_bom", "mean 'smoke_bomb'"),
    ("land", f"{WEST}.mortars.orders.0.speed_m_s", 3, "fire from where they stand"),
    ("land", f"{WEST}.mortars.unit", "t55", "nothing to lob or drop"),
    ("land", f"{WEST}.dozer.unit", "t55", "needs engineering"),
    ("land", f"{WEST}.dozer.orders.0.obstacle", "cutt", "mean 'cut'"),
    ("land", f"{WEST}.dozer.orders.0.obstacle", "old", "demolish a standing bridge"),
    ("land", f"{WEST}.carriers.orders.0.route", "north", "mean 'northabout'"),
    ("land", f"{WEST}.carriers.orders.0.altitude_m", 100, "no aircraft"),
    ("land", f"{WEST}.tanks.at_m", [1520, 600], "puts a unit on water"),
    ("land", f"{WEST}.tanks.orders.0.start_on_taking", "fort", "mean 'ford'"),
    ("land", f"{WEST}.tanks.silent", True, "no radar, jammer or active sonar"),
    ("land", f"{WEST}.tanks.stores_share", 0.5, "no stores_kg"),
    ("land", f"{WEST}.tanks.sorties", 2, "no aircraft"),
    ("land", "terrain.minefields.belt.laid_by", "eats", "mean 'east'"),
    ("land", "terrain.wire.cut", {"line_m": [[0, 0], [9, 9]], "width_m": 5}, "also a name in"),
    ("land", "terrain.minefields.belt.line_m", [[1200, 1400], [1200, 1900]], "lies over belt"),
    ("land", "terrain.ditches.cut.line_m", [[-900, 0], [-900, 50]], "wholly off the map"),
    ("land", f"{WEST}.mortars.engage_within_m", 1000, "whose range is 400 to 1,000 m"),
    ("air", "sides.east.call_for_fire_s", 30, "no guns to call on"),
    ("air", f"{WEST}.jammer.orders.0.pursue_within_m", 500, "unarmed"),
    ("sea", "tick_s", 5, "would slow the defence"),
    ("land", "date", "8/9/1985", "9 August or 8 September"),
    ("land", "weather.sunset", "19:00", "follows from the date and place"),
    ("land", "weather.timetable.0.spell", "squal", "mean 'squall'"),
    ("land", "weather.spells.fog", {"visibility_m": 100}, "never comes"),
    ("land", f"{SHELL}.max_range_m", "unlimited", "must be a distance"),
    ("land", f"{SHELL}.against", ["aircraft"], "ballistic flight cannot engage this"),
    ("land", f"{SHELL}.seeker_range_m", 100, "no effect"),
    ("land", f"{EAST}.park.unit", "frigate", "puts a unit on land"),
    ("rear", f"{WEST}.guns.orders.0", {"do": "supply", "waypoints_m": [[9, 9]]}, "needs stores_kg"),
    (
        "rear",
        f"{WEST}.guns.add",
        {"weapons": {"bomb_rack": {"rounds": {"bomb_250kg": 1}}}},
        "packed_kg",
    ),
    ("rear", f"{EAST}.post.unit", "frigate", "needs water"),
    ("rear", "date", "1985-09-20", "needs terrain.latitude_deg"),
    ("air", f"{EAST}.fighters.base", "airfeld", "mean 'airfield'"),
    ("air", f"{EAST}.fighters.base", "fighters", "name an airfield or a carrier"),
    ("air", f"{EAST}.airfield.count", 0, "no units to fly from"),
    ("air", f"{WEST}.jammer.count", 65, "over the limit of 64 jammers"),
    ("air", f"{WEST}.bombers.posture", "dug_in", "an aircraft or a vessel"),
    ("air", f"{SAM}.floor_m", 6000, "above ceiling_m"),
    ("air", "catalogue.sensors.air_search_radar.finds", ["submarine"], "cannot find this"),
    ("sea", f"{WEST}.frigates.orders.0.waypoints_m", [[9500, 6000]], "no way to go"),
    ("sea", f"{WEST}.frigates.orders.0", {"do": "dig_in"}, "needs to be on land"),
]


@pytest.mark.parametrize(("drill", "path", "value", "words"), FAULTS)
def test_it_is_refused(drill, path, value, words):
    with pytest.raises(swjax.InputError, match=words):
        swjax.load(DRILLS[drill]).set({path: value})


def test_a_river_with_no_bridge_is_refused_before_the_battle():
    with pytest.raises(swjax.InputError, match=r"trucks.orders.0: .*add a bridge"):
        swjax.load("supply_line").set({"terrain.bridges.bridge.line_m": [[100, 100], [200, 100]]})


def test_a_users_stage_cannot_follow_one_that_the_battle_lacks():
    with pytest.raises(swjax.InputError, match="resupply: this battle has no such stage"):
        swjax.load("duel").with_stage(lambda view: view.side, after="resupply")
    assert swjax.load(DRILLS["rear"]).with_stage(lambda view: view.side, after="resupply")


@pytest.mark.parametrize("drill", DRILLS)
def test_a_saved_scenario_gives_the_same_battle(drill):
    battle = swjax.load(DRILLS[drill])
    assert_same_battle(load_text(battle.source.to_yaml(), drill), battle)
