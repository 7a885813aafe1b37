"""Holding a reading to its numbers. One that they contradict is refused, with the others to try."""

from collections.abc import Iterator, Sequence

from scorekeeper.errors import RETRY, InputError, Notice, Remedy
from scorekeeper.importing.sheets import evidence, headings
from scorekeeper.importing.sheets.cells import NO_GAME_HERE, Column, Row, entries_in, filled
from scorekeeper.importing.sheets.evidence import Points, went_out
from scorekeeper.rummy.rules import Rules
from scorekeeper.wording import deals_text


def goes_out(rules: Rules) -> bool:
    """Does one player go out with 0 in each deal? Only then is a sheet held to that."""
    return rules.scheme.has_one_out and rules.scheme.order.sign > 0


def require_points(columns: list[Column]) -> None:
    named = [c for c in columns if c.head.is_name and entries_in(c.cells)]
    named = [c for c in named if c is not columns[0] or not evidence.are_labels(c.cells)]
    rows = evidence.rows_of(named)
    if len(named) < 2:
        return
    words = {cell.word for column in named for cell in filled(column.cells)} - {"0", "0 0", "-"}
    steps = {points for row in evidence.differences(rows) for points in row}
    scores = [sorted(points for points in row if points is not None) for row in rows]
    if words and words <= headings.OUTCOMES:
        what = "only who won, as ones and zeros or as marks"
    elif len(rows) > 2 and {1} <= steps <= {0, 1, None}:
        what = "only a count of wins, which goes up by one"
    elif len(rows) > 2 and all(row == list(range(1, len(row) + 1)) for row in scores):
        what = "only the players' places"
    else:
        return
    message = f"It shows {what}. A game needs points, so it cannot be kept."
    raise InputError(NO_GAME_HERE, message, Remedy("If they are points", RETRY, no_running=True))


def check_zeros(
    deals: Sequence[Points], players: Row, stated: bool, sure: list[bool]
) -> list[Notice]:
    """A slip here and there is pointed out. One in most deals shows that the reading is wrong."""
    outs = list(map(went_out, deals))
    crowded = [n for n, out in enumerate(outs, 1) if len(out) > 1]
    lacking = [n for n, deal in enumerate(deals, 1) if not (outs[n - 1] or None in deal)]
    doubts = []
    if crowded:
        message = f"More than one player has 0 in {deals_text(crowded)}, but one goes out."
        if not stated and len(crowded) > max(len(deals) / 2, 1):
            raise InputError(
                "contradicted",
                f"{message} A column may be no player, or it may be two games or another game.",
                *_without_crowding(deals, players),
                Remedy("If each is a deal's score all the same", RETRY, no_running=True),
            )
        doubts.append(Notice("several-out", message))
    if not stated and not all(sure[n - 1] for n in lacking):
        remedy = Remedy(
            "If they are whole games, take back any import of them, and then", RETRY, totals=True
        )
        message = f"Nobody has 0 for going out in {deals_text(lacking)}."
        doubts.append(Notice("nobody-out", message, remedy))
    return doubts


def check_falls(deals: Sequence[Points]) -> list[Notice]:
    """For running totals. One may fall by a bonus, or several by what the others gain."""
    fallen = [n for n, deal in enumerate(deals, 1) if sum((p or 0) < 0 for p in deal) > 1]
    message = f"Read as running totals, several fall in {deals_text(fallen)}. Check that they are."
    return [Notice("totals-fall", message)] if fallen and not evidence.balance(deals) else []


def _without_crowding(rows: Sequence[Points], players: Row) -> Iterator[Remedy]:
    """The players among whom one does go out: all but one, or those on one side."""
    seats = tuple(range(len(players)))
    parts = [p for n in seats for p in (seats[:n] + seats[n + 1 :], seats[:n], seats[n:]) if p[1:]]
    for part in dict.fromkeys(parts):
        if evidence.one_out([row[seat] for seat in part] for row in rows) == 1:
            names = ", ".join(players[seat].text for seat in part)
            yield Remedy(f"For only {names}", RETRY, players=names)
