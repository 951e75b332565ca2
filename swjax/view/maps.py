"""Maps: the deployment, fields of view, and where losses fall."""

from typing import Any

import jax
import numpy as np
import xarray as xr
from matplotlib import colors, patches, ticker
from matplotlib.axes import Axes
from scipy import ndimage

from swjax.analysis import fields_of_view
from swjax.engine.battle import FINE_BITS, Battle
from swjax.engine.rules import Rules
from swjax.ensemble.refighting import loss_sites
from swjax.ensemble.storage import battle_of
from swjax.scenario.errors import InputError, unknown
from swjax.scenario.loading import File, as_battle
from swjax.scenario.source import source_of
from swjax.view import arrows, features, ground, layers, pens, style, symbols, words
from swjax.view.figures import axes, finish, literal, one_point, png

MOST_SEEDS = 256  # for a map of losses, which fights them again
_MOST_NAMED_GROUPS = 24


def map_inches(battle: Battle) -> tuple[float, float]:
    width_m, depth_m = source_of(battle).scenario.terrain.size_m
    return 9, float(np.clip(8.2 * depth_m / width_m, 1.5, 7)) + 1.3


def draw_ground(battle: Battle, ax: Axes | None, title: str, *, obstacles: bool = True) -> Axes:
    """The ground, its names, the objectives and the obstacles at the start. Axes are in metres."""
    ax, scenario = axes(ax, map_inches(battle)), source_of(battle).scenario
    (width_m, depth_m), picture = scenario.terrain.size_m, ground.draw_ground(battle)
    ax.imshow(picture.image, extent=(0, width_m, 0, depth_m), interpolation="bilinear")
    for berm in scenario.terrain.berms.values():
        ax.plot(*np.transpose(berm.line_m), color="#5b4a36", linewidth=2)
    for look, outlines in features.fixed(scenario.terrain).items():
        pens.draw_outlines(ax, look, outlines)
    for label in ground.labels(scenario.terrain).fixed:
        pens.name_feature(ax, label)
    if obstacles:
        at_start = features.histories(battle, features.opening_frames(battle), None)
        pens.draw_obstacles(ax, battle, at_start, 0)
    for name, each in scenario.objectives.items():
        (x_m, y_m), radius_m = each.at_m, each.radius_m
        ax.add_patch(
            patches.Circle((x_m, y_m), radius_m, fill=False, ec=style.INK, ls="--", lw=0.9)
        )
        pens.write(ax, name.replace("_", " "), x_m, y_m + radius_m, va="bottom")
    metres, unit = (1000, "km") if max(width_m, depth_m) >= 3000 else (1, "m")
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter(ticker.FuncFormatter(lambda at, _: f"{at / metres:g}"))
    contours = f"; contours every {picture.contour_m:g} m" if picture.contour_m else ""
    ax.set(xlim=(0, width_m), ylim=(0, depth_m), autoscale_on=False)
    return finish(ax, title, f"east ({unit}){contours}", f"north ({unit})")


def _draw_start(battle: Battle, ax: Axes, radius_share: float = 1) -> np.ndarray:
    """Draws the units as every run finds them, and gives their places."""
    units, scale = layers.unit_symbols(battle), float(battle.world.steps_per_m)
    roster, groups = jax.device_get((battle.forces.roster, battle.forces.groups))
    real, state = roster.real, battle.start and battle.start.sides.units
    facing: Any
    if state:
        facing, places = [state.facing_x, state.facing_y], (state.fine_x, state.fine_y)
        looks = style.looks(state.fate, state.morale, state.on_map)[real]
    else:  # from the tables, which needs no compiling
        facing = [
            np.take_along_axis(e, roster.group, 1) for e in (groups.facing_x, groups.facing_y)
        ]
        places, looks = (roster.fine_x, roster.fine_y), np.zeros(len(units), np.uint8)
    places_m: np.ndarray = np.stack(places, axis=2)[real] / (scale * (1 << FINE_BITS))
    symbols.draw_units(
        ax,
        places_m,
        np.degrees(np.arctan2(*facing))[real],
        np.nonzero(real)[0],
        units["shape"].to_numpy(),
        looks,
        radius_share * symbols.radius_pt(battle, ax),
    )
    return places_m


def battle_map(battle: Battle | File, ax: Axes | None = None) -> Axes:
    """The ground, the deployment, and the routes that the orders give."""
    battle = as_battle(battle)
    scenario, units = source_of(battle).scenario, layers.unit_symbols(battle)
    ax = draw_ground(battle, ax, words.title_of(source_of(battle)))
    places_m, groups = _draw_start(battle, ax), units.groupby(["side", "group"], sort=False).indices
    deeds: set[str] = set()
    for (side, name), members in groups.items():
        at, here_m = list(scenario.sides).index(side), places_m[members]
        own, text = scenario.sides[side].groups, name.replace("_", " ")
        if battle.start is None:
            deeds |= arrows.draw_orders(ax, battle, at, list(own).index(name), here_m.mean(0))
            text += " (later)" if own[name].arrives_s else ""
        if len(groups) <= _MOST_NAMED_GROUPS:
            _name_group(ax, text, here_m, style.SIDE_SHADES[at])
    others = [(arrows.sample(deed), deed) for deed in sorted(deeds)]
    others += pens.key_of(battle, features.opening_frames(battle), None)
    symbols.draw_key(ax, units, looks=battle.start is not None, others=others)
    return ax


def _name_group(ax: Axes, name: str, places_m: np.ndarray, colour: str) -> None:
    """Beyond its northern or southern end, in the first place that no other name has taken."""
    (_, width_m), (_, depth_m) = ax.get_xlim(), ax.get_ylim()
    line_m, letter_m = max(width_m, depth_m) / 58, max(width_m, depth_m) / 125
    half_m = len(name) * letter_m / 2
    ends = [(places_m[np.argmax(way * places_m[:, 1])], way) for way in (1, -1)]
    choices = [
        (float(np.clip(x_m, half_m, width_m - half_m)), y_m + way * lines * line_m)
        for lines in (1.1, 2.2, 3.3)
        for (x_m, y_m), way in ends
    ]

    def clashes(place: tuple[float, float]) -> bool:
        return not line_m / 2 < place[1] < depth_m - line_m / 2 or any(
            abs(text.get_position()[1] - place[1]) < line_m
            and abs(text.get_position()[0] - place[0])
            < half_m + len(text.get_text()) * letter_m / 2
            for text in ax.texts
        )

    pens.write(ax, name, *min(choices, key=clashes), color=colour, va="center")


def map_as_png(battle: Battle) -> bytes:
    return png(lambda ax: battle_map(battle, ax), map_inches(battle))


def field_of_view(
    battle: Battle | File,
    side: str,
    group: str | None = None,
    ax: Axes | None = None,
    *,
    target_height_m: float = 2.4,
) -> Axes:
    """Shade the ground by how few of a side's units, or a group's, could see a target there."""
    battle = as_battle(battle)
    seen = fields_of_view.field_of_view(battle, side, group, target_height_m)
    who = f"{side}'s {group.replace('_', ' ')}" if group else side
    title = f"Where the ground hides a target {target_height_m:g} m high from {who}"
    ax = draw_ground(battle, ax, title)
    shade = colors.LinearSegmentedColormap.from_list("shade", ["#1c1c38b0", "#1c1c3800"])
    _overlay(ax, seen.values, shade, 1, "share of units with a line of sight")
    _draw_start(battle, ax, 0.8)
    return ax


def loss_map(
    runs: xr.Dataset,
    side: str | None = None,
    ax: Axes | None = None,
    *,
    rules: Rules | None = None,
    most_seeds: int = MOST_SEEDS,
    progress: bool = True,
) -> Axes:
    """Where units are destroyed, immobilised or captured, over the first `most_seeds` runs."""
    runs, sides = one_point(runs).isel(seed=slice(most_seeds)), runs["side"].values.tolist()
    if side is not None and side not in sides:
        raise InputError(unknown("side", side, sides))
    battle, sites = battle_of(runs, rules), loss_sites(runs, rules=rules, progress=progress)
    ax = draw_ground(battle, ax, f"Where losses fall, over {runs.sizes['seed']:,} runs")
    width_m, depth_m = source_of(battle).scenario.terrain.size_m
    cell_m = max(width_m, depth_m) / 200
    edges = [np.linspace(0, each, max(round(each / cell_m), 1) + 1) for each in (depth_m, width_m)]
    for at, name in enumerate(sides):
        own = sites[sites["side"] == name]
        if side in (None, name) and len(own):
            counts = np.histogram2d(own["y_m"], own["x_m"], edges)[0] / runs.sizes["seed"]
            per_km2 = ndimage.gaussian_filter(counts, 1.2) / (cell_m / 1000) ** 2
            colour = style.SIDE_COLOURS[at]
            ramp = [f"{colour}00", f"{colour}d0", style.SIDE_SHADES[at]]
            shade = colors.LinearSegmentedColormap.from_list(name, ramp)
            _overlay(ax, per_km2, shade, per_km2.max(), f"{name}: units a km² a run")
    return ax


def _overlay(ax: Axes, values: np.ndarray, shade: colors.Colormap, most: float, label: str) -> None:
    extent = (*ax.get_xlim(), *ax.get_ylim())
    layer = ax.imshow(
        values, shade, vmin=0, vmax=most, origin="lower", extent=extent, interpolation="bilinear"
    )
    layer.set_zorder(0.7)  # over water and roads, and under units and names
    ax.figure.colorbar(layer, ax=ax, label=literal(label), shrink=0.7, aspect=30, pad=0.015)
