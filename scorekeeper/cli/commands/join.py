"""Changes to who is playing, and to how the game was set up."""

from typing import Annotated

import typer

from scorekeeper.cli import options
from scorekeeper.cli.completion import players
from scorekeeper.cli.reply import Reply
from scorekeeper.cli.session import keeper_of
from scorekeeper.cli.views.game import change_reply
from scorekeeper.errors import InputError
from scorekeeper.game import scoring, seating, setup
from scorekeeper.keeper import Renaming
from scorekeeper.report.shapes import headline, summarise
from scorekeeper.wording import argument, listing, plural


def join(
    ctx: typer.Context,
    name: Annotated[
        list[str], typer.Argument(metavar="NAME", help="A newcomer, or a player who left.")
    ],
    next_deal: Annotated[bool, typer.Option("--next", help="Sit out the open deal.")] = False,
    after: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="Sit after this player, not last.", autocompletion=players
        ),
    ] = None,
    start: Annotated[
        str, typer.Option(metavar="worst|average|N", help="The charge for the deals missed.")
    ] = "worst",
    game: options.Game = None,
) -> Reply:
    """Seat a late arrival, or a player who is back.

    Example: `scorekeeper join Dee --after ana --start average`
    """
    if len(name) > 1:
        raise InputError(
            "ambiguous-player",
            "Players join one at a time. If that is one name, put it in quotes: "
            f"`scorekeeper join {argument(' '.join(name))}`.",
        )
    change = keeper_of(ctx).record(
        game, "join", lambda sheet: seating.join(sheet, name[0], next_deal, after, start)
    )
    return change_reply(change)


def leave(ctx: typer.Context, name: options.Player, game: options.Game = None) -> Reply:
    """Skip a player from now on. Their scores are kept.

    Example: `scorekeeper leave cy`
    """
    return change_reply(
        keeper_of(ctx).record(game, "leave", lambda s: seating.leave(s, " ".join(name)))
    )


def edit(
    ctx: typer.Context,
    dealer: options.Dealer = None,
    seats: Annotated[
        str | None, typer.Option(metavar="NAMES", help="Every player, in the order of play.")
    ] = None,
    decks: options.Decks = None,
    jokers: options.Jokers = None,
    title: options.Title = None,
    date: options.Date = None,
    rules: options.Rules = None,
    game: options.Game = None,
) -> Reply:
    """Correct the set-up of a game.

    `--dealer` is the current deal's, and the rotation goes on from there. `--rules` recounts the
    hands that were typed as cards.

    Example: `scorekeeper edit --dealer ben --seats "Ana, Cy, Ben"`
    """
    choices = options.choices(rules, dealer, decks, jokers, title, date)
    return change_reply(
        keeper_of(ctx).record(game, "edit", lambda s: setup.edit(s, choices, seats))
    )


def rename(
    ctx: typer.Context,
    old: Annotated[str, typer.Argument(metavar="OLD", help="A player.", autocompletion=players)],
    new: Annotated[str, typer.Argument(metavar="NEW", help="Their new name.")],
    everywhere: Annotated[
        bool, typer.Option("--all", help="In every game, merging two spellings of one person.")
    ] = False,
    game: options.Game = None,
) -> Reply:
    """Change a player's name.

    Example: `scorekeeper rename jon John --all`
    """
    keeper = keeper_of(ctx)
    if not everywhere:
        return change_reply(keeper.record(game, "rename", lambda s: seating.rename(s, old, new)))
    if game is not None:
        raise InputError("usage", "--all is every game, and --game is one. Give one of them.")
    renaming = keeper.rename_everywhere(old, new)
    data = {"games": [headline(sheet) for sheet in renaming.sheets]}
    current = {"game": summarise(renaming.current)} if renaming.current else {}
    done = f"{renaming.old} is now {renaming.new} in {plural(len(renaming.sheets), 'game')}."
    return Reply({**data, **current}, [done, _inverse(renaming)], warnings=renaming.warnings)


def _inverse(renaming: Renaming) -> str:
    back = f"scorekeeper rename {argument(renaming.new)} {argument(renaming.old)}"
    if not renaming.merged:
        return f"To take it back: `{back} --all`."
    first, *others = (sheet.id for sheet in renaming.sheets)
    likewise = f", and the same with {listing(others)}" if others else ""
    return f"That merged two players. To take it back: `{back} --game {first}`{likewise}."


def end(ctx: typer.Context, game: options.Game = None) -> Reply:
    """Stop the game early. The completed deals count.

    Example: `scorekeeper end`
    """
    return change_reply(keeper_of(ctx).record(game, "end", scoring.end))
