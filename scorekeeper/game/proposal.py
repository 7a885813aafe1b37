"""What a command asks to have recorded, and the checks that many commands share."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from scorekeeper.errors import InputError
from scorekeeper.game.record import Entry
from scorekeeper.game.state import Row, Sheet
from scorekeeper.wording import argument


class Proposal(NamedTuple):
    """The checked entries of one step. `hints` say how a seat's hand could be read otherwise."""

    entries: Sequence[Entry] = ()
    warnings: Sequence[str] = ()
    hints: Mapping[int, str] = MappingProxyType({})


def open_row(sheet: Sheet) -> Row:
    """The deal being played."""
    if sheet.over:
        reopen = ", reopen it with `scorekeeper undo`," if sheet.status == "ended" else ","
        raise InputError(
            "game-over",
            f"Game {sheet.id} is over. Correct a hand with `scorekeeper fix`{reopen} "
            "or start a rematch with `scorekeeper new --again`.",
        )
    return sheet.next


def reached_row(sheet: Sheet, number: int) -> Row:
    """A deal that counts towards the totals."""
    rows = sheet.counted
    if not 1 <= number <= len(rows):
        choice = f"Choose 1 to {len(rows)}." if rows else "`scorekeeper undo` reopens the game."
        raise InputError(
            "unknown-deal", f"Game {sheet.id} has not played a deal {number}. {choice}"
        )
    return rows[number - 1]


def require_seated(sheet: Sheet, row: Row, seat: int) -> None:
    if seat not in row.seated:
        name = sheet.names[seat]
        advice = "`scorekeeper sheet` shows who is."
        if seat in sheet.left and row is sheet.next:
            advice = f"If they are back, type `scorekeeper join {argument(name)}`."
        raise InputError("not-seated", f"{name} is not playing in deal {row.number}. {advice}")
