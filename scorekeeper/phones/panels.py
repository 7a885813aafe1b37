"""What is one tap away: each panel is drawn when it is opened, for that phone alone."""

from collections.abc import Mapping
from typing import Any

import segno

from scorekeeper.errors import InputError
from scorekeeper.exporting import Extras, as_txt
from scorekeeper.game.game import Game
from scorekeeper.game.record import bonus_of
from scorekeeper.keeper.questions import Query, answer
from scorekeeper.keeper.requests import Receipt
from scorekeeper.language import tr, translated
from scorekeeper.phones import history, keypad, seats, view
from scorekeeper.phones.room import Room
from scorekeeper.phones.submissions import MOST_TALK, Asked
from scorekeeper.report.rulings import verdict_shape
from scorekeeper.report.story import echo, tell
from scorekeeper.rummy.cards import show
from scorekeeper.rummy.melds import Solution
from scorekeeper.rummy.rules import MAX_PLAYERS

NAMES = sorted(path.stem for path in (view.PAGE / "panels").glob("*.html"))
_OF_NO_GAME = ("invite", "start", "games")


async def draw(room: Room, name: str, asked: Mapping[str, str], url: str) -> str:
    facts: dict[str, Any] = {"game": None}
    if "game" in asked or name not in _OF_NO_GAME:
        game, tag = room.table(asked.get("game", "")).game, asked.get("seat")
        if name in ("leave", "rename") and not tag:
            raise InputError("unknown-player", tr("Choose a player first."))
        seat = seats.tagged(game, tag) if tag else None
        facts = {"game": game, "tag": tag, "seat": seat} | await _about(room, name, game, seat)
    if name in ("start", "join"):
        known = [(uuid, *table.game.names) for uuid, table in room.tables.items()]
        facts["people"] = await room.errands.read(tuple(known), history.people)
    if name in ("start", "games"):
        search = asked.get("search", "")[:100]
        facts["groups"] = await room.consult(lambda desk: desk.keeper.rulebooks.catalogue(search))
    if name == "invite":
        code = segno.make_qr(url, error="L").svg_data_uri(scale=8, light="white")
        facts |= {"url": url, "code": code}
    return view.render(f"panels/{name}.html", MAX_PLAYERS=MAX_PLAYERS, **facts)


async def _about(room: Room, name: str, game: Game, seat: int | None) -> dict[str, Any]:
    match name:
        case "league":
            every_step = tuple(table.game.record.latest for table in room.tables.values())
            return {"rows": await room.errands.read(every_step, history.league, tuple(game.names))}
        case "records":
            return {"news": await room.errands.read(game.record.latest, history.records, game.id)}
        case "share":
            return {"text": as_txt.games([game], Extras()).decode()}
        case "adjust":
            return {"bonuses": keypad.bonuses(game), "given": _given(game, seat)}
        case "talk":
            versions = view.named_versions(game).get(str(game.open.number), {})
            return {"versions": versions, "most": MOST_TALK}
        case "undo" | "redo":
            return _last_step(game, name)
    return {}


def _given(game: Game, seat: int | None) -> list[tuple[str, str]]:
    """Each bonus that somebody has, with their name, latest first. With a seat, only theirs."""
    awards = [each for deal in game.counted for each in deal.awards if seat in (None, each.seat)]
    held = ((bonus_of(each), game.names[each.seat]) for each in reversed(awards) if bonus_of(each))
    return list(dict.fromkeys(held))


def _last_step(game: Game, name: str) -> dict[str, Any]:
    history = game.record.history()
    if not (steps := history.done if name == "undo" else history.undone):
        return {"step": None}
    _, *told = tell(game.record)
    return {"step": steps[-1], "text": told[game.record.steps.index(steps[-1])].text}


def outcome(receipt: Receipt) -> dict[str, Any]:
    """The answer to a request, or what it would be."""
    game, warnings, change, repeated, taken_back = receipt
    if change:
        message = " ".join(echo(change, sourced=False))
    elif repeated:
        message = tr("That was saved, and then taken back.") if taken_back else tr("Saved.")
    else:
        title, dealer = translated(game.rules.title), game.names[game.open.dealer]
        message = tr("{rules} has started. {name} deals.", rules=title, name=dealer)
    worded = list(map(view.worded, warnings))
    return {"message": message, "warnings": worded, "game": game.record.uuid}


async def ruling(room: Room, asked: Asked) -> dict[str, Any]:
    game = room.table(asked.game).game
    use = await room.consult(lambda desk: desk.keeper.in_use(None, game, player=asked.player))
    if asked.kind in ("layoff", "swap") and not asked.on:
        raise InputError("unreadable", tr("The meld on the table is missing. Send it as `on`."))
    query = Query(asked.kind, " ".join(asked.cards), [" ".join(asked.on)] * bool(asked.on))
    verdict = await room.errands.run(answer, use, query)
    solution = verdict if isinstance(verdict, Solution) else None
    html = view.render("verdict.html", verdict=verdict, solution=solution, show=show)
    return verdict_shape(verdict) | {"html": html}
