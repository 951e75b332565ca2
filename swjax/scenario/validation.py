"""Plain data to a checked `Scenario`, with pydantic's errors put in plain words."""

import json
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from swjax.scenario import limits
from swjax.scenario.catalogue import KINDS
from swjax.scenario.census import take_census
from swjax.scenario.distributions import FORMS
from swjax.scenario.errors import Place, PlacedError, comma_problem, quoted, unknown
from swjax.scenario.fields import spelt_as
from swjax.scenario.formed import check_kind_of_battle, formed_defaults
from swjax.scenario.library import bundled_catalogue, complete_catalogue, overlay
from swjax.scenario.numbers import full_schema, schemas_at
from swjax.scenario.outfits import check_catalogue, used_entries
from swjax.scenario.schema import Scenario

_UNKNOWN_KEY = ("extra_forbidden", "unexpected_keyword_argument")
_NO_COMMAS = "write numbers without commas, as 1200 or 1.2"


def validate(data: Any) -> Scenario:
    """Raises `PlacedError` for the first fault."""
    if not isinstance(data, dict):
        raise PlacedError((), "is not a scenario, which starts with keys such as terrain and sides")
    own_entries = data.get("catalogue", {})
    catalogue = complete_catalogue(own_entries)
    data = _respelt(data, catalogue)
    scenario = _as_scenario(data | {"catalogue": catalogue})
    check_catalogue(scenario.catalogue)
    if scenario.is_formed:
        # The file's own order of sides and groups is that of the defaults.
        data = overlay(formed_defaults(scenario), data | {"catalogue": {}})
        scenario = _as_scenario(data | {"catalogue": scenario.catalogue})
    check_kind_of_battle(scenario)
    used = used_entries(scenario)
    _check_totals(scenario)
    if scenario.catalogue.bundled:
        _refuse_idle_overrides(scenario, own_entries, used)
    return scenario


def _respelt(data: dict[str, Any], catalogue: Any) -> Any:
    """With units and sides that are named in another case named as they are defined."""
    units, sides = (
        catalogue.get("units") if isinstance(catalogue, dict) else None,
        data.get("sides"),
    )
    for path, names in (
        ("sides.*.groups.*.unit", units),
        ("objectives.*.held_by", sides),
        ("terrain.minefields.*.laid_by", sides),
        ("about.historical_winner", sides),
    ):
        data = _respelt_at(data, path.split("."), names) if isinstance(names, dict) else data
    return data


def _respelt_at(data: Any, parts: list[str], names: dict[str, Any]) -> Any:
    if not parts:
        return spelt_as(data, names)
    if not isinstance(data, dict):
        return data
    keys = list(data) if parts[0] == "*" else data.keys() & parts[:1]
    return data | {key: _respelt_at(data[key], parts[1:], names) for key in keys}


def _as_scenario(data: dict[str, Any]) -> Scenario:
    try:
        return Scenario.model_validate(data)
    except ValidationError as error:
        # A misspelt key also leaves the right one missing, and is the more useful to hear of.
        raise explain(min(error.errors(), key=lambda e: e["type"] not in _UNKNOWN_KEY)) from None


def _check_totals(scenario: Scenario) -> None:
    for side, census in take_census(scenario).items():
        for total, limit, what in (
            (census.men.total(), limits.MEN_PER_SIDE, "men"),
            (max(census.rounds.values(), default=0), limits.ROUNDS_PER_SIDE, "rounds of one kind"),
        ):
            if total > limit:
                raise PlacedError(
                    ("sides", side), f"is over the limit of {limit:,} {what}; use fewer"
                )


def _refuse_idle_overrides(scenario: Scenario, own: Any, used: dict[str, list[str]]) -> None:
    for kind in KINDS:
        entries, bearing = getattr(scenario.catalogue, kind), list(used[kind])
        for name in bearing:  # grows, to take in the entries that used ones are like
            if entries[name].like not in (None, *bearing):
                bearing.append(entries[name].like)
        for name in own.get(kind, {}):
            if name in bundled_catalogue()[kind] and name not in bearing:
                raise PlacedError(
                    ("catalogue", kind, name),
                    f"no group uses this entry; remove it, or pick from: {', '.join(used[kind])}",
                )


def explain(error: ErrorDetails) -> PlacedError:
    """One of pydantic's errors, whose place is from the top of the scenario."""
    place: Place = tuple(part for part in error["loc"] if part != "[key]")
    kind, value, cause = error["type"], error["input"], error.get("ctx", {}).get("error")
    if isinstance(cause, PlacedError):
        return PlacedError((*place, *cause.place), str(cause))
    if kind in _UNKNOWN_KEY and value is None and str(place[-1]).isdecimal():
        return PlacedError(place[:-1], f"a comma has cut {place[-1]} off a number; {_NO_COMMAS}")
    if kind in _UNKNOWN_KEY:
        return PlacedError(
            place, unknown("key", place[-1], schemas_at(place[:-1])[0]["properties"])
        )
    if kind == "missing":
        return PlacedError(place, "missing; add this key")
    if value is None:
        return PlacedError(place, "is empty; give it a value or remove it")
    if cause is not None:
        return PlacedError(place, str(cause))
    if str(value).lower().strip("+-.") == "nan":
        return PlacedError(place, "is NaN; give a number")
    if kind in ("too_short", "too_long"):
        wanted = error["msg"].split(" should ")[1].replace(" after validation", "")
        is_a_point = kind == "too_long" and error["ctx"]["max_length"] == 2
        return PlacedError(place, f"should {wanted}" + f"; {_NO_COMMAS}" * is_a_point)
    if kind in ("model_type", "dataclass_type", "dict_type"):
        return PlacedError(place, f"should hold keys and values, not {quoted(value)}")
    problem = error["msg"].removeprefix("Input ").split(", unable")[0].split(", got")[0]
    if kind in ("float_parsing", "int_parsing"):
        if comma := comma_problem(value):
            return PlacedError(place, comma)
        problem = "should be a plain number such as 1200 or 2.5, in the unit that the key names"
    return PlacedError(place, f"{problem}, not {quoted(value)}")


def json_schema() -> dict[str, Any]:
    """The JSON Schema of scenario files, for editors."""
    # JSON has no infinity, which is the default of some ranges.
    schema = json.loads(json.dumps(full_schema()), parse_constant=lambda _: "unlimited")
    # An entry may override a bundled one, or be like another, so none of its keys is required.
    for entry in ("Unit", "Weapon", "Ammunition", "Sensor", "Signature", "Mount", "HandWeapon"):
        del schema["$defs"][entry]["required"]
    schema = _allowing_distributions(schema)
    schema["$defs"]["Distribution"] = {
        "description": "A range such as 5..20, or a distribution, drawn for each seed.",
        "type": ["string", "object"],
        "pattern": r"\.\.",
        "propertyNames": {"enum": list(FORMS)},
    }
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}


def _allowing_distributions(node: Any) -> Any:
    if isinstance(node, list):
        return list(map(_allowing_distributions, node))
    if not isinstance(node, dict):
        return node
    if node.get("type") in ("number", "integer"):
        words = {key: node[key] for key in ("title", "description", "default") if key in node}
        return words | {"anyOf": [node, {"$ref": "#/$defs/Distribution"}]}
    return {key: _allowing_distributions(value) for key, value in node.items()}
