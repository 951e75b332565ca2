"""The bundled scenarios and catalogue, and laying a scenario's own entries over the latter."""

import functools
from importlib import resources
from pathlib import Path
from typing import Any

from swjax.scenario.catalogue import KINDS
from swjax.scenario.errors import PlacedError, unknown
from swjax.scenario.reading import read_file

Entries = dict[str, dict[str, Any]]  # kind -> name -> keys and values

_REMOVABLE = ("weapons", "rounds", "melee")


def _folder() -> Path:
    return Path(str(resources.files("swjax"))) / "scenarios"


def bundled_scenarios() -> dict[str, Path]:
    """Their files, by name."""
    return {path.stem: path.resolve() for path in sorted(_folder().glob("*.yaml"))}


@functools.cache
def bundled_catalogue() -> Entries:
    """As read, not yet validated. Do not change it."""
    return {kind: read_file(_folder() / "catalogue" / f"{kind}.yaml").data for kind in KINDS}


def overlay(base: Any, changes: Any, *, null_removes: bool = False) -> Any:
    """Merge mappings key by key. Null takes a weapon or its rounds away, but never a figure."""
    if not isinstance(changes, dict):
        return changes
    merged = dict(base) if isinstance(base, dict) else {}
    for key, value in changes.items():
        if value is None and null_removes and key in merged:
            del merged[key]
        else:
            merged[key] = overlay(merged.get(key), value, null_removes=key in _REMOVABLE)
    return merged


def complete_catalogue(own: Any) -> Any:
    """A scenario's `catalogue` section with every entry in full, the bundled ones included.

    What has the wrong shape is passed through, for the schema to report.
    """
    if not isinstance(own, dict):
        return own
    completed = dict(own)
    for kind in KINDS:
        entries = own.get(kind, {})
        if isinstance(entries, dict):
            completed[kind] = _complete(kind, _beneath(own, kind), entries)
    return completed


def _beneath(own: dict[str, Any], kind: str) -> dict[str, Any]:
    alone = str(own.get("bundled")).lower() in ("false", "f", "no", "n", "off", "0")
    return {} if alone else bundled_catalogue()[kind]


def self_contained(own: dict[str, Any]) -> dict[str, Any]:
    """A valid `catalogue` section with the bundled entries written into it, `like` and all."""
    entries = {kind: dict(_beneath(own, kind)) for kind in KINDS}
    for kind in KINDS:
        for name, entry in own.get(kind, {}).items():
            entries[kind][name] = (
                entry if "like" in entry else overlay(entries[kind].get(name), entry)
            )
    return {"bundled": False} | entries


def _complete(kind: str, bundled: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    def layers_of(name: str) -> list[Any]:
        replaced = isinstance(own.get(name), dict) and "like" in own[name]
        return [each[name] for each in ([own] if replaced else [bundled, own]) if name in each]

    def in_full(name: str, children: tuple[str, ...]) -> Any:
        layers = layers_of(name)
        parents = [layer["like"] for layer in layers if isinstance(layer, dict) and "like" in layer]
        if parents and isinstance(parent := parents[-1], str):
            place = ("catalogue", kind, name, "like")
            if not layers_of(parent):
                raise PlacedError(place, unknown("entry", parent, bundled | own))
            if parent in children or len(children) > 20:
                raise PlacedError(place, "goes in a circle, or through over 20 entries; cut it")
            layers.insert(0, in_full(parent, (*children, name)))
        return functools.reduce(overlay, layers)

    return {name: in_full(name, ()) for name in bundled | own}
