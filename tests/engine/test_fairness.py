"""Nothing favours a side, a direction or a length of tick."""

import numpy as np
import pytest

import swjax
from tests.battles import assert_mean, assert_share

SIZE_M = 4000


def mirrored(quarter_turns, first):
    """Each side is the other turned half round the map's centre."""

    def at(x, y, half_turn):
        point = complex(x, y) * 1j ** (quarter_turns + 2 * half_turn)
        return [SIZE_M / 2 + round(point.real), SIZE_M / 2 + round(point.imag)]

    def side(turn):
        attack = [{"do": "attack", "objective": "centre"}]
        return {
            "groups": {
                "tanks": {
                    "unit": "t55",
                    "count": 5,
                    "at_m": at(-1700, 300, turn),
                    "orders": attack,
                },
                "foot": {
                    "unit": "rifle_squad",
                    "count": 3,
                    "at_m": at(-300, -100, turn),
                    "orders": attack,
                },
            }
        }

    sides = {"a": side(0), "b": side(1)}
    return swjax.load(
        {
            "tick_s": 4,
            "terrain": {
                "size_m": [SIZE_M, SIZE_M],
                "hills": {
                    str(turn): {"at_m": at(-700, 400, turn), "radius_m": 500, "height_m": 15}
                    for turn in (0, 1)
                },
            },
            "objectives": {"centre": {"at_m": at(0, 0, 0)}},
            "end": {"time_limit_s": 900},
            "sides": {first: sides.pop(first)} | sides,
        }
    )


@pytest.mark.parametrize(
    "seeds",
    [pytest.param(2048, marks=pytest.mark.full), pytest.param(16_384, marks=pytest.mark.slow)],
)
@pytest.mark.parametrize(("quarter_turns", "first"), [(0, "a"), (1, "b"), (2, "a"), (3, "b")])
def test_a_mirrored_battle_is_won_half_the_time(quarter_turns, first, seeds):
    span = range(quarter_turns * seeds, (quarter_turns + 1) * seeds)
    runs = swjax.run(mirrored(quarter_turns, first), span, chunk=512, progress=False)
    decided = runs.winner.values[runs.winner != "draw"]
    assert len(decided) > 0.9 * seeds
    assert_share(decided == "a", 0.5)
    assert_mean(runs.losses.diff("side"), 0)


def assert_halving_the_tick_changes_little(battle, seeds, **how):
    halved = battle.set({"tick_s": battle.get("tick_s") / 2})
    coarse, fine = (
        swjax.run(each, seeds, progress=False, **how).losses for each in (battle, halved)
    )
    tolerance = np.maximum(0.05 * coarse.mean("seed"), 0.5)
    assert (abs(fine.mean("seed") - coarse.mean("seed")) < tolerance).all()
    assert ((fine - coarse).std("seed") / seeds**0.5 < tolerance / 3).all()  # sharp enough to tell


@pytest.mark.slow
def test_halving_the_tick_of_the_skirmish(skirmish):
    assert_halving_the_tick_changes_little(skirmish, 1024, chunk=16)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "seeds"), [("73_easting", 2048), ("golan_heights", 384)])
def test_halving_the_tick_of_a_battle(name, seeds):
    assert_halving_the_tick_changes_little(swjax.load(name), seeds)
