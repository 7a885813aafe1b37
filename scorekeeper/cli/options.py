"""Arguments and options that several commands share."""

from typing import Annotated

import typer

from scorekeeper.cli.completion import game_ids, players, rules_names
from scorekeeper.rummy.rules import MAX_DECKS, MAX_JOKERS

GameId = Annotated[
    int | None,
    typer.Option(
        "--game", metavar="ID", help="Another game than the current one.", autocompletion=game_ids
    ),
]
Player = Annotated[
    list[str], typer.Argument(metavar="NAME", help="A player.", autocompletion=players)
]
Cards = Annotated[list[str], typer.Argument(metavar="CARDS", help="Such as `K Q 5` or `10h js w`.")]
Rules = Annotated[
    str | None,
    typer.Option(
        metavar="NAME|FILE", help="A preset, or your house rules.", autocompletion=rules_names
    ),
]
Deal = Annotated[int | None, typer.Option(metavar="N", help="Which deal.")]
Contract = Annotated[
    int | None, typer.Option(metavar="N", help="Which deal or, on a ladder, contract.")
]
Whose = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="On a ladder, whose contract.", autocompletion=players),
]
Dealer = Annotated[
    str | None, typer.Option(metavar="NAME", help="Who deals.", autocompletion=players)
]
Decks = Annotated[
    int | None, typer.Option(metavar="N", min=1, max=MAX_DECKS, help="Decks in the pack.")
]
Jokers = Annotated[
    int | None, typer.Option(metavar="N", min=0, max=MAX_JOKERS, help="Jokers in the pack.")
]
Title = Annotated[str | None, typer.Option(metavar="TEXT", help="A name for the game.")]
Date = Annotated[str | None, typer.Option(metavar="DATE", help="Its day, such as 2025-03-14.")]
Names = Annotated[
    list[str] | None,
    typer.Argument(metavar="NAME...", help="The players, in order of play.", show_default=False),
]
Cut = Annotated[
    str | None, typer.Option(metavar="CARDS", help="The card that each player cut. Lowest deals.")
]
Again = Annotated[bool, typer.Option("--again", help="The last game's players and rules.")]
Host = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="For phones: this computer's address on the Wi-Fi."),
]
Port = Annotated[
    int | None,
    typer.Option(metavar="N", min=0, max=65535, help="For phones: in place of 8377; 0 for any."),
]
NewKey = Annotated[
    bool, typer.Option("--new-key", help="For phones: shut out those that have the old code.")
]
