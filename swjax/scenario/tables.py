"""CSV files as people and spreadsheets save them: designs, observations and posterior samples."""

import csv
import io
import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from swjax.scenario.errors import InputError, comma_problem, quoted
from swjax.scenario.reading import read_bytes

_DECIMAL_COMMA = re.compile(r"[-+]?\d+,\d+(?:[eE][-+]?\d+)?")
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")


class Row(NamedTuple):
    line: int
    cells: dict[str, str]


def read_csv(path: Path) -> list[Row]:
    """Rows by heading, as text. Empty rows and columns, and title lines, are passed over."""
    try:
        text = unicodedata.normalize("NFC", read_bytes(path).decode("utf-8-sig"))
        separator = next((each for each in "\t;" if each in text.strip().rpartition("\n")[2]), ",")
        reader = csv.reader(
            io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True
        )
        lines = [(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
    except (UnicodeDecodeError, csv.Error):
        raise InputError(f"{path}: is not CSV text; save it as CSV in UTF-8") from None
    lines = [(line, cells) for line, cells in lines if any(cells)]
    is_wide = any(sum(map(bool, cells)) > 1 for _, cells in lines[1:])
    while lines and _is_a_title(lines[0][1], is_wide):
        del lines[0]
    if len(lines) < 2:
        raise InputError(f"{path}: needs a row of headings, and rows of values under it")
    headings = lines[0][1]
    for heading in filter(None, headings):
        if headings.count(heading) > 1:
            raise InputError(f"{path}:{lines[0][0]}: the heading {quoted(heading)} comes twice")
    rows = [_row(path, headings, line, cells) for line, cells in lines[1:]]
    return rows if separator == "," else _with_decimal_points(path, rows)


def _with_decimal_points(path: Path, rows: list[Row]) -> list[Row]:
    """Spreadsheets write semicolons where the comma marks decimals, and a point thousands."""
    cells = [(row, *each) for row in rows for each in row.cells.items()]
    with_commas = [each for each in cells if _DECIMAL_COMMA.fullmatch(each[2])]
    if all(_THOUSANDS.fullmatch(cell) for *_, cell in with_commas):
        return rows  # whatever reads one as a number says that it is ambiguous
    for row, heading, cell in cells:
        if "." in cell and _THOUSANDS.fullmatch(cell):
            raise InputError(
                f"{path}:{row.line}: {heading}: this file has decimal commas, so the point in"
                f" {quoted(cell)} could mark thousands or decimals; write 1200 or 1,2"
            )
    for row, heading, cell in with_commas:
        row.cells[heading] = cell.replace(",", ".")
    return rows


def _is_a_title(cells: list[str], is_wide: bool) -> bool:
    """A lone cell that cannot be a heading, which is one word or starts as a dotted path."""
    first, *others = filter(None, cells)
    is_path = "." in first.split()[0].rstrip(".")
    is_title = not others and not is_path and (is_wide or not first.isidentifier())
    return is_title or first.startswith(("#", "sep="))


def _row(path: Path, headings: list[str], line: int, cells: list[str]) -> Row:
    if any(cell and not "".join(headings[at : at + 1]) for at, cell in enumerate(cells)):
        raise InputError(
            f"{path}:{line}: a value has no heading; remove any column of row numbers,"
            " and write numbers as 1200.5, without commas"
        )
    padded = cells + [""] * len(headings)
    return Row(line, {heading: padded[at] for at, heading in enumerate(headings) if heading})


def number_in(path: Path, row: Row, heading: str) -> float:
    """A cell that must hold a number."""
    cell = row.cells[heading]
    try:
        return float(cell)
    except ValueError:
        usual = f"should be a plain number such as 1200 or 2.5, not {quoted(cell)}"
        raise InputError(f"{path}:{row.line}: {heading}: {comma_problem(cell) or usual}") from None
