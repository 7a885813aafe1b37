"""How an entry was read, said after it is saved or while it is being typed."""

from collections.abc import Collection

from msgspec.structs import replace

from scorekeeper.game.change import Change
from scorekeeper.game.course import Game
from scorekeeper.game.record import REDO, UNDO, Adjustment, Buy, Charge, Hand
from scorekeeper.report.story import clauses, hand_text, source, tell
from scorekeeper.rummy.rules import NO_LIMIT
from scorekeeper.wording import TIMES


def echo(change: Change, sourced: bool = True) -> list[str]:
    before, after, step = change.before, change.after, change.step
    if step.command in (UNDO, REDO):
        *_, last = tell(after.record)
        return [last.text]
    lines = []
    for entry, clause in zip(step.entries, clauses(before, step.entries), strict=True):
        if isinstance(entry, Hand) and step.command == "score":
            name, went_out = after.names[entry.seat], after.deal(entry.deal).out == entry.seat
            clause = f"{name} went out" if went_out else f"{name}: {hand_text(entry)}"
        if isinstance(entry, Hand):
            clause += _effect(change, entry, ", ")
        elif isinstance(entry, Adjustment | Charge):
            clause += f", total {after.totals()[entry.seat]}"
        elif isinstance(entry, Buy):
            clause = _buy(after, entry)
        lines.append(f"{clause}{source(step) * sourced}.")
    return lines


def preview(change: Change, asked: int | None, unsaid: Collection[int] = ()) -> list[str]:
    """A few words for each hand. Whether the `unsaid` seats went down is still to be asked."""
    return [
        ("" if hand.seat == asked else f"{change.after.names[hand.seat]}: ")
        + hand_text(replace(hand, made=None) if hand.seat in unsaid else hand)
        + _effect(change, hand, " → ", climbing=hand.seat not in unsaid)
        for hand in change.step.entries
        if isinstance(hand, Hand)
    ]


def _effect(change: Change, hand: Hand, joint: str, climbing: bool = True) -> str:
    game, seat, deal = change.after, hand.seat, change.after.deal(hand.deal)
    times = game.times(deal, seat)
    parts = [f"{TIMES}{times} is {hand.points * times}"] if times != 1 and hand.points else []
    parts += [f"total {game.totals()[seat]}"] if game.rules.count_hands else []
    if game.rules.ladder and climbing:
        number = game.contract_number(hand.deal, seat)
        parts.append(f"contract {number} {'made' if game.made(deal, seat) else 'again'}")
    hint = change.hints.get(seat)
    return joint + ", ".join(parts) + (f" ({hint})" if hint else "")


def _buy(game: Game, buy: Buy) -> str:
    bought, limit = game.open.buys.count(buy.seat), game.contract(buy.deal, buy.seat).buys
    tally = f"{bought} so far" if limit == NO_LIMIT else f"{bought} of {limit}"
    left = game.buys_left(buy.seat)
    in_all = "" if left is None else f", {left or 'none'} left in the game"
    return f"{game.names[buy.seat]} buys: {tally} in deal {buy.deal}{in_all}"
