"""Water, buildings, roads and works as outlines, and what has become of each obstacle."""

from typing import Any, NamedTuple

import numpy as np
import shapely
import xarray as xr

from swjax.engine.battle import Battle
from swjax.ensemble.events import once_worked
from swjax.ensemble.frames import works
from swjax.scenario.landscape import Bridge, Minefield, Obstacle, Terrain
from swjax.scenario.schema import Side
from swjax.scenario.source import source_of
from swjax.scenario.terrain import outline_of
from swjax.view.style import PENS

Points = list[list[float]]

# In the order in which they are drawn, each with its look in `style.PENS`.
_FIXED = {"water": "water", "buildings": "building", "roads": "road", "trenches": "trench"}
_WORKED_ON = {"minefields": "minefield", "wire": "wire", "ditches": "ditch", "bridges": "bridge"}
_EDGED = ("water", "building", "minefield")  # a strip of any other is drawn along its middle
_PROGRESS_STEPS = 20


class Outline(NamedTuple):
    area_m: Points  # empty for a bare line
    line_m: Points


class Condition(NamedTuple):
    """How an obstacle is drawn from a frame on."""

    frame: int
    look: str | None  # None while it is unknown
    note: str  # to follow its name


def _outline(feature: Any, look: str) -> Outline:
    if not hasattr(feature, "polygon_m"):
        return Outline([], feature.line_m)
    area_m = shapely.get_coordinates(outline_of(feature, 0, ()).exterior).round(1).tolist()
    return Outline(area_m, area_m if look in _EDGED else feature.line_m or area_m)


def fixed(terrain: Terrain) -> dict[str, list[Outline]]:
    """All that no battle changes, by look."""
    return {
        look: [_outline(each, look) for each in found.values()]
        for kind, look in _FIXED.items()
        if (found := getattr(terrain, kind))
    }


def obstacles(terrain: Terrain) -> list[Outline]:
    """In the order of `Terrain.obstacles`."""
    return [_outline(each, _WORKED_ON[kind]) for kind, each in terrain.obstacles.values()]


def opening_frames(battle: Battle) -> xr.Dataset:
    """The work on obstacles as every run finds it, as one frame."""
    done = battle.start and battle.start.sides.traces.work_man_s
    return works(
        battle, np.asarray(0 * battle.forces.support.waits_at if done is None else done)[None]
    )


def histories(battle: Battle, frames: xr.Dataset, view: str | None) -> list[list[Condition]]:
    """For each obstacle. A side knows how far its own work has come, and what has been finished."""
    scenario, found = source_of(battle).scenario, []
    for name, (kind, each) in scenario.terrain.obstacles.items():
        shares, closed = (frames[key].sel(obstacle=name) for key in ("work_share", "closed"))
        share = (shares.sum("worker") if view is None else shares.sel(worker=view)).values
        steps = np.minimum(share * _PROGRESS_STEPS, _PROGRESS_STEPS - 1).astype(int)
        steps[closed.values == getattr(each, "standing", False)] = _PROGRESS_STEPS
        known = view is None or _is_known(name, each, view, scenario.sides[view])
        found.append(
            [
                Condition(at, *_drawn_as(_WORKED_ON[kind], each, int(steps[at]), known))
                for at in np.flatnonzero(np.diff(steps, prepend=-1)).tolist()
            ]
        )
    return found


def _is_known(name: str, obstacle: Bridge | Obstacle, side_name: str, side: Side) -> bool:
    if any(order.obstacle == name for group in side.groups.values() for order in group.orders):
        return True
    if isinstance(obstacle, Minefield):
        return obstacle.marked or obstacle.laid_by == side_name
    return getattr(obstacle, "standing", True)


def _drawn_as(
    look: str, obstacle: Bridge | Obstacle, steps: int, known: bool
) -> tuple[str | None, str]:
    result = once_worked(obstacle)
    if steps == _PROGRESS_STEPS and (known or result == "built"):
        return f"{result} {look}", f": {result}"
    if not known:
        return None, ""
    look = "bridge site" if result == "built" else look
    return look, f": {steps / _PROGRESS_STEPS:.0%} {result}" if steps else ""


def looks_in(battle: Battle, frames: xr.Dataset, view: str | None) -> list[str]:
    """For a key: those of `style.PENS` that are ever on the map."""
    terrain = source_of(battle).scenario.terrain
    found = {look for kind, look in _FIXED.items() if getattr(terrain, kind)}
    found |= set() if terrain.sea_level_m is None else {"water"}
    changing = {each.look for history in histories(battle, frames, view) for each in history}
    return [look for look in PENS if look in found or look in changing]
