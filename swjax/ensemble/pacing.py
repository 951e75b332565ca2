"""Stepping one run in time with the clock, and the governor that helps it keep up."""

import dataclasses
import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import jax
import numpy as np

from swjax.engine.battle import Battle
from swjax.engine.start import init
from swjax.engine.state import State
from swjax.engine.tick import step
from swjax.ensemble.program import compile_once
from swjax.scenario.errors import InputError
from swjax.scenario.loading import File, as_battle, drawn
from swjax.scenario.source import source_of
from swjax.scenario.switches import MOST_STAGGER

OVERRUNS_TO_WIDEN = 5
TICKS_TO_RESTORE = 50
_HEADROOM_SHARE = 0.4  # of the allowance; halving the stagger at most doubles a tick's cost


class Decision(NamedTuple):
    from_tick: int
    factor: int


class Governor:
    """Doubles the stagger after overruns in a row, and halves it after sustained headroom."""

    def __init__(self, allowance_s: float) -> None:
        self.factor, self._allowance_s = 1, allowance_s
        self._overruns = self._spare = 0

    def observe(self, cost_s: float) -> bool:
        """Take in what a tick cost. Returns whether that has changed `factor`."""
        self._overruns = self._overruns + 1 if cost_s > self._allowance_s else 0
        self._spare = self._spare + 1 if cost_s < _HEADROOM_SHARE * self._allowance_s else 0
        if self._overruns >= OVERRUNS_TO_WIDEN and self.factor < MOST_STAGGER:
            self.factor *= 2
        elif self._spare >= TICKS_TO_RESTORE and self.factor > 1:
            self.factor //= 2
        else:
            return False
        self._overruns = self._spare = 0
        return True


class PacedRun:
    """Iterate over it for the state after each tick, no sooner than that tick is due."""

    def __init__(
        self,
        battle: Battle,
        seed: int,
        speed: float,
        governor: bool,
        clock: Callable[[], float],
        sleep: Callable[[float], None],
    ) -> None:
        self._given, self._clock, self._sleep = battle, clock, sleep
        self._allowance_s = battle.get("tick_s") / speed
        self._governor = Governor(self._allowance_s) if governor else None
        self.journal: list[Decision] = []
        self.tick_times_s: list[float] = []
        battle = self.battle
        self._stepped = drawn(battle, seed) if source_of(battle).is_uncertain else battle
        self.state = init(self._stepped, seed)
        self._step = compile_once(step, self._stepped, self.state)

    @property
    def battle(self) -> Battle:
        """With the governor's decisions so far in its timetable. It repeats this run exactly."""
        if self._governor is None:
            return self._given
        steps = [each._asdict() for each in (Decision(0, 1), *self.journal)]
        return self._given.set({"engine.stagger": steps})

    def __iter__(self) -> Iterator[State]:
        due_s = self._clock()
        while not self.state.finished:
            start_s = self._clock()
            self.state = jax.block_until_ready(self._step(self._stepped, self.state))
            self.tick_times_s.append(self._clock() - start_s)
            self._govern()
            # A run that has fallen behind goes on from now, and does not rush to catch up.
            due_s = max(due_s + self._allowance_s, self._clock())
            self._sleep(max(due_s - self._clock(), 0.0))
            yield self.state

    def _govern(self) -> None:
        if self._governor and self._governor.observe(self.tick_times_s[-1]):
            self.journal.append(Decision(int(self.state.tick), self._governor.factor))
            world = self._stepped.world
            factors: Any = np.array(world.switches.stagger)
            factors[0] = self._governor.factor
            switches = world.switches.replace(stagger=factors)
            self._stepped = dataclasses.replace(
                self._stepped, world=world.replace(switches=switches)
            )


def pace(
    battle: Battle | File,
    seed: int = 0,
    *,
    speed: float = 1.0,
    governor: bool = False,
    clock: Callable[[], float] = time.perf_counter,
    sleep: Callable[[float], None] = time.sleep,
) -> PacedRun:
    """One run, stepped at `speed` times real time.

    With `governor`, sensors scan less often while ticks take longer than they are allowed. That
    alone makes a battle depend on the clock, so each decision goes in the run's `journal`.
    """
    battle = as_battle(battle)
    if not 0 < speed < float("inf"):
        raise InputError(f"speed: must be above 0 and finite, not {speed}")
    if governor and battle.get("engine.stagger"):
        raise InputError("governor: this battle has its own engine.stagger; use one or the other")
    return PacedRun(battle, seed, speed, governor, clock, sleep)
