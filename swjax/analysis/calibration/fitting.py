"""`calibrate`, and what it finds."""

import dataclasses
import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow.csv as arrow_csv
import yaml

from swjax.analysis.calibration import journal, posterior
from swjax.analysis.calibration.observations import as_written
from swjax.analysis.calibration.posterior import Check, Direction
from swjax.analysis.calibration.problem import Problem
from swjax.analysis.calibration.search import search
from swjax.analysis.intervals import Estimate
from swjax.engine.battle import Battle
from swjax.engine.rules import Rules
from swjax.ensemble.placement import running_on
from swjax.ensemble.progress import show_progress
from swjax.ensemble.running import check_chunk
from swjax.ensemble.storage import check_writable, replacing
from swjax.ensemble.study.manifest import holds_a_study
from swjax.scenario.errors import InputError
from swjax.scenario.loading import File, as_battle
from swjax.scenario.recipes import check_rules_version, recipe_of, source_from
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
        texts = self._texts()
        check_folder(Path(folder), list(texts), overwrite=overwrite)
        Path(folder).mkdir(exist_ok=True)
        for name, text in texts.items():
            with replacing(Path(folder, name)) as draft:
                draft.write_bytes(text.encode())

    def _save_over(self, folder: Path, may_replace: Mapping[str, str]) -> None:
        """Replace only what was there at the start, by its hash, or what a cut-off save wrote."""
        texts = self._texts()
        for name, found in _hashes(folder, texts).items():
            if (
                found != may_replace.get(name)
                and (folder / name).read_bytes() != texts[name].encode()
            ):
                raise InputError(
                    f"{folder / name}: was written after the calibration began;"
                    f" move it, and then: swjax resume {folder}"
                )
        self.save(folder, overwrite=True)

    def _texts(self) -> dict[str, str]:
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
        return texts


def _hashes(folder: Path, names: Iterable[str]) -> dict[str, str]:
    there = (name for name in names if (folder / name).is_file())
    return {name: hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in there}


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
    if holds_a_study(folder):
        raise InputError(f"{folder}: holds a study; give the calibration a folder of its own")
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
    folder: File | None = None,
    overwrite: bool = False,
    chunk: int | None = None,
    device: str | None = None,
    client: Any = None,
    progress: bool = True,
) -> Calibration:
    """Fit parameters to the record of a battle, or to a list of battles and their records.

    `fit` gives each dotted path its bounds, as (low, high), or its prior. Each step of the search
    takes two runs for each of `seeds`, and the posterior takes `draws` runs.

    With a `folder`, runs are kept there as they end, for `resume_calibration`, and the result is
    saved there.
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
    check_chunk(chunk)
    with running_on(device, client), show_progress(progress) as meter:
        sources = [source_of(as_battle(each)) for each in listed]
        problem = Problem(sources, records, fit, model_error, meter, chunk, first_seed, draws)
        settings = {"seeds": seeds, "draws": draws, "first_seed": first_seed}
        if folder is None:
            return _solve(problem, **settings)
        check_folder(Path(folder), _file_names(problem), overwrite=overwrite)
        plan = {
            "battles": [recipe_of(each, editable=True) for each in sources],
            "observations": [as_written(case.likelihood.observations) for case in problem.cases],
            "fit": {path: prior.as_data() for path, prior in problem.priors.items()},
            "model_error": model_error,
            "settings": settings,
            "may_replace": (may_replace := _hashes(Path(folder), _file_names(problem))),
        }
        with journal.begun(Path(folder), plan, overwrite=overwrite) as problem.journal:
            found = _solve(problem, **settings)
            found._save_over(Path(folder), may_replace)
            return found


def resume_calibration(
    folder: File,
    *,
    rules: Rules | None = None,
    chunk: int | None = None,
    device: str | None = None,
    client: Any = None,
    progress: bool = True,
) -> Calibration:
    """Finish a calibration that was given a `folder`. No run that it kept is fought again.

    If its battles had your own stages or commanders, pass their `rules`.
    """
    if not journal.is_unfinished(Path(folder)):
        return open_calibration(folder)
    with (
        running_on(device, client),
        journal.reopened(Path(folder)) as (plan, kept),
        show_progress(progress) as meter,
    ):
        check_rules_version(plan["battles"][0], folder)
        sources, settings = [source_from(each, rules) for each in plan["battles"]], plan["settings"]
        given = (sources, plan["observations"], plan["fit"], plan["model_error"])
        problem = Problem(*given, meter, chunk, settings["first_seed"], settings["draws"])
        problem.journal = kept
        found = _solve(problem, **settings)
        found._save_over(Path(folder), plan["may_replace"])
        return found


def _file_names(problem: Problem) -> list[str]:
    partial = [case.name for case in problem.cases if len(case.paths) < len(problem.priors)]
    return [*FILES, *(f"{name}.{file}" for name in partial for file in FILES[:2])]


def _solve(problem: Problem, seeds: int, draws: int, first_seed: int) -> Calibration:
    random = np.random.default_rng(first_seed)
    steps = list(search(problem, seeds, random))
    problem.meter.stage = "Sampling the posterior"
    sample = posterior.sample_posterior(problem, steps[-1], draws, random)
    problem.meter.stage = "Checking on fresh seeds"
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
