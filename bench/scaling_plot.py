"""Draw docs/pictures/scaling.png from a folder of baselines: `python -m bench.scaling_plot DIR`."""

import json
import sys
from pathlib import Path

from matplotlib.figure import Figure

# Each line's label, the tests whose names hold any of some words, and the figure that it shows.
LINES = [
    ("the yardstick", ("exact",), "yardstick_rate", "#888888"),
    ("direct fire alone", ("smax",), "unit_ticks_per_s", "#009e73"),
    ("combined arms, all switches", ("ensemble[",), "unit_ticks_per_s", "#56b4e9"),
    ("combined arms, exact", ("exact", "corps"), "unit_ticks_per_s", "#0072b2"),
    ("SMAX", ("smax",), "smax_unit_ticks_per_s", "#d55e00"),
]


def main(folder):
    files = [json.loads(file.read_text()) for file in folder.glob("*.json")]
    results = {each["name"]: each["extra_info"] for file in files for each in file["benchmarks"]}
    figure = Figure((7, 4), 110, layout="constrained")
    ax = figure.add_subplot()
    for label, words, key, colour in LINES:
        names = [name for name in results if any(word in name for word in words)]
        names = [name for name in names if "exact" not in name or "switches" not in label]
        points = sorted((results[name]["units"], results[name][key]) for name in names)
        if points:
            ax.loglog(*zip(*points, strict=True), "o-", color=colour, label=label)
    ax.set(xlabel="units", ylabel="unit-ticks a second")
    ax.spines[["top", "right"]].set_visible(False)
    ax.legend(frameon=False, fontsize="small")
    file = Path(__file__).parents[1] / "docs" / "pictures" / "scaling.png"
    figure.savefig(file, metadata={"Software": None})


if __name__ == "__main__":
    main(Path(sys.argv[1]))
