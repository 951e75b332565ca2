"""Time `swjax.run` as a whole and in its phases: `python -m bench.case SCENARIO --seeds N`."""

import argparse
import json
import time
from unittest import mock

import numpy as np

import swjax
from swjax.analysis.workload import workload
from swjax.cli.options import load_with
from swjax.ensemble import lanes

OPENING_S = 1200
FIGHTING_MS = 60_000


def share_fighting(state, tick_ms, units):
    """Of all units, by run: those with a target, under fire, or that fired in the last minute."""
    each, now_ms = state.sides.units, np.asarray(state.tick)[:, None, None] * tick_ms
    fights = (np.asarray(each.target) >= 0) | (np.asarray(each.suppression) > 0)
    fights |= now_ms - np.asarray(each.fired_ms) < FIGHTING_MS
    return (fights & np.asarray(each.present)).sum((1, 2)) / units


def watching(segments, units, plan_runs=lanes.plan_runs):
    """`plan_runs`, with a program that notes each segment in which every run goes on throughout."""

    def plan(task, battle, *others):
        planned, tick_ms = plan_runs(task, battle, *others), int(battle.world.tick_ms)

        def call(*arguments):
            start_s = time.perf_counter()
            runs, reports = planned.program.call(*arguments)
            if not runs.state.finished.any():
                elapsed_s = (time.perf_counter() - start_s) / planned.lanes
                segments.append(
                    {
                        "time_s": int(runs.state.tick.max()) * tick_ms / 1000,
                        "elapsed_s": elapsed_s,
                        "unit_ticks": units * planned.chunk * int(arguments[-1]),
                        "fighting": share_fighting(runs.state, tick_ms, units).mean(),
                    }
                )
            return runs, reports

        return planned._replace(program=planned.program._replace(call=call))

    return plan


def phase(name, segments):
    if not segments:
        return {}
    unit_ticks, elapsed_s = (sum(e[key] for e in segments) for key in ("unit_ticks", "elapsed_s"))
    return {
        f"{name}_unit_ticks_per_s": unit_ticks / elapsed_s,
        f"{name}_share_fighting": float(np.mean([each["fighting"] for each in segments])),
    }


def measure(battle, seeds):
    """Developed combat is the fifth of the segments in which the most units fight."""
    segments, units = [], int(battle.forces.roster.real.sum())
    with mock.patch.object(lanes, "plan_runs", watching(segments, units)):
        runs = swjax.run(battle, seeds, progress=False)
    segments.sort(key=lambda each: -each["fighting"])
    summary = swjax.summarise(runs)
    return {
        **{key: runs.attrs[key] for key in ("units", "chunk", "compile_s", "run_s")},
        "seeds": seeds,
        "mean_ticks": float(runs.ticks.mean()),
        "unit_ticks_per_s": runs.unit_ticks / runs.run_s,
        **phase("opening", [each for each in segments if each["time_s"] <= OPENING_S]),
        **phase("developed", segments[: -(-len(segments) // 5)]),
        "wins": {side: each.value for side, each in summary.wins.items()},
        "endings": {name: each.value for name, each in summary.endings.items() if each.value},
        "losses": runs.losses.mean("seed").values.tolist(),
        "workload": workload(runs),
        "first_fingerprints": runs.fingerprint.values[:2].tolist(),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario")
    parser.add_argument("--seeds", type=int, required=True)
    parser.add_argument("--set", action="append", metavar="PATH=VALUE")
    options = parser.parse_args()
    print(json.dumps(measure(load_with(options.scenario, options.set), options.seeds)))
