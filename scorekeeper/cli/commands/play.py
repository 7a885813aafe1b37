"""The command that opens a sitting."""

import sys

import typer

from scorekeeper.cli import options
from scorekeeper.cli.reply import Reply
from scorekeeper.cli.session import session_of
from scorekeeper.game.setup import Choices


def play(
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
    game: options.Game = None,
) -> Reply:
    """Keep score for a whole evening at one prompt.

    With names, it starts a game. Without, it resumes the current one, or asks who is playing.
    Lines can also be piped in, and then the first that is refused stops it.

    Example: `scorekeeper play Ana Ben Cy`
    """
    from scorekeeper.cli.play import opening
    from scorekeeper.cli.play.listener import Listener, Script
    from scorekeeper.cli.play.sitting import Sitting

    session = session_of(ctx)
    listener: Listener = Script()
    if sys.stdin.isatty() and sys.stdout.isatty():
        from scorekeeper.cli.play.terminal import Terminal

        listener = Terminal(session.keeper)
    choices = options.choices(rules, dealer, decks, jokers, title, date)
    starting = bool(names or again or cut) or choices != Choices()
    try:
        welcome = None if starting else opening.resume(session.keeper, listener, game)
        welcome = welcome or opening.start(session.keeper, listener, names, choices, cut, again)
    except EOFError:
        return Reply(None, ["No game was started."])
    return Sitting(session, listener, welcome).run()
