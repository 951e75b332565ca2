"""What bodies of either side do to each other as they try to take their steps.

Each pair is followed along both steps to where it first touches, so no speed carries one body
through another. The collision is inelastic, and shared out by mass. All pairs are worked out at
once, and bodies that are pushed hard get further rounds against those about them.
"""

import jax
import jax.numpy as jnp
from jax import Array, lax

from swjax.engine.battle import FINE_BITS, Battle
from swjax.engine.ranks import anatomy
from swjax.engine.ranks.anatomy import Flags, Floats, Gauge, Ints, Real, Soldiers, direction, share
from swjax.engine.ranks.steering import Stride
from swjax.engine.state import Morale, Purpose, State, to_steps
from swjax.engine.viewpoint import Viewpoint, for_both_sides
from swjax.kernels import grid, pairwise
from swjax.kernels.draws import Word, each_rounded_by, pair_word
from swjax.kernels.fusion import settled
from swjax.kernels.precision import formula, narrowed, widen
from swjax.kernels.tables import Record, row, shape_of
from swjax.kernels.vectors import Vector
from swjax.kernels.worklist import Combine, unless_idle

_ROUNDS = 5
_UNDONE_OVERLAP = 0.5  # in a tick; any more and a packed crowd would quiver
_CROWDING = 1.25  # by which many pushes on one body are scaled down, for the same reason
_TOUCHING = 1 / 16  # of their radii, within which bodies feel each other
_FAR = 1 << 27
_PARTS = 64  # of a share or a direction


class Shoves(Record):
    """What a body receives. Pushes are in fine steps."""

    x: Ints
    y: Ints
    total: Ints
    jolt: Ints  # the change in its step from impacts, however late in the tick they come
    blocked_x: Ints
    blocked_y: Ints


class _Body(Record):
    fine_x: Ints
    fine_y: Ints
    stride: Stride
    radius: Ints
    facing_x: Ints
    facing_y: Ints
    mass_kg: Floats
    bracing_kg: Floats  # that it adds against an enemy in its front
    word: Word


def collide(battle: Battle, state: State, strides: Stride) -> Shoves:
    """By [side, slot]."""
    battle = lax.stop_gradient(battle)  # no draw here is scored
    bodies, stands = anatomy.pooled(for_both_sides(_bodies, battle, state, strides))
    bins, culling = anatomy.pooled_bins(state.sides.bins), battle.world.switches.culling

    def settle(so_far: tuple[Shoves, Flags], number: Array) -> tuple[tuple[Shoves, Flags], None]:
        before, unsettled = so_far

        def push() -> tuple[Shoves, Flags]:
            stride = bodies.stride
            shoved = bodies.replace(
                stride=stride.replace(x=stride.x + before.x, y=stride.y + before.y),
                word=bodies.word + number,
            )
            more = _one_round(settled(shoved), stands, unsettled, bins, culling)
            more = more.replace(jolt=more.jolt * (number == 0))  # or an impact would count twice
            is_thrown = 2 * more.total > bodies.radius
            return jax.tree.map(jnp.add, before, more), is_thrown

        return unless_idle(unsettled, push, (before, unsettled)), None

    with jax.named_scope("collide"):
        start = (Shoves(*[jnp.zeros_like(bodies.radius)] * 6), stands & ~state.finished)
        (shoves, _), _ = lax.scan(settle, start, jnp.arange(_ROUNDS, dtype=jnp.uint32))
    return anatomy.by_side(shoves)


def _bodies(view: Viewpoint, stride: Stride) -> tuple[_Body, Flags]:
    men = Soldiers.own(view)
    units, word = men.state, view.clock.dice(men.unit.roster).word(Purpose.COLLISION)
    place, facing = (units.fine_x, units.fine_y), (units.facing_x, units.facing_y)
    masses = _masses_kg(Gauge.of(view.world), men)
    body = _Body(*place, stride, men.radius(view.world), *facing, *masses, word)
    return settled((body, men.stands(view.clock.now_ms)))


@formula
def _masses_kg(gauge: Gauge, men: Soldiers) -> tuple[Floats, Floats]:
    """Of one file of a body. Men brace when they stand, in good order and good heart."""
    mass_kg, forward = (
        men.kit.mass_kg * men.depth,
        direction(men.state.facing_x, men.state.facing_y),
    )
    is_set = jnp.clip(1 - gauge.velocity(men.body).dot(forward), 0.0, 1.0)
    is_set *= share(men.body.intent.order) * (men.state.morale < Morale.BROKEN)
    return narrowed((mass_kg, mass_kg * (men.kit.bracing - 1) * is_set))


def _one_round(
    bodies: _Body, stands: Flags, unsettled: Flags, bins: grid.Bins, culling: Array
) -> Shoves:
    step_x, step_y = bodies.stride.x, bodies.stride.y
    feel = bodies.radius + (bodies.radius >> 4) + 2  # as in _TOUCHING
    reach = (feel + jnp.maximum(abs(step_x), abs(step_y)) >> FINE_BITS) + 2
    middle = (2 * bodies.fine_x + step_x, 2 * bodies.fine_y + step_y)
    columns = (*middle, step_x, step_y, jnp.where(stands, 2 * feel, -_FAR), ~unsettled * _FAR)
    reach = jnp.where(stands, reach, grid.ABSENT)
    crowd = grid.Crowd(to_steps(bodies.fine_x), to_steps(bodies.fine_y), reach, columns)
    pairs = pairwise.meeting(grid.pair_within(grid.tiled(crowd, bins), unsettled, culling), culling)
    added: tuple[Combine, ...] = ("add",) * 7
    ends = pairwise.sift_pairs(pairs, _could_touch, (), _touch, bodies, (added, added), once=True)
    *sums, weight = map(jnp.add, *ends)
    shoves = Shoves(*sums)
    x, y, jolt = _eased(shoves, weight, bodies.word)
    return shoves.replace(x=x, y=y, jolt=jolt)


def _could_touch(
    _: tuple[()], own: tuple[Array, ...], other: tuple[Array, ...], __: Array
) -> Flags:
    """By an octagon round their relative step. Columns are doubled, and are of mid-step."""
    east, north = (abs(own[at] - other[at]) - abs(own[at + 2] - other[at + 2]) for at in (0, 1))
    feel = own[4] + other[4] - (own[5] & other[5])  # two that are settled never meet
    return jnp.maximum(jnp.maximum(east, north), east + north - (feel >> 1)) <= feel


def _touch(bodies: _Body, own: Array, other: Array, _: Array) -> tuple[list[Ints], list[Ints]]:
    side_slots = shape_of(bodies.radius)[0] // 2
    return _contact(
        row(bodies, own), row(bodies, other), (own < side_slots) != (other < side_slots)
    )


@formula
def _contact(own: _Body, other: _Body, are_enemies: Flags) -> tuple[list[Ints], list[Ints]]:
    """The same, whichever of the two comes first."""
    apart = Vector.of(other.fine_x - own.fine_x, other.fine_y - own.fine_y)
    parting = Vector.of(other.stride.x - own.stride.x, other.stride.y - own.stride.y)
    radii, opening, pace2 = (
        widen(own.radius + other.radius),
        apart.dot(parting),
        parting.dot(parting),
    )
    discriminant = opening**2 - pace2 * (apart.dot(apart) - radii**2)
    first_touch = (-opening - jnp.sqrt(discriminant.clip(0.0))) / (pace2 + 1e-9)
    normal = settled((apart + parting * first_touch.clip(0.0, 1.0)).unit)
    overlap = radii - (apart + parting).dot(normal)
    depth = (overlap - (1 - _UNDONE_OVERLAP) * (radii - apart.length).clip(0.0)).clip(0.0)
    touches = jnp.clip(1 + overlap / (_TOUCHING * radii), 0.0, 1.0)
    impact = jnp.where(depth > 0, -parting.dot(normal), 0.0).clip(0.0)

    def mass_kg(body: _Body, toward: Vector) -> Real:
        in_front = anatomy.frontal(direction(body.facing_x, body.facing_y), toward)
        return body.mass_kg + body.bracing_kg * in_front * are_enemies

    def received(body: _Body, by: _Body, toward: Vector, yields: Real) -> list[Ints]:
        wish = Vector.of(body.stride.wish_x, body.stride.wish_y).unit
        blocked = toward * (_PARTS * touches * wish.dot(toward).clip(0.0))
        push, weight = toward * (-depth * yields), _PARTS * yields * jnp.minimum(depth, 1.0)
        values = (push.x, push.y, depth * yields, impact * yields, blocked.x, blocked.y, weight)
        return each_rounded_by(pair_word(body.word, by.word), *values)

    own_kg, other_kg = mass_kg(own, normal), mass_kg(other, normal * -1.0)
    total_kg = own_kg + other_kg + 1e-9
    return (
        received(own, other, normal, other_kg / total_kg),
        received(other, own, normal * -1.0, own_kg / total_kg),
    )


@formula
def _eased(shoves: Shoves, weight: Ints, word: Word) -> list[Ints]:
    ease = 1 / jnp.maximum(widen(weight) * (_CROWDING / _PARTS), 1.0)
    return each_rounded_by(word, *(widen(e) * ease for e in (shoves.x, shoves.y, shoves.jolt)))
