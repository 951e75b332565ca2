"""What each man makes of his frame's motion, of the ground, and of his own wind and nerve."""

import jax.numpy as jnp
from jax import Array

from swjax.engine import exposure
from swjax.engine.battle import FINE_BITS
from swjax.engine.movement import ground_gradient, slope_cm_per_cell, slope_factor, surface_at
from swjax.engine.parameters import Model
from swjax.engine.ranks.anatomy import Flags, Floats, Gauge, Ints, Real, Soldiers, direction, share
from swjax.engine.ranks.muster import Stations, top_speed_m_s
from swjax.engine.ranks.parameters import Ranks
from swjax.engine.ranks.tables import FACING, WHOLE, Intent
from swjax.engine.state import Morale, Purpose, Units, kept
from swjax.engine.viewpoint import Viewpoint
from swjax.kernels import sight
from swjax.kernels.draws import Dice
from swjax.kernels.fusion import settled
from swjax.kernels.precision import formula, narrowed, widen
from swjax.kernels.tables import Record, row, select
from swjax.kernels.vectors import Vector


class Manoeuvre(Record):
    """By group: its frame's motion until the next review."""

    velocity: Vector
    turn_rad_s: Floats
    order: Floats
    presses_on: Flags  # so that nobody turns aside to fight


def dressed(view: Viewpoint, stations: Stations, manoeuvre: Manoeuvre) -> Units:
    """The side's units, with new intents, and with their footing and stamina brought up to date."""
    world, units, group = view.world, view.side.units, view.force.roster.group
    men, frames = Soldiers.own(view), row(kept(view.side.formations), group)
    foe = row(view.enemy_units, jnp.maximum(units.sighting, 0))
    from_foe = [
        (own - theirs) * (units.sighting >= 0)
        for own, theirs in ((units.fine_x, foe.fine_x), (units.fine_y, foe.fine_y))
    ]
    slope = slope_cm_per_cell(world, units.x, units.y)
    gradient = narrowed(
        ground_gradient(slope, world.terrain.ground.raster_per_step, world.steps_per_m)
    )
    ground = (exposure.area_under(world, units).going, gradient)
    intent, stamina, speed_cm_s = _resolved(
        world.model,
        Gauge.of(world),
        men,
        stations,
        view.clock.dice(men.unit.roster),
        *settled((row(settled(manoeuvre), group), from_foe, *ground)),
    )
    goal = select(
        stations.formed,
        (frames.fine_x + stations.offset_x, frames.fine_y + stations.offset_y),
        (units.fine_x, units.fine_y),
    )
    body = men.body.replace(intent=intent.replace(goal_x=goal[0], goal_y=goal[1]), stamina=stamina)
    return units.replace(
        body=select(units.present, body, men.body),
        speed_cm_s=speed_cm_s * units.present,
        z_cm=sight.height_cm(world.terrain.ground, units.x, units.y),
        surface=surface_at(world.terrain, units.x, units.y),
    )


@formula
def _resolved(
    model: Model,
    gauge: Gauge,
    men: Soldiers,
    stations: Stations,
    dice: Dice,
    manoeuvre: Manoeuvre,
    from_foe: list[Ints],
    going: Array,
    gradient: Vector,
) -> tuple[Intent, Ints, Ints]:
    """Runaways make for the rear, which is behind where their group first faced."""
    state, velocity = men.state, gauge.velocity(men.body)
    grade = gradient.dot(velocity.unit)
    top_m_s = top_speed_m_s(model.ranks, men, going) * slope_factor(model.movement, grade)
    offset = gauge.metres(stations.offset_x, stations.offset_y)
    drift = manoeuvre.velocity + offset.right * manoeuvre.turn_rad_s
    front = direction(stations.front_x, stations.front_y)
    if (command := state.command) is not None:
        to_go = gauge.metres(
            (command.x << FINE_BITS) - state.fine_x, (command.y << FINE_BITS) - state.fine_y
        )
        sent = (to_go / (2 * gauge.review_s)).at_most(widen(command.speed_cm_s) / 100)
        facing = (sent + direction(state.facing_x, state.facing_y) * 0.1).unit
        drift, front = select(command.given, (sent, facing), (drift, front))
    rear = direction(-men.unit.group.facing_x, -men.unit.group.facing_y)
    flight = (rear + Vector.of(*from_foe).unit * 1.2).unit
    runs = state.morale >= Morale.ROUTED
    drift, front = select(runs, (flight * top_m_s, flight), (drift, front))

    is_free = (men.body.friends_between == 0) & (state.morale < Morale.BROKEN)
    drift = drift.at_most(top_m_s) * gauge.step_per_m_s
    *intent, stamina, speed_cm_s = dice.rounded_each(
        Purpose.DRESSING,
        *(drift.x, drift.y, front.x * FACING, front.y * FACING),
        top_m_s * gauge.step_per_m_s,
        manoeuvre.order * stations.formed * WHOLE,
        widen(is_free & ~manoeuvre.presses_on) * WHOLE,
        _stamina(model.ranks, men, velocity.length, going, gauge.review_s) * WHOLE,
        100 * velocity.length,
    )
    return Intent(state.fine_x, state.fine_y, *intent), stamina, speed_cm_s


def _stamina(model: Ranks, men: Soldiers, speed_m_s: Real, going: Real, elapsed_s: Real) -> Real:
    """Each kind of effort drains it at its own rate, times the burden of the kit."""
    walk_m_s, stamina = men.unit.type.speed_m_s, share(men.body.stamina)
    effort_m_s = speed_m_s / jnp.maximum(going, 0.01)
    running = jnp.clip((effort_m_s - walk_m_s) / (men.kit.run_m_s - walk_m_s + 1e-9), 0.0, 1.0)
    walking = jnp.minimum(effort_m_s / (walk_m_s + 1e-9), 1.0)
    wading, fighting = walking * (1 / going.clip(0.1, 1.0) - 1), widen(men.state.target >= 0)
    drain_per_s = running / model.running_s + wading / model.wading_s + fighting / model.fighting_s
    rest_per_s = (1 - stamina) * (1 - walking) * (1 - fighting) / model.resting_s
    return jnp.clip(stamina + (rest_per_s - men.kit.burden * drain_per_s) * elapsed_s, 0.0, 1.0)
