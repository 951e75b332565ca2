"""Finding the best fit, by Gauss-Newton steps on noisy gradients.

Each step nudges all the parameters together, in pairs of runs on common seeds. A regression over
those runs and the earlier ones nearby gives the mean outcomes, their spread and their slopes. The
score is no help here: over a prior's width, differences are far less noisy.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from swjax.analysis.calibration.problem import Problem
from swjax.analysis.nudging import Floats, block_size, nudge_signs

MOST_STEPS = 20
_NUDGE = 0.4  # deviates. Wide differences are less noisy, and the search can bear their bias
_MEMORY = 0.7  # deviates, over which an earlier step's runs lose their weight
_LONGEST_STEP = 1.0  # deviates
_SETTLED_GAIN = 0.3  # in log-likelihood, in each of two steps running


class Step(NamedTuple):
    loss: float  # where the step began
    deviates: Floats  # where it ended
    information: Floats
    runs_spent: int


class _Cloud(NamedTuple):
    centre: Floats
    deviates: Floats  # [run, parameter]
    outcomes: list[Floats]  # for each battle, [run, outcome]


def search(problem: Problem, seeds: int, random: np.random.Generator) -> Iterator[Step]:
    """From the priors' medians, on fresh seeds each time, until steps promise little."""
    count = len(problem.priors)
    pairs = max(seeds, 2 * block_size(count))
    deviates, information, last_gain = np.zeros(count), np.zeros((count, count)), np.inf
    clouds: list[_Cloud] = []
    for number in range(1, MOST_STEPS + 1):
        problem.meter.stage = f"Fitting, step {number}"
        nudges = _NUDGE * nudge_signs(pairs, count, random)
        points = deviates + np.vstack([nudges, -nudges])
        outcomes = problem.simulate(points, np.tile(problem.fresh_seeds(pairs), 2))
        clouds.append(_Cloud(deviates, points, outcomes))

        loss, gradient, information = _expand(problem, clouds, information)
        curvature = information + np.eye(count)
        step = _within_reach(curvature, gradient)
        deviates, gain = deviates + step, float(step @ curvature @ step / 2)
        yield Step(loss, deviates, information, problem.runs_spent)
        if max(gain, last_gain) < _SETTLED_GAIN:
            return
        last_gain = gain


def _expand(problem: Problem, clouds: list[_Cloud], known: Floats) -> tuple[float, Floats, Floats]:
    """At the last cloud: the loss, its gradient, and the information that the records give."""
    here = clouds[-1].centre
    # Earlier runs count for less the further off they are, in the prior and in their outcomes.
    away = np.array([each.centre - here for each in clouds])
    distance2 = (away @ (np.eye(len(here)) + known / 8) * away).sum(1)
    runs = len(clouds[-1].deviates)
    root_weights = np.repeat(np.exp(-distance2 / (4 * _MEMORY**2)), runs)[:, None]
    offsets = np.vstack([each.deviates - here for each in clouds])
    regression = np.linalg.pinv(root_weights * np.insert(offsets, 0, 1, axis=1))

    loss, gradient, information = float(here @ here / 2), here.copy(), np.zeros_like(known)
    for at, case in enumerate(problem.cases):
        outcomes = np.vstack([each.outcomes[at] for each in clouds])
        means, *rows = regression @ (root_weights * outcomes)
        slopes = np.array(rows) * np.isin(list(problem.priors), case.paths)[:, None]
        unnudged = (outcomes - offsets @ slopes)[-runs:]
        misfit = case.likelihood.misfit(unnudged - unnudged.mean(0) + means)
        loss, gradient = loss + misfit.loss, gradient + slopes @ misfit.slope
        information += slopes @ misfit.curvature @ slopes.T
    return loss, gradient, information


def _within_reach(curvature: Floats, gradient: Floats) -> Floats:
    """Levenberg's damping, raised until the step is short enough to trust."""
    damping = 0.0
    while True:
        step = -np.linalg.solve(curvature + damping * np.eye(len(gradient)), gradient)
        if not abs(step).max() > _LONGEST_STEP:
            return step.astype(np.float64)
        damping = 1.5 * damping + 0.25
