"""Stage: units follow their orders, halt to fight, or run."""

import jax.numpy as jnp
from jax import Array, lax
from jaxtyping import Float32, Float64, Int32

from swjax.engine import crew, exposure, orders
from swjax.engine.battle import FINE_BITS, Terrain, World
from swjax.engine.equipment import TargetClass
from swjax.engine.parameters import Model
from swjax.engine.state import Morale, Purpose, Side, to_steps
from swjax.engine.viewpoint import Members, Viewpoint
from swjax.kernels import sight
from swjax.kernels.draws import Dice
from swjax.kernels.precision import formula, scaled, widen
from swjax.kernels.tables import Record, row, take
from swjax.kernels.worklist import Item, Update, visit_where

Ints = Int32[Array, "..."]

_MOVER_COLUMNS = (
    "fine_x", "fine_y", "z_cm", "surface", "facing_x", "facing_y", "speed_cm_s", "fuel_cm",
    "present",
)  # fmt: skip


class _Course(Record):
    run_x: Ints  # fine steps to where the unit is heading
    run_y: Ints
    speed_m_s: Float32[Array, "..."]  # the most that its orders allow
    lead: Ints


def move(view: Viewpoint) -> Side:
    """Move every unit that wants to and can."""
    view = lax.stop_gradient(view)  # no draw here is scored
    own, units = view.own(), view.side.units
    leg_index = orders.current_leg(view)
    leg = orders.overruled(units, row(view.force.legs, own.roster.group, leg_index))
    formed_on_leg = jnp.where(leg.turns, leg_index, units.formed_on_leg)
    turn = orders.overruled(units, row(view.force.legs, own.roster.group, formed_on_leg))
    station_x, station_y = orders.station(view.world.terrain, leg, turn, own.roster)
    run_x, run_y = (station_x << FINE_BITS) - units.fine_x, (station_y << FINE_BITS) - units.fine_y
    under_way = leg.moves & ((run_x != 0) | (run_y != 0))

    mobile = units.present & ~units.immobile & (units.fuel_cm > 0) & (own.type.speed_m_s > 0)
    mobile &= view.clock.running
    halted = (leg.halt_to_fire & (units.target >= 0)) | (units.missiles > 0)
    obeys = ~units.running_away & (units.morale < Morale.BROKEN)
    marching = mobile & obeys & under_way & ~halted
    to_go = orders.length(station_x - units.x, station_y - units.y) + leg.beyond

    # Runaways make for the rear, which is behind where their group first faced.
    course = _Course(
        run_x=jnp.where(marching, run_x, -own.group.facing_x << FINE_BITS),
        run_y=jnp.where(marching, run_y, -own.group.facing_y << FINE_BITS),
        speed_m_s=jnp.where(marching, leg.speed_m_s, jnp.inf),
        lead=orders.lead(view, to_go, marching),
    )
    at_rest = units.replace(speed_cm_s=jnp.zeros_like(units.speed_cm_s))
    moved = visit_where(
        marching | (mobile & units.running_away),
        _advance,
        (view, course),
        {name: getattr(at_rest, name) for name in _MOVER_COLUMNS},
    )
    arrived = (moved["fine_x"] == station_x << FINE_BITS) & (
        moved["fine_y"] == station_y << FINE_BITS
    )
    return view.with_units(
        **moved,
        formed_on_leg=formed_on_leg,
        leg=leg_index + (leg.leads_on & (arrived | ~leg.moves)),
    )


def surface_at(terrain: Terrain, x: Ints, y: Ints) -> Ints:
    """The kind of ground at positions in steps."""
    east, north = (scaled(at, terrain.surface_cells_per_step) for at in (x, y))
    return take(terrain.surface, north, east).astype(jnp.int32)


def _advance(inputs: tuple[Viewpoint, _Course], item: Item) -> Update:
    view, courses = inputs
    world, terrain = view.world, view.world.terrain
    unit, course = view.own(item.index), row(courses, item.index)
    state = unit.state
    step_x, step_y, speed_cm_s, burnt_cm = _stride(
        world.model,
        unit,
        course,
        view.clock.dice(unit.roster),
        slope=_slope_cm_per_cell(world, state.x, state.y),
        going=exposure.area_under(world, state).going,
        raster_per_step=terrain.ground.raster_per_step,
        steps_per_m=world.steps_per_m,
        tick_ms=world.tick_ms,
    )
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


def _slope_cm_per_cell(world: World, x: Ints, y: Ints) -> tuple[Ints, Ints]:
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
def _pace_m_s(
    model: Model, unit: Members, going: Array, grade: Array, ordered_m_s: Array, lead_m: Array
) -> Float64[Array, ""]:
    movement = model.movement
    steepness = jnp.minimum(jnp.maximum(grade, -grade / 2), 1.0)
    able_m_s = unit.type.speed_m_s * going * jnp.exp(-movement.slope_drag * steepness)
    on_foot = unit.type.target_class == TargetClass.INFANTRY
    able_m_s *= jnp.where(on_foot & unit.group.protective_gear, movement.protective_gear_pace, 1.0)
    # Fire pins men on foot, unless they are already running from it.
    able_m_s /= jnp.where(
        on_foot & ~unit.state.running_away, crew.distress_factor(model, unit.state), 1.0
    )
    keeping_station = jnp.clip(2 - 2 * lead_m / movement.formation_slack_m, 0.0, 1.0)
    return jnp.minimum(able_m_s, ordered_m_s) * keeping_station


@formula
def _stride(
    model: Model,
    unit: Members,
    course: _Course,
    dice: Dice,
    *,
    slope: tuple[Ints, Ints],
    going: Array,
    raster_per_step: Array,
    steps_per_m: Array,
    tick_ms: Array,
) -> tuple[Ints, Ints, Ints, Ints]:
    """The tick's movement in fine steps east and north, its speed in cm/s and its fuel in cm."""
    run_x, run_y = widen(course.run_x), widen(course.run_y)
    run = jnp.sqrt(run_x**2 + run_y**2)
    cell_cm = 100 * (1 << sight.CELL_BITS) / (raster_per_step * steps_per_m)
    grade = (slope[0] * run_x + slope[1] * run_y) / (2 * cell_cm * run)
    pace_m_s = _pace_m_s(model, unit, going, grade, course.speed_m_s, course.lead / steps_per_m)

    tick_s, fine_per_m = widen(tick_ms) / 1000, steps_per_m * (1 << FINE_BITS)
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
