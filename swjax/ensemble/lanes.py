"""Keeping chunks full: between segments of ticks, each finished run makes way for a new seed."""

import math
import threading
import time
from collections.abc import Callable, Sequence
from concurrent import futures
from typing import Any, NamedTuple

import jax
import numpy as np
from numpy.typing import NDArray

from swjax.engine.state import Ending
from swjax.ensemble.batch import Batch, Positions
from swjax.ensemble.devices import Plan, describe, plan_runs
from swjax.ensemble.effort import Effort, TickTimes
from swjax.ensemble.program import shardings
from swjax.ensemble.progress import Meter
from swjax.ensemble.segment import Report, Run, Task, segment_ticks
from swjax.scenario.errors import InputError

_EMPTY = -1  # a place in a chunk that holds no run

# Takes finished runs, whose reports are NumPy arrays. Several threads may call it at once.
Collector = Callable[[Positions, Report], None]


class Job(NamedTuple):
    """Some of a batch's runs."""

    batch: Batch
    positions: Positions
    task: Task
    chunk: int | None = None
    most_runs: int = 0  # of a larger job to come, which can then share the program
    cores: int | None = None  # by default, all


def run_here(job: Job, collect: Collector, meter: Meter, effort: Effort) -> None:
    """On this machine's devices. If one runs out of memory, go on with half the chunk."""
    finished = np.zeros(len(job.batch.seeds), bool)

    def note(positions: Positions, reports: Report) -> None:
        collect(positions, reports)
        finished[positions] = True

    runs, chunk, left = max(len(job.positions), job.most_runs), job.chunk, job.positions
    while len(left):
        meter.begin("Compiling")
        start_s = time.perf_counter()
        plan = plan_runs(job.task, job.batch.battle, runs, chunk, job.cores)
        effort.compile_s += time.perf_counter() - start_s
        effort.backend, effort.chunk = plan.devices[0].platform, plan.chunk
        effort.device = describe(plan.devices, job.cores)
        meter.begin(f"Running on {effort.device}", len(left))
        try:
            run_lanes(plan, job.batch, left, note, meter.advance, effort)
        except jax.errors.JaxRuntimeError as error:
            if "RESOURCE_EXHAUSTED" not in str(error) and "Out of memory" not in str(error):
                raise
            if plan.chunk == 1:
                raise InputError(
                    f"one run does not fit in the free memory of the {effort.device};"
                    " stop other programs that use it, or use fewer units"
                ) from error
            chunk = plan.chunk // 2
        left = left[~finished[left]]


def joined[Rows](finished: Sequence[Rows]) -> Rows:
    """What a collector was given in several calls, as if in one."""
    whole: Rows = jax.tree.map(lambda *columns: np.concatenate(columns), *finished)
    return whole


class _Queue:
    """Hands out each position in the list of runs once."""

    def __init__(self, positions: Positions) -> None:
        self._left, self._lock = positions, threading.Lock()
        self.runs, self.abandoned = len(positions), False

    def take(self, most: int) -> Positions:
        with self._lock:
            taken, self._left = self._left[:most], self._left[most:]
            return taken


def run_lanes(
    plan: Plan,
    batch: Batch,
    positions: Positions,
    collect: Collector,
    report: Callable[[float], None],
    effort: Effort,
) -> None:
    """Take runs to their end. `report` hears of progress, in runs and parts of runs."""
    queue = _Queue(positions)
    with futures.ThreadPoolExecutor(plan.lanes) as pool:
        try:
            lanes = [
                pool.submit(_run_lane, plan, batch, queue, collect, report, effort)
                for _ in range(plan.lanes)
            ]
            for lane in futures.as_completed(lanes):
                lane.result()
        finally:
            queue.abandoned = True  # after an error or Ctrl-C, the other lanes stop too


def _run_lane(
    plan: Plan,
    batch: Batch,
    queue: _Queue,
    collect: Collector,
    report: Callable[[float], None],
    effort: Effort,
) -> None:
    world, ticks = batch.battle.world, np.int32(segment_ticks(batch.battle))
    longest_ticks = math.ceil(int(world.end.record_until_ms) / int(world.tick_ms))
    fair_share = math.ceil(queue.runs / plan.lanes)
    battle, runs = jax.device_put(
        (batch.battle, _finished(plan.program.runs)), shardings(plan.devices)
    )
    positions, done = np.full(plan.places, _EMPTY), np.zeros(plan.places)
    varied = batch.leaves(np.zeros(plan.places, int), batch.varied)
    first_tick = 0 if batch.battle.start is None else int(batch.battle.start.tick)
    at_tick = np.zeros(plan.places, int)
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
        elapsed_s = time.perf_counter() - start_s
        effort.add(TickTimes.of_segment(elapsed_s, int(advanced[occupied].max(initial=1))))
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
