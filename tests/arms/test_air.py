"""Aircraft, and defence against them."""

import numpy as np
import pytest

from swjax.engine.state import Fate
from tests.arms.arena import FAR_AWAY, Fight, assert_greater, at, go, ground

pytestmark = pytest.mark.full

WIDE = {"size_m": [60_000, 8000]}
BOMBER = {"like": "plane", "weapons": {"launcher": {"rounds": {"bomb": 1}}}}
BOMB = {"like": "shell", "max_range_m": 500, "muzzle_m_s": 100}


def test_an_aircraft_turns_and_climbs_no_faster_than_it_can():
    def flight(turn_deg_s):
        plane = at("plane", 4000, **go([100, 4100], altitude_m=1500))
        battle = ground(plane, FAR_AWAY, {"catalogue.units.plane.turn_deg_s": turn_deg_s})
        return Fight(battle, np.arange(1, 40))

    for turn_deg_s in (10, 20):
        fight = flight(turn_deg_s)
        reach_m = fight.place("west.plane").real.max(0) - 4000
        np.testing.assert_allclose(reach_m, 100 / np.radians(turn_deg_s), rtol=0.02)
    orders = [
        {"do": "hold"},
        {"do": "advance", "waypoints_m": [[7000, 4000]], "altitude_m": 1500, "start_s": 5},
    ]
    fight = Fight(ground(at("plane", 1000, orders=orders), FAR_AWAY), [5, 10, 30])
    assert (fight.units("west.plane").altitude_cm.T == [100_000, 125_000, 150_000]).all()


def raids(changes=None, base="car", enemy=None, **sections):
    order = {"do": "bombard", "target_m": [5000, 4000], "shots": 1}
    bomber = {"unit": "bomber", "base": base, "orders": [order]}
    battle = ground(
        at(base, 1000) | {"bomber": bomber},
        enemy or at("hull" if base == "hull" else "man", 7950, 50),
        changes,
        catalogue={"units": {"bomber": BOMBER}, "ammunition": {"bomb": BOMB}},
        model={"sustainment": {"reserve_s": 10}},
        tick_s=2,
        **sections,
    )
    return Fight(battle, np.arange(2, 601, 2))


def test_a_bomber_flies_sortie_after_sortie_and_fewer_with_a_longer_turnaround():
    def dropped(changes=None):
        return raids(changes).outcome.sides.rounds_fired[-1].sum((1, 2))

    assert (dropped() >= 4).all()
    assert (dropped({"catalogue.units.plane.turnaround_s": 300}) == 2).all()
    assert (dropped({"sides.west.groups.bomber.sorties": 1}) == 1).all()


def test_endurance_limits_how_far_it_goes():
    fight = raids({"catalogue.units.plane.endurance_s": 70, "model.sustainment.reserve_s": 25})
    assert fight.place("west.bomber").real.max() < 4200
    assert not fight.outcome.sides.rounds_fired.any()
    assert (fight.units("west.bomber").sortie.flown[-1] > 3).all()
    no_reserve = raids({"catalogue.units.plane.endurance_s": 70, "model.sustainment.reserve_s": 0})
    assert (no_reserve.units("west.bomber").fate[-1] == Fate.DESTROYED).all()


def test_aircraft_find_their_carrier_where_it_has_sailed():
    sails = {"sides.west.groups.hull.orders": go([1000, 7900])["orders"]}
    fight = raids(sails, "hull", terrain={"sea_level_m": 0})
    bomber = fight.units("west.bomber")
    landed = bomber.present[:-1] & ~bomber.present[1:]
    assert (landed.sum(0) >= 3).all()
    assert (abs(fight.place("west.bomber") - fight.place("west.hull"))[1:][landed] < 1).all()


@pytest.mark.parametrize("start_s", [0, 1000])
def test_aircraft_are_lost_with_their_base_whether_parked_or_aloft(start_s):
    shelling = {"do": "bombard", "target_m": [1000, 4000], "shots": 5}
    changes = {"sides.west.groups.bomber.orders.0.start_s": start_s}
    fight = raids(changes, enemy=at("gun", 7000, orders=[shelling]))
    assert (fight.units("west.bomber").fate[-1] == Fate.DESTROYED).all()
    assert (fight.units("west.bomber").sortie.flown[-1] == (start_s == 0)).all()


def test_a_bomber_attacks_what_it_finds_round_its_objective():
    def destroyed(sensors):
        attack = {"orders": [{"do": "attack", "objective": "camp"}], "add": {"sensors": sensors}}
        battle = ground(
            at("bomber", 1000, **attack),
            at("man", 5000, 5200),
            {
                "catalogue.sensors.sight.range_error_share": 0.001,
                "catalogue.sensors.sight.bearing_error_mrad": 1,
            },
            objectives={"camp": {"at_m": [5000, 4000], "radius_m": 1000}},
            catalogue={"units": {"bomber": BOMBER}, "ammunition": {"bomb": BOMB}},
        )
        return (Fight(battle, 100).units("east.man").men == 0).mean()

    assert destroyed(["sight"]) > 0.8
    assert destroyed([]) == 0


def test_a_fighter_scrambles_at_a_report_and_shoots_down_the_intruder():
    def downed(radars):
        fighter = {
            "unit": "mig21",
            "base": "car",
            "orders": [{"do": "hold", "pursue_within_m": 50_000}],
        }
        battle = ground(
            at("car", 2000) | at("dish", 3000, count=radars) | {"fighter": fighter},
            at("plane", 50_000, facing_deg=270, **go([20_000, 4000], do="patrol")),
            terrain=WIDE,
            tick_s=2,
        )
        return (Fight(battle, 400).units("east.plane").men == 0).mean()

    assert downed(1) > 0.3
    assert downed(0) == 0


def overflight(changes=None, count=1, altitude_m=1000, east=None, **sections):
    """Aircraft fly at a missile battery from 25 km."""
    raid = at(
        "plane", 30_000, count=count, facing_deg=270, **go([100, 4000], altitude_m=altitude_m)
    )
    sections["terrain"] = WIDE | sections.get("terrain", {})
    battle = ground(at("battery", 5000), raid | (east or {}), changes, tick_s=2, **sections)
    return Fight(battle, np.arange(2, 241, 2))


def downed(fight):
    return fight.units("east.plane").men[-1] == 0


def test_a_missile_engages_only_within_its_envelope():
    envelope = {"catalogue.ammunition.sam.floor_m": 100, "catalogue.ammunition.sam.ceiling_m": 5000}
    fight = overflight(envelope)
    assert downed(fight).all()
    assert (fight.place("east.plane")[-1].real < 5000 + 12_000).all()
    assert (fight.units("west.battery").rounds[0][-1] == 19).all()  # it looks before firing again
    for altitude_m in (90, 5100):
        assert not downed(overflight(envelope, altitude_m=altitude_m)).any()


def test_magazines_and_fire_channels_limit_a_battery_against_a_mass_raid():
    def kills(changes):
        slow = {"catalogue.ammunition.sam.muzzle_m_s": 300}
        return downed(overflight(slow | changes, count=16)).sum(1)

    launcher = "catalogue.weapons.launcher"
    assert (kills({}) == 16).all()
    assert (kills({f"{launcher}.fire_channels": 1}) < 9).all()
    assert (kills({f"{launcher}.magazine_shots": 3, f"{launcher}.reload_s": 600}) == 3).all()


def test_a_command_guided_missile_is_lost_when_its_radar_goes_silent():
    silence = [{"do": "hold"}, {"do": "hold", "silent": True, "start_s": 138}]
    fight = overflight({"sides.west.groups.battery.orders": silence})
    assert (fight.units("west.battery").rounds[0][-1] == 19).all()
    assert not downed(fight).any()


def test_a_ridge_masks_a_low_approach():
    ridge = {
        "ridges": {"r": {"line_m": [[9000, 0], [9000, 8000]], "width_m": 2000, "height_m": 300}},
        "cell_m": 250,
    }

    def found_s(**keys):
        fight = overflight(**keys)
        return fight.first_s(fight.found("east.plane"))

    assert (found_s(altitude_m=50) < 10).all()
    assert (found_s(altitude_m=50, terrain=ridge) > 200).all()
    assert (found_s(altitude_m=3000, terrain=ridge) < 10).all()


def test_jamming_shortens_detection_range_and_most_along_the_jammers_bearing():
    def range_m(place=None):
        jammer = {"like": "plane", "target_class": "helicopter", "jamming_w_per_mhz": 1}
        fight = overflight(
            {"catalogue.sensors.radar.power_w": 1e5, "catalogue.sensors.radar.scan_interval_s": 4},
            east=place and at("jammer", *place),
            catalogue={"units": {"jammer": jammer}},
        )
        return 25_000 - 100 * np.minimum(fight.first_s(fight.found("east.plane")), 250)

    clear, aside, behind = range_m(), range_m([100, 7900]), range_m([45_000, 4000])
    assert_greater(clear, aside)
    assert_greater(clear, behind)
    assert_greater(range_m([45_000, 7990]), behind)


def test_decoys_draw_missiles_off():
    few = {"catalogue.units.battery.weapons.launcher.rounds.sam": 2}
    drones = at("decoy_drone", 28_000, count=6, facing_deg=270, **go([100, 4000], speed_m_s=100))
    assert downed(overflight(few)).all()
    assert not downed(overflight(few, east=drones)).any()
    assert 0.1 < downed(overflight(few | {"catalogue.units.plane.decoy_share": 0.7})).mean() < 0.9


def test_an_anti_radiation_missile_kills_a_radar_unless_it_shuts_down():
    def killed(orders):
        weasel = at("f4_weasel", 40_000, facing_deg=270, **go([10_000, 4000]))
        battle = ground(at("dish", 2000, orders=orders), weasel, terrain=WIDE, tick_s=2)
        fight = Fight(battle, 150)
        assert (fight.units("east.f4_weasel").mission.launched > 0).mean() > 0.7
        return (fight.units("west.dish").men == 0).mean()

    assert killed([]) > 0.7
    assert killed([{"do": "hold", "silent": True, "start_s": 40}]) == 0


def test_guns_hit_low_aircraft_and_cannot_reach_high_ones():
    def lost(altitude_m):
        plane = at("plane", 7000, facing_deg=270, **go([100, 4000], altitude_m=altitude_m))
        return (Fight(ground(at("zsu23", 2000), plane), 70).units("east.plane").men == 0).mean()

    assert lost(200) > 0.5
    assert lost(2600) == 0


def test_a_helicopter_hovers_to_fire():
    tank = at("t55", 7500, facing_deg=270)
    fight = Fight(ground(at("ah64", 100, **go([7000, 4000])), tank), np.arange(1, 120))
    assert (fight.units("east.t55").fate[-1] != Fate.NOT_LOST).mean() > 0.8
    assert (fight.units("west.ah64").speed_cm_s == 0).any(0).all()


def sortie(orders, unit="bomber", seconds=300):
    west = at("car", 1000) | {unit: {"unit": unit, "base": "car", "orders": orders}}
    battle = ground(
        west, FAR_AWAY, catalogue={"units": {"bomber": BOMBER}, "ammunition": {"bomb": BOMB}}
    )
    return Fight(battle, np.arange(10, seconds, 10))


def test_a_bomber_leaves_by_its_route_once_its_bombs_are_gone():
    strike = {"do": "bombard", "target_m": [5000, 4000], "shots": 5}
    fight = sortie([strike, {"do": "withdraw", "waypoints_m": [[5000, 7500]]}], seconds=120)
    assert (fight.place("west.bomber").imag.max(0) > 6500).all()


def test_a_bomber_flies_on_to_turn_for_a_target_inside_its_circle():
    strike = {"do": "bombard", "target_m": [3000, 4570], "shots": 1}
    battle = ground(
        at("bomber", 3000, orders=[strike]),
        FAR_AWAY,
        catalogue={
            "units": {"bomber": BOMBER},
            "ammunition": {"bomb": BOMB | {"max_range_m": 300}},
        },
    )
    assert (Fight(battle, 80).units("west.bomber").mission.launched == 1).all()


def test_a_helicopter_holds_where_the_order_finds_it():
    out = {"do": "advance", "waypoints_m": [[5000, 4000]]}
    for hold, x_m in (({"do": "hold"}, 5000), ({"do": "hold", "start_s": 21}, 2400)):
        fight = sortie([out, hold], "ah64")
        assert fight.units("west.ah64").present[-1].all()
        np.testing.assert_allclose(fight.place("west.ah64")[-1].real, x_m, atol=80)
