"""Cutting groups into the parties of neighbours that aggregation joins up."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from swjax.engine.detail_tables import PARTY, Parties
from swjax.scenario import padding
from swjax.scenario.routes import Deployed


def build_parties(sides: list[list[Deployed]], slots: int, aggregation: bool) -> list[Parties]:
    """For each side. Without aggregation there are none, and all slots point at an empty row."""
    by_side = [list(_parties(groups)) if aggregation else [] for groups in sides]
    rows, tables = padding.slots(max(1, *map(len, by_side))), []
    for parties in by_side:
        members: Any = np.zeros((rows, PARTY), np.int32)
        party: Any = np.zeros(slots, np.int32)
        for number, each in enumerate(parties):
            members[number, : len(each)], party[each] = each + 1, number
        tables.append(Parties(members, party))
    return tables


def _parties(groups: list[Deployed]) -> Iterator[Any]:
    first = 0
    for group in groups:
        yield from (first + each for each in _halved(group.fine, np.arange(len(group.fine))))
        first += len(group.fine)


def _halved(places: Any, indices: Any) -> Iterator[Any]:
    """Cut across the longer side of the units' box, into whole parties, until each is one."""
    if len(indices) <= PARTY:
        yield from [np.sort(indices)] if len(indices) else []
        return
    own = places[indices]
    order = indices[np.lexsort((indices, own[:, np.ptp(own, axis=0).argmax()]))]
    half = -(-len(indices) // PARTY) // 2 * PARTY
    yield from _halved(places, order[:half])
    yield from _halved(places, order[half:])
