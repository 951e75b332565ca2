"""Colours and symbols, which the replay page and the plots share.

The colours are from Okabe and Ito's set, which colour-blind readers can tell apart.
"""

import enum
from typing import Any

import jax
import numpy as np
import xarray as xr
from numpy.typing import NDArray
from scipy import spatial

from swjax.engine.battle import FINE_BITS, Battle
from swjax.engine.state import Fate, Morale

SIDE_COLOURS = ("#0072b2", "#d55e00")
SIDE_TINTS = ("#8ccbf0", "#f5b98a")
SIDE_SHADES = ("#00304d", "#5c2800")
INK, GREY, SUPPRESSION, ALARM = "#222222", "#9a9a9a", "#cc79a7", "#f0e442"
PINNED_LEVEL = 0.25  # of suppression, from which a unit gets a halo


class Look(enum.IntEnum):
    """How a unit is drawn. The first four are as in `Morale`."""

    STEADY = 0
    SHAKEN = 1
    BROKEN = 2
    ROUTED = 3
    DISABLED = 4
    CAPTURED = 5
    DESTROYED = 6
    GONE = 7


def _mirrored(*right_half: tuple[float, float]) -> list[tuple[float, float]]:
    return [*right_half, *((-x, y) for x, y in reversed(right_half) if x)]


# Outlines that point north, within a radius of about 1. The first four are by `TargetClass`.
SHAPES = {
    "armour": _mirrored((0.13, 1.15), (0.13, 0.5), (0.62, 0.5), (0.62, -0.85)),
    "light_armour": _mirrored((0, 0.95), (0.55, 0.25), (0.55, -0.75)),
    "soft_vehicle": _mirrored((0, 0.85), (0.55, -0.65)),
    "infantry": _mirrored((0, 0.65), (0.8, -0.15), (0.8, -0.7), (0, -0.1)),
    "destroyed": _mirrored(
        (0, 0.17), (0.5, 0.67), (0.67, 0.5), (0.17, 0), (0.67, -0.5), (0.5, -0.67), (0, -0.17)
    ),
    "captured": [(-0.5, -0.8), (-0.5, 0.8), (0.7, 0.35), (-0.4, -0.1), (-0.4, -0.8)],
    "contact": _mirrored((0, 0.9), (0.75, 0), (0, -0.9)),
}

# Fill and outline, by side and `Look`. Lightness carries the meaning as well as hue.
PAINTS = [
    [(full, dark), (tint, full), ("#ffffff", full), (ALARM, full), (GREY, full), ("#ffffff", dark)]
    + [(dark, dark)] * 2
    for full, tint, dark in zip(SIDE_COLOURS, SIDE_TINTS, SIDE_SHADES, strict=True)
]


def spacing_m(battle: Battle) -> float:
    """How far a typical unit is deployed from the next, by which symbols are sized."""
    roster = jax.device_get(battle.forces.roster)
    fine = np.stack([roster.fine_x, roster.fine_y], axis=2)[roster.real]
    nearest = spatial.KDTree(fine).query(fine[:: len(fine) // 256 + 1], k=2)[0][:, 1]
    return float(np.median(nearest)) / (float(battle.world.steps_per_m) * (1 << FINE_BITS))


def looks(fate: Any, morale: Any, on_map: Any) -> NDArray[np.uint8]:
    """Each unit's `Look`."""
    cases: dict[int, Any] = {
        Look.GONE: ~on_map,
        Look.DESTROYED: fate == Fate.DESTROYED,
        Look.CAPTURED: morale == Morale.SURRENDERED,
        Look.DISABLED: fate == Fate.DISABLED,
    }
    found = np.select(list(cases.values()), [np.int8(each) for each in cases], np.asarray(morale))
    return found.astype(np.uint8)


def looks_in(frames: xr.Dataset) -> NDArray[np.uint8]:
    return looks(*(frames[name].values for name in ("fate", "morale", "on_map")))
