"""A flow field for each leg that needs one, and checks that each group can get where it is sent."""

import functools
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from swjax.engine.battle import FINE_BITS
from swjax.engine.system_tables import LAYER_BITS, Layer, Traffic, Ways
from swjax.scenario import limits, padding
from swjax.scenario.catalogue import AIRCRAFT, VESSELS
from swjax.scenario.errors import PlacedError
from swjax.scenario.flow import Cell, Network, flow_field
from swjax.scenario.landscape import Terrain
from swjax.scenario.passability import Cells, cells_of, hindering, no_obstacles, shunned_by
from swjax.scenario.routes import Deployed, Step
from swjax.scenario.schema import Scenario
from swjax.scenario.support import worked_on
from swjax.scenario.systems import is_routed
from swjax.scenario.terrain import steps_per_m

_ONE_CELL = 1 << 24  # wider than any map
_SHORE_CELLS = 3  # a waypoint this near to ground that the unit can reach is taken to be on it


class _Traveller(NamedTuple):
    """All that a network depends on."""

    terrain: str  # as JSON, by which to keep what has been worked out
    traffic: Traffic
    shunned: frozenset[int]
    uses_roads: bool
    given_up: int = 0  # one more obstacle to go round


def build_ways(
    scenario: Scenario, sides: list[list[Deployed]]
) -> tuple[Ways, list[list[Deployed]]]:
    """Also returns the sides with the fields entered in their legs."""
    terrain = scenario.terrain
    if scenario.is_formed or not is_routed(terrain):
        for each in (each for side in sides for each in side):
            if each.outfit.unit.target_class in VESSELS:
                raise PlacedError(
                    each.place, "needs water; add terrain.sea_level_m or terrain.water"
                )
        return _ways(False, _ONE_CELL, np.zeros((1, 1)), [], {}, no_obstacles()), sides

    cells, as_json = cells_of(terrain), terrain.model_dump_json()
    cell_fine = round(cells.cell_m * steps_per_m(terrain)) << FINE_BITS
    wanted: dict[tuple[_Traveller, Cell], int] = {}

    def routed(side: str, worked: frozenset[int], unit: Deployed) -> Deployed:
        kind = unit.outfit.unit.target_class
        if kind in AIRCRAFT or not unit.group.count:
            return unit
        traffic = Traffic.INFANTRY if kind == "infantry" else Traffic.VEHICLES
        traffic = Traffic.SHIPS if kind in VESSELS else traffic
        starts, steps = tuple((unit.fine // cell_fine).T[::-1]), []
        _check_deployment(cells, traffic, unit, starts)
        for step in unit.steps:
            if step.leg.moves:
                order = unit.group.orders[step.task.order - 1]
                traveller = _Traveller(
                    as_json,
                    traffic,
                    shunned_by(terrain, side, traffic, worked),
                    not order.cross_country,
                )
                goal = _goal(_network(traveller), unit, step, starts, cell_fine >> FINE_BITS)
                step = step.changed(field=wanted.setdefault((traveller, goal), len(wanted) + 1))
            steps.append(step)
        return unit._replace(steps=steps)

    sides = [
        [routed(name, worked, each) for each in groups]
        for name, groups, worked in zip(scenario.sides, sides, map(worked_on, sides), strict=True)
    ]
    changeable = worked_on([each for side in sides for each in side])
    detours = {
        (number - 1, row): wanted.setdefault((wary, goal), len(wanted) + 1)
        for (traveller, goal), number in list(wanted.items())
        for row in sorted(changeable & hindering(terrain, traveller.traffic) - traveller.shunned)
        for wary in [traveller._replace(given_up=row)]
    }
    if len(wanted) > limits.FLOW_FIELDS:
        raise PlacedError(
            ("sides",), f"over the limit of {limits.FLOW_FIELDS} places to find a way to; use fewer"
        )
    packed = sum(cells.passable[each].astype(np.int32) << each for each in Traffic)
    packed += sum(cells.obstacle[each] << len(Traffic) + LAYER_BITS * each for each in Layer)
    fields = [_field(*each) for each in wanted]
    return _ways(True, cell_fine, packed, fields, detours, cells.obstacles), sides


def _ways(
    routed: bool,
    cell_fine: int,
    cells: Any,
    fields: list[Any],
    detours: dict[Any, int],
    obstacles: Any,
) -> Ways:
    stack = np.zeros((padding.table_rows(max(len(fields), 1), 1), *cells.shape), np.int16)
    for at, field in enumerate(fields):
        stack[at] = field
    table = np.zeros((len(stack), len(obstacles.work_man_s)), np.int32)
    for at, number in detours.items():
        table[at] = number
    parts: Any = (
        np.asarray(routed),
        np.int32(cell_fine),
        cells.astype(np.int32),
        stack,
        table,
        obstacles,
    )
    return Ways(*parts)


def _check_deployment(cells: Cells, traffic: Traffic, unit: Deployed, starts: Any) -> None:
    afloat, shore = cells.passable[Traffic.SHIPS][starts], cells.shore[starts]
    on_land = ~afloat | cells.passable[Traffic.INFANTRY][starts]
    misplaced = ~(afloat | shore) if traffic == Traffic.SHIPS else ~on_land
    moves = any(step.leg.moves for step in unit.steps)
    if misplaced.any() or (moves and shore.any()):
        wrong = "land" if traffic == Traffic.SHIPS else "water"
        raise PlacedError(
            (*unit.place, unit.group.deployed_by),
            f"puts a unit on {wrong}, or within {cells.cell_m:.0f} m of it; move it or close it up",
        )


def _goal(network: Network, unit: Deployed, step: Step, starts: Any, cell_steps: int) -> Cell:
    """The cell nearest to a leg's end that the whole group can reach."""
    goal, regions = (step.leg.y // cell_steps, step.leg.x // cell_steps), network.regions
    place = (*unit.place, "orders", step.task.order - 1)
    own = np.unique(regions[starts])
    own = own[own > 0] if own.any() else _regions_beside(regions, starts)
    if len(own) == 1 and regions[goal] == own[0]:
        return goal
    north, east = np.nonzero(np.isin(regions, own))
    if len(own) == 1:
        away2 = (north - goal[0]) ** 2 + (east - goal[1]) ** 2
        nearest, order = away2.argmin(), unit.group.orders[step.task.order - 1]
        is_the_end = not step.leg.leads_on or step.task.obstacle or order.objective
        may_stop_short = is_the_end and (order.objective or order.obstacle) and not regions[goal]
        if away2[nearest] <= _SHORE_CELLS**2 or may_stop_short:
            return int(north[nearest]), int(east[nearest])
    raise PlacedError(place, "leads where the group has no way to go; move it, or add a bridge")


def _regions_beside(regions: NDArray[Any], starts: Any) -> NDArray[Any]:
    line, column = starts[0][0], starts[1][0]
    near = np.unique(regions[max(line - 1, 0) : line + 2, max(column - 1, 0) : column + 2])
    return np.asarray(near[near > 0][:1])


@functools.lru_cache(maxsize=16)
def _network(traveller: _Traveller, *, unhindered: bool = False) -> Network:
    terrain = Terrain.model_validate_json(traveller.terrain)
    cells, traffic = cells_of(terrain), traveller.traffic
    going = cells.going if traveller.uses_roads and not unhindered else np.minimum(cells.going, 1)
    grades, nowhere = cells.height_m / cells.cell_m, np.zeros(going.shape, bool)
    if unhindered:
        return Network(~nowhere, nowhere, nowhere, going, grades)
    barrier = np.asarray(
        np.isin(cells.obstacle, [*{*traveller.shunned, traveller.given_up} - {0}]).any(0)
    )
    unbuilt = np.asarray(cells.obstacles.stops_infantry)[cells.obstacle[Layer.GAPS]]
    unbuilt &= np.isin(cells.obstacle[Layer.GAPS], list(traveller.shunned))
    return Network(cells.passable[traffic] & ~unbuilt, cells.shore, barrier, going, grades)


@functools.lru_cache(maxsize=limits.FLOW_FIELDS)
def _field(traveller: _Traveller, goal: Cell) -> NDArray[np.int16]:
    return flow_field(_network(traveller), _network(traveller, unhindered=True), goal)
