"""Land that stands in the way of what travels through water: sound, and torpedoes."""

import jax.numpy as jnp
from jax import Array, lax
from jaxtyping import Bool, Int32

from swjax.engine.system_tables import Traffic, Ways
from swjax.kernels.tables import take

Place = tuple[Int32[Array, ""], Int32[Array, ""]]  # in fine steps

_SAMPLES = 32


def crosses_land(ways: Ways, start: Place, end: Place) -> Bool[Array, ""]:
    """Whether any of some even samples of a line on the map falls on dry land."""
    share = 2 * jnp.arange(_SAMPLES) + 1
    column, line = (
        lax.div(a + lax.div((b - a) * share, 2 * _SAMPLES), ways.cell_fine)
        for a, b in zip(start, end, strict=True)
    )
    cells = take(ways.cells, line, column)
    return ((cells >> Traffic.INFANTRY) & ~(cells >> Traffic.SHIPS) & 1 == 1).any()
