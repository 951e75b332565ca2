"""A recording's frames as a Dataset, in metres and seconds."""

from typing import Any

import jax
import numpy as np
import pandas as pd
import xarray as xr

from swjax.engine.battle import NONE, Battle
from swjax.engine.equipment import Flight
from swjax.engine.state import LEVEL
from swjax.engine.systems import System
from swjax.ensemble.events import spell_names
from swjax.scenario.equipment import row_names
from swjax.scenario.source import source_of

Variables = dict[str, tuple[Any, str]]  # values, and a description


def rows_a_frame(battle: Battle) -> int:
    """How many lanes, screens and obstacles a frame holds beside its units, padding included."""
    support = battle.forces.support
    rows = {
        System.ROUNDS: support.lanes.owner,
        System.SMOKE: support.screens.x,
        System.VOLLEYS: battle.forces.groups.unit_type,
        System.OBSTACLES: support.waits_at,
    }
    return sum(each.size for system, each in rows.items() if battle.world.has(system))


def labelled(
    battle: Battle, units: pd.DataFrame, ticks: Any, held_by: Any, scenery: Any, frames: Any
) -> xr.Dataset:
    """Every array has a leading axis of time."""
    scenario, times_ms = source_of(battle).scenario, ticks * int(battle.world.tick_ms)
    holders = np.array([*scenario.sides, ""])[held_by[:, : len(scenario.objectives)]]
    parts = [
        _by_time(
            ("unit",),
            _units(battle, frames),
            unit=units.index.to_numpy(),
            **{name: ("unit", units[name].to_numpy(object)) for name in units},
        ),
        _by_time(
            ("objective",),
            {"held_by": (holders, "a side, or empty")},
            objective=np.array(list(scenario.objectives), str),
        ),
    ]
    if scenery.rounds is not None:
        parts.append(_rounds(battle, scenery.rounds, times_ms))
    if scenery.clouds is not None:
        parts.append(_smoke(battle, scenery.clouds))
    if scenery.work_man_s is not None:
        parts.append(works(battle, scenery.work_man_s))
    if scenery.spell is not None:
        spells = np.array(spell_names(scenario))[scenery.spell]
        parts.append(_by_time((), {"spell": (spells, "of the weather")}))
    return xr.merge(parts).assign_coords(time=ticks * (int(battle.world.tick_ms) / 1000))


def _by_time(dims: tuple[str, ...], variables: Variables, **coords: Any) -> xr.Dataset:
    described = {
        name: (("time", *dims), values, {"description": description})
        for name, (values, description) in variables.items()
        if values is not None
    }
    return xr.Dataset(described, coords)


def _units(battle: Battle, frames: Any) -> Variables:
    real = np.asarray(battle.forces.roster.real)
    frames, scale = jax.tree.map(lambda c: c[:, real], frames), np.float32(battle.world.steps_per_m)

    def floats(values: Any) -> Any:
        return values.astype(np.float32)

    def if_known(values: Any) -> Any:
        return np.where(frames.belief.age_ms == NONE, np.float32(np.nan), values)

    error_m = None if frames.belief.error_m is None else if_known(frames.belief.error_m)
    altitude_m = None if frames.altitude_cm is None else floats(frames.altitude_cm) / 100
    heading_deg = np.degrees(np.arctan2(floats(frames.facing_x), floats(frames.facing_y))) % 360
    return {
        "x_m": (floats(frames.x) / scale, "east"),
        "y_m": (floats(frames.y) / scale, "north"),
        "heading_deg": (heading_deg, "clockwise from north"),
        "present": (frames.present, "not destroyed, abandoned, captured or off the map"),
        "on_map": (frames.on_map, "false if it has run off the edge, is parked or is awaited"),
        "men": (frames.men.astype(np.int16), "men left"),
        "morale": (frames.morale.astype(np.int8), "a swjax.Morale"),
        "suppression": (floats(frames.suppression) / LEVEL, "1 doubles a crew's times and errors"),
        "fate": (frames.fate.astype(np.int8), "a swjax.Fate, if the battle ended now"),
        "believed_x_m": (if_known(floats(frames.belief.x) / scale), "where the enemy last saw it"),
        "believed_y_m": (if_known(floats(frames.belief.y) / scale), "NaN if it has no contact"),
        "believed_age_s": (if_known(floats(frames.belief.age_ms) / 1000), "since that sighting"),
        "reported": (frames.belief.reported, "whether all the enemy's units know of the contact"),
        "believed_error_m": (error_m, "the standard deviation of that place, on each axis"),
        "altitude_m": (altitude_m, "above the ground"),
        "parked": (frames.parked, "an aircraft that is not in the air"),
        "awaited": (frames.awaited, "a reinforcement yet to arrive"),
        "emitting": (frames.emitting, "with a radar or a jammer at work"),
        "jamming": (frames.jamming, "with a jammer at work"),
        "stores_kg": (frames.stores_kg, "that a supplier holds for others"),
        "broken_down": (frames.broken_down, "standing until it is repaired"),
        "dug_in": (frames.dug_in, "wholly, by its own digging, its posture or a trench"),
        "down": (frames.down, "a soldier who has been knocked off his feet"),
        "stamina": (frames.stamina, "1 when fresh"),
        "pressure_m_s2": (frames.pressure_m_s2, "all the pushes on a soldier, over his mass"),
        "cohesion": (frames.cohesion, "of a soldier's group, as measured from its men"),
    }


def _rounds(battle: Battle, rounds: Any, times_ms: Any) -> xr.Dataset:
    """An unguided round stays at its start in the state, so its place comes of its times."""
    world, lanes, real = jax.device_get(
        (battle.world, battle.forces.support.lanes, battle.forces.roster.real)
    )
    used = np.arange(lanes.owner.shape[1]) < lanes.count.sum(1, keepdims=True)
    rounds, now_ms = jax.tree.map(lambda column: column[:, used], rounds), times_ms[:, None]
    start_m, aim_m = (
        np.stack(place, dtype=np.float32) / world.fine_per_m
        for place in ((rounds.fine_x, rounds.fine_y), (rounds.aim_x, rounds.aim_y))
    )
    age_s, left_s = (now_ms - rounds.launched_ms) / 1000, (rounds.ends_ms - now_ms) / 1000
    unguided = world.equipment.projectiles.flight[rounds.ammunition] == Flight.BALLISTIC
    flown = np.where(unguided, age_s / np.maximum(age_s + left_s, 0.001), 0)
    place_m = start_m + flown * (aim_m - start_m)
    homing_s = (
        np.hypot(*(aim_m - start_m)) / world.equipment.ammunition.muzzle_m_s[rounds.ammunition]
    )
    variables = {
        "round_x_m": (place_m[0], "NaN if the lane holds no round in flight"),
        "round_y_m": (place_m[1], "north"),
        "round_aim_x_m": (aim_m[0], "the place that it makes for"),
        "round_aim_y_m": (aim_m[1], "north"),
        "round_age_s": (age_s, "since its launch"),
        "round_to_go_s": (np.where(unguided, left_s, homing_s), "to the place that it makes for"),
    }
    in_flight = {
        name: (np.where(rounds.flying, values, np.nan).astype(np.float32), description)
        for name, (values, description) in variables.items()
    }
    names = np.array([*row_names(source_of(battle).scenario)["ammunition"], ""], object)
    ammunition = names[np.where(rounds.flying, rounds.ammunition, NONE)]
    return _by_time(
        ("lane",),
        in_flight | {"round_ammunition": (ammunition, "or empty")},
        firer=("lane", (lanes.owner + np.array([[0], [real[0].sum()]]))[used]),
    )


def _smoke(battle: Battle, clouds: Any) -> xr.Dataset:
    used = np.asarray(battle.forces.support.screens.radius_m) > 0
    if battle.world.has(System.VOLLEYS):
        used = np.asarray(battle.forces.groups.loads[0].full) > 0
    clouds = jax.tree.map(lambda column: column[:, used], clouds)
    variables = {
        "smoke_x_m": (clouds.x_m, "the cloud's centre"),
        "smoke_y_m": (clouds.y_m, "north"),
        "smoke_radius_m": (clouds.radius_m, "of an upright cylinder"),
        "smoke_extinction_per_m": (clouds.extinction_per_m, "contrast falls as exp(-this x path)"),
    }
    sides = np.array(list(source_of(battle).scenario.sides), object)
    return _by_time(("screen",), variables, laid_by=("screen", sides[np.nonzero(used)[0]]))


def works(battle: Battle, work_man_s: Any) -> xr.Dataset:
    """From the work done, by time, side and row of the obstacles."""
    scenario, table = source_of(battle).scenario, jax.device_get(battle.world.ways.obstacles)
    rows = slice(1, 1 + len(scenario.terrain.obstacles))
    done, needed = work_man_s[..., rows], table.work_man_s[rows]
    closed = table.closed_at_start[rows] ^ (done.sum(1) >= needed)
    shares = np.minimum(done / needed, 1).astype(np.float32)
    return _by_time(
        ("worker", "obstacle"),
        {"work_share": (shares, "of the work to breach, build or demolish it, by each side")},
        worker=np.array(list(scenario.sides), object),
        obstacle=np.array(list(scenario.terrain.obstacles), object),
    ).merge(
        _by_time(("obstacle",), {"closed": (closed, "not yet breached or built, or demolished")})
    )
