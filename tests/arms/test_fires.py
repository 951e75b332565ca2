"""Tracks and indirect fire."""

import numpy as np
import pytest

from swjax.engine import tracks
from swjax.engine.state import Fate
from swjax.engine.system_state import RoundState
from tests.arms.arena import FAR_AWAY, Fight, assert_greater, at, go, ground

pytestmark = pytest.mark.full

SECONDS = np.arange(1, 121)
WALL = {"ridges": {"crest": {"line_m": [[3000, 0], [3000, 8000]], "width_m": 600, "height_m": 50}}}
MEN = at("man", 6000, count=8, spacing_m=10) | at("gun", 7900, 100, fire="hold")


def shelling(observers=1, changes=None):
    """A gun that cannot see, and an observer who can."""
    battle = ground(at("gun", 1000) | at("scout", 4000, count=observers), MEN, changes)
    return Fight(battle, SECONDS)


def fired(fight, path="west.gun"):
    rounds = fight.units(path).rounds[0]
    return rounds.max() - rounds


def test_no_observer_no_effective_artillery():
    blind = shelling(observers=0)
    assert_greater(blind.units("east.man").men[-1], shelling().units("east.man").men[-1])
    assert not fired(blind).any()
    assert blind.units("east.man").men.all()


def test_fire_waits_for_the_call_and_then_for_the_time_of_flight():
    for delay_s in (10, 60):
        fight = shelling(changes={"sides.west.call_for_fire_s": delay_s})
        shot_s = fight.first_s(fired(fight) > 0)
        assert (abs(shot_s - (delay_s + 2)) <= 1).all()
        landed = (fight.side("west").traces.rounds.state == RoundState.BURST).any(-1)
        assert (abs(fight.first_s(landed) - shot_s - 5000 / 500) <= 1).all()


def test_fire_is_aimed_at_the_estimate_and_not_at_the_truth():
    def dead(share):
        errors = {"range_error_share": share, "bearing_error_mrad": 1000 * share}
        changes = {f"catalogue.sensors.sight.{key}": value for key, value in errors.items()}
        return shelling(changes=changes).units("east.man").men[-1] == 0

    assert_greater(dead(0.001), dead(0.2))


def test_a_track_coasts_and_its_error_grows_while_it_is_unobserved():
    battle = ground(
        at("dish", 1000),
        at("car", 3000, **go([7900, 4000])),
        {
            "catalogue.sensors.radar.max_range_m": 2600,
            "catalogue.sensors.radar.bearing_error_mrad": 1,
        },
        model={"contacts": {"refresh_s": 0}, "tracking": {"manoeuvre_s": 500}},
    )
    fight = Fight(battle, [60, 90, 120])
    track, world = fight.known("east.car", "tracks"), fight.battle.world
    assert (track.measured_ms[-1] <= 61_000).all()
    believed_m = fight.known("east.car").x / float(world.steps_per_m)
    assert (abs(believed_m - fight.place("east.car").real) < 50).all()
    stated_m = tracks.error_m(
        world.model, track, np.float32(10), np.int32(1000 * fight.times_s[:, None])
    )
    assert (np.diff(stated_m, axis=0) > 5).all()


@pytest.mark.parametrize("sensor", ["sight", "radar"])
def test_a_sensor_sees_only_its_field_of_view(sensor):
    battle = ground(
        at("car", 4000, add={"sensors": [sensor]}),
        at("man", 6000, 5000) | at("car", 6000, 5300) | at("gun", 2000),
        {f"catalogue.sensors.{sensor}.field_of_view_deg": 60},
    )
    fight = Fight(battle, 5)
    assert fight.found("east.man").all()  # 27 degrees off, where the car is 33
    assert not (fight.found("east.car") | fight.found("east.gun")).any()


def test_listening_finds_a_radar_unless_it_is_silent():
    def heard(**keys):
        listener = at("car", 1000, add={"sensors": ["direction_finder"]})
        fight = Fight(ground(listener, at("dish", 7000, **keys) | at("car", 6000)), 100)
        assert not fight.found("east.car").any()
        return fight.found("east.dish"), fight.found("west.car")

    assert np.all(heard())
    assert not np.any(heard(silent=True))


def bombardment(**keys):
    return {"orders": [{"do": "bombard", "target_m": [6000, 4000], "shots": 10, **keys}]}


def test_a_planned_fire_needs_no_observer_and_is_spread_over_its_area():
    def bursts_m(**keys):
        gun = at("gun", 1000, fire="hold", **bombardment(start_s=30, **keys))
        fight = Fight(ground(gun, FAR_AWAY), [30, 100])
        assert not fired(fight)[0].any()
        assert (fired(fight)[1] == 10).all()
        rounds = fight.side("west").traces.rounds
        return abs(fight.metres(rounds) - (6000 + 4000j))[rounds.state == RoundState.BURST]

    assert bursts_m().max() < 0.1
    assert 190 < bursts_m(radius_m=200).max() < 200.1


def test_wind_carries_shells():
    gun = at("gun", 1000, **bombardment())
    fight = Fight(ground(gun, FAR_AWAY, weather={"wind_m_s": 20, "wind_from_deg": 180}), 60)
    rounds = fight.side("west").traces.rounds
    fell_m = fight.metres(rounds)[rounds.state == RoundState.BURST]
    np.testing.assert_allclose(fell_m, 6000 + 4000j + 1j * 0.1 * 20 * 10, atol=0.1)


def test_friendly_fire_is_credited_to_nobody():
    fight = Fight(ground(at("gun", 1000, **bombardment()) | at("man", 6000), FAR_AWAY), 60)
    assert (fight.units("west.man").fate == Fate.DESTROYED).all()
    assert not fight.outcome.sides.killed_by.any()


def test_smoke_hides_until_it_thins_and_less_from_thermal_sights_or_in_a_wind():
    def found_s(shots, sensor="sight", **weather):
        smoker = {"add": {"weapons": {"launcher": {"rounds": {"smoke_155mm": 10}}}}}
        smoker |= bombardment(ammunition="smoke_155mm", target_m=[4000, 4000], shots=shots)
        battle = ground(
            at("car", 1000, count=int(shots > 1), **smoker) | at("man", 3000, arrives_s=30),
            at("car", 5000, add={"sensors": [sensor]}),
            weather=weather,
            catalogue={"sensors": {"heat": {"kind": "thermal", "cycles_per_mrad": 1000}}},
            tick_s=5,
        )
        fight = Fight(battle, np.arange(5, 600, 5))
        return np.median(fight.first_s(fight.found("west.man")))

    assert found_s(1) == 35
    assert 150 < found_s(6) < 500
    assert found_s(6, "heat") < found_s(6) - 60
    assert found_s(6, wind_m_s=5) < found_s(6) - 60


def test_a_weapon_locator_brings_counter_battery_fire_on_guns_that_shoot():
    def silenced(locators=1, **orders):
        battle = ground(
            at("gun", 1000) | at("car", 1500, count=locators, add={"sensors": ["weapon_locator"]}),
            at("gun", 6000, **orders),
            {"catalogue.ammunition.shell.against": ["artillery"], "sides.west.call_for_fire_s": 10},
            terrain=WALL,
            tick_s=2,
        )
        return (Fight(battle, 200).units("east.gun").men == 0).mean()

    firing = bombardment(target_m=[500, 7000], shots=100)
    assert silenced(**firing) > 0.7
    assert silenced(locators=0, **firing) == 0
    assert silenced() == 0


@pytest.mark.parametrize("tick_s", [0.7, 5, 10])
def test_no_round_is_lost_or_held_up_at_the_fastest_rate_and_the_longest_flight(tick_s):
    """An elite crew of two barrels keeps over sixty rounds in the air. Each one wears the hull."""
    guns = {"like": "car", "weapons": {"launcher": {"count": 2, "rounds": {"shell": 400}}}}
    battle = ground(
        at("gun", 500, training="elite", **bombardment(target_m=[7499, 4000], shots=200)),
        at("fort", 7499),
        {"catalogue.ammunition.shell.muzzle_m_s": 175, "catalogue.ammunition.shell.warhead_kg": 1},
        tick_s=tick_s,
        model={"bursts": {"damage_spread": 0}},
        catalogue={
            "units": {"gun": guns, "fort": {"like": "hull", "target_class": "soft_vehicle"}}
        },
    ).set({"catalogue.units.fort.staying_power_kg": 1000})
    fight = Fight(battle, [210, 420])
    assert (fight.side("west").traces.rounds.flying[0].sum(-1) > 60).all()
    expected = 2 * (210 - tick_s) / (2 / 3**0.5)  # the order reaches the guns in the first tick
    assert (abs(400 - fight.units("west.gun").rounds[0][0] - expected) <= 2).all()
    assert (fight.units("east.fort").men[1] == 1000 - 400).all()


def test_a_gun_out_of_range_passes_over_a_bombardment():
    orders = bombardment(target_m=[7950, 4000], shots=1)["orders"] + go([500, 4000])["orders"]
    guns = at("gun", 1000, count=4, formation="column", orders=orders)
    units = Fight(ground(guns, FAR_AWAY), 20).units("west.gun")
    assert (units.mission.launched == [1, 1, 1, 0]).all()
    assert (units.leg == 2).all()
