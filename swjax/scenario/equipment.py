"""The catalogue entries that a scenario uses, as the engine's tables."""

import dataclasses
import enum
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from swjax.engine import equipment as tables
from swjax.engine.equipment import (
    UNSUITABLE,
    Band,
    Flight,
    Kits,
    Melee,
    Missiles,
    Penetrator,
    Sign,
    TargetClass,
)
from swjax.scenario import padding
from swjax.scenario.catalogue import Ammunition, Sensor, Signature, Unit, Weapon
from swjax.scenario.outfits import used_entries
from swjax.scenario.schema import Scenario
from swjax.scenario.soldiers import HandWeapon, Soldier

_TABLE_OF_KIND = {
    "visual": "imagers",
    "thermal": "imagers",
    "radar": "radars",
    "acoustic": "microphones",
    "receiver": "receivers",
    "passive_sonar": "sonars",
    "active_sonar": "sonars",
    "weapon_locator": "locators",
}
# Model estimates of each kind's error in range, as a share, and in bearing, in mrad.
_ERRORS = {
    "visual": (0.03, 10), "thermal": (0.03, 10), "radar": (0.002, 5), "acoustic": (0.1, 30),
    "receiver": (0.2, 35), "passive_sonar": (0.2, 35), "active_sonar": (0.02, 20),
    "weapon_locator": (0.004, 4),
}  # fmt: skip
_QUARRIES = [each.name.lower() for each in (*TargetClass, *Sign)]
_PENETRATORS = {"smoke": "explosive", "solid": "explosive"}  # neither meets plate
_LETHAL_M2_PER_KG = 80
_ANY_NUMBER = 1 << 20
_LEAST_ROWS = 16
_NO_WEAPON = HandWeapon.model_construct(reach_m=0, interval_s=1, damage=0)


def row_names(scenario: Scenario) -> dict[str, list[str]]:
    """The entry in each row of each of the tables in `Equipment`."""
    names = used_entries(scenario)
    sensors = names.pop("sensors")
    for table in tables.SENSOR_TABLES:
        kinds = (scenario.catalogue.sensors[name].kind for name in sensors)
        names[table] = [
            n for n, k in zip(sensors, kinds, strict=True) if _TABLE_OF_KIND[k] == table
        ]
    return names


def build_equipment(scenario: Scenario, names: dict[str, list[str]]) -> tables.Equipment:
    """Columns take the catalogue key of their name, unless given here."""
    catalogue = scenario.catalogue
    units = [catalogue.units[name] for name in names["units"]]
    rounds = [catalogue.ammunition[name] for name in names["ammunition"]]
    weapons = [catalogue.weapons[name] for name in names["weapons"]]
    signatures = [catalogue.signatures[name] for name in names["signatures"]]
    sensors = {
        table: [catalogue.sensors[n] for n in names[table]] for table in tables.SENSOR_TABLES
    }
    imagers = sensors["imagers"]
    return tables.Equipment(
        units=_table(
            tables.UnitTypes,
            units,
            target_class=_codes(TargetClass, [unit.target_class for unit in units]),
            signature=[names["signatures"].index(unit.signature) for unit in units],
        ),
        signatures=_table(
            tables.Signatures,
            signatures,
            top_m=[each.mast_m or each.height_m for each in signatures],
        ),
        weapons=_table(tables.Weapons, weapons),
        ammunition=_table(
            tables.Ammunition,
            rounds,
            kind=_codes(Penetrator, [_PENETRATORS.get(each.kind, each.kind) for each in rounds]),
            lethality=[each.lethality or 0 for each in rounds],
            guidance_error_m=[each.guidance_error_m or 0 for each in rounds],
            preference=_preferences(rounds, flying=False)[: len(TargetClass)],
        ),
        imagers=_table(
            tables.Imagers,
            imagers,
            kind=_codes(Band, [each.kind for each in imagers]),
            least_contrast=[
                each.least_contrast if each.kind == "visual" else each.least_contrast_k
                for each in imagers
            ],
        ),
        radars=_table(tables.Radars, sensors["radars"]),
        microphones=_table(tables.Microphones, sensors["microphones"]),
        receivers=_table(tables.Receivers, sensors["receivers"]),
        sonars=_table(
            tables.Sonars, sensors["sonars"], source_db=_or(0, sensors["sonars"], "source_db")
        ),
        locators=_table(tables.Locators, sensors["locators"]),
        coverage={table: _coverage(each) for table, each in sensors.items()},
        platforms=_platforms(units, [catalogue.signatures[unit.signature] for unit in units]),
        launchers=_launchers(weapons),
        projectiles=_projectiles(rounds),
        kits=_kits([e.soldier for e in units if e.soldier]) if scenario.is_formed else None,
        missiles=_missiles(rounds) if scenario.is_formed else None,
    )


def _kits(soldiers: list[Soldier]) -> Kits:
    def in_hand(place: int) -> Melee:
        return _table(Melee, [[*e.hand_weapons, _NO_WEAPON, _NO_WEAPON][place] for e in soldiers])

    table = _table(Kits, soldiers, shooting_ranks=_or(0, soldiers, "shooting_ranks"), melee=[])
    return table.replace(melee=(in_hand(0), in_hand(1)))


def _missiles(rounds: list[Ammunition]) -> Missiles:
    defaults = {"armour_piercing": 0, "pierces": 1, "powder_smoke_m2": 0}
    return _table(Missiles, rounds, **{k: _or(usual, rounds, k) for k, usual in defaults.items()})


def _or(default: float, entries: Sequence[Any], key: str) -> list[float]:
    return [default if (value := getattr(each, key)) is None else value for each in entries]


def _preferences(rounds: list[Ammunition], *, flying: bool) -> tuple[list[int], ...]:
    """Direct fire and launchers each know nothing of the other's rounds."""
    lists = [each.against if bool(each.flight) == flying else [] for each in rounds]
    return tuple(
        [against.index(name) if name in against else UNSUITABLE for against in lists]
        for name in _QUARRIES
    )


def _coverage(sensors: list[Sensor]) -> tables.Coverage:
    errors = {
        key: [_or(_ERRORS[each.kind][at], [each], key)[0] for each in sensors]
        for at, key in enumerate(("range_error_share", "bearing_error_mrad"))
    }
    widths_deg = _or(360, sensors, "field_of_view_deg")
    return _table(
        tables.Coverage,
        sensors,
        finds=[sum(1 << _QUARRIES.index(n) for n in {*(s.finds or s.can_find)}) for s in sensors],
        # Rounded, because the last bits of a cosine depend on the machine.
        field_cos=[round(math.cos(math.radians(each / 2)), 7) for each in widths_deg],
        **errors,
    )


def _platforms(units: list[Unit], signatures: list[Signature]) -> tables.Platforms:
    keys = [
        each.name for each in dataclasses.fields(tables.Platforms) if each.name in Unit.model_fields
    ]
    return _table(
        tables.Platforms,
        units,
        underwater_noise_db=_or(130, signatures, "underwater_noise_db"),
        target_strength_db=_or(15, signatures, "target_strength_db"),
        **{key: _or(0, units, key) for key in keys},
    )


def _launchers(weapons: list[Weapon]) -> tables.Launchers:
    arcs, degree = [each.arcs_deg or [[0, 360]] for each in weapons], np.arange(360)
    rows = padding.table_rows(max(len(weapons), 1), _LEAST_ROWS)
    bearing = np.ones((rows, 360), np.int8)
    for row, turrets in enumerate(arcs):
        widths = [
            (start, 360 if end - start == 360 else (end - start) % 360) for start, end in turrets
        ]
        bearing[row] = sum((degree - start) % 360 <= width for start, width in widths)
    return _table(
        tables.Launchers,
        weapons,
        salvo_shots=_or(1, weapons, "salvo_shots"),
        fire_channels=_or(_ANY_NUMBER, weapons, "fire_channels"),
        turrets=list(map(len, arcs)),
        bearing=[],
    ).replace(bearing=bearing)


def _projectiles(rounds: list[Ammunition]) -> tables.Projectiles:
    defaults = {
        "seeker_range_m": math.inf, "reliability": 1, "floor_m": 0, "ceiling_m": math.inf,
        "altitude_m": 10, "radar_cross_section_m2": 0, "smoke_m2": 0, "packed_kg": 0,
    }  # fmt: skip
    return _table(
        tables.Projectiles,
        rounds,
        flight=_codes(Flight, [each.flight or "direct" for each in rounds]),
        preference=_preferences(rounds, flying=True),
        runs_in_water=[bool(each.runs_in_water) for each in rounds],
        warhead_kg=[each.warhead_kg or each.lethal_area_m2 / _LETHAL_M2_PER_KG for each in rounds],
        **{key: _or(default, rounds, key) for key, default in defaults.items()},
    )


def _codes(choices: type[enum.IntEnum], names: Sequence[str]) -> list[int]:
    return [choices[name.upper()] for name in names]


def _table[Table](table: type[Table], entries: Sequence[Any], **given: Any) -> Table:
    rows = padding.table_rows(max(len(entries), 1), _LEAST_ROWS)

    def column(values: Any, dtype: type) -> Any:
        if isinstance(values, tuple):
            return tuple(column(each, dtype) for each in values)
        # Where a key does not apply to an entry, or a row is padding, 1 keeps formulas finite.
        values = [1 if value is None else value for value in values]
        return padding.column(values, rows, dtype, values[0] if values else 1)

    columns = {}
    for field in dataclasses.fields(table):  # type: ignore[arg-type]
        name = field.name
        values = given[name] if name in given else [getattr(entry, name) for entry in entries]
        columns[name] = column(values, np.float32 if field.type is tables.Figures else np.int32)
    return table(**columns)
