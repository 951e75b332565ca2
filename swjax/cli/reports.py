"""What commands print of runs, sweeps and calibrations."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import xarray as xr

from swjax.analysis import tallies
from swjax.analysis.calibration import fitting
from swjax.analysis.intervals import Estimate, interval
from swjax.analysis.summary import Summary, summarise
from swjax.analysis.workload import workload, workload_rows
from swjax.cli.terminal import print_json, print_table, say
from swjax.ensemble.points import factor_labels
from swjax.ensemble.study.reading import Study
from swjax.ensemble.table import factors_of
from swjax.view.tables import calibration_tables
from swjax.view.words import factor_value

AnyRuns = xr.Dataset | Study

_MOST_ROWS = 50


def print_runs(runs: AnyRuns, as_json: bool) -> None:
    """Their summary."""
    summary = summarise(runs)
    if as_json:
        print_json(_report(runs, summary), ending_with=("fingerprints", _fingerprints(runs)))
    else:
        _print_summary(runs, summary)


def _fingerprints(runs: AnyRuns) -> Iterator[str]:
    """In seed order. Those of a study wait as numbers, which take an eighth of the room."""
    if not isinstance(runs, Study):
        return map(str, runs["fingerprint"].values)
    words = np.zeros(runs.runs_wanted, np.uint64)
    for part in runs.in_parts(["fingerprint"]):
        packed = bytes.fromhex("".join(part["fingerprint"].values))
        at = np.searchsorted(runs.seeds, part["seed"].values.astype(np.uint32))
        words[at] = np.frombuffer(packed, ">u8")
    return (f"{each:016x}" for each in words)


def _report(runs: AnyRuns, summary: Summary) -> dict[str, Any]:
    losses = {side: each.units.mean for side, each in summary.losses.items()}
    estimates = {"wins": summary.wins, "losses": losses, "endings": summary.endings}

    def bounds(estimate: Estimate) -> tuple[float, ...]:
        return estimate[1:]

    return {
        "scenario": runs.attrs["scenario_name"],
        "runs": summary.runs,
        "units": runs.attrs["units"],
        **{key: {name: e.value for name, e in each.items()} for key, each in estimates.items()},
        "duration_s": summary.duration_s.mean.value,
        "intervals": {
            **{
                key: {name: bounds(e) for name, e in each.items()}
                for key, each in estimates.items()
            },
            "duration_s": bounds(summary.duration_s.mean),
        },
        **{
            key: runs.attrs[key]
            for key in ("unit_ticks", "backend", "device", "compile_s", "run_s", "rules_version")
        },
        **{key: bool(value) for key, value in runs.attrs.items() if key == "precision_reached"},
        "workload": workload(runs),
        "tick_time_s": {key: runs.attrs[f"tick_{key}_s"] for key in ("min", "mean", "max")},
        "variation": {name: each._asdict() for name, each in summary.variation.items()},
    }


def _print_summary(runs: AnyRuns, summary: Summary) -> None:
    about = runs.attrs
    say(
        f"{about['scenario_name']}: {summary.runs:,} run{'s' * (summary.runs > 1)} of"
        f" {about['units']:,} units. Brackets hold 95% confidence intervals."
    )
    for heading, rates in (("winner", summary.wins), ("ending", summary.endings)):
        rows = [(name, interval(rate, 100, "%")) for name, rate in rates.items()]
        print_table((heading, "share of runs"), rows)

    losses = [
        (
            side,
            what,
            f"{each.at_start[what]:,.0f}",
            interval(lost.mean),
            "{:,.0f} to {:,.0f}".format(*lost.spread),
        )
        for side, each in summary.losses.items()
        for what, lost in (("units", each.units), ("vehicles", each.vehicles), ("men", each.men))
    ]
    print_table(("losses", "", "of", "mean", "90% of runs"), losses, left=2)
    by_fate = {side: each.units_by_fate for side, each in summary.losses.items()}
    print_table(
        ("units lost", *next(iter(by_fate.values()))),
        [(side, *(f"{n:,.1f}" for n in fates.values())) for side, fates in by_fate.items()],
    )

    if summary.variation:
        print_table(
            ("standard deviations", "sampling error", "between battles", "from uncertain inputs"),
            [(name, *(f"{sd:.3g}" for sd in each)) for name, each in summary.variation.items()],
        )
    if "tier_units" in runs.variables:
        print_table(("mean workload", *summary.losses), workload_rows(runs))
    if about.get("precision_reached") == 0:
        say("", "The seeds ran out before the intervals were as narrow as asked; allow more.")

    duration = interval(summary.duration_s.mean, 1 / 60, " min")
    if summary.cut_off_share:
        cut_off = round(summary.cut_off_share * summary.runs)
        duration = f"at least {duration}; the time limit cut off {cut_off:,} of the runs"
    say(
        "",
        f"Mean duration: {duration}.",
        f"Ran on {about['device']} in {about['run_s']:.1f} s"
        f" ({about['unit_ticks'] / about['run_s']:,.0f} unit-ticks a second),"
        f" after {about['compile_s']:.1f} s of compiling.",
    )


def print_points(runs: AnyRuns, names: list[str], as_json: bool) -> None:
    """Named outcomes at each point of a sweep."""
    if isinstance(runs, Study):
        factors, seeds = factor_labels(runs.design or []), len(runs.seeds)
    else:
        factors, seeds = {path: runs[path].values for path in factors_of(runs)}, runs.sizes["seed"]
    count = len(next(iter(factors.values())))
    found, cut_off = tallies.by_point(runs, names, count if as_json else min(count, _MOST_ROWS))
    points = [
        ({path: values[at].item() for path, values in factors.items()}, outcomes)
        for at, outcomes in enumerate(found)
    ]
    if as_json:
        about = {key: runs.attrs[key] for key in ("unit_ticks", "backend", "compile_s", "run_s")}
        listed = [{"factors": where, "outcomes": found} for where, found in points]
        print_json({"runs": count * seeds, **about, "points": listed})
        return
    say(f"{count:,} points of {seeds:,} runs each, with 95% confidence intervals.")
    rows = [
        (
            *map(factor_value, where.values()),
            *(interval(e, outcome=n) for n, e in found.items()),
        )
        for where, found in points
    ]
    print_table((*factors, *names), rows, left=len(factors))
    if count > _MOST_ROWS:
        say(f"and {count - _MOST_ROWS:,} more; --out and --json give them all.")
    if cut_off:
        say("", f"The time limit cut off {cut_off:,} runs, whose durations are lower bounds.")


def print_calibration(found: fitting.Calibration, as_json: bool) -> None:
    """The estimates and the checks."""
    if as_json:
        print_json(found.report())
        return
    if found.fits:
        say(f"Fitted in {found.runs:,} runs. With these values the record is plausible.")
    else:
        say(
            "No parameter values fit: even with the best, battles all but never look like the",
            "record. Widen the bounds, fit other parameters, or check the scenario and the record.",
        )
    estimates, checks = calibration_tables(found)
    print_table(*estimates)
    if rows := [(each.formula, f"{each.remaining_share:.0%}") for each in found.undetermined]:
        print_table(("not determined by the record", "of the prior's spread"), rows)
    print_table(*checks, left=2)
    say("", f"Tail chance of the whole record: {found.tail_chance:.3f}.")
