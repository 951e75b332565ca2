"""How much work runs took: pairs, tiers, flips, the budget, and the steps taken."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from swjax.engine.battle import Battle
from swjax.engine.detail_tables import NO_BUDGET, Count, Tier
from swjax.engine.state import LOW_BITS
from swjax.kernels.grid import TILE

_STEPS = {
    "widened": Count.WIDENED,
    "shed_support": Count.SHED_SUPPORT,
    "shed_patrols": Count.SHED_PATROLS,
    "shed_garrisons": Count.SHED_GARRISONS,
}
COORDINATES = {"tier": [each.name.lower() for each in Tier], "step": list(_STEPS)}

# Each variable's dimensions, after those of the runs. All but the first need a battle with tiers.
VARIABLES = {
    "pairs_tested": (("side",), "pairs of slots that the side's search drew for, over all ticks"),
    "tier_units": (("side", "tier", "time"), "units present at each level of detail"),
    "aggregated_units": (("side", "time"), "units in parties that have joined up"),
    "flips_per_min": (("side",), "changes of tier a minute, for each of the side's units"),
    "budget_headroom": (("side",), "the fewest free places in the budget; NaN with no budget"),
    "saturated_s": (("side",), "time for which the budget was full"),
    "over_budget_s": (("side",), "time for which protected units alone exceeded the budget"),
    "steps": (("side", "step", "time"), "units that the guard widened or the budget shed, so far"),
}


def metrics_of(battle: Battle, outcomes: Any) -> dict[str, NDArray[Any]]:
    """For outcomes that are NumPy arrays by run."""
    tally, counts = outcomes.sides.tally, outcomes.sides.workload
    high, low = np.moveaxis(tally.tiles_searched.astype(np.int64), 2, 0)
    tile = min(TILE, battle.forces.roster.real.shape[1])
    found = {"pairs_tested": ((high << LOW_BITS) + low) * tile**2}
    if counts is None:
        return found
    last, duration_s = counts[..., -1], outcomes.duration_ms[:, None] / 1000
    tick_s, headroom = duration_s / outcomes.ticks[:, None].clip(1), last[:, :, Count.HEADROOM]
    unit_minutes = tally.units[:, :, 0] * duration_s / 60
    return found | {
        "tier_units": counts[:, :, : len(Tier)],
        "aggregated_units": counts[:, :, Count.AGGREGATED],
        "flips_per_min": last[:, :, Count.FLIPS] / unit_minutes.clip(1e-9),
        "budget_headroom": np.where(headroom > NO_BUDGET // 2, np.nan, headroom),
        "saturated_s": last[:, :, Count.SATURATED_TICKS] * tick_s,
        "over_budget_s": last[:, :, Count.OVER_BUDGET_TICKS] * tick_s,
        "steps": counts[:, :, list(_STEPS.values())],
    }
