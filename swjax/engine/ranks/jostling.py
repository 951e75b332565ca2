"""Stage: bodies move as their collisions let them, feel the press, and may be knocked down."""

import jax.numpy as jnp
from jax import Array, lax

from swjax.engine.projectiles import on_the_map
from swjax.engine.ranks import anatomy
from swjax.engine.ranks.anatomy import Gauge, Ints, Soldiers
from swjax.engine.ranks.collisions import Shoves
from swjax.engine.ranks.injury import Blows, blame
from swjax.engine.ranks.parameters import Ranks
from swjax.engine.ranks.steering import Stride
from swjax.engine.ranks.tables import Bodies
from swjax.engine.state import Purpose, Side
from swjax.engine.viewpoint import Viewpoint
from swjax.kernels.draws import Dice
from swjax.kernels.grid import NO_KEY
from swjax.kernels.precision import formula, narrow, scaled, widen
from swjax.kernels.tables import row, take
from swjax.kernels.worklist import Item, Update, visit_where

_FEELING_S = 1.0  # over which pushes are averaged
_MOST_FELT_M_S2 = 10.0


def jostle(view: Viewpoint, stride: Stride, shoves: Shoves) -> tuple[Side, Blows]:
    """Returns the side, and what it suffers in falls."""
    view = lax.stop_gradient(view)  # no draw here is scored
    world, men = view.world, Soldiers.own(view)
    units, body, gauge = men.state, men.body, Gauge.of(world)
    is_jolted = shoves.jolt > scaled(_felling_step(world.model.ranks, gauge), 1.0)
    before = (body.down_until_ms, Blows.none(units.men))
    down_until_ms, blows = visit_where(is_jolted, _fall, (view, shoves), before)

    wanted = (units.fine_x + stride.x + shoves.x, units.fine_y + stride.y + shoves.y)
    fine_x, fine_y = on_the_map(world, *wanted)
    stands = down_until_ms <= view.clock.now_ms
    pressure, push_x, push_y = _felt(gauge, body, shoves, view.clock.dice(men.unit.roster))
    body = body.replace(
        step_x=(fine_x - units.fine_x) * stands,
        step_y=(fine_y - units.fine_y) * stands,
        pressure=pressure,
        push_x=push_x,
        push_y=push_y,
        blocked_x=shoves.blocked_x,
        blocked_y=shoves.blocked_y,
        down_until_ms=down_until_ms,
    )
    leaves = units.running_away & ((fine_x != wanted[0]) | (fine_y != wanted[1]))
    side = view.with_units(fine_x=fine_x, fine_y=fine_y, body=body, present=units.present & ~leaves)
    return side, blows


@formula
def _felling_step(model: Ranks, gauge: Gauge) -> Array:
    return narrow(model.felling_m_s * gauge.step_per_m_s)


@formula
def _felt(gauge: Gauge, body: Bodies, shoves: Shoves, dice: Dice) -> list[Ints]:
    """A push of so many steps in a tick is an acceleration."""
    fresh = -jnp.expm1(-gauge.tick_s / (_FEELING_S * gauge.scale))
    mm_s2 = 1000 * gauge.scale / (gauge.step_per_m_s * gauge.tick_s)
    most = 1000 * _MOST_FELT_M_S2
    pairs = ((body.pressure, shoves.total), (body.push_x, shoves.x), (body.push_y, shoves.y))
    means = (
        widen(old) * (1 - fresh) + (widen(new) * mm_s2).clip(-most, most) * fresh
        for old, new in pairs
    )
    return dice.rounded_each(Purpose.PRESS, *means)


def _fall(inputs: tuple[Viewpoint, Shoves], item: Item) -> tuple[Update, Update]:
    """The nearest enemy has the credit."""
    view, shoves = inputs
    man, shove = Soldiers.own(view, item.index), row(shoves, item.index)
    dice = view.clock.dice(man.unit.roster).apart(Purpose.FALL)
    down_ms, wounds = _fallen(view.world.model.ranks, Gauge.of(view.world), man, shove, dice)
    rank = take(view.enemy_force.roster.rank, jnp.maximum(man.state.sighting, 0))
    has_credit = (wounds > 0) & (man.state.sighting >= 0)
    credit = jnp.where(has_credit, blame(dice.word(Purpose.CREDIT), rank), NO_KEY)
    until_ms = jnp.where(down_ms > 0, view.clock.end_ms + down_ms, man.body.down_until_ms)
    return Update(item.index, until_ms), Update(item.index, Blows(wounds, credit, 0 * wounds))


@formula
def _fallen(
    model: Ranks, gauge: Gauge, man: Soldiers, shove: Shoves, dice: Dice
) -> tuple[Ints, Ints]:
    """The jolt is a change of velocity, so the lighter of two bodies takes the more of it."""
    jolt = widen(shove.jolt) / (model.felling_m_s * gauge.step_per_m_s)
    falls, down_ms, thrown = dice.rounded_each(
        Purpose.FALL,
        jnp.clip(jolt - 1, 0.0, 1.0),
        1000 * model.down_s * gauge.scale,
        man.abreast * man.depth,
    )
    damage = model.fall_damage * jolt**2 / man.kit.health
    return falls * down_ms, anatomy.wounds_of(falls * thrown, damage, man.state.men, dice)
