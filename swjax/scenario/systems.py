"""Which of the optional systems a scenario needs."""

from collections.abc import Iterable

from swjax.engine.systems import System
from swjax.scenario.catalogue import AIRCRAFT, VESSELS
from swjax.scenario.fields import Section
from swjax.scenario.landscape import Terrain
from swjax.scenario.outfits import groups_of
from swjax.scenario.schema import Scenario
from swjax.scenario.terrain import features

_TRIGGERS = ("start_on_loss_share", "start_on_losing", "start_on_taking")
_ALSO_IN_RANKS = (System.COMMAND, System.WEATHER, System.SUN)


def _any_has(sections: Iterable[Section], *keys: str) -> bool:
    return any(getattr(each, key) not in (None, False) for each in sections for key in keys)


def is_routed(terrain: Terrain) -> bool:
    """Whether there is anything to go round, or to go by."""
    is_closed = _any_has(features(terrain, "areas", "buildings").values(), "closed_to")
    is_real = terrain.heights is not None or terrain.sea_level_m is not None
    return is_closed or is_real or bool(terrain.water or terrain.roads or terrain.obstacles)


def systems_of(scenario: Scenario, names: dict[str, list[str]]) -> System:
    """From the equipment in use, the ground, and the orders."""
    catalogue, terrain, sides = scenario.catalogue, scenario.terrain, scenario.sides.values()
    units, weapons, rounds = (
        [getattr(catalogue, kind)[name] for name in names[kind]]
        for kind in ("units", "weapons", "ammunition")
    )
    scanners = [name for table in ("receivers", "sonars", "locators") for name in names[table]]
    others = [name for table in ("imagers", "radars", "microphones") for name in names[table]]
    sensors = [catalogue.sensors[name] for name in scanners + others]
    groups = [group for _, group in groups_of(scenario)]
    orders = [order for group in groups for order in group.orders]
    classes, deeds = {unit.target_class for unit in units}, {order.do for order in orders}

    engine = scenario.engine
    launches, at_sea = _any_has(rounds, "flight"), bool(classes & set(VESSELS))
    intercepts = any("missile" in each.against for each in rounds)
    has_errors = any(s.given("range_error_share") or s.given("bearing_error_mrad") for s in sensors)
    needs = {
        System.TRACKS: launches or scanners or has_errors,
        System.COVERAGE: at_sea
        or intercepts
        or scanners
        or _any_has(sensors, "field_of_view_deg", "finds"),
        System.JAMMING: _any_has(units, "jamming_w_per_mhz"),
        System.ROUNDS: launches,
        System.INTERCEPTION: intercepts,
        System.SMOKE: _any_has(rounds, "smoke_m2"),
        System.AIR: classes & set(AIRCRAFT),
        System.SEA: at_sea,
        System.HULLS: _any_has(units, "staying_power_kg"),
        System.ARCS: _any_has(weapons, "arcs_deg"),
        System.ROUTES: is_routed(terrain),
        System.OBSTACLES: terrain.obstacles,
        System.DIGGING: terrain.trenches or "dig_in" in deeds,
        System.SUPPLY: _any_has(units, "stores_kg") or scenario.end.exhausted_share,
        System.BREAKDOWNS: _any_has(units, "breakdown_every_m"),
        System.ARRIVALS: any(group.arrives_s is not None for group in groups),
        System.COMMAND: _any_has(groups, "fire", "silent", "headquarters")
        or _any_has(orders, "fire", "silent", *_TRIGGERS)
        or any(side.order_delay_s is not None for side in sides),
        System.ERRANDS: deeds & {"patrol", "search"}
        or _any_has(orders, "pursue_within_m")
        or (classes & set(AIRCRAFT) and "attack" in deeds),
        System.WEATHER: scenario.weather.spells,
        System.SUN: scenario.date,
        System.SCHEDULE: engine.scan_scheduling or engine.lod or engine.stagger,
        System.TIERS: engine.lod or engine.aggregation,
        System.AGGREGATES: engine.aggregation,
    }
    if scenario.is_formed:
        needs = {system: needs[system] for system in _ALSO_IN_RANKS}
        needs |= {System.RANKS: True, System.VOLLEYS: rounds}
    return System(sum(system.value for system, is_needed in needs.items() if is_needed))
