"""Small battles of soldiers for tests, on the one program that the arena keeps for them."""

import numpy as np

import swjax
from swjax.engine.ranks.tables import WHOLE
from swjax.engine.state import Fate
from swjax.scenario.library import overlay

STEADFAST = {"model": {"morale": {"shake_per_min": 0}}}
HARMLESS = overlay(STEADFAST, {"model": {"ranks": {"hit_chance": 0, "fall_damage": 0}}})
FAR_AWAY = {"unit": "swordsman", "count": 1, "at_m": [395, 5], "facing_deg": 300}


def field(west, east=FAR_AWAY, changes=None, limit_s=600, **sections):
    """Level ground, 400 m square. A side is its groups, or one group, which is named `men`."""
    sides = {
        name: {"groups": {"men": groups} if "unit" in groups else groups}
        for name, groups in (("west", west), ("east", east))
    }
    data = {"terrain": {"size_m": [400, 400]}, "end": {"time_limit_s": limit_s}, "sides": sides}
    battle = swjax.load(overlay(data, sections))
    return battle.set(changes) if changes else battle


def body(unit, count, x, y=200, *orders, facing=None, **keys):
    """Facing the middle of the map along its row, unless told otherwise."""
    facing = (90 if x < 200 else 270) if facing is None else facing
    placed = {"unit": unit, "count": count, "at_m": [x, y], "facing_deg": facing}
    return placed | {"orders": list(orders), **keys}


def to(x, y=200, do="advance", **keys):
    return {"do": do, "waypoints_m": [[x, y]], **keys}


def fallen(fight, path):
    """Men, by seed."""
    side, group = path.split(".")
    left = fight.units(path).men
    return fight.scenario.sides[side].groups[group].count - left.sum(-1)


def lost(fight, path):
    """The share of bodies that have fallen, fled or given up, by seed."""
    return (fight.units(path).fate != Fate.NOT_LOST).mean(-1)


def stamina(fight, path):
    return fight.units(path).body.stamina.mean(-1) / WHOLE


def centre(fight, path):
    """Of those still there, as x + iy."""
    present = fight.units(path).present
    return (fight.place(path) * present).sum(-1) / np.maximum(present.sum(-1), 1)


def is_down(fight, path):
    now_ms = 1000 * fight.times_s.reshape(-1, 1, 1) if fight.times_s.ndim else 1000 * fight.times_s
    return fight.units(path).body.down_until_ms > now_ms
