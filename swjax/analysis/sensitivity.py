"""Each run's contribution to the derivative of an expected outcome."""

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from jax import Array
from numpy.typing import NDArray

from swjax.analysis.nudging import Floats, nudge_signs, slope_terms
from swjax.analysis.parameters import Parameter, routes_of
from swjax.engine.state import State
from swjax.ensemble.batch import Batch, Positions
from swjax.ensemble.progress import Meter
from swjax.ensemble.running import execute
from swjax.ensemble.segment import FEATURES, Report, Task
from swjax.scenario.numbers import leaves_of
from swjax.scenario.source import ScenarioSource

Reader = Callable[[Report], list[Any]]  # gives each outcome, by run


class Sensitivity(NamedTuple):
    """The mean of `terms` over runs is the gradient, and their spread gives its standard error."""

    values: Floats  # [run, outcome]
    terms: Floats  # [run, outcome, parameter]
    scores: Floats  # [run, parameter]; zero for a parameter that takes differences


class Simulated(NamedTuple):
    values: Floats  # [run, outcome]
    credit: Floats  # [run, feature, parameter]
    run_s: float


def scoring_task(batch: Batch, parameters: Sequence[Parameter]) -> tuple[tuple[int, ...], Floats]:
    """The leaves to score, and the matrix that sums their elements into parameters.

    All that can be scored are, so that one program serves whichever parameters are asked for.
    """
    if not any(each.method == "score" for each in parameters):
        return (), np.zeros((0, len(parameters)))
    scored = routes_of(batch.battle).scored
    leaves = {place: leaf for place, leaf in leaves_of(batch.battle).items() if place in scored}
    columns = []
    for parameter in parameters:
        marks = {place: np.zeros(leaf.shape) for place, leaf in leaves.items()}
        for place, index in parameter.cells.items() if parameter.method == "score" else ():
            marks[place][index] = 1
        columns.append(np.concatenate([each.ravel() for each in marks.values()]))
    return tuple(batch.index_of[place] for place in leaves), np.stack(columns, axis=1)


def score_terms(values: Any, credit: Any) -> Any:
    """(outcome - its mean) x score, less what the control variates predict of it.

    `values` is [run, outcome] and `credit` [run, feature, parameter], in NumPy or JAX. Each run's
    prediction comes from a ridge regression on all other runs, and so adds no bias. In effect it
    credits an outcome only to the draws that came before it was settled.
    """
    xp, runs = values.__array_namespace__(), len(values)
    centred = (values - values.mean(0, keepdims=True)) * runs / max(runs - 1, 1)
    terms = centred[:, :, None] * credit[:, None, 0]
    controls = credit / (abs(credit).max(0, keepdims=True) + 1e-30)
    gram = xp.einsum("rfp,rgp->pfg", controls, controls) + xp.eye(FEATURES)[None]
    weighted = xp.einsum("pfg,rgp->rfp", xp.linalg.inv(gram), controls)
    fitted = xp.einsum("rfp,fop->rop", weighted, xp.einsum("rfp,rop->fop", controls, terms))
    leverage = (weighted * controls).sum(1)[:, None]
    return (terms - fitted) / (1 - leverage)


def simulate(
    batch: Batch,
    read: Reader,
    meter: Meter,
    *,
    measures: tuple[Callable[[State], Array], ...] = (),
    parameters: Sequence[Parameter] = (),
    chunk: int | None = None,
) -> Simulated:
    """Each run's outcomes, and its credit for each of the parameters."""
    runs = len(batch.seeds)
    scored, projection = scoring_task(batch, parameters) if parameters else ((), np.zeros((0, 0)))
    credit, parts = np.zeros((runs, FEATURES, len(parameters))), []

    def collect(positions: Positions, reports: Report) -> None:
        parts.append((positions, np.stack(read(reports), axis=1)))
        credit[positions] = np.asarray(reports.credit) @ projection

    how_run = execute(batch, collect, meter, Task(scored=scored, measures=measures), chunk)
    positions, values = map(np.concatenate, zip(*parts, strict=True))
    return Simulated(values[np.argsort(positions)].astype(float), credit, float(how_run["run_s"]))


def sensitivity(
    source: ScenarioSource,
    parameters: Sequence[Parameter],
    seeds: NDArray[np.uint32],
    read: Reader,
    meter: Meter,
    *,
    measures: tuple[Callable[[State], Array], ...] = (),
    chunk: int | None = None,
) -> Sensitivity:
    """One pass serves all scored parameters. Each of the others takes two, on the same seeds."""
    run = functools.partial(simulate, read=read, meter=meter, measures=measures, chunk=chunk)
    nudged = [
        (each.path, value)
        for each in parameters
        if each.method == "differences"
        for value in (each.below, each.above)
        if value != each.value
    ]
    points: list[dict[str, float]] = [{path: value} for path, value in nudged]
    is_scored = any(each.method == "score" for each in parameters)
    points += [] if is_scored else [{}]
    if points:
        meter.begin("Building", len(points) * len(seeds))
        batch = Batch(source, seeds, points, report=meter.advance)
        by_point = np.split(run(batch).values, len(points))
    if is_scored:
        values, credit, _ = run(Batch(source, seeds), parameters=parameters)
        terms, scores = score_terms(values, credit), credit[:, 0]
    else:
        values = by_point.pop()
        terms, scores = _no_terms(values, parameters)

    results = dict(zip(nudged, by_point, strict=True)) if nudged else {}
    for at, each in enumerate(parameters):
        if each.method == "differences":
            low, high = (results.get((each.path, end), values) for end in (each.below, each.above))
            terms[:, :, at] = (high - low) / (each.above - each.below)
    return Sensitivity(values, terms, scores)


def joint_sensitivity(
    source: ScenarioSource,
    parameters: Sequence[Parameter],
    seeds: NDArray[np.uint32],
    read: Reader,
    meter: Meter,
    *,
    together: int,
    measures: tuple[Callable[[State], Array], ...] = (),
    chunk: int | None = None,
) -> Sensitivity:
    """Two passes for each group of parameters, all of which are nudged in every run."""
    wanted = [at for at, each in enumerate(parameters) if each.method == "differences"]
    if not wanted:
        return sensitivity(source, parameters, seeds, read, meter, measures=measures, chunk=chunk)
    groups = np.array_split(wanted, math.ceil(len(wanted) / together))
    signs = [nudge_signs(len(seeds), len(each), np.random.default_rng(0)) for each in groups]
    columns = {}
    for number, group in enumerate(groups):
        for at, up in zip(group, signs[number].T > 0, strict=True):
            each = parameters[at]
            column = np.full((len(groups), 2, len(seeds)), each.value)
            column[number] = np.where([up, ~up], each.above, each.below)
            columns[each.path] = column.ravel()
    meter.begin("Building", 2 * len(groups) * len(seeds))
    batch = Batch(source, seeds, [{}] * 2 * len(groups), columns, report=meter.advance)
    values = simulate(batch, read, meter, measures=measures, chunk=chunk).values
    ends = values.reshape(len(groups), 2, len(seeds), -1)

    terms, scores = _no_terms(ends[0, 0], parameters)
    for group, pattern, (high, low) in zip(groups, signs, ends, strict=True):
        widths = [parameters[at].above - parameters[at].below for at in group]
        terms[:, :, group] = slope_terms(pattern, high - low) / widths
    return Sensitivity(values, terms, scores)


def _no_terms(values: Floats, parameters: Sequence[Parameter]) -> tuple[Floats, Floats]:
    return np.zeros((*values.shape, len(parameters))), np.zeros((len(values), len(parameters)))
