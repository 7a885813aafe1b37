"""The referee's answers."""

from collections.abc import Sequence

from rich.text import Text

from scorekeeper.cli.reply import Part, Reply
from scorekeeper.cli.views.grid import Grid
from scorekeeper.cli.views.text import say
from scorekeeper.keeper.in_use import InUse
from scorekeeper.language import later, tr, translated, trc, trn
from scorekeeper.report.rulings import verdict_shape
from scorekeeper.rulebook.phrases import particulars, title
from scorekeeper.rummy.cards import Card, show
from scorekeeper.rummy.melds import Meld, Solution, Verdict
from scorekeeper.rummy.rules import Rules
from scorekeeper.wording import deals_named

_KINDS = {"set": later("set"), "run": later("run"), "flush": later("flush")}


def verdict_reply(use: InUse, verdict: Verdict, whole_contract: bool) -> Reply:
    yes, no = trc("a verdict", "Yes."), trc("a verdict", "No.")
    answer = say("", yes, "bold green") if verdict else say("", no, "bold red")
    rules, contract = use.rules, use.contract
    about = f": {title(rules, contract)}" if whole_contract else particulars(rules, contract)
    stage = (
        tr("contract {number}", number=contract.number)
        if rules.scheme.advance.own_contracts
        else deals_named([contract.number])
    )
    where = f", {stage}{about}" if len(use.contracts) == 1 else ""
    answer.append(f" {translated(rules.title)}{where}", "dim")
    view: list[Part] = [answer, *_melds(verdict.melds), *verdict.reasons, *verdict.notes]
    view += _solution(verdict, free=not contract.melds) if isinstance(verdict, Solution) else []
    return Reply(verdict_shape(verdict), view, exit_code=0 if verdict else 1, acted=True)


def _melds(melds: tuple[Meld, ...]) -> list[Part]:
    rows = [
        [
            Text(f"  {meld.cards[0].deck.worded(tr(_KINDS[meld.kind]))}", "dim"),
            say(show(meld.cards)),
        ]
        for meld in melds
    ]
    return [Grid("rl", [], rows)] if rows else []


def _solution(solution: Solution, free: bool) -> list[Part]:
    if solution.needs:
        heading = tr("With {cards} it could lay down:", cards=show(solution.needs))
        return [heading, *_melds(solution.nearest)]
    if not solution and not free:
        return []
    if not solution.left:
        return [tr("Nothing is left in hand.")]
    points = _points(solution.points)
    return [tr("Left in hand: {cards} = {points}.", cards=show(solution.left), points=points)]


def counted(rules: Rules, cards: Sequence[Card]) -> Text:
    working = " + ".join(f"{card.pretty} ({rules.value(card)})" for card in cards)
    return Text.assemble(say(f"{working} = "), (_points(sum(map(rules.value, cards))), "bold"))


def _points(points: int) -> str:
    return trn("{n} point", "{n} points", points)
