"""What ground a side's units can see over, from where they are deployed."""

from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import xarray as xr
from jax import Array

from swjax.engine import exposure
from swjax.engine.battle import FINE_BITS, Battle
from swjax.engine.start import init
from swjax.engine.viewpoint import viewpoint_of
from swjax.ensemble.events import unit_table
from swjax.ensemble.program import compile_once
from swjax.kernels import sight
from swjax.scenario.errors import InputError, unknown
from swjax.scenario.loading import File, as_battle
from swjax.scenario.source import source_of

MOST_OBSERVERS = 24
_CELLS = 160  # along the map's longer side


def field_of_view(
    battle: Battle | File, side: str, group: str | None = None, target_height_m: float = 2.4
) -> xr.DataArray:
    """The share of a side's units, or a group's, with a line of sight to a target at each place.

    It follows the tick's own sight lines, and leaves aside weather, light and concealment. Of over
    24 units, an even sample looks.
    """
    battle = as_battle(battle)
    scenario, units = source_of(battle).scenario, unit_table(source_of(battle).scenario)
    if side not in scenario.sides:
        raise InputError(unknown("side", side, scenario.sides))
    groups = units["group"][units["side"] == side].to_numpy()
    if group is not None and group not in groups:
        raise InputError(unknown("group", group, set(groups)))
    if not 0 < target_height_m <= 10_000:
        raise InputError(
            f"target_height_m: must be above 0 and up to 10,000, not {target_height_m}"
        )
    slots = np.flatnonzero(groups == (groups if group is None else group))
    slots = slots[np.linspace(0, len(slots) - 1, min(len(slots), MOST_OBSERVERS)).astype(int)]

    size_m, scale = scenario.terrain.size_m, float(battle.world.steps_per_m)
    counts = [max(round(_CELLS * each / max(size_m)), 2) for each in size_m]
    x_m, y_m = ((np.arange(n) + 0.5) * each / n for n, each in zip(counts, size_m, strict=True))
    x, y = (np.rint(each.ravel() * scale).astype(np.int32) for each in np.meshgrid(x_m, y_m))
    index, height_m = np.int32(list(scenario.sides).index(side)), np.float32(target_height_m)
    arguments = (Battle(battle.world, battle.forces, battle.start), index, x, y, height_m)
    program = compile_once(_in_sight, *arguments, np.int32(0))
    seen = np.mean([program(*arguments, np.int32(slot)) for slot in slots], axis=0)
    return xr.DataArray(seen.reshape(counts[::-1]), {"y_m": y_m, "x_m": x_m}, name="field_of_view")


def _in_sight(battle: Battle, side: Any, x: Array, y: Array, height_m: Array, slot: Array) -> Array:
    world, observer = battle.world, viewpoint_of(battle, init(battle, 0), side).own(slot)

    def sees(x: Array, y: Array) -> Array:
        z_cm, state = sight.height_cm(world.terrain.ground, x, y), observer.state
        target = observer.replace(
            state=state.replace(fine_x=x << FINE_BITS, fine_y=y << FINE_BITS, z_cm=z_cm),
            signature=observer.signature.replace(top_m=height_m),
        )
        return exposure.showing(world, observer, target, jnp.bool(True)) != sight.HIDDEN

    with jax.enable_x64(False):
        return jax.vmap(sees)(x, y)
