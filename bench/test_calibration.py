"""The runs that a six-parameter fit takes, beside CMA-ES and Nelder-Mead on the same loss."""

import itertools
import math

import cma
import numpy as np
import pytest
from numpy.random import default_rng
from scipy import optimize

import swjax
from swjax.analysis.calibration.fitting import DEFAULT_MODEL_ERROR, DEFAULT_SEEDS
from swjax.analysis.calibration.problem import Problem
from swjax.analysis.calibration.search import search
from swjax.ensemble.progress import show_progress
from swjax.scenario.source import source_of

PLANTED = {
    "model.detection.search_time_s": 1.8,
    "model.detection.cycles_to_acquire": 1.5,
    "model.fire.aim_error_mrad": 3.0,
    "model.fire.lead_error_share": 0.6,
    "model.morale.shake_per_min": 0.5,
    "model.morale.loss_weight": 0.7,
}  # as multiples of the defaults
HISTORY = {"winner": "us", "losses.us": 0, "lost_vehicles.iraq": "71..83", "duration_s": 23 * 60}

FRESH_SEEDS = np.arange(256, dtype="u4") + 10**7
RIVAL_SEEDS = (8, 32)  # common to every evaluation; each rival is credited with its better
BUDGET = 3  # times the runs that swjax took
TRIALS = 3
TOLERANCE = 0.3


def planted_record(battle):
    truth = battle.set({path: factor * battle.get(path) for path, factor in PLANTED.items()})
    run = swjax.run(truth, range(10**6, 10**6 + 64), progress=False).isel(seed=0)
    strength = run.strength_units.sel(side="iraq", time=[360, 540, 720]).to_series().to_dict()
    return {
        "winner": run.winner.item(),
        "duration_s": float(run.duration_s),
        "strength_units.iraq": strength,
        **{f"losses.{side}": int(run.losses.sel(side=side)) for side in ("us", "iraq")},
    }


class FinishedError(Exception):
    """Stops a rival, whether it has arrived or spent its budget."""


def rival_runs(minimise, problem, seeds, target, budget, trial):
    """The runs spent until the best point so far reaches the target on fresh seeds."""
    losses, common = [], problem.fresh_seeds(seeds)

    def loss(deviates):
        if (len(losses) + 1) * seeds > budget:
            raise FinishedError(math.inf)
        losses.append(problem.loss(np.array(deviates), common))
        if losses[-1] == min(losses) and problem.loss(np.array(deviates), FRESH_SEEDS) <= target:
            raise FinishedError(len(losses) * seeds)
        return losses[-1]

    try:
        minimise(loss, np.zeros(len(PLANTED)), budget, trial)
    except FinishedError as finish:
        return finish.args[0]
    return math.inf


def cma_es(loss, start, evaluations, trial):
    cma.CMAEvolutionStrategy(start, 0.7, {"seed": trial + 1, "verbose": -9}).optimize(
        loss, maxfun=evaluations
    )


def nelder_mead(loss, start, evaluations, _):
    simplex = np.vstack([start, start + 0.7 * np.eye(len(start))])
    options = {"initial_simplex": simplex, "maxfev": evaluations, "adaptive": True}
    optimize.minimize(loss, start, method="Nelder-Mead", options=options)


def runs_to_reach(target, problem, path):
    reached = (spent for spent, at in path if problem.loss(at, FRESH_SEEDS) <= target)
    return next(reached, math.inf)


def race(problem):
    """To the median loss at which swjax's search stops, plus the tolerance at which it stops."""
    paths = []
    for trial in range(TRIALS):
        before, steps = problem.runs_spent, search(problem, DEFAULT_SEEDS, default_rng(trial))
        paths.append([(step.runs_spent - before, step.deviates) for step in steps])
    final = float(np.median([problem.loss(path[-1][1], FRESH_SEEDS) for path in paths]))
    target, whole = final + TOLERANCE, int(np.median([path[-1][0] for path in paths]))
    runs = {"swjax": [runs_to_reach(target, problem, path) for path in paths]}
    for rival, seeds in itertools.product((cma_es, nelder_mead), RIVAL_SEEDS):
        runs[f"{rival.__name__}.{seeds}_seeds"] = [
            rival_runs(rival, problem, seeds, target, BUDGET * whole, trial)
            for trial in range(TRIALS)
        ]
    return {
        "starting_loss": problem.loss(np.zeros(len(PLANTED)), FRESH_SEEDS),
        "loss": final,
        "runs_until_it_stops": whole,
        **{
            name: [f"over {BUDGET * whole}" if each == math.inf else each for each in sorted(spent)]
            for name, spent in runs.items()
        },
    }


@pytest.mark.parametrize("kind", ["history", "planted"])
def test_runs_to_a_fit(benchmark, record, kind):
    battle = swjax.load("73_easting")
    priors = {path: {"log_normal": [battle.get(path), 2]} for path in PLANTED}
    observed = HISTORY if kind == "history" else planted_record(battle)
    with show_progress(False) as meter:
        problem = Problem([source_of(battle)], [observed], priors, DEFAULT_MODEL_ERROR, meter)
        record(**benchmark.pedantic(race, (problem,)))
