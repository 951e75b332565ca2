"""Finding a scenario, and the files that go with it."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from swjax.engine.battle import Battle
from swjax.scenario import paths
from swjax.scenario.errors import InputError, unknown
from swjax.scenario.library import bundled_scenarios
from swjax.scenario.order_of_battle import with_order_of_battle
from swjax.scenario.reading import Document, read_file
from swjax.scenario.seeds import read_seeds
from swjax.scenario.source import ScenarioSource, source_of, validated
from swjax.scenario.tables import number_in, read_csv

File = str | os.PathLike[str]


def load(
    scenario: File | Mapping[str, Any],
    *,
    overrides: File | None = None,
    posterior: File | None = None,
) -> Battle:
    """Build a battle from a bundled scenario's name, a YAML file, or a mapping of the same keys.

    `overrides` is a YAML file of dotted paths and their values. `posterior` is a CSV file with a
    column for each path, from which every seed takes one row. `calibrate` writes both.
    """
    source = _find(scenario)
    if overrides is not None:
        changes = read_file(Path(overrides)).data
        if not isinstance(changes, dict):
            raise InputError(f"{overrides}: should hold lines such as weather.visibility_m: 800")
        for path, value in changes.items():
            if isinstance(value, dict) and "." not in path:
                raise InputError(f"{overrides}: {path}: write each change as one dotted path")
        source = source.edited(changes)
    if posterior is not None:
        rows = read_csv(Path(posterior))
        sample = {p: [number_in(Path(posterior), row, p) for row in rows] for p in rows[0].cells}
        try:
            return source.build_with({"posterior": sample})
        except InputError as error:
            raise InputError(f"{posterior}: does not suit the scenario: {error}") from None
    return source.build_with({})


def _find(scenario: File | Mapping[str, Any]) -> ScenarioSource:
    if isinstance(scenario, Mapping):
        document = Document("scenario", paths.plain(scenario), folder=Path.cwd())
        return validated("scenario", with_order_of_battle(document))
    bundled = bundled_scenarios()
    path = bundled.get(scenario, Path(scenario)) if isinstance(scenario, str) else Path(scenario)
    if not os.path.lexists(path):
        looks_like_a_file = path.suffix or path.parent != Path()
        hint = "check the path" if looks_like_a_file else unknown("scenario", str(path), bundled)
        raise InputError(f"{path}: no such file; {hint}")
    if path.suffix.lower() == ".csv":
        raise InputError(f"{path}: is not a scenario; write one with order_of_battle: {path.name}")
    return validated(path.stem, with_order_of_battle(read_file(path)))


def as_battle(battle: Battle | File) -> Battle:
    """Load it, unless it is loaded."""
    return battle if isinstance(battle, Battle) else load(battle)


def drawn(battle: Battle, seed: int) -> Battle:
    """The battle that one seed fights, with its uncertain inputs drawn, for `init` and `step`."""
    values = source_of(battle).uncertainty.draw(read_seeds([seed]))
    return battle.set({path: column[0] for path, column in values.items()})
