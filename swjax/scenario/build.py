"""A validated scenario as the arrays of a `Battle`."""

from typing import Any

import jax
import numpy as np

from swjax.engine.battle import FINE_BITS, NONE, EndConditions, Force, Objectives, Weather, World
from swjax.scenario import padding
from swjax.scenario.equipment import build_equipment, row_names
from swjax.scenario.fields import seconds_of_day
from swjax.scenario.forces import build_forces
from swjax.scenario.schema import Objective, Scenario
from swjax.scenario.terrain import build_terrain, check_on_map, steps_per_m


def build(scenario: Scenario) -> tuple[World, Force]:
    """As NumPy arrays. Every leaf is at most 32 bits wide, which a user's jit leaves as it is."""
    names, end = row_names(scenario), scenario.end
    forces = build_forces(scenario, names)
    world = World(
        tick_ms=_milliseconds(scenario.tick_s),
        steps_per_m=_float32(steps_per_m(scenario.terrain)),
        culling=np.asarray(scenario.engine.culling),  # type: ignore[arg-type]
        terrain=build_terrain(scenario.terrain),
        weather=_weather(scenario),
        objectives=_objectives(scenario, forces),
        end=EndConditions(
            _milliseconds(end.time_limit_s),
            _milliseconds(end.time_limit_s),
            *_float32([end.destroyed_share, end.collapse_share, end.hold_s]),
        ),
        equipment=build_equipment(scenario, names),
        model=_float32(scenario.model),
    )
    return world, forces


def _float32(tree: Any) -> Any:
    return jax.tree.map(np.float32, tree)


def _milliseconds(duration_s: float) -> Any:
    return np.int32(round(1000 * duration_s))


def _weather(scenario: Scenario) -> Weather:
    later = {"wind_m_s", "wind_from_deg", "sea_state", "spells", "turns_to_per_h", "timetable"}
    figures = scenario.weather.model_dump(exclude=later) | {"start_time": scenario.start_time}
    for key in ("start_time", "sunrise", "sunset"):
        figures[f"{key}_s"] = seconds_of_day(figures.pop(key))
    return Weather(**_float32(figures))


def _holder(scenario: Scenario, forces: Force, objective: Objective) -> int:
    """The side named, or else the only one that is deployed inside."""
    if objective.held_by is not None:
        return list(scenario.sides).index(objective.held_by)
    roster, fine_per_m = forces.roster, steps_per_m(scenario.terrain) * (1 << FINE_BITS)
    east, north = (
        np.divide(fine, fine_per_m) - centre
        for fine, centre in zip((roster.fine_x, roster.fine_y), objective.at_m, strict=True)
    )
    inside = np.any(roster.real & (east**2 + north**2 <= objective.radius_m**2), axis=1)
    return int(inside.argmax()) if inside.sum() == 1 else NONE


def _objectives(scenario: Scenario, forces: Force) -> Objectives:
    for name, objective in scenario.objectives.items():
        check_on_map(scenario.terrain, objective.at_m, ("objectives", name, "at_m"))
    objectives, scale = scenario.objectives.values(), steps_per_m(scenario.terrain)
    rows = padding.table_rows(len(objectives), least=2)
    holders = [_holder(scenario, forces, each) for each in objectives]
    return Objectives(
        x=padding.column([round(each.at_m[0] * scale) for each in objectives], rows, np.int32, 0),
        y=padding.column([round(each.at_m[1] * scale) for each in objectives], rows, np.int32, 0),
        radius_m=padding.column([each.radius_m for each in objectives], rows, np.float32, 0),
        value=padding.column([each.value for each in objectives], rows, np.int32, 0),
        held_by=padding.column(holders, rows, np.int32, NONE),
    )
