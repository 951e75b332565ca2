"""Parties of distant units."""

import numpy as np
import pytest

import swjax
from swjax.engine.detail_tables import PARTY, Count, Tier
from tests.arms.arena import Fight, go
from tests.battles import assert_mean
from tests.scale.field import SENTRY, field, group

JOINED = {"aggregation": True}


def test_parties_are_neighbours_of_one_group_and_hold_every_unit_once():
    forces = swjax.load("brigade").set({"engine.aggregation": True}).forces
    members, roster = np.asarray(forces.support.parties.members[0]), forces.roster
    assert sorted(members[members > 0] - 1) == np.flatnonzero(roster.real[0]).tolist()
    group_of, north_m = np.asarray(roster.group[0]), np.asarray(roster.fine_y[0]) / 128
    for number, party in enumerate(members):
        slots = party[party > 0] - 1
        assert (np.asarray(forces.support.parties.party[0])[slots] == number).all()
        assert len(set(group_of[slots])) <= 1
        if len(slots) == PARTY and group_of[slots[0]] == 0:  # 350 tanks along 50 km
            assert np.ptp(north_m[slots]) < 3000


@pytest.mark.full
def test_a_party_moves_at_its_members_mean_speed_and_burns_their_fuel():
    """A quarter of the line is in mud, which halves its speed of 10 m/s and doubles its thirst."""
    mud = {"polygon_m": [[4000, 0], [8000, 0], [8000, 3600], [4000, 3600]], "going": 0.5}
    battle = field(
        SENTRY,
        group("cars", "car", 5000, count=16, spacing_m=100, **go([7900, 4000])),
        catalogue={"units": {"car": {"fuel_range_m": 100_000}}},
        model={"movement": {"formation_slack_m": 5000}},
        terrain={"areas": {"mud": mud}},
        engine=JOINED,
    )
    fight = Fight(battle, [10, 110])
    cars, gone_m = fight.units("east.cars"), np.diff(fight.place("east.cars").real, axis=0)[0]
    assert (fight.side("east").workload.counts[-1, :, Count.AGGREGATED, -1] == 16).all()
    assert ((cars.aggregate.men > 0).sum(2) == 1).all()
    assert np.ptp(gone_m, axis=1).max() < 0.01
    assert_mean(gone_m[:, 0], 100 * (0.75 * 10 + 0.25 * 5))
    np.testing.assert_allclose(-np.diff(cars.fuel_cm, axis=0).sum(2) / 100, 16 * 1000, rtol=1e-3)


@pytest.mark.full
def test_members_lead_in_proportion_to_their_men():
    order = {"do": "bombard", "target_m": [6000, 4000], "shots": 1}
    east = {"squads": {"unit": "man", "count": 2, "positions_m": [[6000, 4000], [6000, 5000]]}}
    battle = field(
        group("gun", "gun", 100, orders=[order]),
        east,
        catalogue={"units": {"man": {"men": 100}}},
        model={"fire": {"area_per_man_m2": 10}},
        engine=JOINED,
    )
    squads = Fight(battle, np.arange(200, 300)).units("east.squads")
    share = squads.men[0, :, 0] / squads.men[0].sum(1)
    assert 0.05 < share.mean() < 0.35
    assert_mean((squads.aggregate.men[:, :, 0] > 0).mean(0) - share, 0)


@pytest.mark.full
def test_a_party_comes_apart_before_contact_with_its_orders_intact():
    orders = go([6000, 5000], [4500, 4000], [1500, 4000])
    east = group("cars", "car", 7500, count=9, formation="box", **orders)
    times_s = np.arange(1, 900, 3)
    exact, joined = (Fight(field(SENTRY, east, engine=each), times_s) for each in ({}, JOINED))
    cars = joined.units("east.cars")
    is_joined = cars.aggregate.leader >= 0
    assert is_joined[:80].all()
    assert (cars.detail.tier[is_joined] == Tier.DISTANT).all()
    assert not (is_joined & joined.found("east.cars")).any()
    assert abs(joined.place("east.cars") - exact.place("east.cars")).max() < 100
    for name in ("fine_x", "fine_y", "leg", "men"):
        usual = getattr(exact.units("east.cars"), name)
        np.testing.assert_array_equal(getattr(cars, name)[-1], usual[-1])
