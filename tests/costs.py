"""XLA's counts of what some programs cost, which no timing noise touches.

They count a loop's body once, and differ between versions of JAX. After an intended change, or
for a new version, run `python -m tests.costs`.
"""

import json
from pathlib import Path

import jax

import swjax
from swjax.ensemble.program import compile_segment, default_device
from swjax.ensemble.segment import Task
from tests.arms.arena import ALL_SWITCHES

FILE = Path(__file__).with_suffix(".json")
VERSION = ".".join(jax.__version__.split(".")[:2])

# The changes to each scenario, and a chunk whose program other tests need too.
CASES = {"73_easting": ({}, 8), "battalion": (ALL_SWITCHES, 2)}


def count(name):
    changes, chunk = CASES[name]
    program = compile_segment(Task(), swjax.load(name).set(changes), chunk, default_device())
    analysis = program.call.cost_analysis()
    return {
        **{key: round(analysis[key]) for key in ("flops", "transcendentals", "bytes accessed")},
        "kernels": program.call.as_text().count(" fusion("),
        "memory": program.memory_bytes,
    }


def stored():
    return json.loads(FILE.read_text())


if __name__ == "__main__":
    counts = stored() | {VERSION: {name: count(name) for name in CASES}}
    FILE.write_text(json.dumps(counts, indent=1, sort_keys=True) + "\n")
