"""The two orders of battle, as the engine's tables."""

import hashlib
from typing import Any

import jax
import numpy as np

from swjax.engine.battle import FINE_BITS, NONE, Force, Groups, Legs, Load, Posture, Roster
from swjax.engine.equipment import SENSOR_TABLES
from swjax.engine.ranks.tables import FACING
from swjax.engine.rules import GroupName
from swjax.kernels.draws import UnitId
from swjax.scenario import deployment, padding
from swjax.scenario.catalogue import AIRCRAFT
from swjax.scenario.errors import PlacedError, unknown
from swjax.scenario.files import check_room
from swjax.scenario.outfits import outfit
from swjax.scenario.routes import Deployed, by_leg, steps_of
from swjax.scenario.schema import Scenario
from swjax.scenario.support import build_support
from swjax.scenario.terrain import steps_per_m

_LEAST_GROUPS = 16


def deploy(scenario: Scenario) -> list[list[Deployed]]:
    """Each side's groups, with their places and their legs."""
    sides = [_deploy_side(scenario, name) for name in scenario.sides]
    _check_ids(scenario, [group for side in sides for group in side])
    deployment.check_facings(scenario)
    if scenario.is_formed:
        check_room(scenario, [group for side in sides for group in side])
    return sides


def build_forces(
    scenario: Scenario, names: dict[str, list[str]], sides: list[list[Deployed]]
) -> Force:
    """Both sides, padded to the same sizes and stacked."""
    everyone = [group for side in sides for group in side]
    slots = padding.slots(max(sum(len(group.fine) for group in side) for side in sides))
    rows = padding.table_rows(max(map(len, sides)), _LEAST_GROUPS)
    shape = (rows, padding.table_rows(max(len(group.steps) for group in everyone), 8))
    forces = [
        Force(
            report_delay_s=np.float32(side.report_delay_s),  # type: ignore[arg-type]
            roster=_roster(groups, slots),
            groups=_groups(groups, everyone, rows, names),
            legs=Legs(**by_leg([[each.leg for each in g.steps] for g in groups], shape)),
            support=support,
        )
        for side, groups, support in zip(
            scenario.sides.values(),
            sides,
            build_support(scenario, sides, slots, shape),
            strict=True,
        )
    ]
    stacked: Force = jax.tree.map(lambda *leaves: np.stack(leaves), *forces)
    return stacked


def group_names(scenario: Scenario) -> list[GroupName]:
    """Every group of both sides, in the order of the file."""
    sides = scenario.sides.items()
    return [GroupName(s, g, _name_hash(s, g)) for s, side in sides for g in side.groups]


def _name_hash(side: str, group: str) -> int:
    digest = hashlib.blake2s(f"{side}.{group}".encode(), digest_size=4).digest()
    return int.from_bytes(digest, "big")


def _deploy_side(scenario: Scenario, side: str) -> list[Deployed]:
    scale, deployed = steps_per_m(scenario.terrain), []
    edge = np.rint(np.multiply(scenario.terrain.size_m, scale)).astype(np.int64) << FINE_BITS
    for name, group in scenario.sides[side].groups.items():
        place = ("sides", side, "groups", name)
        carried = outfit(scenario.catalogue, group, place)
        _check_base(scenario, side, name)
        positions_m = deployment.positions_m(scenario, group, place)
        fine = np.rint(positions_m * scale * (1 << FINE_BITS)).astype(np.int64).clip(0, edge)
        centre = fine.sum(0) / max(len(fine), 1) / (1 << FINE_BITS)
        offset = np.rint(fine / (1 << FINE_BITS) - centre)
        radius_m = np.sqrt((offset * offset).sum(1).max(initial=0)) / scale
        ahead = deployment.facing(scenario, group)
        deployed.append(
            Deployed(
                place=place,
                group=group,
                name_hash=_name_hash(side, name),
                outfit=carried,
                fine=fine,
                offset=offset,
                ahead=ahead,
                steps=steps_of(scenario, group, carried, place, centre / scale, ahead, radius_m),
            )
        )
    return deployed


def _check_base(scenario: Scenario, side: str, name: str) -> None:
    groups, place = scenario.sides[side].groups, ("sides", side, "groups", name, "base")
    if (base := groups[name].base) is None:
        return
    if base not in groups:
        raise PlacedError(place, unknown("group", base, groups))
    if scenario.catalogue.units[groups[base].unit].target_class in AIRCRAFT:
        raise PlacedError(place, "is a group of aircraft; name an airfield or a carrier")
    if groups[name].count and not groups[base].count:
        raise PlacedError(place, "has no units to fly from; give it a count")


def _check_ids(scenario: Scenario, everyone: list[Deployed]) -> None:
    places = [("sides", s, "groups", g) for s, side in scenario.sides.items() for g in side.groups]
    taken: set[int] = set()
    for place, group in zip(places, everyone, strict=True):
        if group.name_hash in taken:
            raise PlacedError(place, "would share random numbers with another group; rename it")
        taken.add(group.name_hash)


def _roster(groups: list[Deployed], slots: int) -> Roster:
    counts = [len(group.fine) for group in groups]
    fine, offset = (np.concatenate([getattr(g, key) for g in groups]) for key in ("fine", "offset"))
    group_hash = np.repeat([group.name_hash for group in groups], counts).astype(np.uint32)
    index = np.concatenate([np.arange(count) for count in counts]).astype(np.uint32)
    # An order that no rearrangement of the file changes, and that favours no end of a group.
    shuffled = (group_hash + index) * np.uint32(0x9E3779B1)
    order = np.lexsort((group_hash, shuffled))
    slot_of_rank = np.concatenate([order, np.arange(len(order), slots)]).astype(np.int32)

    def column(values: Any, dtype: type = np.int32) -> Any:
        return padding.column(values, slots, dtype, 0)

    return Roster(
        real=column([True] * len(index), np.bool_),
        id=UnitId(column(group_hash, np.uint32), column(index, np.uint32)),
        rank=column(np.argsort(slot_of_rank)),
        slot_of_rank=column(slot_of_rank),
        group=column(np.repeat(np.arange(len(groups)), counts)),
        fine_x=column(fine[:, 0]),
        fine_y=column(fine[:, 1]),
        offset_x=column(offset[:, 0]),
        offset_y=column(offset[:, 1]),
    )


def _groups(
    groups: list[Deployed], everyone: list[Deployed], rows: int, names: dict[str, list[str]]
) -> Groups:
    def column(values: list[Any], dtype: type = np.int32, fill: int = 0) -> Any:
        return padding.column(values, rows, dtype, fill)

    def load(position: int) -> Load:
        stocks = [each.outfit.stocks[position : position + 1] for each in groups]
        return Load(
            weapon=column([names["weapons"].index(s[0].weapon) if s else 0 for s in stocks]),
            ammunition=column(
                [names["ammunition"].index(s[0].ammunition) if s else 0 for s in stocks]
            ),
            barrels=column([s[0].barrels if s else 0 for s in stocks]),
            rounds=column([s[0].rounds if s else 0 for s in stocks]),
            full=column([s[0].full if s else 0 for s in stocks]),
        )

    def sensors(table: str) -> Any:
        def carried(each: Deployed) -> list[int]:
            return [names[table].index(n) for n in each.outfit.sensors if n in names[table]]

        return tuple(
            column([(carried(each)[place:] or [NONE])[0] for each in groups], fill=NONE)
            for place in range(max(len(carried(each)) for each in everyone))
        )

    figures = ("training", "cohesion", "readiness", "engage_within_m", "fuel_share")
    loads = max(1, *(len(each.outfit.stocks) for each in everyone))
    return Groups(
        unit_type=column([names["units"].index(each.group.unit) for each in groups]),
        posture=column([Posture[each.group.posture.upper()] for each in groups]),
        protective_gear=column([each.group.protective_gear for each in groups], np.bool_),
        facing_x=column([round(each.ahead[0] * FACING) for each in groups]),
        facing_y=column([round(each.ahead[1] * FACING) for each in groups]),
        loads=tuple(map(load, range(loads))),
        **{table: sensors(table) for table in SENSOR_TABLES},
        **{key: column([getattr(g.group, key) for g in groups], np.float32) for key in figures},
    )
