"""What decides a fight at close quarters."""

import numpy as np
import pytest

import swjax
from swjax.engine.state import Morale
from swjax.scenario.library import overlay
from tests.arms.arena import Fight, assert_greater, to_the_end
from tests.battles import assert_mean, assert_share
from tests.ranks.field import (
    HARMLESS,
    STEADFAST,
    body,
    centre,
    fallen,
    field,
    is_down,
    lost,
    stamina,
    to,
)

pytestmark = pytest.mark.full


def attack(facing=270, **keys):
    """Equal lines. The defenders' front is to the attack, or else their flank is."""
    attackers = body("swordsman", 100, 175, 200, to(260), ranks=4, **keys)
    return field(attackers, body("swordsman", 100, 200, facing=facing, ranks=4))


def wins(fight, side=0):
    return fight.state.winner == side


def test_a_flank_attack_beats_the_same_men_attacking_from_the_front():
    flank, front = to_the_end(attack(0), 96), to_the_end(attack(), 96)
    assert_greater(wins(flank), wins(front))
    assert wins(flank).mean() > 0.9
    assert_greater(fallen(front, "west.men"), fallen(flank, "west.men"))


def test_fresh_men_beat_tired_ones():
    tired = to_the_end(attack(stamina=0.2))
    assert wins(tired, 1).mean() > 0.9
    assert_greater(fallen(tired, "west.men"), fallen(tired, "east.men"))


def charged(foot, at_s=25, horse="horseman", **sections):
    riders = body(horse, 20, 130, 200, to(330, do="charge"))
    return Fight(field(riders, foot, **sections), at_s)


def through(fight):
    """The share of the horse that is clear of where the last rank stood."""
    roster = fight.battle.forces.roster
    rear_m = fight.metres(roster)[1][roster.real[1]].real.max()
    return (fight.place("west.men").real > float(rear_m) + 2).mean(-1)


def test_braced_pikes_stop_cavalry_that_rides_down_loose_infantry():
    pikes = charged(body("pikeman", 120, 200, ranks=4), [16, 35])
    loose = charged(body("swordsman", 60, 200, ranks=4, spacing_m=1.8), [16, 35])
    assert through(pikes)[1].mean() < 0.05
    assert through(loose)[1].mean() > 0.7
    assert_greater(fallen(pikes, "west.men")[1], fallen(loose, "west.men")[1])
    assert_greater(
        is_down(loose, "east.men")[0],
        3 * is_down(pikes, "east.men")[0].mean(1)[:, None] * np.ones(60),
    )


def test_it_is_the_bracing_that_holds():
    limp = overlay(HARMLESS, {"catalogue": {"units": {"pikeman": {"soldier": {"bracing": 1}}}}})
    braced, unbraced = (
        charged(body("pikeman", 80, 200, ranks=2), 20, **each) for each in (HARMLESS, limp)
    )
    assert_greater(through(unbraced) - 0.5, through(braced))


def test_horses_ride_through_a_thin_line_and_bog_down_in_a_deep_one():
    horse = body("horseman", 8, 130, 200, to(330, do="charge"))
    thin, deep = (
        Fight(
            field(
                horse,
                body("longbowman", 8 * ranks, 200, ranks=ranks, spacing_m=0.9, fire="hold"),
                **HARMLESS,
            ),
            28,
        )
        for ranks in (2, 20)
    )
    assert_greater(through(thin) - 0.5, through(deep))


def test_a_charge_is_a_burst_that_ends_when_it_is_spent():
    fight = charged(body("pikeman", 160, 260), np.arange(0, 80, 2), **HARMLESS)
    speed_m_s = np.diff(centre(fight, "west.men").real.mean(1)) / 2
    assert speed_m_s[5] == pytest.approx(2, abs=0.2)
    assert speed_m_s.max() > 5.5
    assert abs(speed_m_s[-8:]).max() < 0.5
    assert np.diff(stamina(fight, "west.men").mean(1)[-8:]).min() > -0.01  # no longer galloping


def test_a_square_holds_against_horse_and_suffers_under_cannon():
    def stood(formation, enemy, at_s, facing):
        foot = body("musketeer", 156, 200, facing=facing, formation=formation, fire="hold")
        fight = Fight(field(enemy, foot), at_s)
        return lost(fight, "east.men")

    horse = body("horseman", 48, 130, 200, to(215, do="charge", pursue_within_m=40))
    square, line = (stood(each, horse, 60, 90) for each in ("square", "line"))
    assert square.mean() < 0.2
    assert_greater(line - 0.3, square)
    guns = body("field_gun", 3, 20)
    square, line = (stood(each, guns, 150, 270) for each in ("square", "line"))
    assert_greater(square, 1.3 * line)


def test_five_surviving_horsemen_frighten_no_one():
    def shaken(count):
        """They gallop along the flank and the rear, and do no harm."""
        ride = {"do": "advance", "waypoints_m": [[215, 228], [215, 150]], "speed_m_s": 6}
        horse = body("horseman", count, 150, 228, ride, ranks=min(count, 20))
        battle = field(horse, body("swordsman", 160, 200, ranks=4), model=HARMLESS["model"])
        fight = Fight(battle.set({"model.morale.shake_per_min": 6}), np.arange(4, 61, 4))
        assert not fallen(fight, "east.men").any()
        return (fight.units("east.men").morale > Morale.STEADY).any(0).mean(1)

    assert shaken(5).mean() < 0.01
    assert shaken(160).mean() > 0.2


def test_splitting_the_same_men_into_more_groups_leaves_morale_nearly_unchanged():
    def fought(parts):
        def side(x, goal, ranks):
            ys = 200 + (np.arange(parts) - (parts - 1) / 2) * 24 * 0.9 / parts
            return {
                f"part_{at}": body("swordsman", 24 * ranks // parts, x, y, to(goal, y), ranks=ranks)
                for at, y in enumerate(ys.tolist())
            }

        fight = Fight(field(side(190, 300, 5), side(210, 100, 4)), [60, 120, 180], 64)
        morale = np.minimum(fight.state.sides.units.morale, Morale.ROUTED).sum(3)
        return morale / np.array([120, 96])[None, None]

    whole, split = fought(1), fought(4)
    assert whole[-1].mean() > 0.2
    for difference in (split - whole).transpose(0, 2, 1).reshape(6, -1):
        assert_mean(difference, 0, allowance=0.1)  # of a step of morale, on a scale of three


@pytest.mark.parametrize("name", ["cavalry_charge", "shoving_match"])
def test_a_few_centimetres_of_jitter_leave_the_outcomes_as_they_were(name):
    battle = swjax.load(name).set({"end.time_limit_s": 90})
    roster, fine_per_m = battle.forces.roster, float(battle.world.fine_per_m)
    plain = to_the_end(battle, 64)
    noise = np.random.default_rng(0).uniform(-0.05, 0.05, (2, *roster.real.shape)) * fine_per_m
    east, north = noise.astype(np.int32)
    shifted = roster.replace(fine_x=roster.fine_x + east, fine_y=roster.fine_y + north)
    side, groups = next(iter(battle.get("sides").items()))
    aside = {
        f"sides.{side}.groups.{name}.at_m.1": each["at_m"][1] + 0.06
        for name, each in groups["groups"].items()
    }
    jittered = Fight(battle.set(aside), 90, 64, roster=shifted)
    assert plain.fingerprints != jittered.fingerprints
    for first, second in zip(
        *(e.outcome.sides.lost_men.sum((2, 3)).T for e in (plain, jittered)), strict=True
    ):
        assert_mean(first - second, 0)


def duel_losses(changes, facing=270, ranks=1, at_s=40):
    """Of unarmed men, to a line that has walked up to them."""
    victim = {"like": "swordsman", "soldier": {"melee": {"sword": None}, "health": 1}}
    battle = field(
        body("swordsman", 20 * ranks, 196, 200, to(260), ranks=ranks),
        body("victim", 120, 202, facing=facing),
        changes,
        catalogue={"units": {"victim": victim}},
        **STEADFAST,
    )
    return fallen(Fight(battle, at_s), "east.men")


@pytest.mark.parametrize("key", ["shield", "evasion", "armour"])
def test_shields_and_evasion_cover_only_the_front_and_armour_all_round(key):
    bare = {f"catalogue.units.victim.soldier.{each}": 0 for each in ("shield", "evasion", "armour")}
    bare |= {"model.ranks.turn_deg_s": 1}
    guarded = bare | {f"catalogue.units.victim.soldier.{key}": 0.8}
    assert_greater(0.7 * duel_losses(bare), duel_losses(guarded))
    from_behind = [duel_losses(each, facing=90, at_s=25) for each in (bare, guarded)]
    if key == "armour":
        assert_greater(0.7 * from_behind[0], from_behind[1])
    else:
        assert_mean(from_behind[0] - from_behind[1], 0)


def test_a_crush_prevents_evasion():
    agile = {"catalogue.units.victim.soldier.evasion": 1, "model.ranks.hit_chance": 1}
    crushed, free = (duel_losses(agile | {"model.ranks.crush_m_s2": e}, ranks=8) for e in (0.2, 5))
    assert_greater(crushed, free)


def test_friends_obstruct_a_swing():
    def slain(obstruction):
        pikes = body("pikeman", 120, 194, 200, to(260), ranks=6)
        changes = {"model.ranks.obstruction": obstruction}
        return fallen(
            Fight(field(pikes, body("swordsman", 120, 202), changes, **STEADFAST), 60), "east.men"
        )

    assert_greater(0.7 * slain(0.01), slain(0.99))


def test_blows_land_at_the_rate_of_the_weapon():
    """One fresh regular, at a man who cannot resist and whom any wound kills."""
    dummy = {"health": 0.01, "armour": 0, "shield": 0, "evasion": 0, "melee": {"sword": None}}
    battle = field(
        body("swordsman", 1, 199.5),
        body("dummy", 1, 200.5),
        {
            "model.ranks.fighting_s": 1e6,
            "catalogue.units.swordsman.soldier.melee.sword.damage": 100,
        },
        catalogue={"units": {"dummy": {"like": "swordsman", "soldier": dummy}}},
        **STEADFAST,
    )
    assert_share(Fight(battle, 10, 512).units("east.men").men == 0, 1 - (1 - 0.1 / 3) ** 10)


def test_running_mud_and_armour_tire_men_and_rest_restores_them():
    def after(unit="swordsman", going=1.0, **keys):
        ground = {
            "areas": {
                "all": {"polygon_m": [[0, 0], [400, 0], [400, 400], [0, 400]], "going": going}
            }
        }
        orders = [to(390, **keys), {"do": "hold", "start_s": 60}]
        fight = Fight(field(body(unit, 20, 20, 200, *orders), terrain=ground), [60, 200], 1)
        return stamina(fight, "west.men")[:, 0]

    running = after(speed_m_s=9)
    assert after()[0] > 0.99
    assert after(going=0.5)[0] == pytest.approx(1 - 60 / 1200, abs=0.01)
    assert after("man_at_arms", going=0.5)[0] == pytest.approx(1 - 2 * 60 / 1200, abs=0.01)
    assert running[0] < 0.8
    assert 1 - running[1] == pytest.approx((1 - running[0]) * np.exp(-140 / 400), abs=0.02)


def test_men_seen_fleeing_shake_those_that_they_pass():
    def shaken(weight):
        front = body("swordsman", 60, 200, ranks=3, cohesion="brittle")
        support = body("swordsman", 60, 235, ranks=3)
        attackers = body("swordsman", 160, 190, 200, to(205), ranks=8, training=1, cohesion=1)
        changes = {"model.morale.contagion_weight": weight, "end.collapse_share": 1}
        fight = Fight(
            field(attackers, {"front": front, "men": support}, changes), np.arange(20, 200, 10)
        )
        return (fight.units("east.men").morale > Morale.STEADY).any(0)

    assert_greater(shaken(1.5), shaken(0))


def test_a_pursuit_breaks_off_when_it_is_losing_ground():
    def chased_m(speed_m_s):
        hunters = body("swordsman", 20, 30, 200, {"do": "hold", "pursue_within_m": 300})
        quarry = body("horseman", 4, 50, 200, to(390, do="withdraw", speed_m_s=speed_m_s))
        fight = Fight(field(hunters, quarry | {"facing_deg": 270}, **HARMLESS), 50, 4)
        return centre(fight, "west.men").real - 30

    assert (chased_m(6) < 30).all()
    assert (chased_m(2) > 70).all()
