"""Dotted paths into a scenario, such as `sides.us.groups.tanks.orders.0.speed_m_s`."""

import copy
import os
import unicodedata
from collections.abc import Mapping
from typing import Any

from swjax.scenario.errors import Place, PlacedError, quoted, unknown


def split(path: str) -> list[str]:
    """The keys and list positions of a path."""
    return unicodedata.normalize("NFC", path).split(".")


def _position(items: list[Any], part: str, place: Place) -> int:
    if not (part.isdecimal() and int(part[:9]) < len(items)):
        raise PlacedError(place, f"is not a position in this list of {len(items)}; count from 0")
    return int(part)


def meets(path: str, others: tuple[str, ...]) -> bool:
    """Whether a path is, contains or lies within one of the others."""
    return any(f"{path}.".startswith(f"{o}.") or f"{o}.".startswith(f"{path}.") for o in others)


def value_at(data: Any, path: str) -> Any:
    """Look a path up in complete data."""
    parts = split(path)
    for depth, part in enumerate(parts, start=1):
        place = tuple(parts[:depth])
        if isinstance(data, list):
            data = data[_position(data, part, place)]
        elif isinstance(data, dict) and part in data:
            data = data[part]
        else:
            raise PlacedError(place, unknown("key", part, data if isinstance(data, dict) else ()))
    return data


def with_value(written: Any, complete: Any, parts: list[str], value: Any, place: Place = ()) -> Any:
    """A copy of a file's data, edited as a user would edit it. None removes a key.

    `complete` has the defaults and bundled entries that the file leaves out.
    """
    if not parts:
        return plain(value)
    part, rest = parts[0], parts[1:]
    if written is None:
        written = complete if isinstance(complete, list) else {}
    edited, place = copy.copy(written), (*place, part)
    if isinstance(written, list):
        at = _position(written, part, place)
        known = complete[at] if isinstance(complete, list) and at < len(complete) else None
        removed = value is None and not rest
        edited[at : at + 1] = (
            [] if removed else [with_value(written[at], known, rest, value, place)]
        )
    elif isinstance(written, dict):
        known = complete if isinstance(complete, dict) else {}
        is_new = part not in known and part not in written
        in_a_kit = place[0] == "catalogue" and len(place) > 3 and place[-2] in ("weapons", "rounds")
        if is_new and (value is None or (rest and known and not in_a_kit)):
            raise PlacedError(place, unknown("key", part, known))
        if value is None and not rest and not in_a_kit:
            edited.pop(part, None)
        else:
            edited[part] = with_value(written.get(part), known.get(part), rest, value, place)
    else:
        raise PlacedError(place[:-1], f"is the single value {quoted(written)}; end the path here")
    return edited


def plain(value: Any) -> Any:
    """Python's own types, in place of tuples and of NumPy's and JAX's numbers."""
    if hasattr(value, "tolist"):
        return plain(value.tolist())
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, str | bool):  # as a file would give them, so that True is not read as 1
        return unicodedata.normalize("NFC", value) if isinstance(value, str) else str(value).lower()
    if isinstance(value, Mapping):
        return {plain(key): plain(item) for key, item in value.items()}
    return [plain(item) for item in value] if isinstance(value, list | tuple) else value
