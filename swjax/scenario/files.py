"""How each side's soldiers are drawn up, as the engine's tables."""

from typing import Any

import numpy as np

from swjax.engine.battle import FINE_BITS
from swjax.engine.ranks.tables import FACING, Files, Grain
from swjax.scenario import padding
from swjax.scenario.errors import PlacedError, dotted
from swjax.scenario.formed import scale_of
from swjax.scenario.parade import bearing_deg, heading_of, parade
from swjax.scenario.routes import Deployed
from swjax.scenario.schema import Scenario
from swjax.scenario.terrain import steps_per_m

_REVIEW_S = 1.0


def build_grain(scenario: Scenario) -> Grain:
    """As NumPy arrays."""
    scale = scale_of(scenario)
    parts: Any = np.float32(scale), np.int32(max(round(_REVIEW_S * scale / scenario.tick_s), 1))
    return Grain(*parts)


def build_files(scenario: Scenario, groups: list[Deployed], slots: int, rows: int) -> Files:
    """For one side."""
    parades = [parade(scenario, each.group, each.ahead) for each in groups]
    counts = np.array([len(each.soldiers) for each in parades])
    firsts, fine_per_m = (
        np.cumsum(counts) - counts,
        steps_per_m(scenario.terrain) * (1 << FINE_BITS),
    )
    facings = np.rint(np.concatenate([each.facings for each in parades]) * FACING)
    file_starts = [
        first + np.arange(count) // each.ranks * each.ranks
        for first, count, each in zip(firsts, counts, parades, strict=True)
    ]
    by_slot = {
        "soldiers": np.concatenate([each.soldiers for each in parades]),
        "file_start": np.concatenate(file_starts),
        "facing_x": facings[:, 0],
        "facing_y": facings[:, 1],
    }

    def column(values: Any, dtype: type = np.int32) -> Any:
        return padding.column(values, rows, dtype, 0)

    centres = np.rint(np.multiply([each.group.at_m or [] for each in groups], fine_per_m))
    return Files(
        **{key: padding.column(each, slots, np.int32, 0) for key, each in by_slot.items()},
        first=column(firsts * (counts > 0)),
        files=column([each.files for each in parades]),
        ranks=column([each.ranks for each in parades]),
        abreast=column([each.abreast for each in parades], np.float32),
        spacing_m=column([each.group.spacing_m for each in groups], np.float32),
        stamina=column(
            [1 if e.group.stamina is None else e.group.stamina for e in groups], np.float32
        ),
        fine_x=column(centres[:, 0]),
        fine_y=column(centres[:, 1]),
        heading=column([heading_of(bearing_deg(each.ahead)) for each in groups]),
    )


def check_room(scenario: Scenario, everyone: list[Deployed]) -> None:
    """Refuse groups that are drawn up on the same ground, man by man."""
    from scipy import spatial  # slow to import, and only soldiers need it

    one_to_one = scenario.model_copy(update={"men_per_body": None})
    owners = np.repeat(np.arange(len(everyone)), [each.group.count for each in everyone])
    radii_m = np.array([e.outfit.unit.soldier.radius_m for e in everyone if e.outfit.unit.soldier])
    places_m = np.concatenate(
        [
            np.add(parade(one_to_one, e.group, e.ahead).offsets_m, e.group.at_m or 0)
            for e in everyone
        ]
    )
    apart_m, nearest = spatial.KDTree(places_m).query(places_m, k=2)
    first, second = owners[nearest.T]
    clashes = (first != second) & (apart_m[:, 1] < 0.99 * (radii_m[first] + radii_m[second]))
    for at in np.flatnonzero(clashes)[:1]:
        earlier, later = (everyone[each].place for each in sorted((first[at], second[at])))
        raise PlacedError(
            (*later, "at_m"), f"puts men on top of {dotted(earlier)}; move one of them"
        )
