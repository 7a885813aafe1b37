"""What each row of a table is, and dividing the rows into games."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Literal, NamedTuple

from scorekeeper.errors import InputError, Notice
from scorekeeper.importing.sheets import evidence, headings
from scorekeeper.importing.sheets.cells import Cell, Row, Table, entries_in, filled
from scorekeeper.importing.sheets.columns import Roles
from scorekeeper.importing.sheets.notes import share_out
from scorekeeper.importing.sheets.stated import Options
from scorekeeper.rummy.scheme import MAX_DEALS

Kind = Literal["deal", "adjustment", "total", "note"]


class Line(NamedTuple):
    """A row, with a cell for each player."""

    kind: Kind
    label: Cell
    about: Row  # its other labels
    keys: Row  # its game's date or number
    cells: Row
    points: list[int | None]  # as written, until running totals and marks are worked out
    running: Row
    after_gap: bool
    row: Row
    stated: bool  # the user says that it is a deal

    def holding(self, cells: Row) -> "Line":
        return self._replace(cells=cells, points=evidence.points_of(cells))

    @property
    def counts(self) -> bool:
        return self.kind in ("deal", "adjustment") and any(cell.text for cell in self.cells)

    @property
    def why(self) -> str:
        reasons = (c.text for c in (self.label, *self.about) if c.kind == "adjustment")
        return re.sub(r"^\w+:? ?", "", next(reasons, ""))

    @property
    def contract(self) -> str:
        return next((cell.text for cell in (self.label, *self.about) if cell.is_contract), "")


class Sheet(NamedTuple):
    """The lines of one game."""

    lines: list[Line]
    notes: list[Row]
    doubts: list[Notice]
    running: bool = False


def lines_of(table: Table, roles: Roles, options: Options) -> list[Line]:
    lines: list[Line] = []
    keys = [column.head.saying("") for column in roles.keys]
    # Among the numbers of games, a slip such as `n/a` starts no new one.
    numbered = {c.head.column for c in roles.keys if evidence.share(c.points) > 0.7}
    # Words to the right of the scores are remarks, whatever they say.
    leading = [c.at for c in roles.texts if c.at < roles.players[0].at or c.head.kind == "deal"]
    for above, row in zip([table.header, *table.body], table.body, strict=False):
        cells, blank = [row[column.at] for column in roles.players], row[0].saying("")
        cells = [cell.saying("") if cell.word in headings.ABSENT else cell for cell in cells]
        running = [row[c.running] if c.running is not None else blank for c in roles.players]
        own, about = [row[column.at] for column in roles.keys], filled(row[at] for at in leading)
        if misplaced := [cell for cell in own if cell.kind not in ("", "game")]:
            own, about = keys, [*misplaced, *about]  # such as "Total", in the column of dates
        label = row[roles.label.at] if roles.label else (about or [blank])[0]
        own = [c if c.is_entry or c.column not in numbered else c.saying("") for c in own]
        keys = [now if now.text else was for now, was in zip(own, keys, strict=True)]
        kind = _kind(label, about, cells, running)
        stated = any(map(options.counts, filled(cells)))
        if stated or (options.rows and kind == "deal"):
            kind = "deal" if stated else "note"
        if kind == "total":
            cells = [a if a.text else b for a, b in zip(cells, running, strict=True)]
        points, gap = evidence.points_of(cells), not above[0].adjoins(row[0])
        lines.append(Line(kind, label, about, keys, cells, points, running, gap, row, stated))
    return lines


def of_kind(kind: Kind, lines: Iterable[Line]) -> list[Line]:
    return [line for line in lines if line.kind == kind]


def points_in(lines: Iterable[Line]) -> list[evidence.Points]:
    return [line.points for line in lines]


def _kind(label: Cell, about: Row, cells: Row, running: Row) -> Kind:
    texts, labels = filled(cells), [label, *about[:1]]
    kinds = {cell.kind for cell in labels}
    if "adjustment" in kinds:
        return "adjustment"
    if label.kind == "total" or any(c.kind == "total" and c.word != "final" for c in labels):
        return "total"
    if not texts:
        return "total" if entries_in(running) and not label.text else "note"
    if label.deal is not None:
        return "note" if labels[-1].word in ("buy", "buys") else "deal"
    uncalculated = all(cell.text.upper().startswith("=SUM(") for cell in texts)
    heading = not texts[1:] and ("game" in (label.kind, texts[0].kind) or texts[0].is_a_day)
    scores = any(cell.kind == "score" or cell.is_contract for cell in (label, *about))
    aside = not scores and {cell.kind for cell in (label, *about)} & {"extra", "remark", "date"}
    worded = texts[1:] and all(c.is_name and not (c.is_mistyped or c.is_entry) for c in texts)
    return "note" if uncalculated or heading or aside or worded else "deal"


class _Game:
    """The lines of a game so far."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.deals: list[Line] = []
        self.since: list[Line] = []  # the last deal
        self.sums: list[int] = []
        self.totals = self.gaps = 0

    def add(self, line: Line) -> None:
        self.lines.append(line)
        if line.counts:
            self.sums = evidence.sums([self.sums, line.points])
        if line.kind == "deal":
            self.gaps += bool(self.deals) and self.paused(line)
            self.deals.append(line)
            self.since = []
        else:
            self.totals += line.kind == "total"
            self.since.append(line)

    def paused(self, line: Line) -> bool:
        return line.after_gap or any(other.after_gap for other in self.since)

    @property
    def numbers(self) -> list[int]:
        return [line.label.deal for line in self.deals if line.label.deal is not None]


def agreeing(line: Line, sums: Sequence[int | None]) -> float:
    pairs = [(a, b) for a, b in zip(line.points, sums, strict=True) if a is not None]
    return evidence.share(a == b for a, b in pairs) if len(pairs) > 1 else 0


def divide(lines: list[Line], notes: list[Row], usual_deals: int, running: bool) -> list[Sheet]:
    games, deals = [_Game()], of_kind("deal", lines)
    keys = list(zip(*(line.keys for line in deals), strict=True))
    # A "game" that is new in every row is a deal.
    steady = [n for n, key in enumerate(keys) if evidence.are_runs(key) or key[0].is_a_day]
    lines = [line._replace(keys=[line.keys[n] for n in steady]) for line in lines]
    for index, line in enumerate(lines):
        game = games[-1]
        if line.kind == "deal" and game.deals:
            later = (lines[n] for n in range(index + 1, len(lines)) if lines[n].kind != "note")
            ahead = list(islice(later, 2))
            # Running totals may be the sum of those above by chance, and end with a repeat.
            guessed = not (line.stated or (running and line.points != game.deals[-1].points))
            if guessed and _is_a_total(line, game, ahead, usual_deals):
                line = line._replace(kind="total")
            elif not line.stated and _is_an_aside(line, game):
                line = line._replace(kind="note")
            elif _starts_anew(line, game, lines[index : index + 2 * MAX_DEALS], usual_deals):
                games.append(game := _Game())
        game.add(line)
        if len(game.deals) > MAX_DEALS:
            message = f"It has over {MAX_DEALS} deals. Number them from 1 in each game."
            raise InputError("too-few-deals", message)
    parts = [_without_last_notes(game.lines) for game in games]
    shared = share_out(notes, [(own[-1].row, last) for own, last in parts if own])
    return [
        Sheet(_with_top_total(own), around, _gap_doubts(game))
        for game, (own, _), around in zip(games, parts, shared, strict=False)
    ]


def _without_last_notes(lines: list[Line]) -> tuple[list[Line], list[Row]]:
    kept = (n for n, x in enumerate(lines, 1) if x.kind != "note" or len(filled(x.cells)) > 1)
    end = max(kept, default=0)
    return lines[:end], [line.row for line in lines[end:] if filled(line.row)]


def _is_a_total(line: Line, game: _Game, ahead: list[Line], usual_deals: int) -> bool:
    """By its numbers, since its label may be missing, or in a language that we lack."""
    label, last = line.label, game.deals[-1]
    right, out = agreeing(line, game.sums), bool(evidence.went_out(line.points))
    if out and entries_in(line.running) and evidence.points_of(line.running) != line.points:
        return False
    if label.deal is not None or label.is_contract:
        again = label.text == last.label.text and not game.since
        return again and right == 1 and (len(game.deals) > 1 or _alternates(game, ahead))
    ends = not ahead or ahead[0].after_gap or ahead[0].label.deal == 1 or ahead[0].keys != line.keys
    repeats = line.points == last.points and ends and not out
    if game.numbers or last.label.is_contract:
        unmarked = not out and not label.text and len(game.deals) > 1
        near = right >= 0.5 and (not out or game.totals > 0)
        return right == 1 or near or repeats or unmarked
    if len(game.deals) == 1:
        return right == 1 and _alternates(game, ahead)
    if right == 1:
        spare = ends and len(game.deals) + 1 != usual_deals
        return not out or game.totals > 0 or spare or _alternates(game, ahead)
    if game.totals > 1 and not game.since:
        return right >= 0.5
    scores = all(evidence.went_out(deal.points) for deal in game.deals)
    return repeats or (not out and (right >= 0.5 if scores else right > 0.5 and ends))


def _alternates(game: _Game, ahead: list[Line]) -> bool:
    """Is the next deal followed by the totals too? After one deal, a copy of it could be chance."""
    return len(ahead) == 2 and agreeing(ahead[1], evidence.sums([game.sums, ahead[0].points])) > 0.5


def _is_an_aside(line: Line, game: _Game) -> bool:
    """Whatever has a label of its own under the total, or no numbers."""
    label, totalled = line.label, of_kind("total", game.since)
    new_game = line.keys != game.deals[-1].keys
    if not totalled or new_game or label.deal is not None or label.is_contract:
        return False
    worded = bool(label.text) and (bool(game.numbers) or not evidence.went_out(line.points))
    return worded or not entries_in(line.cells)


def _starts_anew(line: Line, game: _Game, onward: list[Line], usual_deals: int) -> bool:
    label, first, last = line.label, game.deals[0].label, game.deals[-1].label
    number, numbers = label.deal, game.numbers
    keys = zip(line.keys, game.deals[-1].keys, strict=True)
    if changed := [a for a, b in keys if b.text and (a.dates or a.word) != (b.dates or b.word)]:
        next_deal = numbers[:1] == [1] and number == numbers[-1] + 1 <= usual_deals
        return not (next_deal and all(key.is_a_day for key in changed))  # or it is past midnight
    totals = of_kind("total", game.since)
    headed = any(c.is_a_day or c.kind == "game" for x in of_kind("note", game.since) for c in x.row)
    if numbers and number is not None:
        if 1 in numbers[:1] or number == numbers[0] != numbers[-1]:
            stopped = bool(totals) or headed or game.paused(line)
            return number == numbers[0] and (len(numbers) > 1 or stopped)
        return numbers[0] > numbers[-1] == 1 < number  # each has its last deal first
    if label.is_contract and last.is_contract:
        second = [x.label.word for x in of_kind("deal", onward[1:])[:1]]
        again = label.word == first.word != last.word
        if again and (second == [game.deals[1].label.word] or totals or game.paused(line)):
            return True
    if headed:
        return True
    if totals:
        return _was_final(totals[0], game, onward, usual_deals)
    return game.paused(line) and not game.gaps and len(game.deals) == usual_deals


def _was_final(total: Line, game: _Game, onward: list[Line], usual_deals: int) -> bool:
    """For a total that unnumbered deals follow. The next total shows if it starts from nothing."""
    sums: list[int] = []
    for line in onward:
        both = evidence.sums([sums, game.sums])
        if sums and (line.kind == "total" or not evidence.went_out(line.points) or game.totals > 1):
            if agreeing(line, both) > 0.5:
                return False
            if agreeing(line, sums) > 0.5:
                return True
        sums = evidence.sums([sums, line.points]) if line.counts else sums
    if len(game.deals) >= usual_deals and game.totals == 1:
        return True
    if game.totals > 1 or len(game.deals) == 1 or re.search(headings.SO_FAR, total.label.word):
        return False
    raise InputError(
        "not-one-game",
        f"Scores follow the total at {total.cells[0].place}, and nothing says if they are another "
        "game. Number the deals, from 1 in each game.",
    )


def _with_top_total(lines: list[Line]) -> list[Line]:
    """A first line that is the sum of the others is no deal, whatever its label."""
    first, *others = [line for line in lines if line.counts] or lines
    sums = evidence.sums(points_in(others))
    if len(others) < 2 or first.kind != "deal" or first.label.deal is not None or first.stated:
        return lines
    if agreeing(first, sums) > 0.5 and (first.label.text or not evidence.went_out(first.points)):
        return [line._replace(kind="total") if line is first else line for line in lines]
    return lines


def _gap_doubts(game: _Game) -> list[Notice]:
    after = [line for line in game.deals[2:-1] if line.after_gap and not line.label.text]
    message = "Deals with no numbers go on after the gap above {}, and were read as the same game."
    return [Notice("gap", message.format(x.cells[0].place)) for x in after if game.gaps == 1]
