"""Adding up a hand."""

from scorekeeper.cli import options
from scorekeeper.cli.reply import Reply
from scorekeeper.cli.session import Session
from scorekeeper.cli.views.verdicts import counted
from scorekeeper.report.rulings import count_shape
from scorekeeper.rummy.hands import read_as_cards
from scorekeeper.wording import sentence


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
    total = counted(played, held.cards)
    return Reply(count_shape(played, held), [total, sentence(held.hint)] if held.hint else [total])
