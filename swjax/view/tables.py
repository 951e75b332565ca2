"""Results as HTML tables, for notebooks and reports."""

from typing import NamedTuple

import numpy as np
import xarray as xr

from swjax.analysis import intervals
from swjax.analysis.calibration.fitting import Calibration
from swjax.analysis.comparison import BASELINE, Comparison
from swjax.analysis.intervals import interval
from swjax.analysis.quantities import headline_names, in_runs
from swjax.analysis.summary import Summary, summarise
from swjax.analysis.workload import journal, workload_rows
from swjax.ensemble.table import factors_of, with_seed_dimension
from swjax.view import words
from swjax.view.pages import render

MOST_ROWS = 40
_BRACKETS = "Brackets hold 95% intervals for sampling error, not for error in the model."


class Table(NamedTuple):
    headings: list[str]
    rows: list[list[str]]


def _html(sentences: list[str], *tables: Table) -> str:
    return render("summary.html", sentences=sentences, tables=[t for t in tables if t.rows])


def runs_html(runs: xr.Dataset) -> str:
    """Nothing, for what has been reduced or cut down until it no longer holds whole runs."""
    needed = ("winner", "ending", "duration_s", "lost_units", "lost_vehicles", "lost_men")
    stocks = ("start_units", "start_vehicles", "start_men")
    if not all(name in runs and "seed" in runs[name].coords for name in needed):
        return ""
    if not {"side", "unit_type", "fate"} <= set(runs.dims) or not set(stocks) <= set(runs):
        return ""
    if not runs["winner"].size or runs["winner"].dtype.kind not in "UO":
        return ""
    if not set(runs["winner"].dims) <= {"point", "seed"}:
        return ""
    runs = with_seed_dimension(runs)
    if "point" in runs.dims:
        return _html(words.of_start(runs)) + _sweep_html(runs)
    if "picked" in runs.attrs or runs.sizes["seed"] == 1:
        return _list_html(runs)
    return _html(words.of_start(runs)) + summary_html(summarise(runs))


def _list_html(runs: xr.Dataset) -> str:
    """Run by run, for those of which rates and means would say nothing."""
    shown = runs.isel(seed=slice(MOST_ROWS))
    keys = [key for key in ("point", "seed", "winner", "ending", "duration_s") if key in runs]
    columns = {key: np.broadcast_to(shown[key], shown["seed"].shape) for key in keys}
    columns |= {f"losses.{side}": in_runs(shown, f"losses.{side}") for side in runs["side"].values}
    rows = [list(map(words.factor_value, row)) for row in zip(*columns.values(), strict=True)]
    sentences = [*words.of_start(runs), *_if_cut(runs.sizes["seed"])]
    return _html(sentences, Table(list(columns), rows))


def _if_cut(rows: int) -> list[str]:
    return [f"The first {MOST_ROWS} of {rows:,} are listed."] * (rows > MOST_ROWS)


def summary_html(summary: Summary) -> str:
    rows = [
        [
            side,
            *(f"{interval(getattr(lost, k).mean)} of {n:,.0f}" for k, n in lost.at_start.items()),
        ]
        for side, lost in summary.losses.items()
    ]
    table = Table(["mean losses", "units", "vehicles", "men"], rows)
    return _html([*words.of_summary(summary), _BRACKETS], table)


def workload_html(runs: xr.Dataset) -> str:
    """With the journal of the first run."""
    steps = journal(runs.isel(seed=[0]))
    rows = [
        [words.clock(each.time_s), each.side, each.step.replace("_", " "), f"{each.amount:,}"]
        for each in steps[:MOST_ROWS].itertuples()
    ]
    sentences = []
    if "tick_mean_s" in runs.attrs:
        least, mean, most = (1000 * runs.attrs[f"tick_{key}_s"] for key in ("min", "mean", "max"))
        sentences.append(
            f"A tick of {words.counted(runs.attrs['chunk'], 'run')} at once took {mean:,.2f} ms on"
            f" average, and from {least:,.2f} to {most:,.2f} ms."
        )
    if "over_budget_s" in runs and runs["over_budget_s"].any():
        sentences.append("At times, protected units alone exceeded the budget.")
    return _html(
        sentences + _if_cut(len(steps)),
        Table(["mean workload", *runs["side"].values], workload_rows(runs)),
        Table([f"journal of seed {runs['seed'].values[0]}", "side", "step", "amount"], rows),
    )


def _sweep_html(runs: xr.Dataset) -> str:
    shown, paths = runs.isel(point=slice(MOST_ROWS)), ["point", *factors_of(runs)]
    outcomes = {n: in_runs(shown, n) for n in headline_names(runs["side"].values.tolist())}
    rows = [
        [words.factor_value(shown[path].values[at]) for path in paths]
        + [interval(intervals.of_outcome(n, v[at]), outcome=n) for n, v in outcomes.items()]
        for at in range(shown.sizes["point"])
    ]
    points, seeds = (words.counted(runs.sizes[dim], dim) for dim in ("point", "seed"))
    sentences = [f"A sweep of {points}, on {seeds}.", *_if_cut(runs.sizes["point"]), _BRACKETS]
    return _html(sentences, Table([*paths, *outcomes], rows))


def comparison_html(found: Comparison) -> str:
    parts = {"mean": found.means, "difference": found.differences}
    tables = [
        Table(
            [heading, *found.means[BASELINE]],
            [[k, *(interval(e, outcome=n) for n, e in each.items())] for k, each in part.items()],
        )
        for heading, part in (parts | {"interaction": found.interactions}).items()
    ]
    return _html([f"{found.seeds:,} common seeds.", _BRACKETS], *tables)


def calibration_html(found: Calibration) -> str:
    sentences = [
        f"Fitted in {found.runs:,} runs. With these values the record is plausible."
        if found.fits
        else "No parameter values fit: even with the best, battles all but never look like the"
        " record.",
        *(
            f"The record does not determine {each.formula}, which keeps"
            f" {each.remaining_share:.0%} of its prior spread."
            for each in found.undetermined
        ),
    ]
    return _html(sentences, *calibration_tables(found))


def calibration_tables(found: Calibration) -> list[Table]:
    """The estimates, and the checks on fresh seeds."""
    estimates = [
        [path, f"{each.value:.4g}", f"{each.low:.4g} to {each.high:.4g}"]
        for path, each in found.estimates.items()
    ]
    checks = [
        [
            each.battle,
            each.outcome,
            " to ".join(f"{end:,.6g}" for end in sorted(set(each.recorded))),
            "{:,.2f} ({:,.1f} to {:,.1f})".format(*each.predicted),
            f"{each.tail_chance:.3f}",
        ]
        for each in found.checks
    ]
    return [
        Table(["parameter", "estimate", "90% interval"], estimates),
        Table(["on fresh seeds", "", "recorded", "mean (90% of battles)", "tail chance"], checks),
    ]
