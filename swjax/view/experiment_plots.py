"""Plots of sweeps, comparisons, gradients and calibrations."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import xarray as xr
from matplotlib import colormaps, ticker
from matplotlib.axes import Axes

from swjax.analysis import intervals
from swjax.analysis.calibration.fitting import Calibration
from swjax.analysis.comparison import BASELINE, Comparison
from swjax.analysis.gradients import Gradient
from swjax.analysis.quantities import check_name, in_runs
from swjax.ensemble.table import factors_of, with_seed_dimension
from swjax.scenario.errors import InputError, unknown
from swjax.view import style, words
from swjax.view.figures import axes, colour_of, finish, legend, literal
from swjax.view.outcome_plots import annotated

MOST_LEVELS = 30  # of a factor, beyond which its points are drawn as dots


def _label(of: str) -> str:
    return words.outcome_in_words(of) + " (s)" * (of == "duration_s")


def _sweep(runs: xr.Dataset, of: str, *wanted: str | None) -> tuple[str, Any, pd.DataFrame]:
    """The outcome's name and values, and the factors, wanted ones first. None takes the next."""
    runs = with_seed_dimension(runs)
    known = factors_of(runs)
    for path in set(wanted) - {None, *known}:
        raise InputError(unknown("factor", path, known) if known else "these runs are no sweep")
    spare = [path for path in known if path not in wanted]
    if wanted.count(None) > len(spare):
        raise InputError(f"this plot takes a sweep over at least {len(wanted)} factor(s)")
    paths = [path or spare.pop(0) for path in wanted]
    of = check_name(of, runs["side"].values.tolist())
    return (
        of,
        in_runs(runs, of),
        pd.DataFrame({path: runs[path].values for path in [*paths, *spare]}),
    )


def sweep_curve(
    runs: xr.Dataset,
    of: str,
    factor: str | None = None,
    ax: Axes | None = None,
    *,
    by: str | None = None,
) -> Axes:
    """An outcome's mean and its 95% interval against a factor, with a line for each value of `by`.

    Other factors are averaged over. A sampled design gets a dot for each point.
    """
    of, values, levels = _sweep(runs, of, factor, *([by] if by else []))
    ax, path, entries = axes(ax), levels.columns[0], []
    x, is_number = levels[path], pd.api.types.is_numeric_dtype(levels[path])
    if not is_number:
        x, names = x.factorize()
        ax.set_xticks(range(len(names)), map(literal, names))
    lines = list(levels.groupby(by, sort=False).indices.items()) if by else [("", levels.index)]
    if len(lines) > MOST_LEVELS:
        raise InputError(f"{by}: has too many values for a line each; draw a heat map")
    shades = colormaps["viridis"](np.linspace(0, 0.85, len(lines))) if by else [colour_of(runs, of)]
    for (name, points), colour in zip(lines, shades, strict=True):
        at = np.asarray(x)[points]
        distinct = np.unique(at)
        if not _is_crossed(levels.iloc[points], path, list(levels.columns[1:])):
            drawn: Any = ax.scatter(at, values[points].mean(1), 12, color=colour, alpha=0.7, lw=0)
        else:
            found = [_pooled(of, values[points][at == each]) for each in distinct]
            mean, low, high = np.transpose(found)
            look = "o-" if is_number else "o"
            drawn = ax.errorbar(distinct, mean, [mean - low, high - mean], fmt=look, c=colour, ms=4)
        entries.append((drawn, words.factor_value(name)))
    if by:
        legend(ax, entries, title=literal(by), title_fontsize="small")
    if is_number and (levels[path] % 1 == 0).all():
        ax.xaxis.set_major_locator(ticker.MaxNLocator("auto", steps=[1, 2, 5], integer=True))
    return finish(ax, f"Mean {_label(of)}", path, "")


def _is_crossed(levels: pd.DataFrame, path: str, others: list[str]) -> bool:
    """Whether each of a factor's few values meets the same values of some others."""
    combinations = len(levels[others].drop_duplicates()) if others else 1
    values, points = levels[path].nunique(), len(levels[[path, *others]].drop_duplicates())
    return bool(values <= MOST_LEVELS and points == values * combinations)


def _pooled(of: str, values: Any) -> intervals.Estimate:
    """Points share their seeds, so only seeds are independent."""
    if of.startswith("wins."):  # for several points, Wilson's interval is on the safe side
        return intervals.rate(values.mean(0).sum(), values.shape[1])
    return intervals.mean(values.mean(0))


def sweep_heat_map(
    runs: xr.Dataset, of: str, x: str | None = None, y: str | None = None, ax: Axes | None = None
) -> Axes:
    """An outcome's mean over two factors, by default the first two. Others are averaged over."""
    if x is not None and x == y:
        raise InputError(f"{x}: is on both axes; choose two factors")
    of, values, levels = _sweep(runs, of, x, y)
    ax, (across, up), means = axes(ax), levels.columns[:2], values.mean(1)
    if not (_is_crossed(levels, across, [up]) and _is_crossed(levels, up, [across])):
        xs, ys = (
            c if c.dtype.kind in "if" else c.map(literal) for _, c in levels[[across, up]].items()
        )
        image = ax.scatter(xs, ys, c=means, s=18, cmap="viridis")
    else:
        table = pd.Series(means).groupby([levels[up], levels[across]]).mean().unstack()
        image = annotated(ax, table, "viridis", "{:.0%}" if of.startswith("wins.") else "{:.3g}")
    ax.figure.colorbar(image, ax=ax)
    ax.yaxis.label.set_fontsize("small")
    return finish(ax, f"Mean {_label(of)}", across, up)


def differences(found: Comparison, of: str, ax: Axes | None = None) -> Axes:
    """Each variant's difference from the baseline, with its 95% interval."""
    if of not in found.means[BASELINE]:
        raise InputError(unknown("outcome", of, found.means[BASELINE]))
    mean, low, high = np.transpose([each[of] for each in found.differences.values()])
    ax = _bars(ax, list(found.differences), mean, [mean - low, high - mean])
    baseline = found.means[BASELINE][of].value
    return finish(
        ax, "Differences on common seeds", f"{_label(of)}, beside a baseline of {baseline:.3g}"
    )


def tornado(gradients: Sequence[Gradient], ax: Axes | None = None, *, most: int = 15) -> Axes:
    """The effect of one step up in each of the leading parameters, +- two standard errors."""
    shown = sorted([e for e in gradients if e.informative][:most], key=lambda e: -abs(e.effect))
    if not shown:
        raise InputError("no gradient is informative, so there is nothing to draw; see their notes")
    names = [f"{each.path} (+{each.step:.2g})" for each in shown]
    errors = [2 * each.stderr * each.step for each in shown]
    ax = _bars(ax, names, np.array([each.effect for each in shown]), errors)
    return finish(ax, "What moves the outcome", "change in its mean for one step up")


def bar_inches(bars: int) -> tuple[float, float]:
    return 8, 1.2 + 0.3 * bars


def _bars(ax: Axes | None, names: list[str], lengths: Any, errors: Any) -> Axes:
    ax, colours = axes(ax, bar_inches(len(names))), np.where(lengths > 0, "#e69f00", "#56b4e9")
    ax.barh(range(len(names)), lengths, 0.65, xerr=errors, color=colours, error_kw={"lw": 1})
    ax.set_yticks(range(len(names)), map(literal, names), fontsize="small")
    ax.axvline(0, color=style.INK, linewidth=0.8)
    ax.yaxis.set_inverted(True)
    ax.use_sticky_edges = False
    return ax


def _fitted(found: Calibration, path: str | None) -> str:
    if path is not None and path not in found.estimates:
        raise InputError(unknown("parameter", path, found.estimates))
    return path or next(iter(found.estimates))


def calibration_trace(found: Calibration, path: str | None = None, ax: Axes | None = None) -> Axes:
    """The search's loss against the runs spent or, given a path, that parameter's value."""
    column, ax = "loss" if path is None else _fitted(found, path), axes(ax)
    ax.plot(found.trace["runs"], found.trace[column], "o-", color=style.INK, markersize=4)
    if path:
        band = ax.axhspan(*found.estimates[path][1:], color="#56b4e9", alpha=0.3, lw=0)
        legend(ax, [(band, "90% interval")])
    return finish(
        ax, f"The search: {column}", "runs spent", "" if path else "negative log posterior"
    )


def posterior(
    found: Calibration, path: str | None = None, against: str | None = None, ax: Axes | None = None
) -> Axes:
    """A parameter's posterior sample, as a histogram or `against` another parameter."""
    path, ax = _fitted(found, path), axes(ax)
    values, estimate = found.posterior[path], found.estimates[path]
    if against is not None:
        other = found.posterior[_fitted(found, against)]
        ax.scatter(values, other, 8, color="#0072b2", alpha=0.35, lw=0)
        ax.plot(estimate.value, found.estimates[against].value, "+", color=style.INK, ms=14, mew=2)
        return finish(ax, "Joint posterior", path, against)
    ax.hist(values, 30, color="#56b4e9", rwidth=0.92)
    band = ax.axvspan(estimate.low, estimate.high, color=style.GREY, alpha=0.2, lw=0, zorder=0)
    legend(ax, [(ax.axvline(estimate.value, color=style.INK), "estimate"), (band, "90% interval")])
    return finish(ax, "Posterior", path, "samples")
