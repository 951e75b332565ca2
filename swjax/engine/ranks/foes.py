"""Stage: each man marks the nearest enemy, and finds how many friends are in his way."""

import jax.numpy as jnp
from jax import Array

from swjax.engine import exposure
from swjax.engine.battle import FINE_BITS, RANK_BITS
from swjax.engine.ranks.anatomy import Flags, Floats, Gauge, Ints, Soldiers
from swjax.engine.ranks.parameters import Ranks
from swjax.engine.state import Side
from swjax.engine.viewpoint import Viewpoint, slot_of_key
from swjax.kernels import grid, pairwise
from swjax.kernels.fusion import settled
from swjax.kernels.precision import formula, log_steps, narrow, narrowed, scaled, widen
from swjax.kernels.tables import Record, row
from swjax.kernels.vectors import Vector

RANK_PARTS = 16
UNIT = 256  # the length of a direction in passes over pairs

_NOTICE_M = 10.0  # beyond his reach: what a horse covers between reviews
_SPREAD_PARTS = 16


class Wedge(Record):
    """The ground between a man and his enemy, which widens toward the enemy."""

    x: Ints
    y: Ints
    along_x: Ints
    along_y: Ints
    length: Ints
    spread: Ints  # the tangent of half its angle
    spares: Ints  # a group that is never in the way, or NONE


def pick_foes(view: Viewpoint) -> Side:
    world, men, enemy = view.world, Soldiers.own(view), view.enemy_units
    model, gauge = world.model.ranks, Gauge.of(world)
    # None further than the last can be the nearest.
    last = row(enemy, jnp.maximum(men.state.sighting, 0))
    to_last = exposure.length(last.x - men.state.x, last.y - men.state.y) + 1
    to_last = jnp.where(last.present & (men.state.sighting >= 0), to_last, grid.UNLIMITED_REACH)
    reach = jnp.minimum(to_last, world.reach(_notice_m(gauge, men)))
    seekers = view.seekers(men.state.present, reach, ())
    foes = grid.crowd_of(enemy.x, enemy.y, enemy.present, view.enemy_force.roster.rank)
    (key,) = pairwise.reduce_pairs(view.pair_with_enemy(seekers, foes), _nearest, (), "min")
    foe = settled(slot_of_key(view.enemy_force.roster, key))

    theirs = Soldiers.enemy(view, jnp.maximum(foe, 0))
    spread, spare_m = _envelope(model, gauge, men, theirs)
    is_near = (foe >= 0) & (world.reach(spare_m) >= 0)
    between = friends_between(view, men, is_near, foe, spread, other_groups=False)
    return view.with_units(sighting=foe, body=men.body.replace(friends_between=between))


@formula
def _notice_m(gauge: Gauge, men: Soldiers) -> Floats:
    return narrow(_NOTICE_M * gauge.scale + men.reach_m + 2 * men.radius_m)


def _nearest(_: tuple[()], __: tuple[()], rank: Array, distance2: Array) -> list[Array]:
    return [log_steps(distance2 + 1) << RANK_BITS | rank]


@formula
def _envelope(model: Ranks, gauge: Gauge, men: Soldiers, foe: Soldiers) -> tuple[Floats, Floats]:
    """The spread of the weapon in hand, and by how much the foe is near enough to matter."""
    run = gauge.metres(foe.state.fine_x - men.state.fine_x, foe.state.fine_y - men.state.fine_y)
    gap_m, (first, second) = run.length - men.radius_m - foe.radius_m, men.kit.melee
    is_inside = (gap_m < first.min_range_m) & (first.min_range_m > 0) & (second.damage > 0)
    half_rad = jnp.radians(jnp.where(is_inside, second.arc_deg, first.arc_deg)) / 2
    spread = half_rad * (15 - half_rad**2) / (15 - 6 * half_rad**2)  # Pade's form of the tangent
    return narrowed((spread, men.reach_m + model.seek_m * gauge.scale - gap_m))


def friends_between(
    view: Viewpoint, men: Soldiers, wanted: Flags, foe: Ints, spread: Floats, *, other_groups: bool
) -> Ints:
    """For some bodies, the standing friends between them and an enemy, in parts of a rank."""
    units, group = men.state, men.unit.roster.group
    theirs = row(view.enemy_units, jnp.maximum(foe, 0))
    along, length, depth = _bearing(men, theirs.fine_x - units.fine_x, theirs.fine_y - units.fine_y)
    wedge = Wedge(
        units.x,
        units.y,
        scaled(along.x, float(UNIT)),
        scaled(along.y, float(UNIT)),
        scaled(length, 2.0**-FINE_BITS),
        scaled(spread, float(_SPREAD_PARTS)),
        group if other_groups else group * 0 - 1,
    )
    columns = (units.x, units.y, view.world.reach(men.radius_m), scaled(depth, RANK_PARTS), group)
    friends = grid.crowd_of(units.x, units.y, men.stands(view.clock.now_ms), columns)
    seekers, bins = view.seekers(wanted, wedge.length, wedge), view.side.bins
    pairs = grid.pair_up(seekers, bins, friends, bins, view.world.switches.culling)
    return pairwise.reduce_pairs(pairs, _in_the_way, (), "add")[0]


@formula
def _bearing(men: Soldiers, run_x: Ints, run_y: Ints) -> tuple[Vector, Floats, Floats]:
    run = Vector(widen(run_x), widen(run_y))
    return narrowed((run.unit, run.length, men.depth))


def along_and_across(run_x: Ints, run_y: Ints, along_x: Ints, along_y: Ints) -> tuple[Ints, Ints]:
    """A run in the terms of a direction, times its length. The second is never negative."""
    return run_x * along_x + run_y * along_y, abs(run_x * along_y - run_y * along_x)


def _in_the_way(_: tuple[()], own: Wedge, friend: tuple[Array, ...], __: Array) -> list[Array]:
    x, y, radius, depth, group = friend
    along, across = along_and_across(x - own.x, y - own.y, own.along_x, own.along_y)
    is_within = (across - radius * UNIT) * _SPREAD_PARTS <= along * own.spread
    return [jnp.where(is_within & (along > radius * UNIT) & (group != own.spares), depth, 0)]
