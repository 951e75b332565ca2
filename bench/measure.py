"""Measurements that the benchmarks and the GPU check share."""

import functools
import json
import os
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path

import jax
import jax.numpy as jnp
import psutil

import swjax
from swjax.ensemble.devices import plan_runs
from swjax.ensemble.segment import Task

ROOT = Path(__file__).parents[1]

# Enough seeds for some seconds of work.
SEEDS = {
    "cpu": {"73_easting": 2048, "golan_heights": 128},
    "gpu": {"73_easting": 131_072, "golan_heights": 8192},
}


def seeds_for(name):
    return SEEDS[jax.default_backend()][name]


def launch(*arguments, **environment):
    """Run Python afresh. Returns its wall time and peak memory, with any JSON that it prints."""
    shares_the_gpu = {"XLA_PYTHON_CLIENT_PREALLOCATE": "false"}
    start_s = time.perf_counter()
    with tempfile.TemporaryFile() as printed, tempfile.TemporaryFile("w+") as errors:
        process = psutil.Popen(
            [sys.executable, *map(str, arguments)],
            stdout=printed,
            stderr=errors,
            env=os.environ | shares_the_gpu | environment,
            cwd=ROOT,
        )
        peak_bytes = 0
        while process.poll() is None:  # getrusage would count this process's memory too
            peak_bytes = max(peak_bytes, process.memory_info().rss)
            time.sleep(0.05)
        errors.seek(0)
        assert process.returncode == 0, (arguments, errors.read()[-2000:])
        printed.seek(0)
        spent = {"wall_s": time.perf_counter() - start_s, "peak_mb": peak_bytes / 1e6}
        text = printed.read()
        found = re.search(rb"^\{.*", text, re.MULTILINE | re.DOTALL)  # JaxMARL prints first
        return (json.loads(found[0]) if found else {}) | spent


@functools.cache
def yardstick(units, launches=3):
    """Its median over fresh processes, since it varies from one to the next."""
    trials = [
        launch("bench/yardstick.py", "--units", units, JAX_ENABLE_COMPILATION_CACHE="false")
        for _ in range(launches)
    ]
    rates = [trial["unit_ticks_per_s"] for trial in trials]
    return {
        "yardstick_rates": rates,
        "yardstick_rate": statistics.median(rates),
        "yardstick_compile_s": statistics.median(trial["compile_s"] for trial in trials),
    }


def ensemble_rate(runs):
    return runs.unit_ticks / runs.run_s


def own_scan_rate(battle, runs, compiler_options=None):
    """Unit-ticks a second of a user's own vmap and scan over `step`, while every run lasts."""
    plan = plan_runs(Task(), battle, runs.sizes["seed"], None)
    seeds, ticks = jnp.arange(plan.chunk * plan.lanes), int(runs.ticks.min())

    def simulate(battle, seed):
        def tick(state, _):
            return swjax.step(battle, state), None

        return jax.lax.scan(tick, swjax.init(battle, seed), length=ticks)[0]

    jitted = jax.jit(jax.vmap(simulate, (None, 0)), compiler_options=compiler_options)
    compiled = jitted.lower(battle, seeds).compile()
    start_s = time.perf_counter()
    final = jax.block_until_ready(compiled(battle, seeds))
    return runs.units * int(final.tick.sum()) / (time.perf_counter() - start_s)


def rates_on_one_core(name):
    """`run` beside a user's own scan, where lanes give `run` no advantage."""
    battle = swjax.load(name)
    runs = swjax.run(battle, seeds_for(name) // 2, progress=False)
    return {
        "one_core_unit_ticks_per_s": ensemble_rate(runs),
        "one_core_own_scan_share": own_scan_rate(battle, runs, swjax.CPU_COMPILER_OPTIONS)
        / ensemble_rate(runs),
    }


if __name__ == "__main__":
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])  # before JAX starts its threads
    print(json.dumps(rates_on_one_core(sys.argv[1])))
