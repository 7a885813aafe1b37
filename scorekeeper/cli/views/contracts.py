"""Contracts, with examples."""

from rich.console import RenderableType
from rich.text import Text

from scorekeeper.cli.views.game import contract_line
from scorekeeper.cli.views.grid import ForWidth, Grid
from scorekeeper.cli.views.text import CURRENT, POINTER, say
from scorekeeper.game.course import Game
from scorekeeper.rulebook.phrases import contract_terms
from scorekeeper.rummy.cards import show
from scorekeeper.rummy.contract import Contract
from scorekeeper.rummy.examples import sample_laydown
from scorekeeper.rummy.rules import Rules


def example(rules: Rules, contract: Contract) -> str:
    return " / ".join(map(show, sample_laydown(rules, contract)))


def contract_view(rules: Rules, contract: Contract, game: Game | None) -> list[RenderableType]:
    return [
        contract_line(rules, contract, game),
        f"For example: {example(rules, contract)}",
        *contract_terms(rules, contract),
    ]


def deals_table(rules: Rules, open_deal: int | None = None) -> ForWidth:
    rows = []
    for contract in rules.contracts():
        style, mark = (CURRENT, POINTER) if contract.number == open_deal else ("", "")
        cells = [f"{mark}{contract.number}", str(contract.cards), contract.title]
        rows.append([*(Text(cell, style) for cell in cells), say(example(rules, contract))])
    table = Grid("rrll", ["Deal", "Cards", "Contract", "For example"], rows)
    return ForWidth(lambda width: [table if width >= 60 else table.only(range(3))])
