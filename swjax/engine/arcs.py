"""Arcs of fire. Units on land turn to their targets; ships and aircraft hold their course."""

import jax.numpy as jnp
from jax import Array
from jaxtyping import Bool, Int32

from swjax.engine.battle import World
from swjax.engine.equipment import TargetClass, is_on_land
from swjax.engine.systems import System
from swjax.engine.viewpoint import Members
from swjax.kernels.precision import formula, widen
from swjax.kernels.tables import take

Whole = Int32[Array, ""]


def turns_to_fire(world: World, unit: Members) -> Bool[Array, ""]:
    """A helicopter does while it hovers."""
    if not world.has(System.AIR | System.SEA):
        return jnp.asarray(True)
    kind = unit.type.target_class
    return is_on_land(kind) | ((kind == TargetClass.HELICOPTER) & (unit.state.speed_cm_s == 0))


def bearing_deg(world: World, unit: Members, x: Whole, y: Whole) -> Whole | None:
    """Of a place, clockwise from where a unit would face to fire. None if no weapon has arcs."""
    if not world.has(System.ARCS):
        return None
    state = unit.state
    off_bow = _degrees(state.facing_x, state.facing_y, x - state.x, y - state.y)
    return jnp.where(turns_to_fire(world, unit), 0, off_bow)


@formula
def _degrees(facing_x: Whole, facing_y: Whole, run_x: Whole, run_y: Whole) -> Whole:
    """The angle between integer vectors is never near half a degree, so all devices agree."""
    abeam, ahead = facing_y * run_x - facing_x * run_y, facing_x * run_x + facing_y * run_y
    return jnp.rint(jnp.degrees(jnp.arctan2(widen(abeam), widen(ahead)))).astype(jnp.int32) % 360


def bearing_barrels(world: World, weapon: Whole, barrels: Whole, bearing: Whole | None) -> Whole:
    """How many of a mount's barrels bear."""
    if bearing is None:
        return barrels
    launchers = world.equipment.launchers
    turrets = take(launchers.bearing, weapon, bearing).astype(jnp.int32)
    return -(-barrels * turrets // take(launchers.turrets, weapon))
