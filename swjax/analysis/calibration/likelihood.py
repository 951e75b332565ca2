"""Comparing one recorded battle with the spread of simulated ones.

Amounts are compared as log(1 + x), which is defined at zero counts and makes errors proportional.
A strength is compared as the losses so far. The winner stays 0 or 1.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from swjax.analysis.calibration.observations import Observation
from swjax.analysis.nudging import Floats
from swjax.analysis.quantities import Quantities
from swjax.ensemble.segment import Report

_OWN_SHARE = 0.25  # of model error's variance that points of one series do not have in common
_UPSETS_PER_MODEL_ERROR = 1 / 3  # the chance that the model names the wrong winner


class Misfit(NamedTuple):
    """A negative log-likelihood, with its slope and curvature in the simulated means."""

    loss: float
    slope: Floats
    curvature: Floats


class Likelihood:
    """`model_error` is the standard deviation, in logs, by which the model may miss any amount."""

    def __init__(
        self, observations: Sequence[Observation], sides: Sequence[str], model_error: float
    ) -> None:
        self.observations, self._sides = observations, tuple(sides)
        names = np.array([each.name for each in observations])
        self.is_winner: NDArray[np.bool_] = np.char.startswith(names, "wins.")
        shared = (1 - _OWN_SHARE) * np.equal.outer(names, names) + _OWN_SHARE * np.eye(len(names))
        self._model_covariance = model_error**2 * shared * ~self.is_winner
        self._upset_chance = min(_UPSETS_PER_MODEL_ERROR * model_error, 0.5)
        recorded = self._possible_records(4096, np.random.default_rng(0))
        self._target, self._record_variance = recorded.mean(0), recorded.var(0)

    def read(self, reports: Report) -> list[Any]:
        """The scaled value of each observed outcome, by run."""
        return [scaled(each, self._amount(each, reports)) for each in self.observations]

    def _amount(self, observation: Observation, reports: Any) -> Any:
        if observation.time_s is None:
            return Quantities((observation.name,), self._sides).read(reports)[0]
        kind, _, side = observation.name.removeprefix("strength_").partition(".")
        series = getattr(reports.outcome.sides.tally, kind)[:, self._sides.index(side)]
        times_s = reports.outcome.sample_times_ms[0] / 1000
        return series @ [
            np.interp(observation.time_s, times_s, unit) for unit in np.eye(len(times_s))
        ]

    def _possible_records(self, count: int, random: np.random.Generator) -> Floats:
        amounts = (
            random.uniform(each.low, each.high, count) + random.normal(0, each.sd, count)
            for each in self.observations
        )
        return np.stack(list(map(scaled, self.observations, amounts)), axis=1)

    def with_model_error(self, values: Floats, random: np.random.Generator) -> Floats:
        """Runs as a real battle might have turned out."""
        errors = random.multivariate_normal(0 * self._target, self._model_covariance, len(values))
        upset = self.is_winner & (random.random(values.shape) < self._upset_chance)
        return np.where(upset, 1 - values, values + errors)

    def residuals(self, values: Floats, random: np.random.Generator) -> Floats:
        """Each run less the record, with every error drawn. The battle that happened has zeros."""
        return self.with_model_error(values, random) - self._possible_records(len(values), random)

    def misfit(self, values: Floats) -> Misfit:
        """A synthetic likelihood (Wood 2010): normal in the amounts, and Bernoulli in the winner.

        The record is one battle, so the covariance is that between runs, not that of their mean.
        """
        runs, amounts = len(values), ~self.is_winner
        spread = np.atleast_2d(np.cov(values.T))
        # Few runs overstate correlations, and can miss a rare count altogether.
        shrinkage = len(spread) / (len(spread) + runs)
        covariance = (1 - shrinkage) * spread + self._model_covariance
        covariance += np.diag(shrinkage * spread.diagonal() + self._record_variance + 0.25 / runs)
        covariance = covariance[np.ix_(amounts, amounts)]

        miss = values.mean(0) - self._target
        curvature = np.zeros_like(spread)
        curvature[np.ix_(amounts, amounts)] = np.linalg.inv(covariance)
        slope = curvature @ miss
        loss = (miss @ slope + np.linalg.slogdet(covariance)[1]) / 2
        for at in np.flatnonzero(self.is_winner):
            trust, wins = 1 - 2 * self._upset_chance, np.clip(values[:, at].sum(), 0, runs)
            chance = self._upset_chance + trust * (wins + 0.5) / (runs + 1)
            loss, slope[at] = loss - np.log(chance), -trust / chance
            curvature[at, at] = slope[at] ** 2
        return Misfit(float(loss), slope, curvature)


def scaled(observation: Observation, amount: Any) -> Any:
    """An amount on the scale on which it is compared."""
    if observation.name.startswith("wins."):
        return amount
    is_strength = observation.time_s is not None
    return np.log1p(np.maximum(observation.at_start - amount if is_strength else amount, 0))


def unscaled(observation: Observation, value: Any) -> Any:
    """The inverse of `scaled`."""
    if observation.name.startswith("wins."):
        return value
    amount = np.maximum(np.expm1(value), 0)
    return amount if observation.time_s is None else np.maximum(observation.at_start - amount, 0)
