"""`swjax sweep`, `swjax compare` and `swjax balance`."""

import dataclasses
from pathlib import Path
from typing import Annotated, Any

import typer
import xarray as xr

from swjax.analysis import balancing, comparison, indices, intervals, sweeps
from swjax.analysis.intervals import interval
from swjax.analysis.quantities import check_name, headline_names, in_runs
from swjax.cli import options
from swjax.cli.terminal import print_json, print_table, say
from swjax.engine.battle import Battle
from swjax.ensemble.running import DEFAULT_SEEDS
from swjax.ensemble.storage import check_destination, save_runs
from swjax.ensemble.table import factors_of
from swjax.scenario.distributions import is_distribution
from swjax.scenario.errors import InputError, quoted, unknown
from swjax.scenario.reading import read_text
from swjax.scenario.source import source_of
from swjax.view.words import factor_value

Outcomes = Annotated[
    list[str] | None,
    typer.Option("--of", metavar="OUTCOME", help="What to show, such as wins.SIDE."),
]

_DESIGNS = ("grid", "latin", "sobol", "saltelli")
_MOST_ROWS = 50


def sweep(
    scenario: options.Scenario,
    vary: Annotated[
        list[str] | None,
        typer.Option(metavar="PATH=VALUES", help="Choices as 5,10,20, or a range as 5..20."),
    ] = None,
    design: Annotated[
        str,
        typer.Option(help="grid, latin, sobol, saltelli (for sensitivity indices), or a CSV file."),
    ] = "grid",
    points: Annotated[int | None, typer.Option(help="Of a sampled design.")] = None,
    seeds: Annotated[
        str | None, typer.Option(metavar="N|A:B", help="For each point; 128 by default.")
    ] = None,
    of: Outcomes = None,
    settings: options.Settings = None,
    overrides: options.Overrides = None,
    posterior: options.Posterior = None,
    chunk: options.Chunk = None,
    out: options.Out = None,
    overwrite: options.Overwrite = False,
    as_json: options.Json = False,
) -> None:
    """Run a battle at every point of a design."""
    battle = options.load_with(scenario, settings, overrides, posterior)
    sides = list(source_of(battle).scenario.sides)
    names = [check_name(name, sides) for name in of or headline_names(sides)]
    factors = {
        path: _factor(path, text) for path, text in options.texts_by_path("--vary", vary).items()
    }
    if design not in _DESIGNS and not Path(design).suffix:
        raise InputError(unknown("design", design, _DESIGNS))
    if bool(factors) != (design in _DESIGNS):
        raise InputError("give either --vary PATH=VALUES for each factor, or --design FILE.csv")
    if design == "saltelli":
        if len(of or ()) != 1 or seeds or out:
            raise InputError(
                "--design saltelli takes one --of and --points, but no --seeds or --out"
            )
        _indices(battle, factors, names[0], points, chunk, as_json)
        return
    if out:
        check_destination(out, overwrite=overwrite)
    kind: Any = design if factors else "grid"
    runs = sweeps.sweep(
        battle,
        factors or design,
        seeds or sweeps.DEFAULT_SEEDS,
        design=kind,
        points=points,
        chunk=chunk,
    )
    try:
        if out:
            save_runs(runs, out, overwrite=overwrite)
    finally:
        _print_points(runs, names, as_json)


def _factor(path: str, text: str) -> Any:
    """A range or a distribution, or else a list of choices."""
    choices = read_text(f"[{text}]", f"--vary {path}").data
    return choices[0] if len(choices) == 1 and is_distribution(choices[0]) else choices


def _print_points(runs: xr.Dataset, names: list[str], as_json: bool) -> None:
    paths = factors_of(runs)
    factors, outcomes = (
        {p: runs[p].values.tolist() for p in paths},
        {n: in_runs(runs, n) for n in names},
    )
    count = runs.sizes["point"]
    points = [
        (
            {path: values[at] for path, values in factors.items()},
            {name: intervals.of_outcome(name, values[at]) for name, values in outcomes.items()},
        )
        for at in range(count if as_json else min(count, _MOST_ROWS))
    ]
    if as_json:
        about = {key: runs.attrs[key] for key in ("unit_ticks", "backend", "compile_s", "run_s")}
        listed = [{"factors": where, "outcomes": found} for where, found in points]
        print_json({"runs": count * runs.sizes["seed"], **about, "points": listed})
        return
    say(f"{count:,} points of {runs.sizes['seed']:,} runs each, with 95% confidence intervals.")
    rows = [
        (
            *map(factor_value, where.values()),
            *(interval(e, outcome=n) for n, e in found.items()),
        )
        for where, found in points
    ]
    print_table((*paths, *names), rows, left=len(paths))
    if count > _MOST_ROWS:
        say(f"and {count - _MOST_ROWS:,} more; --out and --json give them all.")
    if cut_off := int((runs["ending"] == "time").sum()):
        say("", f"The time limit cut off {cut_off:,} runs, whose durations are lower bounds.")


def _indices(
    battle: Battle,
    factors: dict[str, Any],
    name: str,
    points: int | None,
    chunk: int | None,
    as_json: bool,
) -> None:
    found = indices.sobol_indices(
        battle, factors, name, indices.DEFAULT_POINTS if points is None else points, chunk=chunk
    )
    if as_json:
        print_json(dataclasses.asdict(found))
        return
    say(f"Shares of the variance of {name}, from {found.runs:,} runs, with 95% intervals.")
    rows = [
        (path, *(interval(each[path], 100, "%") for each in (found.first_order, found.total)))
        for path in sorted(factors, key=found.total.__getitem__, reverse=True)
    ]
    print_table(
        ("factor", "alone", "in total"), [*rows, ("noise", "", interval(found.noise, 100, "%"))]
    )


def compare(
    scenario: options.Scenario,
    other: Annotated[
        str | None, typer.Argument(help="A second scenario with the same sides.")
    ] = None,
    change: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PATH=VALUE", help="A variant. Several are tried in every combination."
        ),
    ] = None,
    seeds: options.Seeds = str(DEFAULT_SEEDS),
    of: Outcomes = None,
    settings: options.Settings = None,
    overrides: options.Overrides = None,
    posterior: options.Posterior = None,
    chunk: options.Chunk = None,
    as_json: options.Json = False,
) -> None:
    """Run variants on common seeds, and give their paired differences."""
    if bool(other) == bool(change):
        raise InputError("give either a second scenario, or --change PATH=VALUE")
    battle = options.load_with(scenario, settings, overrides, posterior)
    texts, values = options.texts_by_path("--change", change), options.by_path("--change", change)
    named = {f"{path}={text}": {path: values[path]} for path, text in texts.items()}
    variants = options.load_with(other, settings, overrides, posterior) if other else named
    found = comparison.compare(battle, variants, seeds, of=of, chunk=chunk)
    if as_json:
        print_json(dataclasses.asdict(found))
        return
    say(f"{found.seeds:,} common seeds. Brackets hold 95% confidence intervals.")
    tables = {
        "mean": found.means,
        "difference from the baseline": found.differences,
        "interaction": found.interactions,
    }
    for heading, table in tables.items():
        if rows := [
            (label, *(interval(e, outcome=n) for n, e in each.items()))
            for label, each in table.items()
        ]:
            print_table((heading, *found.means[comparison.BASELINE]), rows)


def balance(
    units: Annotated[list[str], typer.Argument(help="Unit types from the catalogue.")],
    counts: Annotated[str, typer.Option(metavar="N:M,...", help="How many on each side.")] = "4:4",
    candidate: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Catalogue entries to try beside the default."),
    ] = None,
    range_m: Annotated[
        float, typer.Option(help="Between the lines at the start.")
    ] = balancing.DEFAULT_RANGE_M,
    seeds: options.Seeds = str(sweeps.DEFAULT_SEEDS),
    chunk: options.Chunk = None,
    as_json: options.Json = False,
) -> None:
    """Tabulate N of each unit type against M of each other."""
    try:
        pairs = [
            (int(first), int(second))
            for first, second in (each.split(":") for each in counts.split(","))
        ]
    except ValueError:
        raise InputError(f"--counts: write pairs such as 4:4,4:8, not {quoted(counts)}") from None
    table = balancing.balance(
        units, pairs, seeds, candidate=candidate, range_m=range_m, chunk=chunk
    )
    if as_json:
        print_json(table.to_dict("records"))
        return
    rows = [
        (
            f"{row.first_count} {row.first}",
            f"{row.second_count} {row.second}",
            row.catalogue,
            interval(
                intervals.Estimate(row.first_wins, row.first_wins_low, row.first_wins_high),
                100,
                "%",
            ),
            f"{row.second_wins:.1%}",
            f"{row.first_survivors:.1f} and {row.second_survivors:.1f}",
            f"{'at least ' * (row.cut_off_share > 0)}{row.duration_s / 60:.1f}",
        )
        for row in table.itertuples()
    ]
    print_table(
        ("first", "second", "catalogue", "first wins", "second wins", "survivors", "minutes"),
        rows,
        left=3,
    )
