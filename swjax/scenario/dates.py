"""Dates as people write them. As in history books, those before 15 October 1582 are Julian."""

import datetime
import re
from typing import Any

from dateutil import parser

_FIRST_GREGORIAN, _LAST_JULIAN = (1582, 10, 15), (1582, 10, 4)
_EARLIEST_YEAR = -3999
_ISO = re.compile(r"(-?\d{4})(-?)(\d\d)\2(\d\d)")
_ERA = re.compile(r"(?<![a-z])(B\.?C\.?(?:E\.?)?|A\.?D\.?|C\.?E\.?)(?![a-z])", re.IGNORECASE)
# A year is the long number or else the one beside the era, which an @ then stands for.
_YEAR = [
    re.compile(each)
    for each in (r"(?<!\d)(\d{3,4})(?!\d)", r"(?<!\d)(\d\d?) ?@(?! ?\d)", r"@ ?(\d\d?)(?!\d)")
]
_HOW = "write a date as 1991-02-26, 26 February 1991 or 2 August 216 BC"


def read_date(value: Any) -> str:
    """As year-month-day. As in ISO 8601, 1 BC is the year 0000 and 216 BC is -0215."""
    text = str(value).strip()
    iso = _ISO.fullmatch(text)
    date = (int(iso[1]), int(iso[3]), int(iso[4])) if iso else _in_other_words(text)
    year, month, day = date
    is_leap = year % 4 == 0 and (date < _FIRST_GREGORIAN or year % 100 != 0 or year % 400 == 0)
    try:
        datetime.date(2000 if is_leap else 2001, month, day)
    except ValueError:
        raise ValueError(f"there is no such day; {_HOW}") from None
    if _LAST_JULIAN < date < _FIRST_GREGORIAN or year < _EARLIEST_YEAR:
        raise ValueError("dates run from 4000 BC, and skip from 4 to 15 October 1582")
    return f"{'-' * (year < 0)}{abs(year):04}-{month:02}-{day:02}"


def _in_other_words(text: str) -> tuple[int, int, int]:
    """dateutil knows no eras and guesses centuries, so it gets a stand-in for the year."""
    era, marked = _ERA.search(text[:60]), _ERA.sub("@", text[:60], count=1)
    match = next(filter(None, (each.search(marked) for each in _YEAR)), None)
    if not match or not int(match[1]) or re.search(r"(^| )-\d|^.{61}|@", text):
        raise ValueError(f"needs its year in full, with no sign; {_HOW}")
    before, after = (e.replace("@", "") for e in (marked[: match.start()], marked[match.end() :]))
    readings = set()
    for day_first in (False, True) if before.strip() else (False,):
        try:  # two defaults, which differ in whatever the text leaves out
            first, second = (
                parser.parse(
                    f"{before}2000{after}", default=each, dayfirst=day_first, ignoretz=True
                )
                for each in (datetime.datetime(1996, 1, 1), datetime.datetime(1992, 3, 3))
            )
        except (ValueError, OverflowError):
            continue
        if first == second and first.year == 2000:
            readings.add(first)
    if len(readings) > 1:
        either = " or ".join(f"{each.day} {each:%B}" for each in sorted(readings))
        raise ValueError(f"{text!r} could be {either}; write the month's name")
    if not readings:
        raise ValueError(_HOW)
    (reading,) = readings
    if reading.time() != datetime.time():
        raise ValueError("holds a time of day; give that as start_time")
    year = int(match[1])
    return 1 - year if era and era[1][0] in "Bb" else year, reading.month, reading.day


def days_from_2000(date: str) -> int:
    """From 1 January 2000, by Julian day numbers (Meeus, Astronomical Algorithms, chapter 7)."""
    year, month, day = map(int, date.rsplit("-", 2))
    is_gregorian = (year, month, day) >= _FIRST_GREGORIAN
    year, month = (year - 1, month + 12) if month <= 2 else (year, month)
    dropped_days = 2 - year // 100 + year // 400 if is_gregorian else 0
    return 1461 * (year + 4716) // 4 + 153 * (month + 1) // 5 + day + dropped_days - 1524 - 2451545
