"""A group's orders as legs, each with its task."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import shapely

from swjax.engine.battle import NEVER_MS
from swjax.engine.system_tables import Engagement, Until
from swjax.kernels.formations import Shape
from swjax.scenario import limits
from swjax.scenario.catalogue import AIRCRAFT, VESSELS
from swjax.scenario.deployment import destinations_m, direction
from swjax.scenario.errors import Place, PlacedError, placed_within
from swjax.scenario.order_checks import check_order, load_for
from swjax.scenario.orders import Order
from swjax.scenario.outfits import Outfit
from swjax.scenario.parade import heading_of
from swjax.scenario.schema import Group, Scenario
from swjax.scenario.terrain import Floats, outline_of, steps_per_m

_OBJECTIVE_FILL = 0.8  # an attack ends with its units within this share of the objective's radius
_WORK_PARTY_M = 30.0  # the radius to which engineers close up
_DTYPES = {bool: np.bool_, int: np.int32, float: np.float32}


class Leg(NamedTuple):
    """One row of `engine.battle.Legs`. The defaults are a hold that nothing starts."""

    moves: bool = False
    x: int = 0
    y: int = 0
    turns: bool = False
    turn_cos: float = 1.0
    turn_sin: float = 0.0
    beyond: int = 0
    speed_m_s: float = math.inf
    halt_to_fire: bool = True
    leads_on: bool = False
    start_ms: int = NEVER_MS + 1
    start_on_contact: bool = False
    start_on_report: bool = False


class Task(NamedTuple):
    """One row of `engine.system_tables.Tasks`."""

    order: int = 0
    until: int = 0
    loops: bool = False
    back: int = 0
    field: int = 0
    engagement: int = 0
    silent: bool = False
    digs: bool = False
    searches: bool = False
    takes_off: bool = False
    homeward: bool = False
    egress: int = 0
    altitude_m: float = 0.0
    pursue_within_m: float = 0.0
    radius_m: float = 0.0
    load: int = 0
    shots: int = 0
    screen: int = 0
    obstacle: int = 0
    start_on_loss_share: float = 0.0
    start_on_losing: int = 0
    start_on_taking: int = 0
    shape: int = 0
    front: int = 0
    charges: bool = False


class Step(NamedTuple):
    leg: Leg
    task: Task

    def changed(self, **changes: Any) -> "Step":
        """With some columns of either part changed."""
        of_leg = {key: changes.pop(key) for key in Leg._fields if key in changes}
        return Step(self.leg._replace(**of_leg), self.task._replace(**changes))


class Deployed(NamedTuple):
    """A group, with all that follows from its part of the file."""

    place: Place
    group: Group
    name_hash: int
    outfit: Outfit
    fine: Any  # [unit, 2]
    offset: Any  # [unit, 2]
    ahead: Floats  # a unit vector
    steps: list[Step]


def by_leg(groups: Sequence[Sequence[Any]], shape: tuple[int, int]) -> dict[str, Any]:
    """Each group's legs, or its tasks, as padded columns."""
    kind = type(groups[0][0])
    columns: dict[str, Any] = {
        key: np.full(shape, default, _DTYPES[type(default)])
        for key, default in kind._field_defaults.items()
    }
    for index, rows in enumerate(groups):
        for key, values in zip(kind._fields, zip(*rows, strict=True), strict=True):
            columns[key][index, : len(values)] = values
    return columns


class _March:
    """Lays legs end to end. The formation turns along each, but keeps its front to withdraw."""

    def __init__(
        self, scenario: Scenario, centre_m: Floats, ahead: Floats, radius_m: float
    ) -> None:
        self._scale, self._ahead, self._radius_m = steps_per_m(scenario.terrain), ahead, radius_m
        self.here, self._heading = centre_m, ahead
        self.steps: list[Step] = []
        self.lengths: list[int] = []

    def stay(self, step: Step, at_m: Any = None) -> None:
        """`at_m` is what the leg concerns, if not where the group stands."""
        x, y = (round(each * self._scale) for each in (self.here if at_m is None else at_m))
        self.steps.append(step.changed(x=x, y=y))
        self.lengths.append(0)

    def go(self, step: Step, point_m: Any, room_m: float = math.inf) -> None:
        """The formation shrinks to fit `room_m`."""
        point, ahead = np.array(point_m), self._ahead
        if step.leg.turns and (turned := direction(self.here, point)) is not None:
            self._heading = turned
        heading, shrink = (
            self._heading,
            1.0 if room_m >= self._radius_m else room_m / self._radius_m,
        )
        turn_cos = shrink * (ahead[0] * heading[0] + ahead[1] * heading[1])
        turn_sin = shrink * (ahead[0] * heading[1] - ahead[1] * heading[0])
        self.stay(
            step.changed(moves=True, leads_on=True, turn_cos=turn_cos, turn_sin=turn_sin), point
        )
        self.lengths[-1], self.here = round(math.dist(self.here, point) * self._scale), point

    def amend(self, at: int, **changes: Any) -> None:
        self.steps[at] = self.steps[at].changed(**changes)


def steps_of(
    scenario: Scenario,
    group: Group,
    carried: Outfit,
    place: Place,
    centre_m: Floats,
    ahead: Floats,
    radius_m: float,
) -> list[Step]:
    """Leg 0 is to hold where deployed."""
    march, flies = (
        _March(scenario, centre_m, ahead, radius_m),
        carried.unit.target_class in AIRCRAFT,
    )
    standing = Task(
        engagement=Engagement[(group.fire or "free").upper()], silent=bool(group.silent)
    )
    if carried.unit.soldier:
        standing = standing._replace(shape=Shape[group.formation.upper()])
    march.stay(Step(Leg(turns=True), standing))
    for index, order in enumerate(group.orders):
        if order.formation:
            standing = standing._replace(shape=Shape[order.formation.upper()])
        with placed_within((*place, "orders", index)):
            check_order(scenario, order, carried, march.here, group.engage_within_m)
        first, task = (
            len(march.steps),
            _task(scenario, order, standing, flies)._replace(order=index + 1),
        )
        _lay(march, scenario, order, carried, task)
        if flies and order.do == "withdraw":
            for at in range(1, len(march.steps)):
                march.amend(at, egress=march.steps[at].task.egress or first)
        if order.follows_on and index:
            march.amend(first - 1, leads_on=True)
        else:
            march.amend(first, **_start(scenario, order))
        if march.steps[first].leg.start_ms == 0:  # so that it holds from the very first tick
            march.amend(
                0, engagement=task.engagement, silent=task.silent, altitude_m=task.altitude_m
            )
    if flies and group.orders and group.orders[-1].do in ("advance", "withdraw", "bombard"):
        march.amend(-1, leads_on=True)
        march.stay(Step(Leg(), standing._replace(homeward=True)))
    if len(march.steps) > limits.LEGS_PER_GROUP:
        raise PlacedError(
            (*place, "orders"),
            f"over the limit of {limits.LEGS_PER_GROUP - 1} waypoints and holds; use fewer",
        )
    return [
        step.changed(beyond=sum(march.lengths[at + 1 :])) for at, step in enumerate(march.steps)
    ]


def _task(scenario: Scenario, order: Order, standing: Task, flies: bool) -> Task:
    """What holds on every leg of an order. Aircraft that attack hunt round their objective."""
    hunts_m = 2 * scenario.objectives[order.objective].radius_m if flies and order.objective else 0
    return Task(
        engagement=standing.engagement if order.fire is None else Engagement[order.fire.upper()],
        silent=standing.silent if order.silent is None else order.silent,
        takes_off=flies and order.do not in ("hold", "withdraw"),
        altitude_m=order.altitude_m or 0.0,
        pursue_within_m=order.pursue_within_m or float(hunts_m),
        shape=standing.shape,
        front=0 if order.facing_deg is None else heading_of(order.facing_deg) + 1,
        charges=order.do == "charge",
    )


def _lay(march: _March, scenario: Scenario, order: Order, carried: Outfit, task: Task) -> None:
    """An order's legs. The last leads nowhere, unless it closes a circuit."""
    kind, start_m, first = carried.unit.target_class, march.here, len(march.steps)
    halts = order.do not in ("withdraw", "charge") and kind not in VESSELS
    halts = halts if order.halt_to_fire is None else order.halt_to_fire
    speed_m_s, points = order.speed_m_s or math.inf, destinations_m(scenario, order)
    moving = Step(Leg(turns=order.do != "withdraw", speed_m_s=speed_m_s, halt_to_fire=halts), task)
    last_room_m = 0.0 if order.do == "search" else math.inf
    if order.objective:
        last_room_m = _OBJECTIVE_FILL * scenario.objectives[order.objective].radius_m
    for number, point in enumerate(points, start=1):
        march.go(moving, point, last_room_m if number == len(points) else math.inf)

    if order.do in ("hold", "dig_in"):
        is_out = any(each.task.takes_off for each in march.steps)  # or else it waits at its base
        task = task._replace(digs=order.do == "dig_in", takes_off=is_out)
        march.stay(Step(Leg(halt_to_fire=halts), task))
    elif order.do == "search":
        march.amend(-1, searches=True, radius_m=order.radius_m)
    elif order.do == "patrol" and len(points) == 1 and kind not in AIRCRAFT:
        march.go(moving, start_m)
    elif order.do == "supply":
        march.amend(-1, until=Until.UNLOADED)
        for point in [*reversed(points[:-1]), start_m.tolist()]:
            march.go(moving.changed(turns=False), point)
        march.amend(-1, until=Until.LOADED)
    elif order.do == "bombard":
        load = load_for(scenario, order, carried)
        fires = moving.changed(
            until=Until.FIRED, load=load, shots=order.shots, radius_m=order.radius_m or 0.0
        )
        if kind in AIRCRAFT:
            march.go(fires.changed(halt_to_fire=False), order.target_m, 0.0)
        else:
            march.stay(fires.changed(turns=False), order.target_m)
    elif order.obstacle:
        obstacles = scenario.terrain.obstacles
        shape = outline_of(obstacles[order.obstacle][1], 0.01, ())
        site = shapely.shortest_line(shape, shapely.Point(march.here))
        works = moving.changed(
            until=Until.WORKED, obstacle=list(obstacles).index(order.obstacle) + 1
        )
        march.go(works, np.round(site.coords[0], 2).clip(0, scenario.terrain.size_m), _WORK_PARTY_M)

    legs = len(march.steps) - first
    if order.do in ("patrol", "supply") and legs > 1:
        march.amend(-1, back=legs)
        for at in range(first, first + legs):
            march.amend(at, loops=True)
    else:
        march.amend(-1, leads_on=False)


def _start(scenario: Scenario, order: Order) -> dict[str, Any]:
    """What starts an order's first leg. A first order with no start begins at once."""
    start: dict[str, Any] = {f"start_on_{order.start_on}": True} if order.start_on else {}
    start["start_on_loss_share"] = order.start_on_loss_share or 0.0
    for key in ("start_on_losing", "start_on_taking"):
        if name := getattr(order, key):
            start[key] = list(scenario.objectives).index(name) + 1
    if order.start_s is not None or not order.triggers:
        start["start_ms"] = round(1000 * (order.start_s or 0))
    return start
