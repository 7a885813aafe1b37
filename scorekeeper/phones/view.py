"""What the page shows of a game. The templates and the script work out nothing for themselves."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from jinja2 import Environment

from scorekeeper.errors import InputError, Notice
from scorekeeper.exporting import as_html
from scorekeeper.game import actions
from scorekeeper.game.change import Change, change_made_by, propose, versions
from scorekeeper.game.game import Game
from scorekeeper.language import codes, later, own_name, tr, written
from scorekeeper.phones import keypad, seats
from scorekeeper.phones.words import words
from scorekeeper.report import sheet
from scorekeeper.report.layout import layout
from scorekeeper.report.shapes import headline, summarise
from scorekeeper.report.story import collected, echo, source
from scorekeeper.rulebook import phrases
from scorekeeper.rulebook.book import Rulebook
from scorekeeper.rulebook.explain import DEALS, POINTS, explain
from scorekeeper.rummy.examples import examples
from scorekeeper.rummy.notation import read_melds
from scorekeeper.rummy.rules import NO_LIMIT
from scorekeeper.wording import listing, out_of

PAGE = Path(__file__).with_name("page")
LOBBY = "all"  # in place of a game's UUID: every table
_DEALS_ON_A_TV, _MOST_PARTS = 15, 3000
# The store's own messages name paths, and things to do at the laptop.
_TROUBLE = later("The laptop cannot open this game just now. Its screen says why.")
_AMISS = {
    "store-incomplete": later(
        "The laptop is missing some entries. Its screen says how to get them back."
    ),
    "store-missing": later(
        "The laptop is missing its games. Its screen says how to get them back."
    ),
    "journal-failed": later(
        "The last entry is saved, but has no second copy. The laptop says why."
    ),
}
_drawn: dict[bytes, str] = {}


class Setting(NamedTuple):
    """What a board shows besides its game."""

    rematch: str
    others_in_play: int
    alarms: list[str]  # not yet translated
    hands_only: bool


def state(game: Game) -> dict[str, Any]:
    return {"game": summarise(game), "versions": named_versions(game), "step": game.record.latest}


def named_versions(game: Game) -> dict[str, dict[str, str]]:
    return {
        str(deal): {game.names[seat]: version for seat, version in hands.items()}
        for deal, hands in versions(game).items()
    }


def tables(games: Sequence[Game]) -> dict[str, Any]:
    return {"tables": list(map(headline, games))}


def board(game: Game, seen: Game | None, book: Rulebook, setting: Setting) -> str:
    """Everything that changes with the game, since it was `seen`. Each phone picks out its part."""
    current, tags = versions(game), seats.tags(game)
    early = max(len(game.counted) - _DEALS_ON_A_TV, 0)
    facts = keypad.facts(game, current, setting.hands_only) | {
        "seats": [{"tag": tag, "name": name} for tag, name in zip(tags, game.names, strict=True)],
        "step": game.record.latest,
        "open": None if game.over else game.open.number,
        "news": _news(seen, game),
    }
    return render(
        "board.html",
        **setting._asdict(),
        view=as_html.view(game),
        game=game,
        settled=game.settled(),
        short=(short := seats.short_names(game.names)),
        awaited=[short[seat] for seat in game.waiting],
        tags=tags,
        facts=facts,
        latest=game.counted[-1 if game.over else -2 :],
        early=sheet.lines(game, added_up=early)[0] if early and layout(game).points else None,
        first_on_a_tv=early + 1,
        buying=_buying(game),
        can=lambda move: _can(game, move),
        explained=lambda: sorted(explain(book), key=lambda part: part.heading != POINTS),
    )


def lobby(games: Sequence[Game], alarms: list[str], hands_only: bool) -> str:
    """Those in play come first, and a game that has had its rematch is only listed."""
    replayed = {game.record.setup.rematch_of for game in games}
    live = [game for game in games if game.record.uuid not in replayed]
    past = [game for game in games if game.record.uuid in replayed]
    return render(
        "lobby.html",
        live=sorted(live, key=lambda game: game.over),
        past=past,
        alarms=alarms,
        hands_only=hands_only,
    )


def page(board: str) -> str:
    return render(
        "index.html",
        board=board,
        words=words(),
        languages={code: own_name(code) for code in codes()},
    )


def render(template: str, **facts: Any) -> str:
    lines = _templates().get_template(template).render(**facts).splitlines()
    return "\n".join(filter(None, map(str.strip, lines)))


def alarms(trouble: Notice | None, amiss: list[Notice]) -> list[str]:
    return [_TROUBLE] if trouble else [_AMISS.get(each.code, each.message) for each in amiss]


def announcement(change: Change) -> str:
    """However many hands the step has, it says only once whose phone they came from."""
    if len(change.step.entries) > 1:
        return " ".join(echo(change, sourced=False)) + source(change.step)
    return " ".join(echo(change))


def worded(notice: Notice) -> str:
    """With what a phone can do about it."""
    if notice.code in _AMISS:
        return tr(_AMISS[notice.code])
    uses, advice = [remedy.action for remedy in notice.remedies], ""
    if notice.code == "second-out":
        advice = tr("If the other is wrong, tap it on the table and change it first.")
    elif notice.code == "unearned-bonus" and "adjust" in uses:
        advice = tr("To take it away, tap More, and then Bonus or penalty.")
    elif "fix" in uses:
        advice = tr("To correct a hand, tap it on the table.")
    return f"{notice.message} {advice}".rstrip()


@cache
def _templates() -> Environment:
    environment = as_html.templates(PAGE)
    environment.globals.update(
        actions=actions,
        phrases=phrases,
        sheet=sheet,
        examples=examples,
        read_melds=read_melds,
        colour=keypad.colour,
        collected=collected,
        layout_of=layout,
        short_names=seats.short_names,
        listing=listing,
        out_of=out_of,
        once=_once,
        DEALS=DEALS,
        POINTS=POINTS,
        NO_LIMIT=NO_LIMIT,
        LOBBY=LOBBY,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    environment.globals["pieces"] = environment.get_template("pieces.html").module
    return environment


def _can(game: Game, move: actions.Move) -> bool:
    """Would it be taken, and with no warning?"""
    try:
        return not propose(game, move).warnings
    except InputError:
        return False


def _buying(game: Game) -> dict[int, tuple[int, int, int | None, bool]]:
    """For each seat that can buy: the limit, how many so far, those left, and if one more may."""
    deal, waiting = game.open, game.waiting
    contracts = game.contracts(deal.number) if game.rules.has_buys and not game.over else {}
    return {
        seat: (
            contract.buys,
            deal.buys.count(seat),
            game.buys_left(seat),
            seat in waiting and _can(game, actions.Buy(seat)),
        )
        for contract, seats in contracts.items()
        for seat in seats
        if contract.buys
    }


def _news(seen: Game | None, game: Game) -> dict[str, str] | None:
    """The last step, for every screen but the one that it came from."""
    if not (steps := game.record.steps):
        return None
    just_before = seen and seen.record.steps == steps[:-1]
    change = Change(seen, game, [], {}) if seen and just_before else change_made_by(steps[-1], game)
    phone = steps[-1].phone
    return {"request": phone.request if phone else "", "text": announcement(change)}


def _once(*about: object, caller: Callable[[], str]) -> str:
    """For a template's `call`: a part that shows nothing but what it is `about` is drawn once."""
    if (key := msgspec.msgpack.encode((written.get(), about))) not in _drawn:
        if len(_drawn) >= _MOST_PARTS:
            _drawn.clear()
        _drawn[key] = caller()
    return _drawn.get(key) or caller()
