"""The posterior, by approximate Bayesian computation round the best fit, and checks on it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import linalg

from swjax.analysis.calibration.likelihood import Likelihood, unscaled
from swjax.analysis.calibration.problem import Problem
from swjax.analysis.calibration.search import Step
from swjax.analysis.nudging import Floats

SAMPLE_SIZE = 1000
CHECK_RUNS = 1024

_KEPT_SHARE = 0.25
_UNDETERMINED_SD = 0.7  # as a share of the prior's


def sample_posterior(
    problem: Problem, best: Step, draws: int, random: np.random.Generator
) -> Floats:
    """Deviates, [sample, parameter].

    Parameters are drawn from twice the width that the search suggests, and each fights one battle.
    Those whose battles come nearest to the record are kept, moved by a local regression to where
    they would have matched it (Beaumont, Zhang and Balding 2002), and weighted back to the prior.
    This assumes no shape for the spread between runs.
    """
    precision = np.eye(len(best.deviates)) + best.information / 4
    proposed = random.multivariate_normal(best.deviates, np.linalg.inv(precision), draws)
    residuals = _residuals(problem, problem.simulate(proposed, problem.fresh_seeds(draws)), random)

    # Nearness counts only as far as it tells of the parameters (Fearnhead and Prangle 2012).
    clues = residuals @ _slopes(residuals, proposed)
    unexplained = np.atleast_2d(np.cov((proposed - clues).T))
    kept = np.argsort(_squared_lengths(clues, unexplained))[: round(_KEPT_SHARE * draws)]
    adjusted = proposed[kept] - clues[kept] @ _slopes(clues[kept], proposed[kept])

    log_weights = (
        _squared_lengths(adjusted - best.deviates, np.linalg.inv(precision))
        - np.square(adjusted).sum(1)
    ) / 2
    weights = np.exp(log_weights - log_weights.max())
    weights = np.minimum(weights, weights.mean() * len(weights) ** 0.5)  # Ionides's truncation
    picks = np.searchsorted(
        weights.cumsum(), (np.arange(SAMPLE_SIZE) + 0.5) / SAMPLE_SIZE * weights.sum()
    )
    return np.asarray(adjusted[random.permutation(picks)])


def _residuals(problem: Problem, outcomes: list[Floats], random: np.random.Generator) -> Floats:
    pairs = zip(problem.cases, outcomes, strict=True)
    return np.hstack([case.likelihood.residuals(each, random) for case, each in pairs])


def _slopes(causes: Floats, effects: Floats) -> Floats:
    """Of a linear regression, with a slight ridge for causes that are constant or alike."""
    scale = causes.std(0) + 1e-9
    standard = (causes - causes.mean(0)) / scale
    gram = standard.T @ standard + np.eye(len(scale))
    return np.asarray(
        np.linalg.solve(gram, standard.T @ (effects - effects.mean(0))) / scale[:, None]
    )


def _squared_lengths(rows: Floats, covariance: ArrayLike) -> Floats:
    return np.asarray((rows * linalg.solve(covariance, rows.T).T).sum(1))


class Direction(NamedTuple):
    """A combination of parameters, in prior standard deviations, that the records leave open."""

    weights: dict[str, float]
    remaining_share: float  # of the prior's spread

    @property
    def formula(self) -> str:
        return " ".join(f"{weight:+.2f} {path}" for path, weight in self.weights.items())


def undetermined(paths: list[str], sample: Floats) -> list[Direction]:
    """The axes of the posterior that are nearly as wide as the prior, widest first."""
    variances, axes = np.linalg.eigh(np.atleast_2d(np.cov(sample.T)))
    directions = []
    for variance, axis in zip(variances[::-1], axes.T[::-1], strict=True):
        axis = axis * np.sign(axis[abs(axis).argmax()])
        weights = {
            path: float(w)
            for path, w in zip(paths, axis, strict=True)
            if abs(w) >= 0.25 * abs(axis).max()
        }
        if variance > _UNDETERMINED_SD**2:
            directions.append(Direction(weights, float(variance**0.5)))
    return directions


class Check(NamedTuple):
    """An observation beside fresh battles fought with the posterior, model error included."""

    battle: str
    outcome: str
    recorded: tuple[float, float]
    predicted: tuple[float, float, float]  # the mean, and the span of 90% of battles
    tail_chance: float  # of a battle at least as far out as the record


def check_fit(
    problem: Problem, sample: Floats, random: np.random.Generator
) -> tuple[list[Check], float]:
    """Each observation's check, and the tail chance of all of them together."""
    outcomes = problem.simulate(
        np.resize(sample, (CHECK_RUNS, sample.shape[1])), problem.fresh_seeds(CHECK_RUNS)
    )
    residuals = _residuals(problem, outcomes, random)
    covariance = np.atleast_2d(np.cov(residuals.T)) + 0.25 / CHECK_RUNS * np.eye(residuals.shape[1])
    centre = residuals.mean(0)
    further = (
        _squared_lengths(residuals - centre, covariance)
        >= _squared_lengths(centre[None], covariance) - 1e-9
    )
    checks = [
        check
        for case, each in zip(problem.cases, outcomes, strict=True)
        for check in _checks(case.name, case.likelihood, each, random)
    ]
    return checks, float(further.mean())


def _checks(
    battle: str, likelihood: Likelihood, outcomes: Floats, random: np.random.Generator
) -> Iterator[Check]:
    predicted, residuals = (
        likelihood.with_model_error(outcomes, random),
        likelihood.residuals(outcomes, random),
    )
    for at, observation in enumerate(likelihood.observations):
        amounts = unscaled(observation, predicted[:, at])
        low, high = np.quantile(amounts, [0.05, 0.95]).tolist()
        one_side = min((residuals[:, at] <= 1e-9).mean(), (residuals[:, at] >= -1e-9).mean())
        tail_chance = one_side if likelihood.is_winner[at] else min(2 * one_side, 1)
        recorded = (observation.low, observation.high)
        yield Check(
            battle,
            observation.label,
            recorded,
            (float(amounts.mean()), low, high),
            float(tail_chance),
        )
