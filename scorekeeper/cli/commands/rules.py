"""Explaining the rules."""

from typing import Annotated

import typer

from scorekeeper.cli import options
from scorekeeper.cli.completion import rules_names
from scorekeeper.cli.reply import Part, Reply
from scorekeeper.cli.session import Session
from scorekeeper.cli.views.rules import LADDER, presets_table, rules_view
from scorekeeper.cli.views.text import Verbatim
from scorekeeper.errors import InputError, Remedy
from scorekeeper.rulebook.explain import explain
from scorekeeper.rulebook.template import as_keys, template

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
        bool, typer.Option("--list", help="Compare the presets and your house rules.")
    ] = False,
    toml: Annotated[bool, typer.Option("--toml", help="Print a house-rules file to edit.")] = False,
    game_id: options.GameId = None,
) -> Reply:
    """Explain the rules in plain words.

    Example: `scorekeeper rules shanghai`
    """
    rulebooks = session.keeper.rulebooks
    if every:
        if name or toml:
            raise InputError("usage", "--list compares all the presets, so give it by itself.")
        books, own, default = (
            rulebooks.presets(),
            list(rulebooks.saved().values()),
            rulebooks.default(),
        )
        key = (
            f"Run is the shortest run, and 9/A/JK the points for those cards. {LADDER} is a "
            "ladder: each player repeats a contract until they make it."
        )
        view: list[Part] = [presets_table([book.rules for book in (*own, *books)]), key]
        view += [f"New games are {default}."] if default else []
        view.append(Remedy("To have one explained", "rules", (*own, *books)[0].rules.name))
        data = {"presets": list(map(as_keys, books)), "house_rules": list(map(as_keys, own))}
        return Reply({**data, "default": default}, view)
    book = rulebooks.in_use(name or None, None if name else session.game_if_any(game_id)).rulebook()
    if toml:
        text = _FILE_OPENING + template(book)
        return Reply({"toml": text}, [Verbatim(text)])
    sections = explain(book)
    shapes = [section._asdict() for section in sections]
    return Reply({"rules": as_keys(book), "sections": shapes}, rules_view(book.rules, sections))
