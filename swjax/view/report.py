"""The report: one page of sentences, plots, and the way to make the runs again."""

import json
import re
import tempfile
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import xarray as xr

from swjax.analysis.calibration.fitting import Calibration
from swjax.analysis.gradients import Gradient
from swjax.analysis.picking import median_run, upsets
from swjax.analysis.quantities import in_runs
from swjax.engine.rules import Rules
from swjax.engine.tick import RULES_VERSION
from swjax.ensemble.storage import battle_of, save_runs
from swjax.ensemble.table import factors_of, with_seed_dimension
from swjax.scenario.errors import InputError
from swjax.scenario.source import source_of
from swjax.view import experiment_plots, maps, outcome_plots, tables, words
from swjax.view.figures import PLOT_INCHES, png
from swjax.view.pages import render

_MOST_FACTORS = 6


class Picture(NamedTuple):
    description: str
    png: bytes
    is_wide: bool


class Section(NamedTuple):
    heading: str
    sentences: Sequence[str] = ()
    pictures: Sequence[Picture] = ()
    tables_html: str = ""


def _picture(draw: Callable[..., Any], inches: tuple[float, float] = PLOT_INCHES) -> Picture:
    titles: list[str] = []
    content = png(lambda ax: titles.append(draw(ax=ax).get_title("left")), inches, 120)
    return Picture(titles[0].replace(r"\$", "$"), content, inches != PLOT_INCHES)


def report_page(
    runs: xr.Dataset,
    recorded: Mapping[str, Any] | None,
    gradients: Mapping[str, Sequence[Gradient]],
    calibration: Calibration | None,
    rules: Rules | None,
    progress: bool,
) -> str:
    runs = with_seed_dimension(runs)
    if "picked" in runs.attrs:
        raise InputError("picked runs are no fair sample; replay them, and report on the whole")
    spans, is_sweep = words.recorded_spans(runs, recorded), "point" in runs.dims
    first = runs.isel(point=0) if is_sweep else runs
    # The map needs none of the user's own code, but fighting the runs again does.
    can_refight = runs.attrs["rules_version"] == RULES_VERSION and (
        rules is not None or "own_rules" not in runs.attrs
    )
    battle = battle_of(first.assign_attrs(own_rules=""))
    inches = maps.map_inches(battle)
    ground = [_picture(partial(maps.battle_map, battle), inches)]
    if is_sweep:
        sections = [_sweep(runs), Section("The ground, at the sweep's first point", (), ground)]
    else:
        if can_refight:
            ground.append(
                _picture(partial(maps.loss_map, runs, rules=rules, progress=progress), inches)
            )
        ground += [
            _picture(partial(maps.field_of_view, battle, s), inches) for s in runs["side"].values
        ]
        sections = [*_one_battle(runs, spans), Section("The ground", (), ground), _workload(runs)]
    sections += [_gradients(name, found) for name, found in gradients.items()]
    sections += [_calibration(calibration)] if calibration else []
    return render(
        "report.html",
        title=words.title_of(source_of(battle)),
        about=source_of(battle).scenario.about,
        sections=sections,
        **_reproduction(runs),
    )


def _one_battle(runs: xr.Dataset, spans: words.Spans) -> list[Section]:
    sides, odd_seeds = runs["side"].values.tolist(), upsets(runs)["seed"].values
    sentences = [*words.of_kills(runs), *words.against_the_record(runs, spans)]
    sentences.append(f"The most ordinary run is seed {median_run(runs)['seed'].item()}.")
    if len(odd_seeds):
        listed = ", ".join(map(str, odd_seeds[:5]))
        sentences.append(f"The underdog won {len(odd_seeds):,}; see seed {listed}.")
    names = dict.fromkeys(["duration_s", *(f"losses.{side}" for side in sides), *spans])
    plots = [
        partial(outcome_plots.distribution, runs, "winner"),
        *(
            partial(outcome_plots.distribution, runs, n, recorded=spans.get(n, False))
            for n in names
        ),
        partial(outcome_plots.strength, runs),
        *(partial(outcome_plots.kills, runs, side) for side in sides),
    ]
    return [
        Section("What happened", sentences, (), tables.runs_html(runs)),
        Section("Outcomes", (), list(map(_picture, plots))),
    ]


def _workload(runs: xr.Dataset) -> Section:
    sides = runs["side"].values if "tier_units" in runs else ()
    pictures = [_picture(partial(outcome_plots.tiers, runs, side)) for side in sides]
    return Section("Workload", (), pictures, tables.workload_html(runs))


def _sweep(runs: xr.Dataset) -> Section:
    sides, paths = runs["side"].values.tolist(), factors_of(runs)
    names = [f"wins.{sides[0]}", *(f"losses.{side}" for side in sides), "duration_s"]
    plots = [
        partial(experiment_plots.sweep_curve, runs, name, path)
        for path in paths[:_MOST_FACTORS]
        for name in names
    ]
    plots += [partial(experiment_plots.sweep_heat_map, runs, n) for n in names if len(paths) > 1]
    sentences = []
    for name in names:
        means = in_runs(runs, name).mean(1)
        shown = words.time_in_words if name == "duration_s" else "{:.3g}".format
        low, high = (
            f"{shown(means[at])} at point {runs['point'].values[at]}"
            for at in (means.argmin(), means.argmax())
        )
        what = f"The mean {words.outcome_in_words(name)}"
        is_constant = not np.ptp(means)
        sentences.append(
            f"{what} is {shown(means[0])} throughout."
            if is_constant
            else f"{what} goes from {low} to {high}."
        )
    if len(paths) > _MOST_FACTORS:
        sentences.append(f"Only the first {_MOST_FACTORS} factors are plotted.")
    return Section("What happened", sentences, list(map(_picture, plots)), tables.runs_html(runs))


def _gradients(name: str, found: Sequence[Gradient]) -> Section:
    heading, informative = f"Gradients of {name}", [each for each in found if each.informative]
    if not informative:
        return Section(heading, ["None is informative with these seeds."])
    clear = sum(abs(each.gradient) > 2 * each.stderr for each in informative)
    inches = experiment_plots.bar_inches(min(len(informative), 15))
    return Section(
        heading,
        [f"Of {len(found):,} parameters, {clear:,} have an effect of over two standard errors."],
        [_picture(partial(experiment_plots.tornado, found), inches)],
    )


def _calibration(found: Calibration) -> Section:
    plots = [partial(experiment_plots.calibration_trace, found)]
    plots += [partial(experiment_plots.posterior, found, path) for path in found.estimates]
    return Section("Calibration", (), list(map(_picture, plots)), tables.calibration_html(found))


def _as_parquet(runs: xr.Dataset) -> bytes:
    """The first run, for the sake of the battle that is saved with it."""
    first = runs.isel(seed=[0], point=0, missing_dims="ignore")
    with tempfile.TemporaryDirectory() as folder:
        save_runs(first.drop_vars("changes", errors="ignore"), path := Path(folder, "run.parquet"))
        return path.read_bytes()


def _reproduction(runs: xr.Dataset) -> dict[str, Any]:
    """The files and the commands that give the same runs."""
    stem = re.sub(r"\W", "_", runs.attrs["scenario_name"])
    files, seeds = {f"{stem}.yaml": runs.attrs["scenario"].encode()}, runs["seed"].values.tolist()
    is_span = seeds == list(range(seeds[0], seeds[0] + len(seeds)))
    is_custom, battle = "own_rules" in runs.attrs or "start" in runs.attrs, f'"{stem}.yaml"'
    if is_custom:
        files = {f"{stem}.parquet": _as_parquet(runs)}
        rules = ", rules=your_battle.rules" * ("own_rules" in runs.attrs)
        battle = f'swjax.battle_of(swjax.open_runs("{stem}.parquet"){rules})'
    if is_custom or "changes" in runs or not is_span:
        design = list(map(json.loads, runs["changes"].values.flat)) if "changes" in runs else [{}]
        files["design.json"] = json.dumps({"factors": design, "seeds": seeds}).encode()
        commands = (
            f"import json, swjax\nbattle = {battle}\n"
            'runs = swjax.sweep(battle, **json.load(open("design.json")))'
        )
    else:
        commands = (
            f"swjax run {stem}.yaml --seeds {seeds[0]}:{seeds[-1] + 1} --out runs.parquet\n"
            f"swjax replay runs.parquet --seed {median_run(runs)['seed'].item()} --out replay.html"
        )
    return {
        "files": files,
        "commands": commands,
        "first_seed": seeds[0],
        "first_fingerprint": runs["fingerprint"].values.flat[0],
        "rules_version": runs.attrs["rules_version"],
        "own_rules": runs.attrs.get("own_rules", ""),
        "versions": json.loads(runs.attrs["versions"]),
    }
