"""Drawing soldiers up: how a group's men become files of bodies, and where each stands."""

import math
from typing import Any, NamedTuple

import numpy as np

from swjax.engine.ranks.tables import TURN
from swjax.kernels import formations
from swjax.kernels.formations import Shape
from swjax.scenario.formed import scale_of
from swjax.scenario.schema import Group, Scenario
from swjax.scenario.terrain import Floats


class Parade(NamedTuple):
    """By body, file by file."""

    soldiers: Any
    files: int
    ranks: int
    abreast: float
    offsets_m: Floats
    facings: Floats


def parade(scenario: Scenario, group: Group, ahead: Floats) -> Parade:
    """Large bodies keep the group's frontage, whatever that makes of its depth."""
    bodies, soldier = scenario.slots_of(group), scenario.catalogue.units[group.unit].soldier
    assert soldier
    depth = min(group.ranks or soldier.ranks, max(group.count, 1))
    ranks = min(max(round(depth / scale_of(scenario)), 1), max(bodies, 1))
    files = max(-(-bodies // ranks), 1)
    abreast = max(-(-group.count // depth) / files, 1)
    index, shape = np.arange(bodies), Shape[group.formation.upper()]
    at = formations.station(
        np, index // ranks, files, index % ranks, ranks, shape=shape, extent=1.0
    )

    def on_the_map(across: Any, along: Any) -> Floats:
        # Rounded, because the last bits of a cosine depend on the machine.
        across, along = (np.broadcast_to(each, bodies).round(9) for each in (across, along))
        return np.asarray(np.outer(across, [ahead[1], -ahead[0]]) + np.outer(along, ahead))

    return Parade(
        soldiers=np.diff(np.arange(bodies + 1) * group.count // max(bodies, 1)),
        files=files,
        ranks=ranks,
        abreast=abreast,
        offsets_m=on_the_map(at.across, at.ahead) * (group.spacing_m * abreast),
        facings=on_the_map(at.facing_across, at.facing_ahead),
    )


def heading_of(bearing_deg: float) -> int:
    """As the engine holds it."""
    return round(bearing_deg / 360 * TURN) % TURN


def bearing_deg(direction: Floats) -> float:
    """Clockwise from north."""
    return math.degrees(math.atan2(*direction)) % 360
