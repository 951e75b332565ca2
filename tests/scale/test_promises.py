"""Culling changes nothing, and the other switches change little and keep the promises."""

import numpy as np
import pytest
import yaml

import swjax
from swjax.engine.state import Fate
from tests import golden
from tests.arms import arena
from tests.arms.arena import ALL_SWITCHES, DRILLS, SWITCHES, to_the_end
from tests.arms.test_promises import mirrored
from tests.battles import assert_mean, assert_share, reverse_sides_and_groups
from tests.scale.large import battalion, run_with

ALL = {"scan_scheduling": True, "lod": True, "aggregation": True}
VARIANTS = [*({switch: True} for switch in SWITCHES), ALL_SWITCHES]


def one_battle(name):
    battle = swjax.load(name)
    return swjax.drawn(battle, 0) if battle.source.is_uncertain else battle


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", [n for n in swjax.bundled_scenarios() if n not in arena.BUNDLED + arena.FORMED]
)
def test_culling_changes_no_fingerprint(name):
    battle, (_, seeds, chunk) = golden.battle_for(name), golden.CASES[name]
    if name in ("brigade", "division", "corps"):  # every pair, in every tick, takes long
        battle = battle.set({"end.time_limit_s": 20 if name == "corps" else 300})
    if name == "mass_melee":
        battle = battle.set({"end.time_limit_s": 30})
    culled, plain = (
        swjax.run(battle.set({"engine.culling": on}), seeds, chunk=chunk, progress=False)
        for on in (True, False)
    )
    assert culled.first_detection_s.notnull().any()
    assert (culled.fingerprint == plain.fingerprint).all()


@pytest.mark.full
@pytest.mark.parametrize("name", arena.BUNDLED)
def test_culling_changes_no_fingerprint_of_combined_arms(name):
    battle = one_battle(name)
    plain = battle.set({"engine.culling": False})
    assert to_the_end(plain, 2).fingerprints == to_the_end(battle, 2).fingerprints


@pytest.mark.full
def test_a_large_battle_with_its_switches_idle_and_with_culling_off():
    assert battalion().fingerprint.values.tolist() == golden.stored()["battalion"]
    assert (battalion(**ALL, culling=False).fingerprint == battalion(**ALL).fingerprint).all()
    assert (battalion(**ALL).pairs_tested < battalion().pairs_tested).all()


@pytest.mark.full
def test_in_a_large_battle_flips_are_rare_and_the_budget_holds():
    runs = battalion(**ALL, active_budget=200)
    assert (runs.flips_per_min < 2).all()
    assert (runs.saturated_s > 600).all()
    is_over = (runs.tier_units.sel(tier="active") > 200).any("time")
    assert not (is_over & (runs.over_budget_s == 0)).any()
    assert (runs.over_budget_s < 0.1 * runs.saturated_s).all()


@pytest.mark.full
@pytest.mark.parametrize("name", DRILLS)
def test_with_every_switch_the_order_of_seeds_sides_and_groups_changes_nothing(name):
    data = yaml.load(DRILLS[name].read_text(), yaml.BaseLoader)
    data["engine"] = ALL | {"active_budget": 3, "shed_after_s": 10}
    expected = to_the_end(swjax.load(data)).fingerprints
    assert expected[:8] != golden.stored()[name]
    reverse_sides_and_groups(data)
    data["engine"]["culling"] = False
    assert to_the_end(swjax.load(data), np.arange(32)[::-1]).fingerprints == expected[::-1]


@pytest.mark.full
def test_with_every_switch_a_mirrored_battle_is_won_half_the_time():
    fight = to_the_end(mirrored(0, "a").set(ALL_SWITCHES | {"engine.active_budget": 6}), 512)
    assert_share(fight.state.winner[fight.state.winner >= 0] == 0, 0.5)
    assert_mean(np.diff(fight.state.sides.units.men.sum(2)), 0)


def outcomes(name, changes, seeds):
    """By seed: whether each side won, and the units that each lost."""
    battle = one_battle(name)
    if name not in arena.BUNDLED:
        runs = run_with(battle, changes, seeds, chunk=min(seeds // 2, 64))
        return np.column_stack([runs.winner.values[:, None] == runs.side.values[None], runs.losses])
    fight = to_the_end(battle.set(changes), seeds)
    real = np.asarray(fight.battle.forces.roster.real)[None]
    lost = ((fight.state.sides.units.fate != Fate.NOT_LOST) & real).sum(2)
    return np.column_stack([fight.state.winner[:, None] == [[0, 1]], lost])


# `division` and `corps` are the battle of `brigade` on longer fronts.
SEEDS = dict.fromkeys(arena.BUNDLED, 128) | {
    "duel": 4096, "lanchester": 2048, "73_easting": 1024, "golan_heights": 32, "battalion": 16,
    "brigade": 4,
}  # fmt: skip


@pytest.mark.slow
@pytest.mark.parametrize("name", SEEDS)
def test_each_switch_keeps_wins_within_3_points_and_losses_within_5_per_cent(name):
    exact = outcomes(name, {}, SEEDS[name]).astype(float)
    tolerance = [0.03, 0.03, *np.maximum(0.05 * exact.mean(0)[2:], 0.5)]
    print(f"\n{name}, exact: {exact.mean(0).round(3)}")
    excess = {}
    for changes in VARIANTS:
        shift = outcomes(name, changes, SEEDS[name]) - exact
        error = shift.std(0, ddof=1) / len(shift) ** 0.5
        print(f"{', '.join(changes)}: {shift.mean(0).round(3)} +- {error.round(3)}")
        excess[*changes] = (abs(shift.mean(0)) - tolerance - 3 * error).max()
    assert max(excess.values()) <= 0, excess
