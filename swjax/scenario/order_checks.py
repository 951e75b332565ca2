"""Refusing orders that a group could not carry out, or that would change nothing."""

import math

from swjax.scenario.catalogue import AIRCRAFT, VESSELS
from swjax.scenario.errors import PlacedError, unknown
from swjax.scenario.landscape import Bridge
from swjax.scenario.orders import Order
from swjax.scenario.outfits import Outfit
from swjax.scenario.schema import Scenario
from swjax.scenario.terrain import Floats, check_on_map


def check_order(
    scenario: Scenario, order: Order, carried: Outfit, here_m: Floats, within_m: float
) -> None:
    """Faults are placed within the order."""
    terrain, unit, catalogue = scenario.terrain, carried.unit, scenario.catalogue
    named = dict.fromkeys(
        ("objective", "start_on_losing", "start_on_taking"), ("objective", [*scenario.objectives])
    )
    named |= {"route": ("route", [*terrain.routes]), "obstacle": ("obstacle", [*terrain.obstacles])}
    for key, (what, names) in named.items():
        if getattr(order, key) not in (None, *names):
            raise PlacedError((key,), unknown(what, getattr(order, key), names))
    for index, point in enumerate(order.waypoints_m or []):
        check_on_map(terrain, point, ("waypoints_m", index))
    check_on_map(terrain, terrain.routes.get(order.route or "", []), ("route",))
    check_on_map(terrain, order.target_m or [], ("target_m",))

    if unit.target_class not in AIRCRAFT:
        order.refuse("a unit that is no aircraft", "altitude_m")
        if order.do == "bombard":
            order.refuse("guns, which fire from where they stand", "speed_m_s")
    if unit.target_class in AIRCRAFT + VESSELS or not terrain.roads:
        order.refuse("a unit with no roads to use", "cross_country")
    if not (carried.emits(catalogue) or carried.has_sensor(catalogue, "active_sonar")):
        order.refuse("a unit with no radar, jammer or active sonar", "silent")
    if not (carried.stocks or unit.soldier):
        order.refuse("an unarmed unit", "pursue_within_m")
    if unit.target_class == "aircraft":
        order.refuse("an aircraft that cannot hover", "halt_to_fire")
    lacks = {
        "dig_in": unit.target_class in AIRCRAFT + VESSELS and "to be on land",
        "supply": unit.stores_kg is None and "stores_kg",
        "breach": unit.engineering is None and "engineering",
        "demolish": unit.engineering is None and "engineering",
    }
    if need := lacks.get(order.do):
        raise PlacedError(("do",), f"for this the unit needs {need}; choose another unit")
    if order.obstacle:
        obstacle = terrain.obstacles[order.obstacle][1]
        is_standing = isinstance(obstacle, Bridge) and obstacle.standing
        if is_standing != (order.do == "demolish"):
            raise PlacedError(("do",), "demolish a standing bridge, and breach anything else")
    if order.target_m and order.do == "bombard" and unit.target_class not in AIRCRAFT:
        round_ = carried.flying(catalogue)[load_for(scenario, order, carried)]
        range_m, most_m = math.dist(here_m, order.target_m), min(round_.max_range_m, within_m)
        if not round_.min_range_m <= range_m <= most_m:
            raise PlacedError(
                ("target_m",),
                f"is {range_m:,.0f} m from the guns, whose range is {round_.min_range_m:,.0f} to"
                f" {most_m:,.0f} m; move one of them",
            )


def load_for(scenario: Scenario, order: Order, carried: Outfit) -> int:
    """The load that a bombardment fires."""
    usable = {
        carried.stocks[index].ammunition: index
        for index, each in carried.flying(scenario.catalogue).items()
        if each.flight in ("ballistic", "homing") and (order.ammunition or each.kind != "smoke")
    }
    if not usable:
        raise PlacedError(("do",), "the unit has nothing to lob or drop; choose another unit")
    if order.ammunition and order.ammunition not in usable:
        raise PlacedError(("ammunition",), unknown("ammunition", order.ammunition, usable))
    return usable[order.ammunition] if order.ammunition else min(usable.values())
