"""Every kind of key in the test scenarios, such as `sides.*.groups.*.count`, and its places."""

import collections

import yaml

import swjax
from swjax.scenario.source import source_of
from tests.arms.arena import DRILLS, FORMED_DRILL
from tests.battles import SKIRMISH

NOT_OF_THE_MODEL = ("about", "source", "engine")  # the switches have their tests in tests/scale
NAMED = {
    "sides", "groups", "objectives", "hills", "ridges", "berms", "hull_down", "areas", "units",
    "weapons", "ammunition", "sensors", "signatures", "rounds", "water", "roads", "bridges",
    "minefields", "wire", "ditches", "trenches", "buildings", "routes", "spells", "turns_to_per_h",
    "melee",
}  # fmt: skip


def leaves(data, path=(), kind=()):
    """(kind of key, dotted path, value) for each value, with names and positions starred."""
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            starred = isinstance(data, list) or (kind and kind[-1] in NAMED)
            if starred or key not in NOT_OF_THE_MODEL:
                yield from leaves(value, (*path, str(key)), (*kind, "*" if starred else key))
    else:
        yield ".".join(kind), ".".join(path), data


def places_in(file):
    found = collections.defaultdict(list)
    for kind, *place in leaves(yaml.safe_load(source_of(swjax.load(file)).to_yaml())):
        found[kind].append(place)
    return found


def kind_of(path):
    kind = []
    for part in path.split("."):
        kind.append("*" if part.isdigit() or (kind and kind[-1] in NAMED) else part)
    return ".".join(kind)


def is_of_a_system(kind):
    """Kinds that the skirmish holds, by default, but that only optional systems read."""
    sections = tuple(
        f"model.{each}."
        for each in ("tracking", "bursts", "smoke", "sea", "works", "sustainment", "ranks")
    )
    return kind.startswith(sections) or kind.endswith(
        ("wind_m_s", "wind_from_deg", "sea_state", "packed_kg", "fuel_kg")
    )


PLACES = {kind: places for kind, places in places_in(SKIRMISH).items() if not is_of_a_system(kind)}
# Those of the drills that the skirmish lacks, each place with the name of its drill.
SYSTEM_PLACES = collections.defaultdict(list)
for drill, file in DRILLS.items():
    for each_kind, places in places_in(file).items():
        if each_kind not in PLACES and not each_kind.startswith("model.ranks."):
            SYSTEM_PLACES[each_kind] += [(drill, *place) for place in places]
# Those that only a battle of soldiers has.
FORMED_PLACES = {
    kind: places
    for kind, places in places_in(FORMED_DRILL).items()
    if kind not in PLACES and kind not in SYSTEM_PLACES
}
