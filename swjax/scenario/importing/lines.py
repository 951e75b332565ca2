"""Where an imported side stands: on one line from south to north, folded if it is too long."""

import math
from typing import Any, NamedTuple

import numpy as np

from swjax.scenario.importing.setting import Zone

_SHARE_OF_GAP = 0.3  # that ranks may take up, if there is too little room behind


class Front(NamedTuple):
    """A side's start, and the enemy's."""

    centre_m: Any
    enemy_m: Any
    spacing_m: float

    @property
    def east(self) -> int:
        """1 if the enemy is to the east, or else -1."""
        return 1 if self.enemy_m[0] >= self.centre_m[0] else -1

    def rank_xs_m(self, depths_m: Any, zone: Zone) -> Any:
        """For ranks at these depths behind the first. They move up if the edge is too near."""
        return self.centre_m[0] + self.east * (
            max(depths_m.max() - self._behind_m(zone), 0) - depths_m
        )

    def room_m(self, zone: Zone) -> float:
        """The most that its ranks may be deep."""
        gap_m = abs(self.enemy_m[0] - self.centre_m[0])
        return float(self._behind_m(zone) + _SHARE_OF_GAP * gap_m)

    def _behind_m(self, zone: Zone) -> float:
        return float(abs(self.centre_m[0] - (zone.low_m if self.east > 0 else zone.high_m)[0]))


def line_up(front: Front, count: int, zone: Zone) -> tuple[Any, int]:
    """Each unit's [x, y], and the number of ranks. A line that fits stands where it stood."""
    low_m, high_m, spacing_m = zone.low_m[1], zone.high_m[1], max(front.spacing_m, 1)
    ranks = math.ceil(count / (int((high_m - low_m) / spacing_m) + 1))
    files = math.ceil(count / ranks)
    rank, file = np.divmod(np.arange(count), files)
    first_m = front.centre_m[1] - files / 2 * spacing_m
    first_m = max(min(first_m, high_m - (files - 1) * spacing_m), low_m)
    depths_m = rank * min(spacing_m, front.room_m(zone) / max(ranks - 1, 1))
    xs_m = front.rank_xs_m(depths_m, zone)
    return zone.nearest(np.stack([xs_m, first_m + file * spacing_m], axis=1)), ranks


def draw_up(front: Front, sizes_m: list[tuple[float, float]], zone: Zone) -> tuple[Any, int]:
    """The same for the centres of blocks of (frontage, depth), which stand side by side."""
    low_m, high_m = zone.low_m[1], zone.high_m[1]
    lines: list[list[tuple[float, float]]] = [[]]
    for size in sizes_m:
        if lines[-1] and sum(frontage for frontage, _ in [*lines[-1], size]) > high_m - low_m:
            lines.append([])
        lines[-1].append(size)
    depths_m = np.array([max(depth for _, depth in line) for line in lines])
    backs_m = front.rank_xs_m(depths_m.cumsum(), zone)
    centres = []
    for line, back_m, depth_m in zip(lines, backs_m, depths_m, strict=True):
        frontages_m = np.array([frontage for frontage, _ in line])
        whole_m = frontages_m.sum()
        south_m = max(min(front.centre_m[1] - whole_m / 2, high_m - whole_m), low_m)
        ys_m = south_m + frontages_m.cumsum() - frontages_m / 2
        centres += [[back_m + front.east * depth_m / 2, y_m] for y_m in ys_m]
    return np.array(centres), len(lines)
