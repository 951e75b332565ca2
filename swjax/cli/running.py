"""`swjax run`."""

from typing import Annotated, Any

import typer
import xarray as xr

from swjax.analysis import precision
from swjax.analysis.intervals import Estimate, interval
from swjax.analysis.summary import Summary, summarise
from swjax.analysis.workload import workload, workload_rows
from swjax.cli import options
from swjax.cli.terminal import print_json, print_table, say
from swjax.ensemble import running
from swjax.ensemble.storage import check_destination, save_runs
from swjax.scenario.errors import InputError


def run(
    scenario: options.Scenario,
    seeds: Annotated[
        str | None,
        typer.Option(metavar="N|A:B", help="Seeds 0 to N-1, or A to B-1; 1024 by default."),
    ] = None,
    until: Annotated[
        list[str] | None,
        typer.Option(
            metavar="OUTCOME=HALF_WIDTH",
            help="Go on until the 95% interval is this narrow. --seeds is then the most.",
        ),
    ] = None,
    settings: options.Settings = None,
    overrides: options.Overrides = None,
    posterior: options.Posterior = None,
    chunk: options.Chunk = None,
    out: options.Out = None,
    overwrite: options.Overwrite = False,
    as_json: options.Json = False,
) -> None:
    """Fight a battle once for each seed, and summarise the outcomes."""
    battle = options.load_with(scenario, settings, overrides, posterior)
    if out:
        check_destination(out, overwrite=overwrite)
    if until:
        runs = precision.run_until(
            battle, _half_widths(until), seeds or precision.DEFAULT_MOST_SEEDS, chunk=chunk
        )
    else:
        runs = running.run(battle, seeds or running.DEFAULT_SEEDS, chunk=chunk)
    summary = summarise(runs)
    try:  # a failure to save or to print must not cost the other
        if out:
            save_runs(runs, out, overwrite=overwrite)
    finally:
        if as_json:
            print_json(_report(runs, summary))
        else:
            _print_summary(runs, summary)
    if out and not as_json:
        say(f"Saved to {out}.")


def _half_widths(until: list[str]) -> dict[str, float]:
    try:
        return {name: float(width) for name, _, width in (each.rpartition("=") for each in until)}
    except ValueError:
        raise InputError("--until: write OUTCOME=HALF_WIDTH, as in wins.SIDE=0.01") from None


def _report(runs: xr.Dataset, summary: Summary) -> dict[str, Any]:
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
        "fingerprints": runs["fingerprint"].values.tolist(),
    }


def _print_summary(runs: xr.Dataset, summary: Summary) -> None:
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
        ("units lost", *runs["fate"].values),
        [(side, *(f"{n:,.1f}" for n in fates.values())) for side, fates in by_fate.items()],
    )

    if summary.variation:
        print_table(
            ("standard deviations", "sampling error", "between battles", "from uncertain inputs"),
            [(name, *(f"{sd:.3g}" for sd in each)) for name, each in summary.variation.items()],
        )
    if "tier_units" in runs:
        print_table(("mean workload", *runs["side"].values), workload_rows(runs))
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
