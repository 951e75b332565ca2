"""The kinds of value that scenario files hold, and how each is read from text."""

import math
import re
from collections.abc import Collection, Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, WithJsonSchema

from swjax.scenario import limits
from swjax.scenario.dates import read_date
from swjax.scenario.errors import PlacedError, comma_problem, unknown


class Section(BaseModel):
    """A mapping in a scenario, which refuses keys that it does not know."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)

    def given(self, key: str) -> bool:
        """Whether a key has any value but its default."""
        default = type(self).model_fields[key].get_default(call_default_factory=True)
        return bool(getattr(self, key) != default)

    def require(self, case: str, *keys: str) -> None:
        """Insist on keys that a case needs."""
        for key in keys:
            if getattr(self, key) is None:
                raise PlacedError((key,), f"missing; {case} needs this key")

    def refuse(self, case: str, *keys: str) -> None:
        """Reject keys that would have no effect in a case."""
        for key in keys:
            if self.given(key):
                raise PlacedError((key,), f"has no effect for {case}; remove it")

    def allow_for(self, case: str, chosen: str, keys: Mapping[str, tuple[str, ...]]) -> None:
        """Of the keys that only some choices take, require the chosen one's and refuse the rest."""
        self.require(case, *keys[chosen])
        self.refuse(
            case, *(key for each in keys.values() for key in each if key not in keys[chosen])
        )

    def one_of(self, *keys: str) -> str:
        """The one key, of several alternatives, that is given."""
        present = [key for key in keys if getattr(self, key) is not None]
        if len(present) != 1:
            raise PlacedError(tuple(present[1:2]), f"give exactly one of {', '.join(keys)}")
        return present[0]


def _number_from_text(value: Any) -> Any:
    """Whole numbers may be written as `1e3` or `045` too."""
    try:
        return float(value) if isinstance(value, str) else value
    except ValueError:
        return value


def _check_name(name: str) -> str:
    if not name.strip() or len(name) > 80 or "." in name or not name.isprintable():
        raise ValueError("a name needs 1 to 80 printable characters and no dot, which splits paths")
    return name


def _read_time_of_day(value: Any) -> str:
    match = re.fullmatch(r"(\d?\d):(\d\d)(?::(\d\d))?|(\d\d)(\d\d)", str(value).strip(), re.ASCII)
    hours, minutes, seconds, *_ = (
        [*map(int, filter(None, match.groups())), 0] if match else [99] * 3
    )
    if hours > 23 or minutes > 59 or seconds > 59:
        raise ValueError("write a time of day on the 24-hour clock, as 16:00 or 0730")
    return f"{hours:02}:{minutes:02}:{seconds:02}"


def seconds_of_day(time_of_day: str) -> int:
    """A validated time of day in seconds from midnight."""
    hours, minutes, seconds = map(int, time_of_day.split(":"))
    return 3600 * hours + 60 * minutes + seconds


def _read_range(value: Any) -> Any:
    return math.inf if str(value).lower() in ("unlimited", ".inf") else value


def split_range(written: Any) -> Any:
    """`a..b` as the list of its ends, and anything else as it is. `1...5` is ambiguous."""
    is_range = isinstance(written, str) and ".." in written and "..." not in written
    return written.split("..") if is_range else written


def recorded_span(written: Any) -> tuple[float, float]:
    """The ends of `12`, `10..15` or `[10, 15]`."""
    ends = split_range(written)
    try:
        low, high = map(float, ends if isinstance(ends, list | tuple) else [ends, ends])
    except (TypeError, ValueError):
        low = high = math.nan
    if not 0 <= low <= high < math.inf:
        raise ValueError(
            comma_problem(written) or "write an amount as 12, or as 10..15 with the low end first"
        )
    return low, high


def _read_recorded(written: Any) -> str:
    """As text, so that it passes neither for a parameter nor for an uncertain input."""
    return "..".join(f"{end:.12g}" for end in dict.fromkeys(recorded_span(written)))


def _graded(grades: Mapping[str, float]) -> tuple[Any, Any]:
    def read(value: Any) -> Any:
        number = _number_from_text(value)
        if isinstance(number, str) and number.lower() not in grades:
            hint = unknown("grade", value, grades) + " (or a number from 0 to 1)"
            raise ValueError(comma_problem(value) or hint)
        return grades[number.lower()] if isinstance(number, str) else number

    schema = {"anyOf": [{"enum": list(grades)}, {"type": "number", "minimum": 0, "maximum": 1}]}
    return BeforeValidator(read), WithJsonSchema(schema)


def _fold_choice(value: Any) -> Any:
    return re.sub(r"[ -]", "_", value.strip().lower()) if isinstance(value, str) else value


def spelt_as(written: Any, names: Collection[str]) -> Any:
    """The one name that differs from it only in case, spaces and hyphens, or else it as it is."""
    if not isinstance(written, str) or written in names:
        return written
    alike = [name for name in names if _fold_choice(name) == _fold_choice(written)]
    return alike[0] if len(alike) == 1 else written


# Put after a Literal, this accepts `Hull-down` for `hull_down`.
AnyCase = BeforeValidator(_fold_choice)
# Put last after an int, this accepts `1e3`.
Whole = BeforeValidator(_number_from_text)

Recorded = Annotated[
    str, BeforeValidator(_read_recorded), WithJsonSchema({"type": ["string", "number"]})
]
Name = Annotated[str, AfterValidator(_check_name)]
Share = Annotated[float, Field(ge=0, le=1)]
Seconds = Annotated[float, Field(ge=0, le=limits.TIME_S)]
Length = Annotated[float, Field(ge=0.01, le=limits.MAP_M)]
Decibels = Annotated[float, Field(ge=-100, le=300)]
Range = Annotated[
    float,
    Field(ge=0),
    BeforeValidator(_read_range),
    WithJsonSchema({"anyOf": [{"type": "number", "minimum": 0}, {"const": "unlimited"}]}),
]
TimeOfDay = Annotated[
    str, BeforeValidator(_read_time_of_day), WithJsonSchema({"type": ["string", "integer"]})
]
Date = Annotated[str, BeforeValidator(read_date)]

Coordinate = Annotated[float, Field(ge=-limits.MAP_M, le=2 * limits.MAP_M)]
Point = Annotated[list[Coordinate], Field(min_length=2, max_length=2)]
Line = Annotated[list[Point], Field(min_length=2, max_length=limits.POINTS_PER_SHAPE)]
Polygon = Annotated[list[Point], Field(min_length=3, max_length=limits.POINTS_PER_SHAPE)]

_TRAINING = _graded({"untrained": 0, "green": 0.25, "regular": 0.5, "veteran": 0.75, "elite": 1})
_COHESION = _graded({"brittle": 0, "low": 0.25, "average": 0.5, "high": 0.75, "exceptional": 1})
_READINESS = _graded({"resting": 0, "relaxed": 0.5, "alert": 1})
Training = Annotated[Share, *_TRAINING]
Cohesion = Annotated[Share, *_COHESION]
Readiness = Annotated[Share, *_READINESS]
