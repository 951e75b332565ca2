"""An imported side's groups, with their places and their orders."""

import math
from typing import Any, NamedTuple

import numpy as np

from swjax.scenario import limits
from swjax.scenario.catalogue import AIRCRAFT, VESSELS
from swjax.scenario.importing import foreign
from swjax.scenario.importing.entries import free_name, within
from swjax.scenario.importing.lines import Front, draw_up, line_up
from swjax.scenario.importing.report import ImportReport
from swjax.scenario.importing.setting import Map, Zone, points
from swjax.scenario.importing.units import Outfitter, class_of
from swjax.scenario.library import complete_catalogue

_PURSUIT_M = {"soldier": 500, "land": 3000, "sea": 30_000, "air": 50_000}


class Contingent(NamedTuple):
    """Like units that start together."""

    unit: foreign.Unit
    number: int
    training: float
    wave: foreign.Reinforcement | None


class Plan(NamedTuple):
    """What a side is to do."""

    name: str
    front: Front
    holds: bool
    digs_in: bool
    speed_m_s: float | None
    holds_fire: bool


def groups_of_units(
    contingents: list[Contingent],
    plan: Plan,
    ground: Map,
    outfitter: Outfitter,
    report: ImportReport,
) -> dict[str, Any]:
    """Each wave, on land and at sea, forms a line of its own."""
    lines: dict[tuple[int, bool], list[Contingent]] = {}
    for each in contingents:
        is_apart = class_of(each.unit) in VESSELS and ground.sea is not ground.land
        lines.setdefault((id(each.wave), is_apart), []).append(each)
    groups: dict[str, Any] = {}
    for (_, is_apart), line in lines.items():
        zone, wave = ground.sea if is_apart else ground.land, line[0].wave
        total, front = sum(each.number for each in line), plan.front
        if wave:
            front = Front(np.add(wave.position[:2], [0, 25 * total]), front.enemy_m, 50)
        front = front._replace(centre_m=zone.nearest(front.centre_m))
        places_m, ranks = line_up(front, total, zone)
        if ranks > 1:
            report.change(f"A line of {total:,} of {plan.name} is folded into {ranks} ranks.")
        ends = np.cumsum([each.number for each in line])[:-1]
        for each, own_m in zip(line, np.split(places_m, ends), strict=True):
            name = outfitter.unit(each.unit)
            group = _heading(name, each.number, each) | _deployment(own_m)
            march_m = zone.nearest(front.enemy_m) - front.centre_m
            entry = outfitter.entries.by_kind["units"][name]
            group |= _conduct(entry, plan, own_m.mean(0), march_m, zone)
            if each.unit.support_type.upper() == "HQ":
                group["headquarters"] = True
            if wave:
                group["arrives_s"] = _arrival(wave)
            groups[free_name(each.unit.unit_type, groups)] = group
    return groups


def _heading(unit: str, count: int, contingent: Contingent) -> dict[str, Any]:
    return {"unit": unit, "count": count, "training": within(contingent.training, 0, 1)}


def _arrival(wave: foreign.Reinforcement) -> Any:
    median_s = within(wave.arrival_time_s, 0, limits.TIME_S)
    is_uncertain = wave.arrival_sigma > 0.01 and median_s
    factor = within(math.exp(min(wave.arrival_sigma, 5)), 1.01, 200)
    return {"log_normal": [median_s, factor]} if is_uncertain else median_s


def _deployment(places_m: Any) -> dict[str, Any]:
    if len(places_m) == 1:
        return {"at_m": points(places_m[0])}
    if np.ptp(places_m[:, 0]) == 0 and (np.diff(places_m[:, 1]) > 0).all():
        return {"line_m": points(places_m[[0, -1]])}
    return {"positions_m": points(places_m)}


def _conduct(
    entry: dict[str, Any], plan: Plan, at_m: Any, march_m: Any, zone: Zone
) -> dict[str, Any]:
    """There a side stands or closes with the enemy. Here it makes for the enemy's start."""
    carrier, is_armed = entry["target_class"], bool(entry["weapons"])
    element = "air" if carrier in AIRCRAFT else "sea" if carrier in VESSELS else "land"
    found: dict[str, Any] = {"facing_deg": round(math.degrees(math.atan2(*march_m))) % 360}
    if plan.holds_fire and is_armed:
        found["fire"] = "hold"
    if plan.digs_in and element == "land":
        found["posture"] = "dug_in"
    goal_m = zone.nearest(at_m + march_m * (0.2 if plan.holds else 1))
    order: dict[str, Any] = {"do": "advance", "waypoints_m": points([goal_m])}
    if element == "air":
        order = {"do": "patrol", "waypoints_m": points([goal_m, at_m])}
    elif plan.holds or not entry["speed_m_s"]:
        return found
    elif plan.speed_m_s:
        order["speed_m_s"] = within(plan.speed_m_s, 0.01, 1000)
    pursuit = {"pursue_within_m": _PURSUIT_M[element]} if is_armed else {}
    mopping_up = [{"do": "hold", **pursuit}] if is_armed and element != "air" else []
    return found | {"orders": [order | (pursuit if element != "land" else {}), *mopping_up]}


def groups_of_soldiers(
    contingents: list[Contingent],
    plan: Plan,
    zone: Zone,
    men_per_body: int,
    outfitter: Outfitter,
    report: ImportReport,
) -> dict[str, Any]:
    """Each contingent is one body of men in ranks."""
    groups: dict[str, Any] = {}
    sizes_m = []
    for each in contingents:
        name, each_is = outfitter.soldier(each.unit)
        like = outfitter.entries.by_kind["units"][name]["like"]
        usual = complete_catalogue({})["units"][like]["soldier"]
        spacing_m, count = float(usual.get("spacing_m", 0.9)), each.number * each_is
        margin_m = 10 + 3 * spacing_m * math.sqrt(men_per_body)  # a large body overhangs its men
        most_files = max(int((0.9 * zone.high_m[1] - margin_m) / spacing_m), 1)
        ranks = max(int(usual.get("ranks", 4)), math.ceil(count / most_files))
        sizes_m.append(
            (math.ceil(count / ranks) * spacing_m + margin_m, ranks * spacing_m + margin_m)
        )
        group = _heading(name, count, each) | {"ranks": ranks}
        groups[free_name(each.unit.unit_type, groups)] = group
    centres_m, lines = draw_up(plan.front, sizes_m, zone)
    if lines > 1:
        report.change(f"The line of {plan.name} is folded into {lines} lines.")
    march_m = plan.front.enemy_m - plan.front.centre_m
    for each, group, at_m in zip(contingents, groups.values(), centres_m, strict=True):
        group |= {"at_m": points(at_m), "facing_deg": 90 if plan.front.east > 0 else 270}
        pursuit = {"pursue_within_m": _PURSUIT_M["soldier"]}
        order = {"do": "advance", "waypoints_m": points([zone.nearest(at_m + march_m)]), **pursuit}
        if plan.speed_m_s:
            order["speed_m_s"] = within(plan.speed_m_s, 0.01, 1000)
        if each.wave:
            order["start_s"] = _arrival(each.wave)
            report.change("Reinforcements stand in the line, and advance at their time.")
        if each.wave or not plan.holds:
            waiting = [{"do": "hold"}] if each.wave else []
            group["orders"] = [*waiting, order, {"do": "hold", **pursuit}]
    return groups
