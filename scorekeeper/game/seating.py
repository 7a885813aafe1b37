"""Players arriving, leaving and being renamed, and what a latecomer is charged."""

from collections.abc import Iterator

from scorekeeper.errors import InputError, Notice, Remedy
from scorekeeper.game import actions
from scorekeeper.game.game import Game
from scorekeeper.game.names import clean_name, exact_matches, person
from scorekeeper.game.proposal import Proposal, open_deal, rejoining
from scorekeeper.game.record import Charge, Entry, Join, Leave, Rename, Restart, Seating
from scorekeeper.game.replay import apply, replay
from scorekeeper.language import tr, trn
from scorekeeper.rummy.rules import MAX_PLAYERS, MIN_PLAYERS
from scorekeeper.wording import nearest, numbers_text


def join(game: Game, move: actions.Join) -> Proposal:
    deal, name = open_deal(game).number + move.next_deal, clean_name(move.name)
    known = [
        seat
        for seat in exact_matches(name, game.names)
        if seat not in game.still_in or person(game.names[seat]) == person(name)
    ]
    seat = known[0] if known else len(game.names)
    if seat in game.still_in:
        raise InputError(
            "duplicate-player",
            tr(
                "{name} is already playing. Give the newcomer a different name.",
                name=game.names[seat],
            ),
        )
    if len(game.present) >= MAX_PLAYERS and seat not in game.present:
        raise InputError(
            "player-count",
            tr("All {count} seats are taken. Someone must leave.", count=MAX_PLAYERS),
        )
    if deal > game.scheme.end.most_deals:
        remedy = Remedy(tr("To play it"), "join", name, game=game.id)
        raise InputError("unknown-deal", tr("This is the last deal."), remedy)
    if move.after == seat:
        raise InputError(
            "bad-seats", tr("{name} cannot sit after {name}. Name another player.", name=name)
        )
    start = game.rules.late_start if move.start is None else move.start
    entry = Join(deal, seat, game.names[seat] if known else name, move.after, start)
    if seat in game.present:
        return Proposal([*_reseated(game, seat, move.after), *_restart(game, entry)])
    warnings = []
    if not known and (similar := nearest(name, game.named(list(game.left)), cutoff=0.7)):
        remedies = (
            Remedy(tr("If this is {name}", name=similar), "undo", game=game.id),
            Remedy(tr("Then"), "join", similar, game=game.id),
        )
        warnings.append(
            Notice("similar-name", tr("{name} joins as a new player.", name=name), *remedies)
        )
    return Proposal([entry, *charge_for(game, entry), *_restart(game, entry)], warnings)


def _reseated(game: Game, seat: int, after: int | None) -> list[Seating]:
    if after is None:
        return []
    order = [other for other in game.order if other != seat]
    order.insert(order.index(after) + 1, seat)
    return [Seating(tuple(order))]


def _restart(game: Game, join: Join) -> list[Restart]:
    """With knock-outs, a player starts on a total, and is not charged for the deals missed."""
    if not game.scheme.end.knocks_out:
        return []
    last, target = game.after_deal(len(game.closed)), game.scheme.end.target or 0
    played = game.closed[-1].seated if game.closed else []
    totals = [last.totals[s] for s in played if s in game.still_in and s not in last.knocked_out]
    was_out = join.seat in game.knocked_out
    if isinstance(total := join.start, str):
        if not was_out and (join.seat in played or not game.closed):
            return []  # they have missed nothing
        total = (max if total == "worst" else _mean)(totals or [0])
        total = total if was_out else max(total, last.totals.get(join.seat, total))
    if total >= target:
        message = tr(
            "A total of {total} would knock {name} out at once. Give one under {target}.",
            total=total,
            name=join.name,
            target=target,
        )
        raise InputError("bad-start", message)
    return [Restart(join.deal, join.seat, total, was_out and join.seat not in game.left)]


def leave(game: Game, seat: int) -> Proposal:
    deal, name = open_deal(game), game.names[seat]
    if seat in game.left:
        raise InputError(
            "not-seated", tr("{name} has already left.", name=name), rejoining(game, seat)
        )
    if seat in game.knocked_out:
        raise InputError(
            "not-seated", tr("{name} is knocked out already, and keeps their place.", name=name)
        )
    staying = [other for other in game.still_in if other != seat]
    if len(staying) < MIN_PLAYERS or not set(staying) & set(deal.seated):
        remedy = Remedy(tr("To stop here"), "end", game=game.id)
        raise InputError(
            "player-count", tr("Too few players would be left without {name}.", name=name), remedy
        )
    return Proposal([Leave(deal.number, seat)])


def rename(game: Game, seat: int, name: str) -> Proposal:
    name = clean_name(name)
    for other, taken in enumerate(game.names):
        if name == taken or (other != seat and person(name) == person(taken)):
            raise InputError(
                "duplicate-player",
                tr(
                    "Game {id} already has a player called {name}. Choose another name.",
                    id=game.id,
                    name=taken,
                ),
            )
    return Proposal([Rename(seat, name)])


def charge_for(game: Game, entry: Join) -> list[Charge]:
    """What a joining player pays for the closed deals that they have not played or paid for."""
    if not game.scheme.entry.points or game.scheme.end.knocks_out:
        return []
    paid = _paid_for(game, entry.seat, before=entry.deal)
    missed = tuple(
        deal.number
        for deal in game.entered[: entry.deal - 1]
        if entry.seat not in deal.seated and deal.number not in paid
    )
    if isinstance(entry.start, int):
        return [Charge(entry.deal, entry.seat, entry.start, missed)]
    if not missed:
        return []
    made = [_made_over(game, seat, missed) for seat in game.order if seat != entry.seat]
    # If nobody was there for all of those deals, each deal is taken by itself.
    groups = [[total for total in made if total is not None]]
    if not groups[0]:
        groups = [[game.scored_in(n)[seat] for seat in game.deal(n).seated] for n in missed]
    points = sum(map(game.scheme.order.worst if entry.start == "worst" else _mean, groups))
    return [Charge(entry.deal, entry.seat, points, missed)]


def _mean(numbers: list[int]) -> int:
    """To the nearest point, with halves going up."""
    return (2 * sum(numbers) + len(numbers)) // (2 * len(numbers))


def _paid_for(game: Game, seat: int, before: int) -> set[int]:
    charges = [c for c in game.charges.values() if c.seat == seat and c.deal < before]
    return {number for charge in charges for number in charge.missed}


def _made_over(game: Game, seat: int, deals: tuple[int, ...]) -> int | None:
    """A player's total for these deals, or None unless they played some and paid for the rest."""
    charges = [
        charge
        for charge in game.charges.values()
        if charge.seat == seat and charge.missed and set(charge.missed) <= set(deals)
    ]
    paid = {number for charge in charges for number in charge.missed}
    played = [number for number in deals if number not in paid]
    if not played or any(seat not in game.deal(number).seated for number in played):
        return None
    return sum(game.scored_in(n)[seat] for n in played) + sum(c.points for c in charges)


def charges_falling_due(game: Game, entries: tuple[Entry, ...]) -> tuple[Charge, ...]:
    """The final charges of `join --next`, if these entries close the deal that was sat out."""
    if not game.arriving:
        return ()
    after = replay(game.record)
    apply(after, entries)
    if len(after.closed) == len(game.closed):
        return ()
    arrived = [join for join in game.arriving if join.seat not in after.left]
    return tuple(charge for entry in arrived for charge in charge_for(after, entry))


def outdated_charges(before: Game, after: Game) -> Iterator[Notice]:
    """A charge is never moved silently, so a correction behind one says how to follow it up."""
    for key, join in before.joins.items():
        was, now = (charge_for(g, join) if key in after.joins else [] for g in (before, after))
        if not (was and now) or was[0].missed != now[0].missed or was[0].points == now[0].points:
            continue
        name, missed, change = after.names[join.seat], now[0].missed, now[0].points - was[0].points
        message = trn(
            "{name}'s charge for missing deal {numbers} stays as it was.",
            "{name}'s charge for missing deals {numbers} stays as it was.",
            len(missed),
            name=name,
            numbers=numbers_text(missed),
        )
        played = [deal.number for deal in after.counted if join.seat in deal.seated]
        following = [
            Remedy(tr("To follow this change"), "adjust", name, change, deal=number, game=after.id)
            for number in played[-1:]
        ]
        yield Notice("outdated-charge", message, *following)
