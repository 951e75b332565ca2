"""Paced stepping and its governor, on a clock that the test winds."""

import numpy as np
import pytest

import swjax
from swjax.ensemble.pacing import TICKS_TO_RESTORE, Governor
from tests.battles import SKIRMISH


def factors(costs_s):
    governor, found = Governor(allowance_s=1), []
    for cost_s in costs_s:
        governor.observe(cost_s)
        found.append(governor.factor)
    return found


def test_five_overruns_in_a_row_widen_the_stagger():
    assert factors([2] * 11) == [1] * 4 + [2] * 5 + [4] * 2
    assert set(factors(([2] * 4 + [0.9]) * 10)) == {1}
    assert factors([2] * 1000)[-1] == 64


def test_sustained_headroom_restores_it():
    assert factors([2] * 5 + [0.1] * TICKS_TO_RESTORE)[-2:] == [2, 1]
    assert factors([2] * 5 + ([0.1] * (TICKS_TO_RESTORE - 1) + [0.9]) * 3)[-1] == 2
    assert set(factors([0.1] * 200)) == {1}


class Clock:
    """Each reading takes a while during the first 10 ticks, and no time after."""

    def __init__(self):
        self.now_s, self.sleeps_s = 0.0, []

    def read(self):
        self.now_s += 10 * (len(self.sleeps_s) < 10)
        return self.now_s

    def sleep(self, duration_s):
        self.sleeps_s.append(duration_s)
        self.now_s += duration_s


def paced(**options):
    clock = Clock()
    run = swjax.pace(SKIRMISH, 3, speed=4, clock=clock.read, sleep=clock.sleep, **options)
    ticks = [int(state.tick) for state in run]
    assert ticks == list(range(1, len(ticks) + 1))
    assert len(run.tick_times_s) == len(ticks)
    return run, clock


@pytest.mark.full
def test_the_governor_is_off_unless_asked_for(skirmish, skirmish_runs):
    run, clock = paced()
    assert not run.journal
    assert swjax.fingerprint(skirmish, run.state) == skirmish_runs.fingerprint[3]
    np.testing.assert_allclose(clock.sleeps_s[11:], skirmish.get("tick_s") / 4)


@pytest.mark.full
def test_a_governed_run_replays_exactly_from_its_journal(skirmish_runs):
    run, _ = paced(governor=True)
    assert run.journal == [(5, 2), (10, 4), (60, 2), (110, 1)]
    again = swjax.run(run.battle, [3], progress=False)
    assert again.fingerprint == swjax.fingerprint(run.battle, run.state)
    assert again.fingerprint.item() != skirmish_runs.fingerprint[3]
    assert swjax.journal(again)["amount"].tolist() == [2, 4, 2, 1]


@pytest.mark.parametrize("speed", [0, -1, float("nan"), float("inf")])
def test_a_speed_must_be_one(speed):
    with pytest.raises(swjax.InputError, match="speed"):
        swjax.pace("duel", speed=speed)
