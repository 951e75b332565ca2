"""How much of the spread between runs comes from uncertain inputs, and how much from chance."""

import itertools
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import xarray as xr
from numpy.polynomial import legendre
from numpy.typing import NDArray

from swjax.analysis.quantities import headline_names, in_runs
from swjax.ensemble.study.reading import Study

_RUNS_PER_TERM = 10
_DEGREE = 5
MOST_SEEDS = 65_536  # in the regression, which then gives a standard deviation to about 0.3%


class Variation(NamedTuple):
    """Standard deviations. The squares of the last two add up to the variance between runs."""

    sampling_error: float  # of the mean; more seeds shrink it
    from_chance: float  # between battles with the same inputs
    from_inputs: float  # of the mean outcome, as the inputs vary


def split_variation(runs: xr.Dataset | Study) -> dict[str, Variation]:
    """Regress each outcome on a polynomial in the ranks of the inputs.

    What the polynomial cannot follow counts as chance, so the inputs' part errs low.
    """
    all_runs = runs.runs_done if isinstance(runs, Study) else runs.sizes["seed"]
    if "inputs" not in runs.variables or all_runs < 2 * _RUNS_PER_TERM:
        return {}
    if isinstance(runs, Study):
        runs = runs.to_dataset(["inputs", "winner", "lost_units", "duration_s"], MOST_SEEDS)
    runs = runs.isel(seed=slice(MOST_SEEDS))
    count = runs.sizes["seed"]
    ranks = (
        2
        * pd.DataFrame(runs["inputs"].transpose("seed", "input").values)
        .rank(pct=True)
        .fillna(0.5)
        .to_numpy()
        - 1
    )
    terms = _terms(ranks, count // _RUNS_PER_TERM)
    split = {}
    for name in headline_names(runs["side"].values.tolist()):
        values = in_runs(runs, name)
        weights, _, rank, _ = np.linalg.lstsq(terms, values)
        total = values.var(ddof=1)
        chance = min(np.square(values - terms @ weights).sum() / (count - rank), total)
        split[name] = Variation(*np.sqrt([total / all_runs, chance, total - chance]).tolist())
    return split


def _terms(ranks: NDArray[Any], most: int) -> NDArray[np.float64]:
    """Lines first, then squares, products of pairs and higher powers, as far as the runs allow."""
    powers = legendre.legvander(ranks, _DEGREE).transpose(2, 1, 0)
    products = (first * second for first, second in itertools.combinations(ranks.T, 2))
    columns = itertools.chain(powers[0][:1], powers[1], powers[2], products, *powers[3:])
    return np.stack(list(itertools.islice(columns, most)), axis=1)
