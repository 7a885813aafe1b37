"""A few short lines for a chat, where nothing lines up and a phone fits 40 characters."""

import re
import textwrap
from collections.abc import Iterable, Sequence

from scorekeeper.exporting import Extras
from scorekeeper.game.game import Game
from scorekeeper.language import tr, translated
from scorekeeper.report import sheet
from scorekeeper.report.blank import blank_lines, notes
from scorekeeper.report.layout import layout
from scorekeeper.rummy.rules import Rules
from scorekeeper.wording import day_text

WIDTH = 40
# A line never breaks beside a number, which keeps dates, `game 3` and `45 points` whole.
_TIE = re.compile(r"(?<=\w) (?=-?\d)|(?<=\d) (?=\w)|(?<=\d,) (?=\d{4})")


def games(games: Iterable[Game], extras: Extras) -> bytes:
    return "\n".join(map(_game, games)).encode()


def blank(rules: Rules, players: Sequence[str]) -> bytes:
    """There is nothing to fill in, so this is the rules card."""
    contracts = [
        tr("Deal {number}: {contract}", number=line.deal, contract=line.text)
        if line.deal
        else line.text
        for line in blank_lines(rules)[: len(rules.deals)]
        if line.text
    ]
    return render([translated(rules.title), *contracts, "", *notes(rules)]).encode()


def _game(game: Game) -> str:
    day = day_text(game.date) if game.date else ""
    about = " · ".join(filter(None, [translated(game.rules.title), layout(game).aim, day]))
    started = game.has_places or game.open.hands
    places = [line for _, line in sheet.places(game)] if started else [", ".join(game.players)]
    return render([*filter(None, [game.title]), about, *places, sheet.outcome(game)])


def render(lines: Iterable[str]) -> str:
    tied = (_TIE.sub("\0", line) for line in lines)
    wrapped = (textwrap.fill(line, WIDTH, break_on_hyphens=False) for line in tied)
    return "".join(f"{line}\n" for line in wrapped).replace("\0", " ")
