"""`swjax run` and `swjax resume`."""

from pathlib import Path
from typing import Annotated

import typer

from swjax.analysis import precision
from swjax.analysis.calibration import fitting, journal
from swjax.analysis.quantities import check_name, headline_names
from swjax.analysis.studies import run_study
from swjax.cli import options
from swjax.cli.reports import print_calibration, print_points, print_runs
from swjax.cli.resuming import is_a_study, resumable
from swjax.cli.terminal import say
from swjax.ensemble import running
from swjax.ensemble.placement import running_on
from swjax.ensemble.storage import check_destination, save_runs
from swjax.ensemble.study import writing
from swjax.ensemble.study.manifest import read_manifest
from swjax.scenario.errors import InputError


def run(
    context: typer.Context,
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
    device: options.Device = None,
    scheduler: options.Scheduler = None,
    out: options.Out = None,
    overwrite: options.Overwrite = False,
    as_json: options.Json = False,
) -> None:
    """Fight a battle once for each seed, and summarise the outcomes."""
    context.with_resource(running_on(device, scheduler))
    battle = options.load_with(scenario, settings, overrides, posterior)
    wanted = seeds or (precision.DEFAULT_MOST_SEEDS if until else running.DEFAULT_SEEDS)
    if out and is_a_study(out):
        if until:
            raise InputError("--until saves to a file; a study grows by swjax resume --seeds")
        with resumable(out):
            print_runs(run_study(battle, out, wanted, overwrite=overwrite, chunk=chunk), as_json)
    else:
        if out:
            check_destination(out, overwrite=overwrite)
        if until:
            runs = precision.run_until(battle, _half_widths(until), wanted, chunk=chunk)
        else:
            runs = running.run(battle, wanted, chunk=chunk)
        try:  # a failure to save or to print must not cost the other
            if out:
                save_runs(runs, out, overwrite=overwrite)
        finally:
            print_runs(runs, as_json)
    if out and not as_json:
        say(f"Saved to {out}.")


def _half_widths(until: list[str]) -> dict[str, float]:
    try:
        return {name: float(width) for name, _, width in (each.rpartition("=") for each in until)}
    except ValueError:
        raise InputError("--until: write OUTCOME=HALF_WIDTH, as in wins.SIDE=0.01") from None


def resume(
    folder: Annotated[Path, typer.Argument(help="Of a study or a calibration.")],
    seeds: Annotated[
        str | None, typer.Option(metavar="N|A:B", help="Add those of these that a study lacks.")
    ] = None,
    of: options.Outcomes = None,
    chunk: options.Chunk = None,
    device: options.Device = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
) -> None:
    """Finish an interrupted study or calibration, or give a study more seeds."""
    is_calibration = journal.is_unfinished(folder) or (folder / fitting.FILES[-1]).is_file()
    with running_on(device, scheduler), resumable(folder):
        if is_calibration:
            if seeds or of:
                raise InputError(f"{folder}: holds a calibration, which takes no --seeds or --of")
            print_calibration(fitting.resume_calibration(folder, chunk=chunk), as_json)
            return
        manifest = read_manifest(folder)
        if of and not manifest.design:
            raise InputError(f"{folder}: is not a sweep, so it takes no --of")
        names = [check_name(name, manifest.sides) for name in of or headline_names(manifest.sides)]
        study = writing.resume(folder, seeds, chunk=chunk)
        print_points(study, names, as_json) if study.design else print_runs(study, as_json)
