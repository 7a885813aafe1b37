"""One cell of a family's score sheet: what it might mean, and refusing it."""

import datetime as dt
import re
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple, TypeVar, cast

from scorekeeper.dates import WITHOUT_YEAR, dates_in
from scorekeeper.errors import InputError
from scorekeeper.importing.sheets import headings
from scorekeeper.importing.source import too_large
from scorekeeper.rummy.notation import normalise
from scorekeeper.wording import quoted

MAX_CELLS = 750_000  # between a page's corners: a row for every hand of a thousand games
MAX_ROWS, MAX_COLUMNS = 60_000, 16_384
_MOST_LINES = 1 << 20  # empty ones included, as in a spreadsheet
_FIRST_YEAR = 1920  # an earlier date is a number that a spreadsheet shows as one

_WHOLE_NUMBER = re.compile(
    r"([+-]?) ?([0-9]{1,9}|[1-9][0-9]{0,2}[,.'’ ][0-9]{3})(?:[.,]0{1,2})? ?(?:pts?|points?)?"
)
_SCIENTIFIC = re.compile(r"-?[0-9](?:[.,]([0-9]{1,15}))?e\+?0?([0-3])")
_MARK = r"-+|[x/\\×✗✘]"  # for going out, or else for not being there
_OUT = re.compile(rf"{_MARK}|(?:went )?out!?|w|win|won|[✓✔√☑✅]\ufe0f?")
_DEAL_WORDS = f"{headings.DEAL_WORDS}|{headings.ALSO_DEAL_WORDS}"
_DEAL = re.compile(
    rf"(?:(?:{_DEAL_WORDS})[ .#_]*)?([0-9]{{1,3}})(?:st|nd|rd|th|[.,]0+|[.):])?"
    rf"(?: (?:{_DEAL_WORDS})| ?[-:(.] ?.*[a-z].*)?"
)
_PAIR = re.compile(r"([^ ]{1,9}?)(?: ?[/(\[=|→] ?| )([+-]?\d{1,6})[)\]]?")
_CONTRACT = re.compile(r"\b(?:sets?|runs?|books?|melds|flush|groups?|sequences?)\b")
_DAY = re.compile(rf"{WITHOUT_YEAR}|(?:0?[1-9]|[12]\d|3[01])/(?:0?[1-9]|[12]\d|3[01])")
NO_GAME_HERE = "no-game-here"  # such a table is passed over, if another holds a game
_DEALER = re.compile(r" ?[(\[](?:[a-z]|deal(?:er|t)?)[)\]] ?|(?<=\d) ?d$")
_Meaning = TypeVar("_Meaning")


def _by_text(meaning: Callable[["Cell"], _Meaning]) -> _Meaning:
    """A property that is worked out once for each text, since a sheet repeats itself."""
    cached = lru_cache(1 << 14)(lambda text: meaning(Cell(text, 0, 0)))
    return cast(_Meaning, property(lambda cell: cached(cell.text)))


class Cell(NamedTuple):
    """`row` and `column` count from 1, as a spreadsheet shows them."""

    text: str
    row: int
    column: int

    def saying(self, text: str) -> "Cell":
        return Cell(text, self.row, self.column)

    def adjoins(self, other: "Cell") -> bool:
        """Is there no empty row or column between them?"""
        return abs(self.row - other.row) <= 1 and abs(self.column - other.column) <= 1

    @property
    def place(self) -> str:
        return f"row {self.row}, column {letters(self.column)}"

    @property
    def word(self) -> str:
        return headings.word(self.text)

    @property
    def kind(self) -> headings.Kind:
        return headings.kind(self.text)

    @_by_text
    def points(self) -> int | None:
        text = re.sub(r"^\((.*)\)$", r"-\1", _plain(self.text))
        if match := _WHOLE_NUMBER.fullmatch(text):
            return int(match[1] + re.sub(r"\D", "", match[2]))
        # With too few digits, a number in this form has been rounded.
        if (match := _SCIENTIFIC.fullmatch(text)) and len(match[1] or "") >= int(match[2]):
            number = Decimal(text.replace(",", "."))
            return int(number) if number == int(number) else None
        return 0 if _OUT.fullmatch(text) else None

    @property
    def says_out(self) -> bool:
        return self.points == 0 and bool(_OUT.fullmatch(_plain(self.text)))

    @property
    def is_mark(self) -> bool:
        return self.points == 0 and bool(re.fullmatch(_MARK, _plain(self.text)))

    @property
    def pair(self) -> tuple[str, str] | None:
        """The two numbers in `45/120` or `45 (120)`."""
        match = _PAIR.fullmatch(self.text)
        return (match[1], match[2]) if match and self.saying(match[1]).points is not None else None

    @_by_text
    def is_entry(self) -> bool:
        """Is it what a score's place would hold?"""
        return self.points is not None or bool(self.pair and not self.is_a_day)

    @property
    def is_mistyped(self) -> bool:
        """Was it meant for a number? A spreadsheet's errors and formulas were."""
        nearly = re.fullmatch(r"\S{0,3}\d\S*|#[A-Z]{1,9}[/!?].*|=.+", self.text)
        return bool(nearly) and not (self.is_entry or self.is_contract or self.is_a_day)

    @property
    def is_word(self) -> bool:
        """X and W count, since they are initials too."""
        return self.text.isalpha() or bool(self.text and not self.is_entry)

    @_by_text
    def is_name(self) -> bool:
        taken = self.kind or self.deal is not None or self.is_contract or self.is_a_day
        return self.is_word and not taken

    @_by_text
    def deal(self) -> int | None:
        """The number in `3`, `Deal 3` or `3: two runs`."""
        match = _DEAL.fullmatch(normalise(self.text))
        return int(match[1]) if match and not self.dates else None

    @property
    def is_contract(self) -> bool:
        return not self.kind and bool(_CONTRACT.search(self.word))

    @_by_text
    def dates(self) -> list[dt.date]:
        return [date for date in dates_in(self.text[:200]) if date.year >= _FIRST_YEAR]

    @property
    def is_a_day(self) -> bool:
        return self.points is None and bool(self.dates or _DAY.fullmatch(self.word))


def letters(column: int) -> str:
    return letters((column - 1) // 26) + chr(ord("A") + (column - 1) % 26) if column else ""


def column_number(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**n for n, letter in enumerate(letters.upper()[::-1]))


def _plain(text: str) -> str:
    """A star or a letter in brackets beside a score marks the dealer."""
    return _DEALER.sub("", normalise(text)).removeprefix("'").strip("* ")


Row = list[Cell]


class Page(NamedTuple):
    """A text file or a worksheet, as a rectangle with no empty row or column."""

    name: str
    rows: list[Row]
    day_zero: dt.date = dt.date(1899, 12, 30)  # of dates that show as a count of days


class Table(NamedTuple):
    header: Row
    body: list[Row]
    notes: list[Row]  # the titles, dates and remarks around it
    turned: bool = False  # on the page, its players go down the side
    listed: bool = False  # its names are under a heading that calls them players
    unused: Sequence[str] = ()  # the headings of numbers that were lost in reshaping it
    corners: Sequence[tuple[int, int]] = ()  # rows and columns, from before that


class Column(NamedTuple):
    at: int
    head: Cell
    cells: Row  # in the rows that may be deals
    points: Sequence[int | None]
    adds_up: bool  # to a total that the sheet states
    running: int | None = None  # where its running total is


def entries_in(cells: Iterable[Cell]) -> int:
    return sum(cell.is_entry for cell in cells)


def filled(cells: Iterable[Cell]) -> Row:
    return [cell for cell in cells if cell.text]


def turned(rows: Sequence[Row]) -> list[Row]:
    return list(map(list, zip(*rows, strict=True)))


def corners_of(rows: Iterable[Row]) -> list[tuple[int, int]]:
    cells = [cell for row in rows for cell in filled(row)]
    return [(end(c.row for c in cells), end(c.column for c in cells)) for end in (min, max)]


def trimmed(rows: Sequence[Row]) -> list[Row]:
    columns = [column for column in turned(rows) if any(cell.text for cell in column)]
    return [row for row in turned(columns) if any(cell.text for cell in row)]


def page_of(name: str, rows: Iterable[Iterable[str]]) -> Page:
    texts: dict[int, dict[int, str]] = {}
    columns: set[int] = set()
    for number, row in enumerate(rows, 1):
        for column, text in enumerate(row, 1):
            if text and (text := " ".join(text.replace("\u200b", "").split())):
                texts.setdefault(number, {})[column] = text
                columns.add(column)
                check_area(len(texts) * len(columns))
        if len(texts) > MAX_ROWS or len(columns) > MAX_COLUMNS or number > _MOST_LINES:
            raise too_large(f"it has over {MAX_ROWS:,} rows or {MAX_COLUMNS:,} columns")
    order = sorted(columns)
    return Page(name, [[Cell(row.get(c, ""), n, c) for c in order] for n, row in texts.items()])


def check_area(cells: int, limit: int = MAX_CELLS) -> None:
    if cells > limit:
        raise too_large(f"its cells spread over more than {limit:,} places")


def bad_cell(cell: Cell, player: Cell, problem: str) -> InputError:
    return InputError("bad-cell", f"At {cell.place}, for {player.text or 'nobody'}: {problem}")


def require_scores(cells: Row, players: Row, totals: bool = False) -> None:
    for cell, player in zip(cells, players, strict=True):
        if cell.text and cell.points is None:
            dash = "an absence" if totals else "going out"
            advice = f"Type a whole number, or a dash for {dash}."
            if cell.text.startswith("="):
                advice = "If it is a formula, open the file in a spreadsheet and save it again."
            raise bad_cell(cell, player, f"{quoted(cell.text)} is not a score. {advice}")
