"""How an entry was read, said after it is saved or while it is being typed."""

from scorekeeper.game.change import Change
from scorekeeper.game.record import REDO, UNDO, Adjustment, Buy, Charge, Hand
from scorekeeper.report.story import clauses, hand_text, tell
from scorekeeper.rummy.rules import NO_LIMIT


def echo(change: Change) -> list[str]:
    before, after, step = change.before, change.after, change.step
    if step.command in (UNDO, REDO):
        *_, last = tell(after.record)
        return [last.text]
    totals, lines = after.totals(), []
    for entry, clause in zip(step.entries, clauses(before, step.entries), strict=True):
        if isinstance(entry, Hand) and step.command == "score":
            name, went_out = after.names[entry.seat], after.deal(entry.deal).out == entry.seat
            clause = f"{name} went out" if went_out else f"{name}: {hand_text(entry)}"
        if isinstance(entry, Hand | Adjustment | Charge):
            clause += f", total {totals[entry.seat]}{_hint(change, entry.seat)}"
        if isinstance(entry, Buy):
            bought, limit = after.open.buys.count(entry.seat), after.contract().buys
            tally = f"{bought} so far" if limit == NO_LIMIT else f"{bought} of {limit}"
            clause = f"{after.names[entry.seat]} buys: {tally} in deal {entry.deal}"
        lines.append(f"{clause}.")
    return lines


def preview(change: Change, asked: int | None) -> list[str]:
    """A few words for each hand. The player who was `asked` needs no naming."""
    totals = change.after.totals()
    return [
        ("" if hand.seat == asked else f"{change.after.names[hand.seat]}: ")
        + f"{hand_text(hand)} → total {totals[hand.seat]}{_hint(change, hand.seat)}"
        for hand in change.step.entries
        if isinstance(hand, Hand)
    ]


def _hint(change: Change, seat: int) -> str:
    return f" ({hint})" if (hint := change.hints.get(seat)) else ""
