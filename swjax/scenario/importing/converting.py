"""A scenario of Stochastic Warfare, as the data of a native one."""

import math
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from swjax.scenario.catalogue import AIRCRAFT, VESSELS
from swjax.scenario.errors import InputError, quoted
from swjax.scenario.formed import usual_tick_s
from swjax.scenario.importing import armies, foreign, setting
from swjax.scenario.importing.entries import free_name
from swjax.scenario.importing.lines import Front
from swjax.scenario.importing.matching import Matcher
from swjax.scenario.importing.report import ImportReport
from swjax.scenario.importing.units import Outfitter, class_of

_ERAS_IN_RANKS = ("napoleonic", "ancient_medieval")
_MOST_BODIES = 2000
_PLACING = ("start_x", "start_y", "formation_spacing_m")
_BONUS = re.compile(r".*_(cohesion|force_ratio_modifier)|target_size_modifier_.*")


def convert(
    path: Path, data: Path | None, chosen: Mapping[str, str | None]
) -> tuple[dict[str, Any], ImportReport]:
    """`chosen` gives the weapon or sensor for some names of equipment, or None for none."""
    report, scenario = ImportReport(), foreign.read(foreign.Scenario, path)
    catalogue = foreign.read_catalogue(data or foreign.data_folder(path), scenario.era, report)
    matcher = Matcher(catalogue, scenario.calibration_overrides.weapon_assignments, chosen, report)
    try:
        converted = _convert(scenario, catalogue, Outfitter(catalogue, matcher, report), report)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    for name in chosen.keys() - {each.name for each in report.matched}:
        report.leave_out(f"Your match for {name}, which no unit of this battle carries.")
    _note_what_is_left(scenario, report)
    return converted, report


def _convert(
    scenario: foreign.Scenario,
    catalogue: foreign.Catalogue,
    outfitter: Outfitter,
    report: ImportReport,
) -> dict[str, Any]:
    sides = scenario.sides or [each for each in (scenario.blue_forces, scenario.red_forces) if each]
    if len({each.side for each in sides}) != 2 or len(sides) != 2:
        raise InputError(
            f"sides: a battle needs two, with different names, and this has {len(sides)}"
        )
    forces = [_contingents(scenario, side, catalogue, report) for side in sides]
    classes = {class_of(each.unit) for force in forces for each in force}
    is_on_land = classes.isdisjoint((*VESSELS, *AIRCRAFT))
    ground = setting.map_of(scenario, classes, report)
    plans, top = _plans(scenario, sides, ground.land, report), setting.clock_of(scenario, report)
    if is_on_land and scenario.era in _ERAS_IN_RANKS:
        top["men_per_body"] = size = _men_per_body(forces, scenario.terrain)
        top["tick_s"] = usual_tick_s(size)
        report.change(f"Units are drawn up in ranks, with {size} of their men to a body.")
        groups = [
            armies.groups_of_soldiers(force, plan, ground.land, size, outfitter, report)
            for force, plan in zip(forces, plans, strict=True)
        ]
    else:
        top["tick_s"] = min(
            max(round(scenario.tick_duration_seconds or 5), 1), 5 if is_on_land else 2
        )
        groups = [
            armies.groups_of_units(force, plan, ground, outfitter, report)
            for force, plan in zip(forces, plans, strict=True)
        ]
    report.change(
        "Guns carry at least a usual load, and reload. Other figures are model estimates."
    )
    first = free_name(sides[0].side, ["draw"])
    names = (first, free_name(sides[1].side, ["draw", first]))
    about: dict[str, Any] = {"title": scenario.name, "sources": scenario.sources}
    for each in scenario.documented_outcomes:
        if each.name == "duration_s" and each.value >= 0:
            about["recorded"] = {"duration_s": each.value}
        else:
            report.leave_out(f"The documented outcome {each.name}, {each.value:g}.")
    whole = setting.Zone(np.zeros(2), np.array(ground.terrain["size_m"]))
    return {
        "about": about | {"notes": "Imported from Stochastic Warfare."},
        **top,
        "terrain": ground.terrain,
        "weather": setting.weather_of(scenario, not classes.isdisjoint(VESSELS)),
        "objectives": setting.objectives_of(scenario, whole, report),
        "end": setting.end_of(scenario, top["tick_s"], report),
        "sides": {name: {"groups": each} for name, each in zip(names, groups, strict=True)},
        "catalogue": {kind: each for kind, each in outfitter.entries.by_kind.items() if each},
    }


def _contingents(
    scenario: foreign.Scenario,
    side: foreign.Side,
    catalogue: foreign.Catalogue,
    report: ImportReport,
) -> list[armies.Contingent]:
    found = []
    for wave in (None, *(each for each in scenario.reinforcements if each.side == side.side)):
        for entry in (wave or side).units:
            if entry.unit_type not in catalogue.units:
                report.leave_out(f"{entry.unit_type} of {side.side}, which has no unit file.")
                continue
            changes = entry.overrides.model_dump(
                include=set(foreign.Overrides.model_fields), exclude_none=True
            )
            unit = catalogue.units[entry.unit_type].model_copy(update=changes)
            for key in (entry.overrides.model_extra or {}).keys() - {"display_name"}:
                report.leave_out(f"The override {key} of {entry.unit_type}.")
            training = (side.experience_level + unit.training_level) / 2
            found += [armies.Contingent(unit, entry.count, training, wave)] * bool(entry.count)
    if not found:
        raise InputError(f"{side.side} has no unit that the data folder describes; check --data")
    return found


def _plans(
    scenario: foreign.Scenario, sides: list[foreign.Side], zone: setting.Zone, report: ImportReport
) -> list[armies.Plan]:
    tuning, terrain = scenario.calibration_overrides, scenario.terrain

    def placing(side: str, key: str, usual: float) -> float:
        nested = tuning.side_overrides.get(side, {}).get(key, usual)
        written = (tuning.model_extra or {}).get(f"{side}_{key}", nested)
        try:
            number = float(written)
        except (TypeError, ValueError):
            number = math.nan
        if not math.isfinite(number):
            raise InputError(f"{side}_{key}: should be a number, not {quoted(written)}")
        return number

    starts_m = []
    for side, usual_m in zip(sides, (100, terrain.width_m - 100), strict=True):
        usuals = (("start_x", usual_m), ("start_y", terrain.height_m / 2))
        given_m = [placing(side.side, key, usual) for key, usual in usuals]
        starts_m.append(zone.nearest(given_m))
        if (starts_m[-1] != given_m).any():
            report.change(f"The start of {side.side} is moved onto the map.")
    plans = []
    for side, own_m, enemy_m in zip(sides, starts_m, starts_m[::-1], strict=True):
        rule = scenario.behavior_rules.get(side.side, foreign.Behaviour())
        defends = side.side in tuning.defensive_sides
        holds = (
            rule.hold_position
            or rule.advance_speed_mps == 0
            or (defends and not rule.advance_speed_mps)
        )
        spacing_m = placing(side.side, "formation_spacing_m", tuning.formation_spacing_m)
        front, holds_fire = Front(own_m, enemy_m, spacing_m), tuning.roe_level == "WEAPONS_HOLD"
        plans.append(
            armies.Plan(
                side.side, front, holds, defends and holds, rule.advance_speed_mps, holds_fire
            )
        )
    return plans


def _men_per_body(forces: list[list[armies.Contingent]], terrain: foreign.Terrain) -> int:
    """Few enough bodies to run quickly, each large enough for the map's steps."""
    men = sum(each.number * each.unit.heads for force in forces for each in force)
    width = 2 ** math.ceil(math.log2(max(terrain.width_m, terrain.height_m, 8000) / 8000))
    return min(max(math.ceil(men / _MOST_BODIES), width**2), 1000)


def _note_what_is_left(scenario: foreign.Scenario, report: ImportReport) -> None:
    tuning = scenario.calibration_overrides
    nested = (f"{side}_{key}" for side, each in tuning.side_overrides.items() for key in each)
    keys = [key for key in [*(tuning.model_extra or {}), *nested] if not key.endswith(_PLACING)]
    keys += ["roe_level"] * (tuning.roe_level not in ("WEAPONS_FREE", "WEAPONS_HOLD"))
    others = list(scenario.model_extra or {})
    by_what = {
        "Side bonuses": (bonuses := [key for key in keys if _BONUS.fullmatch(key)]),
        "Switches of its engine": (switches := [k for k in keys if k.startswith("enable_")]),
        "Tuning of its model": [key for key in keys if key not in bonuses + switches],
        "Subsystems": (subsystems := [key for key in others if key.endswith("_config")]),
        "Other keys": [key for key in others if key not in subsystems],
        "Keys of sides": sorted({key for e in scenario.sides for key in e.model_extra or {}}),
    }
    for what, names in by_what.items():
        if names:
            report.leave_out(f"{what}: {', '.join(names)}.")
    for side in {each.side for each in scenario.reinforcements} - {e.side for e in scenario.sides}:
        report.leave_out(f"Reinforcements of {side}, which is not a side.")
