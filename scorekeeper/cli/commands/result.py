"""Recording a game from its totals alone."""

import re
from typing import Annotated

import typer

from scorekeeper.cli import options
from scorekeeper.cli.reply import Reply
from scorekeeper.cli.session import Session
from scorekeeper.cli.views.game import game_reply, heading
from scorekeeper.cli.views.standings import standings_view
from scorekeeper.cli.words import read_date
from scorekeeper.errors import InputError, Remedy
from scorekeeper.game.setup import Choices
from scorekeeper.rummy.hands import read_points
from scorekeeper.wording import quoted

_WITH_SIGNS = r"([^=]+?) ?= ?([^ =]*?)(?:[,;]? (?:and |& )?|[,;](?!\d)|$)"
_WITHOUT = r"(.+?):? ([-+−–]?\d+)(?:[,;]? (?:and |& )?|[,;](?!\d)|$)"


def result(
    session: Session,
    words: Annotated[
        list[str], typer.Argument(metavar="NAME=TOTAL...", help="Each player's final total.")
    ],
    date: options.Date = None,
    rules: options.Rules = None,
    title: options.Title = None,
) -> Reply:
    """Record a finished game of which only the totals are known.

    It counts in the statistics, and does not become the current game. `fix` corrects a total.

    Example: `scorekeeper result ana=120 ben=95 --date 2017-03-28`
    """
    choices = Choices(session.rules(rules), title=title, date=read_date(date))
    game, warnings = session.keeper.games.add_result(_totals(" ".join(words)), choices)
    dating = Remedy("It has no date. If it was today", "edit", date="today", game=game.id)
    back = Remedy("To take it back", "delete", game.id, yes=True)
    view = [heading(game), *standings_view(game), *[dating] * (not game.date), back]
    return game_reply(game, view)._replace(warnings=warnings, acted=True, finished=game)


def _totals(text: str) -> list[tuple[str, int]]:
    rest, totals = " ".join(text.split()), []
    while rest:
        pair = re.match(_WITH_SIGNS if "=" in text else _WITHOUT, rest)
        # In "ana 120 ben=95", the name before the sign has swallowed a player.
        if not pair or re.search(r" [-+]?\d+[,;]? ", pair[1]):
            raise _unreadable(rest)
        if (total := read_points(pair[2])) is None:
            raise _unreadable(pair[0].strip())
        totals.append((pair[1], total))
        rest = rest[pair.end() :]
    return totals


def _unreadable(text: str) -> InputError:
    message = f"{quoted(text)} is not a name and a total. Type each as in Ana=120 Ben=95."
    return InputError("bad-total", message)
