"""A game's steps in words, for the echo of a command and for `log`."""

from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.game import record as r
from scorekeeper.game.replay import walk
from scorekeeper.game.state import Sheet
from scorekeeper.rummy.cards import show
from scorekeeper.rummy.notation import read_cards
from scorekeeper.wording import deals_text, listing, plural


class Told(NamedTuple):
    step: r.Step
    text: str
    undone: bool


def hand_text(hand: r.Hand) -> str:
    if hand.cards:
        return f"{show(read_cards(hand.cards))} = {hand.points}"
    return "out" if hand.out else plural(hand.points, "point")


def tell(game: r.Game) -> Iterator[Told]:
    """Every step, each described as the table stood when it was taken."""
    in_force = {step.id for step in game.history().done}
    texts: dict[str, str] = {}
    for step, subject, sheet in walk(game):
        if sheet and step is subject:
            texts[step.id] = " ".join(f"{clause}." for clause in clauses(sheet, step.entries))
        opening = {r.UNDO: "Took back: ", r.REDO: "Restored: "}.get(step.command, "")
        yield Told(step, opening + texts[subject.id], step is subject and step.id not in in_force)


def clauses(sheet: Sheet, entries: tuple[r.Entry, ...]) -> list[str]:
    """What each entry does to `sheet`, which is from before them."""
    names = dict(enumerate(sheet.names)) | {
        e.seat: e.name for e in entries if isinstance(e, r.Join)
    }
    return [_about_points(sheet, e, names) or _about_the_table(sheet, e, names) for e in entries]


def _about_points(sheet: Sheet, entry: r.Entry, names: dict[int, str]) -> str:
    match entry:
        case r.Hand():
            earlier = [*sheet.closed, sheet.next][entry.deal - 1].hands.get(entry.seat)
            was = f" (was {'out' if earlier.out else earlier.points})" if earlier else ""
            return f"{names[entry.seat]}, deal {entry.deal}: {hand_text(entry)}{was}"
        case r.Adjustment():
            why = f" ({entry.why})" if entry.why else ""
            return f"{names[entry.seat]}, deal {entry.deal}: {entry.points:+}{why}"
        case r.Charge():
            missing = f" for missing {deals_text(entry.missed)}" if entry.missed else ""
            return f"{names[entry.seat]} is charged {entry.points}{missing}"
        case r.Buy():
            return f"{names[entry.seat]} buys in deal {entry.deal}"
        case r.Redeal():
            return f"Deal {entry.deal} is cleared, to be dealt again"
        case r.NewRules():
            return f"The rules change from {sheet.rules.title} to {entry.rules.title}"
        case r.End():
            return f"The game ends after {plural(len(sheet.closed), 'deal')}"
    return ""


def _about_the_table(sheet: Sheet, entry: r.Entry, names: dict[int, str]) -> str:
    match entry:
        case r.Join():
            place = "" if entry.after is None else f", after {names[entry.after]}"
            verb = "is back" if entry.seat < len(sheet.names) else "joins"
            return f"{entry.name} {verb} from deal {entry.deal}{place}"
        case r.Leave():
            return f"{names[entry.seat]} leaves"
        case r.Rename():
            return f"{names[entry.seat]} is now {entry.name}"
        case r.Dealer():
            return f"{names[entry.seat]} deals deal {entry.deal}"
        case r.Seating():
            return f"The order of play is {', '.join(names[seat] for seat in entry.order)}"
        case r.Repack():
            counts = [(entry.decks, "deck"), (entry.jokers, "joker")]
            return f"The pack has {listing(plural(n, noun) for n, noun in counts if n is not None)}"
        case r.Retitle():
            return f"The title is {entry.title}" if entry.title else "The title is removed"
        case r.Redate():
            return f"The date is {entry.date}"
    raise AssertionError(entry)


def result(sheet: Sheet) -> str:
    """How a game that is over came out."""
    winners, standings = sheet.winners(), sheet.standings()
    if not winners:
        return "The game ended before a deal was completed, so nobody wins."
    verb = "wins" if len(winners) == 1 else "share the win"
    best = standings[0].total
    level = any(s.place not in (1, None) and s.total == best for s in standings)
    tie_break = ", having won more deals" if level else ""
    early = f" after {plural(len(sheet.closed), 'deal')}" if sheet.status == "ended" else ""
    return f"{listing(winners)} {verb} with {best}{early}{tie_break}."
