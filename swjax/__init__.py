"""A fast, bit-reproducible stochastic battle simulator in JAX."""

import importlib.metadata
from types import ModuleType
from typing import TYPE_CHECKING

from swjax import stages
from swjax.analysis.balancing import balance
from swjax.analysis.calibration.fitting import (
    Calibration,
    calibrate,
    open_calibration,
    resume_calibration,
)
from swjax.analysis.comparison import Comparison, compare
from swjax.analysis.expectation import Expectation, expected
from swjax.analysis.fields_of_view import field_of_view
from swjax.analysis.gradients import Gradient, gradient
from swjax.analysis.indices import SobolIndices, sobol_indices
from swjax.analysis.picking import extreme_runs, median_run, upsets
from swjax.analysis.precision import run_until
from swjax.analysis.studies import run_study
from swjax.analysis.summary import Summary, summarise
from swjax.analysis.sweeps import sweep
from swjax.analysis.workload import journal
from swjax.engine.battle import Battle
from swjax.engine.command import Commands, Picture
from swjax.engine.equipment import TargetClass
from swjax.engine.fingerprint import fingerprint
from swjax.engine.outcome import Outcome, outcome
from swjax.engine.start import init
from swjax.engine.state import Ending, Fate, Morale, State
from swjax.engine.tick import RULES_VERSION, advance, scored_step, step
from swjax.engine.viewpoint import Viewpoint
from swjax.ensemble.checkpoints import open_checkpoint, save_checkpoint
from swjax.ensemble.importing import import_scenario
from swjax.ensemble.pacing import PacedRun, pace
from swjax.ensemble.placement import running_on
from swjax.ensemble.program import CPU_COMPILER_OPTIONS
from swjax.ensemble.recording import Recording, record
from swjax.ensemble.refighting import loss_sites
from swjax.ensemble.running import run
from swjax.ensemble.storage import battle_of, open_runs, save_runs
from swjax.ensemble.study.reading import Study, open_study
from swjax.ensemble.study.writing import resume
from swjax.ensemble.table import to_table
from swjax.scenario.errors import InputError
from swjax.scenario.library import bundled_scenarios
from swjax.scenario.loading import drawn, load
from swjax.scenario.validation import json_schema
from swjax.view.saving import save_replay, save_report

if TYPE_CHECKING:
    from swjax import plot

__version__ = importlib.metadata.version("swjax")

__all__ = [
    "CPU_COMPILER_OPTIONS",
    "RULES_VERSION",
    "Battle",
    "Calibration",
    "Commands",
    "Comparison",
    "Ending",
    "Expectation",
    "Fate",
    "Gradient",
    "InputError",
    "Morale",
    "Outcome",
    "PacedRun",
    "Picture",
    "Recording",
    "SobolIndices",
    "State",
    "Study",
    "Summary",
    "TargetClass",
    "Viewpoint",
    "advance",
    "balance",
    "battle_of",
    "bundled_scenarios",
    "calibrate",
    "compare",
    "drawn",
    "expected",
    "extreme_runs",
    "field_of_view",
    "fingerprint",
    "gradient",
    "import_scenario",
    "init",
    "journal",
    "json_schema",
    "load",
    "loss_sites",
    "median_run",
    "open_calibration",
    "open_checkpoint",
    "open_runs",
    "open_study",
    "outcome",
    "pace",
    "plot",
    "record",
    "resume",
    "resume_calibration",
    "run",
    "run_study",
    "run_until",
    "running_on",
    "save_checkpoint",
    "save_replay",
    "save_report",
    "save_runs",
    "scored_step",
    "sobol_indices",
    "stages",
    "step",
    "summarise",
    "sweep",
    "to_table",
    "upsets",
]


def __getattr__(name: str) -> ModuleType:
    """Matplotlib is slow to import, so `swjax.plot` waits until it is used."""
    if name == "plot":
        return importlib.import_module("swjax.plot")
    raise AttributeError(f"module 'swjax' has no attribute {name!r}")
