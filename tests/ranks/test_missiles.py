"""Bows, javelins, muskets and guns, and skirmishers who give way."""

import numpy as np
import pytest

from tests.arms.arena import Fight, assert_greater
from tests.battles import assert_mean
from tests.ranks.field import HARMLESS, STEADFAST, body, centre, fallen, field, to

pytestmark = pytest.mark.full


def shot_at(unit, range_m, changes=None, at_s=60, target=None, **sections):
    target = body("swordsman", 160, 300, ranks=8) | (target or {})
    return Fight(
        field(
            body(unit, 60, 300 - range_m, facing=90, ranks=2),
            target,
            changes,
            **STEADFAST | sections,
        ),
        at_s,
    )


def test_arrows_take_their_time_to_arrive():
    fight = shot_at("longbowman", 180, at_s=np.arange(0, 12))
    loosed_s = fight.first_s((fight.units("west.men").fired_ms >= 0).any(2))
    hit_s = fight.first_s((fight.units("east.men").suppression > 0).any(2))
    assert (hit_s - loosed_s == 4).all()  # 177 m at 45 m/s


def test_armour_stops_arrows_and_shields_do_from_the_front():
    def slain(facing=270, **kit):
        kit = {"armour": 0, "shield": 0} | kit
        changes = {f"catalogue.units.swordsman.soldier.{key}": value for key, value in kit.items()}
        return fallen(
            shot_at("longbowman", 100, changes, target={"facing_deg": facing}), "east.men"
        )

    bare = slain()
    assert_greater(0.5 * bare, slain(armour=0.7))
    assert_greater(0.5 * bare, slain(shield=0.7))
    assert_mean(slain(90, shield=0.7) - slain(90), 0)


def test_musket_balls_care_little_for_armour_and_much_for_range():
    armoured = {"catalogue.units.swordsman.soldier.armour": 0.9}
    near, far = (fallen(shot_at("musketeer", each), "east.men") for each in (40, 110))
    assert_greater(0.7 * near, far)
    assert_greater(fallen(shot_at("musketeer", 40, armoured), "east.men"), 0.7 * near)


def test_smoke_spoils_the_aim_and_wind_clears_it():
    def slain(smoke_m2, wind_m_s=0):
        changes = {
            "catalogue.ammunition.musket_ball.powder_smoke_m2": smoke_m2,
            "weather.wind_m_s": wind_m_s,
        }
        return fallen(shot_at("musketeer", 80, changes, 200), "east.men")

    assert_greater(slain(0), slain(20))
    assert_greater(slain(20, 10), slain(20))


def test_ammunition_runs_out_and_all_of_it_is_counted():
    fight = shot_at("javelin_man", 20, at_s=120)
    assert (fight.units("west.men").rounds[0] == 0).all()
    assert (fight.outcome.sides.rounds_fired[:, 0].sum(1) == 60 * 5).all()


def test_level_fire_is_masked_by_friends_and_by_rear_ranks_but_arrows_go_over():
    def share_firing(unit, **others):
        west = {"men": body(unit, 60, 150, ranks=4), **others}
        fight = Fight(field(west, body("swordsman", 60, 220), **STEADFAST), 20, 4)
        return (fight.units("west.men").fired_ms >= 0).mean()

    screen = body("swordsman", 100, 170, ranks=2, spacing_m=0.6)
    assert share_firing("musketeer") == 0.5
    assert share_firing("musketeer", screen=screen) == 0
    assert share_firing("longbowman", screen=screen) == 1


def test_nobody_shoots_at_what_he_cannot_see():
    ridge = {"ridges": {"ridge": {"line_m": [[250, 0], [250, 400]], "width_m": 60, "height_m": 5}}}
    for sections in ({"terrain": ridge}, {"weather": {"visibility_m": 40}}):
        fight = shot_at("longbowman", 100, at_s=20, **sections)
        assert (fight.units("west.men").fired_ms < 0).all()
        assert not fight.found("east.men").any()


def test_skirmishers_give_way_to_the_speed_that_they_see_and_not_to_an_order():
    def gap_on_leaving_m(order):
        screen = body("javelin_man", 20, 200, formation="skirmish", fire="hold")
        fight = Fight(
            field(
                body("horseman", 20, 200 - 30 * order["speed_m_s"], 200, order), screen, **HARMLESS
            ),
            np.arange(0, 30),
            1,
        )
        own, theirs = (centre(fight, f"{side}.men").real[:, 0] for side in ("east", "west"))
        return (own - theirs)[(own > 201).argmax()]

    slow, fast = (gap_on_leaving_m(to(390, speed_m_s=each)) for each in (1.5, 6))
    assert slow == pytest.approx(1.5 * 20, abs=8)
    assert fast == pytest.approx(6 * 20, abs=20)
    hidden_intent = to(390, do="charge", start_s=200)
    screen = body("javelin_man", 20, 200, formation="skirmish", fire="hold")
    waiting = Fight(field(body("horseman", 20, 170, 200, hidden_intent), screen), 60, 1)
    assert abs(centre(waiting, "east.men") - 200 - 200j) < 0.1


def test_skirmishers_give_way_alike_however_the_enemy_is_grouped():
    def given_m(parts):
        ys = (200 + (np.arange(parts) - (parts - 1) / 2) * 21.6 / parts).tolist()
        enemy = {
            f"part_{y:.0f}": body("swordsman", 96 // parts, 165, y, to(390, y), ranks=4) for y in ys
        }
        screen = body("javelin_man", 20, 200, formation="skirmish", fire="hold")
        return centre(Fight(field(enemy, screen), 40, 1), "east.men").real[0] - 200

    assert given_m(1) > 20
    assert given_m(8) == pytest.approx(given_m(1), abs=2)
