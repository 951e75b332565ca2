"""Aircraft: how they fly, and the stage in which they take off, turn for home and land."""

import jax.numpy as jnp
from jax import Array, lax
from jaxtyping import Bool, Int32

from swjax.engine import arms, exposure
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
    altitude_m: Array  # 0 for its usual one
    hovers: Flags


def _home(view: Viewpoint, unit: Members) -> tuple[Ints, Ints, Flags]:
    """Its base, or else where it was deployed; and whether it can still land there."""
    base = take(view.force.support.base, unit.slot)
    deck = row(view.side.units, jnp.maximum(base - 1, 0))
    x, y = select(base > 0, (deck.fine_x, deck.fine_y), (unit.roster.fine_x, unit.roster.fine_y))
    return x, y, (base == 0) | deck.present


def fly(view: Viewpoint, aim: Aim, halted: Flags, units: Units) -> tuple[Units, Flags]:
    """Move the aircraft among `units`. Also returns which have reached their stations."""
    phase, (home_x, home_y, _) = kept(units.sortie).phase, _home(view, view.own())
    homeward = phase == Phase.HOMEWARD
    course = _Course(
        fine_x=jnp.where(homeward, home_x, aim.x << FINE_BITS),
        fine_y=jnp.where(homeward, home_y, aim.y << FINE_BITS),
        speed_m_s=jnp.where(homeward, jnp.inf, aim.leg.speed_m_s),
        altitude_m=aim.task.altitude_m,
        hovers=halted & ~homeward,
    )
    moved, reached = visit_where(
        units.present & (phase >= Phase.OUT) & view.clock.running,
        _fly_one,
        (view, course),
        ({name: getattr(units, name) for name in _FLYER_COLUMNS}, jnp.zeros_like(homeward)),
        block=136,
    )
    sortie = moved["sortie"]
    lands = reached & homeward
    moved["sortie"] = sortie.replace(phase=jnp.where(lands, int(Phase.PARKED), sortie.phase))
    return units.replace(**moved), reached & ~homeward


def _fly_one(inputs: tuple[Viewpoint, _Course], item: Item) -> tuple[Update, Update]:
    view, courses = inputs
    world, unit = view.world, view.own(item.index)
    (x, y, facing_x, facing_y, speed_cm_s, altitude_cm), reached = _manoeuvre(
        unit,
        unit.platform(world),
        row(courses, item.index),
        view.clock.dice(unit.roster),
        fine_per_m=world.fine_per_m,
        tick_ms=world.tick_ms,
    )
    x, y = on_the_map(world, x, y)
    moved = unit.state.replace(
        fine_x=x,
        fine_y=y,
        z_cm=sight.height_cm(world.terrain.ground, to_steps(x), to_steps(y)) + altitude_cm,
        facing_x=facing_x,
        facing_y=facing_y,
        speed_cm_s=speed_cm_s,
        sortie=kept(unit.state.sortie).replace(altitude_cm=altitude_cm),
    )
    columns = {name: getattr(moved, name) for name in _FLYER_COLUMNS}
    return Update(item.index, columns), Update(item.index, reached)


@formula
def _manoeuvre(
    unit: Members,
    airframe: Platforms,
    course: _Course,
    dice: Dice,
    *,
    fine_per_m: Array,
    tick_ms: Array,
) -> tuple[list[Ints], Flags]:
    """Turn toward the goal at up to the turn rate, and fly on. Only a helicopter can stop.

    A point inside the turning circle is never flown over, so to pass that near is to reach it.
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
    heading = jnp.arctan2(facing_x, facing_y)
    mean_heading = heading + turn * (1 - abs(turn) / (2 * turn_per_s * tick_s))

    speed_m_s = jnp.minimum(unit.type.speed_m_s, course.speed_m_s)
    stride, circle = speed_m_s * tick_s * fine_per_m, speed_m_s / turn_per_s * fine_per_m
    is_helicopter = unit.type.target_class == TargetClass.HELICOPTER
    stays = is_helicopter & (course.hovers | (run == 0))
    settles = is_helicopter & ~stays & (run < stride + 1e-3)
    # A helicopter slows to turn, and so has no turning circle.
    stride *= jnp.where(is_helicopter, jnp.cos(off_course - turn).clip(0.0) * ~stays, 1.0)
    step_x = jnp.where(settles, run_x, stride * jnp.sin(mean_heading))
    step_y = jnp.where(settles, run_y, stride * jnp.cos(mean_heading))
    heading += jnp.where(stays, 0.0, turn)

    altitude_m, climb_m = widen(state.altitude_cm) / 100, airframe.climb_m_s * tick_s
    wanted_m = jnp.where(course.altitude_m > 0, course.altitude_m, airframe.altitude_m)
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
    world, own, units, end_ms = view.world, view.own(), view.side.units, view.clock.end_ms
    sortie, airframe, task = kept(units.sortie), own.platform(world), own.task(view.force)
    home_x, home_y, home_stands = _home(view, own)
    base = view.force.support.base
    parked = sortie.phase == Phase.PARKED
    lands, aloft = parked & units.present, (sortie.phase >= Phase.OUT) & units.present
    base_lost = (base > 0) & take(units.left_behind, jnp.maximum(base - 1, 0))
    lost = (parked & base_lost) | (lands & ~home_stands) | (aloft & (sortie.due_ms < end_ms))

    scrambled = jnp.zeros_like(parked) if units.errand is None else units.errand.active
    has_business = task.takes_off | scrambled
    fit = (units.men > 0) & ~units.disarmed & (units.morale < Morale.BROKEN)
    takes_off = parked & ~lands & ~lost & fit & home_stands & (sortie.due_ms <= end_ms)
    takes_off &= sortie.flown < own.role(view.force).sorties
    takes_off &= has_business | ((base == 0) & (sortie.flown == 0))

    steps_home = exposure.length(to_steps(home_x) - units.x, to_steps(home_y) - units.y)
    spare_ms = sortie.due_ms - end_ms - milliseconds(world.model.sustainment.reserve_s)
    is_bingo = world.reach(spare_ms * jnp.float32(0.001) * own.type.speed_m_s) <= steps_home
    idle = (base > 0) & ~has_business & ~take(view.force.legs.moves, own.roster.group, units.leg)
    turns_back = aloft & (is_bingo | ~fit | task.homeward | idle | _is_spent(view, own))

    phase = jnp.where(turns_back, int(Phase.HOMEWARD), sortie.phase)
    due_ms = jnp.where(lands, end_ms + milliseconds(airframe.turnaround_s), sortie.due_ms)
    altitude_cm = jnp.where(takes_off & (base == 0), scaled(airframe.altitude_m, 100.0), 0)
    rearmed = [
        jnp.where(lands & ~lost, load.rounds - left, 0).clip(0)
        for load, left in zip(own.group.loads, units.rounds, strict=True)
    ]
    at_home = parked & (units.men > 0)
    return view.with_units(
        present=(units.present & ~lands & ~lost) | takes_off,
        men=jnp.where(lost, 0, units.men),
        fine_x=jnp.where(at_home, home_x, units.fine_x),
        fine_y=jnp.where(at_home, home_y, units.fine_y),
        z_cm=units.z_cm + jnp.where(parked, altitude_cm - sortie.altitude_cm, 0),
        leg=jnp.where(lands, 0, units.leg),
        morale=jnp.where(lands & (units.morale < Morale.ROUTED), int(Morale.STEADY), units.morale),
        rounds=tuple(map(jnp.add, units.rounds, rearmed)),
        received=tuple(map(jnp.add, kept(units.received), rearmed)),
        sortie=Sortie(
            phase=jnp.where(takes_off, int(Phase.OUT), phase),
            due_ms=jnp.where(takes_off, end_ms + milliseconds(airframe.endurance_s), due_ms),
            flown=sortie.flown + takes_off,
            altitude_cm=jnp.where(parked, altitude_cm, sortie.altitude_cm),
        ),
    )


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
