"""What must be laid down."""

from typing import Annotated

import typer
from rich.text import Text

from scorekeeper.cli import options
from scorekeeper.cli.reply import Reply
from scorekeeper.cli.session import Session
from scorekeeper.cli.views.contracts import contract_view, deals_table
from scorekeeper.errors import InputError
from scorekeeper.report.rulings import contract_shape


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
        raise InputError("usage", f"That asks for deal {number} and for deal {deal}. Give one.")
    use = session.rules_in_use(rules, deal if number is None else number, game_id, player)
    played, asked, game, _ = use
    data = {"deals": [contract_shape(played, c) for c in (played.contracts() if every else asked)]}
    if every:
        in_play = game.contracts(game.open.number) if game and not game.over else {}
        table = deals_table(played, [each.number for each in in_play])
        return Reply(data, [Text(played.title, "bold"), table])
    return Reply(data, [part for each in asked for part in contract_view(played, each, game)])
