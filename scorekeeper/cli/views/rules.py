"""The rules of one game, and the presets side by side."""

from rich.console import RenderableType
from rich.text import Text

from scorekeeper.cli.views.contracts import deals_table
from scorekeeper.cli.views.grid import Grid
from scorekeeper.rulebook import phrases
from scorekeeper.rulebook.explain import DEALS, POINTS, Section
from scorekeeper.rummy.rules import NO_LIMIT, Rules

LADDER = "↑"
_ACES = {"low-or-high": "either", "high": "high", "low": "low", "wraps": "wraps"}


def rules_view(rules: Rules, sections: list[Section]) -> list[RenderableType]:
    tables: dict[str, RenderableType] = {
        DEALS: deals_table(rules),
    }
    if rules.count_hands:
        tables[POINTS] = Grid("lr", ["Card", "Points"], phrases.values(rules))
    view: list[RenderableType] = [Text(rules.title, "bold underline")]
    for heading, lines in sections:
        view += [
            "",
            Text(heading, "bold"),
            *([tables[heading]] if heading in tables else []),
            *lines,
        ]
    return view


def presets_table(presets: list[Rules]) -> Grid:
    header = ["Name", "Deals", "Cards", "Run", "Ace", "Wild", "9/A/JK", "Buys"]
    rows = [
        [
            rules.name,
            f"{len(rules.deals)}{LADDER * rules.ladder}",
            _range([deal.cards for deal in rules.deals]),
            str(rules.runs.shortest),
            _ACES[rules.runs.ace],
            "by deal" if phrases.moving_wilds(rules) else " ".join(["JK", *rules.wilds.extra]),
            "/".join(str(rules.values[card]) for card in ("9", "A", "joker"))
            if rules.count_hands
            else "none",
            _range([contract.buys for contract in rules.contracts()])
            if rules.buys_per_game == "any"
            else f"{rules.buys_per_game}/game",
        ]
        for rules in presets
    ]
    return Grid("Lrrrrrrr", header, rows)


def _range(numbers: list[int]) -> str:
    low, high = ("any" if n == NO_LIMIT else str(n) for n in (min(numbers), max(numbers)))
    return low if low == high else f"{low}-{high}"
