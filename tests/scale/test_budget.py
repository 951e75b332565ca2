"""The budget of active units. Every unit here is within twice the range of the sentry's gun."""

import numpy as np
import pytest

from swjax.engine.detail_tables import Count, Tier
from tests.arms.arena import Fight, go
from tests.scale.field import SENTRY, field, group

pytestmark = pytest.mark.full

SLOWLY = {"do": "patrol", "speed_m_s": 0.5}
FORCE = (
    group("support", "car", 1300, count=2, fire="hold")
    | group("patrols", "gunner", 1500, count=2, fire="hold", **go([1900, 4000], **SLOWLY))
    | group("garrisons", "gunner", 1700, count=2, fire="hold")
    | group("pinned", "car", 1800, pinned=True)
    | group("holders", "car", 1600, 4800)
    | group("fighters", "gunner", 900)
)
# The fighters' shot cannot harm it, so they stay in combat.
HARMLESS = {"ammunition": {"shot": {"lethality": 0}}}
OBJECTIVES = {"post": {"at_m": [1600, 4800], "radius_m": 50}}


def under(budget, force, times_s, **settings):
    engine = {"lod": True, "active_budget": budget} | settings
    return Fight(field(SENTRY, force, HARMLESS, engine=engine, objectives=OBJECTIVES), times_s)


def active(fight, name):
    tier = fight.units(f"east.{name}").detail.tier
    return (tier == Tier.ACTIVE).reshape(*tier.shape[: 1 + fight.times_s.ndim], -1).sum(-1)


@pytest.mark.parametrize(
    ("budget", "kept"),
    [(9, (2, 2, 2)), (8, (1, 2, 2)), (6, (0, 1, 2)), (4, (0, 0, 1)), (1, (0, 0, 0))],
)
def test_load_is_shed_in_order_and_never_what_is_protected(budget, kept):
    fight = under(budget, FORCE, 100)
    for name, count in zip(("support", "patrols", "garrisons"), kept, strict=True):
        assert (active(fight, name) == count).all()
    for name in ("pinned", "holders", "fighters"):
        assert active(fight, name).all()
    over_ticks = fight.side("east").workload.counts[:, Count.OVER_BUDGET_TICKS, -1]
    assert (over_ticks == (100 if budget < 3 else 0)).all()


@pytest.mark.parametrize(("settings", "after_s"), [({}, 60), ({"shed_after_s": 90}, 90)])
def test_shedding_begins_after_a_while_and_until_then_newcomers_wait(settings, after_s):
    blind = {"fire": "hold", "remove": ["sight"], **go([1800, 4000])}
    force = group("support", "car", 1300, count=2)
    force |= group("garrisons", "gunner", 2400, count=2, **blind)
    fight = under(2, force, np.arange(1, 130), **settings)
    assert (fight.first_s(active(fight, "support") == 0) == after_s + 1).all()
    assert (active(fight, "support") + active(fight, "garrisons") == 2).all()
    counts = fight.side("east").workload.counts[-1, :, :, -1]
    assert (counts[:, Count.SHED_SUPPORT : Count.SATURATED_TICKS] == [[2, 0, 0]]).all()
    assert (counts[:, Count.SATURATED_TICKS] == 129).all()
    assert (counts[:, Count.HEADROOM] == 0).all()


def test_among_equals_the_furthest_from_the_enemy_is_shed():
    fight = under(1, group("far", "car", 1900) | group("near", "car", 1200), 10)
    assert active(fight, "near").all()
    assert not active(fight, "far").any()
