"""A calibration's parameters and battles.

Each parameter is handled as a *deviate*: the standard normal value with the same quantile in its
prior. So the prior is a unit normal, and no deviate lies outside the bounds.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import special

from swjax.analysis.calibration.journal import Journal
from swjax.analysis.calibration.likelihood import Likelihood
from swjax.analysis.calibration.observations import read_observations
from swjax.analysis.nudging import Floats
from swjax.ensemble.batch import Batch, Positions
from swjax.ensemble.progress import Meter
from swjax.ensemble.running import execute
from swjax.ensemble.segment import Report
from swjax.scenario.distributions import Distribution, read_distribution
from swjax.scenario.errors import InputError
from swjax.scenario.source import ScenarioSource
from swjax.scenario.uncertainty import Columns

_GOLDEN = 0x9E3779B9  # its multiples spread evenly over the seeds


class Case(NamedTuple):
    """One battle, its record, and those of the parameters that it has."""

    name: str
    source: ScenarioSource
    likelihood: Likelihood
    paths: list[str]
    seed_offset: np.uint32  # so that like battles have independent luck, as the real ones had


class Problem:
    """It hands out fresh seeds, and counts the runs spent."""

    def __init__(
        self,
        sources: Sequence[ScenarioSource],
        observations: Sequence[Any],
        priors: Mapping[str, Any],
        model_error: float,
        meter: Meter,
        chunk: int | None = None,
        first_seed: int = 0,
        most_runs: int = 0,
    ) -> None:
        if not priors:
            raise InputError("name at least one parameter to fit, with its bounds or its prior")
        if not 0 <= model_error <= 10:
            raise InputError(f"model_error: must be from 0 to 10, not {model_error}")
        self.meter, self._chunk, self._next_seed, self.runs_spent = meter, chunk, first_seed, 0
        self._most_runs, self.journal = most_runs, Journal(None)
        found = {path: _prior(sources, path, written) for path, written in priors.items()}
        self.priors = {path: prior for path, (prior, _) in found.items()}
        self.cases: list[Case] = []
        for at, (source, given) in enumerate(zip(sources, observations, strict=True)):
            own = {path: prior for path, (prior, users) in found.items() if at in users}
            if not own:
                raise InputError(f"{source.name}: has none of the parameters; leave it out")
            spread = source.edited({path: prior.as_data() for path, prior in own.items()})
            likelihood = Likelihood(
                read_observations(given, spread), list(source.scenario.sides), model_error
            )
            source = source.edited({path: prior.quantile(0.5) for path, prior in own.items()})
            is_namesake = sum(each.name == source.name for each in sources) > 1
            name = f"{source.name}_{at + 1}" if is_namesake else source.name
            self.cases.append(
                Case(name, source, likelihood, list(own), np.uint32(at * _GOLDEN % 2**32))
            )

    def values(self, deviates: Floats) -> Columns:
        """The parameters at some deviates, [..., parameter]."""
        shares = np.moveaxis(special.ndtr(np.clip(deviates, -4.5, 4.5)), -1, 0)
        return {
            p: prior.quantile(s) for (p, prior), s in zip(self.priors.items(), shares, strict=True)
        }

    def fresh_seeds(self, count: int) -> NDArray[np.uint32]:
        self._next_seed += count
        return np.arange(self._next_seed - count, self._next_seed, dtype=np.uint32)

    def simulate(self, deviates: Floats, seeds: NDArray[np.uint32]) -> list[Floats]:
        """For each battle, the observed outcomes of one run at each row of deviates."""
        values, outcomes = self.values(deviates), []
        for case in self.cases:
            columns = {path: values[path] for path in case.paths}
            outcomes.append(self._outcomes(case, seeds + case.seed_offset, columns))
            self.runs_spent += len(seeds)
        return outcomes

    def _outcomes(self, case: Case, seeds: NDArray[np.uint32], columns: Columns) -> Floats:
        def simulate(lacking: Positions, keep: Callable[..., None]) -> None:
            def collect(positions: Positions, reports: Report) -> None:
                keep(positions, np.stack(case.likelihood.read(reports), axis=1))

            batch = Batch(case.source, seeds, columns=columns)
            execute(
                batch, collect, self.meter, None, self._chunk, self._most_runs, positions=lacking
            )

        return self.journal.outcomes([seeds, *columns.values()], simulate)

    def loss(self, deviates: Floats, seeds: NDArray[np.uint32]) -> float:
        """The negative log posterior, up to a constant."""
        outcomes = self.simulate(np.tile(deviates, (len(seeds), 1)), seeds)
        misfits = (
            case.likelihood.misfit(each) for case, each in zip(self.cases, outcomes, strict=True)
        )
        return float(deviates @ deviates / 2 + sum(each.loss for each in misfits))


def _prior(
    sources: Sequence[ScenarioSource], path: str, written: Any
) -> tuple[Distribution, list[int]]:
    """A parameter's prior, and the battles that have it."""
    users, refusals = [], []
    for at, source in enumerate(sources):
        try:
            value, domain = source.number(path)
            if math.isfinite(value):  # refused for an entry that no group uses
                source.edited({path: value})
            users.append(at)
        except InputError as error:
            refusals.append(error)
    if not users:
        raise refusals[0]
    with sources[users[0]].about_paths():
        prior = read_distribution(written, domain, (path,))
    for at in users:
        sources[at].build_with({path: prior.as_data()})  # which tries both its ends
    return prior, users
