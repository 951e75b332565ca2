"""CSV files as people and spreadsheets save them: forces, designs, observations and posteriors."""

import collections
import csv
import io
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from swjax.scenario.errors import InputError, comma_problem, quoted
from swjax.scenario.reading import read_bytes

_SEPARATORS = "\t;,"  # in order of preference, where they fit equally
_MOST_TITLE_LINES = 20
_NUMBER = re.compile(r"[-+]?\d*[.,]?\d+(?:[eE][-+]?\d+)?")
_BETWEEN_NUMBERS = re.compile(r" *(?:\.\.|\+-|±) *")
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")

Line = tuple[int, list[str]]


class Row(NamedTuple):
    line: int
    cells: dict[str, str]


def read_csv(path: Path, is_text: Callable[[str], bool] = lambda _: False) -> list[Row]:
    """Rows by heading, as text. Empty rows and columns, and title lines, are passed over.

    Decimal commas become points, except under the headings for which `is_text` holds.
    """
    try:
        text = unicodedata.normalize("NFC", read_bytes(path).decode("utf-8-sig"))
        readings = {each: _lines(text, each) for each in _SEPARATORS}
    except (UnicodeDecodeError, csv.Error):
        raise InputError(f"{path}: is not CSV text; save it as CSV in UTF-8") from None
    stated = re.match(rf"sep=([{_SEPARATORS}])", text)
    separator = stated[1] if stated else max(readings, key=lambda e: _fit(readings[e], e))
    lines = _from_the_headings(readings[separator])
    _check_quotes(path, lines, separator)
    if len(lines) < 2:
        raise InputError(f"{path}: needs a row of headings, and rows of values under it")
    headings = lines[0][1]
    for heading, count in collections.Counter(filter(None, headings)).items():
        if count > 1:
            raise InputError(f"{path}:{lines[0][0]}: the heading {quoted(heading)} comes twice")
    rows = [_row(path, headings, line, cells) for line, cells in lines[1:]]
    if separator != ",":
        _settle_decimal_marks(path, rows, [each for each in rows[0].cells if not is_text(each)])
    return rows


def _lines(text: str, separator: str) -> list[Line]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    lines = ((reader.line_num, [cell.strip() for cell in cells]) for cells in reader)
    return [(line, cells) for line, cells in lines if any(cells) and not _is_a_comment(cells)]


def _is_a_comment(cells: list[str]) -> bool:
    """A lone # heads row numbers, and #N/A is a spreadsheet's error."""
    return bool(re.match(r"sep=|#(?![A-Z/0]+[!?]?$|$)", cells[0]))


def _fit(lines: list[Line], separator: str) -> float:
    """How many lines a separator cuts into equally many cells. One column takes the comma."""
    widths = collections.Counter(len(cells) for _, cells in lines if len(cells) > 1)
    most = max(widths.values(), default=0)
    return max(most, 1.5) if separator == "," else most


def _from_the_headings(lines: list[Line]) -> list[Line]:
    """They are on the first line that has no number, and as many cells as any line has."""
    widest = max((sum(map(bool, cells)) for _, cells in lines[1:]), default=0)
    for at, (_, cells) in enumerate(lines[:_MOST_TITLE_LINES]):
        first, *others = filled = list(filter(None, cells))
        is_a_name = "." in first.split()[0].rstrip(".") or first.isidentifier()
        is_words = not any(map(_NUMBER.fullmatch, filled))
        if len(filled) >= widest and is_words and (others or is_a_name):
            return lines[at:]
    # Some row is too wide, which is best reported against the likeliest headings.
    wide = (at for at, (_, cells) in enumerate(lines[:-1]) if any(cells[1:]))
    at = next(wide, 0)
    return lines if not lines or any(map(_NUMBER.fullmatch, lines[at][1])) else lines[at:]


def _check_quotes(path: Path, lines: list[Line], separator: str) -> None:
    """A quote that is left open takes the rows after it into its cell."""
    for line, cells in lines:
        for cell in cells:
            later = cell.splitlines()[1:]
            if any(each.count(separator) >= len(lines[0][1]) - 1 for each in later):
                raise InputError(
                    f"{path}:{line - len(later)}: a quotation mark runs on into the rows below;"
                    " close it or remove it"
                )


def _row(path: Path, headings: list[str], line: int, cells: list[str]) -> Row:
    if any(cell and not "".join(headings[at : at + 1]) for at, cell in enumerate(cells)):
        raise InputError(
            f"{path}:{line}: a value has no heading; remove any column of row numbers,"
            " and write numbers as 1200.5, without commas"
        )
    padded = cells + [""] * len(headings)
    return Row(
        line, {name: padded[at] for at, name in enumerate(headings) if name not in ("", "#")}
    )


def _settle_decimal_marks(path: Path, rows: list[Row], headings: list[str]) -> None:
    """Where spreadsheets part cells with semicolons, commas mark decimals and points thousands.

    So `1,200` and `1.200` are read only if other numbers show which mark the file uses.
    """
    found = [
        (row, heading, numbers)
        for row in rows
        for heading in headings
        if all(map(_NUMBER.fullmatch, numbers := _BETWEEN_NUMBERS.split(row.cells[heading])))
    ]
    sure = (each for *_, numbers in found for each in numbers if not _THOUSANDS.fullmatch(each))
    marks = {mark for each in sure for mark in ".," if mark in each}
    for row, heading, numbers in found:
        for each in numbers:
            if _THOUSANDS.fullmatch(each) and marks != {each[-4]}:
                raise InputError(
                    f"{path}:{row.line}: {heading}: the {'comma' if ',' in each else 'point'} in"
                    f" {quoted(each)} could mark thousands or decimals; write a plain number such"
                    " as 1200, 1.2 or 1.2345"
                )
        row.cells[heading] = row.cells[heading].replace(",", ".")


def number_in(path: Path, row: Row, heading: str) -> float:
    """A cell that must hold a number."""
    cell = row.cells[heading]
    try:
        return float(cell)
    except ValueError:
        usual = f"should be a plain number such as 1200 or 2.5, not {quoted(cell)}"
        raise InputError(f"{path}:{row.line}: {heading}: {comma_problem(cell) or usual}") from None
