"""The words around a table: which game they belong to, and its date, title and rules."""

import datetime as dt
import re
from collections.abc import Callable, Collection, Sequence
from functools import cache, cached_property
from itertools import chain
from typing import Literal, NamedTuple

from scorekeeper.dates import MONTH, as_dates
from scorekeeper.errors import Notice, Remedy
from scorekeeper.game.actions import Choices
from scorekeeper.game.names import MAX_TEXT, clean_text, person
from scorekeeper.importing.sheets.cells import Cell, Row, filled
from scorekeeper.importing.sheets.stated import Options
from scorekeeper.report.tables import has_contracts
from scorekeeper.rulebook.loader import DEFAULT_PRESET
from scorekeeper.rummy.rules import Rules
from scorekeeper.wording import listing, quoted

DayOrder = Literal["day first", "month first"] | None
_ABOUT_THE_FILE = re.compile(r"\b(?:export|generat|creat|print|sav|updat|modifi|download)(?:ed)?\b")
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_DAY_ALONE = re.compile(
    rf"(?i)\b(?:(?:{MONTH})\.?[ -]{_DAY}|{_DAY}[ -](?:of )?(?:{MONTH})|\d\d?/\d\d?)\b"
)
_CHANGING = Remedy("To change a game's rules", "edit", help=True)


class Context(NamedTuple):
    """What is known beyond one table."""

    options: Options
    rules: "WhichRules"
    people: Collection[str]  # who have played before
    page: str = ""
    day_order: DayOrder = None
    alone: bool = True  # there is no other file or table that the options could be meant for


class Facts(NamedTuple):
    choices: Choices  # the title, and the date that the game is to have
    date: dt.date | None  # as written on the sheet
    doubts: list[Notice]
    rules: str  # a name or a title


def share_out(top: list[Row], between: Sequence[tuple[Row, list[Row]]]) -> list[list[Row]]:
    """Each game's notes, from those at the `top`, and each game's last row with what follows it."""
    footed = bool(between) and _has_date(between[-1][1]) and not _has_date(top)
    result = []
    for index, (last, below) in enumerate(between, 1):
        own = len(below) if index == len(between) else _footer_length(last, below, footed)
        result.append([*top, *below[:own]])
        top = below[own:]
    return result


def _has_date(rows: list[Row]) -> bool:
    return any(cell.dates for row in rows for cell in row)


def _footer_length(last: Row, below: list[Row], footed: bool) -> int:
    footers = [
        n
        for n, row in enumerate(below, 1)
        if footed and (_has_date([row]) or filled(row)[0].kind == "remark")
    ]
    gaps = [n for n, row in enumerate(below) if not row[0].adjoins([last, *below][n][0])]
    return footers[-1] if footers else gaps[0] if gaps else 0


def day_order(rows: list[Row]) -> DayOrder:
    """19/2/25 shows what 5/3/25 means, on the same page."""
    firsts = {
        int(match[1]) == cell.dates[0].day
        for row in rows
        for cell in row
        if len(cell.text) > 5
        and (match := re.search(r"(?<![\d/.-])(\d\d?)[-/.](?!\1\b)\d\d?[-/.]\d\d", cell.text))
        and len(cell.dates) == 1
        and cell.dates[0].day != cell.dates[0].month
    }
    return None if len(firsts) != 1 else "day first" if firsts.pop() else "month first"


def read_facts(notes: list[Row], players: Row, context: Context) -> Facts:
    rows = list(filter(None, map(filled, notes)))
    said = {row[0].word: row[1].text for row in rows if row[1:] and row[0].kind}
    above = [cell for row in rows for cell in row if cell.row < players[0].row and not row[0].kind]
    above = [c for c in above if c.is_word and not re.match(r"date\b|sep=|rules\b|\W*\d", c.word)]
    above = [cell for cell in above if not as_dates(cell.text)]
    title = clean_text(said.get("title", above[0].text if above else "")[:MAX_TEXT], "title")
    date, doubts = _date([*rows, [Cell(context.page, 0, 0)]], context)
    given = context.options.date
    choices = Choices(title=title, date=given or date)
    return Facts(choices, date, [] if given else doubts, said.get("rules", ""))


def _date(rows: list[Row], context: Context) -> tuple[dt.date | None, list[Notice]]:
    rows = [row for row in rows if not any(_ABOUT_THE_FILE.search(cell.word) for cell in row)]
    rows.sort(key=lambda row: row[0].kind != "date")
    meant = [row[1] for row in rows if row[1:] and row[0].kind == "date"]
    meant += [row[0] for row in rows if not row[1:] and _DAY_ALONE.search(row[0].text)]
    meant = [cell for cell in meant if re.search(r"\d", cell.text)]
    cells = chain(*rows, (_in_its_year(cell, context.page) for cell in meant))
    cell, order = next((cell for cell in cells if cell.dates), None), context.day_order
    if cell and (len(cell.dates) == 1 or order):
        return cell.dates[-(order == "month first")], []
    if cell:
        message = f"{quoted(cell.text)} could be {listing(sorted(cell.dates), 'or')}"
    elif meant:
        message = f"{quoted(meant[0].text)} does not give a day, a month and a year"
    else:
        return None, []
    remedy = Remedy("To give it one", "edit", help=True)
    return None, [Notice("no-date", f"{message}, so the game has no date.", remedy)]


def _in_its_year(cell: Cell, page: str) -> Cell:
    """`Easter, March 27` on the worksheet for 2016."""
    day, year = _DAY_ALONE.search(cell.text), re.fullmatch(r"\D*((?:19|20)\d\d)\D*", page)
    if not (day and year) or re.search(r"\d{4}|/\d+/", cell.text):
        return cell
    return cell.saying(
        f"{day[0]}/{year[1]}" if "/" in day[0] else f"{day[0].replace('-', ' ')} {year[1]}"
    )


class WhichRules:
    """Those that the user gave, or else that the sheet names, or else that its contracts show."""

    def __init__(
        self,
        given: Rules | None,
        usual: Callable[[], Rules],
        known: Callable[[str], Sequence[Rules]],
    ) -> None:
        self._given, self._usual, self._known = given, usual, cache(known)
        self.for_sheet = cache(self._choose)

    @cached_property
    def likely(self) -> Rules:
        return self._given or self._usual()

    def namesakes(self, rules: Rules) -> list[Rules]:
        """Others of that name, such as the preset that a family's own rules stand in for."""
        known = [] if self._given else self._known(rules.name)
        return [other for other in known if other.name == rules.name and other != rules]

    def _choose(self, named: str, contracts: tuple[str, ...]) -> tuple[Rules, list[Notice]]:
        usual = self.likely
        if self._given or not (named or contracts):
            return usual, []
        known = [usual, *self._known(named)]
        fitting = [rules for rules in known if contracts and has_contracts(rules, contracts)]
        called = [r for r in known if person(named) in (person(r.name), person(r.title))]
        if named and called:
            return next((rules for rules in called if rules in fitting), called[0]), []
        chosen = [*fitting, usual][0]
        if named:
            lost = f"Its rules, {quoted(named)}, are not known here, so it was read as"
            return chosen, [Notice("rules-not-known", f"{lost} {chosen.name}.", _CHANGING)]
        # Our own CSV names any rules that could be taken for the standard ones.
        names = list(dict.fromkeys(rules.name for rules in fitting))
        if len(names) > 1 and chosen.name != DEFAULT_PRESET:
            alike = f"Its contracts are those of {listing(names, 'or')}. It was read as"
            return chosen, [Notice("rules-alike", f"{alike} {chosen.name}.", _CHANGING)]
        return chosen, []
