"""Where a group's units start, and which way they face."""

import math

import numpy as np
import shapely

from swjax.scenario.errors import Place, PlacedError
from swjax.scenario.orders import Order
from swjax.scenario.parade import parade
from swjax.scenario.schema import Group, Scenario
from swjax.scenario.terrain import Floats, check_on_map, polygon

# Steps of the R2 sequence, which fills a square evenly at any count: powers of the plastic number.
_EVEN_STEPS = np.array([0.7548776662466927, 0.5698402909980532])
_COS_60 = 0.5


def destinations_m(scenario: Scenario, order: Order) -> list[list[float]]:
    """The points that an order leads through."""
    objective = scenario.objectives.get(order.objective or "")
    waypoints = order.waypoints_m or scenario.terrain.routes.get(order.route or "", [])
    ends = [objective.at_m if objective else None, order.target_m if order.do == "search" else None]
    return [*waypoints, *filter(None, ends)]


def direction(start: Floats, end: Floats) -> Floats | None:
    """The unit vector from one point to another, unless they are within a metre."""
    run = end - start
    length = math.sqrt(run[0] * run[0] + run[1] * run[1])
    return run / length if length >= 1 else None


def facing(scenario: Scenario, group: Group) -> Floats:
    """A unit vector. It never depends on where the enemy is."""
    if group.facing_deg is not None:
        bearing = math.radians(group.facing_deg)
        return np.round([math.sin(bearing), math.cos(bearing)], 12)
    for aim in (*_forward_points(scenario, group), np.divide(scenario.terrain.size_m, 2)):
        if (vector := direction(_middle(scenario, group), np.asarray(aim))) is not None:
            return vector
    return np.array([0.0, 1.0])


def base_of(scenario: Scenario, group: Group) -> Group | None:
    """The group that a group's aircraft fly from."""
    own_side = (s for s in scenario.sides.values() if any(g is group for g in s.groups.values()))
    return next(own_side).groups.get(group.base) if group.base else None


def _middle(scenario: Scenario, group: Group) -> Floats:
    group = base_of(scenario, group) or group
    outline = group.line_m or group.polygon_m or group.positions_m or [group.at_m or [0, 0]]
    return np.asarray(np.mean(outline, axis=0))


def _forward_points(scenario: Scenario, group: Group) -> list[list[float]]:
    forward = [order for order in group.orders if order.do != "withdraw"]
    obstacles, points = scenario.terrain.obstacles, []
    for order in forward:
        points += destinations_m(scenario, order) + ([order.target_m] if order.target_m else [])
        if order.obstacle in obstacles:
            shape = obstacles[order.obstacle][1]
            points.append(np.mean(shape.line_m or getattr(shape, "polygon_m", []), axis=0).tolist())
    return points


def check_facings(scenario: Scenario) -> None:
    """Refuse to guess a facing that would turn a group's side or rear to every enemy."""
    sides = list(scenario.sides.items())
    for (name, side), (_, enemy) in zip(sides, sides[::-1], strict=True):
        enemies_m = np.array(
            [_middle(scenario, group) for group in enemy.groups.values() if group.count]
        )
        for group_name, group in side.groups.items():
            is_guessed = group.facing_deg is None and not _forward_points(scenario, group)
            if group.count and group.base is None and is_guessed:
                runs_m = enemies_m - _middle(scenario, group)
                if (runs_m @ facing(scenario, group) < _COS_60 * np.hypot(*runs_m.T)).all():
                    raise PlacedError(
                        ("sides", name, "groups", group_name),
                        "by default it would face the map's centre, and so away from the enemy;"
                        " add facing_deg (0 is north, 90 east)",
                    )


def positions_m(scenario: Scenario, group: Group, place: Place) -> Floats:
    """One [x, y] for each unit."""
    key = group.deployed_by
    if group.base is not None:
        return np.asarray(_middle(scenario, group) + _formed(scenario, group))
    check_on_map(scenario.terrain, getattr(group, key), (*place, key))
    if group.line_m:
        shares = np.linspace(0, 1, group.count) if group.count != 1 else [0.5]
        points = shapely.line_interpolate_point(
            shapely.LineString(group.line_m), shares, normalized=True
        )
        return np.asarray(shapely.get_coordinates(points))
    if group.polygon_m:
        return _spread_over(polygon(group.polygon_m, (*place, key)), group.count, (*place, key))
    if group.at_m:
        formed = group.at_m + _formed(scenario, group)
        what = "with this count, formation and spacing_m, a unit at "
        check_on_map(scenario.terrain, formed, (*place, key), what)
        return np.asarray(formed)
    return np.reshape(np.array(group.positions_m, float), (-1, 2))


def _formed(scenario: Scenario, group: Group) -> Floats:
    """Each unit's offset from the centre."""
    ahead = facing(scenario, group)
    if scenario.catalogue.units[group.unit].soldier:
        return parade(scenario, group, ahead).offsets_m
    across, along = (
        group.spacing_m * (each - each.sum() / max(group.count, 1)) for each in _formation(group)
    )
    return np.asarray(np.outer(across, [ahead[1], -ahead[0]]) + np.outer(along, ahead))


def _formation(group: Group) -> tuple[Floats, Floats]:
    """Places to the right and ahead, in spacings."""
    index = np.arange(group.count, dtype=float)
    files = {"line": group.count, "column": 1, "box": math.ceil(math.sqrt(group.count))}
    if group.formation == "wedge":
        across = index - (group.count - 1) / 2
        return across, -np.abs(across)
    rank, file = np.divmod(index, max(files[group.formation], 1))
    return file, -rank


def _spread_over(shape: shapely.Polygon, count: int, place: Place) -> Floats:
    """The first points of an even sequence that fall inside, so a higher count only adds units."""
    low, high = np.reshape(shape.bounds, (2, 2))
    filled_share = shape.area / np.prod(high - low)
    if filled_share < 0.01:
        raise PlacedError(place, "is too thin to spread units over; deploy along line_m")
    tries = math.ceil((count + 10) / filled_share)
    while True:
        points = low + (0.5 + np.outer(np.arange(tries), _EVEN_STEPS)) % 1 * (high - low)
        inside = points[shapely.contains_xy(shape, *points.T)]
        if len(inside) >= count:
            return np.asarray(inside[:count])
        tries += tries // 2
