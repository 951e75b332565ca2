"""Finding a way: following flow fields round what cannot be crossed, and stopping at what bars it.

A unit follows its leg's field wherever a detour pays, and otherwise makes straight for its station.
It walks a cell at a time, so no length of tick lets it jump a river.
"""

import jax.numpy as jnp
from jax import Array, lax
from jaxtyping import Bool, Float32, Int32

from swjax.engine import exposure
from swjax.engine.battle import FINE_BITS
from swjax.engine.equipment import TargetClass
from swjax.engine.orders import Aim
from swjax.engine.projectiles import on_the_map
from swjax.engine.state import Fate, kept
from swjax.engine.system_state import Approach, Passage
from swjax.engine.system_tables import (
    DIRECT,
    LAYER_BITS,
    NEIGHBOURS,
    TO_GO_SHIFT,
    Layer,
    Traffic,
    Ways,
)
from swjax.engine.systems import System
from swjax.engine.viewpoint import Members, Viewpoint
from swjax.kernels.draws import Word, pair_word, rounded_by
from swjax.kernels.precision import formula, scaled, widen
from swjax.kernels.tables import Record, select, take
from swjax.kernels.worklist import unless_idle

Ints = Int32[Array, "..."]
Flags = Bool[Array, "..."]
Place = tuple[Ints, Ints]  # in fine steps

_LONG_WAY = 1 << 12 + FINE_BITS


class Route(Record):
    field: Ints  # plus 1; 0 for a unit that goes straight
    approach: Ints
    detour: Ints

    @property
    def closing(self) -> Flags:
        """Whether it makes straight for its station."""
        return (self.approach == Approach.CUTTING_ACROSS) | (self.approach == Approach.LAST)


class Walk(Record):
    fine_x: Ints
    fine_y: Ints
    left: Ints  # of the stride
    mines: Ints
    stopped_by: Ints
    stuck: Flags
    barred: Flags


def _cell(ways: Ways, place: Place) -> Place:
    """North, then east."""
    return lax.div(place[1], ways.cell_fine), lax.div(place[0], ways.cell_fine)


def _entry(ways: Ways, field: Ints, place: Place) -> Ints:
    entry = take(ways.fields, jnp.maximum(field - 1, 0), *_cell(ways, place)).astype(jnp.int32)
    return jnp.where(field > 0, entry, DIRECT)


def _offset(entry: Ints) -> Place:
    east, north = (
        sum((each[axis] + 1) << 2 * at for at, each in enumerate(NEIGHBOURS)) for axis in (0, 1)
    )
    shift = 2 * (entry & 7)
    return (jnp.right_shift(east, shift) & 3) - 1, (jnp.right_shift(north, shift) & 3) - 1


def _entry_on(ways: Ways, route: Route, place: Place) -> Ints:
    entry = _entry(ways, route.field, place)
    return jnp.where(route.approach == Approach.BY_THE_CENTRE, entry & ~DIRECT, entry)


def plan(view: Viewpoint, own: Members, aim: Aim, on_orders: Flags) -> tuple[Route, Ints]:
    """Each unit's route, and the steps that it has to go round by it; 0 if it goes straight."""
    ways, units, passage = view.world.ways, view.side.units, kept(view.side.units.passage)
    field, detour = jnp.where(on_orders, aim.task.field, 0), passage.detour
    if view.world.has(System.OBSTACLES):
        detour = _given_up(view, own)
        other = take(ways.detours, jnp.maximum(field - 1, 0), detour)
        field = jnp.where((field > 0) & (other > 0), other, field)
    entry = _entry(ways, field, (units.fine_x, units.fine_y))
    cell_steps = ways.cell_fine >> FINE_BITS
    to_go = scaled(entry >> TO_GO_SHIFT, cell_steps)
    offset = exposure.length(aim.x - aim.leg.x, aim.y - aim.leg.y)
    is_near = (entry & DIRECT != 0) & (to_go <= offset + (offset >> 1))

    approach = jnp.where(aim.index == units.leg, passage.approach, 0)
    approach = jnp.maximum(approach, jnp.where(is_near, int(Approach.CUTTING_ACROSS), 0))
    approach = jnp.where(to_go <= cell_steps, int(Approach.LAST), approach)
    route = Route(field, jnp.where(field > 0, approach, 0), detour)
    goes_round = (route.approach == Approach.BY_THE_CENTRE) | (entry & DIRECT == 0)
    route = route.replace(field=jnp.where(route.closing, 0, field))
    return route, jnp.where(goes_round & ~route.closing, to_go, 0)


def _given_up(view: Viewpoint, own: Members) -> Ints:
    """Units wait at an obstacle only while some engineer of theirs has yet to work on it."""
    units, tasks, passage = view.side.units, view.force.support.tasks, kept(view.side.units.passage)

    def given_up() -> Ints:
        groups, legs = tasks.obstacle.shape
        group = jnp.where(own.roster.real & (units.fate == Fate.NOT_LOST), own.roster.group, groups)
        earliest = jnp.full(groups, legs).at[group].min(units.leg, mode="drop")
        to_come = jnp.where(jnp.arange(legs)[None] >= earliest[:, None], tasks.obstacle, 0)
        awaited = jnp.zeros_like(view.force.support.waits_at).at[to_come].set(True).at[0].set(True)
        # It makes one detour, or it could go to and fro between two gaps.
        may_change = (passage.detour == 0) | take(view.force.support.waits_at, passage.stopped_by)
        gives_up = may_change & ~take(awaited, passage.stopped_by)
        return jnp.where(gives_up, passage.stopped_by, passage.detour)

    return unless_idle(passage.stopped_by > 0, given_up, passage.detour)


def heading(view: Viewpoint, unit: Members, route: Route, run: Place) -> Place:
    """The way that a unit sets off: along its field, or else along the run to its goal."""
    entry = _entry_on(view.world.ways, route, (unit.state.fine_x, unit.state.fine_y))
    east, north = _offset(entry)
    return select(entry & DIRECT == 0, (east * _LONG_WAY, north * _LONG_WAY), run)


def _obstacle(cell: Ints, layer: Layer) -> Ints:
    return (cell >> len(Traffic) + LAYER_BITS * layer) & (1 << LAYER_BITS) - 1


def is_worked(view: Viewpoint, obstacle: Ints) -> Flags:
    """Whether engineers of either side have finished with an obstacle."""
    own, theirs = (
        take(kept(each.work_man_s), obstacle) for each in (view.side.traces, view.enemy_traces)
    )
    return own + theirs >= take(view.world.ways.obstacles.work_man_s, obstacle)


def is_closed(view: Viewpoint, obstacle: Ints) -> Flags:
    """Not yet breached or bridged, or since demolished."""
    at_start = take(view.world.ways.obstacles.closed_at_start, obstacle)
    return (obstacle > 0) & (at_start ^ is_worked(view, obstacle))


def wire_underfoot(view: Viewpoint, unit: Members) -> Float32[Array, ""]:
    """The share of a unit's way that lies through wire. Vehicles crush it."""
    ways = view.world.ways
    cell = take(ways.cells, *_cell(ways, (unit.state.fine_x, unit.state.fine_y)))
    on_foot: Flags = unit.type.target_class == TargetClass.INFANTRY
    wire = _obstacle(cell, Layer.WIRE)
    return jnp.where(on_foot & is_closed(view, wire), take(ways.obstacles.filled_share, wire), 0.0)


def _hindrance(
    view: Viewpoint, traffic: Ints, detour: Ints, here: Ints, there: Ints
) -> tuple[Flags, Ints]:
    """Whether one cell is barred for good to a unit in another, and any obstacle that stops it."""
    barred = (there >> traffic) & 1 == 0
    if not view.world.has(System.OBSTACLES):
        return barred, jnp.zeros_like(there)
    gap, mines = _obstacle(there, Layer.GAPS), _obstacle(there, Layer.MINES)
    stops = (traffic == Traffic.VEHICLES) | (
        (traffic == Traffic.INFANTRY) & take(view.world.ways.obstacles.stops_infantry, gap)
    )
    stops &= (gap != _obstacle(here, Layer.GAPS)) & is_closed(view, gap)
    waits = take(view.force.support.waits_at, mines) & (mines != detour)
    waits &= (mines != _obstacle(here, Layer.MINES)) & is_closed(view, mines)
    return barred, jnp.where(stops, gap, jnp.where(waits, mines, 0))


def _mines_met(view: Viewpoint, cell: Ints, length: Ints) -> Ints:
    if not view.world.has(System.OBSTACLES):
        return jnp.zeros_like(length)
    field = _obstacle(cell, Layer.MINES)
    is_live = is_closed(view, field) & ~take(view.force.support.has_laid, field)
    met = scaled(length, take(view.world.ways.obstacles.mines_per_fine_step, field), 1 << 26)
    return jnp.where(is_live, met, 0)


@formula
def _toward(here: Place, goal: Place, most: Ints, luck: Word) -> tuple[Place, Ints]:
    """The place that is up to `most` along the way, and how far that is."""
    run_x, run_y = widen(goal[0] - here[0]), widen(goal[1] - here[1])
    run = jnp.sqrt(run_x**2 + run_y**2)
    share = jnp.minimum(widen(most) / jnp.maximum(run, 1.0), 1.0)
    step = (rounded_by(luck, run_x * share), rounded_by(pair_word(luck, luck), run_y * share))
    return (here[0] + step[0], here[1] + step[1]), jnp.minimum(
        jnp.rint(run).astype(jnp.int32), most
    )


def walk(
    view: Viewpoint, unit: Members, route: Route, goal: Place, stride: Ints, luck: Word
) -> Walk:
    """Go up to `stride` fine steps. With no field to fall back on, edge along any barrier."""
    world, ways, kind = view.world, view.world.ways, unit.type.target_class
    traffic = jnp.where(kind >= TargetClass.SHIP, int(Traffic.SHIPS), int(Traffic.VEHICLES))
    traffic = jnp.where(kind == TargetClass.INFANTRY, int(Traffic.INFANTRY), traffic)

    def goes_on(so_far: Walk) -> Flags:
        is_there = (so_far.fine_x == goal[0]) & (so_far.fine_y == goal[1])
        return (so_far.left > 0) & ~so_far.stuck & ~is_there

    def step(so_far: Walk) -> Walk:
        here, most = (so_far.fine_x, so_far.fine_y), jnp.minimum(so_far.left, ways.cell_fine)
        (line, column), entry = _cell(ways, here), _entry_on(ways, route, here)
        east, north = _offset(entry)
        centre = [
            at * ways.cell_fine + (ways.cell_fine >> 1) for at in (column + east, line + north)
        ]
        straight = _toward(here, goal, most, luck)
        flowing = _toward(here, (centre[0], centre[1]), most, luck)
        (x, y), length = straight
        tries = [
            select(entry & DIRECT == 0, flowing, straight),
            select(route.field > 0, flowing, ((x, here[1]), length)),
            select(route.field > 0, flowing, ((here[0], y), length)),
        ]
        own_cell, after = take(ways.cells, line, column), so_far.replace(stuck=jnp.bool(True))
        for number, (place, length) in reversed(list(enumerate(tries))):
            at = _cell(ways, on_the_map(world, *place))
            cell, leaves = take(ways.cells, *at), (at[0] != line) | (at[1] != column)
            barred, obstacle = _hindrance(view, traffic, route.detour, own_cell, cell)
            goes = ~((barred | (obstacle > 0)) & leaves)
            after = after.replace(
                stopped_by=jnp.where(after.stuck & (obstacle > 0), obstacle, after.stopped_by)
            )
            if number:
                goes &= ~route.closing & ((place[0] != here[0]) | (place[1] != here[1]))
            mines = jnp.minimum(so_far.mines + _mines_met(view, cell, length), 1 << 29)
            gone = so_far.replace(
                fine_x=place[0],
                fine_y=place[1],
                left=so_far.left - jnp.maximum(length, 1),
                mines=mines,
            )
            after = select(goes, gone, after)
        inside = on_the_map(world, after.fine_x, after.fine_y)
        is_off = (inside[0] != after.fine_x) | (inside[1] != after.fine_y)
        return after.replace(
            barred=after.stuck & barred & (route.field == 0), left=jnp.where(is_off, 0, after.left)
        )

    no = jnp.bool(False)
    start = Walk(unit.state.fine_x, unit.state.fine_y, stride, jnp.int32(0), jnp.int32(0), no, no)
    return lax.while_loop(goes_on, step, start)


def passage_after(walked: Walk, route: Route) -> Passage:
    """What a unit keeps of its walk."""
    turns_back = walked.barred & (route.approach == Approach.CUTTING_ACROSS)
    return Passage(
        approach=jnp.where(turns_back, int(Approach.BY_THE_CENTRE), route.approach),
        detour=route.detour,
        stopped_by=walked.stopped_by,
        stuck=walked.stuck,
        barred=walked.barred & ~turns_back,
        mines=walked.mines,
    )
