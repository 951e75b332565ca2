"""No key of a system is inert: each kind, changed somewhere in a drill, changes a fingerprint."""

import functools

import pytest

import swjax
from tests.arms.arena import DRILLS, to_the_end
from tests.keys import SYSTEM_PLACES

pytestmark = pytest.mark.full

OTHER_WORDS = {
    "date": ["1985-12-20"], "fire": ["free", "hold"], "flight": ["homing", "command"],
    "finds": ["ship", "helicopter"], "closed_to": ["infantry"], "laid_by": ["west"],
    "spell": ["opening"], "obstacle": ["belt", "cut"], "ammunition": ["mortar_bomb_120mm"],
    "route": ["other"], "base": ["radar"], "start_on_losing": ["post"], "start_on_taking": ["post"],
}  # fmt: skip
CIRCUMSTANCES = {
    "sides.*.groups.*.orders.*.route": {"terrain.routes.other": [[1400, 1900], [1500, 1900]]},
    "catalogue.ammunition.*.runs_in_water": {
        "terrain.hills.reef": {"at_m": [8600, 9400], "radius_m": 600, "height_m": 9},
        "terrain.cell_m": 100,
        "sides.east.groups.submarine.orders": [],
        "sides.east.groups.submarine.facing_deg": 270,
        "sides.east.groups.submarine.remove": [],
        "terrain.hills.island": None,
    },
    "model.bursts.salvo_weight": {"model.bursts.salvo_weight": 0.5},
    "terrain.bridges.*.standing": {"sides.east.groups.sappers.orders": []},
}


def other_values(path, value):
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int | float):
        return [type(value)(value * 0.6), value * 2, value + 1, value + 60]
    return OTHER_WORDS[path.rstrip(".0123456789").rsplit(".")[-1]]


@functools.cache
def unchanged(drill, kind):
    battle = swjax.load(DRILLS[drill]).set(CIRCUMSTANCES.get(kind, {}))
    return battle, to_the_end(battle).fingerprints


@pytest.mark.parametrize("kind", SYSTEM_PLACES)
def test_changing_a_key_changes_a_fingerprint(kind):
    for drill, path, current in SYSTEM_PLACES[kind]:
        battle, fingerprints = unchanged(drill, kind if kind in CIRCUMSTANCES else None)
        for value in other_values(path, current):
            try:
                changed = battle.set({path: value})
            except swjax.InputError:
                continue
            if to_the_end(changed).fingerprints != fingerprints:
                return
    pytest.fail(f"nothing depends on {kind}")
