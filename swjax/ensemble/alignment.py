"""Padding different battles to the same shapes, so that one program runs them all."""

import dataclasses
import functools
import operator
from typing import Any

import jax
import numpy as np

from swjax.engine.battle import NEVER_MS, NONE, Battle, Load
from swjax.engine.equipment import SENSOR_TABLES
from swjax.engine.systems import System
from swjax.scenario.errors import InputError
from swjax.scenario.numbers import leaves_of

# Zeros would not be safe in these.
_REPEATING = (".equipment", ".areas", ".ground.height_cm", ".surface", ".spells")


def align(battles: list[Battle]) -> tuple[Any, list[list[Any]]]:
    """The common structure, and each battle's leaves. Leaves that were one array remain so."""
    if len({battle.world.has(System.RANKS) for battle in battles}) > 1:
        raise InputError("a battle of soldiers cannot be run together with one of other units")
    groups = [battle.forces.groups for battle in battles]
    places = {
        key: max(len(getattr(each, key)) for each in groups) for key in ("loads", *SENSOR_TABLES)
    }
    longest_ms = max((each.world.end.record_until_ms for each in battles), key=int)
    systems = functools.reduce(operator.or_, (each.world.systems for each in battles))
    battles = [_extended(each, places, longest_ms, systems) for each in battles]
    flat = [jax.tree.leaves(each) for each in battles]
    columns = []
    for place, *column in zip(leaves_of(battles[0]), *flat, strict=True):
        distinct = {id(leaf): leaf for leaf in column}
        shape = np.max([leaf.shape for leaf in distinct.values()], axis=0).astype(int)
        name = jax.tree_util.keystr(place)
        padded = {key: _padded(leaf, shape, name) for key, leaf in distinct.items()}
        columns.append([padded[id(leaf)] for leaf in column])
    rules = battles[0].rules.with_groups(name for each in battles for name in each.rules.groups)
    structure = jax.tree.structure(dataclasses.replace(battles[0], rules=rules))
    return structure, [list(leaves) for leaves in zip(*columns, strict=True)]


def _extended(battle: Battle, places: dict[str, int], longest_ms: Any, systems: System) -> Battle:
    """With empty places for loads and sensors, idle systems, and common times of record."""
    groups, world = battle.forces.groups, battle.world
    zero: Any = np.zeros_like(groups.unit_type)
    empty = {"loads": Load(zero, zero, zero, zero, zero)} | dict.fromkeys(
        SENSOR_TABLES, zero + NONE
    )
    longer = {
        key: getattr(groups, key) + (empty[key],) * (count - len(getattr(groups, key)))
        for key, count in places.items()
    }
    return dataclasses.replace(
        battle,
        world=world.replace(end=world.end.replace(record_until_ms=longest_ms), systems=systems),
        forces=battle.forces.replace(groups=groups.replace(**longer)),
    )


def _padded(leaf: Any, shape: Any, name: str) -> Any:
    widths = [(0, wanted - size) for wanted, size in zip(shape, leaf.shape, strict=True)]
    if not any(after for _, after in widths):
        return leaf
    if any(part in name for part in _REPEATING):
        return np.pad(leaf, widths, mode="edge")
    return np.pad(leaf, widths, constant_values=NEVER_MS + 1 if name.endswith("start_ms") else 0)
