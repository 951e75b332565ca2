"""Stage: each group looks for the enemy's groups, and judges their distance and their speed."""

import jax
import jax.numpy as jnp
from jax import Array

from swjax.engine import arms, contacts, exposure
from swjax.engine.battle import NEVER_MS, NONE, RANK_BITS, World
from swjax.engine.movement import surface_at
from swjax.engine.optics import seeing_conditions, sight_range_m
from swjax.engine.ranks.anatomy import Flags, Floats, Gauge, Ints, Soldiers
from swjax.engine.ranks.muster import Outline
from swjax.engine.ranks.parameters import Ranks
from swjax.engine.state import Side, kept
from swjax.engine.viewpoint import Viewpoint, slot_of_key
from swjax.kernels import sight
from swjax.kernels.fusion import settled
from swjax.kernels.grid import NO_KEY, UNLIMITED_REACH
from swjax.kernels.precision import formula, log_steps, narrow, narrowed, scaled, widen
from swjax.kernels.tables import Record, row, shape_of, take
from swjax.kernels.vectors import Vector
from swjax.kernels.worklist import Item, Update, visit_where

_ARMS_LENGTH_M = 20.0  # within which no darkness or smoke hides a body of men
_WIDEST_HEIGHTS = 10  # a line that is longer than this is no easier to see
_SLOWEST_RECOIL_S = 2.0
_DAUNTING_KG = 4000.0  # from less than this, skirmishers give way more slowly


class Sighted(Record):
    """By group: what it sees of the enemy."""

    any: Flags
    run: Vector  # from its centre to the nearest
    gap_m: Floats
    velocity: Vector
    gap_ahead: Ints  # steps to the nearest in its path
    recoil_x: Ints  # the velocity that would keep it safe, in mm/s, times the threat
    recoil_y: Ints
    threat: Ints  # of all who are coming on, in thousandths of a daunting mass


class _Bearing(Record):
    """By [group, enemy group]."""

    point: Vector
    run: Vector
    gap_m: Floats
    off_path: Floats  # not above 0 within 60 degrees of straight ahead
    recoil: Vector
    threat: Floats


def look_out(view: Viewpoint, own: Outline, theirs: Outline) -> tuple[Side, Sighted]:
    """A group is seen whole, where the nearest point of it can be seen."""
    world, enemy_roster = view.world, view.enemy_force.roster
    first, enemy_first = (kept(e.support.files).first for e in (view.force, view.enemy_force))
    watchers, watched = Soldiers.own(view, first), Soldiers.enemy(view, enemy_first)
    rows = jax.tree.map(lambda each: each[:, None], own)
    columns = jax.tree.map(lambda each: each[None], (theirs, watched.kit.mass_kg))
    bearing = settled(_bearings(world.model.ranks, rows, *columns))
    gap = world.reach(bearing.gap_m)

    places = [_on_the_map(world, each) for each in (own.centre, bearing.point)]
    hidden = take(world.terrain.areas.concealment, surface_at(world.terrain, *places[1]) >> 1)
    clear_m = _clear_range_m(view, watchers, watched, theirs)
    in_range = gap <= world.reach(_range_m(Gauge.of(world), clear_m, hidden, own.haze, theirs.haze))
    in_range &= (own.men[:, None] > 0) & (theirs.men[None] > 0)
    heights_cm = [scaled(each.unit.signature.top_m, 100.0) for each in (watchers, watched)]
    inputs = (world, places, heights_cm)
    blind = jnp.zeros(gap.size, bool)
    sees = visit_where(in_range.ravel(), _sees, inputs, blind).reshape(gap.shape)

    seen = take(sees.any(0), enemy_roster.group) & enemy_roster.real
    side = view.side.replace(
        contacts=contacts.note_sightings(view, seen),
        first_detection_ms=jnp.minimum(
            view.side.first_detection_ms, jnp.where(sees.any(), view.clock.now_ms, NEVER_MS)
        ),
    )
    keys = log_steps(gap + 1) << RANK_BITS | watched.unit.roster.rank[None]
    slot = slot_of_key(enemy_roster, jnp.where(sees, keys, NO_KEY).min(1))
    nearest = take(enemy_roster.group, jnp.maximum(slot, 0))
    run, gap_m = row((bearing.run, bearing.gap_m), jnp.arange(nearest.size), nearest)
    in_path = sees & (world.reach(bearing.off_path) <= 0)
    threats = (bearing.recoil.x, bearing.recoil.y, bearing.threat)
    return side, Sighted(
        slot != NONE,
        run,
        gap_m,
        row(theirs.velocity, nearest),
        jnp.where(in_path, gap, UNLIMITED_REACH).min(1),
        *((scaled(each, 1000.0) * sees).sum(1) for each in threats),
    )


def _on_the_map(world: World, point: Vector) -> tuple[Ints, Ints]:
    terrain = world.terrain
    return world.reach(point.x).clip(0, terrain.width), world.reach(point.y).clip(0, terrain.depth)


@formula
def _bearings(model: Ranks, own: Outline, theirs: Outline, mass_kg: Array) -> _Bearing:
    point = theirs.nearest(own.centre)
    run, gap_m = point - own.centre, (point - own.nearest(point)).length
    closing_m_s = -theirs.velocity.dot(run.unit)
    recoil_m_s = jnp.clip((closing_m_s * model.give_way_s - gap_m) / _SLOWEST_RECOIL_S, 0.0, 10.0)
    threat = jnp.minimum(widen(theirs.men) * mass_kg / _DAUNTING_KG, 100.0)
    threat *= jnp.minimum(recoil_m_s, 1.0)
    off_path, recoil = run.length / 2 - run.dot(own.front), run.unit * (-recoil_m_s * threat)
    return narrowed(_Bearing(point, run, gap_m, off_path, recoil, threat))


def _clear_range_m(view: Viewpoint, own: Soldiers, enemy: Soldiers, theirs: Outline) -> Floats:
    """By [group, enemy group], in this light and weather."""
    seeing, signature = seeing_conditions(view), enemy.unit.signature
    contrasts = row(seeing.contrasts, enemy.unit.type.signature)
    length_m = jnp.minimum(2 * theirs.half_front_m, _WIDEST_HEIGHTS * signature.height_m)
    looks = (
        jnp.maximum(length_m, signature.length_m),
        signature.height_m,
        *vars(contrasts).values(),
    )
    ranges_m = []
    for imager in own.unit.group.imagers:
        optics = jax.tree.map(lambda each: each[:, None], seeing.carried(imager))
        range_m = sight_range_m(view.world.model.detection, optics, *(each[None] for each in looks))
        ranges_m.append(_no_further(range_m, optics.reach, view.world.steps_per_m))
    return arms.longest(ranges_m)


@formula
def _no_further(range_m: Array, reach: Ints, steps_per_m: Array) -> Floats:
    return narrow(jnp.minimum(range_m, widen(reach) / steps_per_m))


@formula
def _range_m(gauge: Gauge, clear_m: Array, hidden: Array, haze: Array, theirs: Array) -> Floats:
    range_m = clear_m * (1 - hidden) ** 2 / (1 + haze[:, None] + theirs[None])
    return narrow(jnp.maximum(range_m, _ARMS_LENGTH_M * gauge.scale))


def _sees(inputs: tuple[World, list[tuple[Ints, Ints]], list[Ints]], item: Item) -> Update:
    world, (eyes, points), (eyes_cm, heights_cm) = inputs
    group, enemy = jnp.divmod(item.index, shape_of(heights_cm)[0])
    (x, y), (to_x, to_y), ground = row(eyes, group), row(points, group, enemy), world.terrain.ground
    height_cm, run_x, run_y = take(heights_cm, enemy), to_x - x, to_y - y
    line = sight.SightLine(
        x=x,
        y=y,
        eye_cm=sight.height_cm(ground, x, y) + take(eyes_cm, group),
        run_x=run_x,
        run_y=run_y,
        top_cm=sight.height_cm(ground, to_x, to_y) + height_cm,
        target_height_cm=height_cm,
        drop_cm=exposure.earth_drop_cm(world, run_x**2 + run_y**2),
    )
    return Update(item.index, sight.showing(ground, line, item.wanted) != sight.HIDDEN)
