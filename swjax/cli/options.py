"""Arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated, Any

import typer

from swjax.engine.battle import Battle
from swjax.scenario.errors import InputError, quoted
from swjax.scenario.loading import load
from swjax.scenario.reading import read_text

Scenario = Annotated[str, typer.Argument(help="A bundled scenario's name, or a YAML file.")]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="PATH=VALUE", help="Change a value, as if editing the file."),
]
Seeds = Annotated[str, typer.Option(metavar="N|A:B", help="Seeds 0 to N-1, or A to B-1.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace --out if it exists.")]
Overrides = Annotated[
    Path | None, typer.Option(metavar="FILE", help="YAML of paths and values to set.")
]
Posterior = Annotated[
    Path | None, typer.Option(metavar="FILE", help="CSV from which each seed takes a row.")
]
Chunk = Annotated[
    int | None, typer.Option(metavar="N", help="Runs that advance together. Changes no result.")
]
Out = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Save the runs: .parquet, .csv, .nc, or a study's folder."),
]
Device = Annotated[
    str | None, typer.Option(metavar="cpu|gpu", help="By default every GPU, or else the CPU.")
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run on the workers of a Dask scheduler.")
]
Outcomes = Annotated[
    list[str] | None,
    typer.Option("--of", metavar="OUTCOME", help="What to show, such as wins.SIDE."),
]
Outcome = Annotated[
    str,
    typer.Option("--of", metavar="OUTCOME", help="Such as wins.SIDE, losses.SIDE or duration_s."),
]


def load_with(
    scenario: str,
    settings: list[str] | None,
    overrides: Path | None = None,
    posterior: Path | None = None,
) -> Battle:
    """Load a scenario, and apply --overrides, --posterior and each --set, in that order."""
    changes = by_path("--set", settings)
    battle = load(scenario, overrides=overrides, posterior=posterior)
    return battle.set(changes) if changes else battle


def by_path(option: str, given: list[str] | None) -> dict[str, Any]:
    """The values of an option that is repeated as PATH=VALUE, read as YAML."""
    texts = texts_by_path(option, given)
    return {path: read_text(text, f"{option} {path}").data for path, text in texts.items()}


def texts_by_path(option: str, given: list[str] | None) -> dict[str, str]:
    """The same, as they were typed."""
    texts = {}
    for each in given or []:
        path, _, text = (part.strip() for part in each.partition("="))
        if not (path and text):
            raise InputError(
                f"{option} {quoted(each)}: write PATH=VALUE, as in weather.visibility_m=800"
            )
        if path in texts:
            raise InputError(f"{option} {path}: is given twice; keep one")
        texts[path] = text
    return texts
