"""What all the Matplotlib plots share."""

import io
from collections.abc import Callable, Sequence
from typing import Any

import xarray as xr
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from swjax.ensemble.table import with_seed_dimension
from swjax.scenario.errors import InputError
from swjax.view import style

PLOT_INCHES = (6.4, 3.8)


def literal(text: object) -> str:
    """A user's name as it stands. Matplotlib would read what lies between dollars as TeX."""
    return str(text).replace("$", r"\$")


def axes(ax: Axes | None, inches: tuple[float, float] = PLOT_INCHES) -> Axes:
    """The user's axes, or those of a new pyplot figure."""
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.subplots(figsize=inches, layout="constrained")[1]
    return ax


def finish(ax: Axes, title: str, x_label: str = "", y_label: str = "") -> Axes:
    ax.spines[["top", "right"]].set_visible(False)
    ax.set_title(literal(title), loc="left", fontsize="medium")
    ax.set(xlabel=literal(x_label), ylabel=literal(y_label))
    return ax


def legend(ax: Axes, entries: Sequence[tuple[Artist, object]], **options: Any) -> None:
    handles, names = [each[0] for each in entries], [literal(each[1]) for each in entries]
    ax.legend(handles, names, frameon=False, fontsize="small", **options)


def png(draw: Callable[[Axes], object], inches: tuple[float, float], dpi: int = 100) -> bytes:
    """Drawn apart from pyplot, so that no window opens and no notebook shows it twice."""
    figure, picture = Figure(inches, dpi, layout="compressed"), io.BytesIO()
    draw(figure.add_subplot())
    figure.savefig(picture, format="png", metadata={"Software": None}, bbox_inches="tight")
    return picture.getvalue()


def one_point(runs: xr.Dataset) -> xr.Dataset:
    """Runs of a single battle."""
    if "point" in runs.dims:
        raise InputError("this plot takes one point of a sweep; select it with .sel(point=K)")
    return with_seed_dimension(runs)


def colour_of(runs: xr.Dataset, outcome: str) -> str:
    """That of the side whose outcome it is."""
    colours = dict(zip(runs["side"].values.tolist(), style.SIDE_COLOURS, strict=False))
    return colours.get(outcome.partition(".")[2], "#666666")
