"""Looking up the rules: all of them, a deal's contract, or what some cards are worth."""

from typing import Annotated

import typer
from rich.text import Text

from scorekeeper.cli import options
from scorekeeper.cli.options import rules_names
from scorekeeper.cli.reply import Part, Reply
from scorekeeper.cli.session import Session
from scorekeeper.cli.views.rules import catalogue_view, contract_view, deals_table, rules_view
from scorekeeper.cli.views.text import Verbatim
from scorekeeper.cli.views.verdicts import counted
from scorekeeper.errors import InputError, Remedy
from scorekeeper.keeper.rulebooks import Rulebooks
from scorekeeper.language import in_english, tr, translated
from scorekeeper.report.rulings import contract_shape, count_shape
from scorekeeper.rulebook.explain import explain
from scorekeeper.rulebook.phrases import own_limits_by_deal
from scorekeeper.rulebook.template import as_keys, template
from scorekeeper.rummy.hands import read_as_cards
from scorekeeper.rummy.rules import require_cards, require_melds
from scorekeeper.wording import quoted, sentence

_FILE_OPENING = """\
## House rules for scorekeeper. Remove the # from a line to change it, save the file,
## and start a game with: scorekeeper new Ana Ben Cy --rules THIS-FILE.toml
"""


def rules(
    session: Session,
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="NAME|FILE",
            help="Other rules than the current game's.",
            autocompletion=rules_names,
        ),
    ] = None,
    every: Annotated[
        bool, typer.Option("--list", help="List the games, or those that NAME finds.")
    ] = False,
    toml: Annotated[bool, typer.Option("--toml", help="Print a house-rules file to edit.")] = False,
    game_id: options.GameId = None,
) -> Reply:
    """Explain the rules in plain words.

    Example: `scorekeeper rules shanghai`
    """
    rulebooks = session.keeper.rulebooks
    if every:
        if toml:
            raise InputError("usage", tr("--toml prints one game's rules, so leave out --list."))
        return _catalogue(rulebooks, name or "")
    game = None if name else session.game_if_any(game_id)
    book = session.keeper.in_use(name or None, game).rulebook()
    if toml:
        with in_english():
            text = _FILE_OPENING + template(book, rulebooks.name_of)
        return Reply({"toml": text}, [Verbatim(text)])
    sections = explain(book)
    shapes = [section._asdict() for section in sections]
    return Reply({"rules": as_keys(book), "sections": shapes}, rules_view(book.rules, sections))


def _catalogue(rulebooks: Rulebooks, search: str) -> Reply:
    if not (groups := rulebooks.catalogue(search)):
        remedy = Remedy(tr("To keep score of any game"), "play", rules="points")
        message = tr("No game is called {name}.", name=quoted(search))
        raise InputError("unknown-rules", message, remedy)
    books, default = rulebooks.presets(), rulebooks.default()
    view: list[Part] = [catalogue_view(groups, [] if search else [b.rules for b in books]), ""]
    view += [tr("New games are {rules}.", rules=default)] if default else []
    if not search:
        view.append(Remedy(tr("To find one by its usual name"), "rules", "uno", list=True))
    view.append(Remedy(tr("To have one explained"), "rules", groups[0].entries[0].name))
    data = {
        "presets": list(map(as_keys, books)),
        "house_rules": list(map(as_keys, rulebooks.saved().values())),
        "default": default,
        "groups": [
            {"title": title, "entries": [entry._asdict() for entry in entries]}
            for title, entries in groups
        ],
    }
    return Reply(data, view)


def contract(
    session: Session,
    number: Annotated[
        int | None, typer.Argument(metavar="DEAL", help="Another deal than the current one.")
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="List every deal.")] = False,
    rules: options.Rules = None,
    deal: options.Contract = None,
    player: options.Whose = None,
    game_id: options.GameId = None,
) -> Reply:
    """Show what must be laid down, with an example.

    Example: `scorekeeper contract 5`
    """
    if None not in (number, deal) and number != deal:
        message = tr(
            "That asks for deal {one} and for deal {other}. Give one.", one=number, other=deal
        )
        raise InputError("usage", message)
    use = session.rules_in_use(rules, deal if number is None else number, game_id, player)
    played, asked, game, _ = use
    require_melds(played)
    data = {"deals": [contract_shape(played, c) for c in (played.contracts() if every else asked)]}
    if every:
        in_play = game.contracts(game.open.number) if game and not game.over else {}
        table = deals_table(played, [each.number for each in in_play])
        return Reply(
            data, [Text(translated(played.title), "bold"), table, *own_limits_by_deal(played)]
        )
    return Reply(data, [part for each in asked for part in contract_view(played, each, game)])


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
    use = session.rules_in_use(rules, deal, game_id)
    held = read_as_cards(" ".join(cards), use.rules.deck)
    require_cards(use.rules)
    played = use.rules.for_deal(use.contract.number)
    total = counted(played, held.cards)
    return Reply(count_shape(played, held), [total, sentence(held.hint)] if held.hint else [total])
