"""The numbers of a scenario: what values each may take, and where it lands in a `Battle`."""

import functools
import math
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

import jax
import numpy as np
from numpy.typing import NDArray

from swjax.engine.battle import Battle
from swjax.scenario.errors import Place
from swjax.scenario.schema import Scenario

# By a leaf's place in a Battle, the indices of some of its elements.
Cells = dict[Any, tuple[NDArray[np.intp], ...]]


class Domain(NamedTuple):
    """The values that a key allows."""

    low: float
    high: float
    whole: bool


@functools.cache
def full_schema() -> dict[str, Any]:
    """Pydantic's JSON Schema of a scenario. Do not change it."""
    return Scenario.model_json_schema()


def schemas_at(place: Place) -> list[dict[str, Any]]:
    """The forms that the value at a place may take. There are none for an unknown key."""
    forms = [full_schema()]
    for part in place:
        inner = (
            form.get("properties", {}).get(part)
            or form.get("items")
            or form.get("additionalProperties")
            for form in forms
        )
        forms = [
            full_schema()["$defs"][each["$ref"].split("/")[-1]] if "$ref" in each else each
            for node in inner
            if isinstance(node, dict)
            for each in node.get("anyOf", [node])
        ]
    return forms


def domain_at(place: Place) -> Domain | None:
    """None unless the place holds a number."""
    for form in schemas_at(place):
        if form.get("type") in ("number", "integer"):
            low = form.get("minimum", form.get("exclusiveMinimum", -math.inf) + 1e-6)
            high = form.get("maximum", form.get("exclusiveMaximum", math.inf) - 1)
            return Domain(low, high, form["type"] == "integer")
    return None


def numbers_in(data: Any, place: Place = ()) -> Iterator[tuple[Place, Any]]:
    """Whatever stands in each place that takes a number."""
    if domain_at(place):
        yield place, data
    elif isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from numbers_in(value, (*place, key))


def is_bound_to_another(path: str, paths: Collection[str]) -> bool:
    """Whether a number can be checked only together with another of those that vary."""
    pairs = ((".min_range_m", ".max_range_m"), (".floor_m", ".ceiling_m"), (".height_m", ".mast_m"))
    return any(
        path.endswith(pair) and all(any(each.endswith(end) for each in paths) for end in pair)
        for pair in pairs
    )


def leaves_of(battle: Battle) -> dict[Any, Any]:
    """A battle's arrays by their places, in the order of its pytree."""
    return dict(jax.tree.leaves_with_path(battle))


def cells_holding(first: tuple[float, Battle], second: tuple[float, Battle]) -> Cells | None:
    """Where a number stands as it is, from the battles built with two values of it.

    None if anything else differs, for then the number is built into the battle on the host.
    """
    (low, before), (high, after) = ((value, leaves_of(battle)) for value, battle in (first, second))
    cells = {}
    for place, leaf in before.items():
        if before.keys() != after.keys() or leaf.shape != after[place].shape:
            return None
        differs = np.atleast_1d(leaf is not after[place] and leaf != after[place])
        if differs.any():
            found = (np.atleast_1d(each)[differs] for each in (leaf, after[place]))
            as_given = zip(found, (np.float32(low), np.float32(high)), strict=True)
            if leaf.dtype != np.float32 or any((held != value).any() for held, value in as_given):
                return None
            cells[place] = np.nonzero(differs)[: leaf.ndim]
    return cells or None
