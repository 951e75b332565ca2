"""A seed is a battle, however it is run."""

import jax
import jax.numpy as jnp
import numpy as np
import pytest
import yaml

import swjax
from swjax.engine import search
from swjax.kernels import grid, pairwise
from swjax.scenario import padding
from tests.battles import (
    SKIRMISH,
    assert_only_safe_float32,
    fingerprints,
    history,
    reverse_sides_and_groups,
)


@pytest.fixture(scope="module")
def expected(skirmish_runs):
    return skirmish_runs.fingerprint.values.tolist()


def test_seeds_differ(expected):
    assert len(set(expected)) == len(expected)


def test_order_of_seeds(skirmish, expected):
    seeds = np.random.default_rng(0).permutation(64)[:23]
    assert fingerprints(skirmish, seeds) == [expected[seed] for seed in seeds]


def test_culling_off(skirmish, expected):
    assert fingerprints(skirmish.set({"engine.culling": False}), 64) == expected


def test_a_users_own_vmap_and_scan_with_64_bit_mode_off(skirmish, expected):
    assert not jax.config.jax_enable_x64
    final = jax.tree.map(lambda leaf: leaf[:, -1], history(skirmish))
    assert swjax.fingerprint(skirmish, final) == expected[:16]


@pytest.mark.full
def test_one_seed_alone_with_64_bit_mode_on(skirmish, expected):
    with jax.enable_x64(True):
        state = swjax.init(skirmish, 5)
        while not state.finished:
            state = swjax.step(skirmish, state)
        assert swjax.fingerprint(skirmish, state) == expected[5]


def test_a_finished_state_steps_to_itself(skirmish):
    states = history(skirmish)
    for leaf in jax.tree.leaves(states):
        finished = states.finished[:, :-1]
        np.testing.assert_array_equal(leaf[:, 1:][finished], leaf[:, :-1][finished])
    assert finished[:, -1].all()


def test_order_of_sides_and_groups(expected):
    data = yaml.load(SKIRMISH.read_text(), yaml.BaseLoader)
    reverse_sides_and_groups(data)
    assert fingerprints(swjax.load(data), 64) == expected


@pytest.mark.full
def test_padding_binning_and_the_search_bound_decide_nothing(skirmish, expected, monkeypatch):
    """With slots enough to be sorted, wider tables, another chunk, and every pair worked out."""

    def without_a_reach(*arguments, observer_bounds=search.observer_bounds):
        bound, reach = observer_bounds(*arguments)
        return bound, jnp.full_like(reach, grid.UNLIMITED_REACH)

    monkeypatch.setattr(padding, "slots", lambda _: grid.MOST_SLOTS_UNSORTED + grid.TILE)
    monkeypatch.setattr(padding, "table_rows", lambda count, least=4: count and 32)
    monkeypatch.setattr(search, "under_bound", lambda *_: True)
    monkeypatch.setattr(search, "_sieve", lambda *arguments, sieve=search._sieve: sieve(*arguments))
    monkeypatch.setattr(pairwise, "narrowed", lambda pairs, *_: pairs)
    monkeypatch.setattr(search, "_is_not_masked", lambda *_: True)
    monkeypatch.setattr(search, "observer_bounds", without_a_reach)
    plain = swjax.load(SKIRMISH)
    assert plain.forces.roster.real.size > skirmish.forces.roster.real.size

    runs = swjax.run(plain, 20, chunk=5, progress=False)
    assert runs.fingerprint.values.tolist() == expected[:20]
    others = [
        {"start_time": "12:00"},
        {"start_time": "23:00", "weather.rain_mm_h": 20},
        {"weather.visibility_m": 500, "model.detection.search_time_s": 2},
        {"model.detection": {"cycles_to_acquire": 0.5, "full_resolution_db": 30, "flash_db": 40}},
    ]
    brute = [swjax.run(plain.set(each), 16, chunk=5, progress=False).fingerprint for each in others]
    monkeypatch.undo()
    for each, found in zip(others, brute, strict=True):
        assert fingerprints(skirmish.set(each)) == found.values.tolist()


def test_what_dead_and_padding_slots_hold_has_no_effect(skirmish):
    """Scramble the weapons, wounds and motion of every absent unit in mid-battle."""
    states = history(skirmish)
    middle = jax.tree.map(lambda leaf: leaf[3, 90], states)
    units = middle.sides.units
    dead, padded = units.men == 0, ~np.asarray(skirmish.forces.roster.real)
    assert (dead & ~padded).any()
    assert not middle.finished
    scrambled = units.replace(
        **{
            key: np.where(dead, 1, getattr(units, key))
            for key in ("ready_ms", "suppression", "leg")
        },
        **{key: np.where(padded, 2_000_000, getattr(units, key)) for key in ("fine_x", "fine_y")},
        rounds=tuple(np.where(dead, 50, left) for left in units.rounds),
        target=np.where(dead, 2, units.target),
    )
    state = middle.with_sides(middle.sides.replace(units=scrambled))
    with jax.enable_x64(True):  # shares the program of the single seed above
        while not state.finished:
            state = swjax.step(skirmish, state)
    undisturbed = jax.tree.map(lambda leaf: leaf[3, -1], states)
    assert state.tick == undisturbed.tick
    for leaf, same in zip(
        *(jax.tree.leaves(s.sides.units) for s in (state, undisturbed)), strict=True
    ):
        np.testing.assert_array_equal(np.asarray(leaf)[~dead], same[~dead])


def test_every_leaf_is_32_bits_and_the_state_has_no_floats(skirmish):
    state = jax.eval_shape(swjax.init, skirmish, 0)
    assert all(leaf.dtype.itemsize <= 4 for leaf in jax.tree.leaves((skirmish, state)))
    assert not any(jnp.issubdtype(leaf.dtype, jnp.floating) for leaf in jax.tree.leaves(state))


def test_no_float32_formula_reaches_the_state(skirmish, monkeypatch):
    assert_only_safe_float32(skirmish, monkeypatch)
