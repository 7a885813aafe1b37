"""The checks on players arriving, leaving and being renamed."""

from scorekeeper.errors import InputError, Notice, Remedy
from scorekeeper.game.charges import charge_for
from scorekeeper.game.course import Game, most_deals
from scorekeeper.game.names import clean_name, exact_matches, person
from scorekeeper.game.proposal import Proposal, open_deal, rejoining
from scorekeeper.game.record import Join, Leave, Rename, Start
from scorekeeper.rummy.rules import MAX_PLAYERS, MIN_PLAYERS
from scorekeeper.wording import nearest


def join(game: Game, name: str, next_deal: bool, after: int | None, start: Start) -> Proposal:
    deal, name = open_deal(game).number + next_deal, clean_name(name)
    known = [
        seat
        for seat in exact_matches(name, game.names)
        if seat in game.left or person(game.names[seat]) == person(name)
    ]
    seat = known[0] if known else len(game.names)
    if seat in game.present:
        raise InputError(
            "duplicate-player",
            f"{game.names[seat]} is already playing. Give the newcomer a different name.",
        )
    if len(game.present) >= MAX_PLAYERS:
        raise InputError("player-count", f"All {MAX_PLAYERS} seats are taken. Someone must leave.")
    if deal > most_deals(game.rules):
        remedy = Remedy("To play it", "join", name, game=game.id)
        raise InputError("unknown-deal", "This is the last deal.", remedy)
    if after == seat:
        raise InputError("bad-seats", f"{name} cannot sit after {name}. Name another player.")
    entry = Join(deal, seat, game.names[seat] if known else name, after, start)
    warnings = []
    if not known and (similar := nearest(name, game.named(list(game.left)), cutoff=0.7)):
        remedies = (
            Remedy(f"If this is {similar}", "undo", game=game.id),
            Remedy("Then", "join", similar, game=game.id),
        )
        warnings.append(Notice("similar-name", f"{name} joins as a new player.", *remedies))
    return Proposal([entry, *charge_for(game, entry)], warnings)


def leave(game: Game, seat: int) -> Proposal:
    deal, name = open_deal(game), game.names[seat]
    if seat in game.left:
        raise InputError("not-seated", f"{name} has already left.", rejoining(game, seat))
    staying = [other for other in game.present if other != seat]
    if len(staying) < MIN_PLAYERS or not set(staying) & set(deal.seated):
        remedy = Remedy("To stop here", "end", game=game.id)
        raise InputError("player-count", f"Too few players would be left without {name}.", remedy)
    return Proposal([Leave(deal.number, seat)])


def rename(game: Game, seat: int, name: str) -> Proposal:
    name = clean_name(name)
    for other, taken in enumerate(game.names):
        if name == taken or (other != seat and person(name) == person(taken)):
            raise InputError(
                "duplicate-player",
                f"Game {game.id} already has a player called {taken}. Choose another name.",
            )
    return Proposal([Rename(seat, name)])
