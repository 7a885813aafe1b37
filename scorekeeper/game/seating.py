"""The checks on players arriving, leaving and being renamed."""

from scorekeeper.errors import InputError
from scorekeeper.game.names import clean_name, exact_matches, find, person
from scorekeeper.game.proposal import Proposal, open_row
from scorekeeper.game.records import Charge, Entry, Join, Leave, Rename
from scorekeeper.game.replay import apply, replay
from scorekeeper.game.sheet import Sheet
from scorekeeper.rummy.hands import read_points
from scorekeeper.rummy.rules import MAX_PLAYERS, MIN_PLAYERS
from scorekeeper.wording import argument, nearest, quoted


def join(sheet: Sheet, typed: str, next_deal: bool, after: str | None, start: str) -> Proposal:
    deal = open_row(sheet).number + next_deal
    name = clean_name(typed)
    known = [
        seat
        for seat in exact_matches(name, sheet.names)
        if seat in sheet.left or person(sheet.names[seat]) == person(name)
    ]
    seat = known[0] if known else len(sheet.names)
    if seat in sheet.present:
        raise InputError(
            "duplicate-player",
            f"{sheet.names[seat]} is already playing. Give the newcomer a different name.",
        )
    if len(sheet.present) >= MAX_PLAYERS:
        raise InputError(
            "player-count", f"The table is full at {MAX_PLAYERS}. Someone must `scorekeeper leave`."
        )
    if deal > len(sheet.rules.deals):
        raise InputError("unknown-deal", "This is the last deal. To play it, join without --next.")
    neighbour = None if after is None else find(after, sheet.names)
    if neighbour == seat:
        raise InputError("bad-seats", f"{name} cannot sit after {name}. Name another player.")
    entry = Join(deal, seat, sheet.names[seat] if known else name, neighbour, _read_start(start))
    warnings = []
    if not known and (similar := nearest(name, sheet.named(list(sheet.left)), cutoff=0.7)):
        warnings.append(
            f"{name} joins as a new player. If this is {similar}, `scorekeeper undo` and then "
            f"`scorekeeper join {argument(similar)}`."
        )
    return Proposal([entry, *_charge(sheet, entry)], warnings)


def _read_start(start: str) -> str:
    if start.lower() in ("worst", "average"):
        return start.lower()
    points = read_points(start)
    if points is None:
        raise InputError(
            "bad-start", f"{quoted(start)} is no starting score. Use worst, average or a number."
        )
    return str(points)


def _charge(sheet: Sheet, entry: Join) -> list[Charge]:
    """What a joining player pays for the closed deals that they have not played or paid for."""
    paid = _paid_for(sheet, entry.seat, before=entry.deal)
    missed = tuple(
        row.number
        for row in sheet.closed
        if entry.seat not in row.seated and row.number not in paid
    )
    if entry.start not in ("worst", "average"):
        return [Charge(entry.deal, entry.seat, int(entry.start), missed)]
    if not missed:
        return []
    made = [_made_over(sheet, seat, missed) for seat in sheet.order if seat != entry.seat]
    # If nobody was there for all of those deals, each deal is taken by itself.
    groups = [[total for total in made if total is not None]]
    if not groups[0]:
        rows = [sheet.closed[number - 1] for number in missed]
        groups = [[row.points(seat) for seat in row.seated] for row in rows]
    points = sum(max(group) if entry.start == "worst" else _mean(group) for group in groups)
    return [Charge(entry.deal, entry.seat, points, missed)]


def _mean(numbers: list[int]) -> int:
    """To the nearest point, with halves going up."""
    return (2 * sum(numbers) + len(numbers)) // (2 * len(numbers))


def _paid_for(sheet: Sheet, seat: int, before: int) -> set[int]:
    charges = [c for c in sheet.charges.values() if c.seat == seat and c.deal < before]
    return {number for charge in charges for number in charge.missed}


def _made_over(sheet: Sheet, seat: int, deals: tuple[int, ...]) -> int | None:
    """A player's total for these deals, or None unless they played or paid for each."""
    charges = [
        charge
        for charge in sheet.charges.values()
        if charge.seat == seat and charge.missed and set(charge.missed) <= set(deals)
    ]
    paid = {number for charge in charges for number in charge.missed}
    rows = [sheet.closed[number - 1] for number in deals if number not in paid]
    if any(seat not in row.seated for row in rows):
        return None
    return sum(row.points(seat) for row in rows) + sum(charge.points for charge in charges)


def charges_falling_due(sheet: Sheet, entries: tuple[Entry, ...]) -> tuple[Charge, ...]:
    """The final charges of `join --next`, if these entries close the deal that was sat out."""
    if not sheet.arriving:
        return ()
    after = replay(sheet.game)
    apply(after, entries)
    if len(after.closed) == len(sheet.closed):
        return ()
    arrived = [entry for seat, entry in sheet.arriving.items() if seat not in after.left]
    return tuple(charge for entry in arrived for charge in _charge(after, entry))


def leave(sheet: Sheet, typed: str) -> Proposal:
    open_row(sheet)
    seat = find(typed, sheet.names)
    name = sheet.names[seat]
    if seat in sheet.left:
        raise InputError(
            "not-seated",
            f"{name} has already left. If they are back, type `scorekeeper join {argument(name)}`.",
        )
    staying = [other for other in sheet.present if other != seat]
    if len(staying) < MIN_PLAYERS or not set(staying) & set(sheet.next.seated):
        raise InputError(
            "player-count",
            f"Too few players would be left without {name}. To stop here, type `scorekeeper end`.",
        )
    return Proposal([Leave(seat)])


def rename(sheet: Sheet, old: str, new: str) -> Proposal:
    seat, name = find(old, sheet.names), clean_name(new)
    for other, taken in enumerate(sheet.names):
        if name == taken or (other != seat and person(name) == person(taken)):
            raise InputError(
                "duplicate-player",
                f"Game {sheet.id} already has a player called {taken}. Choose another name.",
            )
    return Proposal([Rename(seat, name)])
