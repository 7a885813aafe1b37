"""Explaining the rules."""

from typing import Annotated

import typer

from scorekeeper.cli import options
from scorekeeper.cli.completion import rules_names
from scorekeeper.cli.reply import Reply
from scorekeeper.cli.session import keeper_of
from scorekeeper.cli.views.rules import presets_table, rules_view
from scorekeeper.cli.views.text import Verbatim
from scorekeeper.errors import InputError
from scorekeeper.rulebook import loader
from scorekeeper.rulebook.explain import explain
from scorekeeper.rulebook.template import as_keys, template


def rules(
    ctx: typer.Context,
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="PRESET|FILE",
            help="Other rules than the current game's.",
            autocompletion=rules_names,
        ),
    ] = None,
    every: Annotated[bool, typer.Option("--list", help="Compare the presets.")] = False,
    toml: Annotated[bool, typer.Option("--toml", help="Print a house-rules file to edit.")] = False,
    game: options.Game = None,
) -> Reply:
    """Explain the rules in plain words.

    Example: `scorekeeper rules shanghai`
    """
    if every:
        if name or toml:
            raise InputError("usage", "--list compares all the presets, so give it by itself.")
        return _presets()
    sheet = None if name else keeper_of(ctx).sheet_if_any(game)
    book = (
        loader.rulebook_for(sheet.rules)
        if sheet
        else loader.load_rulebook(name or loader.DEFAULT_PRESET)
    )
    if toml:
        text = template(book)
        return Reply({"toml": text}, [Verbatim(text)])
    sections = explain(book)
    data = {"rules": as_keys(book), "sections": [section._asdict() for section in sections]}
    return Reply(data, rules_view(book.rules, sections))


def _presets() -> Reply:
    books = [loader.load_rulebook(name) for name in loader.preset_names()]
    key = (
        "Run is the shortest run, and 9/A/JK the points for those cards. "
        "`scorekeeper rules PRESET` explains one, and adding `--toml` starts house rules from it."
    )
    table = presets_table([book.rules for book in books])
    return Reply({"presets": list(map(as_keys, books))}, [table, key])
