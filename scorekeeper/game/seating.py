"""The checks on players arriving, leaving and being renamed."""

from scorekeeper.errors import InputError
from scorekeeper.game.charges import charge_for, read_start
from scorekeeper.game.names import clean_name, exact_matches, find, person
from scorekeeper.game.proposal import Proposal, open_row
from scorekeeper.game.record import Join, Leave, Rename
from scorekeeper.game.state import Sheet
from scorekeeper.rummy.rules import MAX_PLAYERS, MIN_PLAYERS
from scorekeeper.wording import argument, nearest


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
    entry = Join(deal, seat, sheet.names[seat] if known else name, neighbour, read_start(start))
    warnings = []
    if not known and (similar := nearest(name, sheet.named(list(sheet.left)), cutoff=0.7)):
        warnings.append(
            f"{name} joins as a new player. If this is {similar}, `scorekeeper undo` and then "
            f"`scorekeeper join {argument(similar)}`."
        )
    return Proposal([entry, *charge_for(sheet, entry)], warnings)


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
    return Proposal([Leave(sheet.next.number, seat)])


def rename(sheet: Sheet, old: str, new: str) -> Proposal:
    seat, name = find(old, sheet.names), clean_name(new)
    for other, taken in enumerate(sheet.names):
        if name == taken or (other != seat and person(name) == person(taken)):
            raise InputError(
                "duplicate-player",
                f"Game {sheet.id} already has a player called {taken}. Choose another name.",
            )
    return Proposal([Rename(seat, name)])
