"""Settling arguments. A yes exits with 0 and a no with 1."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

import typer
from rich.console import RenderableType
from rich.text import Text

from scorekeeper import referee
from scorekeeper.cli import options
from scorekeeper.cli.reply import Reply
from scorekeeper.cli.session import session_of
from scorekeeper.cli.views.grid import Grid
from scorekeeper.cli.views.text import say
from scorekeeper.rulebook.loader import load_rulebook, rulebook_for
from scorekeeper.rummy.cards import show
from scorekeeper.rummy.melds import Meld
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.verdict import Solution, Verdict
from scorekeeper.wording import plural

On = Annotated[str, typer.Option(metavar="MELD", help="The meld on the table.")]


def meld(
    ctx: typer.Context,
    cards: options.Cards,
    rules: options.Rules = None,
    deal: options.Deal = None,
    game: options.Game = None,
) -> Reply:
    """Is this a set or a run, and what does each wild card stand for?

    Example: `scorekeeper meld 4h 5h jk`
    """
    return _judge(ctx, rules, deal, game, partial(referee.meld, " ".join(cards)))


def check(
    ctx: typer.Context,
    melds: Annotated[
        list[str], typer.Argument(metavar="MELD / MELD...", help="Such as `777 / 3456h`.")
    ],
    rules: options.Rules = None,
    deal: options.Deal = None,
    game: options.Game = None,
) -> Reply:
    """Is this a legal lay-down for the deal?

    Without slashes, it looks for a way to group all the cards.

    Example: `scorekeeper check 777 / 3456h --deal 2`
    """
    return _judge(ctx, rules, deal, game, partial(referee.check, " ".join(melds)))


def layoff(
    ctx: typer.Context,
    cards: options.Cards,
    on: On,
    rules: options.Rules = None,
    deal: options.Deal = None,
    game: options.Game = None,
) -> Reply:
    """May these cards be added to a meld?

    Example: `scorekeeper layoff 3s 4s --on 5678s`
    """
    return _judge(ctx, rules, deal, game, partial(referee.layoff, " ".join(cards), on))


def swap(
    ctx: typer.Context,
    card: Annotated[list[str], typer.Argument(metavar="CARD", help="The card to put in.")],
    on: On,
    rules: options.Rules = None,
    deal: options.Deal = None,
    game: options.Game = None,
) -> Reply:
    """May this card free a wild card from a meld?

    Example: `scorekeeper swap 5h --on "4h jk 6h"`
    """

    def ask(played: Rules, number: int) -> Verdict:
        verdict = referee.swap(" ".join(card), on, played, number)
        unseen = (load_rulebook(rules) if rules else rulebook_for(played)).notes.swapping
        return replace(verdict, notes=(*verdict.notes, unseen)) if verdict and unseen else verdict

    return _judge(ctx, rules, deal, game, ask)


def solve(
    ctx: typer.Context,
    cards: options.Cards,
    rules: options.Rules = None,
    deal: options.Deal = None,
    game: options.Game = None,
) -> Reply:
    """Can this hand go down, and how? If not, how many cards short is it?

    Example: `scorekeeper solve 4h 5h jk 9c 9d 9s kd --deal 2`
    """
    return _judge(ctx, rules, deal, game, partial(referee.solve, " ".join(cards)))


def _judge(
    ctx: typer.Context,
    name: str | None,
    deal: int | None,
    game: int | None,
    ask: Callable[[Rules, int], Verdict],
) -> Reply:
    rules, contract, _ = session_of(ctx).rules_in_use(name, deal, game)
    verdict = ask(rules, contract.number)
    answer = say("", "Yes.", "bold green") if verdict else say("", "No.", "bold red")
    answer.append(f" {rules.title}, deal {contract.number}: {contract.title}", "dim")
    view: list[RenderableType] = [answer, *_melds(verdict.melds), *verdict.reasons, *verdict.notes]
    data: dict[str, Any] = {
        "valid": verdict.valid,
        "reasons": verdict.reasons,
        "melds": _melds_data(verdict.melds),
        "notes": verdict.notes,
    }
    if isinstance(verdict, Solution):
        view += _solution(verdict)
        data |= {
            "left": list(map(str, verdict.left)),
            "points": verdict.points,
            "short": verdict.short,
            "needs": list(map(str, verdict.needs)),
            "nearest": _melds_data(verdict.nearest),
        }
    return Reply(data, view, exit_code=0 if verdict else 1)


def _melds(melds: tuple[Meld, ...]) -> list[RenderableType]:
    rows = [[Text(f"  {meld.kind}", "dim"), say(show(meld.cards))] for meld in melds]
    return [Grid("rl", [], rows)] if rows else []


def _melds_data(melds: tuple[Meld, ...]) -> list[dict[str, Any]]:
    return [{"kind": meld.kind, "cards": list(map(str, meld.cards))} for meld in melds]


def _solution(solution: Solution) -> list[RenderableType]:
    if solution.needs:
        return [f"With {show(solution.needs)} it could lay down:", *_melds(solution.nearest)]
    if not solution:
        return []
    if not solution.left:
        return ["Nothing is left in hand."]
    return [f"Left in hand: {show(solution.left)} = {plural(solution.points, 'point')}."]
