"""Shots come down on whoever of either side stands in their way.

Each body is spread over a patch of ground, and is to a shot what a haze is to light. With T men
in its path on average, a shot that can pierce n strikes n (1 - exp(-T / n)) of them. That makes
the losses the same whether a body is one man or many.
"""

import jax.numpy as jnp
from jax import Array

from swjax.engine import exposure
from swjax.engine.battle import Battle
from swjax.engine.equipment import Missiles
from swjax.engine.ranks import anatomy
from swjax.engine.ranks.anatomy import Flags, Floats, Gauge, Ints, Soldiers, direction
from swjax.engine.ranks.foes import UNIT, along_and_across
from swjax.engine.ranks.injury import Blows, blame
from swjax.engine.ranks.tables import Shots
from swjax.engine.state import LEVEL, Purpose, Side, State, kept
from swjax.engine.viewpoint import Viewpoint, for_both_sides
from swjax.kernels import grid, pairwise
from swjax.kernels.draws import Dice, Word, each_rounded_by, pair_word
from swjax.kernels.fusion import settled
from swjax.kernels.precision import formula, narrowed, scaled, widen
from swjax.kernels.tables import Record, row, shape_of, take
from swjax.kernels.vectors import Vector

_LEAST_PATCH_M = 2.0
_DEPTH_PARTS, _HIT_PARTS = 1 << 20, 1 << 12


class Hail(Record):
    """What falls on each body, on average, in parts."""

    hits: Ints
    damage: Ints
    suppression: Ints
    credit: Ints


class _Patch(Record):
    x: Ints
    y: Ints
    half_width: Ints
    men_per_step: Ints  # in the way of a shot that crosses it, in parts
    group_hash: Word


class _Target(Record):
    patch: _Patch
    facing_x: Ints
    facing_y: Ints
    shield: Floats
    armour: Floats
    cover: Floats
    word: Word


class _Falling(Record):
    shot: Shots
    group_hash: Word
    missile: Missiles
    suppression: Floats
    rank: Ints
    word: Word


def hail(battle: Battle, state: State) -> Hail:
    """By [side, slot]."""
    shots, falls, targets, present = anatomy.pooled(for_both_sides(_sky_and_ground, battle, state))
    shot, patch, bins = shots.shot, targets.patch, anatomy.pooled_bins(state.sides.bins)
    reach = shot.half_length + 2 * jnp.where(present, patch.half_width, 0).max()
    seekers = grid.Crowd(
        shot.x, shot.y, jnp.where(falls, reach, grid.ABSENT), (shot, shots.group_hash)
    )
    bodies = grid.crowd_of(patch.x, patch.y, present, patch)
    pairs = grid.pair_up(seekers, bins, bodies, bins, battle.world.switches.culling)
    (depth,) = pairwise.reduce_pairs(pairs, _in_its_path, (), "add")
    combines: pairwise.Combines = ((), ("add", "add", "add", "min"))
    _, sums = pairwise.sift_pairs(
        pairs, _is_in_its_path, (), _struck, (shots, depth, targets), combines
    )
    return anatomy.by_side(Hail(*sums))


def _sky_and_ground(view: Viewpoint) -> tuple[_Falling, Flags, _Target, Flags]:
    world, men = view.world, Soldiers.own(view)
    units, shot, roster = men.state, kept(men.body.shots), men.unit.roster
    word = view.clock.dice(roster).word(Purpose.TERMINAL)
    falling = _Falling(
        shot,
        roster.id.group_hash,
        row(kept(world.equipment.missiles), shot.ammunition),
        take(world.equipment.ammunition.suppression, shot.ammunition),
        roster.rank,
        word,
    )
    half_width, men_per_step = _spread(Gauge.of(world), men)
    patch = _Patch(
        units.x, units.y, scaled(half_width, 1.0), scaled(men_per_step, 1.0), roster.id.group_hash
    )
    cover, kit = exposure.area_under(world, units).cover, men.kit
    target = _Target(patch, units.facing_x, units.facing_y, kit.shield, kit.armour, cover, word)
    falls = (shot.rounds > 0) & (shot.lands_ms <= view.clock.now_ms) & (shot.half_length > 0)
    return settled((falling, falls, target, units.present))


@formula
def _spread(gauge: Gauge, men: Soldiers) -> tuple[Floats, Floats]:
    width_m = jnp.maximum(men.spacing_m * men.abreast, _LEAST_PATCH_M)
    width_m = jnp.minimum(width_m, _LEAST_PATCH_M * men.abreast)
    half_width = jnp.ceil(widen(narrowed(width_m * gauge.steps_per_m / 2)))
    breadth = men.abreast * men.depth * 2 * men.kit.radius_m * gauge.steps_per_m
    return narrowed((half_width, _DEPTH_PARTS * breadth / (2 * half_width) ** 2))


def _in_its_path(_: tuple[()], own: tuple[Shots, Word], patch: _Patch, __: Array) -> list[Ints]:
    """The men of a body, in parts. A group never shoots itself."""
    shot, half_width = own[0], patch.half_width * UNIT
    along, across = along_and_across(patch.x - shot.x, patch.y - shot.y, shot.along_x, shot.along_y)
    half_length = shot.half_length * UNIT
    crossed = jnp.minimum(along + half_width, half_length) - jnp.maximum(
        along - half_width, -half_length
    )
    is_crossed = (across < half_width) & (crossed > 0) & (patch.group_hash != own[1])
    return [jnp.where(is_crossed, (crossed + UNIT // 2 >> 8) * patch.men_per_step, 0)]


def _is_in_its_path(_: tuple[()], own: tuple[Shots, Word], patch: _Patch, __: Array) -> Flags:
    return _in_its_path((), own, patch, __)[0] > 0


def _struck(
    inputs: tuple[_Falling, Ints, _Target], shot_slot: Array, slot: Array, _: Array
) -> tuple[list[Ints], list[Ints]]:
    (falling, depth), target = row(inputs[:2], shot_slot), row(inputs[2], slot)
    (own_depth,) = _in_its_path((), (falling.shot, falling.group_hash), target.patch, slot)
    word, side_slots = pair_word(falling.word, target.word), shape_of(inputs[1])[0] // 2
    is_enemy = (shot_slot < side_slots) != (slot < side_slots)
    credit = jnp.where(is_enemy, blame(word, falling.rank), grid.NO_KEY)
    return [], [*_expected(falling, target, own_depth, depth, word), credit]


@formula
def _expected(falling: _Falling, target: _Target, own: Ints, depth: Ints, word: Word) -> list[Ints]:
    missile, shot = falling.missile, falling.shot
    in_path = widen(jnp.maximum(depth, 1)) / _DEPTH_PARTS
    near = widen(shot.rounds) * widen(own) / _DEPTH_PARTS * (1 - target.cover)
    hits = near * missile.pierces * -jnp.expm1(-in_path / missile.pierces) / in_path
    source = Vector.of(-shot.along_x, -shot.along_y) / UNIT
    shield = target.shield * anatomy.frontal(direction(target.facing_x, target.facing_y), source)
    for protection in (shield, target.armour):
        hits *= 1 - protection * (1 - missile.armour_piercing)
    values = (hits, hits * missile.damage, near * falling.suppression)
    return each_rounded_by(word, *(_HIT_PARTS * each for each in values))


def take_hits(view: Viewpoint, fallen: Hail) -> tuple[Side, Blows]:
    """Stage: returns the side, less its shots that have come down, and what it suffers."""
    men = Soldiers.own(view)
    shots, dice = kept(men.body.shots), view.clock.dice(men.unit.roster).apart(Purpose.TERMINAL)
    shots = shots.replace(rounds=shots.rounds * (shots.lands_ms > view.clock.now_ms))
    wounds, suppression = _suffered(men, fallen, dice)
    side = view.with_units(body=men.body.replace(shots=shots))
    return side, Blows(wounds, fallen.credit, suppression)


@formula
def _suffered(men: Soldiers, fallen: Hail, dice: Dice) -> tuple[Ints, Ints]:
    level = widen(fallen.suppression) / (_HIT_PARTS * jnp.maximum(men.abreast * men.depth, 1.0))
    hits, suppression = dice.rounded_each(
        Purpose.DAMAGE, widen(fallen.hits) / _HIT_PARTS, level * LEVEL
    )
    damage = widen(fallen.damage) / (widen(jnp.maximum(fallen.hits, 1)) * men.kit.health)
    return anatomy.wounds_of(hits, damage, men.state.men, dice), suppression
