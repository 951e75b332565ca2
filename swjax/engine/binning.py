"""Stage: now and then, sort the units by grid cell again. No result depends on it."""

import jax.numpy as jnp
from jax import Array

from swjax.engine.state import Side, kept
from swjax.engine.viewpoint import Viewpoint
from swjax.kernels import grid
from swjax.kernels.precision import scaled
from swjax.kernels.tables import row
from swjax.kernels.worklist import Item, Update, visit_where

TICKS_BETWEEN_SORTS = 64
_ABSENT_TIER = 7
_STRAY_M = 8.0


def rebin(view: Viewpoint) -> Side:
    """Sorting is slow, and the order only has to be roughly right."""
    units, bins = view.side.units, view.side.bins
    if units.present.size <= grid.MOST_SLOTS_UNSORTED:
        return view.side
    due = view.clock.running & (view.clock.tick % TICKS_BETWEEN_SORTS == 0)
    one_row = grid.Bins(bins.order[None], bins.place[None])
    tier = jnp.where(units.present, view.own().role(view.force).tier, _ABSENT_TIER)
    keys = (units.x, units.y, tier)
    if units.body is not None:
        # Men at their stations keep the order of their files, which makes tighter tiles.
        intent, near = units.body.intent, view.world.fine_per_m * kept(view.world.grain).scale
        astray = abs(intent.goal_x - units.fine_x) + abs(intent.goal_y - units.fine_y)
        is_loose = (astray > scaled(near, _STRAY_M)) | units.running_away
        keys = (units.x * is_loose, units.y * is_loose, tier | is_loose)
    sorted_bins = visit_where(due[None], _sort, keys, one_row, block=2)
    return view.side.replace(bins=row(sorted_bins, 0))


def _sort(inputs: tuple[Array, Array, Array], _: Item) -> Update:
    return Update(jnp.int32(0), grid.bin_by_cell(*row(inputs)))
