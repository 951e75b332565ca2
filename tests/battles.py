"""Battles for tests. Those made here share their shapes, and so one compiled program."""

import functools
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np
from jax.extend import core

import swjax
from swjax.kernels import worklist
from swjax.scenario.recipes import source_from

SKIRMISH = Path(__file__).parent / "scenarios" / "skirmish.yaml"

# Sees a 2.3 m cube at once, and destroys it with one shot.
_CATALOGUE = {
    "bundled": False,
    "signatures": {"cube": {"length_m": 2.3, "width_m": 2.3, "height_m": 2.3}},
    "sensors": {
        "sight": {"kind": "visual", "cycles_per_mrad": 1000, "least_contrast": 1e-6},
        "radar": {
            "kind": "radar", "power_w": 1e4, "pulse_s": 1e-5, "gain_db": 35, "frequency_hz": 1e10,
        },
        "ear": {"kind": "acoustic", "threshold_db": -30},
    },
    "weapons": {"gun": {"aim_s": 2, "shot_interval_s": 5}},
    "ammunition": {
        "shot": {
            "kind": "explosive", "against": ["armour", "infantry"], "max_range_m": "unlimited",
            "muzzle_m_s": 1000, "penetration_mm": 1000, "lethality": 1,
        }
    },
    "units": {
        "target": {
            "target_class": "armour", "signature": "cube", "men": 1, "speed_m_s": 5,
            "catastrophic_share": 1, "front_armour_mm": 1, "side_armour_mm": 1, "rear_armour_mm": 1,
        },
        "watcher": {"like": "target", "sensors": ["sight"]},
        "gunner": {"like": "watcher", "weapons": {"gun": {"rounds": {"shot": 1000}}}},
    },
}  # fmt: skip

_NOBODY = {"unit": "gunner", "count": 0, "at_m": [0, 0], "add": {"sensors": ["radar", "ear"]}}


def proving_ground(west, east, changes=None):
    """Flat, clear ground, 8 km square, with perfect aim and no morale.

    Each side is a mapping of groups. With up to four units a side the shapes never change.
    """
    battle = swjax.load(
        {
            "tick_s": 1,
            "terrain": {
                "size_m": [8000, 8000],
                "cell_m": 50,
                "berms": {"far": {"line_m": [[0, 7990], [9, 7999]], "width_m": 10, "height_m": 1}},
            },
            "weather": {"visibility_m": 1e9},
            "objectives": {"far_corner": {"at_m": [0, 8000], "radius_m": 1}},
            "end": {"time_limit_s": 120},
            "sides": {"west": {"groups": west | {"nobody": _NOBODY}}, "east": {"groups": east}},
            "catalogue": _CATALOGUE,
            "model": {
                "detection": {"search_time_s": 0.001, "refraction": 1000},
                "fire": {"aim_error_mrad": 0, "aim_time_spread": 0, "lead_error_share": 0},
                "morale": {"shake_per_min": 0},
            },
        }
    )  # fmt: skip
    return battle.set(changes) if changes else battle


def load_text(text, name):
    """As saved results build their battle."""
    return source_from({"scenario": text, "scenario_name": name}).build_with({})


def reverse_sides_and_groups(data):
    data["sides"] = dict(reversed(data["sides"].items()))
    for side in data["sides"].values():
        side["groups"] = dict(reversed(side["groups"].items()))


def one(unit, x, y=4000, **keys):
    """A side of one group, named as its unit type."""
    return {unit: {"unit": unit, "at_m": [x, y], "facing_deg": 90, **keys}}


def fight(battle, seeds=256):
    return swjax.run(battle, seeds, chunk=256, progress=False)


def fingerprints(battle, seeds=16):
    """Shares the program of the `skirmish_runs` fixture."""
    return swjax.run(battle, seeds, chunk=16, progress=False).fingerprint.values.tolist()


HISTORY_TICKS = 240


@jax.jit
def _history(battle, seeds):
    def of_seed(seed):
        def tick(state, _):
            return swjax.step(battle, state), state

        return jax.lax.scan(tick, swjax.init(battle, seed), length=HISTORY_TICKS)[1]

    return jax.vmap(of_seed)(seeds)


def history(battle):
    """The state before each tick, [seed, tick, ...], for 16 seeds, as a user would compute it."""
    return jax.device_get(_history(battle, jnp.arange(16)))


def fingerprints_by_own_scan(battle, ticks):
    """Of three seeds, under a user's own jit, vmap and scan."""

    def fight(seed):
        def tick(state, _):
            return swjax.step(battle, state), None

        return jax.lax.scan(tick, swjax.init(battle, seed), length=ticks)[0]

    return swjax.fingerprint(battle, jax.jit(jax.vmap(fight))(jnp.arange(3)))


def assert_share(happened, chance, allowance=0.0):
    """Within four standard errors of an exact chance."""
    tolerance = 4 * np.sqrt(chance * (1 - chance) / np.size(happened)) + allowance
    assert abs(float(np.mean(happened)) - chance) <= tolerance


def assert_mean(values, exact, allowance=0.0):
    """Within four standard errors of an exact mean."""
    values = np.asarray(values, float)
    assert abs(values.mean() - exact) <= 4 * values.std(ddof=1) / np.sqrt(values.size) + allowance


def assert_same_battle(first, second):
    assert jax.tree.structure(first) == jax.tree.structure(second)
    np.testing.assert_equal(*(jax.device_get(jax.tree.leaves(each)) for each in (first, second)))


def float32_operations(jaxpr, caller=None):
    """Each operation's name, and the functions that it was called through."""
    for equation in jaxpr.eqns:
        name, inner = equation.primitive.name, list(core.jaxprs_in_params(equation.params))
        stack = caller or [frame.function_name for frame in equation.source_info.traceback.frames]
        for part in inner:  # jax.numpy shares a trace, and its tracebacks, between callers
            yield from float32_operations(
                part, None if name in ("cond", "custom_vjp_call") else stack
            )
        if not inner and any(output.aval.dtype == jnp.float32 for output in equation.outvars):
            yield name, stack


def assert_only_safe_float32(battle, monkeypatch):
    """Devices round a chain of float32 operations differently. Only a lone product is safe."""
    safe = {
        "mul", "min", "max", "round", "select_n", "convert_element_type", "broadcast_in_dim",
        "reshape", "squeeze", "slice", "rev", "take", "settle", "stop_gradient", "concatenate",
        "reduce_max", "pad", "stack", "bitcast_convert_type",
    }  # fmt: skip
    # The bound decides nothing, and the others only add up the log-chance.
    exempt = ("_bounds", "under_bound", "highest_words", "_plainest", "_score", "apply")
    monkeypatch.setattr(worklist._visit_p, "bind", worklist._visit_all, raising=False)
    afresh = functools.partial(swjax.engine.tick.tick.__wrapped__)  # or JAX reuses its last trace
    tick = jax.make_jaxpr(afresh)(battle, swjax.init(battle, 0))
    operations = list(float32_operations(tick.jaxpr.replace(eqns=tick.jaxpr.eqns[:-2])))
    assert len(operations) > 100
    for name, stack in operations:
        assert name in safe or any(each.endswith(exempt) for each in stack), (name, stack[:20])
