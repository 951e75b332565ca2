"""Errors in what users give, each naming the place and the fix."""

import contextlib
import difflib
import re
from collections.abc import Iterable, Iterator

Place = tuple[str | int, ...]


class InputError(ValueError):
    """Bad input: a scenario, a setting, seeds or an output file. The message is for the user."""


class PlacedError(ValueError):
    """A fault at a place in a scenario, before it is known which file and line that is."""

    def __init__(self, place: Place, problem: str) -> None:
        super().__init__(problem)
        self.place = place


def dotted(place: Place) -> str:
    """A place as the path that `--set` takes."""
    return ".".join(map(str, place))


def quoted(value: object) -> str:
    """A user's value for a message: short, and with control characters escaped."""
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."


def comma_problem(written: object) -> str | None:
    """What is wrong with a number, if it is that it has a comma."""
    if not re.search(r"\d,\d", str(written)):
        return None
    return (
        f"the comma in {quoted(written)} could mark thousands or decimals;"
        " write a plain number such as 1200 or 1.2"
    )


def unknown(what: str, name: object, choices: Iterable[str]) -> str:
    """Say that a name is unknown, and offer the nearest ones or, failing that, some of all."""
    choices = sorted(choices)
    nearest = difflib.get_close_matches(str(name)[:100].lower(), choices, n=3)
    if nearest:
        return f"unknown {what} {quoted(name)}; did you mean {' or '.join(map(repr, nearest))}?"
    listed = ", ".join(choices[:25]) + (", ..." if len(choices) > 25 else "")
    return f"unknown {what} {quoted(name)}; " + (
        f"use one of: {listed}" if choices else "define it"
    )


@contextlib.contextmanager
def placed_within(place: Place) -> Iterator[None]:
    """For checks that name a key of a section, and do not know where the section stands."""
    try:
        yield
    except PlacedError as error:
        raise PlacedError((*place, *error.place), str(error)) from None
