"""Before the first hand: which game, or who is playing and under which rules."""

import datetime as dt
from collections.abc import Callable, Sequence
from typing import TypeVar

from scorekeeper.cli.play.listener import Listener
from scorekeeper.cli.play.turn import QUIT, split_words
from scorekeeper.cli.reply import Reply
from scorekeeper.cli.views.game import start_reply, switch_reply
from scorekeeper.errors import InputError
from scorekeeper.game.names import split_names
from scorekeeper.game.setup import Choices, seat_players
from scorekeeper.keeper import Keeper, Switch, usual_rules
from scorekeeper.rulebook.loader import load_rules, preset_names
from scorekeeper.wording import listing

_Answer = TypeVar("_Answer")


def resume(keeper: Keeper, listener: Listener, game: int | None) -> Reply | None:
    """The game under way, unless there is none or the table wants another."""
    sheet = keeper.sheet_if_any(game)
    if sheet is None or (sheet.over and game is None):
        return None
    day = sheet.game.last_played.astimezone().date()
    if listener.interactive and game is None and day != dt.date.today():
        hint = (
            f"Game {sheet.id} ({listing(sheet.named(sheet.present))}) was last played on {day}, "
            f"and is at deal {sheet.next.number}. Enter carries on; n keeps it and starts another."
        )
        if not _ask(listener, "Carry on?", hint, _yes_or_no):
            return None
    return switch_reply(Switch(sheet, None))


def start(
    keeper: Keeper,
    listener: Listener,
    names: Sequence[str] | None,
    choices: Choices,
    cut: str | None,
    again: bool,
) -> Reply:
    if not names and not again:
        last = keeper.last_game()
        regulars = last.named(last.present) if last else []
        hint = f"Enter for {listing(regulars)}." if last else "Names in order of play: Ana Ben Cy"
        names = _ask(
            listener, "Who is playing?", hint, lambda line: _players(line, regulars), regulars
        )
        if choices.rules is None:
            usual = last.rules if last else usual_rules()
            hint = f"Enter for {usual.name}. Or a file, or: {', '.join(preset_names())}."
            rules = _ask(
                listener,
                "Which rules?",
                hint,
                lambda line: load_rules(line.strip("\"'")) if line else usual,
                preset_names(),
            )
            choices = choices._replace(rules=rules)
    return start_reply(keeper.new(names or [], choices, cut, again))


def _ask(
    listener: Listener,
    question: str,
    hint: str,
    read: Callable[[str], _Answer],
    offers: Sequence[str] = (),
) -> _Answer:
    while True:
        line = listener.question(question, hint, offers)
        if line.lower() == QUIT:
            raise EOFError
        try:
            return read(line)
        except InputError as error:
            listener.refuse(error, line)


def _players(line: str, regulars: list[str]) -> Sequence[str]:
    words = [line] if "," in line and '"' not in line else split_words(line)
    return seat_players(split_names(words) if line else regulars)


def _yes_or_no(line: str) -> bool:
    if line.lower() not in ("", "y", "yes", "n", "no"):
        raise InputError("usage", "Type y or n.")
    return not line.lower().startswith("n")
