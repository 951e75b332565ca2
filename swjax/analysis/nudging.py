"""Central differences that nudge several parameters in the same pair of runs.

Each pair has one seed, and moves every parameter up in one run and down in the other, or the
reverse. The patterns are orthogonal, so each pair tells of all the slopes (Spall 1992).
"""

import numpy as np
from numpy.typing import NDArray
from scipy import linalg

Floats = NDArray[np.float64]

_BLOCKS = 8  # distinct blocks of patterns; a built parameter needs a battle for each pattern


def block_size(parameters: int) -> int:
    """The pairs in which the patterns for so many parameters come out orthogonal."""
    return 1 << (parameters - 1).bit_length()


def nudge_signs(pairs: int, parameters: int, random: np.random.Generator) -> Floats:
    """+1 or -1 by [pair, parameter]: blocks of a Hadamard matrix's rows.

    Each block turns and shuffles the columns, or three-way interactions would pass for slopes.
    """
    size = block_size(parameters)
    blocks = [
        linalg.hadamard(size)[:, random.permutation(size)[:parameters]]
        * random.choice([-1.0, 1.0], parameters)
        for _ in range(_BLOCKS)
    ]
    return np.resize(np.vstack(blocks), (pairs, parameters))


def slope_terms(signs: Floats, rises: Floats) -> Floats:
    """[pair, outcome, parameter], from each pair's [pair, outcome] rise along its pattern.

    The mean over pairs is the least-squares rise for each parameter, and the spread gives its
    heteroscedasticity-consistent standard error (HC2 of MacKinnon and White 1985).
    """
    weights = np.linalg.pinv(signs).T
    slopes = rises.T @ weights
    leverage = (weights * signs).sum(1, keepdims=True)
    residuals = (rises - signs @ slopes.T) / np.sqrt(1 - leverage)
    deviations = len(signs) * residuals[:, :, None] * weights[:, None]
    return np.asarray(slopes + deviations - deviations.mean(0))
