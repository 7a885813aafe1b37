"""What is one tap away: each panel is drawn when it is opened, for that phone alone."""

from collections.abc import Mapping
from typing import Any

import segno

from scorekeeper.errors import InputError
from scorekeeper.exporting import Extras, as_txt
from scorekeeper.game.change import versions
from scorekeeper.game.game import Game
from scorekeeper.game.incidents import bonus_of
from scorekeeper.keeper.questions import Question, answer
from scorekeeper.keeper.requests import Receipt
from scorekeeper.language import tr, translated
from scorekeeper.phones import history, keypad, seats, view
from scorekeeper.phones.room import Room
from scorekeeper.phones.submissions import MOST_TALK, Asked
from scorekeeper.report.rulings import verdict_shape
from scorekeeper.report.story import echo, tell
from scorekeeper.rulebook.phrases import grouped
from scorekeeper.rummy.cards import show
from scorekeeper.rummy.melds import Solution
from scorekeeper.rummy.rules import MAX_PLAYERS

FOR_ANYONE = ("invite",)  # even with hands only
_OF_NO_GAME = (*FOR_ANYONE, "start", "games")
NAMES = (
    *_OF_NO_GAME,
    *("talk", "adjust", "undo", "redo", "redeal", "join", "leave", "rename", "end"),
    *("ask", "records", "league", "share"),
)


async def draw(room: Room, name: str, asked: Mapping[str, str], url: str) -> str:
    facts: dict[str, Any] = {"game": None, "most": MAX_PLAYERS}
    if "game" in asked or name not in _OF_NO_GAME:
        game = facts["game"] = game_at(room, asked.get("game", ""))
        tag = asked.get("seat")
        facts |= {"tag": tag, "seat": seats.seat_of(game, "", tag) if tag else None}
        facts |= await _about(room, name, game, facts["seat"])
        if name in ("leave", "rename") and not tag:
            raise InputError("unknown-player", tr("Choose a player first."))
    if name in ("start", "join"):
        known = [(uuid, *table.game.names) for uuid, table in room.tables.items()]
        facts["people"] = await room.errands.read(tuple(known), history.people)
    if name in ("start", "games"):
        search = asked.get("search", "")[:100]
        facts["groups"] = await room.consult(lambda desk: desk.keeper.rulebooks.catalogue(search))
    if name == "invite":
        code = segno.make_qr(url, error="L").svg_data_uri(scale=8, light="white")
        facts |= {"url": url, "code": code}
    return view.render(f"panels/{name}.html", **facts)


async def _about(room: Room, name: str, game: Game, seat: int | None) -> dict[str, Any]:
    every_step = tuple(table.game.record.latest for table in room.tables.values())
    match name:
        case "league":
            return {"rows": await room.errands.read(every_step, history.league, tuple(game.names))}
        case "records":
            return {"news": await room.errands.read(game.record.latest, history.records, game.id)}
        case "share":
            return {"text": as_txt.games([game], Extras()).decode()}
        case "adjust":
            return {"bonuses": keypad.bonuses(game), "given": _given(game, seat)}
        case "talk":
            current = versions(game).get(game.open.number, {})
            by_name = {game.names[seat]: version for seat, version in current.items()}
            return {"versions": by_name, "most": MOST_TALK}
        case "undo" | "redo":
            return _last_step(game, name)
    return {}


def _given(game: Game, seat: int | None) -> dict[str, list[str]]:
    """By bonus, who has it. With a seat, only theirs."""
    awards = (award for deal in game.counted for award in deal.awards if bonus_of(award))
    holders = grouped((each.seat, bonus_of(each)) for each in awards if seat in (None, each.seat))
    return {bonus: game.named(sorted(set(seats))) for bonus, seats in holders.items()}


def _last_step(game: Game, name: str) -> dict[str, Any]:
    history = game.record.history()
    if not (steps := history.done if name == "undo" else history.undone):
        return {"step": None}
    _, *told = tell(game.record)
    return {"step": steps[-1], "text": told[game.record.steps.index(steps[-1])].text}


def game_at(room: Room, uuid: str) -> Game:
    if not (table := room.table(uuid)):
        raise InputError("no-table", tr("That game is not one of this evening's."))
    return table.game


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
    return {"message": message, "warnings": list(map(view.worded, warnings))}


async def ruling(room: Room, asked: Asked) -> dict[str, Any]:
    game = game_at(room, asked.game)
    use = await room.consult(lambda desk: desk.keeper.in_use(None, game, player=asked.player))
    if asked.kind in ("layoff", "swap") and not asked.on:
        raise InputError("unreadable", tr("The meld on the table is missing. Send it as `on`."))
    question = Question(asked.kind, " ".join(asked.cards), [" ".join(asked.on)] * bool(asked.on))
    verdict = await room.errands.run(answer, use, question)
    solution = verdict if isinstance(verdict, Solution) else None
    html = view.render("panels/verdict.html", verdict=verdict, solution=solution, show=show)
    return verdict_shape(verdict) | {"html": html}
