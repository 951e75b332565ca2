"""The time to a gradient of 20 parameters at a given standard error, by each method."""

import time
from unittest import mock

import numpy as np
import pandas as pd
import pytest

import swjax
from swjax.analysis.parameters import select_parameters
from swjax.analysis.quantities import Quantities
from swjax.analysis.sensitivity import score_terms, simulate
from swjax.ensemble import lanes
from swjax.ensemble.batch import Batch
from swjax.ensemble.progress import show_progress
from swjax.scenario.source import source_of


def under(section, keys):
    return [f"model.{section}.{key}" for key in keys.split()]


COMMON = [
    *under("fire", "aim_error_mrad lead_error_share armour_spread rod_strength_m_s mobility_share"),
    *under("morale", "loss_weight suppression_weight shake_per_min break_per_min rout_per_min"),
    *under("morale", "rally_per_min"),
    *under("crew", "aim_error_ratio"),
]
SETS = {
    "every_stage": [
        *COMMON,
        *under("detection", "search_time_s cycles_to_acquire flash_gain moving_gain"),
        *under("crew", "search_time_ratio engage_time_ratio"),
        *under("suppression", "decay_s"),
        *under("fire", "hull_down_exposure"),
    ],
    "fire_and_morale": [
        *COMMON,
        *under("fire", "reference_penetration_mm area_per_man_m2"),
        *under("morale", "odds_weight contagion_weight surrender_per_min routed_rally_per_min"),
        *under("crew", "break_rate_ratio"),
        "catalogue.units.bmp1.front_armour_mm",
    ],
}

# The outcome, the seeds for each difference, and the seeds for the score.
BATTLES = {"73_easting": ("losses.us", 256, 2048), "golan_heights": ("losses.israel", 12, 128)}


def timed(batch, read, parameters=()):
    """Each run's outcome and credit, and the seconds a run, compiling aside."""
    with show_progress(False) as meter:
        found = simulate(batch, read, meter, parameters=parameters)
    return found.values[:, 0], found.credit, found.run_s / len(batch.seeds)


def variances(name):
    """Of one seed's estimate of d outcome / d log(parameter), by each method; and their costs."""
    source, (outcome, paired, scored) = source_of(swjax.load(name)), BATTLES[name]
    read = Quantities.of(outcome, list(source.scenario.sides)).read
    parameters = select_parameters(source, sorted(set().union(*SETS.values())), 0.1)
    points = [{each.path: end} for each in parameters for end in (each.below, each.above)]
    values, _, difference_s = timed(Batch(source, np.arange(paired, dtype="u4"), points), read)
    below, above = np.moveaxis(values.reshape(-1, 2, paired), 1, 0) / 0.2
    seeds = np.arange(scored, dtype="u4")
    plain_s = timed(Batch(source, seeds), read)[2]
    values, credit, scored_s = timed(Batch(source, seeds), read, parameters)
    per_log = np.array([each.value for each in parameters])
    columns = {
        "scored": [each.method == "score" for each in parameters],
        "independent": below.var(1, ddof=1) + above.var(1, ddof=1),
        "common": (above - below).var(1, ddof=1),
        "slope": (above - below).mean(1),
        "slope_variance": (above - below).var(1, ddof=1) / paired,
        "score": (score_terms(values[:, None], credit)[:, 0] * per_log).var(0, ddof=1),
        "baseline_only": ((values - values.mean())[:, None] * credit[:, 0] * per_log).var(
            0, ddof=1
        ),
    }
    table = pd.DataFrame(columns, index=[each.path for each in parameters])
    return table, {"plain_s": plain_s, "difference_s": difference_s, "scored_s": scored_s}


def nudged_together(name, paths, table):
    """Seconds for `together=20`, and how far its estimates lie from the others, in their errors."""
    outcome, _, seeds = BATTLES[name]
    options = {"together": len(paths), "progress": False}
    start_s = time.perf_counter()
    with mock.patch.object(lanes, "plan_runs", timing(lanes.plan_runs, compiling := [])):
        found = swjax.gradient(name, outcome, paths, seeds, **options)
    spent_s = time.perf_counter() - start_s - sum(compiling)
    ours = pd.DataFrame(
        {each.path: each.value * np.array([each.gradient, each.stderr]) for each in found}
    ).T.loc[paths]
    gaps = (ours[0] - table.slope[paths]) ** 2 / (ours[1] ** 2 + table.slope_variance[paths])
    return float(spent_s * ours[1].max() ** 2), float(gaps.mean() ** 0.5)


def timing(function, times_s):
    def timed_function(*arguments):
        start_s = time.perf_counter()
        result = function(*arguments)
        times_s.append(time.perf_counter() - start_s)
        return result

    return timed_function


@pytest.mark.parametrize("name", BATTLES)
def test_time_to_a_gradient(benchmark, record, name):
    """Seconds until every derivative by log(parameter) has a standard error of one unit lost.

    Each difference gets just the seeds that it needs, and the rivals the speed of a plain run. The
    score needs those of its noisiest parameter.
    """
    table, costs = benchmark.pedantic(variances, (name,))
    scored = table[table.scored]
    record(
        scored_run_over_plain=costs["scored_s"] / costs["plain_s"],
        gain_from_control_variates=float(scored.baseline_only.sum() / scored.score.sum()),
    )
    for label, paths in SETS.items():
        rows = table.loc[paths]
        ours_s = rows.score[rows.scored].max() * costs["scored_s"]
        ours_s += 2 * rows.common[~rows.scored].sum() * costs["difference_s"]
        independent_s, common_s = 2 * rows[["independent", "common"]].sum() * costs["plain_s"]
        together_s, gap = nudged_together(name, paths, table)
        figures = {
            "scored": int(rows.scored.sum()),
            "swjax_s": float(ours_s),
            "independent_s": independent_s,
            "common_s": common_s,
            "times_faster": float(independent_s / ours_s),
            "together_s": together_s,
            "together_times_faster": independent_s / together_s,
            "together_gap_in_errors": gap,
        }
        record(**{f"{label}.{key}": value for key, value in figures.items()})
