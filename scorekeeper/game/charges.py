"""What a player pays for the deals that they missed."""

from scorekeeper.errors import InputError
from scorekeeper.game.record import Charge, Entry, Join, Start
from scorekeeper.game.replay import apply, replay
from scorekeeper.game.state import Sheet
from scorekeeper.rummy.hands import read_points
from scorekeeper.wording import argument, deals_text, quoted


def read_start(start: str) -> Start:
    if start.lower() in ("worst", "average"):
        return "worst" if start.lower() == "worst" else "average"
    points = read_points(start)
    if points is None:
        raise InputError(
            "bad-start", f"{quoted(start)} is no starting score. Use worst, average or a number."
        )
    return points


def charge_for(sheet: Sheet, entry: Join) -> list[Charge]:
    """What a joining player pays for the closed deals that they have not played or paid for."""
    paid = _paid_for(sheet, entry.seat, before=entry.deal)
    missed = tuple(
        row.number
        for row in sheet.closed[: entry.deal - 1]
        if entry.seat not in row.seated and row.number not in paid
    )
    if isinstance(entry.start, int):
        return [Charge(entry.deal, entry.seat, entry.start, missed)]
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
    """A player's total for these deals, or None unless they played some and paid for the rest."""
    charges = [
        charge
        for charge in sheet.charges.values()
        if charge.seat == seat and charge.missed and set(charge.missed) <= set(deals)
    ]
    paid = {number for charge in charges for number in charge.missed}
    rows = [sheet.closed[number - 1] for number in deals if number not in paid]
    if not rows or any(seat not in row.seated for row in rows):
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
    arrived = [join for join in sheet.arriving if join.seat not in after.left]
    return tuple(charge for entry in arrived for charge in charge_for(after, entry))


def outdated_charges(before: Sheet, after: Sheet) -> list[str]:
    """A charge is never moved silently, so a correction behind one says how to follow it up."""
    warnings = []
    for key, join in before.joins.items():
        was, now = (
            charge_for(sheet, join) if key in after.joins else [] for sheet in (before, after)
        )
        if (
            was
            and now
            and was[0].missed == now[0].missed
            and (change := now[0].points - was[0].points)
        ):
            name = after.names[join.seat]
            warnings.append(
                f"{name}'s charge for missing {deals_text(now[0].missed)} stays as it was. "
                f"To follow this change, type `scorekeeper adjust {argument(name)} {change:+}`."
            )
    return warnings
