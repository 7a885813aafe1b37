"""Tables whose rows are whole games."""

from collections.abc import Iterator

from scorekeeper.errors import RETRY, InputError, Notice, Remedy
from scorekeeper.importing.sheets import evidence
from scorekeeper.importing.sheets.cells import NO_GAME_HERE, Row, entries_in, filled, require_scores
from scorekeeper.importing.sheets.columns import Roles
from scorekeeper.importing.sheets.lines import Line, Sheet, agreeing, of_kind, points_in
from scorekeeper.importing.sheets.scores import differences, never_fall, sums

_HIGH_HAND, _LOW_TOTAL = 150, 100


def are_evenings(lines: list[Line], roles: Roles, goes_out: bool = True) -> bool:
    points = points_in(rows := of_kind("deal", lines))
    if not rows or _are_called_deals(rows, roles):
        return False
    keys = [key for key in zip(*(line.keys for line in rows), strict=True) if filled(key)]
    each_its_own = [key for key in keys if not evidence.are_runs(key)]
    if each_its_own and evidence.are_deals(points):
        low = evidence.mostly((p or 0) < _HIGH_HAND for row in points for p in row if p)
        return not low or (len(rows) > 1 and any(key[0].is_a_day for key in each_its_own))
    # Rows that share an evening are its deals, if each has a dealer or they are low enough.
    dealt = any(column.head.word.startswith(("deal", "shuffl")) for column in roles.texts)
    modest = dealt or evidence.mostly(p < _LOW_TOTAL for row in points for p in row if p)
    high = goes_out and evidence.are_whole_games(points)
    return bool(each_its_own) or (high and not (keys and modest))


def are_deals(lines: list[Line], roles: Roles) -> bool:
    """So plainly that the user's word of totals must be meant for another table."""
    points = points_in(rows := of_kind("deal", lines))
    plain = len(rows) > 2 and evidence.one_out(points) == 1 and not are_evenings(lines, roles)
    return plain or (_are_called_deals(rows, roles) and evidence.are_deals(points))


def _are_called_deals(rows: list[Line], roles: Roles) -> bool:
    worded = any(line.contract or (line.label.is_word and line.label.deal) for line in rows)
    return worded or bool(roles.label and roles.label.head.kind == "deal")


def refusal(lines: list[Line]) -> InputError:
    rising = evidence.follow_on(points_in(of_kind("deal", lines)))
    return InputError(
        NO_GAME_HERE,
        f"Its scores seem to be {'running totals, or ' * rising}those of evenings or whole games, "
        "and not of deals.",
        *[Remedy("If they are one game's running totals", RETRY, running=True)] * rising,
        Remedy("If each is a game's total", RETRY, totals=True),
        *[Remedy("If each is a deal's score", RETRY, no_running=True)] * bool(lines),
    )


def evenings(
    lines: list[Line], roles: Roles, notes: list[Row], running: bool | None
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
    games = games if running is False else _each_alone(games, running)
    for line in games:
        facts = [[c.head, line.row[c.at]] for c in roles.texts if c.head.word in ("title", "rules")]
        title = [[line.label.saying("Title"), line.label]] if line.label.is_name else []
        days = [[key] for key in (*line.keys, line.label) if key.is_a_day]
        zero = "The 0 at {} was read as a total. Leave it empty for an absence."
        doubts = [Notice("zero-total", zero.format(c.place)) for c in line.cells if c.points == 0]
        around = notes if len(games) == 1 else [row for row in notes if row[0].word == "rules"]
        yield Sheet([line._replace(kind="total")], [*around, *days, *title, *facts], doubts)


def _each_alone(games: list[Line], running: bool | None) -> list[Line]:
    """For a sheet that may carry the season's totals on from game to game."""
    if running is None and len(games) > 3 and never_fall(games):
        raise InputError(
            "running-or-not",
            "The numbers never fall, so they could be each game's totals or the season's so far.",
            Remedy("For the season's", RETRY, running=True),
            Remedy("For each game's", RETRY, no_running=True),
        )
    return (
        [
            x.holding([c.saying(str(own or "")) for c, own in zip(x.cells, x.points, strict=True)])
            for x in differences(games)
        ]
        if running
        else games
    )
