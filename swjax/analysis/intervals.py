"""95% confidence intervals."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import special

CONFIDENCE = 0.95
_TAIL = (1 + CONFIDENCE) / 2


class Estimate(NamedTuple):
    """A value, and the interval that sampling error leaves round it."""

    value: float
    low: float
    high: float


def rate(count: float, runs: int) -> Estimate:
    """A share of runs, with Wilson's score interval, which has width even at 0 and at 1."""
    share, z2 = count / runs, float(special.ndtri(_TAIL)) ** 2
    centre = (count + z2 / 2) / (runs + z2)
    half = math.sqrt(z2 * (runs * share * (1 - share) + z2 / 4)) / (runs + z2)
    return Estimate(share, centre - half if count else 0.0, centre + half if share < 1 else 1.0)


def mean(values: NDArray[Any], least: float = 0.0, counts: NDArray[Any] | None = None) -> Estimate:
    """The mean of amounts no smaller than `least`, with Student's interval. NaN for one run.

    `counts` are the runs that gave each value, by default one.
    """
    average = float(np.average(values, weights=counts))
    runs = len(values) if counts is None else int(counts.sum())
    if runs < 2:
        return Estimate(average, math.nan, math.nan)
    variance = np.average(np.square(values - average), weights=counts)
    half = float(special.stdtrit(runs - 1, _TAIL)) * math.sqrt(variance / (runs - 1))
    return Estimate(average, max(average - half, least), average + half)


def of_outcome(name: str, values: NDArray[Any]) -> Estimate:
    """A rate or a mean, as suits a named outcome."""
    return rate(int(values.sum()), len(values)) if name.startswith("wins.") else mean(values)


def of_contrast(name: str, differences: NDArray[Any]) -> Estimate:
    """The mean of paired differences.

    For wins, half a run is added each way (Agresti and Min 2005), so it is never 0 +- 0.
    """
    if not name.startswith("wins."):
        return mean(differences, least=-math.inf)
    runs = len(differences) + 2
    centre = float(differences.sum()) / runs
    variance = (float(np.square(differences).sum()) + 1) / runs - centre**2
    half, value = (
        float(special.ndtri(_TAIL)) * math.sqrt(variance / runs),
        float(differences.mean()),
    )
    return Estimate(value, min(centre - half, value), max(centre + half, value))


def interval(estimate: Estimate, scale: float = 1, unit: str = "", outcome: str = "") -> str:
    """With enough digits to tell the ends apart. An outcome of wins is shown in per cent."""
    scale, unit = (100, "%") if outcome.startswith("wins.") else (scale, unit)
    value, low, high = (scale * each for each in estimate)
    if not high > low:
        return f"{value:,.1f}{unit}"
    digits = min(max(-math.floor(math.log10((high - low) / 2)), 1), 6)
    return f"{value:,.{digits}f}{unit} ({low:,.{digits}f} to {high:,.{digits}f})"
