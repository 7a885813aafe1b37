"""The rules and contracts of one game, and the presets side by side."""

from collections.abc import Collection, Iterator, Sequence

from rich.cells import cell_len
from rich.console import RenderableType
from rich.text import Text

from scorekeeper.cli.views.game import contract_line
from scorekeeper.cli.views.grid import ForWidth, Grid
from scorekeeper.cli.views.text import CURRENT, POINTER, say
from scorekeeper.game.game import Game
from scorekeeper.keeper.rulebooks import Entry, Group
from scorekeeper.language import tr, translated, trc
from scorekeeper.rulebook import phrases
from scorekeeper.rulebook.explain import DEALS, POINTS, Section
from scorekeeper.rulebook.index import CONTRACT_GAMES, LISTED
from scorekeeper.rulebook.phrases import contract_terms, title
from scorekeeper.rummy.contract import Contract
from scorekeeper.rummy.examples import examples
from scorekeeper.rummy.rules import NO_LIMIT, Rules

_ROOMY = 70  # columns


def rules_view(rules: Rules, sections: list[Section]) -> list[RenderableType]:
    view: list[RenderableType] = [Text(translated(rules.title), "bold underline")]
    for section in sections:
        view += ["", Text(section.title, "bold")]
        if section.heading == DEALS:
            view.append(deals_table(rules))
        elif section.heading == POINTS and rules.scheme.entry.points:
            view.append(Grid("lr", [tr("Card"), tr("Points")], phrases.values(rules)))
        view += section.lines
    return view


def presets_table(presets: list[Rules]) -> Grid:
    # Translators: eight short headings, which must fit 70 columns. Keep the commas.
    header = tr("Name, Deals, Cards, Run, Ace, Wild, 9/A/JK, Buys").split(", ")
    aces = {
        "low-or-high": trc("an ace", "either"),
        "high": trc("an ace", "high"),
        "low": trc("an ace", "low"),
        "wraps": trc("an ace", "wraps"),
    }
    rows = [
        [
            rules.name,
            str(len(rules.deals)),
            _range([deal.cards for deal in rules.deals]),
            str(rules.runs.shortest),
            aces[rules.runs.ace],
            tr("by deal") if phrases.moving_wilds(rules) else " ".join(["JK", *rules.wilds.extra]),
            "/".join(str(rules.values[card]) for card in ("9", "A", "joker")),
            _range([contract.buys for contract in rules.contracts()])
            if rules.buys_per_game == "any"
            else tr("{n}/game", n=rules.buys_per_game),
        ]
        for rules in presets
    ]
    return Grid("Lrrrrrrr", header, rows)


def catalogue_view(groups: list[Group], compared: Sequence[Rules] = ()) -> ForWidth:
    """A line for each game. Where there is room, a group of those `compared` is a table."""
    by_name = {rules.name: rules for rules in compared}
    indent = max((cell_len(e.name) for group in groups for e in group.entries), default=0) + 2

    def fitted(width: int) -> Iterator[RenderableType]:
        for number, (heading, entries) in enumerate(groups):
            yield Text.assemble("\n" * bool(number), (tr(heading), "bold underline"))
            if heading == CONTRACT_GAMES and compared and width >= _ROOMY:
                yield presets_table([by_name[entry.name] for entry in entries])
                yield tr("Run is the shortest run, and 9/A/JK the points for those cards.")
            else:
                yield from (line for entry in entries for line in _entry(entry, indent, width))

    return ForWidth(fitted)


def catalogue_in_brief(groups: list[Group]) -> list[Text]:
    """For a prompt, where a line for each game would push the first ones off the screen."""
    return [say(", ".join(e.name for e in entries), f"{tr(head)}: ") for head, entries in groups]


def _entry(entry: Entry, indent: int, width: int) -> list[Text]:
    name, own_title, description = entry
    if not (name.partition(" ")[0] in LISTED or own_title.startswith(name)):
        description = f"{translated(own_title)}. {description}"
    if width >= max(_ROOMY, indent + cell_len(description)):
        return [say(description, name + " " * (indent - cell_len(name)))]
    return [say("", name), say(f"  {entry.description}")]


def _range(numbers: list[int]) -> str:
    low, high = (
        trc("buys", "any") if n == NO_LIMIT else str(n) for n in (min(numbers), max(numbers))
    )
    return low if low == high else f"{low}-{high}"


def contract_view(rules: Rules, contract: Contract, game: Game | None) -> list[RenderableType]:
    return [
        contract_line(rules, contract, game),
        *(tr("For example: {cards}", cards=example) for example in examples(rules, contract)),
        *contract_terms(rules, contract),
    ]


def deals_table(rules: Rules, in_play: Collection[int] = ()) -> ForWidth:
    rows = []
    for contract in rules.contracts():
        style, mark = (CURRENT, POINTER) if contract.number in in_play else ("", "")
        cells = [f"{mark}{contract.number}", str(contract.cards), title(rules, contract)]
        example = say(tr(" or ").join(examples(rules, contract)))
        rows.append([*(Text(cell, style) for cell in cells), example])
    number = tr("No.") if rules.scheme.advance.own_contracts else tr("Deal")
    table = Grid("rrll", [number, tr("Cards"), tr("Contract"), tr("For example")], rows)
    return ForWidth(lambda width: [table if width >= 60 else table.only(range(3))])
