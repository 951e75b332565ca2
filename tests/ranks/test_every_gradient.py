"""The gradient of every kind of number that soldiers have, against differences on other seeds."""

import functools

import jax.numpy as jnp
import pytest
from scipy import stats

import swjax
from swjax.analysis.parameters import select_parameters
from swjax.scenario.source import source_of
from tests.analysis import test_every_gradient as direct_fire
from tests.arms.arena import FORMED_DRILL
from tests.keys import FORMED_PLACES, kind_of


def ranks(*keys):
    return [f"model.ranks.{key}" for key in keys]


def kit(unit, *keys):
    return [f"catalogue.units.{unit}.soldier.{key}" for key in keys]


WEST, EAST = "sides.west.groups", "sides.east.groups"
CLOSE = {f"{WEST}.swords.at_m": [108, 25], f"{EAST}.pikes.facing_deg": 270}
BLOODY = CLOSE | {"model.ranks.hit_chance": 0.8, "model.morale.shake_per_min": 0}
PACKED = {
    f"{WEST}.swords": {"unit": "swordsman", "count": 36, "at_m": [111.3, 25], "spacing_m": 0.7,
                       "orders": [{"do": "withdraw", "waypoints_m": [[150, 25]]}],
                       "facing_deg": 90},
    f"{EAST}.pikes.facing_deg": 270,
    "model.ranks.hit_chance": 0,
    "model.ranks.crush_m_s2": 1,
}  # fmt: skip
GALLOP = {f"{WEST}.horse.at_m": [100, 75]}
NERVOUS = {"model.morale.interval_s": 1, "model.morale.shake_per_min": 40}
BULLETS = {
    f"{WEST}.muskets.at_m": [135, 108],
    f"{WEST}.gun.at_m": [125, 100],
    "catalogue.weapons.smoothbore_gun": {"aim_s": 1, "shot_interval_s": 1},
    "catalogue.weapons.musket": {"aim_s": 0.5, "shot_interval_s": 1},
}
WHEEL = [{"do": "hold", "facing_deg": 150}]
# Each has a time limit, changes to the drill, and the numbers that then plainly matter.
CIRCUMSTANCES = {
    "marching": (4, {}, [
        *ranks("response_s", "running_s", "wading_s", "resting_s", "dressing_s"),
        *ranks("spent_vigour", "slack_spacings", "disordered_pace"),
        f"{WEST}.swords.stamina", f"{WEST}.swords.ranks",
        *kit("swordsman", "burden", "run_m_s"), *kit("spearman", "spacing_m"),
        *kit("musketeer", "ranks"),
    ]),
    "wheeling": (12, {f"{WEST}.muskets.orders": WHEEL}, [f"{WEST}.muskets.orders.0.facing_deg"]),
    "turning": (1, {f"{WEST}.swords.at_m": [108, 25]}, ranks("turn_deg_s")),
    "shoving": (8, PACKED, [
        *ranks("shove_m_s", "crush_m_s2", "ram_drag_m_s2", "fighting_s", "leash_m"),
        *kit("swordsman", "mass_kg", "radius_m"), *kit("pikeman", "bracing"),
    ]),
    "seeking": (5, {f"{WEST}.swords.at_m": [109, 25], f"{WEST}.swords.orders": [],
                    f"{WEST}.swords.facing_deg": 90}, ranks("seek_m")),
    "fighting": (10, BLOODY, [
        *ranks("hit_chance", "obstruction"),
        *kit("swordsman", "health", "armour", "shield", "evasion"),
        *kit("pikeman", "melee.pike.reach_m", "melee.pike.interval_s"),
        *kit("pikeman", "melee.pike.min_range_m", "melee.pike.damage"),
        *kit("swordsman", "melee.sword.arc_deg"),
    ]),
    "charging": (9, GALLOP, ranks("felling_m_s", "down_s", "fall_damage")),
    "lancing": (7, GALLOP | {"model.ranks.hit_chance": 1}, ranks("impact_m_s")),
    "approaching": (16, {}, ranks("charge_s")),
    "skirmishing": (8, {f"{EAST}.screen.at_m": [145, 142], f"{WEST}.hunters.at_m": [115, 142]},
                    ranks("give_way_s")),
    "pursuing": (14, {
        f"{EAST}.screen.orders": [{"do": "withdraw", "waypoints_m": [[235, 142]], "speed_m_s": 4}],
        f"{WEST}.hunters.stamina": 0,
    }, ranks("slip_m")),
    "shooting": (5, BULLETS, [
        *kit("musketeer", "shooting_ranks"), "catalogue.ammunition.musket_ball.powder_smoke_m2",
        "catalogue.ammunition.musket_ball.damage", "catalogue.ammunition.round_shot.pierces",
    ]),
    "piercing": (5, BULLETS | {"catalogue.units.longbowman.soldier.armour": 1}, [
        "catalogue.ammunition.musket_ball.armour_piercing",
    ]),
    "aiming": (5, BULLETS | {"model.ranks.aim_error_mrad": 80}, ranks("aim_error_mrad")),
    "flanked": (6, NERVOUS | {f"{EAST}.pikes.facing_deg": 90, "model.ranks.flank_weight": 1},
                ranks("flank_weight")),
    "dreading": (6, NERVOUS | GALLOP | {"model.ranks.dread_m_s": 4, "model.morale.odds_weight": 2},
                 ranks("dread_m_s")),
}  # fmt: skip
CASES = [(name, path) for name, (_, _, paths) in CIRCUMSTANCES.items() for path in paths]
NOT_NUMBERS = {"sides.*.groups.*.orders.*.formation"}


def test_every_kind_of_number_has_its_circumstances():
    assert FORMED_PLACES.keys() - NOT_NUMBERS == {kind_of(path) for _, path in CASES}


def columns(state):
    """Each by [side, slot]."""
    units, body = state.sides.units, state.sides.units.body
    return [
        units.men, body.wounds, body.stamina, body.pressure, body.down_until_ms, units.morale,
        units.suppression, units.fine_x // 16, units.fine_y // 16, units.facing_x, units.facing_y,
        body.intent.order, body.intent.top_step, units.rounds[0], body.shots.half_length,
    ]  # fmt: skip


def total(column, side, part, state):
    """Over a run of slots, which is about a group."""
    return columns(state)[column][side, 12 * part : 12 * part + 12].sum(dtype=jnp.float32)


def smoke(state):
    return state.sides.formations.smoke_m2.sum(dtype=jnp.float32)


OUTCOMES = (
    smoke,
    *(functools.partial(total, c, s, p) for c in range(15) for s in (0, 1) for p in range(8)),
)
THRESHOLD = stats.norm.isf(0.005 / 2 / (len(CASES) * len(OUTCOMES)))  # Bonferroni


few_programs = direct_fire.few_programs


def test_blows_and_morale_are_scored_and_motion_is_not():
    source = source_of(swjax.load(FORMED_DRILL))
    paths = ["model.ranks.hit_chance", "model.ranks.flank_weight", "model.ranks.leash_m"]
    methods = [each.method for each in select_parameters(source, paths, 0.1)]
    assert methods == ["score", "score", "differences"]


@pytest.mark.slow
@pytest.mark.usefixtures("few_programs")
@pytest.mark.parametrize(("name", "path"), CASES)
def test_the_gradient_agrees_with_independent_differences(name, path):
    limit_s, changes, _ = CIRCUMSTANCES[name]
    source = source_of(swjax.load(FORMED_DRILL).set(changes | {"end.time_limit_s": limit_s}))
    counts = (64, 256, 1024)
    direct_fire.assert_agrees(source, path, THRESHOLD, counts, measures=OUTCOMES, chunk=32)
