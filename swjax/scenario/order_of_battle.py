"""Putting the rows of a spreadsheet's order of battle into a scenario, a group for each."""

import dataclasses
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from swjax.scenario.errors import InputError, Place, quoted, unknown
from swjax.scenario.fields import spelt_as
from swjax.scenario.library import bundled_catalogue
from swjax.scenario.reading import Document, read_text
from swjax.scenario.schema import Group
from swjax.scenario.tables import Row, read_csv

_COLUMNS = ("side", "group", "x_m", "y_m", "notes", *Group.model_fields)
_LISTS = ("remove", "orders", "at_m", "line_m", "polygon_m", "positions_m")
_TEXTS = ("side", "group", "unit", "notes", "base", *_LISTS)


def with_order_of_battle(document: Document) -> Document:
    """The document as it would be with the rows written into `sides`."""
    data = document.data
    if not isinstance(data, dict) or (name := data.get("order_of_battle")) is None:
        return document
    if not isinstance(name, str) or document.folder is None:
        raise InputError(f"{document.locate(('order_of_battle',))}: should name a CSV file")
    written = _mapping(document, data, "sides")
    units = bundled_catalogue()["units"] | _mapping(document, data, "catalogue", "units")
    file = Path(document.label).parent / name if document.lines else document.folder / name
    sides: dict[str, dict[str, Any]] = {}
    elsewhere: dict[Place, str] = {}
    for where, side, group, keys in _groups(file):
        side = spelt_as(side, written | sides)
        own, groups = _mapping(document, data, "sides", side, "groups"), sides.setdefault(side, {})
        if "unit" in keys:
            keys["unit"] = spelt_as(keys["unit"], units)
        group = spelt_as(group or keys.get("unit", ""), own)
        if group in groups:
            raise InputError(
                f"{where}: {side} has a group {quoted(group)} already;"
                " give each row a name of its own in the column group"
            )
        place, added = ("sides", side, "groups", group), _mapping(document, own, group)
        for key in keys.keys() & added.keys():
            other = document.locate((*place, key))
            raise InputError(f"{where}: {key}: is given at {other} too; keep one")
        groups[group] = keys | added
        elsewhere |= dict.fromkeys([place, *((*place, key) for key in keys)], where)
        if side not in written:
            elsewhere.setdefault(place[:2], where)
    merged = {
        side: _mapping(document, written, side)
        | {"groups": _mapping(document, written, side, "groups") | groups}
        for side, groups in sides.items()
    }
    rest = {key: value for key, value in data.items() if key != "order_of_battle"}
    return dataclasses.replace(
        document, data=rest | {"sides": written | merged}, elsewhere=elsewhere
    )


def _mapping(document: Document, data: Any, *keys: str) -> dict[str, Any]:
    """Empty if it is left out."""
    for key in keys:
        data = data.get(key) or {}
        if not isinstance(data, dict):
            raise InputError(f"{document.label}: {key}: should hold keys and values")
    return dict(data)


def _groups(file: Path) -> Iterator[tuple[str, str, str, dict[str, Any]]]:
    """Each row's place in the file, its side, its name, and its keys."""
    rows = read_csv(file, lambda heading: _column(heading) in _TEXTS)
    columns = {heading: _column(heading) for heading in rows[0].cells}
    for heading, column in columns.items():
        if column not in _COLUMNS:
            raise InputError(f"{file}: {unknown('column', heading, _COLUMNS)}")
        if list(columns.values()).count(column) > 1:
            raise InputError(f"{file}: the column {column} comes twice; keep one")
    for row in rows:
        yield _group(f"{file}:{row.line}", row, columns)


def _column(heading: str) -> str:
    """`Spacing (m)` is `spacing_m`."""
    return str(spelt_as(" ".join(heading.replace("(", " ").replace(")", " ").split()), _COLUMNS))


def _group(where: str, row: Row, columns: dict[str, str]) -> tuple[str, str, str, dict[str, Any]]:
    keys: dict[str, Any] = {columns[heading]: cell for heading, cell in row.cells.items() if cell}
    side, group, _, *at_m = (keys.pop(key, "") for key in ("side", "group", "notes", "x_m", "y_m"))
    if not side:
        raise InputError(f"{where}: side: is empty; give every row its side")
    for key, cell in keys.items():
        if key in _LISTS and not cell.startswith("["):
            cell = f"[{cell}]"
        if cell.startswith(("[", "{")):
            keys[key] = read_text(cell, f"{where}: {key}").data
    if any(at_m):
        if "at_m" in keys or not all(at_m):
            raise InputError(f"{where}: give both x_m and y_m, and then no at_m")
        keys["at_m"] = at_m
    return where, side, group, keys
