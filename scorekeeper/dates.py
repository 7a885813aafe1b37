"""Dates, as people write them."""

import datetime as dt
import re
from calendar import monthrange
from collections.abc import Iterator
from contextlib import suppress

MONTH = (
    r"jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sept?(?:ember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
_MONTHS = [name[:3] for name in MONTH.split("|")]
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_D, _M = r"(?P<d>\d\d?)(?:st|nd|rd|th|\.)?", rf"(?P<m>{MONTH})\.?"
_PATTERNS = (
    r"(?P<y>\d{4})[-/.](?P<m>\d\d?)[-/.](?P<d>\d\d?)",
    r"(?P<either>(?P<d>\d\d?)[-/.](?P<m>\d\d?))[-/.](?P<y>\d{4}|\d\d)",
    rf"{_D}[ -]?(?:of )?{_M},?[ -]?(?P<y>\d{{4}}|\d\d)",
    rf"{_M} {_D},? (?P<y>\d{{4}})",
)
WITHOUT_YEAR = rf"{_WEEKDAY}(?:\d\d?(?:st|nd|rd|th|\.)?[ -](?:{MONTH})|(?:{MONTH})\.?[ -]\d\d?)"


def dates_in(text: str) -> list[dt.date]:
    """What the first date in `text` could mean. 3/4/2025 gives two: April's, then March's."""
    found = (re.search(rf"(?<!\d){pattern}(?!\d)", text.lower()) for pattern in _PATTERNS)
    match = next(filter(None, found), None)
    return list(dict.fromkeys(_readings(match))) if match else []


def as_dates(text: str) -> list[dt.date]:
    """The same, if `text` is nothing but a date, with its year in full."""
    plain = " ".join(text.lower().split())
    whole = any(re.fullmatch(_WEEKDAY + pattern, plain) for pattern in _PATTERNS)
    return dates_in(plain) if whole and re.search(r"\d{4}", plain) else []


def as_span(text: str) -> tuple[dt.date, dt.date] | None:
    """The first and last day, if `text` is nothing but a year or a month."""
    month, year = rf"(?P<m>0?[1-9]|1[0-2]|{MONTH})", r"(?P<y>[1-9]\d{3})"
    for pattern in (rf"{year}(?:[-/. ]{month})?", rf"{month}[-/., ]+{year}"):
        if match := re.fullmatch(pattern, " ".join(text.lower().split())):
            number = int(match["y"])
            first, last = (_month(match["m"]),) * 2 if match["m"] else (1, 12)
            return dt.date(number, first, 1), dt.date(number, last, monthrange(number, last)[1])
    return None


def _month(text: str) -> int:
    return int(text) if text.isdigit() else _MONTHS.index(text[:3]) + 1


def _readings(match: re.Match[str]) -> Iterator[dt.date]:
    year, month, day = int(match["y"]), _month(match["m"]), int(match["d"])
    if len(match["y"]) == 2:
        year += 2000 if 2000 + year <= dt.date.today().year + 1 else 1900
    for order in [(month, day), (day, month)][: 1 + ("either" in match.groupdict())]:
        with suppress(ValueError):
            yield dt.date(year, *order)
