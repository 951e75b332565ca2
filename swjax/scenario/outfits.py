"""What each group carries, and so which catalogue entries a scenario uses."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from swjax.scenario import limits
from swjax.scenario.catalogue import AIRCRAFT, KINDS, VESSELS, Ammunition, Catalogue, Mount, Unit
from swjax.scenario.errors import Place, PlacedError, placed_within, unknown
from swjax.scenario.schema import Group, Scenario


class Stock(NamedTuple):
    weapon: str
    ammunition: str
    barrels: int
    rounds: int
    full: int


class Outfit(NamedTuple):
    unit: Unit
    stocks: list[Stock]
    sensors: list[str]

    def flying(self, catalogue: Catalogue) -> dict[int, Ammunition]:
        """Its rounds that fly, by the number of their load."""
        rounds = (catalogue.ammunition[stock.ammunition] for stock in self.stocks)
        return {index: each for index, each in enumerate(rounds) if each.flight}

    def has_sensor(self, catalogue: Catalogue, *kinds: str) -> bool:
        return any(catalogue.sensors[name].kind in kinds for name in self.sensors)

    def emits(self, catalogue: Catalogue) -> bool:
        """Whether a receiver could hear it."""
        jams = self.unit.jamming_w_per_mhz is not None
        return jams or self.has_sensor(catalogue, "radar", "weapon_locator")


def groups_of(scenario: Scenario) -> Iterator[tuple[Place, Group]]:
    """Every group, with its place in the file."""
    for side_name, side in scenario.sides.items():
        for name, group in side.groups.items():
            yield ("sides", side_name, "groups", name), group


def _check_name(catalogue: Catalogue, kind: str, name: str, place: Place) -> None:
    if name not in getattr(catalogue, kind):
        what = "unit type" if kind == "units" else kind.removesuffix("s")
        raise PlacedError(place, unknown(what, name, getattr(catalogue, kind)))


def _check_kit(
    catalogue: Catalogue, weapons: dict[str, Mount], sensors: list[str], place: Place
) -> None:
    for weapon, mount in weapons.items():
        _check_name(catalogue, "weapons", weapon, (*place, "weapons", weapon))
        for name in mount.rounds:
            _check_name(catalogue, "ammunition", name, (*place, "weapons", weapon, "rounds", name))
    for index, sensor in enumerate(sensors):
        _check_name(catalogue, "sensors", sensor, (*place, "sensors", index))


def check_catalogue(catalogue: Catalogue) -> None:
    """Check that every name in a unit's entry is an entry too."""
    for name, unit in catalogue.units.items():
        place = ("catalogue", "units", name)
        _check_name(catalogue, "signatures", unit.signature, (*place, "signature"))
        _check_kit(catalogue, unit.weapons, unit.sensors, place)


def _refuse(group: Group, place: Place, case: str, *keys: str) -> None:
    with placed_within(place):
        group.refuse(case, *keys)


def outfit(catalogue: Catalogue, group: Group, place: Place) -> Outfit:
    """The catalogue unit, less what the group removes, plus what it adds."""
    _check_name(catalogue, "units", group.unit, (*place, "unit"))
    _check_kit(catalogue, group.add.weapons, group.add.sensors, (*place, "add"))
    unit = catalogue.units[group.unit]
    if unit.fuel_range_m == math.inf and group.given("fuel_share"):
        raise PlacedError(
            (*place, "fuel_share"), "has no effect on a unit that needs no fuel; remove it"
        )
    if unit.target_class not in AIRCRAFT:
        _refuse(group, place, "a unit that is no aircraft", "base", "sorties")
    if unit.target_class in AIRCRAFT + VESSELS:
        _refuse(group, place, "an aircraft or a vessel", "posture")
    if unit.stores_kg is None:
        _refuse(group, place, "a unit with no stores_kg", "stores_share")
    issued = {*unit.weapons, *unit.sensors, *(n for m in unit.weapons.values() for n in m.rounds)}
    for index, name in enumerate(group.remove):
        if name not in issued:
            raise PlacedError((*place, "remove", index), unknown("equipment", name, issued))

    def stocks(weapons: dict[str, Mount], without: list[str]) -> list[Stock]:
        return [
            Stock(weapon, name, mount.count, round(rounds * group.ammunition_share), rounds)
            for weapon, mount in weapons.items()
            for name, rounds in mount.rounds.items()
            if weapon not in without and name not in without
        ]

    carried = Outfit(
        unit,
        stocks(unit.weapons, group.remove) + stocks(group.add.weapons, []),
        [name for name in unit.sensors if name not in group.remove] + group.add.sensors,
    )
    for what, items, limit in (
        ("kinds of ammunition", carried.stocks, limits.LOADS_PER_UNIT),
        ("sensors", carried.sensors, limits.SENSORS_PER_UNIT),
    ):
        if len(items) > limit:
            raise PlacedError(place, f"carries over the limit of {limit} {what}; remove some")
    return carried


def used_entries(scenario: Scenario) -> dict[str, list[str]]:
    """The names in use, by kind of entry, in alphabetical order."""
    used: dict[str, set[str]] = {kind: set() for kind in KINDS}
    for place, group in groups_of(scenario):
        unit, stocks, sensors = outfit(scenario.catalogue, group, place)
        used["units"].add(group.unit)
        used["signatures"].add(unit.signature)
        used["weapons"].update(stock.weapon for stock in stocks)
        used["ammunition"].update(stock.ammunition for stock in stocks)
        used["sensors"].update(sensors)
    return {kind: sorted(names) for kind, names in used.items()}
