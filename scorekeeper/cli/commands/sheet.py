"""Commands that only look."""

from typing import Annotated

import typer
from rich.console import RenderableType
from rich.text import Text

from scorekeeper.cli import options
from scorekeeper.cli.reply import Reply
from scorekeeper.cli.session import Session, keeper_of, session_of
from scorekeeper.cli.views.contracts import contract_view, deals_table
from scorekeeper.cli.views.game import game_reply, heading, whats_next
from scorekeeper.cli.views.grid import Grid
from scorekeeper.cli.views.sheet import sheet_view
from scorekeeper.cli.views.standings import Podium, standings_view
from scorekeeper.cli.views.text import say
from scorekeeper.errors import InputError
from scorekeeper.game.state import Sheet
from scorekeeper.report import sheet as grid
from scorekeeper.report import story
from scorekeeper.report.shapes import summarise
from scorekeeper.rummy.examples import sample_laydown
from scorekeeper.rummy.hands import count_cards
from scorekeeper.wording import plural, sentence


def overview(session: Session) -> Reply:
    """Bare `scorekeeper`."""
    if current := session.keeper.sheet_if_any():
        return _sheet_reply(current, grid.lines(current, unplayed=True))
    return Reply(
        {"game": None},
        [
            "No game is under way.",
            "`scorekeeper play` keeps score for a whole evening.",
            "`scorekeeper new Ana Ben Cy` starts a game to score a command at a time.",
            "`scorekeeper --help` lists everything else.",
        ],
    )


def contract(
    ctx: typer.Context,
    number: Annotated[
        int | None, typer.Argument(metavar="DEAL", help="Another deal than the current one.")
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="List every deal.")] = False,
    rules: options.Rules = None,
    deal: options.Deal = None,
    game: options.Game = None,
) -> Reply:
    """Show what must be laid down, with an example.

    Example: `scorekeeper contract 5`
    """
    if None not in (number, deal) and number != deal:
        raise InputError("usage", f"That asks for deal {number} and for deal {deal}. Give one.")
    played, asked, current = session_of(ctx).rules_in_use(
        rules, deal if number is None else number, game
    )
    data = [
        {
            "number": shown.number,
            "cards": shown.cards,
            "contract": shown.text,
            "whole_hand": shown.whole_hand,
            "example": [list(map(str, meld)) for meld in sample_laydown(played, shown)],
        }
        for shown in (played.contracts() if every else [asked])
    ]
    if every:
        open_deal = current.next.number if current and not current.over else None
        return Reply({"deals": data}, [Text(played.title, "bold"), deals_table(played, open_deal)])
    return Reply({"deals": data}, contract_view(played, asked, current))


def sheet(
    ctx: typer.Context,
    running: Annotated[bool, typer.Option("--running", help="Show running totals.")] = False,
    game: options.Game = None,
) -> Reply:
    """Show the score sheet.

    Example: `scorekeeper sheet --running`
    """
    shown = keeper_of(ctx).sheet(game)
    lines = grid.lines(shown, unplayed=True)
    return _sheet_reply(shown, grid.running(lines) if running else lines)


def _sheet_reply(shown: Sheet, lines: list[grid.Line]) -> Reply:
    return game_reply(shown, [heading(shown), sheet_view(shown, lines)], whats_next(shown))


def standings(ctx: typer.Context, game: options.Game = None) -> Reply:
    """Show places, totals and the gap to the leader.

    Example: `scorekeeper standings`
    """
    shown = keeper_of(ctx).sheet(game)
    podium = [Podium(shown)] if shown.winners() else []
    return game_reply(shown, [heading(shown), *podium, *standings_view(shown)])


def log(ctx: typer.Context, game: options.Game = None) -> Reply:
    """List what was entered and when, corrections included.

    Example: `scorekeeper log`
    """
    shown = keeper_of(ctx).sheet(game)
    setup = shown.game.setup
    steps = [(setup.at, "new", f"Seated: {', '.join(setup.players)}.", False)]
    steps += [
        (step.at, step.command, text, undone) for step, text, undone in story.tell(shown.game)
    ]
    view: list[RenderableType] = [heading(shown)]
    days: dict[str, list[list[Text]]] = {}
    for at, _, text, undone in steps:
        line = Text(f"{text} (undone)", "dim") if undone else say(text)
        days.setdefault(f"{at:%Y-%m-%d}", []).append([Text(f"{at:%H:%M}", "dim"), line])
    for day, rows in days.items():
        view += [Text(day, "bold"), Grid("rl", [], rows)]
    data = [
        {"at": at.isoformat(), "command": command, "text": text, "undone": undone}
        for at, command, text, undone in steps
    ]
    return Reply({"game": summarise(shown), "log": data}, view)


def count(
    ctx: typer.Context,
    cards: options.Cards,
    rules: options.Rules = None,
    deal: Annotated[int | None, typer.Option(hidden=True)] = None,
    game: options.Game = None,
) -> Reply:
    """Add up a hand, card by card, without recording it.

    Example: `scorekeeper count K Q 5 w`
    """
    played, _, _ = session_of(ctx).rules_in_use(rules, deal, game)
    counted = count_cards(" ".join(cards), played)
    values = [(card, played.value(card)) for card in counted.cards]
    working = " + ".join(f"{card.pretty} ({points})" for card, points in values)
    total = Text.assemble(say(f"{working} = "), (plural(counted.points, "point"), "bold"))
    data = [{"card": str(card), "points": points} for card, points in values]
    hint = [sentence(counted.hint)] if counted.hint else []
    return Reply({"points": counted.points, "cards": data}, [total, *hint])
