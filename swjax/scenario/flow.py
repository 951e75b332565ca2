"""Flow fields: from every cell, the next one on the quickest way to a destination.

Costs are whole numbers, so the fields are the same on every machine.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage, sparse
from scipy.sparse import csgraph

from swjax.engine.system_tables import DIRECT, NEIGHBOURS, TO_GO_SHIFT
from swjax.scenario.passability import Mask
from swjax.scenario.terrain import Floats

Cell = tuple[int, int]  # north, then east

_OPEN_COST = 1000  # of a cell of level open ground
_BARRIER_COST = 2000 * _OPEN_COST  # of entering a known obstacle: more than any way round
_SLOPE_DRAG = 2.6  # the mean of uphill and downhill
_SAME_COST = 0.02  # a detour or a road that changes the cost by less is not worth taking
_MOST_TO_GO = (1 << 15 - TO_GO_SHIFT) - 1


def _beside(raster: Any, offset: tuple[int, int], beyond: Any) -> Any:
    """Each cell's neighbour at an offset east and north."""
    (east, north), padded = offset, np.pad(raster, 1, constant_values=beyond)
    return padded[1 + north :, 1 + east :][: raster.shape[0], : raster.shape[1]]


class Network:
    """The cost of each step from each cell. A closed cell can be left, unless it is `trapped`."""

    def __init__(
        self, passable: Mask, trapped: Mask, barrier: Mask, going: Floats, grades: Floats
    ) -> None:
        """`grades` holds heights in cells."""
        steps = []
        for east, north in NEIGHBOURS:
            offset, length = (east, north), (east * east + north * north) ** 0.5
            slowness = (1 / going + 1 / _beside(going, offset, 1.0)) / 2
            slope = abs(_beside(grades, offset, 0.0) - grades) / length
            cost = np.rint(_OPEN_COST * length * slowness * (1 + _SLOPE_DRAG * slope))
            allowed = _beside(passable, offset, False) & ~trapped
            for side in ((east, 0), (0, north)) if east and north else ():
                allowed &= _beside(passable & ~barrier, side, False)
            cost += _BARRIER_COST * (_beside(barrier, offset, False) & ~barrier)
            steps.append(np.where(allowed, cost, np.inf))
        self.steps, self.clear = np.stack(steps), passable & ~barrier
        self.regions = ndimage.label(passable)[0]
        way, source = np.nonzero(np.isfinite(self.steps).reshape(len(NEIGHBOURS), -1))
        shifts = np.array([north * going.shape[1] + east for east, north in NEIGHBOURS])
        costs = self.steps.reshape(len(NEIGHBOURS), -1)[way, source]
        self._backward = sparse.csr_matrix(
            (costs, (source + shifts[way], source)), (going.size,) * 2
        )

    def costs_to(self, goal: Cell) -> Floats:
        """Infinite where there is no way."""
        shape = self.clear.shape
        costs = csgraph.dijkstra(self._backward, indices=np.ravel_multi_index(goal, shape))
        return np.asarray(costs.reshape(shape))


def flow_field(network: Network, unhindered: Network, goal: Cell) -> NDArray[np.int16]:
    """`unhindered` is the same ground with no barriers and no roads."""
    costs, plain = network.costs_to(goal), unhindered.costs_to(goal)
    north, east = np.ogrid[: costs.shape[0], : costs.shape[1]]
    to_east, to_north = goal[1] - east, goal[0] - north
    away = np.sqrt(to_east**2 + to_north**2 + 1e-9)
    # Of equal steps, the one that points most nearly at the goal.
    onward = [
        step
        + _beside(costs, (x, y), np.inf)
        - 0.4 * (x * to_east + y * to_north) / (away * (x * x + y * y) ** 0.5)
        for step, (x, y) in zip(network.steps, NEIGHBOURS, strict=True)
    ]
    reached = np.isfinite(costs)
    is_no_quicker = abs(costs - plain) <= _SAME_COST * plain + _OPEN_COST
    direct = (is_no_quicker & _in_view(network.clear, goal)) | ~reached
    to_go = np.minimum(costs / _OPEN_COST, _MOST_TO_GO).astype(int)
    return np.asarray(np.argmin(onward, axis=0) | DIRECT * direct | to_go << TO_GO_SHIFT, np.int16)


def _in_view(clear: Mask, goal: Cell) -> Mask:
    """The cells from which a straight line to the goal stays clear, by rays cast from it."""
    reach, in_view = max(clear.shape), np.zeros_like(clear)
    along, rays = np.arange(reach)[:, None], np.arange(-reach, reach + 1)[None]
    for turned, seen, (line, column) in ((clear, in_view, goal), (clear.T, in_view.T, goal[::-1])):
        down, across = np.ogrid[-line : len(turned) - line, -column : turned.shape[1] - column]
        for way in (1, -1):
            lines = (line + way * along).clip(0, len(turned) - 1)
            columns = (column + np.rint(along * rays / reach).astype(int)).clip(
                0, turned.shape[1] - 1
            )
            clear_for = np.logical_and.accumulate(turned[lines, columns]).sum(0)
            ray = (
                np.rint(across * reach / np.maximum(way * down, 1)).astype(int).clip(-reach, reach)
            )
            seen |= (abs(across) <= way * down) & (way * down < clear_for[ray + reach])
    return in_view
