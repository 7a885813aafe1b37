"""The referee. A yes exits with 0 and a no with 1."""

from typing import Annotated

import typer

from scorekeeper.cli import options
from scorekeeper.cli.reply import Reply
from scorekeeper.cli.session import Session
from scorekeeper.cli.views.verdicts import verdict_reply
from scorekeeper.keeper.in_use import InUse
from scorekeeper.keeper.questions import Query, answer

On = Annotated[
    list[str], typer.Option(metavar="MELD", help="A meld on the table. Repeat it to try several.")
]


def meld(
    session: Session,
    cards: options.Cards,
    rules: options.Rules = None,
    deal: options.Contract = None,
    player: options.Whose = None,
    game_id: options.GameId = None,
) -> Reply:
    """Is this a meld, and what does each wild card stand for?

    Example: `scorekeeper meld 4h 5h jk 7h`
    """
    use = session.rules_in_use(rules, deal, game_id, player)
    return _judge(use, Query("meld", " ".join(cards)))


def check(
    session: Session,
    melds: Annotated[
        list[str], typer.Argument(metavar="MELD / MELD...", help="Such as `777 / 3456h`.")
    ],
    rules: options.Rules = None,
    deal: options.Contract = None,
    player: options.Whose = None,
    game_id: options.GameId = None,
) -> Reply:
    """Is this a legal lay-down for the deal?

    Without slashes, it looks for a way to group all the cards.

    Example: `scorekeeper check 777 / 3456h --deal 2`
    """
    use = session.rules_in_use(rules, deal, game_id, player)
    return _judge(use, Query("check", " ".join(melds)))


def layoff(
    session: Session,
    cards: options.Cards,
    on: On,
    rules: options.Rules = None,
    deal: options.Contract = None,
    player: options.Whose = None,
    game_id: options.GameId = None,
) -> Reply:
    """May these cards be added to a meld?

    Example: `scorekeeper layoff 3s 4s --on 5678s`
    """
    use = session.rules_in_use(rules, deal, game_id, player)
    return _judge(use, Query("layoff", " ".join(cards), on))


def swap(
    session: Session,
    card: Annotated[
        list[str], typer.Argument(metavar="CARD", help="The card to put in, or two for some sets.")
    ],
    on: On,
    rules: options.Rules = None,
    deal: options.Contract = None,
    player: options.Whose = None,
    game_id: options.GameId = None,
) -> Reply:
    """May this card free a wild card from a meld?

    Example: `scorekeeper swap 5h --on "4h jk 6h 7h"`
    """
    use = session.rules_in_use(rules, deal, game_id, player)
    return _judge(use, Query("swap", " ".join(card), on))


def solve(
    session: Session,
    cards: options.Cards,
    rules: options.Rules = None,
    deal: options.Contract = None,
    player: options.Whose = None,
    game_id: options.GameId = None,
) -> Reply:
    """Can this hand go down, and how? If not, how many cards short is it?

    Example: `scorekeeper solve 4h 5h jk 7h 9c 9d 9s kd --deal 2`
    """
    use = session.rules_in_use(rules, deal, game_id, player)
    return _judge(use, Query("solve", " ".join(cards)))


def _judge(use: InUse, query: Query) -> Reply:
    return verdict_reply(use, answer(use, query), query.is_about_the_contract)
