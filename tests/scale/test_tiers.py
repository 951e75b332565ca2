"""Level of detail, and the thrash guard."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest

import swjax
from swjax.engine.detail_tables import Count, Tier
from swjax.engine.morale import update_morale
from swjax.engine.viewpoint import for_both_sides
from tests.arms.arena import ALL_SWITCHES, Fight, at, go
from tests.battles import assert_mean, assert_share
from tests.scale.field import SENTRY, field, group

pytestmark = pytest.mark.full

ECHELONS = group("close", "car", 1900) | group("middle", "car", 3000) | group("far", "car", 6000)


def tiers_of(fight, *names):
    return [set(fight.units(name).detail.tier.ravel()) for name in names]


def test_tiers_follow_from_twice_weapon_range_and_from_sensor_range():
    fight = Fight(field(SENTRY, ECHELONS), 30)
    names = ("east.close", "east.middle", "east.far", "west.sentry")
    assert tiers_of(fight, *names) == [{Tier.ACTIVE}, {Tier.NEARBY}, {Tier.DISTANT}, {Tier.ACTIVE}]
    wider = Fight(field(SENTRY, ECHELONS, engine={"lod": True, "active_range_factor": 3}), 30)
    assert tiers_of(wider, "east.middle") == [{Tier.ACTIVE}]


def test_a_pinned_group_stays_active():
    fight = Fight(field(SENTRY, group("far", "car", 6000, pinned=True)), [1, 30])
    assert tiers_of(fight, "east.far") == [{Tier.ACTIVE}]


@pytest.mark.parametrize(
    ("settings", "cycles_per_mrad", "period"),
    [({}, 1000, 5), ({"nearby_ticks": 3}, 1000, 3), ({}, 3, 20), ({"distant_ticks": 8}, 3, 8)],
)
def test_nearby_and_distant_units_look_less_often(settings, cycles_per_mrad, period):
    battle = field(
        at("scout", 100),
        group("cars", "car", 3900, count=32, spacing_m=5),
        catalogue={"sensors": {"sight": {"cycles_per_mrad": cycles_per_mrad}}},
        model={"contacts": {"refresh_s": 0}},
        engine={"lod": True} | settings,
    )
    fight = Fight(battle, np.arange(41, 121))
    looked = fight.known("east.cars").seen_ms.max(2) == 1000 * (fight.times_s[:, None] - 1)
    gaps = {gap for of_seed in looked.T for gap in np.diff(np.flatnonzero(of_seed))}
    assert gaps == {period}


def test_distant_units_take_stock_less_often_and_rally_as_fast():
    battle = field(
        SENTRY,
        group("far", "car", 6000, count=32, spacing_m=5),
        model={"morale": {"interval_s": 4, "rally_per_min": 1}},
    )

    def rallied(seed, tick):
        state = swjax.init(battle, seed).replace(tick=tick)
        units = state.sides.units
        detail = units.detail.replace(tier=jnp.full_like(units.men, Tier.DISTANT))
        units = units.replace(morale=jnp.full_like(units.men, swjax.Morale.SHAKEN), detail=detail)
        state = state.with_sides(state.sides.replace(units=units))
        return for_both_sides(update_morale, battle, state)[0].units.morale[1] == 0

    by_tick = jax.vmap(jax.vmap(rallied, (0, None)), (None, 0))
    times = jax.jit(by_tick)(jnp.arange(64), jnp.arange(20)).sum(0)
    assert times.max() == 1
    assert_share(times, 1 - np.exp(-20 / 60))


def test_movement_is_kept_up_in_every_tier():
    east = group("cars", "car", 7500, count=4, **go([1500, 4000]))
    times_s = np.arange(1, 600, 7)
    exact, tiered = (Fight(field(SENTRY, east, engine={"lod": on}), times_s) for on in (0, 1))
    assert tiers_of(tiered, "east.cars") == [set(Tier)]
    np.testing.assert_array_equal(tiered.place("east.cars"), exact.place("east.cars"))


@pytest.mark.parametrize(("settings", "ticks"), [({}, 3), ({"hysteresis_ticks": 9}, 9)])
def test_demotion_waits_for_the_hysteresis(settings, ticks):
    east = group("car", "car", 1900, **go([3000, 4000]))
    fight = Fight(field(SENTRY, east, engine={"lod": True} | settings), np.arange(1, 70))
    detail = fight.units("east.car").detail
    warranted, demoted = fight.first_s(detail.calm_ticks > 0), fight.first_s(detail.tier > 0)
    assert (demoted - warranted + 1 == ticks).all()


def test_damage_promotes_at_once():
    order = {"do": "bombard", "target_m": [6000, 4000], "shots": 1, "start_s": 30}
    battle = field(
        at("gun", 100, orders=[order]),
        group("squad", "man", 6010),
        catalogue={"units": {"man": {"men": 100}}},
        model={"fire": {"area_per_man_m2": 100}},
    )
    fight = Fight(battle, np.arange(20, 60))
    squad = fight.units("east.squad")
    hurt_s = fight.first_s(squad.men < 100)
    assert np.isfinite(hurt_s).all()
    assert (squad.detail.tier[0] == Tier.DISTANT).all()
    np.testing.assert_array_equal(fight.first_s(squad.detail.tier == Tier.ACTIVE), hurt_s)


def test_a_new_contact_promotes_at_once():
    east = group("car", "car", 3000, arrives_s=30) | group("far", "man", 7900)
    fight = Fight(field(at("scout", 100), east), np.arange(20, 60))
    found_s, tier = fight.first_s(fight.found("east.car")), fight.units("west.scout").detail.tier
    assert np.isfinite(found_s).all()
    np.testing.assert_array_equal(fight.first_s(tier == Tier.ACTIVE), found_s)
    assert (tier[-1] == Tier.NEARBY).all()  # one that is known already is no alarm


def test_a_hidden_ambusher_is_not_missed():
    """The column is blind, and drives by out of the distant tier at 40 m/s."""
    battle = field(
        group("ambusher", "gunner", 2000, 4200, posture="dug_in", engage_within_m=300),
        group("column", "car", 7500, count=12, formation="column", **go([500, 4000])),
        catalogue={"units": {"car": {"speed_m_s": 40}}},
        model={"detection": {"search_time_s": 20}, "fire": {"aim_error_mrad": 3}},
        engine={},
    )
    times_s = np.arange(1, 200)
    exact, fast = (Fight(each, times_s) for each in (battle, battle.set(ALL_SWITCHES)))
    column = fast.units("east.column")
    assert (column.aggregate.leader[5] >= 0).all()
    in_range = abs(fast.place("east.column") - (2000 + 4200j)) < 1000
    assert (column.detail.tier[in_range & column.present] == Tier.ACTIVE).all()
    assert not fast.found("west.ambusher").any()
    lost, usual = ((each.units("east.column").men[-1] == 0).sum(1) for each in (fast, exact))
    assert lost.mean() > 1
    assert_mean(lost - usual, 0)


def test_the_guard_widens_hysteresis_at_a_third_flip_within_a_minute_and_logs_it():
    """The car goes to and fro across the edge of the active tier, every 20 s."""
    east = group("car", "car", 2150, **go([2250, 4000], do="patrol"))
    fight = Fight(field(SENTRY, east, end={"time_limit_s": 600}), np.arange(1, 601), 1)
    detail, counts = fight.units("east.car").detail, fight.side("east").workload.counts[-1, 0]
    flipped = np.flatnonzero(np.diff(detail.tier[:, 0])) + 1
    assert flipped[2] - flipped[0] < 60
    assert np.flatnonzero(detail.doublings[:, 0])[0] == flipped[2]
    assert counts[Count.WIDENED, -1] == detail.doublings[-1, 0] > 1
    assert counts[Count.FLIPS, -1] == len(flipped) < 2 * 10
    assert flipped[-1] < 200
