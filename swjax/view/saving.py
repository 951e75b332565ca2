"""Writing replays and reports. Matplotlib is imported only for those that need it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import xarray as xr

from swjax.analysis.calibration.fitting import Calibration
from swjax.analysis.gradients import Gradient
from swjax.engine.rules import Rules
from swjax.ensemble.recording import Recording
from swjax.ensemble.storage import check_writable, replacing
from swjax.scenario.errors import InputError
from swjax.scenario.loading import File
from swjax.view import tracks
from swjax.view.replay import replay_page

REPLAY_SUFFIXES = (".html", ".png", ".gif", tracks.SUFFIX)


def check_file(path: Path, suffixes: Sequence[str], *, overwrite: bool) -> None:
    """Refuse a place that cannot be written to, before any work is spent."""
    if path.suffix.lower() not in suffixes:
        raise InputError(f"{path}: end the name with {' or '.join(suffixes)}")
    check_writable(path, overwrite=overwrite)


def write_file(path: Path, content: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content)


def save_replay(
    recording: Recording,
    path: File,
    *,
    time_s: float | None = None,
    view: str | None = None,
    overwrite: bool = False,
) -> None:
    """Write a page (.html), a still (.png), an animation (.gif) or tracks and losses (.geojson).

    `time_s` is the still's moment, or where the page opens. `view` names a side whose beliefs
    are shown in place of the truth.
    """
    path = Path(path)
    check_file(path, REPLAY_SUFFIXES, overwrite=overwrite)
    if path.suffix.lower() == ".html":
        write_file(path, replay_page(recording, time_s, view).encode())
        return
    if path.suffix.lower() == tracks.SUFFIX:
        tracks.check_exportable(recording.battle, time_s, view)
        write_file(path, tracks.as_geojson(recording).encode())
        return
    from swjax.view import moments

    if path.suffix.lower() == ".png":
        write_file(path, moments.still(recording, time_s, view))
    elif time_s is None:
        write_file(path, moments.animation(recording, view))
    else:
        raise InputError("a GIF shows the whole run; give a time only for a .png or an .html")


def save_report(
    runs: xr.Dataset,
    path: File,
    *,
    recorded: Mapping[str, Any] | None = None,
    gradients: Mapping[str, Sequence[Gradient]] | None = None,
    calibration: Calibration | None = None,
    rules: Rules | None = None,
    overwrite: bool = False,
    progress: bool = True,
) -> None:
    """Write one HTML page on some runs or a sweep, with the plots that apply.

    `recorded` replaces the scenario's historical figures, `gradients` are by the name of their
    outcome, and `rules` is as for `battle_of`.
    """
    from swjax.view.report import report_page

    check_file(Path(path), (".html",), overwrite=overwrite)
    page = report_page(runs, recorded, gradients or {}, calibration, rules, progress)
    write_file(Path(path), page.encode())
