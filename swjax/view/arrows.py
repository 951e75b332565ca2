"""A group's orders on the map: where it goes, and what it fires at, searches or works on."""

from typing import Any

import jax
import numpy as np
from matplotlib import patches
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.path import Path

from swjax.engine.battle import Battle
from swjax.engine.system_tables import Until
from swjax.view import style

_MARKERS: dict[str, dict[str, Any]] = {
    "bombard": {"marker": "+", "ms": 8, "ls": ":"},
    "search": {"ls": "-."},
    "engineering": {"marker": "s", "ms": 6, "mfc": "none", "ls": ""},
}


def sample(deed: str) -> Artist:
    return Line2D([], [], color=style.INK, lw=1, **_MARKERS[deed])


def draw_orders(ax: Axes, battle: Battle, side: int, group: int, start_m: Any) -> set[str]:
    """From the legs that the battle is fought with. Returns the deeds that it has marked."""
    tables = jax.device_get((battle.forces.legs, battle.forces.support.tasks))
    legs, tasks = jax.tree.map(lambda column: column[side, group], tables)
    places_m = np.c_[legs.x, legs.y] / float(battle.world.steps_per_m)
    look: dict[str, Any] = {"color": style.SIDE_COLOURS[side], "alpha": 0.55, "lw": 1}
    route, deeds, shuttles = [start_m], set(), False

    def arrow(heads: str) -> None:
        if len(route) > 1:
            path = Path(route)
            ax.add_patch(
                patches.FancyArrowPatch(path=path, arrowstyle=heads, mutation_scale=10, **look)
            )

    def mark(deed: str, leg: int, *from_m: Any) -> None:
        deeds.add(deed)
        x_m, y_m = np.transpose([*from_m, places_m[leg]])
        ax.plot(x_m, y_m, markevery=[-1], **look, **_MARKERS[deed])
        if radius_m := tasks.radius_m[leg]:
            line = _MARKERS[deed]["ls"]
            ax.add_patch(patches.Circle(places_m[leg], radius_m, fill=False, ls=line, **look))

    for leg in np.flatnonzero(tasks.order).tolist():
        if shuttles:  # the way back is the way out
            shuttles = tasks.until[leg] != Until.LOADED
            route = [places_m[leg]]
            continue
        if legs.moves[leg]:
            route.append(places_m[leg])
        if tasks.until[leg] == Until.FIRED:
            mark("bombard", leg, route[-1])
        elif tasks.until[leg] == Until.WORKED:
            mark("engineering", leg)
        elif tasks.searches[leg]:
            mark("search", leg)
        elif tasks.until[leg] == Until.UNLOADED:
            arrow("<->")
            shuttles = True
        elif tasks.back[leg]:  # a patrol closes its circuit
            route.append(places_m[leg + 1 - tasks.back[leg]])
    arrow("->")
    return deeds
