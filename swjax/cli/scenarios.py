"""Commands about scenario files."""

from pathlib import Path
from typing import Annotated, Any

import typer

from swjax.cli import options
from swjax.cli.terminal import print_json, print_table, say
from swjax.ensemble.importing import import_scenario
from swjax.scenario.census import take_census
from swjax.scenario.library import bundled_scenarios
from swjax.scenario.reading import read_file
from swjax.scenario.source import source_of, validated
from swjax.scenario.validation import json_schema
from swjax.view.saving import check_file, write_file


def scenarios(as_json: options.Json = False) -> None:
    """List the bundled scenarios."""
    entries: list[dict[str, Any]] = []
    for name, path in bundled_scenarios().items():
        scenario = validated(name, read_file(path)).scenario
        units = sum(side.units.total() for side in take_census(scenario).values())
        about = scenario.about.model_dump(include={"title", "historical_winner"}, exclude_none=True)
        entries.append({"name": name, "path": str(path), "units": units} | about)
    if as_json:
        print_json(entries)
    else:
        rows = [(each["name"], each["title"], f"{each['units']:,}") for each in entries]
        print_table(("name", "title", "units"), rows, left=2)


def check(
    scenario: options.Scenario,
    settings: options.Settings = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE.png", help="Draw the map and the deployment.")
    ] = None,
    overwrite: options.Overwrite = False,
    as_json: options.Json = False,
) -> None:
    """Validate a scenario, total its men and vehicles, and draw its map."""
    battle = options.load_with(scenario, settings)
    source = source_of(battle)
    if out:
        from swjax.view.maps import map_as_png  # only now, for Matplotlib is slow to import

        check_file(out, (".png",), overwrite=overwrite)
        write_file(out, map_as_png(battle))
    census = take_census(source.scenario)
    counts = {
        name: {"units": side.units, "vehicles": side.vehicles, "men": side.men}
        for name, side in census.items()
    }
    if as_json:
        totals = {name: {k: v.total() for k, v in side.items()} for name, side in counts.items()}
        print_json({"name": source.name, "sides": totals})
        return
    say(f"{scenario} is valid.")
    if source.is_uncertain:
        say(f"Totals are at the medians of: {', '.join(source.uncertainty.paths)}.")
    for name, side in counts.items():
        rows = [(kind, *(f"{each[kind]:,}" for each in side.values())) for kind in side["units"]]
        print_table((name, *side), [*rows, ("total", *(f"{c.total():,}" for c in side.values()))])
    if out:
        say("", f"Drew the map in {out}.")


def import_(
    scenario: Annotated[Path, typer.Argument(help="A scenario.yaml of Stochastic Warfare.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The native scenario to write.")],
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Its data folder, if that is elsewhere.")
    ] = None,
    matches: Annotated[
        Path | None, typer.Option(metavar="FILE", help="YAML of equipment names and their ids.")
    ] = None,
    overwrite: options.Overwrite = False,
    as_json: options.Json = False,
) -> None:
    """Convert a scenario of Stochastic Warfare, and say what changed."""
    report = import_scenario(scenario, out, data=data, matches=matches, overwrite=overwrite)
    if as_json:
        print_json(vars(report) | {"matched": [each._asdict() for each in report.matched]})
        return
    rows = [(each.name, each.entry or "-", *each[2:]) for each in report.matched]
    print_table(("equipment", "matched", "by", ""), rows, left=4)
    for heading, notes in (("Changed:", report.changed), ("Left out:", report.left_out)):
        say("", heading, *(f"- {note}" for note in notes or ["Nothing."]))
    if doubtful := sum(each.by in ("weak", "nothing") for each in report.matched):
        say("", f"Weak or missing matches: {doubtful}. Check them, and correct any with --matches.")
    say("", f"Saved to {out}.")


def schema() -> None:
    """Print the JSON Schema of scenario files, for editors."""
    print_json(json_schema())
