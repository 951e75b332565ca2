"""A validated scenario as the arrays of a `Battle`."""

from typing import Any

import jax
import numpy as np

from swjax.engine.battle import (
    FINE_BITS,
    NEVER_MS,
    NONE,
    Climate,
    EndConditions,
    Force,
    Objectives,
    Weather,
    World,
)
from swjax.engine.system_tables import Sun
from swjax.engine.systems import System
from swjax.scenario import padding
from swjax.scenario.catalogue import AIRCRAFT
from swjax.scenario.climate import OPENING
from swjax.scenario.dates import days_from_2000
from swjax.scenario.equipment import build_equipment, row_names
from swjax.scenario.fields import seconds_of_day
from swjax.scenario.files import build_grain
from swjax.scenario.forces import build_forces, deploy
from swjax.scenario.routes import Deployed
from swjax.scenario.schema import Objective, Scenario
from swjax.scenario.switches import build_switches
from swjax.scenario.systems import systems_of
from swjax.scenario.terrain import build_terrain, check_on_map, steps_per_m
from swjax.scenario.ways import build_ways


def build(scenario: Scenario) -> tuple[World, Force]:
    """As NumPy arrays. Every leaf is at most 32 bits wide, which a user's jit leaves as it is."""
    names, end = row_names(scenario), scenario.end
    systems = systems_of(scenario, names)
    ways, sides = build_ways(scenario, deploy(scenario))
    forces, limit_ms = build_forces(scenario, names, sides), _milliseconds(end.time_limit_s)
    world = World(
        tick_ms=_milliseconds(scenario.tick_s),
        steps_per_m=_float32(steps_per_m(scenario.terrain)),
        switches=build_switches(scenario.engine, scenario.model.detection.search_time_s),
        terrain=build_terrain(scenario.terrain),
        weather=Weather(**_float32(_weather(scenario))),
        objectives=_objectives(scenario, sides),
        end=EndConditions(
            limit_ms,
            limit_ms,
            *_float32(
                [end.destroyed_share, end.collapse_share, end.exhausted_share or 0, end.hold_s]
            ),
        ),
        equipment=build_equipment(scenario, names),
        model=_float32(scenario.model),
        tracking=_flag(System.TRACKS in systems),
        climate=_climate(scenario),
        sun=_sun(scenario),
        ways=ways,
        systems=systems,
        grain=build_grain(scenario) if scenario.is_formed else None,
    )
    return world, forces


def _flag(value: bool) -> Any:
    return np.asarray(value)


def _float32(tree: Any) -> Any:
    return jax.tree.map(np.float32, tree)


def _milliseconds(duration_s: float) -> Any:
    return np.int32(round(1000 * duration_s))


def _weather(scenario: Scenario) -> dict[str, float]:
    """At the opening."""
    figures = scenario.weather.model_dump(exclude={"spells", "turns_to_per_h", "timetable"})
    figures["start_time"] = scenario.start_time
    for key in ("start_time", "sunrise", "sunset"):
        figures[f"{key}_s"] = seconds_of_day(figures.pop(key))
    return figures


def _climate(scenario: Scenario) -> Climate:
    weather, names = scenario.weather, [OPENING, *scenario.weather.spells]
    rows = padding.table_rows(len(names))
    changes = [{}, *(each.model_dump(exclude_none=True) for each in weather.spells.values())]
    spells = {
        key: padding.column([each.get(key, usual) for each in changes], rows, np.float32, usual)
        for key, usual in _weather(scenario).items()
    }
    per_h: Any = np.zeros((rows, rows), np.float32)
    turns = [weather.turns_to_per_h, *(each.turns_to_per_h for each in weather.spells.values())]
    for row, rates in enumerate(turns):
        for name, rate in rates.items():
            per_h[row, names.index(name)] = rate
    timetable, entries = weather.timetable, padding.table_rows(max(len(weather.timetable), 1))
    return Climate(
        Weather(**spells),
        per_h,
        padding.column(
            [_milliseconds(e.start_s) for e in timetable], entries, np.int32, NEVER_MS + 1
        ),
        padding.column([names.index(each.spell) for each in timetable], entries, np.int32, 0),
    )


def _sun(scenario: Scenario) -> Sun:
    terrain = scenario.terrain
    latitude_deg, longitude_deg = terrain.latitude_deg or 0, terrain.longitude_deg or 0
    offset_h = longitude_deg / 15 if scenario.utc_offset_h is None else scenario.utc_offset_h
    days: Any = np.int32(days_from_2000(scenario.date) if scenario.date else 0)
    return Sun(
        _flag(bool(scenario.date)),
        *_float32([latitude_deg, longitude_deg]),
        days,
        _float32(offset_h),
    )  # type: ignore[call-arg]


def _holder(scenario: Scenario, sides: list[list[Deployed]], objective: Objective) -> int:
    """The side named, or else the only one that is there on the ground at the start."""
    if objective.held_by is not None:
        return list(scenario.sides).index(objective.held_by)
    fine_per_m = steps_per_m(scenario.terrain) * (1 << FINE_BITS)

    def is_inside(each: Deployed) -> bool:
        is_there = not each.group.arrives_s and each.outfit.unit.target_class not in AIRCRAFT
        east, north = (each.fine / fine_per_m - objective.at_m).T
        return is_there and bool((east**2 + north**2 <= objective.radius_m**2).any())

    inside = [any(map(is_inside, groups)) for groups in sides]
    return inside.index(True) if sum(inside) == 1 else NONE


def _objectives(scenario: Scenario, sides: list[list[Deployed]]) -> Objectives:
    for name, objective in scenario.objectives.items():
        check_on_map(scenario.terrain, objective.at_m, ("objectives", name, "at_m"))
    objectives, scale = scenario.objectives.values(), steps_per_m(scenario.terrain)
    rows = padding.table_rows(len(objectives), least=2)
    holders = [_holder(scenario, sides, each) for each in objectives]
    return Objectives(
        x=padding.column([round(each.at_m[0] * scale) for each in objectives], rows, np.int32, 0),
        y=padding.column([round(each.at_m[1] * scale) for each in objectives], rows, np.int32, 0),
        radius_m=padding.column([each.radius_m for each in objectives], rows, np.float32, 0),
        value=padding.column([each.value for each in objectives], rows, np.int32, 0),
        held_by=padding.column(holders, rows, np.int32, NONE),
    )
