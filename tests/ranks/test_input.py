"""Scenarios of soldiers: their defaults, and what they refuse."""

import re

import numpy as np
import pytest

import swjax
from swjax.ensemble.alignment import align
from swjax.scenario.source import source_of
from tests.battles import assert_same_battle
from tests.ranks.field import body, field, to

LINE = body("swordsman", 100, 100)
MEN = "sides.west.groups.men"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({f"{MEN}.unit": "t55"}, "cannot share a battle with soldiers"),
        ({f"{MEN}.formation": "box"}, "give a line more ranks"),
        ({f"{MEN}.spacing_m": 0.5}, "use 0.6 or more"),
        ({f"{MEN}.posture": "dug_in"}, "posture: is not modelled"),
        ({f"{MEN}.fire": "hold"}, "soldiers who do not shoot"),
        ({f"{MEN}.remove": ["eyes"]}, "needs a visual sensor"),
        ({f"{MEN}.orders": [to(50, do="patrol")]}, "soldiers can only hold"),
        ({f"{MEN}.count": 60_000}, "limit of 50,000 bodies"),
        ({f"{MEN}.count": 300_000}, "raise men_per_body"),
        ({f"{MEN}.count": 5000}, "is off the map"),
        ({f"{MEN}.at_m": [395, 5.2], f"{MEN}.count": 1}, "on top of sides.west.groups.men"),
        ({"tick_s": 1}, "use 0.2, or raise men_per_body"),
        ({"terrain.size_m": [9000, 9000]}, "raise men_per_body"),
        ({"terrain.roads.a": {"line_m": [[0, 0], [9, 9]]}}, "roads: is not modelled"),
        ({"catalogue.sensors.eyes.field_of_view_deg": 90}, "a soldier's sensor"),
        ({"men_per_body": 16, f"{MEN}.at_m": [395, 5.2], f"{MEN}.count": 1}, "on top of"),
        ({"engine.lod": True}, "men_per_body saves time"),
        ({"catalogue.units.swordsman.front_armour_mm": 3}, "no effect for a soldier"),
        ({"catalogue.units.swordsman.speed_m_s": 5}, "within run_m_s"),
        ({"catalogue.units.swordsman.soldier.melee.sword.min_range_m": 1}, "not below reach_m"),
    ],
)
def test_what_soldiers_cannot_have_is_refused(changes, message):
    with pytest.raises(swjax.InputError, match=re.escape(message)):
        field(LINE, changes=changes)


@pytest.mark.parametrize(
    "changes",
    [
        {"men_per_body": 4},
        {"sides.a.groups.duellist.ranks": 2},
        {"sides.a.groups.duellist.formation": "square"},
        {"sides.a.groups.duellist.orders": [{"do": "hold", "facing_deg": 3}]},
        {"sides.a.groups.duellist.orders": [to(5, do="charge")]},
        {"sides.a.groups.duellist.add.weapons.longbow.rounds.arrow": 3},
    ],
)
def test_other_units_cannot_have_what_is_for_soldiers(changes):
    with pytest.raises(swjax.InputError, match="soldier"):
        swjax.load("duel").set(changes)


def test_defaults_follow_the_size_of_a_body_and_give_way_to_the_file():
    assert field(LINE).get("tick_s") == 0.2
    assert field(LINE, men_per_body=25).get("tick_s") == 1
    assert field(LINE).get(f"{MEN}.ranks") == 6
    assert field(LINE).get("model.morale.nearby_m") == 10
    assert field(LINE, model={"morale": {"nearby_m": 600}}).get("model.morale.nearby_m") == 600


@pytest.mark.parametrize("men_per_body", [1, 4, 7, 100])
def test_large_bodies_keep_the_men_and_the_frontage(men_per_body):
    battle = field(body("swordsman", 1999, 100, ranks=8), men_per_body=men_per_body)
    roster, files = battle.forces.roster, battle.forces.support.files
    assert int(files.soldiers[0].sum()) == 1999
    north_m = np.asarray(roster.fine_y / battle.world.fine_per_m)[0][roster.real[0]]
    assert np.ptp(north_m) + 0.9 * float(files.abreast[0, 0]) == pytest.approx(250 * 0.9, abs=0.01)


@pytest.mark.parametrize("formation", ["line", "column", "square", "wedge", "skirmish"])
def test_every_formation_is_centred_on_its_place(formation):
    battle = field(body("swordsman", 640, 100, ranks=16, formation=formation))
    roster = battle.forces.roster
    for column, at_m in ((roster.fine_x, 100), (roster.fine_y, 200)):
        assert np.mean(column[0, :640] / battle.world.fine_per_m) == pytest.approx(at_m, abs=0.01)


def test_a_day_of_100_000_men_fits_in_ten_million_unit_ticks():
    def army(x):
        return {f"b{at}": body("spearman", 10_000, x, 700 + 1200 * at) for at in range(5)}

    terrain, east = {"size_m": [3000, 6500]}, army(2000)
    battle = field(army(100), east, limit_s=8 * 3600, terrain=terrain, men_per_body=128)
    ticks = 8 * 3600 / battle.get("tick_s")
    assert int(battle.forces.roster.real.sum()) * ticks < 10.1e6


def test_a_saved_scenario_gives_the_same_battle(tmp_path):
    battle = swjax.load("agincourt")
    (tmp_path / "saved.yaml").write_text(source_of(battle).to_yaml())
    assert_same_battle(swjax.load(tmp_path / "saved.yaml"), battle)


def test_the_two_kinds_of_battle_share_no_program():
    with pytest.raises(swjax.InputError, match="cannot be run together"):
        align([source_of(each).arrays() for each in (swjax.load("duel"), field(LINE))])
