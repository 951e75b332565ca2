"""Whatever is done to a valid scenario, it gives finite results or one clear message."""

import copy

import jax
import numpy as np
import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import swjax
from swjax.scenario.source import source_of
from tests.arms.arena import DRILLS, FORMED_DRILL
from tests.battles import SKIRMISH

ODD = [
    None, "", " ", "x", "=1+1", "\x1b[31m", "é.é", True, 0, -1, 1e-9, 0.5, 1, 1e6, 1e12, 1e308,
    2**70, "nan", "inf", "-inf", "1,200", "5..1", "0..1", "unlimited", "0x10", "16:00",
    "1991-02-26", [], {}, [0], [0, 0], [[0, 0]], [[0, 0], [0, 0]], [[0, 0], [0, 0], [0, 0]],
    [None], {"normal": [1, 1]}, {"x": {}},
]  # fmt: skip


def places_in(data, place=()):
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield (*place, key)
            yield from places_in(data[key], (*place, key))


def parent_of(data, place):
    for key in place[:-1]:
        data = data[key]
    return data


def mutate(data, chance):
    places = list(places_in(data))
    place, elsewhere = chance.choice(places), chance.choice(places)
    parent, key = parent_of(data, place), place[-1]
    how = chance.choice(["odd", "odd", "scaled", "scaled", "removed", "borrowed", "renamed"])
    if how == "scaled" and isinstance(parent[key], int | float):
        parent[key] = type(parent[key])(parent[key] * chance.choice([0, -1, 1e-3, 0.5, 2, 30]))
    elif how == "removed":
        del parent[key]
    elif how == "borrowed":
        parent[key] = copy.deepcopy(parent_of(data, elsewhere)[elsewhere[-1]])
    elif how == "renamed" and isinstance(parent, dict):
        parent[str(chance.choice([*ODD, elsewhere[-1]]))] = parent.pop(key)
    else:
        parent[key] = copy.deepcopy(chance.choice(ODD))


def assert_finite(runs):
    assert (runs.ending != "running").all()
    for name in ("duration_s", "lost_men", "rounds_fired", "strength_men", "kills"):
        assert (np.isfinite(runs[name]) & (runs[name] >= 0)).all()
    assert (runs.losses <= runs.start_units.sum("unit_type")).all()


def try_mutants(file, folder, examples, is_to_be_run):
    """Half start from the file as written, and half from it with every default written out."""
    texts, run = (file.read_text(), source_of(swjax.load(file)).to_yaml()), []
    originals = [yaml.load(each, yaml.CSafeLoader) for each in texts]

    @settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(st.randoms(use_true_random=True))
    def check(chance):
        data = copy.deepcopy(chance.choice(originals))
        for _ in range(chance.choice([1, 1, 2])):
            mutate(data, chance)
        path = folder / "mutant.yaml"
        path.write_text(yaml.dump(data, Dumper=yaml.CSafeDumper, sort_keys=False))
        try:
            battle = swjax.load(path)
            assert not any(np.isnan(leaf).any() for leaf in jax.tree.leaves(battle))
            if is_to_be_run(battle):
                assert_finite(swjax.run(battle, 16, chunk=16, progress=False))
                run.append(battle)
        except swjax.InputError as error:
            message = str(error)
        else:
            return
        assert message.startswith(str(path))
        assert len(message) < 600

    check()
    return len(run)


def test_mutants_of_the_skirmish(skirmish, skirmish_runs, tmp_path):
    def shares_its_program(battle):
        alike = jax.tree.map(np.shape, battle) == jax.tree.map(np.shape, skirmish)
        return alike and not battle.source.is_uncertain

    assert try_mutants(SKIRMISH, tmp_path, 120, shares_its_program) > 10


@pytest.mark.full
@pytest.mark.parametrize("file", [*DRILLS.values(), FORMED_DRILL], ids=lambda file: file.stem)
def test_mutants_of_the_drills_load_or_are_refused(file, tmp_path):
    try_mutants(file, tmp_path, 60, lambda _: False)


@pytest.mark.slow
def test_mutants_that_need_programs_of_their_own(tmp_path):
    assert try_mutants(SKIRMISH, tmp_path, 150, lambda _: True) > 20
