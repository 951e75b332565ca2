"""Runs on the workers of a Dask cluster, in blocks of a few chunks.

Dask places the blocks, and runs one again if its worker dies. Finished runs come back to the
caller, so the workers need no shared disk.
"""

import contextlib
import importlib.metadata
import math
import threading
import warnings
from concurrent import futures
from typing import NamedTuple

import distributed

from swjax.engine.tick import RULES_VERSION
from swjax.ensemble.batch import Positions
from swjax.ensemble.devices import best_chunk
from swjax.ensemble.effort import Effort, TickTimes
from swjax.ensemble.lanes import Collector, Job, joined, run_here
from swjax.ensemble.placement import Cluster, local_devices, running_on
from swjax.ensemble.progress import Meter, show_progress
from swjax.ensemble.segment import Report
from swjax.scenario.errors import InputError

# A chunk runs part empty at the end of a block, so a block is several chunks long.
_CHUNKS_A_BLOCK, _MOST_RUNS_A_BLOCK = 8, 1 << 17
_GPU_IN_USE = threading.Lock()  # a worker's threads take turns, as one chunk may fill the memory


def run_on_cluster(
    cluster: Cluster, job: Job, collect: Collector, meter: Meter, effort: Effort
) -> None:
    """As `run_here`."""
    client, runs = cluster.client, len(job.positions)
    meter.begin("Waiting for a worker")
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")
        # Unlike scattered data, a task's result can be made again if its worker dies.
        shared = client.submit(_Shared, job, cluster.device, _release(), pure=False)
    pending = distributed.as_completed(loop=client.loop)
    try:
        chunk = client.submit(_chunk_of_worker, shared, pure=False).result()
        threads = max(sum(client.nthreads().values()), 1)
        longest = min(_CHUNKS_A_BLOCK * chunk, _MOST_RUNS_A_BLOCK)
        size = math.ceil(runs / (threads * math.ceil(runs / (threads * longest))))
        most_runs = max(size, min(math.ceil(job.most_runs / threads), longest))
        pending.update(
            client.submit(_run_block, shared, first, size, most_runs, pure=False, priority=-first)
            for first in range(0, runs, size)
        )
        meter.begin("Running on a Dask cluster", runs)
        for future in pending:
            block = future.result()
            future.release()
            effort.backend, effort.device = block.backend, f"a Dask cluster ({block.device})"
            effort.chunk, effort.compile_s = block.chunk, max(effort.compile_s, block.compile_s)
            effort.add(block.tick_times)
            collect(block.positions, block.reports)
            meter.advance(len(block.positions))
    except (futures.CancelledError, distributed.KilledWorker) as error:
        raise ConnectionError(f"the Dask cluster failed ({type(error).__name__})") from error
    finally:
        with contextlib.suppress(OSError):  # the scheduler may be what failed
            client.cancel(shared)  # and with it every block that is left


class _Shared(NamedTuple):
    job: Job
    device: str | None
    release: str


class _Block(NamedTuple):
    positions: Positions
    reports: Report
    backend: str
    device: str
    chunk: int
    compile_s: float
    tick_times: TickTimes


def _release() -> str:
    return f"swjax {importlib.metadata.version('swjax')} with rules version {RULES_VERSION}"


def _chunk_of_worker(shared: _Shared) -> int:
    with running_on(shared.device):
        return (shared.job.chunk or best_chunk(shared.job.batch.battle)) * len(local_devices())


def _run_block(shared: _Shared, first: int, size: int, most_runs: int) -> _Block:
    if shared.release != _release():
        raise InputError(f"a worker has {_release()}, not {shared.release}; install the same")
    positions = shared.job.positions[first : first + size]
    # Dask gives a worker a thread for each core that it may use.
    job = shared.job._replace(positions=positions, most_runs=most_runs, cores=1)
    finished: list[tuple[Positions, Report]] = []
    with (
        running_on(shared.device),
        contextlib.nullcontext() if local_devices()[0].platform == "cpu" else _GPU_IN_USE,
        show_progress(False) as meter,
    ):
        effort = Effort()
        run_here(job, lambda *runs: finished.append(runs), meter, effort)
    where = (effort.backend, effort.device, effort.chunk)
    positions, reports = joined(finished)
    return _Block(positions, reports, *where, effort.compile_s, effort.tick_times)
