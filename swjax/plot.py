"""Matplotlib plots. Each takes an `ax`, or makes a figure, and returns the axes."""

from swjax.view.experiment_plots import (
    calibration_trace,
    differences,
    posterior,
    sweep_curve,
    sweep_heat_map,
    tornado,
)
from swjax.view.maps import battle_map, field_of_view, loss_map
from swjax.view.moments import moment
from swjax.view.outcome_plots import distribution, kills, strength, tiers

__all__ = [
    "battle_map", "calibration_trace", "differences", "distribution", "field_of_view", "kills",
    "loss_map", "moment", "posterior", "strength", "sweep_curve", "sweep_heat_map", "tiers",
    "tornado",
]  # fmt: skip
