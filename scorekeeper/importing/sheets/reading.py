"""How a sheet is read, as one value for each game, and coming to it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scorekeeper.errors import InputError, Notice
from scorekeeper.importing.sheets import cells, evenings, evidence, proof
from scorekeeper.importing.sheets.cells import NO_GAME_HERE, Row, Table, entries_in, filled
from scorekeeper.importing.sheets.columns import find_roles
from scorekeeper.importing.sheets.lines import Line, divide, lines_of, of_kind, points_in
from scorekeeper.importing.sheets.notes import Context
from scorekeeper.importing.sheets.running import with_pairs_parted
from scorekeeper.importing.sheets.scores import read_scores, stated_totals, sums

UNPLAYED = "No deal on it has scores for two players yet."
NO_SCORES = "no scores"


class Reading(NamedTuple):
    """All that was decided about one game. A field of `Options` overrules each part."""

    table: Table
    page: str
    area: str  # as `Options.table` takes it
    players: Row
    lines: list[Line]
    notes: list[Row]
    totals: bool  # its one line is a whole game
    passed_over: dict[str, str]  # why, by heading or label
    doubts: list[Notice]
    running: bool
    scores: Sequence[Line] = ()
    proof: str = ""

    @property
    def names(self) -> list[str]:
        """With those who head a column, and have no scores in this game."""
        absent = [name for name, why in self.passed_over.items() if why == NO_SCORES]
        return [*(player.text for player in self.players), *absent]

    @property
    def went_out(self) -> set[str]:
        outs = map(evidence.went_out, points_in(of_kind("deal", self.scores)))
        return {self.players[out[0]].text for out in outs if len(out) == 1}

    @property
    def rows(self) -> list[int]:
        """Those of the deals or the totals. In a table that was turned, they are columns."""
        lines = of_kind("deal", self.scores) or of_kind("total", self.lines)[:1]
        scores = (cell for line in lines for cell in filled(line.cells))
        return sorted({cell.column if self.table.turned else cell.row for cell in scores})


def readings(table: Table, context: Context) -> Iterator[Reading]:
    """One for each game in the table, as yet without its scores."""
    options, rules = context.options, context.rules.likely
    table = with_pairs_parted(table)
    if (corner := table.header[0]).is_a_day:
        header, notes = [corner.saying(""), *table.header[1:]], [*table.notes, [corner]]
        table = table._replace(header=header, notes=notes)
    roles = find_roles(table, context.people, options)
    lines = lines_of(table, roles, options)
    totals = options.totals and (context.alone or not evenings.are_deals(lines, roles))
    if totals:
        sheets = list(evenings.evenings(lines, roles, table.notes, context))
    else:
        evenings.require_deals(lines, roles, context)
        sheets = divide(lines, table.notes, rules.scheme.end.most_deals, bool(options.running))
    if not sheets:
        raise InputError(NO_GAME_HERE, UNPLAYED)
    sheets[0].doubts[:0] = roles.doubts
    players, area = [column.head for column in roles.players], _area(table, context.page)
    unread = [line.row for line in of_kind("note", lines) if entries_in(line.cells)]
    unread += [row for row in table.notes if entries_in(row) > 1]
    passed = roles.passed_over | dict.fromkeys(table.unused, "not the scores")
    for own, notes, doubts, running in sheets:
        aside = [line.row for line in of_kind("note", own) if entries_in(line.cells)]
        why = "not a game" if totals else "not a deal"
        left = passed | {_label(row): why for row in unread + aside}
        reading = Reading(
            table, context.page, area, players, own, notes, totals, left, doubts, running
        )
        unread = []  # once is enough for a table
        alone = len(sheets) == 1 and not totals
        # Where hands go to the winner, somebody may play on and never score.
        keep_all = alone and rules.scheme.tally.transfers
        yield reading if keep_all else _without_absentees(reading, alone)


def _area(table: Table, page: str) -> str:
    corners = table.corners or cells.corners_of([table.header, *table.body])
    return f"{page}!" * bool(page) + ":".join(f"{cells.letters(c)}{row}" for row, c in corners)


def _label(row: Row) -> str:
    first = filled(row)[0]
    return first.text if first.is_word else first.place


def _without_absentees(reading: Reading, say_so: bool) -> Reading:
    """Leave out a name with nothing under it, unless the first deal is still being scored."""
    lines = [line for line in reading.lines if line.kind not in ("note", "total")]
    lines = lines or of_kind("total", reading.lines)
    scored = [line for line in of_kind("deal", lines) if filled(line.cells)]

    def absent(seat: int) -> bool:
        own = filled(line.cells[seat] for line in lines)
        marks = len(own) >= len(scored) > 2 and all(cell.is_mark for cell in own)
        return not own or (marks and all(line.points.count(0) > 1 for line in scored))

    def pick(row: Row) -> Row:
        return [cell for seat, cell in enumerate(row) if seat not in gone]

    seats = dict(enumerate(reading.players)) if len(scored) != 1 or not say_so else {}
    gone = {seat: name.text for seat, name in seats.items() if absent(seat)}
    doubts = [Notice("no-scores", f"{n} has no scores, and was left out.") for n in gone.values()]
    return reading._replace(
        players=pick(reading.players),
        lines=[x.holding(pick(x.cells))._replace(running=pick(x.running)) for x in reading.lines],
        passed_over=reading.passed_over | dict.fromkeys(gone.values(), NO_SCORES),
        doubts=reading.doubts + doubts * say_so,
    )


def with_scores(reading: Reading, context: Context) -> Reading:
    if reading.totals and reading.players:
        return reading
    if len(reading.players) < 2:
        raise InputError(NO_GAME_HERE, UNPLAYED)
    scores, running = read_scores(reading.lines, reading.players, context)
    deals = points_in(of_kind("deal", scores))
    stated = zip(stated_totals(reading.lines)[0], sums(scores), strict=False)
    agreeing = [cell.points == added for cell, added in stated if cell.is_entry]
    shown = ""
    if len(agreeing) > 1 and all(agreeing):
        shown = "its totals add up"
    elif proof.goes_out(context.rules.likely) and evidence.one_out(deals) == 1:
        shown = "one goes out in each deal"
    elif evidence.balance(deals):
        shown = "each deal adds up to 0"
    return reading._replace(scores=scores, running=running, proof=shown)
