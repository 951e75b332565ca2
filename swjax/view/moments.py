"""A recording as pictures: one moment, or an animated GIF of them all."""

import io
import math
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from PIL import Image, ImageColor

from swjax.ensemble.recording import Recording
from swjax.scenario.source import source_of
from swjax.view import features, layers, maps, moment_layers, pens, style, symbols, words
from swjax.view.figures import literal, png
from swjax.view.replay import check_moment

_GIF_FRAMES, _GIF_FRAME_MS, _GIF_PAUSE_MS = 100, 120, 2000
_SHOTS_SHARE = 0.01  # of the battle's length, for which a shot stays on the map
_MOST_SHOTS = 2000


class _Sight(NamedTuple):
    """What holds for every frame of a recording, in one view."""

    view: str | None
    units: pd.DataFrame
    events: pd.DataFrame  # those that it knows of, less the shots that leave no tracer
    obstacles: list[list[features.Condition]]

    @classmethod
    def of(cls, recording: Recording, view: str | None) -> "_Sight":
        events, battle = recording.events, recording.battle
        drawn = layers.is_tracer(recording) | (events["event"] != "shot")
        return cls(
            view,
            layers.unit_symbols(battle),
            events[drawn & layers.is_known(recording, view)],
            features.histories(battle, recording.frames, view),
        )


def moment(
    recording: Recording,
    time_s: float | None = None,
    view: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """The frame nearest to a time, by default that of the heaviest fighting.

    `view` names a side, to show the enemy only as that side believes it to be.
    """
    check_moment(recording, time_s, view)
    times_s = recording.frames["time"].values
    if time_s is None:
        kills_s = recording.events["time_s"][recording.events["event"] == "kill"].to_numpy()
        since_s = kills_s - 3 * _SHOTS_SHARE * np.ptp(times_s)
        recent = np.arange(len(kills_s)) - np.searchsorted(kills_s, since_s)
        time_s = kills_s[recent.argmax()] if len(kills_s) else times_s[-1]
    sight = _Sight.of(recording, view)
    ax = _draw_background(recording, sight, ax)
    _draw_frame(recording, int(abs(times_s - time_s).argmin()), sight, ax)
    return ax


def _draw_background(recording: Recording, sight: _Sight, ax: Axes | None) -> Axes:
    source, view = source_of(recording.battle), sight.view
    title = f"{words.title_of(source)}, seed {recording.seed}"
    title += f", as {view} sees it" if view else ""
    ax = maps.draw_ground(recording.battle, ax, title, obstacles=False)
    others = moment_layers.key_of(recording, view)
    others += pens.key_of(recording.battle, recording.frames, view)
    symbols.draw_key(ax, sight.units, looks=True, contacts=view is not None, others=others)
    return ax


def _draw_frame(recording: Recording, index: int, sight: _Sight, ax: Axes) -> list[Artist]:
    frame, units, view = recording.frames.isel(time=index), sight.units, sight.view
    sides = units["side"].factorize()[0]
    shown = (units["side"] == view).to_numpy() if view else np.ones(len(units), bool)
    looks = np.where(shown, style.looks_in(frame), style.Look.GONE)
    places_m, radius = np.c_[frame["x_m"], frame["y_m"]], symbols.radius_pt(recording.battle, ax)
    pinned = (looks <= style.Look.DISABLED) & (frame["suppression"].values >= style.PINNED_LEVEL)
    x_m, y_m = places_m[pinned].T
    classes, headings_deg = units["shape"].to_numpy(), frame["heading_deg"].values
    known = ~shown & frame["believed_x_m"].notnull().values
    stale_s = float(recording.battle.world.model.contacts.stale_s)
    spell = f"  {words.of_spell(frame['spell'].item())}" if "spell" in frame else ""
    return [
        *pens.draw_obstacles(ax, recording.battle, sight.obstacles, index),
        *moment_layers.draw_smoke(ax, frame),
        *moment_layers.draw_errors(ax, frame, known, np.array(style.SIDE_COLOURS)[sides]),
        *moment_layers.draw_marks(ax, frame, units, looks != style.Look.GONE, radius),
        *moment_layers.draw_rounds(ax, recording, index, view),
        ax.scatter(x_m, y_m, (3.2 * radius) ** 2, style.SUPPRESSION, alpha=0.55, lw=0),
        *_draw_fire(recording, float(frame["time"]), sight, ax, radius),
        symbols.draw_units(ax, places_m, headings_deg, sides, classes, looks, radius),
        symbols.draw_symbols(
            ax,
            np.c_[frame["believed_x_m"], frame["believed_y_m"]][known],
            np.full(known.sum(), "contact"),
            np.zeros(known.sum()),
            np.array(style.PAINTS)[sides[known], style.Look.STEADY],
            radius,
            alpha=1 - 0.7 * frame["believed_age_s"].values[known] / max(stale_s, 1),
        ),
        ax.text(
            0.01,
            0.985,
            literal(words.clock(float(frame["time"])) + spell),
            transform=ax.transAxes,
            va="top",
            family="monospace",
        ),
    ]


def _draw_fire(
    recording: Recording, time_s: float, sight: _Sight, ax: Axes, radius: float
) -> list[Artist]:
    """Recent shots as lines, bursts as stars, and kills as rings."""
    events, span_s = sight.events, _SHOTS_SHARE * np.ptp(recording.frames["time"].values)
    lately = events.iloc[slice(*events["time_s"].searchsorted([time_s - span_s, time_s], "right"))]
    shots = lately[lately["event"] == "shot"]
    shots = shots.drop_duplicates(["unit", "target"], keep="last")
    shots = shots.iloc[:: max(math.ceil(len(shots) / _MOST_SHOTS), 1)]
    lines = shots[["x_m", "y_m", "target_x_m", "target_y_m"]].to_numpy().reshape(-1, 2, 2)
    colours = np.array(style.SIDE_COLOURS)[shots["side"].cat.codes]
    tracers = LineCollection(lines, colors=colours, lw=0.6, alpha=0.6)
    x_m, y_m = lately.loc[lately["event"] == "kill", ["target_x_m", "target_y_m"]].to_numpy().T
    return [
        ax.add_collection(tracers, autolim=False),
        *moment_layers.draw_flashes(ax, lately, radius),
        ax.scatter(x_m, y_m, (3 * radius) ** 2, "none", edgecolors=style.ALARM, lw=radius / 3),
    ]


def still(recording: Recording, time_s: float | None, view: str | None) -> bytes:
    """A PNG."""
    return png(
        lambda ax: moment(recording, time_s, view, ax), maps.map_inches(recording.battle), 130
    )


def animation(recording: Recording, view: str | None) -> bytes:
    """A GIF of up to 100 frames. The map is drawn once, and only the units again."""
    check_moment(recording, None, view)
    figure = Figure(maps.map_inches(recording.battle), layout="constrained")
    sight = _Sight.of(recording, view)
    canvas, ax = FigureCanvasAgg(figure), _draw_background(recording, sight, figure.add_subplot())
    canvas.draw()  # type: ignore[no-untyped-call]
    background = canvas.copy_from_bbox(figure.bbox)  # type: ignore[no-untyped-call]
    palette, pictures = _palette(_picture(canvas)), []
    last = recording.frames.sizes["time"] - 1
    for index in np.unique(np.linspace(0, last, _GIF_FRAMES).round().astype(int)):
        canvas.restore_region(background)  # type: ignore[no-untyped-call]
        for artist in sorted(_draw_frame(recording, index, sight, ax), key=Artist.get_zorder):
            ax.draw_artist(artist)
            artist.remove()
        pictures.append(_picture(canvas).quantize(palette=palette, dither=Image.Dither.NONE))
    file, durations = io.BytesIO(), [_GIF_FRAME_MS] * (len(pictures) - 1) + [_GIF_PAUSE_MS]
    pictures[0].save(
        file, "gif", save_all=True, append_images=pictures[1:], duration=durations, loop=0
    )
    return file.getvalue()


def _palette(background: Image.Image) -> Image.Image:
    """One for all frames, so that each need hold only what changed."""
    marks = [*np.unique(style.PAINTS), style.SUPPRESSION, style.ALARM, style.SMOKE]
    marks += [each.line for each in (*style.PENS.values(), *(r.pen for r in style.RINGS.values()))]
    marks = sorted({*marks, *np.ravel(list(style.FLASHES.values()))})
    solid = np.array([ImageColor.getrgb(each) for each in marks])
    ground = np.median(np.asarray(background)[::8, ::8], axis=(0, 1))
    blends = np.array([ground + opacity * (solid - ground) for opacity in (1, 0.55, 0.3)], np.uint8)
    palette = background.quantize(256 - blends.size // 3)
    palette.putpalette(bytes(palette.getpalette() or ()) + blends.tobytes())
    return palette


def _picture(canvas: FigureCanvasAgg) -> Image.Image:
    return Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")  # type: ignore[no-untyped-call]
