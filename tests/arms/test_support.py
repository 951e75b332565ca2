"""Sustainment, command and the environment."""

import numpy as np
import pytest

import swjax
from swjax.engine.state import Ending
from tests.arms.arena import FAR_AWAY, Fight, at, go, ground
from tests.battles import assert_share

pytestmark = pytest.mark.full

SUPPLIERS = {
    "dump": {"like": "car", "speed_m_s": 0, "stores_kg": 20_000, "issue_kg_s": 50},
    "lorry": {"like": "car", "stores_kg": 1000, "issue_kg_s": 50},
    "sapper": {"like": "car", "engineering": 100},
    "gun": {"weapons": {"launcher": {"rounds": {"shell": 20}}}},
    "tank": {"like": "car", "fuel_range_m": 1000, "fuel_kg": 100},
}
RIVER = {
    "water": {"river": {"line_m": [[2000, 0], [2000, 8000]], "width_m": 40}},
    "bridges": {"bridge": {"line_m": [[1970, 4000], [2030, 4000]], "work_man_h": 7}},
}


def front(enemy=FAR_AWAY, changes=None):
    """Lorries carry shells over a bridge, from a dump to a gun that never stops firing."""
    firing = [{"do": "bombard", "target_m": [7000, 7000], "shots": 10_000}]
    battle = ground(
        at("dump", 1000)
        | at("lorry", 1100, count=2, **go([3000, 4000], do="supply"))
        | at("gun", 3100, orders=firing),
        enemy,
        {"catalogue.weapons.launcher.shot_interval_s": 20} | (changes or {}),
        terrain=RIVER,
        catalogue={"units": SUPPLIERS},
        tick_s=10,
    )
    return Fight(battle, 2400)


def shells_fired(fight):
    return fight.units("west.gun").mission.launched


def shelling(x):
    return at("gun", 7000, 1000, orders=[{"do": "bombard", "target_m": [x, 4000], "shots": 15}])


def test_lorries_keep_a_gun_firing_and_every_kilogram_is_accounted_for():
    fight = front()
    assert (shells_fired(fight) >= 115).all()
    stores_kg = fight.units("west.dump").stores.kg + fight.units("west.lorry").stores.kg.sum(1)
    assert (stores_kg + 50 * fight.units("west.gun").received[0] == 22_000).all()
    assert (fight.outcome.sides.rounds_fired.sum((1, 2)) == shells_fired(fight)).all()


def test_a_cut_road_starves_the_front():
    demolition = at("sapper", 2200, orders=[{"do": "demolish", "obstacle": "bridge"}])
    assert (shells_fired(front(demolition)) == 20 + 2000 / 50).all()


def test_so_does_the_loss_of_the_depot_or_of_the_trucks():
    assert (shells_fired(front(shelling(1000))) == 20 + 2000 / 50).all()
    ambush = at("gunner", 2400, 4300, engage_within_m=650)
    assert (shells_fired(front(ambush, {"model.fire.lead_error_share": 0})) == 20).all()


def test_running_out_ends_the_battle_once_the_last_round_has_landed():
    ends = {"end.exhausted_share": 1}
    assert not front(changes=ends).state.finished.any()
    fight = front(changes=ends | {"sides.west.groups.lorry.count": 0})
    assert (fight.state.ending == Ending.SUPPLY).all()
    assert (fight.state.winner == 1).all()
    assert not fight.side("west").traces.rounds.flying.any()


def test_fuel_from_a_dump_takes_a_tank_further():
    def reach_m(dumps):
        west = at("tank", 500, **go([7000, 4000])) | at("dump", 1400, count=dumps)
        battle = ground(west, FAR_AWAY, catalogue={"units": SUPPLIERS}, tick_s=5)
        return Fight(battle, 400).place("west.tank").real - 500

    np.testing.assert_allclose(reach_m(0), 1000, atol=0.1)
    assert (reach_m(1) > 2000).all()


@pytest.mark.parametrize("tick_s", [2, 20])
def test_vehicles_break_down_by_distance_and_go_on_when_repaired(tick_s):
    def arrived(repair_s):
        frail = {
            "catalogue.units.car.breakdown_every_m": 2000,
            "catalogue.units.car.repair_s": repair_s,
        }
        battle = ground(
            at("car", 1000, count=16, **go([2000, 4000])), FAR_AWAY, frail, tick_s=tick_s
        )
        fight = Fight(battle.set({"model.movement.formation_slack_m": 1e6}), 300)
        return fight.units("west.car").stalled_until_ms == 0, fight.place("west.car").real > 1999

    sound, there = arrived(5000)
    assert_share(sound, np.exp(-0.5))
    assert there.mean() < 0.75
    assert arrived(20)[1].all()


def test_a_reinforcement_is_nowhere_until_it_arrives_at_its_seeds_time():
    battle = ground(at("gunner", 1000, arrives_s="20..80") | at("man", 100), at("scout", 3000))
    times_s = []
    for seed in range(3):
        drawn = swjax.drawn(battle, seed)
        fight, arrives_s = (
            Fight(drawn, np.arange(1, 100), [seed]),
            drawn.get("sides.west.groups.gunner.arrives_s"),
        )
        assert 0 < fight.first_s(fight.found("west.gunner"))[0] - arrives_s <= 2
        assert 0 < fight.first_s(fight.units("east.scout").men == 0)[0] - arrives_s <= 5
        times_s.append(arrives_s)
    assert np.ptp(times_s) > 5


def sets_off_s(order, west=None, east=FAR_AWAY, changes=None, **sections):
    orders = [{"do": "hold"}, {"do": "withdraw", "waypoints_m": [[100, 4000]], **order}]
    battle = ground(
        at("car", 1000, count=4, orders=orders) | (west or {}), east, changes, **sections
    )
    fight = Fight(battle, np.arange(1, 200))
    return np.median(fight.first_s((fight.units("west.car").speed_cm_s > 0).any(-1))) - 1


def test_orders_take_time_and_longer_once_the_headquarters_is_lost():
    timed, delay = (
        {"start_s": 50},
        {"sides.west.order_delay_s": 30, "model.sustainment.headless_delay_s": 60},
    )
    staff = at("man", 2000, headquarters=True)
    assert sets_off_s(timed) == 50
    assert sets_off_s(timed, staff, changes=delay) == 80
    assert sets_off_s(timed, staff, shelling(2000), delay) == 140


def test_reports_too_wait_on_the_headquarters():
    def shared_s(enemy):
        west = at("scout", 1000) | at("man", 2000, headquarters=True)
        battle = ground(west, enemy | at("car", 5000, arrives_s=40))
        return Fight(battle, 45).known("east.car").shared_ms / 1000

    assert (shared_s(FAR_AWAY) == 40).all()
    assert (shared_s(shelling(2000)) == 340).all()


def test_losses_trigger_an_order():
    def sniper(rounds):
        return at("gunner", 3000, ammunition_share=rounds / 100, arrives_s=20)

    assert 20 < sets_off_s({"start_on_loss_share": 0.5}, east=sniper(2)) < 30
    assert sets_off_s({"start_on_loss_share": 0.5}, east=sniper(1)) == np.inf


def test_an_objective_that_changes_hands_triggers_an_order():
    def objectives(holder):
        return {"hill": {"at_m": [5000, 4000], "held_by": holder}, "rear": {"at_m": [0, 0]}}

    taker = at("scout", 5800, **go([5000, 4000]))
    losing, taking = {"start_on_losing": "hill"}, {"start_on_taking": "hill"}
    assert sets_off_s(losing, east=taker, objectives=objectives("west")) == 50
    assert sets_off_s(losing, objectives=objectives("west")) == np.inf
    assert sets_off_s(taking, west=taker, objectives=objectives("east")) == 50


@pytest.mark.parametrize(("rule", "first_shot_s"), [("free", 2), ("return", 44), ("hold", np.inf)])
def test_rules_of_engagement(rule, first_shot_s):
    """The enemy opens fire with blanks after 40 s."""
    opens = [{"do": "hold"}, {"do": "hold", "fire": "free", "start_s": 40}]
    harmless = {"catalogue.ammunition.shot.lethality": 0, "model.targeting.review_s": 1}
    battle = ground(
        at("gunner", 1000, fire=rule), at("gunner", 3000, fire="hold", orders=opens), harmless
    )
    fight = Fight(battle, np.arange(1, 80))
    np.testing.assert_allclose(
        fight.first_s(fight.units("west.gunner").rounds[0] < 100), first_shot_s, atol=2
    )


def sees(changes=None, seconds=5, **sections):
    keen = {
        "catalogue.sensors.sight": {
            "kind": "visual",
            "cycles_per_mrad": 1000,
            "full_light_lux": 400,
            "least_contrast": 0.25,
        }
    }
    battle = ground(at("scout", 1000), at("man", 1500), keen | (changes or {}), **sections)
    return Fight(battle, seconds).found("east.man").mean() > 0.5


@pytest.mark.parametrize(
    ("date", "place", "offset_h", "light", "dark"),
    [
        ("2000-06-21", (51.5, -0.13), 1, "21:20", "21:40"),  # sunset in London is at 21:22
        ("2000-12-21", (51.5, -0.13), 0, "08:05", "07:45"),  # and sunrise at 08:04
        ("2000-12-21", (-33.87, 151.21), 11, "20:04", "20:20"),  # sunset in Sydney is at 20:06
        ("2000-06-21", (78, 15), 1, "00:00", None),
        ("2000-12-21", (78, 15), 1, None, "12:00"),
    ],
)
def test_daylight_follows_from_date_and_place(date, place, offset_h, light, dark):
    """This sight fails about a degree after sunset."""
    terrain = {"latitude_deg": place[0], "longitude_deg": place[1]}
    for start_time, expected in ((light, True), (dark, False)):
        if start_time:
            assert (
                sees(date=date, utc_offset_h=offset_h, terrain=terrain, start_time=start_time)
                == expected
            )


def test_fog_lifts_by_its_timetable():
    lifts = {
        "visibility_m": 100,
        "spells": {"clear": {"visibility_m": 1e9}},
        "timetable": [{"start_s": 60, "spell": "clear"}],
    }
    assert not sees(seconds=60, weather=lifts)
    assert sees(seconds=61, weather=lifts)
