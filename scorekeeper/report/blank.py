"""An empty score sheet, with what the players need to know to fill it in."""

from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.report.tables import Table, Value
from scorekeeper.rulebook import phrases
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


def reminders(rules: Rules) -> list[str]:
    """The rules that change how the sheet is kept, or that its contracts take for granted."""
    choices = [choice for contract in rules.contracts() for choice in contract.choices]
    lines = [
        f"{phrases.advancing(rules)} Tick each as it is made. {phrases.winning(rules)}"
        * rules.ladder,
        phrases.PURE * any(choice.pure for choice in choices),
        phrases.FLUSH * any(choice.flushes for choice in choices),
        phrases.EXTRA * any(choice.extra_melds and choice.melds for choice in choices),
        f"{TIMES}2 doubles each hand, but no bonus or penalty."
        * any(c.times != 1 for c in choices),
        phrases.buys_in_the_game(rules),
        *(
            f"Bonus {name}: {phrases.bonus_effect(bonus)}."
            for name, bonus in rules.bonuses.items()
            if bonus.times is not None
        ),
    ]
    return list(filter(None, lines))


def blank_table(rules: Rules, players: Sequence[str]) -> Table:
    empty: list[Value] = [None] * len(players)
    rows: Table = [
        [deal, f"{contract} ({cards} cards)" if cards else None, *empty]
        for deal, contract, cards, _ in blank_lines(rules)
    ]
    return [["Deal", "Contract", *players], *rows, *[["Total", None, *empty]] * rules.count_hands]


def notes(rules: Rules) -> list[str]:
    values = " · ".join(f"{cards} = {points}" for cards, points in phrases.values(rules))
    unfamiliar = [
        f"{rules.unit.title()} {c.number}, for example: {' or '.join(examples(rules, c))}"
        for c in rules.contracts()
        if c.pure or c.flushes or c.alternatives or not c.melds or (c.runs and c.run_suits != "one")
    ]
    return [*[f"Points: {values}"] * rules.count_hands, *reminders(rules), *unfamiliar]
