"""`swjax sweep`, `swjax compare` and `swjax balance`."""

import dataclasses
from pathlib import Path
from typing import Annotated, Any

import typer

from swjax.analysis import balancing, comparison, indices, intervals, sweeps
from swjax.analysis.intervals import interval
from swjax.analysis.quantities import check_name, headline_names
from swjax.analysis.studies import run_study
from swjax.cli import options
from swjax.cli.reports import print_points
from swjax.cli.resuming import is_a_study, resumable
from swjax.cli.terminal import print_json, print_table, say
from swjax.engine.battle import Battle
from swjax.ensemble.placement import running_on
from swjax.ensemble.running import DEFAULT_SEEDS
from swjax.ensemble.storage import check_destination, save_runs
from swjax.scenario.distributions import is_distribution
from swjax.scenario.errors import InputError, quoted, unknown
from swjax.scenario.fields import spelt_as
from swjax.scenario.reading import read_text
from swjax.scenario.source import source_of

_DESIGNS = ("grid", "latin", "sobol", "saltelli")


def sweep(
    context: typer.Context,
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
    of: options.Outcomes = None,
    settings: options.Settings = None,
    overrides: options.Overrides = None,
    posterior: options.Posterior = None,
    chunk: options.Chunk = None,
    device: options.Device = None,
    scheduler: options.Scheduler = None,
    out: options.Out = None,
    overwrite: options.Overwrite = False,
    as_json: options.Json = False,
) -> None:
    """Run a battle at every point of a design."""
    context.with_resource(running_on(device, scheduler))
    battle = options.load_with(scenario, settings, overrides, posterior)
    sides = list(source_of(battle).scenario.sides)
    names = [check_name(name, sides) for name in of or headline_names(sides)]
    factors = {
        path: _factor(path, text) for path, text in options.texts_by_path("--vary", vary).items()
    }
    design = spelt_as(design, _DESIGNS)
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
    kind: Any = design if factors else "grid"
    given, wanted = factors or design, seeds or sweeps.DEFAULT_SEEDS
    how: dict[str, Any] = {"design": kind, "points": points, "chunk": chunk}
    if out and is_a_study(out):
        with resumable(out):
            study = run_study(battle, out, wanted, factors=given, overwrite=overwrite, **how)
            print_points(study, names, as_json)
        return
    if out:
        check_destination(out, overwrite=overwrite)
    runs = sweeps.sweep(battle, given, wanted, **how)
    try:
        if out:
            save_runs(runs, out, overwrite=overwrite)
    finally:
        print_points(runs, names, as_json)


def _factor(path: str, text: str) -> Any:
    """A range or a distribution, or else a list of choices."""
    choices = read_text(f"[{text}]", f"--vary {path}").data
    return choices[0] if len(choices) == 1 and is_distribution(choices[0]) else choices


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
    context: typer.Context,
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
    of: options.Outcomes = None,
    settings: options.Settings = None,
    overrides: options.Overrides = None,
    posterior: options.Posterior = None,
    chunk: options.Chunk = None,
    device: options.Device = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
) -> None:
    """Run variants on common seeds, and give their paired differences."""
    if bool(other) == bool(change):
        raise InputError("give either a second scenario, or --change PATH=VALUE")
    context.with_resource(running_on(device, scheduler))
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
