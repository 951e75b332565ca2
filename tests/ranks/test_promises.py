"""With soldiers too, a seed is a battle, and nothing favours a side, a tick or a size of body."""

import functools

import jax
import jax.numpy as jnp
import numpy as np
import pytest
import yaml

import swjax
from tests import golden
from tests.arms import arena
from tests.arms.arena import FORMED, FORMED_DRILL, Fight, to_the_end
from tests.battles import (
    assert_mean,
    assert_only_safe_float32,
    assert_share,
    fingerprints_by_own_scan,
    reverse_sides_and_groups,
)
from tests.keys import FORMED_PLACES
from tests.ranks.field import body, centre, field, to

pytestmark = pytest.mark.full


@pytest.mark.parametrize("name", [*FORMED, "ranks"])
def test_golden_fingerprints_with_wider_tables_and_without_culling(name):
    """They are stored from each scenario's own program, in another size of chunk."""
    battle = golden.battle_for(name).set({"engine.culling": False})
    assert to_the_end(battle, 4).fingerprints == golden.stored()[name]


def test_the_order_of_seeds_sides_and_groups_changes_nothing():
    data = yaml.load(FORMED_DRILL.read_text(), yaml.BaseLoader)
    expected = to_the_end(swjax.load(data)).fingerprints
    assert len(set(expected)) == len(expected)
    reverse_sides_and_groups(data)
    seeds = np.random.default_rng(0).permutation(32)[:19]
    assert to_the_end(swjax.load(data), seeds).fingerprints == [expected[each] for each in seeds]


@pytest.mark.slow
def test_a_users_own_scan_with_64_bit_mode_off():
    assert fingerprints_by_own_scan(swjax.load(FORMED_DRILL), 260) == golden.stored()["ranks"][:3]


def test_the_state_is_of_32_bit_integers_and_no_float32_formula_reaches_it(monkeypatch):
    battle = arena.formed_template()
    state = jax.eval_shape(swjax.init, battle, 0)
    assert all(leaf.dtype.itemsize <= 4 for leaf in jax.tree.leaves((battle, state)))
    assert not any(jnp.issubdtype(leaf.dtype, jnp.floating) for leaf in jax.tree.leaves(state))
    assert_only_safe_float32(battle, monkeypatch)


def mirrored(quarter_turns, **sections):
    """Each side is the other turned half round the centre."""

    def side(turn):
        def at(x, y):
            point = complex(x, y) * 1j ** (quarter_turns + 2 * turn)
            return [200 + round(point.real), 200 + round(point.imag)]

        def group(unit, count, x, y, do=None, **keys):
            orders = [{"do": do, "waypoints_m": [at(60, y)]}] if do else []
            facing = (90 - 90 * quarter_turns - 180 * turn) % 360
            return body(unit, count, *at(x, y), *orders, facing=facing, **keys)

        return {
            "foot": group("spearman", 64, -10, 1, "advance", ranks=4, cohesion="low"),
            "horse": group("horseman", 12, -50, 30, "charge"),
            "archers": group("longbowman", 24, -40, -30, ranks=2),
        }

    return field(side(0), side(1), limit_s=150, **sections)


@pytest.mark.parametrize("seeds", [32, pytest.param(512, marks=pytest.mark.slow)])
def test_a_mirrored_battle_is_won_half_the_time(seeds):
    fights = [
        to_the_end(mirrored(turns, end={"collapse_share": 0.2}), np.arange(seeds) + turns * seeds)
        for turns in range(4)
    ]
    for chosen in (fights, *([each] for each in fights)):
        winners = np.concatenate([each.state.winner for each in chosen])
        assert (winners >= 0).mean() > 0.5
        assert_share(winners[winners >= 0] == 0, 0.5)
        assert_mean(np.concatenate([np.diff(e.state.sides.units.men.sum(2)) for e in chosen]), 0)


def test_nobody_acts_on_the_enemys_orders():
    def waiting(order):
        west = body(
            "javelin_man", 20, 150, 200, {"do": "hold", "pursue_within_m": 200}, fire="hold"
        )
        fight = Fight(field(west, body("horseman", 10, 260, 200, order | {"start_s": 30})), 29, 4)
        return centre(fight, "west.men")

    charge = {"do": "charge", "waypoints_m": [[100, 200]]}
    assert (waiting(charge) == waiting({"do": "hold", "formation": "square"})).all()


def lost_men(fight):
    return fight.outcome.sides.lost_men.sum((2, 3))


@pytest.mark.slow
@pytest.mark.parametrize("name", FORMED[:-1])
def test_halving_the_tick(name):
    battle = swjax.load(name)
    coarse, fine = (lost_men(to_the_end(battle.set({"tick_s": e}), 64)) for e in (0.2, 0.1))
    print(f"\n{name}: {coarse.mean(0)} men lost, and {fine.mean(0)} at half the tick")
    for side in (0, 1):
        assert_mean(fine[:, side] - coarse[:, side], 0, max(0.05 * coarse[:, side].mean(), 0.5))


@functools.cache
def unchanged():
    return to_the_end(swjax.load(FORMED_DRILL)).fingerprints


@pytest.mark.parametrize("kind", FORMED_PLACES)
def test_changing_a_key_changes_a_fingerprint(kind):
    for path, value in FORMED_PLACES[kind]:
        is_number = isinstance(value, int | float)
        for other in [type(value)(value * 0.6), value + 1] if is_number else ["column"]:
            try:
                changed = swjax.load(FORMED_DRILL).set({path: other})
            except swjax.InputError:
                continue
            if to_the_end(changed).fingerprints != unchanged():
                return
    pytest.fail(f"nothing depends on {kind}")


@pytest.mark.slow
def test_large_bodies_fight_much_as_single_men_do():
    """Eight ranks against six. Within a quarter in the loser's dead and in the time taken."""

    def fought(men_per_body):
        west, east = (
            body("swordsman", 1920, 170, 200, to(300), ranks=8),
            body("swordsman", 1440, 210),
        )
        battle = field(west, east, men_per_body=men_per_body, limit_s=900)
        if men_per_body > 1:
            fight = to_the_end(battle)
            dead, winner = fight.outcome.sides.lost_men[..., 0].sum(2), fight.state.winner
            return (winner == 0).mean(), *dead.mean(0), fight.outcome.duration_ms.mean() / 1000
        runs = swjax.run(battle, 8, chunk=4, progress=False)
        dead = runs.lost_men.sel(fate="destroyed").sum("unit_type").mean("seed").values
        return (runs.winner == "west").mean().item(), *dead, runs.duration_s.mean().item()

    found = {each: fought(each) for each in (1, 16, 100)}
    print({each: np.round(figures, 2).tolist() for each, figures in found.items()})
    for each in (16, 100):
        assert found[each][0] == pytest.approx(found[1][0], abs=0.1)
        assert found[each][2:] == pytest.approx(found[1][2:], rel=0.25)
