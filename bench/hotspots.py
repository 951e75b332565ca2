"""Where a tick's time goes, by stage: `python -m bench.hotspots SCENARIO`.

It runs one chunk up to a moment of the battle, and then traces some ticks.
"""

import argparse
import collections
import gzip
import json
import re
import shutil
import tempfile
from pathlib import Path

import jax
import numpy as np

from swjax.cli.options import load_with
from swjax.engine.rules import STAGES
from swjax.ensemble.devices import best_chunk, plan_runs
from swjax.ensemble.segment import Task

_SCOPES = (
    *STAGES,
    "rebin",
    "seeing_conditions",
    "survey",
    "muster",
    "foe_of",
    "collide",
    "_standing",
)
_SCOPE = re.compile(rf"\b({'|'.join(_SCOPES)})\b")
_INSTRUCTION = re.compile(r'^\s*(?:ROOT )?%?([\w.\-]+) = .*?op_name="([^"]*)"', re.MULTILINE)
_CONTAINERS = ("while", "cond", "call")  # their time is that of the kernels inside them


def traced(battle, at_s, ticks, trace_file):
    """The program's text, and the unit-ticks in the trace that it writes."""
    plan = plan_runs(Task(), battle, 2 * best_chunk(battle), None)
    runs = jax.tree.map(lambda leaf: np.zeros(leaf.shape, leaf.dtype), plan.program.runs)
    seeds = np.arange(plan.chunk, dtype=np.uint32)

    def advance(runs, restart, ticks):
        arguments = (runs, np.full(plan.chunk, restart), seeds, np.int32(ticks))
        return jax.block_until_ready(plan.program.call(battle, [], *arguments)[0])

    runs = advance(runs, True, at_s // battle.get("tick_s"))
    before = int(runs.state.tick.sum())
    with tempfile.TemporaryDirectory() as folder:
        with jax.profiler.trace(folder, create_perfetto_trace=True):
            runs = advance(runs, False, ticks)
        shutil.copy(next(Path(folder).rglob("perfetto_trace.json.gz")), trace_file)
    unit_ticks = (int(runs.state.tick.sum()) - before) * int(battle.forces.roster.real.sum())
    if not unit_ticks:
        raise SystemExit("every run has ended by then; give an earlier --at-s")
    return plan.program.call.as_text(), unit_ticks


def by_stage(program_text, trace_file, unit_ticks):
    """Nanoseconds of kernels a unit-tick."""
    scope_of, spent_ns = dict(_INSTRUCTION.findall(program_text)), collections.Counter()
    for event in json.loads(gzip.decompress(trace_file.read_bytes()))["traceEvents"]:
        kernel = event.get("args", {}).get("hlo_op")
        if kernel and "dur" in event and not kernel.startswith(_CONTAINERS):
            stage = _SCOPE.search(scope_of.get(kernel, ""))
            name = stage[1].replace("_standing", "judge") if stage else "between stages"
            spent_ns[name] += 1000 * event["dur"] / unit_ticks
    return dict(spent_ns.most_common())


def show(spent_ns, before_ns):
    total_ns = sum(spent_ns.values())
    print(f"{'stage':20}{'ns':>8}{'share':>8}" + f"{'before':>8}{'change':>8}" * bool(before_ns))
    for stage in [*(spent_ns | before_ns), "total"]:
        now, then = (
            sum(each.values()) if stage == "total" else each.get(stage, 0)
            for each in (spent_ns, before_ns)
        )
        comparison = f"{then:8.0f}{now - then:+8.0f}" * bool(before_ns)
        print(f"{stage:20}{now:8.0f}{now / total_ns:8.0%}{comparison}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario")
    parser.add_argument("--set", action="append", metavar="PATH=VALUE")
    parser.add_argument("--at-s", type=float, default=300, help="when in the battle to trace")
    parser.add_argument("--ticks", type=int, default=20)
    parser.add_argument("--trace", type=Path, help="keep the trace, as FILE.json.gz, for Perfetto")
    parser.add_argument("--out", type=Path, help="save the figures as JSON")
    parser.add_argument("--against", type=Path, help="compare with figures saved before")
    options = parser.parse_args()
    before_ns = json.loads(options.against.read_text()) if options.against else {}
    with tempfile.TemporaryDirectory() as folder:
        trace_file = options.trace or Path(folder, "trace.json.gz")
        battle = load_with(options.scenario, options.set)
        text, unit_ticks = traced(battle, options.at_s, options.ticks, trace_file)
        spent_ns = by_stage(text, trace_file, unit_ticks)
    show(spent_ns, before_ns)
    if options.out:
        options.out.write_text(json.dumps(spent_ns, indent=1) + "\n")


if __name__ == "__main__":
    main()
