"""Aircraft: how they fly, and the stage in which they take off, turn for home and land."""

from typing import Any

import jax.numpy as jnp
from jax import Array, lax
from jaxtyping import Bool, Int32

from swjax.engine import arms, exposure, orders
from swjax.engine.battle import FINE_BITS, milliseconds
from swjax.engine.equipment import Flight, Platforms, TargetClass
from swjax.engine.orders import Aim
from swjax.engine.projectiles import on_the_map
from swjax.engine.state import Morale, Purpose, Side, Units, kept, to_steps
from swjax.engine.system_state import Phase, Sortie
from swjax.engine.viewpoint import Members, Viewpoint
from swjax.kernels import sight
from swjax.kernels.draws import Dice
from swjax.kernels.precision import formula, scaled, widen
from swjax.kernels.tables import Record, row, select, take
from swjax.kernels.worklist import Item, Update, visit_where

Ints = Int32[Array, "..."]
Flags = Bool[Array, " slot"]

_HEADING_STEPS = 1 << 14
_FLYER_COLUMNS = ("fine_x", "fine_y", "z_cm", "facing_x", "facing_y", "speed_cm_s", "sortie")


class _Course(Record):
    fine_x: Ints
    fine_y: Ints
    speed_m_s: Array  # the most that its orders allow
    hovers: Flags


class _Home(Record):
    """An aircraft's base, or else the place where it was deployed."""

    fine_x: Ints
    fine_y: Ints
    is_base: Flags
    stands: Flags
    is_lost: Flags


def _home(view: Viewpoint, unit: Members) -> _Home:
    base = take(view.force.support.base, unit.slot)
    deck, is_base = row(view.side.units, jnp.maximum(base - 1, 0)), base > 0
    x, y = select(is_base, (deck.fine_x, deck.fine_y), (unit.roster.fine_x, unit.roster.fine_y))
    return _Home(x, y, is_base, ~is_base | deck.present, is_base & deck.left_behind)


def fly(view: Viewpoint, aim: Aim, halted: Flags, units: Units) -> tuple[Units, Flags]:
    """Move the aircraft among `units`. Also returns which have reached their stations."""
    course = _Course(
        aim.x << FINE_BITS, aim.y << FINE_BITS, aim.leg.speed_m_s, halted | ~aim.leg.moves
    )
    moved, reached = visit_where(
        units.present & (kept(units.sortie).phase >= Phase.OUT) & view.clock.running,
        _fly_one,
        (view, course, aim.index),
        ({name: getattr(units, name) for name in _FLYER_COLUMNS}, jnp.zeros_like(halted)),
        block=136,
    )
    return units.replace(**moved), reached


def _fly_one(inputs: tuple[Viewpoint, _Course, Ints], item: Item) -> tuple[Update, Update]:
    view, courses, legs = inputs
    world, unit = view.world, view.own(item.index)
    sortie, home = kept(unit.state.sortie), _home(view, unit)
    homeward = sortie.phase == Phase.HOMEWARD
    way_home = _Course(home.fine_x, home.fine_y, jnp.float32(jnp.inf), jnp.bool(False))
    (x, y, facing_x, facing_y, speed_cm_s, altitude_cm), reached = _manoeuvre(
        unit,
        unit.platform(world),
        select(homeward, way_home, row(courses, item.index)),
        view.clock.dice(unit.roster),
        ordered_m=take(
            view.force.support.tasks.altitude_m, unit.roster.group, take(legs, item.index)
        ),
        descends=homeward & home.is_base,
        fine_per_m=world.fine_per_m,
        tick_ms=world.tick_ms,
    )
    phase = jnp.where(reached & homeward, int(Phase.PARKED), sortie.phase)
    x, y = on_the_map(world, x, y)
    moved = unit.state.replace(
        fine_x=x,
        fine_y=y,
        z_cm=sight.height_cm(world.terrain.ground, to_steps(x), to_steps(y)) + altitude_cm,
        facing_x=facing_x,
        facing_y=facing_y,
        speed_cm_s=speed_cm_s,
        sortie=sortie.replace(phase=phase, altitude_cm=altitude_cm),
    )
    columns = {name: getattr(moved, name) for name in _FLYER_COLUMNS}
    return Update(item.index, columns), Update(item.index, reached & ~homeward)


@formula
def _manoeuvre(
    unit: Members,
    airframe: Platforms,
    course: _Course,
    dice: Dice,
    *,
    ordered_m: Array,
    descends: Array,
    fine_per_m: Array,
    tick_ms: Array,
) -> tuple[list[Ints], Flags]:
    """Turn toward the goal at up to the turn rate, and fly on. Only a helicopter can stop.

    To turn for a goal well inside the turning circle would be to orbit it, so the aircraft first
    flies on. To pass within that circle's radius of a waypoint is to reach it.
    """
    state, tick_s = unit.state, widen(tick_ms) / 1000
    run_x, run_y = widen(course.fine_x - state.fine_x), widen(course.fine_y - state.fine_y)
    facing_x, facing_y = widen(state.facing_x), widen(state.facing_y)
    run, turn_per_s = jnp.hypot(run_x, run_y), jnp.radians(airframe.turn_deg_s)
    # The fractions settle which way it turns from dead astern, and keep it straight over the goal.
    off_course = jnp.arctan2(
        facing_y * run_x - facing_x * run_y + 0.25, facing_x * run_x + facing_y * run_y + 0.5
    )
    turn = jnp.clip(off_course, -turn_per_s * tick_s, turn_per_s * tick_s)
    speed_m_s = jnp.minimum(unit.type.speed_m_s, course.speed_m_s)
    stride, circle = speed_m_s * tick_s * fine_per_m, speed_m_s / turn_per_s * fine_per_m
    is_helicopter = unit.type.target_class == TargetClass.HELICOPTER
    turn = jnp.where(~is_helicopter & (run < 1.8 * circle * abs(jnp.sin(off_course))), 0.0, turn)
    heading = jnp.arctan2(facing_x, facing_y)
    mean_heading = heading + turn * (1 - abs(turn) / (2 * turn_per_s * tick_s))
    stays = is_helicopter & (course.hovers | (run == 0))
    settles = is_helicopter & ~stays & (run < stride + 1e-3)
    # A helicopter slows to turn, and so has no turning circle.
    stride *= jnp.where(is_helicopter, jnp.cos(off_course - turn).clip(0.0) * ~stays, 1.0)
    step_x = jnp.where(settles, run_x, stride * jnp.sin(mean_heading))
    step_y = jnp.where(settles, run_y, stride * jnp.cos(mean_heading))
    heading += jnp.where(stays, 0.0, turn)

    altitude_m, climb_m = widen(state.altitude_cm) / 100, airframe.climb_m_s * tick_s
    wanted_m = jnp.where(ordered_m > 0, ordered_m, airframe.altitude_m)
    glide_m = airframe.climb_m_s * run / (fine_per_m * speed_m_s)
    wanted_m = jnp.where(descends, jnp.minimum(wanted_m, glide_m), wanted_m)
    moved = dice.rounded_each(
        Purpose.FLYING,
        widen(state.fine_x) + step_x,
        widen(state.fine_y) + step_y,
        _HEADING_STEPS * jnp.sin(heading),
        _HEADING_STEPS * jnp.cos(heading),
        100 * jnp.hypot(step_x, step_y) / (fine_per_m * tick_s),
        100 * jnp.clip(wanted_m, altitude_m - climb_m, altitude_m + climb_m),
    )
    return moved, jnp.where(is_helicopter, settles | (run == 0), run < circle + stride + 1e-3)


def run_sorties(view: Viewpoint) -> Side:
    """An aircraft at home is out of the battle, and is lost only with its base."""
    view = lax.stop_gradient(view)  # no draw here is scored
    units = view.side.units
    flies = (kept(units.sortie).phase != Phase.NO_AIRCRAFT) & (units.men > 0) & view.clock.running
    columns = visit_where(flies, _keep_log, view, _logged_columns(units), block=136)
    return orders.with_legs(view.with_units(**columns[0]), columns[1])


def _logged_columns(units: Units) -> tuple[dict[str, Any], Ints]:
    names = ("present", "men", "fine_x", "fine_y", "z_cm", "morale", "rounds", "received", "sortie")
    return {name: getattr(units, name) for name in names}, units.leg


def _keep_log(view: Viewpoint, item: Item) -> Update:
    world, unit, end_ms = view.world, view.own(item.index), view.clock.end_ms
    state, sortie = unit.state, kept(unit.state.sortie)
    airframe, task, home = unit.platform(world), unit.task(view.force), _home(view, unit)
    parked = sortie.phase == Phase.PARKED
    lands, aloft = parked & state.present, ~parked
    lost = (parked & home.is_lost) | (lands & ~home.stands) | (aloft & (sortie.due_ms < end_ms))

    has_business = task.takes_off if state.errand is None else task.takes_off | state.errand.active
    fit = ~state.disarmed & (state.morale < Morale.BROKEN)
    takes_off = parked & ~lands & ~lost & fit & home.stands & (sortie.due_ms <= end_ms)
    takes_off &= sortie.flown < unit.role(view.force).sorties
    takes_off &= has_business | (~home.is_base & (sortie.flown == 0))

    steps_home = exposure.length(to_steps(home.fine_x) - state.x, to_steps(home.fine_y) - state.y)
    spare_ms = sortie.due_ms - end_ms - milliseconds(world.model.sustainment.reserve_s)
    is_bingo = world.reach(spare_ms * jnp.float32(0.001) * unit.type.speed_m_s) <= steps_home
    idle = home.is_base & ~has_business & ~take(view.force.legs.moves, unit.roster.group, state.leg)
    is_spent = aloft & _is_spent(view, unit)
    turns_back = aloft & (is_bingo | ~fit | task.homeward | idle | (is_spent & (task.egress == 0)))
    leg = jnp.where(is_spent, jnp.maximum(state.leg, task.egress), state.leg)

    phase = jnp.where(turns_back, int(Phase.HOMEWARD), sortie.phase)
    due_ms = jnp.where(lands, end_ms + milliseconds(airframe.turnaround_s), sortie.due_ms)
    altitude_m = jnp.where(task.altitude_m > 0, task.altitude_m, airframe.altitude_m)
    altitude_cm = jnp.where(takes_off & ~home.is_base, scaled(altitude_m, 100.0), 0)
    rearmed = [
        jnp.where(lands & ~lost, load.rounds - left, 0).clip(0)
        for load, left in zip(unit.group.loads, state.rounds, strict=True)
    ]
    after = state.replace(
        present=(state.present & ~lands & ~lost) | takes_off,
        men=jnp.where(lost, 0, state.men),
        fine_x=jnp.where(parked, home.fine_x, state.fine_x),
        fine_y=jnp.where(parked, home.fine_y, state.fine_y),
        z_cm=state.z_cm + jnp.where(parked, altitude_cm - sortie.altitude_cm, 0),
        leg=jnp.where(lands, 0, leg),
        morale=jnp.where(lands & (state.morale < Morale.ROUTED), int(Morale.STEADY), state.morale),
        rounds=tuple(map(jnp.add, state.rounds, rearmed)),
        received=tuple(map(jnp.add, kept(state.received), rearmed)),
        sortie=Sortie(
            phase=jnp.where(takes_off, int(Phase.OUT), phase),
            due_ms=jnp.where(takes_off, end_ms + milliseconds(airframe.endurance_s), due_ms),
            flown=sortie.flown + takes_off,
            altitude_cm=jnp.where(parked, altitude_cm, sortie.altitude_cm),
        ),
    )
    return Update(item.index, _logged_columns(after))


def _is_spent(view: Viewpoint, own: Members) -> Flags:
    """Out of the bombs and missiles that it carried or, if it carried none, of all its rounds."""
    loads, left = own.group.loads, own.state.rounds
    flights = [take(view.world.equipment.projectiles.flight, load.ammunition) for load in loads]
    launches = own.role(view.force).launches
    counted = [
        (load.rounds > 0) & ((each != Flight.DIRECT) | ~launches)
        for load, each in zip(loads, flights, strict=True)
    ]
    has_more = [counts & (rounds > 0) for counts, rounds in zip(counted, left, strict=True)]
    return arms.longest(counted) & ~arms.longest(has_more) & (own.state.missiles == 0)
