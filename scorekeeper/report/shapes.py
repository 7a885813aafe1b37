"""The shapes of the JSON that programs read."""

from typing import Any

from scorekeeper.game.course import Game
from scorekeeper.game.ledger import add_up, postings
from scorekeeper.game.state import Deal


def summarise(game: Game) -> dict[str, Any]:
    deals = [_deal(game, number) for number in range(1, len(game.closed) + 3)]
    return {
        **headline(game),
        "pack": {"decks": game.pack.decks, "jokers": game.pack.jokers},
        "deal": None if game.over else _open_deal(game),
        "deals": [deal for deal in deals if deal],
        "standings": [
            {"place": standing.place, "player": standing.player, "total": standing.total}
            for standing in game.standings()
        ],
    }


def headline(game: Game) -> dict[str, Any]:
    return {
        "id": game.id,
        "uuid": game.record.uuid,
        "title": game.title,
        "date": game.date and game.date.isoformat(),
        "rules": game.rules.name,
        "status": game.status,
        "players": game.players,
        "winners": game.winners(),
    }


def _open_deal(game: Game) -> dict[str, Any]:
    contract = game.contract()
    return {
        "number": game.open.number,
        "cards": contract.cards,
        "contract": contract.text,
        "dealer": game.names[game.open.dealer],
        "starts": game.names[game.starter],
        "waiting_for": game.named(game.waiting),
    }


def _deal(game: Game, number: int) -> dict[str, Any] | None:
    deal = game.deal(number) if number <= len(game.reached) else Deal(number, 0, game.present)
    names, entered, out = game.names, postings(game, number), deal.out
    if not (entered or deal.buys):
        return None
    hands = add_up(posting for posting in entered if posting.kind == "hand")
    seated = [seat for seat in game.order if seat in deal.seated]
    return {
        "number": number,
        "complete": deal.complete,
        "out": None if out is None else names[out],
        "scores": {names[seat]: hands.get(seat) for seat in seated},
        "cards": {names[s]: hand.cards.split() for s, hand in deal.hands.items() if hand.cards},
        "buys": {names[seat]: deal.buys.count(seat) for seat in seated if seat in deal.buys},
        "adjustments": [
            {"player": names[posting.seat], "points": posting.points, "why": posting.why}
            for posting in entered
            if posting.kind != "hand"
        ],
    }
