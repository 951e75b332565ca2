"""Soldiers in developed combat beside the yardstick, and how their cost grows with their number."""

import json
import sys
import time

import jax
import numpy as np
import pytest
import yaml

import swjax
from bench import measure
from bench.yardstick import MAX_UNITS
from swjax.ensemble.program import compile_segment, default_device
from swjax.ensemble.segment import Task

FROM_S, UNTIL_S = 40, 60
SEEDS = {"cpu": 2, "gpu": 128}


def melee(fronts):
    """`mass_melee`, several times over, one behind another."""
    data = yaml.safe_load(swjax.bundled_scenarios()["mass_melee"].read_text())

    def shifted(group, east_m):
        moved = json.loads(json.dumps(group))
        for point in (
            moved["at_m"],
            *(p for o in moved.get("orders", []) for p in o["waypoints_m"]),
        ):
            point[0] += east_m
        return moved

    for side in data["sides"].values():
        groups = side["groups"].items()
        side["groups"] = {
            f"{n}_{at}": shifted(g, 300 * at) for at in range(fronts) for n, g in groups
        }
    data["terrain"]["size_m"][0] += 300 * (fronts - 1)
    return swjax.load(data)


def men_fighting(battle, chunk):
    """In one seed, as the timing starts. It needs no other program."""
    program = compile_segment(Task(), battle, chunk, default_device())
    runs = jax.tree.map(lambda leaf: np.zeros(leaf.shape, leaf.dtype), program.runs)
    seeds, ticks = np.arange(chunk, dtype=np.uint32), np.int32(FROM_S / battle.get("tick_s"))
    runs, _ = program.call(battle, [], runs, np.ones(chunk, bool), seeds, ticks)
    return int(np.sum(runs.state.sides.units.target[0] >= 0))


def developed(fronts):
    """By the difference between two runs of the same seeds, of which one goes on for longer."""
    battle, seeds = melee(fronts), max(SEEDS[jax.default_backend()] // fronts, 2)
    started_s = time.perf_counter()
    short, long = (
        swjax.run(battle.set({"end.time_limit_s": each}), seeds, progress=False)
        for each in (FROM_S, UNTIL_S)
    )
    figures = {
        "units": long.units,
        "compile_s": short.compile_s,
        "unit_ticks_per_s": (long.unit_ticks - short.unit_ticks) / (long.run_s - short.run_s),
        "from_the_start_unit_ticks_per_s": measure.ensemble_rate(long),
        "api_s": time.perf_counter() - started_s,
    }
    return figures | {
        "men_fighting": men_fighting(battle, long.attrs["chunk"]) if fronts == 1 else None
    }


@pytest.mark.parametrize("fronts", [1, 10])
def test_developed_combat(benchmark, record, fronts):
    figures = benchmark.pedantic(measure.launch, ("-m", "bench.test_ranks", fronts))
    yardstick = measure.yardstick(min(figures["units"], MAX_UNITS))
    share = figures["unit_ticks_per_s"] / max(yardstick["yardstick_rates"])
    record(**figures, **yardstick, share_of_best_yardstick=share)


if __name__ == "__main__":
    print(json.dumps(developed(int(sys.argv[1]))))
