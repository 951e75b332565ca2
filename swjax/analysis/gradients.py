"""`gradient`: how an expected outcome changes with each parameter, and how surely."""

import dataclasses
import functools
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from swjax.analysis.nudging import Floats, block_size
from swjax.analysis.parameters import DEFAULT_STEP, Method, Parameter, select_parameters
from swjax.analysis.quantities import Of, Quantities
from swjax.analysis.sensitivity import joint_sensitivity, sensitivity
from swjax.engine.battle import Battle
from swjax.ensemble.progress import show_progress
from swjax.scenario.errors import InputError
from swjax.scenario.loading import File, as_battle
from swjax.scenario.seeds import Seeds, read_seeds
from swjax.scenario.source import ScenarioSource, source_of

DEFAULT_SEEDS = 512


@dataclasses.dataclass(frozen=True)
class Gradient:
    """The derivative of an expected outcome by one parameter, in the parameter's own unit."""

    path: str
    value: float
    gradient: float
    stderr: float
    method: Method
    step: float  # a typical change, by default a tenth of the value
    informative: bool
    note: str  # why it is not informative

    @property
    def effect(self) -> float:
        """The change in the outcome for one step, which can be compared between parameters."""
        return self.gradient * self.step


def gradient(
    battle: Battle | File,
    of: Of,
    wrt: str | Sequence[str] | None = None,
    seeds: Seeds = DEFAULT_SEEDS,
    *,
    step: float = DEFAULT_STEP,
    use_score: bool = True,
    together: int = 1,
    chunk: int | None = None,
    progress: bool = True,
) -> list[Gradient]:
    """Differentiate an outcome by dotted paths or patterns, or by every parameter.

    The parameters come ranked by the effect that they surely have: its size less two standard
    errors. Without `use_score`, all take differences. So they do with `together` over 1, where
    that many share each pair of runs; the slopes are then averaged over the others' nudges.
    """
    source, numbers = source_of(as_battle(battle)), read_several_seeds(seeds)
    quantities = Quantities.of([of], list(source.scenario.sides))
    if together < 1:
        raise InputError(f"together: must be 1 or more, not {together}")
    if len(numbers) < (least := 2 * block_size(together)):
        raise InputError(f"seeds: {together} parameters together need at least {least}")
    estimate = (
        functools.partial(joint_sensitivity, together=together) if together > 1 else sensitivity
    )
    with show_progress(progress) as meter:
        meter.begin("Finding each parameter's route")
        source, parameters = held_parameters(source, wrt, step, use_score and together == 1)
        found = estimate(
            source,
            parameters,
            numbers,
            quantities.read,
            meter,
            measures=quantities.measures,
            chunk=chunk,
        )
    if not np.isfinite(found.values).all():
        raise InputError(
            "the outcome is NaN or infinite in some runs; make it finite in every state"
        )
    gradients = [
        _summed_up(each, found.values[:, 0], found.terms[:, 0, at], found.scores[:, at])
        for at, each in enumerate(parameters)
    ]
    return sorted(gradients, key=_rank)


def read_several_seeds(seeds: Seeds) -> NDArray[np.uint32]:
    """Seeds enough for a standard error."""
    numbers = read_seeds(seeds)
    if len(numbers) < 2:
        raise InputError("seeds: a standard error needs at least 2")
    return numbers


def held_parameters(
    source: ScenarioSource, wrt: str | Sequence[str] | None, step: float, use_score: bool
) -> tuple[ScenarioSource, list[Parameter]]:
    """The parameters, and the scenario with any uncertain one that was named held at its median."""
    wanted = [wrt] if isinstance(wrt, str) else wrt
    held = source.edited(
        {p: source.number(p)[0] for p in wanted or () if p in source.uncertainty.paths}
    )
    return held, select_parameters(held, wanted, step, use_score)


def _summed_up(parameter: Parameter, values: Floats, terms: Floats, scores: Floats) -> Gradient:
    note = _doubt(parameter, values, terms, scores)
    return Gradient(
        path=parameter.path,
        value=parameter.value,
        gradient=float(terms.mean()),
        stderr=_standard_error(terms),
        method=parameter.method,
        step=max(parameter.above - parameter.value, parameter.value - parameter.below),
        informative=not note,
        note=note,
    )


def _standard_error(values: Floats) -> float:
    return float(values.std(ddof=1) / np.sqrt(len(values)))


def _doubt(parameter: Parameter, values: Floats, terms: Floats, scores: Floats) -> str:
    if parameter.method == "unused":
        return "no stage of this battle reads it"
    if parameter.method == "uncertain":
        return "it is an uncertain input; name it in full to hold it at its median"
    if not terms.any():
        return "it changed no run's outcome" if np.ptp(values) else "all runs end alike"
    # A score has mean zero. If the sample's has not, it lacks the rare draws that balance the rest.
    if abs(scores.mean()) > 5 * _standard_error(scores):
        return "it acts through events too rare for these seeds"
    return ""


def _rank(each: Gradient) -> tuple[Any, ...]:
    sure_effect = max(abs(each.effect) - 2 * each.stderr * each.step, 0)
    return not each.informative, -sure_effect, -abs(each.effect)
