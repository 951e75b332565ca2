"""Where each man stands in a formation.

Every shape is the line, deformed to some extent from 0 to 1. The deformations keep neighbours
together, so nobody has to cross a rank to change formation.
"""

import enum
import math
from typing import Any, NamedTuple

OPEN_ORDER = 3  # times the close spacing
DIVISIONS = 4  # of a column, one behind another

_WEDGE_SLOPE = 0.7
_STEPPING_BACK = 0.3  # the part of forming a column in which its divisions get clear of each other


class Shape(enum.IntEnum):
    LINE = 0
    COLUMN = 1
    SQUARE = 2
    WEDGE = 3
    SKIRMISH = 4


class Station(NamedTuple):
    """To the right of the centre and ahead of it, in spacings, and the direction that it faces."""

    across: Any
    ahead: Any
    facing_across: Any
    facing_ahead: Any


def station(
    xp: Any, file: Any, files: Any, rank: Any, ranks: Any, *, shape: Any, extent: Any
) -> Station:
    """Files count from the left, and ranks from the front. `xp` is NumPy or `jax.numpy`."""
    column, square, wedge, skirmish = (xp.where(shape == s, extent, 0.0) for s in list(Shape)[1:])
    across, ahead = file - (files - 1) / 2, (ranks - 1) / 2 - rank

    inner_ahead = ahead + ranks / 2
    bent = _bent(xp, across, inner_ahead, files, square)
    across, ahead = bent.across, bent.ahead - (1 - square) * ranks / 2 + square * files / 8

    width = xp.floor((files + DIVISIONS - 0.5) / DIVISIONS)
    division = xp.floor((file + 0.5) / width)
    back = xp.minimum(column / _STEPPING_BACK, 1.0)
    inward = xp.maximum(column - _STEPPING_BACK, 0.0) / (1 - _STEPPING_BACK)
    across -= inward * ((division + 0.5) * width - files / 2)
    ahead -= back * (division - (DIVISIONS - 1) / 2) * (ranks + 0.5)

    ahead -= wedge * _WEDGE_SLOPE * (abs(across) - files / 4)
    opening = 1 + (OPEN_ORDER - 1) * skirmish
    return bent._replace(across=across * opening, ahead=ahead * opening)


def _bent(xp: Any, across: Any, ahead: Any, files: Any, extent: Any) -> Station:
    """Each wing swings back on two hinges behind the last rank, until their ends meet."""
    cos, sin = xp.cos(extent * math.pi / 2), xp.sin(extent * math.pi / 2)
    wing, out, facing = xp.where(across < 0, -1.0, 1.0), abs(across), (0.0, 1.0)
    for hinge in (3 * files / 8, files / 8):
        c, s = (xp.where(abs(across) > hinge, *pair) for pair in ((cos, 1.0), (sin, 0.0)))
        out, ahead = hinge + (out - hinge) * c + ahead * s, ahead * c - (out - hinge) * s
        facing = (facing[0] * c + facing[1] * s, facing[1] * c - facing[0] * s)
    return Station(wing * out, ahead, wing * facing[0], facing[1])
