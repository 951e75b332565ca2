"""Stage: units follow their orders, halt to fight, or run."""

import functools
from typing import Any

import jax.numpy as jnp
from jax import Array, lax
from jaxtyping import Bool, Float32, Float64, Int32

from swjax.engine import aggregation, aviation, crew, exposure, launching, navigation, orders
from swjax.engine.battle import FINE_BITS, Terrain, World
from swjax.engine.equipment import TargetClass, is_aircraft
from swjax.engine.navigation import Route
from swjax.engine.orders import Aim
from swjax.engine.parameters import Model, Movement
from swjax.engine.projectiles import on_the_map
from swjax.engine.state import Morale, Purpose, Side, kept, to_steps
from swjax.engine.system_tables import Until
from swjax.engine.systems import System
from swjax.engine.viewpoint import Members, Viewpoint
from swjax.kernels import sight
from swjax.kernels.draws import Dice
from swjax.kernels.fusion import settled
from swjax.kernels.precision import formula, narrow, scaled, widen
from swjax.kernels.tables import Record, row, select, take
from swjax.kernels.vectors import Vector
from swjax.kernels.worklist import Item, Update, unless_idle, visit_where

Ints = Int32[Array, "..."]
Flags = Bool[Array, " slot"]

_MOVER_COLUMNS = (
    "fine_x", "fine_y", "z_cm", "surface", "facing_x", "facing_y", "speed_cm_s", "fuel_cm",
    "present", "passage",
)  # fmt: skip


class _Course(Record):
    run_x: Ints  # fine steps to where the unit is heading
    run_y: Ints
    speed_m_s: Float32[Array, "..."]  # the most that its orders allow
    lead: Ints
    route: Route | None


def move(view: Viewpoint) -> Side:
    """Move every unit that wants to and can."""
    view = lax.stop_gradient(view)  # no draw here is scored
    world, own, units, aim = view.world, view.own(), view.side.units, orders.aim(view)
    run_x, run_y = (aim.x << FINE_BITS) - units.fine_x, (aim.y << FINE_BITS) - units.fine_y
    under_way = aim.leg.moves & ((run_x != 0) | (run_y != 0))

    mobile, engaged = _is_mobile(view, own), units.target >= 0
    if units.mission is not None:
        engaged |= units.mission.target >= 0
    halted = (aim.leg.halt_to_fire & engaged) | (units.missiles > 0)
    obeys = ~units.running_away & (units.morale < Morale.BROKEN)
    marching = mobile & obeys & under_way & ~halted
    to_go, in_step, route = exposure.length(aim.x - units.x, aim.y - units.y), marching, None
    if world.has(System.ROUTES):
        route, round_about = navigation.plan(view, own, aim, marching & ~aim.diverted)
        to_go, in_step = jnp.maximum(to_go, round_about), in_step & ~kept(units.passage).stuck
    if world.has(System.ERRANDS | System.SUPPLY):
        in_step &= ~aim.task.loops

    # Runaways make for the rear, which is behind where their group first faced.
    course = _Course(
        run_x=jnp.where(marching, run_x, -own.group.facing_x << FINE_BITS),
        run_y=jnp.where(marching, run_y, -own.group.facing_y << FINE_BITS),
        speed_m_s=jnp.where(marching, aim.leg.speed_m_s, jnp.inf),
        lead=orders.lead(view, to_go + aim.leg.beyond, in_step & ~aim.diverted),
        route=route,
    )
    entered = orders.with_legs(view.side, aim.index).units
    at_rest = entered.replace(speed_cm_s=jnp.zeros_like(units.speed_cm_s))
    carried = jnp.zeros_like(marching)
    if units.aggregate is not None:
        carried = aggregation.carried(view, marching, (run_x, run_y), course.speed_m_s, course.lead)
    moved = visit_where(
        (marching & ~carried) | (mobile & units.running_away),
        _advance,
        (view, course),
        {name: getattr(at_rest, name) for name in _MOVER_COLUMNS},
        block=528 if world.has(System.ROUTES) else 272,
    )
    if units.aggregate is not None:
        moved = unless_idle(
            carried, functools.partial(_with_followers, view, carried, moved), moved
        )
    units = entered.replace(**moved, formed_on_leg=aim.formed_on_leg)
    arrived = (units.fine_x == aim.x << FINE_BITS) & (units.fine_y == aim.y << FINE_BITS)
    if world.has(System.ROUTES):
        arrived |= marching & kept(units.passage).barred
    if world.has(System.AIR):
        units, reached = aviation.fly(view, aim, halted, units)
        arrived = jnp.where(is_aircraft(own.type.target_class), reached, arrived)
    return _carried_on(view.replace(side=view.side.replace(units=units)), aim, arrived)


def _with_followers(view: Viewpoint, carried: Flags, moved: dict[str, Any]) -> dict[str, Any]:
    """Followers take the step that their leaders took, and burn as much fuel."""
    terrain, before = view.world.terrain, view.side.units
    changes = {
        name: moved[name] - getattr(before, name) for name in ("fine_x", "fine_y", "fuel_cm")
    }
    copied = {name: moved[name] for name in ("facing_x", "facing_y", "speed_cm_s")}
    leader = jnp.maximum(kept(before.aggregate).leader, 0)
    changes, copied = row(settled((changes, copied)), leader)
    fine_x, fine_y = settled(
        on_the_map(view.world, before.fine_x + changes["fine_x"], before.fine_y + changes["fine_y"])
    )
    following = copied | {
        "fine_x": fine_x,
        "fine_y": fine_y,
        "z_cm": sight.height_cm(terrain.ground, to_steps(fine_x), to_steps(fine_y)),
        "surface": surface_at(terrain, to_steps(fine_x), to_steps(fine_y)),
        "fuel_cm": jnp.maximum(before.fuel_cm + changes["fuel_cm"], 0),
    }
    return moved | select(carried, following, {name: moved[name] for name in following})


def _is_mobile(view: Viewpoint, own: Members) -> Flags:
    """Able to move over land or sea."""
    units = own.state
    mobile = units.present & ~units.immobile & (units.fuel_cm > 0) & (own.type.speed_m_s > 0)
    if view.world.has(System.AIR):
        mobile &= ~is_aircraft(own.type.target_class)
    if units.stalled_until_ms is not None:
        mobile &= units.stalled_until_ms <= view.clock.now_ms
    return mobile & view.clock.running


def _carried_on(view: Viewpoint, aim: Aim, arrived: Flags) -> Side:
    """Units that have done what their legs ask go on to the next."""
    side, units, task = view.side, view.side.units, aim.task
    done = arrived | ~aim.leg.moves
    if units.mission is not None:
        is_finished = ~launching.has_planned_shots(view, view.own())
        done = jnp.where(task.until == Until.FIRED, is_finished, done)
    if view.world.has(System.OBSTACLES):
        done = jnp.where(
            task.until == Until.WORKED, navigation.is_worked(view, task.obstacle), done
        )
    if (stores := units.stores) is not None:
        done &= (task.until != Until.UNLOADED) | (stores.kg <= 0)
        done &= (task.until != Until.LOADED) | (stores.settled & (stores.kg > 0))
    if (errand := units.errand) is not None:
        side = view.with_units(errand=errand.replace(active=errand.active & ~arrived))
    onward = 1 - task.back if view.world.has(System.ERRANDS | System.SUPPLY) else 1
    return orders.with_legs(side, aim.index + jnp.where(aim.leg.leads_on & done, onward, 0))


def surface_at(terrain: Terrain, x: Ints, y: Ints) -> Ints:
    """The kind of ground at positions in steps."""
    east, north = (scaled(at, terrain.surface_cells_per_step) for at in (x, y))
    return take(terrain.surface, north, east).astype(jnp.int32)


def _advance(inputs: tuple[Viewpoint, _Course], item: Item) -> Update:
    view, courses = inputs
    world, terrain = view.world, view.world.terrain
    unit, course = view.own(item.index), row(courses, item.index)
    state, dice = unit.state, view.clock.dice(unit.roster)
    goal = (state.fine_x + course.run_x, state.fine_y + course.run_y)
    if course.route is not None:
        run_x, run_y = navigation.heading(view, unit, course.route, (course.run_x, course.run_y))
        course = course.replace(run_x=run_x, run_y=run_y)
    stride: tuple[Ints, ...] = _stride(
        world.model,
        unit,
        course,
        dice,
        slope=slope_cm_per_cell(world, state.x, state.y),
        going=exposure.area_under(world, state).going,
        hindrance=_hindrance(view, unit),
        raster_per_step=terrain.ground.raster_per_step,
        steps_per_m=world.steps_per_m,
        tick_ms=world.tick_ms,
    )
    if course.route is not None:
        length = jnp.where(item.wanted & world.ways.routed, exposure.length(*stride[:2]), 0)
        walked = navigation.walk(view, unit, course.route, goal, length, dice.word(Purpose.WALK))
        went = (walked.fine_x - state.fine_x, walked.fine_y - state.fine_y)
        spent = _cut_short(stride[2:], length - walked.left, length, dice)
        stride = select(world.ways.routed, (*went, *spent), stride)
        state = state.replace(passage=navigation.passage_after(walked, course.route))
    step_x, step_y, speed_cm_s, burnt_cm = stride
    fine_x = jnp.clip(state.fine_x + step_x, 0, terrain.width << FINE_BITS)
    fine_y = jnp.clip(state.fine_y + step_y, 0, terrain.depth << FINE_BITS)
    off_the_map = (fine_x != state.fine_x + step_x) | (fine_y != state.fine_y + step_y)
    x, y = to_steps(fine_x), to_steps(fine_y)
    # The last few paces to a station say nothing of where a unit faces.
    turns = jnp.maximum(abs(course.run_x), abs(course.run_y)) >= 16 << FINE_BITS
    moved = state.replace(
        fine_x=fine_x,
        fine_y=fine_y,
        z_cm=sight.height_cm(terrain.ground, x, y),
        surface=surface_at(terrain, x, y),
        facing_x=jnp.where(turns, to_steps(course.run_x), state.facing_x),
        facing_y=jnp.where(turns, to_steps(course.run_y), state.facing_y),
        speed_cm_s=speed_cm_s,
        fuel_cm=jnp.maximum(state.fuel_cm - burnt_cm, 0),
        present=~(off_the_map & state.running_away),
    )
    return Update(item.index, {name: getattr(moved, name) for name in _MOVER_COLUMNS})


@formula
def _cut_short(amounts: tuple[Ints, ...], gone: Ints, stride: Ints, dice: Dice) -> list[Ints]:
    share = widen(gone) / widen(jnp.maximum(stride, 1))
    return dice.rounded_each(Purpose.FLYING, *(widen(each) * share for each in amounts))


def _hindrance(view: Viewpoint, unit: Members) -> Float32[Array, ""] | float:
    """The factor on speed from wire, from the sea, and from damage to a hull."""
    world = view.world
    if not world.has(System.OBSTACLES | System.SEA | System.HULLS):
        return 1.0
    in_wire = navigation.wire_underfoot(view, unit) if world.has(System.OBSTACLES) else 0.0
    is_hull = unit.platform(world).staying_power_kg > 0
    return _hindered(world.model, unit, world.weather.sea_state, in_wire, is_hull)


@formula
def _hindered(
    model: Model, unit: Members, sea_state: Array, in_wire: Array | float, is_hull: Array
) -> Float32[Array, ""]:
    """A hull's speed goes as the root of what is left of it."""
    afloat = unit.type.target_class == TargetClass.SHIP
    share = jnp.where(is_hull, jnp.sqrt(widen(unit.state.men) / widen(unit.type.men)), 1.0)
    share *= jnp.where(afloat, 1 - model.sea.slowing_per_state * sea_state, 1.0)
    return narrow(share / (1 + in_wire * (1 / model.works.wire_going - 1)))


def slope_cm_per_cell(world: World, x: Ints, y: Ints) -> tuple[Ints, Ints]:
    """Twice the mean rise across the raster cell underfoot, eastward and northward."""
    ground = world.terrain.ground
    south_west, south_east, north_west, north_east = sight.corner_heights_cm(
        ground, scaled(x, ground.raster_per_step), scaled(y, ground.raster_per_step)
    )
    return (
        south_east + north_east - south_west - north_west,
        north_west + north_east - south_west - south_east,
    )


@formula
def ground_gradient(slope: tuple[Ints, Ints], raster_per_step: Array, steps_per_m: Array) -> Vector:
    """The rise for each metre east and north."""
    cell_cm = 100 * (1 << sight.CELL_BITS) / (raster_per_step * steps_per_m)
    return Vector.of(*slope) / (2 * cell_cm)


@formula
def slope_factor(movement: Movement, grade: Array) -> Float64[Array, "..."]:
    """On speed."""
    return jnp.exp(-movement.slope_drag * jnp.minimum(jnp.maximum(grade, -grade / 2), 1.0))


@formula
def _pace_m_s(
    model: Model,
    unit: Members,
    going: Array,
    grade: Array,
    ordered_m_s: Array,
    lead_m: Array,
    tick_s: Array,
) -> Float64[Array, ""]:
    movement = model.movement
    able_m_s = unit.type.speed_m_s * going * slope_factor(movement, grade)
    on_foot = unit.type.target_class == TargetClass.INFANTRY
    able_m_s *= jnp.where(on_foot & unit.group.protective_gear, movement.protective_gear_pace, 1.0)
    # Fire pins men on foot, unless they are already running from it.
    able_m_s /= jnp.where(
        on_foot & ~unit.state.running_away, crew.distress_factor(model, unit.state), 1.0
    )
    pace_m_s = jnp.minimum(able_m_s, ordered_m_s)
    # With less slack than two strides, units would leapfrog each other at half their pace.
    slack_m = jnp.maximum(movement.formation_slack_m, 2 * pace_m_s * tick_s)
    return pace_m_s * jnp.clip(2 - 2 * lead_m / slack_m, 0.0, 1.0)


@formula
def _stride(
    model: Model,
    unit: Members,
    course: _Course,
    dice: Dice,
    *,
    slope: tuple[Ints, Ints],
    going: Array,
    hindrance: Array | float,
    raster_per_step: Array,
    steps_per_m: Array,
    tick_ms: Array,
) -> tuple[Ints, Ints, Ints, Ints]:
    """The tick's movement in fine steps east and north, its speed in cm/s and its fuel in cm."""
    run_x, run_y = widen(course.run_x), widen(course.run_y)
    run = jnp.sqrt(run_x**2 + run_y**2)
    grade = ground_gradient(slope, raster_per_step, steps_per_m).dot(Vector(run_x, run_y)) / run
    lead_m, tick_s = course.lead / steps_per_m, widen(tick_ms) / 1000
    pace_m_s = _pace_m_s(model, unit, going * hindrance, grade, course.speed_m_s, lead_m, tick_s)

    fine_per_m = steps_per_m * (1 << FINE_BITS)
    burns = jnp.isfinite(unit.type.fuel_range_m)
    stride_m = jnp.minimum(pace_m_s * tick_s, run / fine_per_m)
    stride_m = jnp.minimum(stride_m, widen(unit.state.fuel_cm) / 100 * going)
    share = stride_m * fine_per_m / run
    return (
        dice.rounded(Purpose.STEP_EAST, run_x * share),
        dice.rounded(Purpose.STEP_NORTH, run_y * share),
        dice.rounded(Purpose.SPEED, 100 * stride_m / tick_s),
        dice.rounded(Purpose.FUEL, jnp.where(burns, 100 * stride_m / going, 0.0)),
    )
