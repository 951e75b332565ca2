"""The gradient of every kind of number that a system reads, against differences on other seeds."""

import functools

import jax
import jax.numpy as jnp
import numpy as np
import pytest
import yaml
from scipy import stats

import swjax
from swjax.ensemble.batch import Batch
from swjax.scenario.numbers import domain_at
from swjax.scenario.source import source_of
from tests.analysis import test_every_gradient as direct_fire
from tests.arms.arena import DRILLS
from tests.keys import SYSTEM_PLACES, kind_of

FILE = DRILLS["land"].with_name("system_circumstances.yaml")
CIRCUMSTANCES = yaml.safe_load(FILE.read_text())
CASES = [(name, path) for name, each in CIRCUMSTANCES.items() for path in each["parameters"]]


def test_every_kind_of_number_has_its_circumstances():
    kinds = {k for k, places in SYSTEM_PLACES.items() if domain_at(tuple(places[0][1].split(".")))}
    assert kinds == {kind_of(path) for _, path in CASES}


def columns(state):
    sides = state.sides
    units, tracks, rounds = sides.units, sides.tracks, sides.traces.rounds
    return [
        units.men, units.immobile, units.suppression, units.fine_x // 256, units.fine_y // 256,
        units.fuel_cm % 2**28 // 64, sum(units.rounds), units.fired_ms.clip(0),
        units.mission.launched, units.sortie.altitude_cm, units.sortie.due_ms, units.sortie.flown,
        units.stores.kg, units.stalled_until_ms, units.discipline.ordered_ms,
        sides.contacts.seen_ms.clip(0), sides.contacts.shared_ms.clip(0, 10**6),
        tracks.place_error_mm, tracks.measured_ms, rounds.state, rounds.aim_x // 256,
        rounds.aim_y // 256, sides.traces.smoke_m2, sides.traces.work_man_s,
        jnp.array([[state.tick], [state.sky.changes]]),
    ]  # fmt: skip


def total(column, side, state):
    return columns(state)[column][side].sum(dtype=jnp.float32)


OUTCOMES = tuple(functools.partial(total, column, side) for column in range(25) for side in (0, 1))
THRESHOLD = stats.norm.isf(0.005 / 2 / (len(CASES) * len(OUTCOMES)))  # Bonferroni


@functools.cache
def drills():
    return [source_of(swjax.load(each)).arrays() for each in DRILLS.values()]


@pytest.fixture
def few_programs(monkeypatch):
    """Pad to all the drills. Let the small leaves vary by run, and the rasters all or none."""
    align = Batch._align

    def align_widely(batch, like):
        align(batch, [*like, *drills()])
        is_small = np.array([leaf.size < 10**4 for leaf in jax.tree.leaves(batch.battle)])
        varies = is_small | (not is_small[list(batch.varied)].all())
        batch.varied = tuple(np.flatnonzero(varies).tolist())

    monkeypatch.setattr(Batch, "_align", align_widely)


def within(name):
    each = CIRCUMSTANCES[name]
    battle = within(each["like"]) if "like" in each else swjax.load(DRILLS[each["drill"]])
    return battle.set(each.get("changes", {}))


@pytest.mark.slow
@pytest.mark.usefixtures("few_programs")
@pytest.mark.parametrize(("name", "path"), CASES)
def test_the_gradient_agrees_with_independent_differences(name, path):
    source = source_of(within(name))
    direct_fire.assert_agrees(source, path, THRESHOLD, (64, 256, 1024), measures=OUTCOMES, chunk=32)
