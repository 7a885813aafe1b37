"""Adding a game: one to play, or a finished one from its totals."""

from collections.abc import Sequence
from typing import Annotated

import typer

from scorekeeper.cli import options
from scorekeeper.cli.reply import Part, Reply
from scorekeeper.cli.session import Session
from scorekeeper.cli.views.game import game_reply, heading, standings_view, switch_reply
from scorekeeper.errors import InputError, Remedy
from scorekeeper.game.actions import Choices, NewGame, request_for
from scorekeeper.language import tr
from scorekeeper.rulebook.phrases import in_brief
from scorekeeper.rummy.notation import read_cards
from scorekeeper.talk.words import read_date, read_totals, split_names
from scorekeeper.wording import quoted


def new(
    session: Session,
    names: options.Names = None,
    rules: options.Rules = None,
    dealer: options.Dealer = None,
    cut: options.Cut = None,
    decks: options.Decks = None,
    jokers: options.Jokers = None,
    title: options.Title = None,
    date: options.Date = None,
    again: options.Again = False,
    target: options.Target = None,
) -> Reply:
    """Start a game.

    The first player named deals. An unfinished game is kept. Without `--rules`, the rules are
    those that `SCOREKEEPER_RULES` names, or else the default that `house` has set, or else
    `contract`.

    Example: `scorekeeper new Ana Ben Cy --rules shanghai`
    """
    choices = Choices(session.rules(rules), dealer, decks, jokers, title, read_date(date), target)
    return start(session, split_names(names or []), choices, cut, again)


def start(
    session: Session, names: Sequence[str], choices: Choices, cut: str | None, again: bool
) -> Reply:
    previous, like = session.readable_game(), session.last_game() if again else None
    if again and like is None:
        raise InputError("no-game", tr("There is no earlier game to play again. Name the players."))
    if None not in (choices.dealer, cut):
        raise InputError(
            "usage", tr("--cut and --dealer both choose the dealer. Give one of them.")
        )
    cards = None
    if cut is not None:
        rules = choices.rules or (like or session.keeper.rulebooks.usual()).rules
        cards = read_cards(cut, rules.deck)
    action = NewGame(names, choices, cards, like.record.uuid if like else None)
    game, warnings, *_ = session.keeper.submit(request_for(action))
    session.pinned = game
    seated = ", ".join(quoted(name) if "," in name else name for name in game.players)
    seating = tr("Seated: {names}.", names=seated)
    notes: list[Part] = [seating, in_brief(game.rules)]
    if not session.at_prompt:
        notes = [
            Remedy(f"{in_brief(game.rules)} " + tr("Other rules"), "rules", list=True),
            Remedy(f"{seating} " + tr("To take it back"), "delete", game.id, yes=True),
        ]
    elif not previous or previous.rules.name != game.rules.name:
        notes += session.keeper.rulebooks.namesakes(game.rules)
    return switch_reply(game, previous, notes)._replace(warnings=warnings)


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
    most = (choices.rules or session.keeper.rulebooks.usual().rules).most_in_all
    game, warnings = session.keeper.past.add_result(read_totals(" ".join(words), most), choices)
    dating = Remedy(tr("It has no date. If it was today"), "edit", date="today", game=game.id)
    back = Remedy(tr("To take it back"), "delete", game.id, yes=True)
    view = [heading(game), *standings_view(game), *[dating] * (not game.date), back]
    return game_reply(game, view)._replace(warnings=warnings, acted=True, finished=game)
