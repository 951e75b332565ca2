"""Counting what each side of a scenario starts with."""

import collections
import dataclasses

from swjax.scenario.outfits import outfit
from swjax.scenario.schema import Scenario


@dataclasses.dataclass(frozen=True)
class Census:
    """One side's units, men and vehicles by unit type, and its rounds by ammunition."""

    units: collections.Counter[str] = dataclasses.field(default_factory=collections.Counter)
    men: collections.Counter[str] = dataclasses.field(default_factory=collections.Counter)
    vehicles: collections.Counter[str] = dataclasses.field(default_factory=collections.Counter)
    rounds: collections.Counter[str] = dataclasses.field(default_factory=collections.Counter)


def take_census(scenario: Scenario) -> dict[str, Census]:
    """By side."""
    sides = {name: Census() for name in scenario.sides}
    for side, census in sides.items():
        for name, group in scenario.sides[side].groups.items():
            unit, stocks, _ = outfit(scenario.catalogue, group, ("sides", side, "groups", name))
            census.units[group.unit] += scenario.slots_of(group)
            census.men[group.unit] += group.count * unit.men
            census.vehicles[group.unit] += 0 if unit.target_class == "infantry" else group.count
            for stock in stocks:
                census.rounds[stock.ammunition] += group.count * stock.rounds
    return sides
