"""`swjax gradient` and `swjax calibrate`."""

import dataclasses
from pathlib import Path
from typing import Annotated

import typer

from swjax.analysis import gradients
from swjax.analysis.calibration import fitting
from swjax.analysis.parameters import DEFAULT_STEP
from swjax.cli import options
from swjax.cli.reports import print_calibration
from swjax.cli.resuming import resumable
from swjax.cli.terminal import print_json, print_table, say
from swjax.ensemble.placement import running_on


def gradient(
    context: typer.Context,
    scenario: options.Scenario,
    of: options.Outcome,
    wrt: Annotated[
        list[str] | None,
        typer.Option(metavar="PATH", help="A parameter, or a pattern with *. By default, all."),
    ] = None,
    seeds: options.Seeds = str(gradients.DEFAULT_SEEDS),
    step: Annotated[
        float, typer.Option(help="Of differences, as a share of the value.")
    ] = DEFAULT_STEP,
    together: Annotated[
        int, typer.Option(metavar="N", help="Nudge N parameters at once: faster, but smoothed.")
    ] = 1,
    settings: options.Settings = None,
    overrides: options.Overrides = None,
    posterior: options.Posterior = None,
    chunk: options.Chunk = None,
    device: options.Device = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
) -> None:
    """Rank parameters by their effect on an outcome."""
    context.with_resource(running_on(device, scheduler))
    battle = options.load_with(scenario, settings, overrides, posterior)
    found = gradients.gradient(
        battle, of, wrt or None, seeds, step=step, together=together, chunk=chunk
    )
    if as_json:
        print_json([dataclasses.asdict(each) | {"effect": each.effect} for each in found])
        return
    say(
        f"Derivatives of the mean of {of}, with standard errors. The effect is that of one step up."
    )
    rows = [
        (
            each.path,
            each.method,
            f"{each.value:.4g}",
            f"{each.gradient:+.3g} +- {each.stderr:.2g}",
            f"{each.step:.3g}",
            f"{each.effect:+.3g}",
            "yes" if abs(each.gradient) > 2 * each.stderr else "no",
        )
        for each in found
        if each.informative
    ]
    if rows:
        print_table(
            ("parameter", "method", "value", "gradient", "step", "effect", "over 2 errors"),
            rows,
            left=2,
        )
    if doubtful := [(each.path, each.note) for each in found if not each.informative]:
        print_table(("uninformative", "because"), doubtful, left=2)


def calibrate(
    context: typer.Context,
    scenarios: Annotated[list[str], typer.Argument(help="Battles that share the parameters.")],
    observed: Annotated[
        list[Path], typer.Option(metavar="FILE", help="YAML or CSV; one for each battle, in order.")
    ],
    fit: Annotated[
        list[str], typer.Option(metavar="PATH=PRIOR", help="Bounds as 5..20, or a distribution.")
    ],
    model_error: Annotated[
        float, typer.Option(help="By how much, in logs, the model may miss an amount.")
    ] = fitting.DEFAULT_MODEL_ERROR,
    seeds: Annotated[
        int, typer.Option(help="For each step of the search.")
    ] = fitting.DEFAULT_SEEDS,
    draws: Annotated[int, typer.Option(help="Runs for the posterior.")] = fitting.DEFAULT_DRAWS,
    out: Annotated[
        Path,
        typer.Option(metavar="FOLDER", help="For the overrides, the posterior and the report."),
    ] = Path("calibration"),
    overwrite: options.Overwrite = False,
    settings: options.Settings = None,
    chunk: options.Chunk = None,
    device: options.Device = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
) -> None:
    """Fit parameters to what was recorded of one or more battles."""
    context.with_resource(running_on(device, scheduler))
    battles = [options.load_with(each, settings) for each in scenarios]
    with resumable(out):
        found = fitting.calibrate(
            battles,
            observed,
            options.by_path("--fit", fit),
            model_error=model_error,
            seeds=seeds,
            draws=draws,
            folder=out,
            overwrite=overwrite,
            chunk=chunk,
        )
    print_calibration(found, as_json)
    if not as_json:
        say(f"Saved to {out}: {', '.join(fitting.FILES)}.")
