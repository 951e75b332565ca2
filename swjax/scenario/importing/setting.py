"""An imported battle's ground, weather, clock and ending."""

import datetime
from typing import Any, NamedTuple

import numpy as np

from swjax.scenario import limits
from swjax.scenario.catalogue import AIRCRAFT, VESSELS
from swjax.scenario.errors import InputError, quoted
from swjax.scenario.importing import foreign
from swjax.scenario.importing.entries import free_name, if_given, within
from swjax.scenario.importing.report import ImportReport

_RAIN_MM_H = {"light_rain": 2, "snow": 2, "heavy_rain": 15, "storm": 30}
_LAST_YEAR_TAKEN_AS_BC = 500


class Zone(NamedTuple):
    """The corners of where some units may stand."""

    low_m: Any
    high_m: Any

    def nearest(self, point_m: Any) -> Any:
        return np.clip(np.asarray(point_m, float)[..., :2], self.low_m, self.high_m)


class Map(NamedTuple):
    terrain: dict[str, Any]
    land: Zone  # and air
    sea: Zone


def map_of(scenario: foreign.Scenario, classes: set[str], report: ImportReport) -> Map:
    """There ships and tanks go anywhere, so here a battle with both gets a sea to the north."""
    given = scenario.terrain
    size_m = np.array([given.width_m, given.height_m])
    terrain: dict[str, Any] = {"size_m": points(size_m)}
    if scenario.latitude is not None or scenario.longitude is not None:
        terrain["latitude_deg"] = within(scenario.latitude or 0, -90, 90)
        terrain["longitude_deg"] = within(scenario.longitude or 0, -180, 180)
    if given.terrain_source != "procedural":
        report.leave_out("Real terrain, for which terrain.elevation_file can name a raster.")
    whole, afloat = Zone(np.zeros(2), size_m), not classes.isdisjoint(VESSELS)
    if afloat and classes <= {*VESSELS, *AIRCRAFT}:
        return Map(terrain | {"sea_level_m": 0}, whole, whole)
    if afloat:
        report.change("Vessels have a sea, added north of the map, whose land is flat.")
        return _with_a_sea(terrain, whole)
    if given.terrain_type == "open_ocean":
        report.change("The ocean is flat land, as no vessel is on it.")
    if given.terrain_type == "hilly_defense":
        terrain |= _landforms(given, report)
    elif given.features:
        report.leave_out("Terrain features, which count only on hilly_defense ground.")
    return Map(terrain, whole, whole)


def _with_a_sea(terrain: dict[str, Any], land: Zone) -> Map:
    width_m, height_m = land.high_m
    clear_m = max(width_m, 2 * height_m) / 100  # of the cells along the shore, on either hand
    shore_m, top_m = height_m + clear_m, 1.5 * height_m + 2 * clear_m
    west_m, east_m, north_m = -clear_m, width_m + clear_m, top_m + clear_m
    outline = [[west_m, shore_m], [east_m, shore_m], [east_m, north_m], [west_m, north_m]]
    added = {"size_m": points([width_m, top_m]), "water": {"sea": {"polygon_m": points(outline)}}}
    return Map(
        terrain | added, land, Zone(np.array([0, shore_m + clear_m]), np.array([width_m, top_m]))
    )


def _landforms(given: foreign.Terrain, report: ImportReport) -> dict[str, Any]:
    report.change("The regular hills are rolling ground of the same height and spacing.")
    cell_m = within(max(given.width_m, given.height_m) / 500, 5, 4000)
    found: dict[str, Any] = {
        "cell_m": cell_m,
        "relief": {"amplitude_m": 30, "wavelength_m": max(4400, 9 * cell_m)},
    }
    for feature in given.features:
        (x_m, y_m), form = feature.position[:2], feature.params
        is_inside = 0 <= x_m <= given.width_m and (
            feature.type == "ridge" or 0 <= y_m <= given.height_m
        )
        if feature.type not in ("ridge", "berm") or not is_inside:
            report.leave_out(f"A {feature.type} at {x_m:g}, {y_m:g}: unknown, or off the map.")
            continue
        if feature.type == "ridge":
            if 2 * form.width_m < 8.5 * cell_m:
                report.change(f"Ridges are at least {8.5 * cell_m:g} m wide, to show on this map.")
            line, width_m = [[x_m, 0], [x_m, given.height_m]], max(2 * form.width_m, 8.5 * cell_m)
            height_m = within(100 if form.height_m is None else form.height_m, -2000, 2000)
        else:
            width_m, height_m = max(form.radius_m, 1), within(form.height_m or 3, 0.01, 1000)
            line = [[x_m, y_m - width_m], [x_m, y_m + width_m]]
        section = found.setdefault(f"{feature.type}s", {})
        entry = {"line_m": points(line), "width_m": within(width_m, 1, 1e6), "height_m": height_m}
        section[free_name(feature.type, section)] = entry
    return found


def points(points_m: Any) -> Any:
    """As lists of whole metres, rounded towards the map's corner so that they stay on it."""
    return np.floor(np.asarray(points_m, float) + 1e-6).astype(int).tolist()


def weather_of(scenario: foreign.Scenario, afloat: bool) -> dict[str, Any]:
    """The opening weather, which then stays."""
    given = scenario.weather_conditions
    visibility_m = scenario.calibration_overrides.visibility_m or given.visibility_m
    found = {
        "visibility_m": if_given(visibility_m, 1, 1e9),
        "rain_mm_h": _RAIN_MM_H.get(given.precipitation.lower()),
        "wind_m_s": if_given(given.wind_speed_mps, 0, 100),
        "wind_from_deg": given.wind_direction_deg % 360 if given.wind_speed_mps else None,
        "sea_state": if_given(given.sea_state * afloat, 0, 9),
    }
    return {key: value for key, value in found.items() if value is not None}


def clock_of(scenario: foreign.Scenario, report: ImportReport) -> dict[str, Any]:
    """The date and the time of day."""
    try:
        start = datetime.datetime.fromisoformat(scenario.date.strip())
    except ValueError:
        raise InputError(f"date: should be as in 1991-02-26, not {quoted(scenario.date)}") from None
    found: dict[str, Any] = {"start_time": start.time().isoformat("seconds")}
    has_time = len(scenario.date.strip()) > len("1991-02-26")
    if not has_time:
        found["start_time"] = "08:00:00"
        report.change("The date has no time of day, so the battle starts at 08:00, not midnight.")
    if scenario.latitude is None and scenario.longitude is None:
        report.leave_out("The date, which gives no daylight without a latitude and longitude.")
        return found
    found["date"] = start.date().isoformat()
    if scenario.era == "ancient_medieval" and start.year <= _LAST_YEAR_TAKEN_AS_BC:
        found["date"] = f"{start.day} {start:%B} {start.year} BC"
        report.change(f"The year {start.year} is taken to be BC.")
    if has_time:
        offset = start.utcoffset() or datetime.timedelta()
        found["utc_offset_h"] = within(offset.total_seconds() / 3600, -14, 14)
    return found


def objectives_of(scenario: foreign.Scenario, zone: Zone, report: ImportReport) -> dict[str, Any]:
    """By name."""
    found: dict[str, Any] = {}
    for each in scenario.objectives[limits.OBJECTIVES :]:
        report.leave_out(f"The objective {each.objective_id}, over the limit.")
    for each in scenario.objectives[: limits.OBJECTIVES]:
        at_m = zone.nearest(each.position)
        if (at_m != each.position[:2]).any():
            report.change(f"The objective {each.objective_id} is moved onto the map.")
        entry = {"at_m": points(at_m), "radius_m": within(each.radius_m, 1, 1e6)}
        found[free_name(each.objective_id, found)] = entry
    return found


def end_of(scenario: foreign.Scenario, tick_s: float, report: ImportReport) -> dict[str, Any]:
    """The same terms for both sides. No condition names its winner."""
    limit_s = 3600 * scenario.duration_hours
    shares: dict[str, float] = {}
    keys = {
        "force_destroyed": ("destroyed_share", 0.7),
        "morale_collapsed": ("collapse_share", 0.6),
    }
    older = [] if scenario.sides else [foreign.Condition(type=each) for each in keys]
    for each in scenario.victory_conditions or older:
        if each.side not in ("", "draw") and each.type != "territory_control":
            report.leave_out(f"The preset winner of {each.type}, {each.side}.")
        if each.type == "time_expired":
            limit_s = min(limit_s, each.params.max_duration_s or limit_s)
        elif each.type in keys:
            key, usual = keys[each.type]
            share = within(each.params.threshold or usual, 0.01, 1)
            shares[key] = min(share, shares.get(key, 1))
            report.change(f"{each.type} counts men, not units, and holds for either side.")
        elif each.type == "territory_control":
            report.change("Either side wins by taking every objective.")
        else:
            report.leave_out(f"The ending {each.type}.")
    most_s = min(limits.TIME_S, int(0.99 * limits.TICKS * tick_s))
    if limit_s > most_s:
        report.change(f"The battle stops after {most_s / 3600:.0f} hours, which is the limit.")
    end = {"time_limit_s": min(max(round(limit_s), 1), most_s), **shares}
    by_ground = any(each.type == "territory_control" for each in scenario.victory_conditions)
    if scenario.objectives and not by_ground:
        end["hold_s"] = limits.TIME_S
        report.change("Objectives decide only a battle that reaches its time limit.")
    return end
