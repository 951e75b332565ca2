"""`swjax gradient` and `swjax calibrate`."""

import dataclasses
from pathlib import Path
from typing import Annotated

import typer

from swjax.analysis import gradients
from swjax.analysis.calibration import fitting
from swjax.analysis.parameters import DEFAULT_STEP
from swjax.cli import options
from swjax.cli.terminal import print_json, print_table, say
from swjax.view.tables import calibration_tables


def gradient(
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
    as_json: options.Json = False,
) -> None:
    """Rank parameters by their effect on an outcome."""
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
    as_json: options.Json = False,
) -> None:
    """Fit parameters to what was recorded of one or more battles."""
    battles = [options.load_with(each, settings) for each in scenarios]
    fitting.check_folder(out, overwrite=overwrite)
    priors = options.by_path("--fit", fit)
    found = fitting.calibrate(
        battles, observed, priors, model_error=model_error, seeds=seeds, draws=draws, chunk=chunk
    )
    try:
        found.save(out, overwrite=overwrite)
    finally:
        print_json(found.report()) if as_json else _print_calibration(found)
    if not as_json:
        say(f"Saved to {out}: {', '.join(fitting.FILES)}.")


def _print_calibration(found: fitting.Calibration) -> None:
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
