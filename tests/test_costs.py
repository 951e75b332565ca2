"""No program has grown costlier unnoticed."""

import jax
import pytest

from bench import regression
from tests import costs


@pytest.mark.full
@pytest.mark.skipif(jax.default_backend() != "cpu", reason="the counts are of the CPU's compiler")
@pytest.mark.parametrize("name", costs.CASES)
def test_compiled_costs_are_within_a_tenth_of_those_stored(name):
    minor = int(costs.VERSION.split(".")[1])
    nearest = min(costs.stored(), key=lambda version: abs(int(version.split(".")[1]) - minor))
    expected = pytest.approx(costs.stored()[nearest][name], rel=0.1)
    assert costs.count(name) == expected, "if this is meant, run python -m tests.costs"


@pytest.mark.parametrize(("rate", "fails"), [(130, False), (84, False), (83, True)])
def test_the_regression_command_fails_above_20_per_cent(rate, fails, monkeypatch):
    monkeypatch.setattr(regression.subprocess, "check_output", lambda *_, **__: b"")
    monkeypatch.setattr(regression.subprocess, "run", lambda *_, **__: None)
    monkeypatch.setattr(
        regression, "rate", lambda tree, *_: rate if tree == regression.ROOT else 100
    )
    monkeypatch.setattr("sys.argv", ["regression", "HEAD", "duel:8"])
    if fails:
        with pytest.raises(SystemExit, match="duel:8 by 20%"):
            regression.main()
    else:
        assert regression.main() is None
