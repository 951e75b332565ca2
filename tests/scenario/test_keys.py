"""No key is inert: each kind, changed somewhere in the skirmish, changes some fingerprint."""

import jax
import jax.numpy as jnp
import pytest

import swjax
from tests.battles import fingerprints
from tests.keys import PLACES

pytestmark = pytest.mark.full

# Keys that matter only in other circumstances than the skirmish's.
CIRCUMSTANCES = {
    "weather.sunrise": {"start_time": "05:40"},
    "end.hold_s": {"end": {"time_limit_s": 3000, "hold_s": 60, "collapse_share": 1}},
    "end.time_limit_s": {"end.time_limit_s": 200},
    "end.destroyed_share": {"end.destroyed_share": 0.3},
    "sides.*.groups.*.orders.*.objective": {"objectives.mill": {"at_m": [900, 900]}},
}

# These decide the winner, which is tested with the endings, or are meant to change nothing.
NOT_IN_A_FINGERPRINT = ("objectives.*.value", "objectives.*.held_by", "catalogue.bundled")


def other_values(path, value):
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int | float):
        return [type(value)(value * 0.6), value * 2, value + 1, 0.5, 500]
    if path.endswith(("time", "sunrise", "sunset")):
        return ["17:50", "06:30"]
    return {
        "do": ["advance", "withdraw"], "start_on": ["contact", "report"], "posture": ["open"],
        "formation": ["column"], "unit": ["t62"], "target_class": ["light_armour"],
        "signature": ["truck"], "kind": ["explosive", "shaped_charge", "thermal"],
        "against": ["soft_vehicle"], "sensors": ["eyes"], "remove": ["malyutka"],
        "objective": ["mill"],
    }[path.rstrip(".0123456789").rsplit(".")[-1]]  # fmt: skip


@pytest.mark.parametrize("kind", [kind for kind in PLACES if kind not in NOT_IN_A_FINGERPRINT])
def test_changing_a_key_changes_a_fingerprint(skirmish, skirmish_runs, kind):
    battle, unchanged = skirmish, skirmish_runs.fingerprint.values[:16].tolist()
    if kind in CIRCUMSTANCES:
        battle = skirmish.set(CIRCUMSTANCES[kind])
        unchanged = fingerprints(battle)
    for path, current in PLACES[kind]:
        for value in other_values(path, current):
            try:
                changed = battle.set({path: value})
            except swjax.InputError:
                continue
            same_program = jax.tree.map(jnp.shape, changed) == jax.tree.map(jnp.shape, battle)
            if same_program and fingerprints(changed) != unchanged:
                return
    pytest.fail(f"nothing depends on {kind}")
