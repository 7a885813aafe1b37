"""Settling up."""

import re
from fractions import Fraction
from typing import Annotated

import typer
from rich.text import Text

from scorekeeper.cli import options
from scorekeeper.cli.period import Since, Until, read_period
from scorekeeper.cli.reply import Part, Reply
from scorekeeper.cli.session import Session
from scorekeeper.cli.views.grid import Grid
from scorekeeper.errors import RETRY, InputError, Remedy
from scorekeeper.report import money
from scorekeeper.season.settling import Stakes, balances, payments
from scorekeeper.wording import quoted

_AMOUNT = (
    r"[$£€]? ?(?P<whole>\d{0,9})(?:(?P<mark>[.,])(?P<part>\d{0,9}))? ?"
    r"(?:[$£€]|(?P<cents>¢|p|c|ct|cents?|penny|pence))?"
)


def settle(
    session: Session,
    per_point: Annotated[
        str | None,
        typer.Option(metavar="AMOUNT", help="For each point behind the winner: 0.01 or 1c."),
    ] = None,
    per_game: Annotated[
        str | None, typer.Option(metavar="AMOUNT", help="For each game lost.")
    ] = None,
    since: Since = None,
    until: Until = None,
    game_id: options.GameId = None,
) -> Reply:
    """Say who pays whom, for the current game or all those between two dates.

    Everyone pays the winner, and joint winners share. A player who left neither pays nor is paid.

    Example: `scorekeeper settle --per-point 0.01 --per-game 0.50 --since 2026`
    """
    if per_point is None and per_game is None:
        raise InputError(
            "usage",
            "Give the stakes with --per-point, --per-game or both.",
            Remedy("For a penny a point", RETRY, per_point="0.01"),
        )
    stakes, period = Stakes(_cents(per_point), _cents(per_game)), read_period(since, until)
    if period and game_id is not None:
        raise InputError(
            "usage", "--game settles one game, and dates several. Give one or the other."
        )
    seasons = session.keeper.seasons
    league, warnings = (
        seasons.league(period=period) if period else (seasons.of_one(session.game(game_id)), [])
    )
    owed = balances(league, stakes)
    due = payments(owed)
    rows = [[name, "+" * (cents > 0) + money.amount(cents)] for name, cents in owed.items()]
    table: list[Part] = [Grid("lr", ["Player", "Balance"], rows), ""] if rows else []
    lines = [Text(line, "bold") for line in money.payment_lines(due)]
    view: list[Part] = [money.terms(league, stakes, period), *table, *lines, *money.notes(league)]
    return Reply(money.data(league, owed, due), view, warnings=warnings)


def _cents(text: str | None) -> Fraction:
    if text is None:
        return Fraction(0)
    match = re.fullmatch(_AMOUNT, text.strip().lower())
    if not match or not (match["whole"] or match["part"]):
        raise InputError(
            "bad-amount", f"{quoted(text)} is not an amount. Type one as in 0.05, 5c or 2."
        )
    whole, part = match["whole"] or "0", match["part"] or ""
    if match["mark"] == "," and len(part) == 3 and int(whole):
        raise InputError(
            "bad-amount",
            f"{quoted(text)} could be two amounts. Type {whole}{part} or {whole}.{part}.",
        )
    return Fraction(f"{int(whole)}.{int(part or 0):0{len(part)}}") * (1 if match["cents"] else 100)
