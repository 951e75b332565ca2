"""Printing. Users' text is never read as markup or as control codes."""

import json
import math
import sys
from collections.abc import Iterable, Sequence
from typing import Any

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from swjax.analysis.intervals import Estimate

_WIDTH = 1000  # rather than cut a figure short, let a narrow terminal wrap the line


def printable(text: str) -> str:
    """Text with its control characters spelt out."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def say(*lines: str) -> None:
    """Print lines on standard output."""
    for line in lines:
        print(printable(line))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]], left: int = 1) -> None:
    """Print rows under headings, after a blank line. The first `left` columns are words."""
    columns = (
        Column(Text(printable(heading)), justify="left" if index < left else "right")
        for index, heading in enumerate(headings)
    )
    table = Table(*columns, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*(Text(printable(str(cell))) for cell in row))
    print()
    Console(width=_WIDTH).print(table)


def _plain(data: Any) -> Any:
    if isinstance(data, Estimate):
        data = data._asdict()
    if isinstance(data, dict):
        return {key: _plain(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return list(map(_plain, data))
    return None if isinstance(data, float) and math.isnan(data) else data


def print_json(data: Any, ending_with: tuple[str, Iterable[str]] | None = None) -> None:
    """Print one JSON value. NaN becomes null. An object may end with a list too long to hold."""
    text = json.dumps(_plain(data), indent=2, allow_nan=False)
    if ending_with is None:
        print(text)
        return
    key, items = ending_with
    sys.stdout.write(text.removesuffix("\n}") + f",\n  {json.dumps(key)}: [")
    sys.stdout.writelines(f"{',' * bool(at)}\n    {json.dumps(e)}" for at, e in enumerate(items))
    print("\n  ]\n}")
