"""Entering what happens in a deal, and taking it back."""

from typing import Annotated

import typer

from scorekeeper.cli import options
from scorekeeper.cli.options import players
from scorekeeper.cli.reply import Reply
from scorekeeper.cli.session import Session
from scorekeeper.cli.views.echo import change_reply
from scorekeeper.game.actions import Adjust, Buy, Redeal, Redo, Undo
from scorekeeper.game.names import find
from scorekeeper.rummy.hands import read_points
from scorekeeper.talk.labels import split_name
from scorekeeper.talk.line import correction, retraction, split_deal, understand

Words = Annotated[
    list[str],
    typer.Argument(
        metavar="NAME HAND...",
        help="A hand is `out`, points such as `35` or `25+10`, or cards such as `K Q 5`.",
        autocompletion=players,
    ),
]


def score(
    session: Session,
    hands: Words,
    deal: Annotated[
        int | None, typer.Option(metavar="N", help="Refuse unless this is the open deal.")
    ] = None,
    game_id: options.GameId = None,
) -> Reply:
    """Enter hands for the current deal.

    The deal closes when every player has one. To change a hand, use `fix`. On a ladder, add
    `down` or `missed` to each hand; with no points, that word or `out` is the hand.

    Example: `scorekeeper score ana=out ben=K Q 5 cy=35`
    """
    game = session.game(game_id)
    hands, deal = split_deal(hands, game, deal)
    return change_reply(session.submit(game, understand(hands, game), deal))


def fix(
    session: Session, hands: Words, deal: options.Deal = None, game_id: options.GameId = None
) -> Reply:
    """Correct hands, even in a finished game.

    Without `--deal`, it is the latest deal in which all those named have a hand. On a ladder,
    `down` or `missed` can be given alone.

    Example: `scorekeeper fix ben 20 --deal 2`
    """
    game = session.game(game_id)
    return change_reply(session.submit(game, correction(hands, game, deal)))


def adjust(
    session: Session,
    words: Annotated[
        list[str],
        typer.Argument(
            metavar="NAME POINTS|BONUS",
            help="A signed number, or a bonus that the rules name.",
            autocompletion=players,
        ),
    ],
    deal: options.Deal = None,
    why: Annotated[str, typer.Option(metavar="TEXT", help="The reason, for the sheet.")] = "",
    game_id: options.GameId = None,
) -> Reply:
    """Add a bonus or a penalty, or multiply hands by a bonus that does.

    It goes to the current deal or, for a bonus earned by going out, to the deal just played if
    that player won it. `no` before a bonus takes it away again.

    Example: `scorekeeper adjust ana -50 --why "perfect cut"`
    """
    game = session.game(game_id)
    words, deal = split_deal(words, game, deal)
    seat, typed = split_name(words, game.names)
    amount = typed if (points := read_points(typed, game.scheme.entry.most)) is None else points
    move = retraction(seat, typed, game, deal) or Adjust(seat, amount, deal, why)
    return change_reply(session.submit(game, move))


def buy(session: Session, name: options.Player, game_id: options.GameId = None) -> Reply:
    """Count a buy, in rules that have them.

    Example: `scorekeeper buy ben`
    """
    game = session.game_in_play(game_id)
    return change_reply(session.submit(game, Buy(find(" ".join(name), game.names))))


def redeal(session: Session, game_id: options.GameId = None) -> Reply:
    """Clear the open deal's hands and buys after a misdeal.

    Example: `scorekeeper redeal`
    """
    return change_reply(session.submit(session.game(game_id), Redeal()))


def undo(session: Session, game_id: options.GameId = None) -> Reply:
    """Take back the last step. Repeat it to go further back.

    Example: `scorekeeper undo`
    """
    game = session.game(game_id)
    meant = session.sitting.step_to_undo(game) if session.sitting else None
    return change_reply(session.submit(game, Undo(), last_done=meant.id if meant else None))


def redo(session: Session, game_id: options.GameId = None) -> Reply:
    """Restore what `undo` took back.

    Example: `scorekeeper redo`
    """
    return change_reply(session.submit(session.game(game_id), Redo()))
