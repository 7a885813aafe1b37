"""One cell of a family's score sheet, and what it might mean."""

import datetime as dt
import re
from contextlib import suppress
from typing import NamedTuple

from scorekeeper.game.names import unaccented
from scorekeeper.rummy.notation import normalise

_WHOLE_NUMBER = re.compile(
    r"([+-]?) ?([0-9]{1,9}|[1-9][0-9]{0,2}[,.'’ ][0-9]{3})(?:[.,]0{1,2})? ?(?:pts?|points?)?"
)
_DEAL_WORDS = r"deals?|rounds?|hands?|rnd|rd|no|nr|num|number|runde|ronda|manche|mano|[dhr#]"
_DEAL = re.compile(
    rf"(?:(?:{_DEAL_WORDS})[ .#]*)?([0-9]{{1,2}})(?:st|nd|rd|th|[.,]0+|[.):])?"
    rf"(?: (?:{_DEAL_WORDS})| ?[-:(.] ?.*[a-z].*)?"
)
_TOTAL = re.compile(
    r"(?:(?:grand|final|running|sub)[ -]?)?"
    r"(?:totals?|totale|totaal|totaux|sum|summe|suma|gesamt|final)"
    r"(?: (?:score|points|pts)s?)?|final scores?|tot|σ"
)
_ASIDE = re.compile(
    r"place|rank|position|pos|winner|result|average|avg|mean|best|wins|behind|gap|notes?|comments?"
    r"|title|date|rules|seat|#|no"
)
_EVENING = re.compile(r"(?:date|day|game|week|night|evening|match|session)(?: ?(?:#|no|\d+))?")
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
_DAY = r"(?P<d>\d\d?)(?:st|nd|rd|th|\.)?"
_MONTH = rf"(?P<m>{'|'.join(_MONTHS)})[a-z]*\.?"
_DATES = [
    re.compile(rf"(?<!\d){pattern}(?!\d)")
    for pattern in (
        r"(?P<y>\d{4})[-/.](?P<m>\d\d?)[-/.](?P<d>\d\d?)",
        r"(?P<either>(?P<d>\d\d?)[-/.](?P<m>\d\d?))[-/.](?P<y>\d{4}|\d\d)",
        rf"{_DAY}[ -](?:of )?{_MONTH},?[ -](?P<y>\d{{4}}|\d\d)",
        rf"{_MONTH} {_DAY},? (?P<y>\d{{4}})",
    )
]
_DAY_WITHOUT_YEAR = re.compile(
    rf"(?:[a-z]+,? )?(?:{_DAY}[ -]{_MONTH}|[a-z]{{3,9}} \d\d?|\d\d?/\d\d?)"
)


class Cell(NamedTuple):
    """`row` and `column` count from 1, as a spreadsheet shows them."""

    text: str
    row: int
    column: int

    @property
    def place(self) -> str:
        letters, rest = "", self.column
        while rest:
            rest, letter = divmod(rest - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"row {self.row}, column {letters}"

    @property
    def word(self) -> str:
        """The text as a label, to compare with the labels that sheets use."""
        return unaccented(self.text).strip(" :.*")

    @property
    def says_out(self) -> bool:
        return bool(re.fullmatch(r"-+|(?:went )?out!?", normalise(self.text)))

    @property
    def is_dash(self) -> bool:
        return self.says_out and "out" not in self.word

    @property
    def points(self) -> int | None:
        if self.says_out:
            return 0
        text = normalise(self.text).removeprefix("'")
        match = _WHOLE_NUMBER.fullmatch(re.sub(r"^\((.*)\)$", r"-\1", text))
        return int(match[1] + re.sub(r"\D", "", match[2])) if match else None

    @property
    def deal(self) -> int | None:
        """The number in `3`, `Deal 3` or `3: two runs`."""
        match = _DEAL.fullmatch(normalise(self.text))
        return int(match[1]) if match else None

    @property
    def heads_deals(self) -> bool:
        return bool(re.fullmatch(rf"(?:{_DEAL_WORDS})(?: ?(?:#|no|number))?", self.word))

    @property
    def heads_evenings(self) -> bool:
        return bool(_EVENING.fullmatch(self.word))

    @property
    def is_name(self) -> bool:
        return bool(self.text) and self.points is None and not self.dates

    @property
    def is_total(self) -> bool:
        return bool(_TOTAL.fullmatch(self.word))

    @property
    def is_aside(self) -> bool:
        """Does it label something other than points, such as places or a note?"""
        return bool(_ASIDE.fullmatch(self.word))

    @property
    def is_contract(self) -> bool:
        return bool(
            re.search(r"\b(?:sets?|runs?|books?|melds|flush|groups?|sequences?)\b", self.word)
        )

    @property
    def dates(self) -> list[dt.date]:
        """Each date that the text could mean: two for 03/04/2025."""
        for pattern in _DATES:
            if match := pattern.search(self.text.lower()):
                year, day = int(match["y"]), int(match["d"])
                month = int(match["m"]) if match["m"].isdigit() else _MONTHS.index(match["m"]) + 1
                orders = (
                    {(month, day), (day, month)}
                    if "either" in match.groupdict()
                    else {(month, day)}
                )
                found = []
                for order in orders:
                    with suppress(ValueError):
                        found.append(dt.date(year if year > 99 else 2000 + year, *order))
                return sorted(found)
        return []

    @property
    def is_a_day(self) -> bool:
        in_words = _DAY_WITHOUT_YEAR.fullmatch(self.word) and re.search(
            rf"\b(?:{'|'.join(_MONTHS)})|/", self.word
        )
        return bool(self.dates or in_words)


Row = list[Cell]


def scores_in(cells: Row) -> int:
    return sum(cell.points is not None for cell in cells)


class Page(NamedTuple):
    """A CSV file or a worksheet, as a rectangle with no empty row or column."""

    name: str
    rows: list[Row]
