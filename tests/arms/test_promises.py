"""With every system too, a seed is a battle, and nothing favours a side or a length of tick."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest
import yaml

import swjax
from swjax.engine.state import Fate
from swjax.engine.systems import System
from swjax.scenario import padding, support
from tests import golden
from tests.arms import arena
from tests.arms.arena import DRILLS, Fight, to_the_end
from tests.battles import (
    SKIRMISH,
    assert_mean,
    assert_only_safe_float32,
    assert_share,
    fingerprints_by_own_scan,
    reverse_sides_and_groups,
)

pytestmark = pytest.mark.full

each_drill = pytest.mark.parametrize("name", DRILLS)


@pytest.mark.parametrize("name", [*arena.BUNDLED, *DRILLS])
def test_golden_fingerprints_with_idle_systems_and_wider_tables(name):
    """They are stored from each scenario's own program, in another size of chunk."""
    battle, expected = swjax.load(golden.CASES[name][0]), golden.stored()[name]
    for seed, fingerprint in enumerate(expected[:2] if battle.source.is_uncertain else ()):
        assert to_the_end(swjax.drawn(battle, seed), [seed]).fingerprints == [fingerprint]
    if not battle.source.is_uncertain:
        assert to_the_end(battle, len(expected)).fingerprints == expected


def test_idle_systems_change_nothing_in_a_battle_of_direct_fire():
    assert swjax.load("duel").world.systems == swjax.load(SKIRMISH).world.systems == System(0)
    for name in ("duel", "lanchester"):
        assert to_the_end(swjax.load(name), 16).fingerprints == golden.stored()[name]


@each_drill
def test_the_order_of_seeds_sides_and_groups_and_culling_change_nothing(name):
    data = yaml.load(DRILLS[name].read_text(), yaml.BaseLoader)
    expected = to_the_end(swjax.load(data)).fingerprints
    assert len(set(expected)) == len(expected)
    reverse_sides_and_groups(data)
    seeds = np.random.default_rng(0).permutation(32)[:19]
    found = to_the_end(swjax.load(data | {"engine": {"culling": False}}), seeds).fingerprints
    assert found == [expected[seed] for seed in seeds]


@each_drill
def test_longer_rings_change_nothing_so_no_launcher_ever_waited_for_a_lane(name, monkeypatch):
    expected, demand = to_the_end(swjax.load(DRILLS[name])).fingerprints, support._ring_demand
    monkeypatch.setattr(support, "_ring_demand", lambda *each: 1.2 * demand(*each))
    assert to_the_end(swjax.load(DRILLS[name])).fingerprints == expected


def test_a_ring_that_is_too_short_holds_fire_and_loses_no_round(monkeypatch):
    arena.template()
    monkeypatch.setattr(support, "_ring_demand", lambda _, unit, __: 2 * (unit.group.unit == "gun"))
    order = {"do": "bombard", "target_m": [7000, 4000], "shots": 20}
    battle = arena.ground(
        arena.at("gun", 1000, orders=[order]),
        arena.at("hull", 7000),
        {
            "catalogue.ammunition.shell.warhead_kg": 0.01,
        },
        model={"bursts": {"damage_spread": 0}},
        catalogue={"units": {"hull": {"target_class": "armour"}}},
    )
    assert (Fight(battle, [60, 200]).units("east.hull").men.T == [992, 980]).all()


@pytest.mark.slow
def test_sorted_bins_and_a_users_own_scan_with_64_bit_mode_off(monkeypatch):
    monkeypatch.setattr(padding, "slots", lambda _: 288)
    battle = swjax.load(DRILLS["air"])
    assert fingerprints_by_own_scan(battle, 60) == golden.stored()["air"][:3]


def test_the_state_is_of_32_bit_integers_and_no_float32_formula_reaches_it(monkeypatch):
    state = jax.eval_shape(swjax.init, arena.template(), 0)
    assert all(leaf.dtype.itemsize <= 4 for leaf in jax.tree.leaves((arena.template(), state)))
    assert not any(jnp.issubdtype(leaf.dtype, jnp.floating) for leaf in jax.tree.leaves(state))
    assert_only_safe_float32(arena.template(), monkeypatch)


@each_drill
def test_men_and_rounds_are_all_accounted_for(name):
    battle = swjax.load(DRILLS[name])
    fight = Fight(battle, np.arange(0, battle.get("end.time_limit_s"), battle.get("tick_s")))
    units = fight.state.sides.units
    for stock in (units.men, *units.net_rounds):
        assert np.diff(stock, axis=0).max() <= 0
    assert min(each.min() for each in (units.men, units.fuel_cm, *units.rounds)) >= 0
    assert not (units.present & (units.men == 0)).any()
    assert 0 <= units.x.min() <= units.x.max() <= battle.world.terrain.width


def mirrored(quarter_turns, first):
    """Each side is the other turned half round the centre of a map with a river across it."""

    def at(x, y, half_turn=0):
        point = complex(x, y) * 1j ** (quarter_turns + 2 * half_turn)
        return [4096 + round(point.real), 4096 + round(point.imag)]

    def side(turn):
        def group(unit, count, x, y, *orders, **keys):
            return {
                "unit": unit,
                "count": count,
                "at_m": at(x, y, turn),
                "orders": list(orders),
                **keys,
            }

        attack = {"do": "attack", "objective": "centre"}
        onward = {"do": "advance", "waypoints_m": [at(700, 300, turn)]}
        groups = {
            "tanks": group("t55", 4, -1300, 500, onward),
            "foot": group("rifle_squad", 2, -350, -100, {"do": "dig_in"}),
            "mortars": group("mortar_team", 2, -2200, -300, ammunition_share=0.2),
            "trucks": group(
                "supply_truck",
                1,
                -3000,
                -300,
                {"do": "supply", "waypoints_m": [at(-2300, -300, turn)]},
            ),
            "missiles": group("strela_team", 2, -900, -600),
            "helicopter": group("ah64", 1, -3900, 900, attack, arrives_s=120),
            "bomber": group(
                "f4_bomber", 1, -3900, -2000, attack | {"altitude_m": 500}, arrives_s=60
            ),
            "boat": group(
                "missile_boat",
                1,
                0,
                -3000,
                {"do": "patrol", "waypoints_m": [at(0, -1000, turn), at(0, -3000, turn)]},
            ),
        }
        return {"order_delay_s": 20, "call_for_fire_s": 20, "groups": groups}

    def both(*points, **keys):
        return {str(turn): {"line_m": [at(*p, turn) for p in points], **keys} for turn in (0, 1)}

    sides = {"a": side(0), "b": side(1)}
    terrain = {
        "size_m": [8192, 8192],
        "water": {"river": {"line_m": [at(0, -4096), at(0, 4096)], "width_m": 200}},
        "bridges": both((-110, 700), (110, 700)),
        "minefields": {f"m{n}": e for n, e in both((-400, 500), (-400, 900), width_m=50).items()},
    }
    return swjax.load(
        {
            "tick_s": 4,
            "terrain": terrain,
            "objectives": {"centre": {"at_m": at(0, 0), "radius_m": 1500}},
            "end": {"time_limit_s": 400, "destroyed_share": 0.25},
            "sides": {first: sides.pop(first)} | sides,
        }
    )


@pytest.mark.parametrize("seeds", [256, pytest.param(4096, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("quarter_turns", "first"), [(0, "a"), (1, "b"), (2, "a"), (3, "b")])
def test_a_mirrored_battle_is_won_half_the_time(quarter_turns, first, seeds):
    fight = to_the_end(mirrored(quarter_turns, first), np.arange(seeds) + quarter_turns * seeds)
    decided = fight.state.winner[fight.state.winner >= 0]
    assert len(decided) > 0.5 * seeds
    assert_share(decided == 0, 0.5)
    assert_mean(np.diff(fight.state.sides.units.men.sum(2)), 0)
    assert_mean(np.diff(fight.state.sides.units.mission.launched.sum(2)), 0)


@pytest.mark.slow
@pytest.mark.parametrize("name", arena.BUNDLED)
def test_halving_the_tick(name):
    battle = swjax.load(name)
    battle = swjax.drawn(battle, 0) if battle.source.is_uncertain else battle
    real = np.asarray(arena.padded(battle).forces.roster.real)
    halved, coarse, fine = battle.set({"tick_s": battle.get("tick_s") / 2}), [], []
    for seeds in np.arange(2048).reshape(-1, 256):
        for each, losses in ((battle, coarse), (halved, fine)):
            fate = to_the_end(each, seeds).state.sides.units.fate
            losses.extend(((fate != Fate.NOT_LOST) & real[None]).sum(2))
        change, tolerance = np.subtract(fine, coarse), np.maximum(0.05 * np.mean(coarse, 0), 0.5)
        if is_sharp := (change.std(0) / len(change) ** 0.5 < tolerance / 2).all():
            break
    assert is_sharp
    assert (abs(change.mean(0)) < tolerance).all()
