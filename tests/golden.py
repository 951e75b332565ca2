"""Fingerprints that every device and version must give.

After an intended change of the rules, raise RULES_VERSION and run `python -m tests.golden`.
Name scenarios after that to store only theirs.
"""

import json
import sys
from pathlib import Path

import swjax
from tests.arms.arena import BUNDLED, DRILLS
from tests.battles import SKIRMISH

FILE = Path(__file__).with_suffix(".json")

# Scenario, number of seeds, and a chunk whose program other tests need too.
CASES = {
    "duel": ("duel", 256, 256),
    "lanchester": ("lanchester", 256, 256),
    "skirmish": (SKIRMISH, 16, 16),
    "73_easting": ("73_easting", 8, 8),
    "golan_heights": ("golan_heights", 2, 2),
}
# Each has a program of its own that is slow to compile.
COMBINED = {name: (DRILLS.get(name, name), 8, 8) for name in (*BUNDLED, *DRILLS)}
CASES |= COMBINED


def compute(name):
    scenario, seeds, chunk = CASES[name]
    return swjax.run(scenario, seeds, chunk=chunk, progress=False).fingerprint.values[:16].tolist()


def stored():
    return json.loads(FILE.read_text())


if __name__ == "__main__":
    computed = {name: compute(name) for name in sys.argv[1:] or CASES}
    golden = stored() | {"rules_version": swjax.RULES_VERSION} | computed
    FILE.write_text(json.dumps(golden, indent=1) + "\n")
