"""Starting a game and entering what happens in each deal."""

from typing import Annotated

import typer

from scorekeeper.cli import options
from scorekeeper.cli.completion import players
from scorekeeper.cli.reply import Reply
from scorekeeper.cli.session import keeper_of
from scorekeeper.cli.views.game import change_reply, start_reply
from scorekeeper.game import scoring
from scorekeeper.game.record import REDO, UNDO
from scorekeeper.keeper import Change
from scorekeeper.report import story
from scorekeeper.rummy.rules import NO_LIMIT

Hands = Annotated[
    list[str],
    typer.Argument(
        metavar="NAME HAND | NAME=HAND...",
        help="A hand is `out`, points such as `35`, or cards such as `K Q 5`.",
        autocompletion=players,
    ),
]


def new(
    ctx: typer.Context,
    names: options.Names = None,
    rules: options.Rules = None,
    dealer: options.Dealer = None,
    cut: options.Cut = None,
    decks: options.Decks = None,
    jokers: options.Jokers = None,
    title: options.Title = None,
    date: options.Date = None,
    again: options.Again = False,
) -> Reply:
    """Start a game.

    The first player named deals. An unfinished game is kept. Without `--rules`, the rules are
    those that `SCOREKEEPER_RULES` names, or else `contract`.

    Example: `scorekeeper new Ana Ben Cy --rules shanghai`
    """
    choices = options.choices(rules, dealer, decks, jokers, title, date)
    return start_reply(keeper_of(ctx).new(names or [], choices, cut, again))


def score(
    ctx: typer.Context,
    hands: Hands,
    deal: Annotated[
        int | None, typer.Option(metavar="N", help="Refuse unless this is the open deal.")
    ] = None,
    game: options.Game = None,
) -> Reply:
    """Enter hands for the current deal.

    The deal closes when every player has one. To change a hand, use `fix`.

    Example: `scorekeeper score ana=out ben=K Q 5 cy=35`
    """
    return change_reply(
        keeper_of(ctx).record(game, "score", lambda s: scoring.score(s, hands, deal))
    )


def fix(
    ctx: typer.Context, hands: Hands, deal: options.Deal = None, game: options.Game = None
) -> Reply:
    """Correct hands, even in a finished game.

    Without `--deal`, it is the latest deal in which all those named have a hand.

    Example: `scorekeeper fix ben 20 --deal 2`
    """
    return change_reply(keeper_of(ctx).record(game, "fix", lambda s: scoring.fix(s, hands, deal)))


def adjust(
    ctx: typer.Context,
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
    game: options.Game = None,
) -> Reply:
    """Add a bonus or a penalty on top of a hand.

    It goes to the current deal or, for a bonus earned by going out, to the deal just played.

    Example: `scorekeeper adjust ana -50 --why "perfect cut"`
    """
    change = keeper_of(ctx).record(game, "adjust", lambda s: scoring.adjust(s, words, deal, why))
    return change_reply(change)


def buy(ctx: typer.Context, name: options.Player, game: options.Game = None) -> Reply:
    """Count a buy, in rules that have them.

    Example: `scorekeeper buy ben`
    """
    change = keeper_of(ctx).record(game, "buy", lambda s: scoring.buy(s, " ".join(name)))
    sheet = change.after
    seat, limit = sheet.next.buys[-1], sheet.contract.buys
    tally = f"{sheet.next.buys.count(seat)} " + ("so far" if limit == NO_LIMIT else f"of {limit}")
    return change_reply(change, [f"{sheet.names[seat]} buys: {tally} in deal {sheet.next.number}."])


def redeal(ctx: typer.Context, game: options.Game = None) -> Reply:
    """Clear the open deal's hands and buys after a misdeal.

    Example: `scorekeeper redeal`
    """
    return change_reply(keeper_of(ctx).record(game, "redeal", scoring.redeal))


def undo(ctx: typer.Context, game: options.Game = None) -> Reply:
    """Take back the last step. Repeat it to go further back.

    Example: `scorekeeper undo`
    """
    return _retold(keeper_of(ctx).record(game, UNDO, scoring.undo))


def redo(ctx: typer.Context, game: options.Game = None) -> Reply:
    """Restore what `undo` took back.

    Example: `scorekeeper redo`
    """
    return _retold(keeper_of(ctx).record(game, REDO, scoring.redo))


def _retold(change: Change) -> Reply:
    *_, last = story.tell(change.after.game)
    return change_reply(change, [last.text])
