"""`swjax replay` and `swjax report`."""

import enum
from pathlib import Path
from typing import Annotated

import typer
import xarray as xr

from swjax.analysis import gradients, picking
from swjax.analysis.calibration.fitting import open_calibration
from swjax.cli import options
from swjax.cli.terminal import say
from swjax.ensemble import running
from swjax.ensemble.recording import record
from swjax.ensemble.refighting import only_run
from swjax.ensemble.storage import battle_of, holds_runs, open_runs, replacing, write_csv
from swjax.scenario.errors import InputError
from swjax.view import saving, tracks, words

Source = Annotated[
    str, typer.Argument(help="A bundled scenario's name, a YAML file, or saved runs.")
]
Point = Annotated[int | None, typer.Option(metavar="K", help="A point of a saved sweep.")]


class Pick(enum.StrEnum):
    MEDIAN = "median"
    LOWEST = "lowest"
    HIGHEST = "highest"
    UPSET = "upset"


def replay(
    source: Source,
    out: Annotated[
        Path, typer.Option(metavar="FILE", help="An .html page, a .png, a .gif or a .geojson.")
    ],
    seed: Annotated[
        int | None, typer.Option(metavar="K", help="For a scenario, 0 by default.")
    ] = None,
    pick: Annotated[
        Pick | None,
        typer.Option(case_sensitive=False, help="Choose among runs, in place of --seed."),
    ] = None,
    of: Annotated[str | None, typer.Option(metavar="OUTCOME", help="What --pick goes by.")] = None,
    seeds: Annotated[
        str | None,
        typer.Option(metavar="N|A:B", help="Of a scenario, for --pick; 1024 by default."),
    ] = None,
    point: Point = None,
    row: Annotated[
        int | None, typer.Option(metavar="N", help="A row of the saved runs, counted from 0.")
    ] = None,
    at_s: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", help="The still's moment, or the page's first."),
    ] = None,
    view: Annotated[
        str | None, typer.Option(metavar="SIDE", help="Show what this side believes.")
    ] = None,
    every_s: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="Keep a frame only this often.")
    ] = None,
    events: Annotated[
        Path | None, typer.Option(metavar="FILE.csv", help="Save the events.")
    ] = None,
    settings: options.Settings = None,
    overrides: options.Overrides = None,
    posterior: options.Posterior = None,
    overwrite: options.Overwrite = False,
) -> None:
    """Fight one seed again, and write a replay of it."""
    saving.check_file(out, saving.REPLAY_SUFFIXES, overwrite=overwrite)
    if events:
        saving.check_file(events, (".csv",), overwrite=overwrite)
        if events.resolve() == Path(source).resolve():
            raise InputError(f"{events}: holds the runs; save the events under another name")
    if sum(each is not None for each in (seed, pick, row)) > 1:
        raise InputError("give only one of --seed, --pick and --row")
    if (seeds and not pick) or (of and pick in (None, Pick.UPSET)):
        raise InputError("--seeds goes with --pick, and --of with its median, lowest or highest")
    as_tracks, is_saved = out.suffix.lower() == tracks.SUFFIX, holds_runs(Path(source))
    if as_tracks and not is_saved:
        battle = options.load_with(source, settings, overrides, posterior)
        tracks.check_exportable(battle, at_s, view)
    if pick or is_saved:
        runs = _runs(source, point, seeds, settings, overrides, posterior)
        runs = _picked(runs, pick, of) if pick else runs if row is None else _row(runs, row)
        if as_tracks and is_saved:
            tracks.check_exportable(battle_of(only_run(runs, seed)), at_s, view)
        recording, proof = record(runs, seed, every_s=every_s), " It matches the run's."
    elif point is None and row is None:
        battle = options.load_with(source, settings, overrides, posterior)
        recording, proof = record(battle, seed, every_s=every_s), ""
    else:
        raise InputError("--point and --row choose among saved runs; give their file")

    saving.save_replay(recording, out, time_s=at_s, view=view, overwrite=overwrite)
    if events:
        with replacing(events) as draft:
            write_csv(recording.events, draft)
    say(
        f"Seed {recording.seed}. {words.of_recording(recording)}",
        f"Its fingerprint is {recording.fingerprint}.{proof}",
        *(f"Only 1 {kind} event in {n} is kept." for kind, n in recording.thinned.items()),
        f"Saved to {' and '.join(str(each) for each in (out, events) if each)}.",
    )


def _runs(
    source: str,
    point: int | None,
    seeds: str | None,
    settings: list[str] | None,
    overrides: Path | None,
    posterior: Path | None,
) -> xr.Dataset:
    """Those that are saved, or else new ones of a scenario."""
    if not holds_runs(Path(source)):
        if point is not None:
            raise InputError("--point chooses within a saved sweep; give its file")
        battle = options.load_with(source, settings, overrides, posterior)
        return running.run(battle, seeds or running.DEFAULT_SEEDS)
    if seeds or settings or overrides or posterior:
        raise InputError(f"{source}: saved runs keep their own seeds and settings; give none")
    runs = open_runs(source)
    if point is None:
        return runs
    if "point" not in runs.dims or point not in runs["point"].values:
        raise InputError(f"{source}: has no point {point}")
    return runs.sel(point=point)


def _row(runs: xr.Dataset, row: int) -> xr.Dataset:
    if not 0 <= row < runs["fingerprint"].size:
        raise InputError(f"--row: must be from 0 to {runs['fingerprint'].size - 1:,}, not {row}")
    point, seed = divmod(row, runs.sizes["seed"])
    return runs.isel(point=point, seed=seed) if "point" in runs.dims else runs.isel(seed=seed)


def _picked(runs: xr.Dataset, pick: Pick, of: str | None) -> xr.Dataset:
    if "point" in runs.dims:
        raise InputError("runs are picked within one point of a sweep; add --point K")
    if pick == Pick.MEDIAN:
        return picking.median_run(runs, of)
    if pick != Pick.UPSET:
        return picking.extreme_runs(runs, of).isel(seed=int(pick == Pick.HIGHEST))
    found = picking.upsets(runs)
    if not found.sizes["seed"]:
        raise InputError("no side wins rarely among these runs; try more seeds, or --pick lowest")
    return picking.median_run(found)


def report(
    source: Source,
    out: Annotated[Path, typer.Option(metavar="FILE.html", help="The page to write.")],
    seeds: Annotated[
        str | None, typer.Option(metavar="N|A:B", help="Of a scenario; 1024 by default.")
    ] = None,
    point: Point = None,
    of: Annotated[
        str | None, typer.Option(metavar="OUTCOME", help="Add a tornado chart of its gradients.")
    ] = None,
    wrt: Annotated[
        list[str] | None, typer.Option(metavar="PATH", help="Parameters or patterns for --of.")
    ] = None,
    calibration: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Add what swjax calibrate saved.")
    ] = None,
    settings: options.Settings = None,
    overrides: options.Overrides = None,
    posterior: options.Posterior = None,
    overwrite: options.Overwrite = False,
) -> None:
    """Write one page of plots and plain sentences on some runs, or on a sweep."""
    saving.check_file(out, (".html",), overwrite=overwrite)
    if bool(of) != bool(wrt):
        raise InputError("a tornado chart takes both --of OUTCOME and --wrt PATH")
    fitted = open_calibration(calibration) if calibration else None
    runs, found = _runs(source, point, seeds, settings, overrides, posterior), {}
    if of:
        same_seeds = runs["seed"].values[: gradients.DEFAULT_SEEDS]
        found[of] = gradients.gradient(battle_of(runs), of, wrt, same_seeds)
    saving.save_report(runs, out, gradients=found, calibration=fitted, overwrite=overwrite)
    say(f"Saved to {out}.")
