"""An empty score sheet, with what the players need to know to fill it in."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.report.tables import Table, Value
from scorekeeper.rulebook import explain, phrases
from scorekeeper.rummy.examples import examples
from scorekeeper.rummy.rules import Rules
from scorekeeper.wording import TIMES

_SPARE_DEALS = 6  # on a ladder, beyond one for each contract


class BlankLine(NamedTuple):
    """On a ladder, a contract to tick off has no `deal`, and a deal to score has nothing else."""

    deal: int | None
    contract: str = ""
    cards: int | None = None
    example: str = ""


def blank_lines(rules: Rules) -> list[BlankLine]:
    lines = [
        BlankLine(c.number, phrases.title(rules, c), c.cards, " or ".join(examples(rules, c)))
        for c in rules.contracts()
    ]
    if not rules.ladder:
        return lines
    deals = range(1, (len(lines) + _SPARE_DEALS) * rules.count_hands + 1)
    ticks = [
        line._replace(deal=None, contract=f"No. {line.deal}: {line.contract}") for line in lines
    ]
    return [*ticks, *map(BlankLine, deals)]


def rules_card(rules: Rules) -> dict[str, str]:
    """By heading, what a table needs besides the contracts when no computer is there to ask."""
    choices = [choice for contract in rules.contracts() for choice in contract.choices]
    doubles = f"{TIMES}2 doubles each hand, but no bonus or penalty."
    card = {
        "Points": [
            " · ".join(f"{cards} = {points}" for cards, points in phrases.values(rules)),
        ],
        "Melds": [
            phrases.melds_in_brief(rules),
            phrases.PURE * any(choice.pure for choice in choices),
            phrases.FLUSH * any(choice.flushes for choice in choices),
            phrases.EXTRA * any(choice.extra_melds and choice.melds for choice in choices),
        ],
        "Wild cards": [explain.which_are_wild(rules), explain.wild_limits(rules)],
        "Buys": [explain.buy_limits(rules)],
        "Bonuses": [explain.bonus_line(name, bonus) for name, bonus in rules.bonuses.items()],
        "Winning": [
            f"{phrases.advancing(rules)} Tick each as it is made." * rules.ladder,
            doubles * any(choice.times != 1 for choice in choices),
            phrases.winning(rules),
        ],
    }
    return {head: " ".join(filter(None, lines)) for head, lines in card.items() if any(lines)}


def blank_table(rules: Rules, players: Sequence[str]) -> Table:
    empty: list[Value] = [None] * len(players)
    rows: Table = [
        [deal, f"{contract} ({cards} cards)" if cards else None, *empty]
        for deal, contract, cards, _ in blank_lines(rules)
    ]
    return [["Deal", "Contract", *players], *rows, *[["Total", None, *empty]] * rules.count_hands]


def notes(rules: Rules) -> list[str]:
    unfamiliar = [
        f"{rules.unit.title()} {c.number}, for example: {' or '.join(examples(rules, c))}"
        for c in rules.contracts()
        if c.pure or c.flushes or c.alternatives or not c.melds or (c.runs and c.run_suits != "one")
    ]
    return [*(f"{head}: {text}" for head, text in rules_card(rules).items()), *unfamiliar]
