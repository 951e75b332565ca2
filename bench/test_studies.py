"""What a study costs beside a plain run, how it scales over workers, and its memory."""

import os
import statistics
import time

import distributed
import pytest

import swjax
from bench import measure

NAME, SEEDS, TRIALS = "73_easting", 4096, 3
DUEL = measure.ROOT / "tests" / "stored" / "format_1" / "duel.yaml"


def seconds_of(call, *arguments, **named):
    start_s = time.perf_counter()
    call(*arguments, progress=False, **named)
    return time.perf_counter() - start_s


def test_storing(benchmark, record, tmp_path):
    """Whole calls in turn, the writing and checking of parts included."""
    battle = swjax.load(NAME)
    swjax.run_study(battle, tmp_path, 1024, progress=False)

    def trial():
        plain_s = seconds_of(swjax.run, battle, SEEDS)
        return plain_s, seconds_of(swjax.run_study, battle, tmp_path, SEEDS, overwrite=True)

    trials = benchmark.pedantic(lambda: [trial() for _ in range(TRIALS)])
    record(
        plain_s=statistics.median(plain_s for plain_s, _ in trials),
        storing_share=statistics.median(1 - plain_s / study_s for plain_s, study_s in trials),
        bytes_a_run=sum(each.stat().st_size for each in tmp_path.glob("*.parquet")) / SEEDS,
    )


def pin(cores, dask_worker):
    for thread in os.listdir("/proc/self/task"):  # noqa: PTH208
        os.sched_setaffinity(int(thread), {cores[dask_worker.name]})


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="pins workers to cores")
def test_workers(benchmark, record, tmp_path):
    """Each worker has one core. The scheduler and the writer share those cores."""
    battle, cores = swjax.load(NAME), sorted(os.sched_getaffinity(0))

    def seconds_with(workers):
        where = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
        with distributed.Client(n_workers=workers, threads_per_worker=1, **where) as client:
            client.run(pin, cores)
            how = {"client": client, "overwrite": True}
            swjax.run_study(battle, tmp_path, 1024, progress=False, **how)  # compiles
            return seconds_of(swjax.run_study, battle, tmp_path, SEEDS, **how)

    one_s, two_s = benchmark.pedantic(lambda: [seconds_with(1), seconds_with(2)])
    record(one_worker_s=one_s, two_workers_s=two_s, speed_up=one_s / two_s)


def test_memory(benchmark, record, tmp_path):
    """The whole command, with its summary and its list of fingerprints, once compiled."""

    def peak_mb(seeds):
        command = ("run", DUEL, f"--seeds={seeds}", "--json", "--out", tmp_path / str(seeds))
        spent = measure.launch("-m", "swjax", *command)
        return spent["peak_mb"], spent["wall_s"]

    peak_mb(50_000)
    (small_mb, _), (large_mb, wall_s) = benchmark.pedantic(lambda: [peak_mb(10**5), peak_mb(10**6)])
    record(peak_100k_mb=small_mb, peak_1m_mb=large_mb, growth=large_mb / small_mb, wall_1m_s=wall_s)
