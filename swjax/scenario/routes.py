"""A group's orders as straight legs."""

import math
from typing import Any, NamedTuple

import numpy as np

from swjax.engine.battle import NEVER_MS
from swjax.scenario import limits
from swjax.scenario.deployment import destinations_m, direction
from swjax.scenario.errors import Place, PlacedError, unknown
from swjax.scenario.orders import Order
from swjax.scenario.schema import Group, Scenario
from swjax.scenario.terrain import Floats, check_on_map, steps_per_m

_OBJECTIVE_FILL = 0.8  # an attack ends with its units within this share of the objective's radius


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


def legs_of(
    scenario: Scenario, group: Group, place: Place, centre_m: Floats, ahead: Floats, radius_m: float
) -> list[Leg]:
    """The formation turns to face along each leg, but keeps its front when it withdraws."""
    scale, legs, lengths = steps_per_m(scenario.terrain), [Leg(turns=True)], [0]
    here, heading = centre_m, ahead
    for index, order in enumerate(group.orders):
        _check(scenario, order, (*place, "orders", index))
        points = destinations_m(scenario, order)
        first = len(legs)
        for number, point in enumerate(map(np.array, points), start=1):
            if order.do != "withdraw" and (turned := direction(here, point)) is not None:
                heading = turned
            shrink = 1.0
            if order.objective and number == len(points):
                room_m = _OBJECTIVE_FILL * scenario.objectives[order.objective].radius_m
                shrink = room_m / max(radius_m, room_m)
            halts = order.do != "withdraw" if order.halt_to_fire is None else order.halt_to_fire
            legs.append(
                Leg(
                    moves=True,
                    x=round(point[0] * scale),
                    y=round(point[1] * scale),
                    turns=order.do != "withdraw",
                    turn_cos=shrink * (ahead[0] * heading[0] + ahead[1] * heading[1]),
                    turn_sin=shrink * (ahead[0] * heading[1] - ahead[1] * heading[0]),
                    speed_m_s=order.speed_m_s or math.inf,
                    halt_to_fire=halts,
                    leads_on=number < len(points),
                )
            )
            lengths.append(round(math.dist(here, point) * scale))
            here = point
        if not points:
            legs.append(Leg())
            lengths.append(0)
        if start := _start(order, is_first=index == 0):
            legs[first] = legs[first]._replace(**start)
        else:
            legs[first - 1] = legs[first - 1]._replace(leads_on=True)
    if len(legs) > limits.LEGS_PER_GROUP:
        raise PlacedError(
            (*place, "orders"),
            f"over the limit of {limits.LEGS_PER_GROUP - 1} waypoints and holds; use fewer",
        )
    return [leg._replace(beyond=sum(lengths[at + 1 :])) for at, leg in enumerate(legs)]


def _check(scenario: Scenario, order: Order, place: Place) -> None:
    if order.objective and order.objective not in scenario.objectives:
        problem = unknown("objective", order.objective, scenario.objectives)
        raise PlacedError((*place, "objective"), problem)
    for index, point in enumerate(order.waypoints_m or []):
        check_on_map(scenario.terrain, point, (*place, "waypoints_m", index))


def _start(order: Order, is_first: bool) -> dict[str, Any]:
    """What triggers an order's first leg. Nothing does if it follows on from the order before."""
    start: dict[str, Any] = {f"start_on_{order.start_on}": True} if order.start_on else {}
    if order.start_s is not None or (is_first and not start):
        start["start_ms"] = round(1000 * (order.start_s or 0))
    return start
