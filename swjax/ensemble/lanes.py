"""Keeping chunks full: between segments of ticks, each finished run makes way for a new seed."""

import math
import threading
import time
from collections.abc import Callable
from concurrent import futures
from typing import Any

import jax
import numpy as np
from numpy.typing import NDArray

from swjax.engine.state import Ending
from swjax.ensemble.batch import Batch, Positions
from swjax.ensemble.devices import Plan
from swjax.ensemble.segment import Report, Run, segment_ticks

_EMPTY = -1  # a place in a chunk that holds no run

# Takes finished runs, whose reports are NumPy arrays. Several threads may call it at once.
Collector = Callable[[Positions, Report], None]


class TickTimes:
    """How long a tick of a whole chunk takes, averaged over each segment. It decides nothing."""

    def __init__(self) -> None:
        self._least_s, self._most_s, self._total_s, self._ticks = math.inf, 0.0, 0.0, 0
        self._lock = threading.Lock()

    def add(self, elapsed_s: float, ticks: int) -> None:
        with self._lock:
            self._least_s = min(self._least_s, elapsed_s / ticks)
            self._most_s = max(self._most_s, elapsed_s / ticks)
            self._total_s, self._ticks = self._total_s + elapsed_s, self._ticks + ticks

    def as_attributes(self) -> dict[str, float]:
        return {
            "tick_min_s": self._least_s,
            "tick_mean_s": self._total_s / self._ticks,
            "tick_max_s": self._most_s,
        }


class _Queue:
    """Hands out each position in the list of runs once."""

    def __init__(self, runs: int) -> None:
        self._next, self._runs, self._lock = 0, runs, threading.Lock()
        self.abandoned = False

    def take(self, most: int) -> Positions:
        with self._lock:
            first, self._next = self._next, min(self._next + most, self._runs)
            return np.arange(first, self._next)


def run_lanes(
    plan: Plan, batch: Batch, collect: Collector, report: Callable[[float], None]
) -> TickTimes:
    """Take every run to its end. `report` hears of progress, in runs and parts of runs."""
    queue, times = _Queue(len(batch.seeds)), TickTimes()
    with futures.ThreadPoolExecutor(plan.lanes) as pool:
        try:
            lanes = [
                pool.submit(_run_lane, plan, batch, queue, collect, report, times)
                for _ in range(plan.lanes)
            ]
            for lane in futures.as_completed(lanes):
                lane.result()
        finally:
            queue.abandoned = True  # after an error or Ctrl-C, the other lanes stop too
    return times


def _run_lane(
    plan: Plan,
    batch: Batch,
    queue: _Queue,
    collect: Collector,
    report: Callable[[float], None],
    times: TickTimes,
) -> None:
    world, ticks = batch.battle.world, np.int32(segment_ticks(batch.battle))
    longest_ticks = math.ceil(int(world.end.record_until_ms) / int(world.tick_ms))
    fair_share = math.ceil(len(batch.seeds) / plan.lanes)
    battle, runs = jax.device_put((batch.battle, _finished(plan.program.runs)), plan.device)
    positions, done = np.full(plan.chunk, _EMPTY), np.zeros(plan.chunk)
    varied = batch.leaves(np.zeros(plan.chunk, int), batch.varied)
    first_tick = 0 if batch.battle.start is None else int(batch.battle.start.tick)
    at_tick = np.zeros(plan.chunk, int)
    while not queue.abandoned:
        started = queue.take(min(int((positions == _EMPTY).sum()), fair_share))
        restart = (positions == _EMPTY) & (np.cumsum(positions == _EMPTY) <= len(started))
        positions[restart], done[restart], at_tick[restart] = started, 0, first_tick
        occupied = positions != _EMPTY
        if not occupied.any():
            return
        if restart.any():
            for stack, fresh in zip(varied, batch.leaves(started, batch.varied), strict=True):
                stack[restart] = fresh
        start_s = time.perf_counter()
        runs, reports = plan.program.call(
            battle, varied, runs, restart, batch.seeds[positions], ticks
        )

        ended = occupied & (np.asarray(reports.outcome.ending) != Ending.RUNNING)
        advanced = np.asarray(reports.outcome.ticks) - at_tick
        times.add(time.perf_counter() - start_s, int(advanced[occupied].max(initial=1)))
        at_tick += advanced
        if ended.any():
            collect(positions[ended], _rows(reports, ended))
            positions[ended] = _EMPTY
        share_run = np.minimum(at_tick / longest_ticks, 1)
        before, done = done, np.where(ended, 1, share_run)
        report(float((done - before)[occupied].sum()))


def _rows(reports: Report, wanted: NDArray[np.bool_]) -> Report:
    rows: Report = jax.tree.map(lambda column: column[wanted], jax.device_get(reports))
    return rows


def _finished(shapes: Run) -> Any:
    blank = jax.tree.map(lambda leaf: np.zeros(leaf.shape, leaf.dtype), shapes)
    blank.state.ending[:] = Ending.TIME
    return blank
