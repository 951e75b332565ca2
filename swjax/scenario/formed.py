"""What a scenario of soldiers may hold, and the defaults that it has in place of the usual."""

import math
from typing import Any

from swjax.scenario import limits
from swjax.scenario.errors import PlacedError, placed_within
from swjax.scenario.outfits import Outfit, groups_of, outfit
from swjax.scenario.schema import Group, Scenario
from swjax.scenario.terrain import features, steps_per_m

# Each of these is for one man to a body, and grows as the root of men_per_body.
_TICK_S, _LONGEST_TICK_S, _COARSEST_STEP_M = 0.2, 0.25, 0.25

# Model estimates. Men in ranks feel what is within a few paces, and feel it fast.
_MORALE = {
    "interval_s": 4, "nearby_m": 10, "odds_radius_m": 25, "memory_s": 120, "loss_weight": 5,
    "odds_weight": 0.5, "contagion_weight": 1.5, "shake_per_min": 6, "break_per_min": 4,
    "rout_per_min": 6, "surrender_per_min": 0.1, "rally_per_min": 1, "routed_rally_per_min": 0.1,
}  # fmt: skip
_ORDERS = ("hold", "advance", "attack", "withdraw", "charge")
_NOT_OF_SOLDIERS = (
    "posture", "protective_gear", "arrives_s", "pinned", "line_m", "polygon_m", "positions_m",
)  # fmt: skip
_NOT_OF_THEIR_GROUND = (
    "water", "roads", "bridges", "minefields", "wire", "ditches", "trenches", "hull_down",
    "sea_level_m",
)  # fmt: skip
_NOT_OF_THEIR_SENSORS = ("field_of_view_deg", "finds", "range_error_share", "bearing_error_mrad")
_NOT_OF_THEIR_WEAPONS = ("magazine_shots", "reload_s", "arcs_deg", "salvo_shots", "fire_channels")


def scale_of(scenario: Scenario) -> float:
    """How many times wider than a man a body is."""
    return math.sqrt(scenario.men_per_body or 1)


def usual_tick_s(men_per_body: int) -> float:
    """In whole milliseconds."""
    return round(_TICK_S * math.sqrt(men_per_body), 3)


def formed_defaults(scenario: Scenario) -> dict[str, Any]:
    """As data to lie beneath the file's own."""
    sides: dict[Any, Any] = {name: {"groups": {}} for name in scenario.sides}
    for place, group in groups_of(scenario):
        if soldier := outfit(scenario.catalogue, group, place).unit.soldier:
            usual = {"spacing_m": soldier.spacing_m, "ranks": soldier.ranks}
            sides[place[1]]["groups"][place[3]] = usual
    # A whole number of ticks then makes a stock-taking, at any size of body.
    tick_s = usual_tick_s(scenario.men_per_body or 1)
    interval_s = round(tick_s * max(round(_MORALE["interval_s"] / tick_s), 1), 3)
    morale = _MORALE | {"interval_s": interval_s}
    return {"tick_s": tick_s, "sides": sides, "model": {"morale": morale}}


def check_kind_of_battle(scenario: Scenario) -> None:
    """Refuse what belongs to the other kind."""
    is_formed = scenario.is_formed
    for place, group in groups_of(scenario):
        carried = outfit(scenario.catalogue, group, place)
        with placed_within(place):
            (_check_soldiers if is_formed else _check_others)(scenario, group, carried)
        for name in carried.sensors if is_formed else ():
            with placed_within(("catalogue", "sensors", name)):
                scenario.catalogue.sensors[name].refuse(
                    "a soldier's sensor", *_NOT_OF_THEIR_SENSORS
                )
        for stock in carried.stocks if is_formed else ():
            with placed_within(("catalogue", "weapons", stock.weapon)):
                weapon = scenario.catalogue.weapons[stock.weapon]
                weapon.refuse("a soldier's weapon", *_NOT_OF_THEIR_WEAPONS)
    if is_formed:
        _check_field(scenario)
    else:
        scenario.refuse("a battle with no soldiers", "men_per_body")


def _check_others(scenario: Scenario, group: Group, carried: Outfit) -> None:
    case = "a unit that is no soldier"
    group.refuse(case, "ranks", "stamina")
    if group.formation in ("square", "skirmish"):
        raise PlacedError(("formation",), "is for soldiers; use line, column, wedge or box")
    for at, order in enumerate(group.orders):
        with placed_within(("orders", at)):
            order.refuse(case, "formation", "facing_deg")
            if order.do == "charge":
                raise PlacedError(("do",), "is for soldiers; use advance or attack")
    for stock in carried.stocks:
        if scenario.catalogue.ammunition[stock.ammunition].kind == "solid":
            raise PlacedError(("unit",), f"carries {stock.ammunition}, which is for soldiers")


def _check_soldiers(scenario: Scenario, group: Group, carried: Outfit) -> None:
    catalogue, soldier = scenario.catalogue, carried.unit.soldier
    if soldier is None:
        raise PlacedError(("unit",), "is no soldier, and cannot share a battle with soldiers")
    for key in filter(group.given, _NOT_OF_SOLDIERS):
        raise PlacedError((key,), "is not modelled for soldiers; remove it, and deploy by at_m")
    if not carried.stocks:
        group.refuse("soldiers who do not shoot", "ammunition_share", "engage_within_m", "fire")
    if group.formation == "box":
        raise PlacedError(("formation",), "is not for soldiers; give a line more ranks")
    if group.spacing_m < 2 * soldier.radius_m:
        raise PlacedError(
            ("spacing_m",), f"is under the width of a body; use {2 * soldier.radius_m:g} or more"
        )
    if scenario.slots_of(group) > limits.BODIES_PER_GROUP:
        raise PlacedError(
            ("count",), f"is over the limit of {limits.BODIES_PER_GROUP:,} bodies; split the group"
        )
    if {catalogue.sensors[name].kind for name in carried.sensors} != {"visual"}:
        raise PlacedError(("unit",), "needs a visual sensor, such as eyes, and no other kind")
    for stock in carried.stocks:
        if catalogue.ammunition[stock.ammunition].kind != "solid":
            raise PlacedError(("unit",), f"carries {stock.ammunition}; soldiers shoot only solid")
    for at, order in enumerate(group.orders):
        if order.do not in _ORDERS:
            raise PlacedError(("orders", at, "do"), f"soldiers can only {', '.join(_ORDERS)}")
        if not carried.stocks:
            with placed_within(("orders", at)):
                order.refuse("soldiers who do not shoot", "halt_to_fire", "fire")


def _check_field(scenario: Scenario) -> None:
    terrain, scale = scenario.terrain, scale_of(scenario)
    instead = "use an area with a low going"
    for key in filter(terrain.given, _NOT_OF_THEIR_GROUND):
        raise PlacedError(("terrain", key), f"is not modelled for soldiers; {instead}")
    for place, feature in features(terrain, "areas", "buildings").items():
        if feature.closed_to:
            raise PlacedError(place, f"is closed ground, which soldiers cannot go round; {instead}")
    switches = ("scan_scheduling", "lod", "aggregation", "stagger")
    with placed_within(("engine",)):
        scenario.engine.refuse("soldiers, for whom men_per_body saves time", *switches)
    with placed_within(("end",)):
        scenario.end.refuse("soldiers, who can fight on without ammunition", "exhausted_share")
    if scenario.tick_s > _LONGEST_TICK_S * scale:
        raise PlacedError(
            ("tick_s",),
            f"is too long for these bodies; use {_TICK_S * scale:.2g}, or raise men_per_body",
        )
    if 1 / steps_per_m(terrain) > _COARSEST_STEP_M * scale:
        raise PlacedError(
            ("terrain", "size_m"), "is too large for bodies of this size; raise men_per_body"
        )
    for name, side in scenario.sides.items():
        if len(side.groups) > limits.FORMATIONS_PER_SIDE:
            problem = f"is over the limit of {limits.FORMATIONS_PER_SIDE} groups of soldiers"
            raise PlacedError(("sides", name, "groups"), f"{problem}; join some")
