"""A battle's recipe: the plain data, kept with whatever is saved, that builds it again."""

import dataclasses
import importlib.metadata
import json
import platform
from collections.abc import Iterator, Mapping
from typing import Any

from swjax.engine.rules import Rules
from swjax.engine.tick import RULES_VERSION
from swjax.scenario import limits, map_files
from swjax.scenario.branching import Branch
from swjax.scenario.errors import InputError, Place, dotted
from swjax.scenario.reading import Document, read_text
from swjax.scenario.source import ScenarioSource, validated

Recipe = dict[str, Any]


def recipe_of(source: ScenarioSource, *, editable: bool = False) -> Recipe:
    """If `editable`, the battle that it builds takes changes as this one does."""
    branch, rules = source.branch, source.rules.descriptions
    recipe = {
        "scenario_name": source.name,
        "rules_version": RULES_VERSION,
        "versions": json.dumps(library_versions()),
        "scenario": source.to_yaml(editable=editable),
    }
    if rules:
        recipe["own_rules"] = "; ".join(rules)
    if branch:
        start_s = int(branch.state.tick) * source.scenario.tick_s
        recipe |= {"start": branch.to_text(), "start_s": start_s}
    return recipe


def library_versions() -> dict[str, str]:
    """Of swjax, and of what it computes with."""
    found = {name: importlib.metadata.version(name) for name in ("swjax", "jax", "jaxlib", "numpy")}
    return found | {"python": platform.python_version()}


def source_from(recipe: Mapping[str, Any], rules: Rules | None = None) -> ScenarioSource:
    """A recipe holds no code, so a battle with the user's own stages needs its `rules` again."""
    rules, needed = rules or Rules(), recipe.get("own_rules", "")
    if "; ".join(rules.descriptions) != needed:
        raise InputError(
            f"these runs were fought with {needed}, which results cannot hold;"
            " in Python, pass rules=battle.rules"
            if needed
            else "these runs were fought under the standard rules; leave out rules="
        )
    source = dataclasses.replace(validated(recipe["scenario_name"], _document(recipe)), rules=rules)
    if "start" not in recipe:
        return source
    return dataclasses.replace(source, branch=Branch.from_text(source.arrays(), recipe["start"]))


def _document(recipe: Mapping[str, Any]) -> Document:
    """With its defaults and any posterior written out, it may be larger than a user's file."""
    text = recipe["scenario"]
    document = read_text(text, recipe["scenario_name"], most_values=limits.VALUES + len(text))
    return dataclasses.replace(document, is_cut=text.startswith(map_files.CUT_NOTE))


def check_rules_version(recipe: Mapping[str, Any], label: object) -> None:
    """Refuse to add to work that was done under other rules."""
    if recipe["rules_version"] != RULES_VERSION:
        raise InputError(
            f"{label}: was begun under rules version {recipe['rules_version']}, and this swjax has"
            f" version {RULES_VERSION}, whose runs differ; go on with swjax"
            f" {json.loads(recipe['versions'])['swjax']}, or start afresh in another folder"
        )


def difference(first: Recipe, second: Recipe) -> str | None:
    """The first thing that makes two battles differ."""
    for key in ("rules_version", "own_rules", "start"):
        if first.get(key) != second.get(key):
            return f"its {key.replace('_', ' ')}"
    data = (_document(each).data for each in (first, second))
    return next((dotted(place) for place in _differing(*data)), None)


def _differing(first: Any, second: Any, place: Place = ()) -> Iterator[Place]:
    if isinstance(first, dict) and isinstance(second, dict):
        for key in first | second:
            yield from _differing(first.get(key), second.get(key), (*place, key))
    elif first != second:
        yield place
