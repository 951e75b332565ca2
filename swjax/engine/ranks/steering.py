"""Stage: each body chooses its step, toward its station or its foe, and turns."""

import jax.numpy as jnp
from jax import lax

from swjax.engine.ranks import anatomy
from swjax.engine.ranks.anatomy import Flags, Gauge, Ints, Real, Soldiers, direction, share
from swjax.engine.ranks.melee import Foe
from swjax.engine.ranks.parameters import Ranks
from swjax.engine.ranks.tables import FACING
from swjax.engine.state import Morale, Purpose, Side
from swjax.engine.viewpoint import Viewpoint
from swjax.kernels.draws import Dice
from swjax.kernels.fusion import settled
from swjax.kernels.precision import formula, widen
from swjax.kernels.tables import Record, select
from swjax.kernels.vectors import Vector

_STRAY_LEASHES = 4  # from his station, at which a man lets a foe go
_HOLDING_SHARE = 0.6  # of his reach, at which he stops


class Stride(Record):
    """In fine steps."""

    x: Ints  # the step that it takes, if nobody is in the way
    y: Ints
    wish_x: Ints  # the step that it would like to take
    wish_y: Ints


def steer(view: Viewpoint, foe: Foe) -> tuple[Side, Stride]:
    view = lax.stop_gradient(view)  # no draw here is scored
    men, world = Soldiers.own(view), view.world
    units, intent, stands = men.state, men.body.intent, men.stands(view.clock.now_ms)
    dice = view.clock.dice(men.unit.roster)
    *stride, facing_x, facing_y = settled(
        _steered(world.model.ranks, Gauge.of(world), men, foe, stands, dice)
    )
    intent = intent.replace(
        goal_x=intent.goal_x + intent.drift_x * units.present,
        goal_y=intent.goal_y + intent.drift_y * units.present,
    )
    side = view.with_units(
        body=men.body.replace(intent=intent),
        facing_x=jnp.where(stands, facing_x, units.facing_x),
        facing_y=jnp.where(stands, facing_y, units.facing_y),
    )
    return side, Stride(*(each * stands for each in stride))


@formula
def _steered(
    model: Ranks, gauge: Gauge, men: Soldiers, foe: Foe, stands: Flags, dice: Dice
) -> list[Ints]:
    """In fine steps a tick. A body relaxes toward the velocity that it wants."""
    units, body, intent = men.state, men.body, men.body.intent
    stretched_tick_s, fine_per_m = gauge.tick_s / gauge.scale, gauge.fine_per_m
    closing_share = stretched_tick_s / model.dressing_s
    to_station = Vector.of(intent.goal_x - units.fine_x, intent.goal_y - units.fine_y)
    dressing = to_station * (closing_share * share(intent.order))
    keeping_station = Vector.of(intent.drift_x, intent.drift_y) + dressing

    to_foe, reach = Vector.of(foe.run_x, foe.run_y), men.reach_m * fine_per_m
    gap = to_foe.length - widen(foe.touching)
    seek, stray = (each * gauge.scale * fine_per_m for each in (model.seek_m, model.leash_m))
    is_near = jnp.clip(1 + (reach - gap) * (1 / seek), 0.0, 1.0) * foe.is_there
    is_at_hand = jnp.clip(2 - to_station.length * (2 / (_STRAY_LEASHES * stray)), 0.0, 1.0)
    drawn = share(intent.zeal) * is_near * is_at_hand * (reach > 0)
    closing = to_foe.unit * ((gap - _HOLDING_SHARE * reach).clip(0.0) * 2 * closing_share)
    wish = settled(keeping_station * (1 - drawn) + closing * drawn).at_most(widen(intent.top_step))

    step = Vector.of(body.step_x, body.step_y)
    blocked = Vector.of(body.blocked_x, body.blocked_y).unit
    shove = model.shove_m_s * gauge.step_per_m_s * (1 - anatomy.crushed(model, body))
    possible = step.dot(blocked).clip(0.0) + shove * anatomy.vigour(model, body)
    wanted = wish - blocked * (wish.dot(blocked) - possible).clip(0.0)
    step += (wanted - step) * -jnp.expm1(-stretched_tick_s / model.response_s)

    attention = jnp.minimum(2 * is_near, 1.0) * (units.morale < Morale.ROUTED)
    look = direction(intent.front_x, intent.front_y) * (1 - attention) + to_foe.unit * attention
    turn = jnp.radians(model.turn_deg_s) * gauge.tick_s / jnp.maximum(men.reach_m, 1.0)
    facing = _turned(direction(units.facing_x, units.facing_y), look, turn * stands) * FACING
    return dice.rounded_each(Purpose.STEER, step.x, step.y, wish.x, wish.y, facing.x, facing.y)


def _turned(facing: Vector, look: Vector, turn: Real) -> Vector:
    """Toward `look`, by at most about `turn` radians. A man faces about by his right."""
    ahead, across = facing.dot(look), facing.right.dot(look)
    is_within = abs(across) <= turn * ahead
    swung = facing + facing.right * jnp.where(across < -1e-6, -turn, turn)
    return settled(select(is_within, look, swung)).unit
