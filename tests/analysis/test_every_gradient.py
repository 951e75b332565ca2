"""Every kind of parameter's gradient, against plain differences on other seeds."""

import functools

import jax
import jax.numpy as jnp
import numpy as np
import pytest
import yaml
from scipy import stats

from swjax.analysis.parameters import select_parameters
from swjax.analysis.sensitivity import sensitivity, simulate
from swjax.ensemble.batch import Batch
from swjax.ensemble.progress import show_progress
from swjax.scenario.numbers import domain_at
from swjax.scenario.source import source_of
from tests.battles import SKIRMISH
from tests.keys import PLACES, kind_of

CIRCUMSTANCES = yaml.safe_load(SKIRMISH.with_name("circumstances.yaml").read_text())
PATHS = [path for each in CIRCUMSTANCES.values() for path in each["parameters"]]
NOT_PARAMETERS = {"tick_s", "terrain.cell_m", "terrain.relief.seed", "terrain.size_m.*"}

STEP = 0.15
CURVATURE = 0.05  # allowed for the reference's own bias at that step, beside an exact derivative


def test_every_kind_of_number_has_its_circumstances():
    kinds = {kind for kind, places in PLACES.items() if domain_at(tuple(places[0][0].split(".")))}
    assert kinds - NOT_PARAMETERS == set(map(kind_of, PATHS))


def columns(state):
    units, contacts = state.sides.units, state.sides.contacts
    return [
        units.men, units.men == 0, units.immobile, units.disarmed, units.suppression, units.shock,
        units.fine_x // 256, units.fine_y // 256, units.z_cm, units.fuel_cm % 2**28 // 64,
        sum(units.rounds), units.rounds[0], units.target >= 0, units.ready_ms, sum(units.loaded_ms),
        units.sighting >= 0, contacts.seen_ms >= 0, contacts.seen_ms.clip(0), contacts.firing,
        contacts.shared_ms.clip(0, 10**6), units.morale, units.morale == 3, units.morale == 4,
        jnp.array([[state.tick], [state.winner]]),
    ]  # fmt: skip


def total(column, side, state):
    return columns(state)[column][side].sum(dtype=jnp.float32)


OUTCOMES = tuple(functools.partial(total, column, side) for column in range(24) for side in (0, 1))
THRESHOLD = stats.norm.isf(0.005 / 2 / (len(PATHS) * len(OUTCOMES)))  # Bonferroni


def read(reports):
    return list(reports.measures.T)


@pytest.fixture
def few_programs(monkeypatch):
    """Let every leaf but the largest vary by run, so that each batch needs no new program."""
    align = Batch._align

    def align_widely(batch, like):
        align(batch, like)
        leaves = enumerate(jax.tree.leaves(batch.battle))
        batch.varied = tuple(at for at, leaf in leaves if leaf.size < 10**5 or at in batch.varied)

    monkeypatch.setattr(Batch, "_align", align_widely)


def mean_and_error(terms):
    return terms.mean(0), terms.std(0, ddof=1) / len(terms) ** 0.5


def reference(source, parameter, seeds, meter, **how):
    points = [{parameter.path: end} for end in (parameter.below, parameter.above)]
    below, above = np.split(simulate(Batch(source, seeds, points), read, meter, **how)[0], 2)
    return mean_and_error((above - below) / (parameter.above - parameter.below))


def within(battle, name):
    each = CIRCUMSTANCES[name]
    return (within(battle, each["like"]) if "like" in each else battle).set(each["changes"])


@pytest.mark.slow
@pytest.mark.usefixtures("few_programs")
@pytest.mark.parametrize(
    ("name", "path"),
    [(n, path) for n, each in CIRCUMSTANCES.items() for path in each["parameters"]],
)
def test_the_gradient_agrees_with_independent_differences(skirmish, name, path):
    source = source_of(within(skirmish, name))
    assert_agrees(source, path, THRESHOLD, (128, 512, 2048, 8192), measures=OUTCOMES, chunk=128)


def assert_agrees(source, path, threshold, counts, **how):
    """Seeds are added until some outcome's reference is over five standard errors."""
    (parameter,) = select_parameters(source, [path], STEP)
    with show_progress(False) as meter:
        for count in counts:
            seeds = np.arange(count, dtype=np.uint32)
            expected, its_error = reference(source, parameter, seeds + 10**6, meter, **how)
            if (plain := abs(expected) > 5 * its_error).any():
                break
        assert plain.any()
        found = sensitivity(source, [parameter], seeds, read, meter, **how)
    gradient, error = mean_and_error(found.terms[:, :, 0])
    allowance = (CURVATURE if parameter.method == "score" else 1e-4) * abs(expected)
    assert (abs(gradient - expected) <= threshold * np.hypot(error, its_error) + allowance)[
        plain
    ].all()
    assert (gradient * np.sign(expected) > error)[plain].any()  # a zero would not pass
