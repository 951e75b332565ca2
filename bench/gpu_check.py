"""The GPU's checks: `python -m bench.gpu_check [--only NAME]... [--out FILE]`.

It compares every golden fingerprint with the CPU's, and measures speed beside the yardstick.
Programs compile side by side, and are timed one at a time. The exit status is 1 if a fingerprint
differs, a case fails, or there is no GPU.
"""

import argparse
import concurrent.futures
import json
import multiprocessing
import os
import sys
from pathlib import Path

os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")  # many processes share the card

import jax

import swjax
from bench import ground, measure, test_ranks
from bench.yardstick import MAX_UNITS
from swjax.ensemble.devices import plan_runs
from swjax.ensemble.segment import Task
from tests import golden
from tests.arms.arena import ALL_SWITCHES


def loading(name, **changes):
    return lambda: swjax.load(name).set(changes)


# How to make each battle, and its seeds.
TIMED = {
    "73_easting": (loading("73_easting"), 131_072),
    "golan_heights": (loading("golan_heights"), 4096),
    "combined_arms": (loading(measure.ROOT / "bench" / "combined_arms.yaml"), 2048),
    **{
        name + suffix: (loading(name, **changes), seeds)
        for name, seeds in (("battalion", 1024), ("brigade", 256), ("division", 128))
        for suffix, changes in (("", {}), ("_all_switches", ALL_SWITCHES))
    },
    "corps": (loading("corps"), 8),
    "mass_melee": (lambda: test_ranks.melee(1).set({"end.time_limit_s": 90}), 64),
    "mass_melee_ten_fronts": (lambda: test_ranks.melee(10).set({"end.time_limit_s": 90}), 8),
    "meeting_128": (lambda: ground.meeting(128), 16_384),
    "meeting_1024": (lambda: ground.meeting(1024), 2048),
}


def fingerprints(name, _lock):
    return {"fingerprints_match": golden.compute(name) == golden.stored()[name]}


def speed(name, lock):
    make, seeds = TIMED[name]
    battle = make()
    plan_runs(Task(), battle, seeds, None)
    with lock:
        runs = swjax.run(battle, seeds, progress=False)
        peak_bytes = (jax.devices()[0].memory_stats() or {}).get("peak_bytes_in_use")
    return {
        **{key: runs.attrs[key] for key in ("units", "chunk", "run_s")},
        "seeds": seeds,
        "unit_ticks_per_s": measure.ensemble_rate(runs),
        "peak_device_bytes": peak_bytes,
    }


def in_processes(check, names):
    """By name. Each case has a fresh process, which gives its memory back."""
    context, found = multiprocessing.get_context("spawn"), {}
    workers = max(os.cpu_count() - 2, 1)
    with (
        context.Manager() as manager,
        concurrent.futures.ProcessPoolExecutor(workers, context, max_tasks_per_child=1) as pool,
    ):
        lock = manager.Lock()
        cases = {pool.submit(check, name, lock): name for name in names}
        for done in concurrent.futures.as_completed(cases):
            error, name = done.exception(), cases[done]
            found[name] = {"error": repr(error)[:400]} if error else done.result()
            print(name, json.dumps(found[name]), flush=True)
    return {name: found[name] for name in names}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", action="append", help="fingerprints, speed, or speed:CASE")
    parser.add_argument("--out", type=Path, help="also write the report here")
    options = parser.parse_args()
    if jax.default_backend() != "gpu":
        sys.exit("JAX finds no GPU; install swjax with its cuda extra")

    only = options.only or ["fingerprints", "speed"]
    timed = [name for name in TIMED if "speed" in only or f"speed:{name}" in only]
    report = {
        "device": jax.devices()[0].device_kind,
        "jax": jax.__version__,
        "fingerprints": in_processes(fingerprints, list(golden.CASES) * ("fingerprints" in only)),
        "speed": in_processes(speed, timed),
    }
    for name, each in report["speed"].items():
        if "units" in each:
            each |= measure.yardstick(min(each["units"], MAX_UNITS), launches=1)
            each["share_of_yardstick"] = each["unit_ticks_per_s"] / each["yardstick_rate"]
            print(name, each["yardstick_rate"], each["share_of_yardstick"], flush=True)
    if options.out:
        options.out.write_text(json.dumps(report, indent=1) + "\n")
    cases = [*report["fingerprints"].values(), *report["speed"].values()]
    sys.exit(any("error" in each or not each.get("fingerprints_match", True) for each in cases))


if __name__ == "__main__":
    main()
