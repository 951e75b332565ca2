"""Plots of one battle's runs: distributions, strength over time, and who killed what."""

from typing import Any

import numpy as np
import xarray as xr
from matplotlib import colors, ticker
from matplotlib.axes import Axes

from swjax.analysis import intervals
from swjax.analysis.quantities import check_name, in_runs
from swjax.ensemble.results import DRAW
from swjax.scenario.errors import InputError, unknown
from swjax.view import style, words
from swjax.view.figures import axes, colour_of, finish, legend, literal, one_point

_MOST_BINS = 40


def distribution(
    runs: xr.Dataset, of: str, ax: Axes | None = None, *, recorded: Any = None
) -> Axes:
    """A histogram of an outcome, or bars for `winner`, with the historical value marked.

    `recorded` is a number, a (low, high) pair, a winner, or False. By default it is the scenario's.
    """
    runs, ax = one_point(runs), axes(ax)
    of = of if of == "winner" else check_name(of, runs["side"].values.tolist())
    if of == "winner" or of.startswith("wins."):
        return _winners(
            runs, ax, words.about(runs).get("historical_winner") if recorded is None else recorded
        )
    given = None if recorded is None else {} if recorded is False else {of: recorded}
    span = words.recorded_spans(runs, given).get(of)
    values, label = in_runs(runs, of), words.outcome_in_words(of)
    step, scale = 1.0, 1.0
    if of == "duration_s":
        scale, unit = words.time_unit(values.max())
        step, label = _usual_step_s(runs), f"duration ({unit})"
    # Each bin holds the same number of possible values, or the bars would form a comb.
    width = step * np.ceil((np.ptp(values) / step + 1) / _MOST_BINS)
    first = (np.rint(values.min() / step) - 0.5) * step - 1e-9
    edges = np.arange(first, values.max() + width, width) / scale
    shares = np.full(len(values), 1 / len(values))
    ax.hist(values / scale, edges.tolist(), weights=shares, color=colour_of(runs, of), rwidth=0.92)
    if span:
        low, high = np.add(span, [-step / 2, step / 2]) / scale
        mark = (
            ax.axvspan(low, high, fc=style.ALARM, ec=style.INK, alpha=0.35, zorder=0)
            if span[1] > span[0]
            else ax.axvline(span[0] / scale, color=style.INK, linestyle="--")
        )
        legend(ax, [(mark, "recorded")])
    ax.xaxis.set_major_locator(
        ticker.MaxNLocator("auto", steps=[1, 2, 5], integer=scale == 1, min_n_ticks=1)
    )
    ax.yaxis.set_major_formatter(_per_cent)
    title = words.outcome_in_words(of)
    return finish(
        ax, f"{title[0].upper()}{title[1:]}, in {len(values):,} runs", label, "share of runs"
    )


def _per_cent(share: float, _: object) -> str:
    return f"{100 * share:g}%"


def _usual_step_s(runs: xr.Dataset) -> float:
    """The tick or, if most runs end at a stock-taking of morale, the time between those."""
    ticks = runs["ticks"].values
    periods = [n for n in range(1, int(np.ptp(ticks)) + 2)[:60] if np.mean(ticks % n == 0) > 0.7]
    return max(periods) * float((runs["duration_s"] / ticks).max())


def _winners(runs: xr.Dataset, ax: Axes, historical: str | None) -> Axes:
    names = [*runs["side"].values.tolist(), DRAW]
    share, low, high = np.transpose(
        [intervals.of_outcome("wins.", in_runs(runs, f"wins.{name}")) for name in names]
    )
    labels = [literal(name) + "\n(recorded)" * (name == historical) for name in names]
    errors = [share - low, high - share]
    ax.bar(
        range(3),
        share,
        0.6,
        yerr=errors,
        color=[*style.SIDE_COLOURS, style.GREY],
        tick_label=labels,
    )
    ax.yaxis.set_major_formatter(_per_cent)
    return finish(ax, f"Winner, in {runs.sizes['seed']:,} runs", "", "share of runs")


def strength(runs: xr.Dataset, ax: Axes | None = None, *, of: str = "units") -> Axes:
    """Each side's `units` or `men` over time: the median, and half and 90% of the runs."""
    if of not in ("units", "men"):
        raise InputError(unknown("strength", of, ("units", "men")))
    runs, ax = one_point(runs), axes(ax)
    until = int(np.searchsorted(runs["time"], runs["duration_s"].max())) + 1
    values = runs[f"strength_{of}"].isel(time=slice(until)).transpose("seed", "side", "time")
    seconds, unit = words.time_unit(float(values["time"][-1]))
    times, entries = values["time"].values / seconds, []
    fans = np.quantile(values.values, [0.05, 0.25, 0.5, 0.75, 0.95], axis=0).swapaxes(0, 1)
    for side, fan, colour in zip(runs["side"].values, fans, style.SIDE_COLOURS, strict=False):
        for edge in (0, 1):
            ax.fill_between(times, fan[edge], fan[-1 - edge], color=colour, alpha=0.22, lw=0)
        entries.append((ax.plot(times, fan[2], color=colour)[0], side))
    legend(ax, entries)
    ax.set_ylim(bottom=0)
    ax.margins(x=0)
    return finish(
        ax, "Strength: the median, half and 90% of runs", f"time ({unit})", f"{of} not lost"
    )


def tiers(runs: xr.Dataset, side: str, ax: Axes | None = None) -> Axes:
    """A side's mean number of units at each level of detail, over time."""
    runs, sides = one_point(runs), runs["side"].values.tolist()
    if side not in sides:
        raise InputError(unknown("side", side, sides))
    if "tier_units" not in runs:
        raise InputError("these runs have no tiers; set engine.lod or engine.aggregation")
    ax, until = axes(ax), int(np.searchsorted(runs["time"], runs["duration_s"].max())) + 1
    means = runs["tier_units"].sel(side=side).isel(time=slice(until)).mean("seed")
    seconds, unit = words.time_unit(float(means["time"][-1]))
    shades = [(style.SIDE_COLOURS[sides.index(side)], alpha) for alpha in (0.9, 0.5, 0.2)]
    bands = ax.stackplot(means["time"] / seconds, means.transpose("tier", "time"), colors=shades)
    legend(ax, list(zip(bands, means["tier"].values, strict=True)), loc="upper right", ncols=3)
    ax.margins(x=0, y=0.15)
    return finish(ax, f"Level of detail of {side}, on average", f"time ({unit})", "units present")


def kills(runs: xr.Dataset, side: str, ax: Axes | None = None) -> Axes:
    """Who killed what: the enemy units that each of a side's types destroys or disables a run."""
    runs, sides = one_point(runs), runs["side"].values.tolist()
    if side not in sides:
        raise InputError(unknown("side", side, sides))
    ax, at = axes(ax), sides.index(side)
    fielded = (runs["start_units"] > 0).broadcast_like(runs["losses"]).any("seed")
    own, enemy = (fielded.isel(side=each).values for each in (at, 1 - at))
    table = runs["kills"].sel(side=side).mean("seed").to_pandas().loc[own, enemy]
    shade = colors.LinearSegmentedColormap.from_list(side, ["#ffffff", style.SIDE_COLOURS[at]])
    annotated(ax, table, shade, "{:.2f}" if table.values.max() < 1 else "{:,.1f}", least=0)
    title = f"Kills by {side}, on average"
    return finish(ax, title, f"target ({sides[1 - at]})", f"firer ({side})")


def annotated(ax: Axes, table: Any, shade: Any, form: str, least: float | None = None) -> Any:
    """A DataFrame as a heat map, with its figures written in if they fit."""
    values = table.to_numpy(float)
    most = None if least is None else max(np.nanmax(values), least + 1e-9)
    image = ax.imshow(values, shade, vmin=least, vmax=most, aspect="auto", origin="lower")
    for axis, names in ((ax.xaxis, table.columns), (ax.yaxis, table.index)):
        at = range(0, len(names), -(-len(names) // 16))
        axis.set_ticks(at, [literal(words.factor_value(names[each])) for each in at])
    if sum(len(each.get_text()) for each in ax.get_xticklabels()) > 50:
        ax.tick_params("x", labelrotation=45)
    for (row, column), value in np.ndenumerate(values) if max(values.shape) <= 12 else ():
        is_dark = np.dot(image.cmap(image.norm(value))[:3], [0.3, 0.6, 0.1]) < 0.5
        text = "" if np.isnan(value) else form.format(value)
        ax.text(
            column, row, text, ha="center", va="center", color="white" if is_dark else style.INK
        )
    return image
