"""Contracts, with examples."""

from collections.abc import Collection

from rich.console import RenderableType
from rich.text import Text

from scorekeeper.cli.views.game import contract_line
from scorekeeper.cli.views.grid import ForWidth, Grid
from scorekeeper.cli.views.text import CURRENT, POINTER, say
from scorekeeper.game.course import Game
from scorekeeper.rulebook.phrases import contract_terms, title
from scorekeeper.rummy.contract import Contract
from scorekeeper.rummy.examples import examples
from scorekeeper.rummy.rules import Rules


def contract_view(rules: Rules, contract: Contract, game: Game | None) -> list[RenderableType]:
    return [
        contract_line(rules, contract, game),
        *(f"For example: {example}" for example in examples(rules, contract)),
        *contract_terms(rules, contract),
    ]


def deals_table(rules: Rules, in_play: Collection[int] = ()) -> ForWidth:
    rows = []
    for contract in rules.contracts():
        style, mark = (CURRENT, POINTER) if contract.number in in_play else ("", "")
        cells = [f"{mark}{contract.number}", str(contract.cards), title(rules, contract)]
        rows.append(
            [*(Text(cell, style) for cell in cells), say(" or ".join(examples(rules, contract)))]
        )
    table = Grid(
        "rrll", ["No." if rules.ladder else "Deal", "Cards", "Contract", "For example"], rows
    )
    return ForWidth(lambda width: [table if width >= 60 else table.only(range(3))])
