"""Each side's tables for the optional systems: roles, tasks, lanes, screens and bases."""

import math
from typing import Any

import numpy as np

from swjax.engine.system_tables import Lanes, Roles, Screens, Support, Tasks, Until
from swjax.scenario import limits, padding
from swjax.scenario.catalogue import AIRCRAFT, VESSELS
from swjax.scenario.errors import PlacedError, placed_within
from swjax.scenario.files import build_files
from swjax.scenario.landscape import Minefield
from swjax.scenario.parties import build_parties
from swjax.scenario.routes import Deployed, Step, by_leg
from swjax.scenario.schema import Scenario

_CALL_FOR_FIRE_S = 60.0
_PUFF_M = 50.0  # how far smoke spreads beyond where its rounds are aimed
_FAR_SENSORS = ("radar", "acoustic", "receiver", "passive_sonar", "active_sonar", "weapon_locator")


def build_support(
    scenario: Scenario, sides: list[list[Deployed]], slots: int, shape: tuple[int, int]
) -> list[Support]:
    """For each side, padded to the same sizes."""
    demands = [[_ring_demand(scenario, each, groups) for each in groups] for groups in sides]
    rings = [_by_slot(g, list(map(math.ceil, d))) for g, d in zip(sides, demands, strict=True)]
    jammers = [
        np.flatnonzero(_by_slot(groups, [bool(g.outfit.unit.jamming_w_per_mhz) for g in groups]))
        + 1
        for groups in sides
    ]
    screens = [_screens(scenario, groups) for groups in sides]
    for name, *counts in zip(scenario.sides, rings, jammers, screens, strict=True):
        _check_limits(name, *counts)
    parties = build_parties(sides, slots, scenario.engine.aggregation)
    lanes = padding.slots(max(int(each.sum()) for each in rings) or 1)
    most_jammers, most_screens = (
        padding.table_rows(max(1, *map(len, e)), 1) for e in (jammers, screens)
    )
    for name, groups, enemies in zip(scenario.sides, sides, sides[::-1], strict=True):
        _check_side(scenario, name, groups, enemies)
    return [
        Support(
            order_delay_s=_figure(side.order_delay_s or 0),
            call_for_fire_s=_figure(
                _CALL_FOR_FIRE_S if side.call_for_fire_s is None else side.call_for_fire_s
            ),
            roles=_roles(scenario, sides[at], shape[0]),
            tasks=_tasks(scenario, sides[at], screens[at], shape),
            lanes=Lanes(
                first=padding.column(np.cumsum(rings[at]) - rings[at], slots, np.int32, 0),
                count=padding.column(rings[at], slots, np.int32, 0),
                owner=padding.column(
                    np.repeat(np.arange(len(rings[at])), rings[at]), lanes, np.int32, 0
                ),
                demand=_figure(sum(demands[at])),
            ),
            screens=Screens(
                *(
                    padding.column([each[part] for each in screens[at]], most_screens, dtype, 0)
                    for part, dtype in enumerate((np.int32, np.int32, np.float32))
                )
            ),
            parties=parties[at],
            base=padding.column(_bases(sides[at]), slots, np.int32, 0),
            jammers=padding.column(jammers[at], most_jammers, np.int32, 0),
            **_minefields(scenario, name, sides[at]),
            files=build_files(scenario, sides[at], slots, shape[0]) if scenario.is_formed else None,
        )
        for at, (name, side) in enumerate(scenario.sides.items())
    ]


def _figure(value: float) -> Any:
    return np.float32(value)


def _by_slot(groups: list[Deployed], values: list[Any]) -> Any:
    return np.repeat(values, [len(each.fine) for each in groups])


def _check_limits(side: str, rings: Any, jammers: Any, screens: Any) -> None:
    for count, limit, what in (
        (rings.sum(), limits.ROUNDS_IN_FLIGHT, "rounds that could be in flight at once"),
        (len(jammers), limits.JAMMERS_PER_SIDE, "jammers"),
        (len(screens), limits.SMOKE_SCREENS_PER_SIDE, "smoke screens"),
    ):
        if count > limit:
            raise PlacedError(("sides", side), f"is over the limit of {limit:,} {what}; use fewer")


def _check_side(
    scenario: Scenario, name: str, groups: list[Deployed], enemies: list[Deployed]
) -> None:
    catalogue, side = scenario.catalogue, scenario.sides[name]
    flying = [
        (g.outfit.stocks[at].weapon, r)
        for g in groups
        for at, r in g.outfit.flying(catalogue).items()
    ]
    with placed_within(("sides", name)):
        if not any(each.flight == "ballistic" for _, each in flying):
            side.refuse("a side with no guns to call on", "call_for_fire_s")
    theirs = (each for group in enemies for each in group.outfit.flying(catalogue).values())
    if any(each.radar_cross_section_m2 for each in theirs):
        for weapon in (weapon for weapon, each in flying if "missile" in each.against):
            cycle_s = max(
                catalogue.weapons[weapon].aim_s, catalogue.weapons[weapon].shot_interval_s
            )
            if scenario.tick_s > cycle_s:
                problem = (
                    f"would slow the defence of {weapon} against missiles; use {cycle_s:g} or less"
                )
                raise PlacedError(("tick_s",), problem)


def _ring_demand(scenario: Scenario, unit: Deployed, side: list[Deployed]) -> float:
    """The most rounds that one unit can launch while its longest flight lasts."""
    catalogue, carried = scenario.catalogue, unit.outfit
    flying = carried.flying(catalogue)
    if not flying:
        return 0
    for index, each in flying.items():
        if math.isinf(each.max_range_m):
            place = ("catalogue", "ammunition", carried.stocks[index].ammunition, "max_range_m")
            raise PlacedError(place, "must be a distance for a round in flight")
    # A lane stays empty for a tick, so that whatever was chasing its last round can tell.
    span_s = max(e.max_range_m / e.muzzle_m_s for e in flying.values()) + 3 * scenario.tick_s
    quickest = scenario.model.crew.engage_time_ratio ** (0.5 - unit.group.training)
    by_weapon = {}
    for stock in (carried.stocks[index] for index in flying):
        weapon = catalogue.weapons[stock.weapon]
        shots = span_s / max(weapon.shot_interval_s * quickest - 0.001, 0.001) + 1
        if weapon.reload_s > weapon.shot_interval_s:
            reloads = span_s // max(weapon.reload_s * quickest - 0.001, 0.001)
            shots = min(shots, (reloads + 1) * weapon.magazine_shots)
        by_weapon[stock.weapon] = stock.barrels * weapon.burst_rounds * (shots + 1)
    is_supplied = any(each.outfit.unit.stores_kg for each in side)
    if carried.unit.turnaround_s is not None:
        is_supplied = carried.unit.turnaround_s < span_s
    stocked = math.inf if is_supplied else sum(carried.stocks[index].full for index in flying)
    return float(min(round(sum(by_weapon.values()), 6), stocked))


def _screen_of(scenario: Scenario, unit: Deployed, step: Step) -> tuple[int, int, float] | None:
    if step.task.until != Until.FIRED:
        return None
    is_smoke = unit.outfit.flying(scenario.catalogue)[step.task.load].kind == "smoke"
    return (step.leg.x, step.leg.y, step.task.radius_m + _PUFF_M) if is_smoke else None


def _screens(scenario: Scenario, groups: list[Deployed]) -> list[tuple[int, int, float]]:
    found = (_screen_of(scenario, each, step) for each in groups for step in each.steps)
    return sorted({each for each in found if each})


def _tasks(
    scenario: Scenario, groups: list[Deployed], screens: list[Any], shape: tuple[int, int]
) -> Tasks:
    numbers = {screen: at for at, screen in enumerate([None, *screens])}
    tasks = [
        [
            step.task._replace(screen=numbers[_screen_of(scenario, each, step)])
            for step in each.steps
        ]
        for each in groups
    ]
    return Tasks(**by_leg(tasks, shape))


def _roles(scenario: Scenario, groups: list[Deployed], rows: int) -> Roles:
    catalogue, roles = scenario.catalogue, []
    is_supplied = any(each.outfit.unit.stores_kg for each in groups)
    for each in groups:
        group, carried, kind = each.group, each.outfit, each.outfit.unit.target_class
        flying = carried.flying(catalogue).values()
        with placed_within(each.place):
            if not (carried.emits(catalogue) or carried.has_sensor(catalogue, "active_sonar")):
                group.refuse("a unit with no radar, jammer or active sonar", "silent")
        if is_supplied and kind not in AIRCRAFT:
            _check_weights(scenario, each)
        reaches = (
            True,
            carried.has_sensor(catalogue, "thermal"),
            bool(flying),
            carried.has_sensor(catalogue, *_FAR_SENSORS),
            kind in AIRCRAFT,
        )
        roles.append(
            (
                max(tier for tier, applies in enumerate(reaches) if applies),
                bool(flying),
                kind not in AIRCRAFT + VESSELS and any(r.flight == "ballistic" for r in flying),
                carried.emits(catalogue),
                bool(group.headquarters),
                bool(group.pinned),
                group.arrives_s or 0,
                1 if group.stores_share is None else group.stores_share,
                group.sorties or limits.TICKS,
            )
        )
    dtypes = (np.int32, bool, bool, bool, bool, bool, np.float32, np.float32, np.int32)
    columns = zip(zip(*roles, strict=True), dtypes, strict=True)
    return Roles(*(padding.column(values, rows, dtype, 0) for values, dtype in columns))


def _check_weights(scenario: Scenario, unit: Deployed) -> None:
    problem = "missing; a side with stores needs this, to supply"
    if unit.outfit.unit.fuel_kg is None and math.isfinite(unit.outfit.unit.fuel_range_m):
        raise PlacedError(("catalogue", "units", unit.group.unit, "fuel_kg"), f"{problem} its fuel")
    for stock in unit.outfit.stocks:
        if scenario.catalogue.ammunition[stock.ammunition].packed_kg is None:
            raise PlacedError(
                ("catalogue", "ammunition", stock.ammunition, "packed_kg"), f"{problem} it"
            )


def _bases(groups: list[Deployed]) -> Any:
    """Aircraft are shared out in order among the units of their base's group, as they stand."""
    counts = {each.place[-1]: len(each.fine) for each in groups}
    firsts = dict(zip(counts, np.cumsum([1, *counts.values()]), strict=False))
    return np.concatenate(
        [
            firsts[base] + np.arange(each.group.count) * counts[base] // max(each.group.count, 1)
            if (base := each.group.base)
            else np.zeros(len(each.fine), int)
            for each in groups
        ]
    )


def worked_on(groups: list[Deployed]) -> frozenset[int]:
    """The rows of the obstacles that a side has orders to work on."""
    return frozenset(s.task.obstacle for each in groups if each.group.count for s in each.steps) - {
        0
    }


def _minefields(scenario: Scenario, side: str, groups: list[Deployed]) -> dict[str, Any]:
    obstacles = [None, *(each for _, each in scenario.terrain.obstacles.values())]
    rows, worked = padding.table_rows(len(obstacles)), worked_on(groups)
    has_laid = [isinstance(each, Minefield) and each.laid_by == side for each in obstacles]
    waits = [
        isinstance(each, Minefield) and row in worked and each.laid_by != side
        for row, each in enumerate(obstacles)
    ]
    return {
        "waits_at": padding.column(waits, rows, bool, False),
        "has_laid": padding.column(has_laid, rows, bool, False),
    }
