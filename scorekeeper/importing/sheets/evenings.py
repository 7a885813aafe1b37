"""Tables whose rows are whole games."""

from collections.abc import Iterator

from scorekeeper.errors import RETRY, InputError, Notice, Remedy
from scorekeeper.importing.sheets import evidence
from scorekeeper.importing.sheets.cells import (
    NO_GAME_HERE,
    Row,
    entries_in,
    filled,
    require_scores,
    turned,
)
from scorekeeper.importing.sheets.columns import Roles
from scorekeeper.importing.sheets.lines import Line, Sheet, agreeing, of_kind, points_in
from scorekeeper.importing.sheets.notes import Context
from scorekeeper.importing.sheets.proof import goes_out
from scorekeeper.importing.sheets.scores import differences, never_fall, sums

_HIGH_HAND, _LOW_TOTAL = 150, 100
_FEW_FALLS = 0.2  # of a season's steps, which slips could explain


def are_evenings(lines: list[Line], roles: Roles, goes_out: bool = True) -> bool:
    points = points_in(rows := of_kind("deal", lines))
    if not rows or _are_called_deals(rows, roles):
        return False
    each_its_own, keyed = _own_keys(rows), any(filled(line.keys) for line in rows)
    if each_its_own and evidence.are_deals(points):
        low = evidence.mostly((p or 0) < _HIGH_HAND for row in points for p in row if p)
        return not low or (len(rows) > 1 and any(key[0].is_a_day for key in each_its_own))
    # Rows that share an evening are its deals, if each has a dealer or they are low enough.
    dealt = any(column.head.word.startswith(("deal", "shuffl")) for column in roles.texts)
    modest = dealt or evidence.mostly(p < _LOW_TOTAL for row in points for p in row if p)
    high = goes_out and evidence.are_whole_games(points)
    return bool(each_its_own) or (high and not (keyed and modest))


def _own_keys(rows: list[Line]) -> list[Row]:
    """The columns that give each row a date or a game's number of its own."""
    keys = turned([line.keys for line in rows])
    return [key for key in keys if filled(key) and not evidence.are_runs(key)]


def are_deals(lines: list[Line], roles: Roles) -> bool:
    """So plainly that the user's word of totals must be meant for another table."""
    points = points_in(rows := of_kind("deal", lines))
    plain = len(rows) > 2 and evidence.one_out(evidence.as_deals(points)) == 1
    return (plain and not are_evenings(lines, roles)) or (
        _are_called_deals(rows, roles) and evidence.are_deals(points)
    )


def _are_called_deals(rows: list[Line], roles: Roles) -> bool:
    worded = any(line.contract or (line.label.is_word and line.label.deal) for line in rows)
    return worded or bool(roles.label and roles.label.head.kind == "deal")


def require_deals(lines: list[Line], roles: Roles, context: Context) -> None:
    """Rows that seem to be evenings are deals only if the user says so, in a way that fits them."""
    rows, options = of_kind("deal", lines), context.options
    if options.rows or not are_evenings(lines, roles, goes_out(context.rules.likely)):
        return
    dated = any(key[0].is_a_day for key in _own_keys(rows))
    one_game = not dated or any(line.label.deal for line in rows)
    rising = evidence.follow_on(points_in(rows)) or (len(rows) > 2 and never_fall(rows))
    as_deals = one_game or evidence.are_deals(points_in(rows))
    if options.running is False and as_deals:
        return
    if options.running and one_game and (rising or context.alone):
        return
    undone = {"no_running": True} if options.running and context.alone else {}
    raise refusal(one_game and rising, as_deals, **undone)


def refusal(running: bool = False, deals: bool = False, **with_totals: bool) -> InputError:
    """With the other things that they could be."""
    return InputError(
        NO_GAME_HERE,
        f"Its scores seem to be {'running totals, or ' * running}those of evenings or whole games, "
        "and not of deals.",
        *[Remedy("If they are one game's running totals", RETRY, running=True)] * running,
        Remedy("If each is a game's total", RETRY, totals=True, **with_totals),
        *[Remedy("If each is a deal's score", RETRY, no_running=True)] * deals,
    )


def evenings(
    lines: list[Line], roles: Roles, notes: list[Row], context: Context
) -> Iterator[Sheet]:
    """A sheet for each game, whose one line is its totals."""
    games = []
    for line in of_kind("deal", lines):
        require_scores(line.cells, [column.head for column in roles.players], totals=True)
        cells = [cell.saying("") if cell.is_mark else cell for cell in line.cells]
        games += [line.holding(cells)] if any(line.points) else []
    for end in (-1, 0):
        others = games[:-1] if end else games[1:]
        if others[1:] and not games[end].stated and agreeing(games[end], sums(others)) > 0.5:
            games = others
    games = games or [line for line in of_kind("total", lines) if entries_in(line.cells)][:1]
    running = _carry_on(games, context)
    for line in differences(games) if running else games:
        if running:
            own = zip(line.cells, line.points, strict=True)
            line = line.holding([cell.saying(str(points or "")) for cell, points in own])
        facts = [[c.head, line.row[c.at]] for c in roles.texts if c.head.word in ("title", "rules")]
        title = [[line.label.saying("Title"), line.label]] if line.label.is_name else []
        days = [[key] for key in (*line.keys, line.label) if key.is_a_day]
        zero = "The 0 at {} was read as a total. Leave it empty for an absence."
        doubts = [Notice("zero-total", zero.format(c.place)) for c in line.cells if c.points == 0]
        around = notes if len(games) == 1 else [row for row in notes if row[0].word == "rules"]
        yield Sheet(
            [line._replace(kind="total")], [*around, *days, *title, *facts], doubts, running
        )


def _carry_on(games: list[Line], context: Context) -> bool:
    """Does the sheet carry the season's totals on from game to game?"""
    said = context.options.running
    if said is None and len(games) > 3 and never_fall(games):
        raise InputError(
            "running-or-not",
            "The numbers never fall, so they could be each game's totals or the season's so far.",
            Remedy("For the season's", RETRY, running=True),
            Remedy("For each game's", RETRY, no_running=True),
        )
    if not said or context.alone:
        return bool(said)
    # It may be meant for another table. Games' own totals often fall, as a season's cannot.
    steps = [p for line in differences(games)[1:] for p in line.points if p is not None]
    has_losses = any(p and p < 0 for line in games for p in line.points)
    return has_losses or evidence.share(step < 0 for step in steps) < _FEW_FALLS
