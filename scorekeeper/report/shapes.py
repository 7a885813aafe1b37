"""A sheet as the plain data that `--json` prints."""

from typing import Any

from scorekeeper.game.state import Sheet


def summarise(sheet: Sheet) -> dict[str, Any]:
    deals = [_deal(sheet, number) for number in range(1, len(sheet.closed) + 3)]
    return {
        **headline(sheet),
        "pack": {"decks": sheet.pack.decks, "jokers": sheet.pack.jokers},
        "deal": None if sheet.over else _open_deal(sheet),
        "deals": [deal for deal in deals if deal],
        "standings": [
            {"place": standing.place, "player": standing.player, "total": standing.total}
            for standing in sheet.standings()
        ],
    }


def headline(sheet: Sheet) -> dict[str, Any]:
    return {
        "id": sheet.id,
        "uuid": sheet.game.uuid,
        "title": sheet.title,
        "date": sheet.date and sheet.date.isoformat(),
        "rules": sheet.rules.name,
        "status": sheet.status,
        "players": sheet.players,
        "winners": sheet.winners(),
    }


def _open_deal(sheet: Sheet) -> dict[str, Any]:
    contract = sheet.contract
    return {
        "number": contract.number,
        "cards": contract.cards,
        "contract": contract.text,
        "dealer": sheet.names[sheet.next.dealer],
        "starts": sheet.names[sheet.starter],
        "waiting_for": sheet.named(sheet.waiting),
    }


def _deal(sheet: Sheet, number: int) -> dict[str, Any] | None:
    names, extras = sheet.names, sheet.extras(number)
    row = sheet.rows[number - 1] if number <= len(sheet.rows) else None
    hands, buys = (row.hands, row.buys) if row else ({}, [])
    if not (hands or buys or extras):
        return None
    seated = [seat for seat in sheet.order if seat in (row.seated if row else sheet.present)]
    return {
        "number": number,
        "complete": bool(row and row.complete),
        "out": names[row.out] if row and row.out is not None else None,
        "scores": {names[seat]: hands[seat].points if seat in hands else None for seat in seated},
        "cards": {names[seat]: hand.cards.split() for seat, hand in hands.items() if hand.cards},
        "buys": {names[seat]: buys.count(seat) for seat in seated if seat in buys},
        "adjustments": [
            {"player": names[extra.seat], "points": extra.points, "why": extra.why}
            for extra in extras
        ],
    }
