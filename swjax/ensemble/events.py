"""A recording's tables of units and of events."""

import enum
from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from swjax.engine.battle import NONE, Battle
from swjax.engine.happenings import KINDS, Cause, Detail
from swjax.engine.state import Morale
from swjax.ensemble.thinning import Thinned
from swjax.scenario.climate import OPENING
from swjax.scenario.equipment import row_names
from swjax.scenario.landscape import Bridge, Obstacle
from swjax.scenario.schema import Scenario
from swjax.scenario.source import source_of

_DONE_BY_THE_ENEMY = ("detection", "hit", "kill")
_ORDERS_WITH_NO_PLACE = ("hold", "dig_in", "return to base")


def unit_table(scenario: Scenario) -> pd.DataFrame:
    """A row for each unit, in the order of the slots. A unit's number is its row."""
    rows = [
        (
            side,
            name,
            group.unit,
            scenario.catalogue.units[group.unit].target_class,
            scenario.slots_of(group),
        )
        for side, each in scenario.sides.items()
        for name, group in each.groups.items()
    ]
    groups = pd.DataFrame(rows, columns=["side", "group", "unit_type", "target_class", "count"])
    units = groups.loc[groups.index.repeat(groups.pop("count"))]
    units.insert(0, "name", units["group"] + " " + (units.groupby(level=0).cumcount() + 1).map(str))
    return units.reset_index(drop=True).rename_axis("unit")


def spell_names(scenario: Scenario) -> list[str]:
    """By the number that a state holds."""
    return [OPENING, *scenario.weather.spells]


def once_worked(obstacle: Bridge | Obstacle) -> str:
    """What enough work makes of it."""
    if isinstance(obstacle, Bridge):
        return "demolished" if obstacle.standing else "built"
    return "breached"


def _in_words(codes: type[enum.Enum]) -> list[str]:
    return [each.name.lower().replace("_", " ") for each in codes]


class _Rows(NamedTuple):
    """Events of one kind. The subject is the unit under whose slot they were noted."""

    tick: NDArray[Any]
    side: NDArray[Any]
    slot: NDArray[Any]
    enemy: NDArray[Any]
    detail: NDArray[Any]
    amount: NDArray[Any]
    here: NDArray[np.float32]  # [event, 2], in steps
    there: NDArray[np.float32]


class EventLog:
    """Collects events a segment of ticks at a time, up to `most` of each kind."""

    def __init__(self, battle: Battle, most: int) -> None:
        self._battle, self._scenario = battle, source_of(battle).scenario
        self._logs: dict[str, Thinned] = defaultdict(lambda: Thinned(most))

    @property
    def thinned(self) -> dict[str, int]:
        """For each kind that overflowed, n, where every nth was kept."""
        return {kind: log.stride for kind, log in self._logs.items() if log.stride > 1}

    def add(self, first_tick: int, ticks: int, frames: Any, happenings: dict[str, Any]) -> None:
        """Arrays are by [tick, side, slot]."""
        for kind in filter(happenings.__contains__, KINDS):
            each = happenings[kind]
            found = np.flatnonzero(each.happened[:ticks])
            self._logs[kind].offer(
                len(found),
                lambda wanted: _rows(first_tick, frames, each, found[wanted]),  # noqa: B023
            )

    def table(self, units: pd.DataFrame) -> pd.DataFrame:
        """In order of time, and of the stages within a tick."""
        parts = [self._columns(kind, log.kept()) for kind, log in self._logs.items()]
        columns = {name: np.concatenate([each[name] for each in parts]) for name in parts[0]}
        order = np.argsort(columns["time_s"], kind="stable")
        columns = {name: column[order] for name, column in columns.items()}
        table = {
            "time_s": columns["time_s"],
            "event": pd.Categorical.from_codes(columns["event"], list(self._logs)),
            "side": pd.Categorical.from_codes(columns["side"], list(self._scenario.sides)),
        }
        for role in ("unit", "target"):
            table[role] = pd.arrays.IntegerArray(columns[role], columns[role] == NONE)
            names = pd.Categorical(units["name"])
            table[f"{role}_name"] = names.take(columns[role], allow_fill=True)
        table |= {"detail": pd.Categorical(columns["detail"]), "amount": columns["amount"]}
        for prefix, key in (("", "from_m"), ("target_", "to_m")):
            table[f"{prefix}x_m"], table[f"{prefix}y_m"] = columns[key].T
        return pd.DataFrame(table)

    def _columns(self, kind: str, rows: _Rows) -> dict[str, NDArray[Any]]:
        world = self._battle.world
        firsts = np.array([0, np.sum(np.asarray(self._battle.forces.roster.real)[0])], np.int32)
        subject = (np.where(rows.slot < 0, NONE, firsts[rows.side] + rows.slot), rows.here)
        other = (np.where(rows.enemy < 0, NONE, firsts[1 - rows.side] + rows.enemy), rows.there)
        passive = kind in _DONE_BY_THE_ENEMY
        (unit, start), (target, end) = (other, subject) if passive else (subject, other)
        details = self._details(kind, rows)
        leads_nowhere = pd.Index(details).isin(_ORDERS_WITH_NO_PLACE) & (kind == "order")
        scale = np.float32(world.steps_per_m)
        return {
            "time_s": (rows.tick + 1) * (int(world.tick_ms) / 1000),
            "event": np.full(len(unit), list(self._logs).index(kind), np.int8),
            "side": np.where(kind == "weather", NONE, rows.side ^ passive),
            "unit": unit.astype(np.int32),
            "target": target.astype(np.int32),
            "detail": details,
            "amount": rows.amount,
            "from_m": start / scale,
            "to_m": np.where(leads_nowhere[:, None], np.nan, end / scale),
        }

    def _details(self, kind: str, rows: _Rows) -> NDArray[np.object_]:
        if kind == "order":
            group = np.asarray(self._battle.forces.roster.group)[rows.side, rows.slot]
            return np.asarray(self._order_words()[rows.side, group, rows.detail])
        return np.asarray(np.array([*self._words(kind), None], object)[rows.detail])

    def _words(self, kind: str) -> list[str]:
        """For each code of a kind's detail."""
        match kind:
            case "shot" | "burst" | "interception":
                return row_names(self._scenario)["ammunition"]
            case "hit" | "kill" | "exit":
                return _in_words(Detail)
            case "mishap":
                causes = ["", *(f" ({cause})" for cause in _in_words(Cause)[1:])]
                return [harm + cause for cause in causes for harm in _in_words(Detail)]
            case "morale":
                return _in_words(Morale)
            case "works":
                obstacles = self._scenario.terrain.obstacles.items()
                return ["", *(f"{once_worked(each)} {name}" for name, (_, each) in obstacles)]
            case "weather":
                return spell_names(self._scenario)
        return []

    def _order_words(self) -> NDArray[np.object_]:
        """By side, group and leg. The last, which NONE picks, is the commander's."""
        order_of_leg = np.asarray(self._battle.forces.support.tasks.order)
        sides, groups, legs = order_of_leg.shape
        words = np.full((sides, groups, legs + 1), "commander", object)
        for at, side in enumerate(self._scenario.sides.values()):
            for row, group in enumerate(side.groups.values()):
                orders = [
                    " ".join(filter(None, (order.do, order.objective, order.obstacle)))
                    for order in group.orders
                ]
                words[at, row, :legs] = np.array(["hold", *orders], object)[order_of_leg[at, row]]
        words[..., :legs][np.asarray(self._battle.forces.support.tasks.homeward)] = "return to base"
        return words


def _rows(first_tick: int, frames: Any, happening: Any, found: NDArray[np.intp]) -> _Rows:
    at = tick, side, row = np.unravel_index(found, happening.happened.shape)

    def column(values: Any, absent: int) -> NDArray[Any]:
        return np.full(len(found), absent, np.int32) if values is None else values[at]

    def place_of(side: NDArray[Any], slot: NDArray[Any]) -> NDArray[np.float32]:
        place = np.stack([each[tick, side, slot] for each in (frames.x, frames.y)], 1)
        return np.where(slot[:, None] < 0, np.nan, place).astype(np.float32)

    slot = row if happening.slot is None else happening.slot[at]
    enemy = column(happening.enemy, NONE)
    here, there = place_of(side, slot), place_of(1 - side, enemy)
    if happening.place:
        place = np.stack([each[at] for each in happening.place], 1)
        there = np.where(place == NONE, there, place)
    return _Rows(
        tick=(first_tick + tick).astype(np.int32),
        side=side.astype(np.int8),
        slot=slot.astype(np.int32),
        enemy=enemy,
        detail=column(happening.detail, 0),
        amount=column(happening.amount, 0),
        here=here,
        there=there.astype(np.float32),
    )
