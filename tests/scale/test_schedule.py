"""Scan scheduling, and the rate of detection under every switch."""

import numpy as np
import pytest

from tests.arms.arena import Fight, at, ground
from tests.battles import assert_mean, assert_share
from tests.scale.field import field, group

pytestmark = pytest.mark.full

SCHEDULED = {
    "engine": {"scan_scheduling": True, "sight_interval_s": 10},
    "model.contacts.refresh_s": 0,
}


def scan_times_s(observer, changes):
    """Whether each of 100 ticks brought a sighting, by [tick, seed]."""
    fight = Fight(ground(at(observer, 1000), at("car", 3000), changes), np.arange(1, 101))
    return fight.known("east.car").seen_ms == 1000 * np.arange(100)[:, None]


@pytest.mark.parametrize(
    ("observer", "changes", "period"),
    [
        ("scout", SCHEDULED, 10),
        ("scout", SCHEDULED | {"engine.sight_interval_s": 4}, 4),
        ("dish", SCHEDULED | {"catalogue.sensors.radar.scan_interval_s": 7}, 7),
        ("scout", SCHEDULED | {"engine.stagger": [{"from_tick": 0, "factor": 2}]}, 20),
    ],
)
def test_each_sensor_scans_in_its_own_interval_at_an_offset_that_lasts(observer, changes, period):
    seen = scan_times_s(observer, changes)
    offsets = [set(np.flatnonzero(of_seed) % period) for of_seed in seen.T]
    assert {len(each) for each in offsets} == {1}
    assert len(set.union(*offsets)) > period / 2
    assert seen.mean() > 0.5 / period


def test_a_contact_persists_between_the_scans_of_however_slow_a_sensor():
    changes = SCHEDULED | {"engine.sight_interval_s": 500, "model.contacts.stale_s": 30}
    fight = Fight(ground(at("scout", 1000), at("car", 3000), changes), np.arange(31, 100))
    assert (1000 * fight.times_s[:, None] - fight.known("east.car").seen_ms <= 30_000).all()


def test_a_change_of_period_leaves_no_longer_gap():
    stagger = {"engine.stagger": [{"from_tick": 35, "factor": 2}, {"from_tick": 61, "factor": 1}]}
    changes = SCHEDULED | stagger | {"model.contacts.stale_s": 13}
    seen = scan_times_s("scout", changes)
    assert max(np.diff(np.flatnonzero(of_seed)).max() for of_seed in seen.T) == 13


@pytest.mark.parametrize(
    "engine",
    [{"scan_scheduling": True}, {"lod": True}, {"stagger": [{"from_tick": 7, "factor": 3}]}],
    ids=lambda engine: next(iter(engine)),
)
def test_the_rate_of_detection_is_kept(engine):
    """A plain target takes 40 s to find."""
    east = group("cars", "car", 3500, count=32, spacing_m=10)
    model = {"detection": {"search_time_s": 40}}
    battle = field(at("scout", 100), east, model=model, engine=engine)
    before, after = Fight(battle, [12, 72], 128).found("east.cars")
    assert_share(after[~before], 1 - np.exp(-60 / 40))


def test_a_party_is_found_and_finds_as_often_as_all_its_members_would():
    """Beyond the range at which half of observers could, some still make a target out."""

    def found(engine):
        battle = field(
            group("scouts", "scout", 100, count=16, spacing_m=10),
            group("cars", "car", 7000, count=32, spacing_m=10),
            catalogue={"sensors": {"sight": {"cycles_per_mrad": 6, "max_range_m": 9000}}},
            model={"detection": {"search_time_s": 500}, "contacts": {"stale_s": 1000}},
            engine=engine,
        )
        return Fight(battle, [2, 600], 128)

    exact, aggregated = found({}), found({"aggregation": True})
    assert (aggregated.units("east.cars").aggregate.leader[0] >= 0).mean() > 0.9
    assert 0.1 < exact.found("east.cars")[1].mean() < 0.7
    assert_mean(aggregated.found("east.cars")[1].sum(1) - exact.found("east.cars")[1].sum(1), 0)
