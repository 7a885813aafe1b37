"""A sheet to print and fill in by hand, with its card of the rules."""

from collections.abc import Sequence
from itertools import chain, cycle, islice
from typing import NamedTuple

from scorekeeper.language import later, tr, trc, trn
from scorekeeper.report.layout import layout_for
from scorekeeper.report.sheet import contract_text
from scorekeeper.report.tables import Table, Value
from scorekeeper.rulebook import explain, phrases
from scorekeeper.rummy.contract import Contract
from scorekeeper.rummy.examples import examples
from scorekeeper.rummy.rules import Rules

_SPARE_DEALS = 6  # on a ladder, beyond one for each contract
_OPEN_DEALS = 20  # in a game with no set number


class BlankLine(NamedTuple):
    """On a ladder, a contract to tick off has no `deal`, and a deal to score has nothing else."""

    deal: int | None
    contract: str = ""
    cards: int | None = None
    example: str = ""

    @property
    def text(self) -> str:
        cards = trn("{n} card", "{n} cards", self.cards or 0)
        return f"{self.contract} ({cards})".lstrip() if self.cards else ""


def blank_lines(rules: Rules) -> list[BlankLine]:
    shown = layout_for(rules)
    lines = [
        BlankLine(c.number, phrases.title(rules, c), c.cards, _examples(rules, c))
        if shown.contracts
        else BlankLine(c.number, contract_text(rules, c), c.cards)
        for c in rules.contracts()
    ]
    if not shown.rungs:
        if not _deals_differ(rules):
            lines = [BlankLine(None)]
        length = rules.scheme.end.length or max(_OPEN_DEALS, len(lines))
        again = cycle(line._replace(example="") for line in lines)
        numbered = enumerate(islice(chain(lines, again), length), 1)
        return [line._replace(deal=number) for number, line in numbered]
    deals = range(1, (len(lines) + _SPARE_DEALS) * shown.points + 1)
    ticks = [
        line._replace(
            deal=None,
            contract=tr("No. {number}: {contract}", number=line.deal, contract=line.contract),
        )
        for line in lines
    ]
    return [*ticks, *map(BlankLine, deals)]


def _examples(rules: Rules, contract: Contract) -> str:
    # Translators: between examples of melds.
    return tr(" or ").join(examples(rules, contract))


def _deals_differ(rules: Rules) -> bool:
    """Has each row of a blank sheet something to say?"""
    said = (contract_text(rules, contract) for contract in rules.contracts())
    return len(rules.deals) > 1 or any(said)


def rules_card(rules: Rules) -> dict[str, str]:
    """By heading, what a table needs besides the contracts when no computer is there to ask."""
    choices = [choice for contract in rules.contracts() for choice in contract.choices]
    doubles = tr("×2 doubles each hand, but no bonus or penalty.")
    entry, shown = rules.scheme.entry, layout_for(rules)
    values = " · ".join(f"{cards} = {points}" for cards, points in phrases.values(rules))
    card = {
        trc("dealing the cards", "Deal"): [
            tr("{n} cards each.", n=deal.cards) for deal in rules.deals if not _deals_differ(rules)
        ],
        tr("Points"): [values * entry.cards],
        tr("Scoring"): phrases.scoring(rules),
        tr("Melds"): [
            phrases.melds_in_brief(rules),
            phrases.pure(rules) * any(choice.pure for choice in choices),
            phrases.flush(rules) * any(choice.flushes for choice in choices),
            tr(phrases.EXTRA) * any(choice.extra_melds and choice.melds for choice in choices),
            phrases.same_suit(rules) * (rules.runs.same_suit == "two-apart"),
            *phrases.own_limits_by_deal(rules),
        ],
        tr("Wild cards"): [
            explain.which_are_wild(rules),
            explain.wild_limits(rules),
            explain.only_jokers(rules),
        ],
        tr("Buys"): [explain.buy_limits(rules)],
        tr("Bonuses"): [explain.bonus_line(n, b) for n, b in rules.bonuses.items() if not b.at_end],
        tr("At the end"): phrases.at_the_end(rules),
        tr("Winning"): [
            phrases.advancing(rules) * shown.rungs,
            tr("Tick each as it is made.") * shown.rungs,
            doubles * any(choice.times != 1 for choice in choices),
            phrases.winning(rules),
            phrases.joining(rules) * (rules.scheme.end.knocks_out or rules.late_start != "worst"),
        ],
    }
    wilds = rules.wilds.extra or phrases.moving_wilds(rules) or any(p.jokers for p in rules.packs)
    applies = {
        tr("Melds"): entry.melds,
        tr("Wild cards"): shown.classic or (entry.melds and wilds),
        tr("Buys"): shown.contracts or rules.has_buys,
    }
    return {
        head: " ".join(filter(None, lines))
        for head, lines in card.items()
        if any(lines) and applies.get(head, True)
    }


def blank_table(rules: Rules, players: Sequence[str]) -> Table:
    empty: list[Value] = [None] * len(players)
    rows: Table = [[line.deal, line.text or None, *empty] for line in blank_lines(rules)]
    return [
        ["Deal", layout_for(rules).about_deal, *players],
        *rows,
        *[["Total", None, *empty]] * layout_for(rules).points,
    ]


def notes(rules: Rules) -> list[str]:
    example = later("Contract {number}, for example: {cards}")
    if rules.unit == "deal":
        example = later("Deal {number}, for example: {cards}")
    unfamiliar = [
        tr(example, number=c.number, cards=_examples(rules, c))
        for c in rules.contracts()
        if layout_for(rules).contracts
        if c.pure or c.flushes or c.alternatives or not c.melds or (c.runs and c.run_suits != "one")
    ]
    return [*(f"{head}: {text}" for head, text in rules_card(rules).items()), *unfamiliar]
