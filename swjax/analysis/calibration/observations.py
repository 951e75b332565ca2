"""What was recorded of a battle, from a mapping, a YAML file or a CSV file."""

import math
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from swjax.analysis.quantities import names_for
from swjax.ensemble.results import DRAW
from swjax.scenario.census import take_census
from swjax.scenario.errors import InputError, comma_problem, quoted, unknown
from swjax.scenario.fields import spelt_as, split_range
from swjax.scenario.loading import File
from swjax.scenario.paths import plain
from swjax.scenario.reading import Document, read_file
from swjax.scenario.source import ScenarioSource
from swjax.scenario.tables import read_csv

_STOCK_OF = {
    "losses": "units", "lost_vehicles": "vehicles", "lost_men": "men",
    "strength_units": "units", "strength_men": "men",
}  # fmt: skip


class Observation(NamedTuple):
    """Anywhere from `low` to `high`, give or take `sd`. A winner is `wins.SIDE` from 1 to 1."""

    name: str
    low: float
    high: float
    sd: float = 0.0
    time_s: float | None = None  # for a strength
    at_start: float = 0.0  # for a strength

    @property
    def label(self) -> str:
        return self.name if self.time_s is None else f"{self.name} at {self.time_s:g} s"


class _Entry(NamedTuple):
    where: str
    name: str
    time_s: Any
    written: Any


def read_observations(given: Mapping[str, Any] | File, source: ScenarioSource) -> list[Observation]:
    """Check each against what the scenario makes possible."""
    if isinstance(given, Mapping):
        entries = _from_yaml(Document("observations", plain(given)))
    elif os.fspath(given).lower().endswith((".csv", ".tsv")):
        entries = _from_csv(Path(given))
    else:
        entries = _from_yaml(read_file(Path(given)))
    found: dict[str, Observation] = {}
    for entry in entries:
        try:
            observation = _observation(entry, source)
            if found.setdefault(observation.label, observation) is not observation:
                raise ValueError(
                    "is given twice; for sources that differ, give one range such as 5..9"
                )
        except ValueError as error:
            raise InputError(f"{entry.where}: {entry.name}: {error}") from None
    if not found:
        raise InputError(f"{given}: holds no observations; add one such as winner: SIDE")
    names = [each.name for each in found.values()]  # a table gives strengths time by time
    return sorted(found.values(), key=lambda each: names.index(each.name))


def as_written(observations: Iterable[Observation]) -> dict[str, Any]:
    """A mapping that `read_observations` reads as the same, in the same order."""
    written: dict[str, Any] = {}
    for each in observations:
        amount = {"value": [each.low, each.high], "sd": each.sd}
        if each.name.startswith("wins."):
            written["winner"] = each.name.removeprefix("wins.")
        elif each.time_s is None:
            written[each.name] = amount
        else:
            written.setdefault(each.name, {})[repr(each.time_s)] = amount
    return written


def _from_yaml(document: Document) -> Iterator[_Entry]:
    if not isinstance(document.data, dict):
        raise InputError(f"{document.label}: should hold lines such as duration_s: 1200..1500")
    for name, written in document.data.items():
        if str(name).lower().startswith("strength") and isinstance(written, dict):
            for time_s, value in written.items():
                yield _Entry(document.locate((name, time_s)), name, time_s, value)
        else:
            yield _Entry(document.locate((name,)), name, None, written)


def _from_csv(path: Path) -> Iterator[_Entry]:
    """A column for each outcome. A row with a `time_s` holds strengths."""
    for line, cells in read_csv(path):
        time_s = cells.pop(spelt_as("time_s", cells), None) or None
        yield from (
            _Entry(f"{path}:{line}", name, time_s, cell) for name, cell in cells.items() if cell
        )


def _observation(entry: _Entry, source: ScenarioSource) -> Observation:
    scenario, sides = source.scenario, list(source.scenario.sides)
    strengths = [f"strength_{what}.{side}" for what in ("units", "men") for side in sides]
    names = ["winner", *strengths, *(n for n in names_for(sides) if not n.startswith("wins."))]
    name = spelt_as(entry.name, [*names, "duration"])
    name = "duration_s" if name == "duration" else name
    if name not in names:
        raise ValueError(unknown("outcome", name, names))
    if (name in strengths) != (entry.time_s is not None):
        raise ValueError("a strength needs its time_s, as in {600: 85}, and nothing else takes one")
    if name == "winner":
        if (winner := spelt_as(entry.written, (*sides, DRAW))) not in (*sides, DRAW):
            raise ValueError(unknown("side", entry.written, (*sides, DRAW)))
        return Observation(f"wins.{winner}", 1, 1)

    low, high, sd = _amount(entry.written)
    ends, (kind, _, side) = source.uncertainty.ends(), name.partition(".")
    limit_s = ends.get("end.time_limit_s", [scenario.end.time_limit_s])[-1]
    if name == "duration_s":
        if low > limit_s:
            raise ValueError(
                f"{low:g} is impossible, as the battle stops at {limit_s:g} s;"
                " raise end.time_limit_s"
            )
        return Observation(name, low, high, sd)
    largest = source.edited(
        {p: top for p, (_, top) in ends.items() if p.endswith((".count", ".men"))}
    )
    most = getattr(take_census(largest.scenario)[side], _STOCK_OF[kind]).total()
    if low > most:
        raise ValueError(
            f"{low:g} is impossible, as {side} has only {most} {_STOCK_OF[kind]}; check both"
        )
    if entry.time_s is None:
        return Observation(name, low, min(high, most), sd)
    if (time_s := _time_s(entry.time_s)) == 0 and high < most and not sd and largest is source:
        raise ValueError(f"{high:g} is impossible at the start, when {side} has {most}; check both")
    if time_s > limit_s:
        raise ValueError(
            f"{time_s:g} s is after the battle stops at {limit_s:g} s; raise end.time_limit_s"
        )
    return Observation(name, low, min(high, most), sd, time_s, most)


def _time_s(written: Any) -> float:
    try:
        return _number(written)
    except ValueError:
        raise ValueError(
            comma_problem(written)
            or f"time_s should be seconds from the start, not {quoted(written)}"
        ) from None


def _amount(written: Any) -> tuple[float, float, float]:
    """`12`, `10..15`, `[10, 15]`, `12+-2` or `{value: 12, sd: 2}`."""
    sd: Any = 0
    if isinstance(written, dict) and set(written) == {"value", "sd"}:
        written, sd = written["value"], written["sd"]
    elif isinstance(written, str):
        written, _, sd = written.replace("±", "+-").partition("+-")
    ends = split_range(written)
    ends = ends if isinstance(ends, list) and len(ends) in (1, 2) else [written]
    low, high = _number(ends[0]), _number(ends[-1])
    if low > high:
        raise ValueError(f"the range {low:g}..{high:g} is reversed; write the low end first")
    return low, high, _number(sd or 0)


def _number(written: Any) -> float:
    try:
        number = float(written)
    except (TypeError, ValueError):
        number = math.nan
    if not math.isfinite(number):
        forms = "a plain number, a range as 10..15, or an error as 12+-2"
        raise ValueError(comma_problem(written) or f"write {forms}, not {quoted(written)}")
    if number < 0:
        raise ValueError(f"{number:g} is impossible; it cannot be negative")
    return number
