"""Starting a game."""

from collections.abc import Sequence

from scorekeeper.cli import options
from scorekeeper.cli.reply import Part, Reply
from scorekeeper.cli.session import Session
from scorekeeper.cli.views.game import switch_reply
from scorekeeper.cli.words import read_date, split_names
from scorekeeper.errors import InputError, Remedy
from scorekeeper.game.names import find
from scorekeeper.game.setup import Choices, seat_players
from scorekeeper.rulebook.phrases import melds_in_brief
from scorekeeper.rummy.notation import read_cards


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
) -> Reply:
    """Start a game.

    The first player named deals. An unfinished game is kept. Without `--rules`, the rules are
    those that `SCOREKEEPER_RULES` names, or else the default that `house` has set, or else
    `contract`.

    Example: `scorekeeper new Ana Ben Cy --rules shanghai`
    """
    choices = Choices(session.rules(rules), None, decks, jokers, title, read_date(date))
    return start(session, split_names(names or []), choices, dealer, cut, again)


def start(
    session: Session,
    names: Sequence[str],
    choices: Choices,
    dealer: str | None,
    cut: str | None,
    again: bool,
) -> Reply:
    previous, like = session.readable_game(), session.last_game() if again else None
    if again and like is None:
        raise InputError("no-game", "There is no earlier game to play again. Name the players.")
    if dealer is not None:
        if cut is not None:
            raise InputError(
                "usage", "--cut and --dealer both choose the dealer. Give one of them."
            )
        seated = like.named(like.present) if like and not names else seat_players(names)
        choices = choices._replace(dealer=find(dealer, seated))
    cards = None if cut is None else read_cards(cut)
    game, warnings = session.keeper.games.new(names, choices, cards, like)
    session.pinned = game
    seating = f"Seated: {', '.join(game.players)}"
    notes: list[Part] = [seating, melds_in_brief(game.rules)]
    if not session.at_prompt:
        notes = [
            Remedy(f"{melds_in_brief(game.rules)} Other rules", "rules", list=True),
            Remedy(f"{seating}. To take it back", "delete", game.id, yes=True),
        ]
    return switch_reply(game, previous, notes)._replace(warnings=warnings)
