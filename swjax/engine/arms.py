"""Which ammunition a unit uses on which target, and how far it reaches."""

import functools
from collections.abc import Sequence

import jax.numpy as jnp
from jax import Array
from jaxtyping import Int32

from swjax.engine import arcs
from swjax.engine.battle import NONE, Load, World
from swjax.engine.equipment import UNSUITABLE, Ammunition, TargetClass
from swjax.engine.viewpoint import Members
from swjax.kernels.grid import UNLIMITED_REACH
from swjax.kernels.tables import row, select

Ints = Int32[Array, "..."]


def pick[Tree](index: Ints, options: Sequence[Tree]) -> Tree:
    """`options[index]`, for a short list of arrays or tables. The first if out of range."""
    chosen = options[0]
    for position, option in enumerate(options[1:], start=1):
        chosen = select(index == position, option, chosen)
    return chosen


def _ammunition(world: World, load: Load) -> Ammunition:
    table = world.equipment.ammunition
    return row(table.replace(preference=table.preference[: world.classes]), load.ammunition)


def _ammunition_and_reach(world: World, unit: Members, load: Load) -> tuple[Ammunition, Ints]:
    ammunition = _ammunition(world, load)
    return ammunition, world.reach(jnp.minimum(ammunition.max_range_m, unit.group.engage_within_m))


def reach_by_class(world: World, units: Members) -> list[Ints]:
    """How far units will shoot at each class of target with the rounds they have; -1 if not."""
    reaches = [jnp.full_like(units.roster.group, -1)] * world.classes
    for load, rounds in zip(units.group.loads, units.state.rounds, strict=True):
        ammunition, reach = _ammunition_and_reach(world, units, load)
        reaches = [
            jnp.maximum(longest, jnp.where((rounds > 0) & (preference != UNSUITABLE), reach, -1))
            for longest, preference in zip(reaches, ammunition.preference, strict=True)
        ]
    return reaches


def nearest_by_class(world: World, units: Members) -> list[Ints]:
    """How near units can shoot at each class of target with the rounds they have."""
    nearest = [jnp.full_like(units.roster.group, UNLIMITED_REACH)] * world.classes
    for load, rounds in zip(units.group.loads, units.state.rounds, strict=True):
        ammunition = _ammunition(world, load)
        least = world.reach(ammunition.min_range_m)
        nearest = [
            jnp.where((rounds > 0) & (preference != UNSUITABLE), jnp.minimum(so_far, least), so_far)
            for so_far, preference in zip(nearest, ammunition.preference, strict=True)
        ]
    return nearest


def feared_reach_by_class(world: World, units: Members) -> list[Ints]:
    """How far an enemy expects such units to shoot, not knowing their orders or their stocks."""
    typical = units.replace(
        state=units.state.replace(rounds=tuple(load.full for load in units.group.loads)),
        group=units.group.replace(engage_within_m=jnp.float32(jnp.inf)),
    )
    return reach_by_class(world, typical)


def longest(reaches: Sequence[Ints]) -> Ints:
    """The greatest of several reaches."""
    return functools.reduce(jnp.maximum, reaches)


def best_load(
    world: World,
    unit: Members,
    target_class: Ints,
    distance2: Ints,
    at_ms: Ints,
    bearing: Ints | None = None,
) -> Ints:
    """The load that is most preferred for a target at that distance, or NONE.

    One whose weapon is loaded by `at_ms`, and bears, comes before any other. Between equals,
    the first that the unit lists wins.
    """
    best: Ints = jnp.int32(NONE)
    best_preference: Ints = jnp.int32(UNSUITABLE)
    stocks = zip(unit.group.loads, unit.state.rounds, unit.state.loaded_ms, strict=True)
    for index, (load, rounds, loaded_ms) in enumerate(stocks):
        ammunition, reach = _ammunition_and_reach(world, unit, load)
        in_range = (distance2 <= reach**2) & (distance2 >= world.reach(ammunition.min_range_m) ** 2)
        waits = loaded_ms > at_ms
        if bearing is not None:
            waits |= arcs.bearing_barrels(world, load.weapon, load.barrels, bearing) == 0
        preference = pick(target_class, ammunition.preference) + len(TargetClass) * waits
        better = in_range & (rounds > 0) & (preference < best_preference)
        best = jnp.where(better, index, best)
        best_preference = jnp.where(better, preference, best_preference)
    return best
