"""Fingerprints that every device and version must give.

After an intended change of the rules, raise RULES_VERSION and run `python -m tests.golden`.
Name scenarios after that to store only theirs.
"""

import json
import sys
from pathlib import Path

import swjax
from tests.arms.arena import BUNDLED, DRILLS, FORMED, FORMED_DRILL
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
# Time limits. Those of the largest end with the opening, since a whole run takes minutes.
LARGE = {"battalion": 21_600, "brigade": 3000, "division": 600, "corps": 120}
# Of soldiers. A minute or two takes each of them well into its fight.
IN_RANKS = dict.fromkeys((*FORMED, "mass_melee", "agincourt"), 120)
CASES |= {name: (name, 4, 4) if name in FORMED else (name, 2, 1) for name in IN_RANKS}
CASES |= {"ranks": (FORMED_DRILL, 4, 4)}
CASES |= COMBINED | {
    name: (name, max(chunk, 2), chunk) for name, chunk in zip(LARGE, (2, 4, 2, 1), strict=True)
}


def battle_for(name):
    battle = swjax.load(CASES[name][0])
    limit_s = (LARGE | IN_RANKS).get(name)
    return battle.set({"end.time_limit_s": limit_s}) if limit_s else battle


def compute(name):
    _, seeds, chunk = CASES[name]
    runs = swjax.run(battle_for(name), seeds, chunk=chunk, progress=False)
    return runs.fingerprint.values[:16].tolist()


def stored():
    return json.loads(FILE.read_text())


if __name__ == "__main__":
    computed = {name: compute(name) for name in sys.argv[1:] or CASES}
    golden = stored() | {"rules_version": swjax.RULES_VERSION} | computed
    FILE.write_text(json.dumps(golden, indent=1) + "\n")
