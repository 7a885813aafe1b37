"""Adding up a hand."""

from rich.text import Text

from scorekeeper.cli import options
from scorekeeper.cli.reply import Reply
from scorekeeper.cli.session import Session
from scorekeeper.cli.views.text import say
from scorekeeper.report.rulings import count_shape
from scorekeeper.rummy.hands import read_as_cards
from scorekeeper.wording import plural, sentence


def count(
    session: Session,
    cards: options.Cards,
    rules: options.Rules = None,
    deal: options.Contract = None,
    game_id: options.GameId = None,
) -> Reply:
    """Add up a hand, card by card, without recording it.

    Example: `scorekeeper count K Q 5 w`
    """
    use, held = session.rules_in_use(rules, deal, game_id), read_as_cards(" ".join(cards))
    played = use.rules.for_deal(use.contract.number)
    working = " + ".join(f"{card.pretty} ({played.value(card)})" for card in held.cards)
    total = Text.assemble(say(f"{working} = "), (plural(held.worth(played), "point"), "bold"))
    return Reply(count_shape(played, held), [total, sentence(held.hint)] if held.hint else [total])
