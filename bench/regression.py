"""Time a base commit and the working tree in turn: `python -m bench.regression BASE`.

The exit status is 1 if the working tree takes over 20% longer a unit-tick on any scenario.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
MOST_SLOWDOWN = 1.2
CASES = ("73_easting:1024", "golan_heights:64", "battalion:16")


def rate(tree, scenario, seeds):
    command = [sys.executable, "-m", "swjax", "run", scenario, "--seeds", seeds, "--json"]
    environment = os.environ | {"PYTHONPATH": str(tree)}
    report = json.loads(subprocess.check_output(command, cwd=tree, env=environment))
    return report["unit_ticks"] / report["run_s"]


def slowdown(base, case, rounds):
    """By the best of some rounds, since other work on a machine can only slow one."""
    rates = [[rate(tree, *case.split(":")) for tree in (base, ROOT)] for _ in range(rounds)]
    before, after = map(max, zip(*rates, strict=True))
    print(f"{case}: {before:,.0f} unit-ticks a second before, and {after:,.0f} after")
    return before / after


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("base", help="a commit or a branch")
    parser.add_argument("cases", nargs="*", default=CASES, metavar="SCENARIO:SEEDS")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", options.base], cwd=ROOT)
        subprocess.run(["tar", "--extract", "--directory", folder], input=archive, check=True)
        slowdowns = {case: slowdown(folder, case, options.rounds) for case in options.cases}
    if slower := [f"{case} by {n - 1:.0%}" for case, n in slowdowns.items() if n > MOST_SLOWDOWN]:
        sys.exit(f"slower than {options.base}: {', '.join(slower)}")


if __name__ == "__main__":
    main()
