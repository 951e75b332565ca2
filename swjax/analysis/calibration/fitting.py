"""`calibrate`, and what it finds."""

import dataclasses
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow.csv as arrow_csv
import yaml

from swjax.analysis.calibration import posterior
from swjax.analysis.calibration.posterior import Check, Direction
from swjax.analysis.calibration.problem import Problem
from swjax.analysis.calibration.search import search
from swjax.analysis.intervals import Estimate
from swjax.engine.battle import Battle
from swjax.ensemble.progress import show_progress
from swjax.ensemble.storage import check_writable, replacing
from swjax.scenario.errors import InputError
from swjax.scenario.loading import File, as_battle
from swjax.scenario.source import source_of

Record = Mapping[str, Any] | File

DEFAULT_MODEL_ERROR = 0.15
DEFAULT_SEEDS = 16
DEFAULT_DRAWS = 4096
FILES = ("overrides.yaml", "posterior.csv", "calibration.json")

_LEAST_TAIL_CHANCE = 0.005


@dataclasses.dataclass(frozen=True)
class Calibration:
    """`battle.set(found.overrides)` is the fitted battle, and `posterior` its uncertainty."""

    estimates: dict[str, Estimate]  # with 90% credible intervals
    posterior: pd.DataFrame
    undetermined: list[Direction]
    checks: list[Check]
    tail_chance: float  # of all the observations together
    trace: pd.DataFrame  # the search, a row a step
    runs: int
    paths_by_battle: dict[str, list[str]]

    @property
    def fits(self) -> bool:
        """False if fresh battles with the fitted values all but never look like the record."""
        return self.tail_chance >= _LEAST_TAIL_CHANCE and all(
            each.tail_chance > 0 for each in self.checks
        )

    @property
    def overrides(self) -> dict[str, float]:
        return {path: each.value for path, each in self.estimates.items()}

    def report(self) -> dict[str, Any]:
        """All but the posterior sample, as plain data."""
        return {
            "fits": self.fits,
            "tail_chance": self.tail_chance,
            "estimates": {path: each._asdict() for path, each in self.estimates.items()},
            "undetermined": [each._asdict() for each in self.undetermined],
            "checks": [each._asdict() for each in self.checks],
            "trace": self.trace.to_dict("records"),
            "runs": self.runs,
            "paths_by_battle": self.paths_by_battle,
        }

    def _repr_html_(self) -> str:
        from swjax.view.tables import calibration_html

        return calibration_html(self)

    def save(self, folder: File, *, overwrite: bool = False) -> None:
        """Write FILES. A battle that lacks some of the parameters gets the first two of its own."""
        overrides, sample, report = FILES
        texts = {report: json.dumps(self.report(), indent=2) + "\n"}
        partial = {
            f"{name}.": paths
            for name, paths in self.paths_by_battle.items()
            if len(paths) < len(self.estimates)
        }
        for prefix, paths in ({"": list(self.estimates)} | partial).items():
            values = {path: self.overrides[path] for path in paths}
            texts[prefix + overrides] = yaml.safe_dump(values, sort_keys=False, allow_unicode=True)
            texts[prefix + sample] = self.posterior[paths].to_csv(index=False, lineterminator="\n")
        check_folder(Path(folder), list(texts), overwrite=overwrite)
        Path(folder).mkdir(exist_ok=True)
        for name, text in texts.items():
            with replacing(Path(folder, name)) as draft:
                draft.write_text(text, encoding="utf-8")


def open_calibration(folder: File) -> Calibration:
    """What `Calibration.save` or `swjax calibrate` wrote."""
    _, sample, report = (Path(folder, name) for name in FILES)
    try:
        found = json.loads(report.read_text(encoding="utf-8"))
        return Calibration(
            estimates={path: Estimate(**each) for path, each in found["estimates"].items()},
            posterior=arrow_csv.read_csv(sample).to_pandas()[list(found["estimates"])],
            undetermined=[Direction(**each) for each in found["undetermined"]],
            checks=[Check(**each) for each in found["checks"]],
            tail_chance=found["tail_chance"],
            trace=pd.DataFrame(found["trace"]),
            runs=found["runs"],
            paths_by_battle=found["paths_by_battle"],
        )
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(f"{folder}: does not hold a saved calibration ({error!r})") from None


def check_folder(folder: Path, names: Sequence[str] = FILES, *, overwrite: bool) -> None:
    """Refuse a folder that a calibration cannot be saved in."""
    earlier = [path for name in FILES for path in folder.glob(f"*.{name}")]
    for path in [*(folder / name for name in names), *earlier] if folder.exists() else [folder]:
        check_writable(path, overwrite=overwrite)


def calibrate(
    battles: Battle | File | Sequence[Battle | File],
    observations: Record | Sequence[Record],
    fit: Mapping[str, Any],
    *,
    model_error: float = DEFAULT_MODEL_ERROR,
    seeds: int = DEFAULT_SEEDS,
    draws: int = DEFAULT_DRAWS,
    first_seed: int = 0,
    chunk: int | None = None,
    progress: bool = True,
) -> Calibration:
    """Fit parameters to the record of a battle, or to a list of battles and their records.

    `fit` gives each dotted path its bounds, as (low, high), or its prior. Each step of the search
    takes two runs for each of `seeds`, and the posterior takes `draws` runs.
    """
    listed: Any
    records: Any
    listed, records = (
        each if isinstance(each, list | tuple) else [each] for each in (battles, observations)
    )
    if len(listed) != len(records) or not listed:
        raise InputError(
            f"give one set of observations for each battle, not {len(records)} for {len(listed)}"
        )
    if not (16 <= seeds <= 10**6 and 256 <= draws <= 10**7 and 0 <= first_seed < 2**31):
        raise InputError(
            "seeds must be from 16 to a million, draws from 256 to ten million, "
            "and first_seed under 2^31"
        )
    sources, random = (
        [source_of(as_battle(each)) for each in listed],
        np.random.default_rng(first_seed),
    )
    with show_progress(progress) as meter:
        problem = Problem(sources, records, fit, model_error, meter, chunk, first_seed, draws)
        steps = list(search(problem, seeds, random))
        meter.stage = "Sampling the posterior"
        sample = posterior.sample_posterior(problem, steps[-1], draws, random)
        meter.stage = "Checking on fresh seeds"
        checks, tail_chance = posterior.check_fit(problem, sample, random)
    centre, values = problem.values(sample.mean(0)), problem.values(sample)
    return Calibration(
        estimates={
            p: Estimate(float(centre[p]), *np.quantile(values[p], [0.05, 0.95]).tolist())
            for p in values
        },
        posterior=pd.DataFrame(values),
        undetermined=posterior.undetermined(list(values), sample),
        checks=checks,
        tail_chance=tail_chance,
        trace=pd.DataFrame(
            {"runs": step.runs_spent, "loss": step.loss}
            | {p: float(v) for p, v in problem.values(step.deviates).items()}
            for step in steps
        ),
        runs=problem.runs_spent,
        paths_by_battle={case.name: case.paths for case in problem.cases},
    )
