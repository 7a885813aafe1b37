"""Before the first hand: which game, or who is playing and under which rules."""

import datetime as dt
from collections.abc import Callable, Sequence
from typing import TypeVar

from scorekeeper.cli.play.listener import Listener
from scorekeeper.cli.play.turn import QUIT
from scorekeeper.cli.session import Session
from scorekeeper.cli.words import split_names, split_words
from scorekeeper.errors import InputError
from scorekeeper.game.course import Game
from scorekeeper.game.setup import Choices, seat_players
from scorekeeper.rulebook.loader import preset_names
from scorekeeper.wording import listing

_Answer = TypeVar("_Answer")


def game_to_resume(session: Session, listener: Listener, game_id: int | None) -> Game | None:
    """The game under way, unless there is none or the players want another."""
    game = session.game_if_any(game_id)
    if game is None or (game.over and game_id is None):
        return None
    day = game.record.last_played.astimezone().date()
    if listener.interactive and game_id is None and day != dt.date.today():
        hint = (
            f"Game {game.id} ({listing(game.named(game.present))}) was last played on {day}, "
            f"and is at deal {game.open.number}. Enter carries on; n keeps it and starts another."
        )
        if not _ask(listener, "Carry on?", hint, _yes_or_no):
            return None
    return game


def ask_who_and_how(
    session: Session, listener: Listener, choices: Choices
) -> tuple[list[str], Choices]:
    last = session.last_game()
    regulars = last.named(last.present) if last else []
    hint = f"Enter for {listing(regulars)}." if last else "Names in order of play: Ana Ben Cy"
    names = _ask(listener, "Who is playing?", hint, lambda line: _players(line, regulars), regulars)
    if choices.rules:
        return names, choices
    usual = last.rules if last else session.keeper.rulebooks.usual().rules
    rules = _ask(
        listener,
        "Which rules?",
        f"Enter for {usual.name}. Or a file, or: {', '.join(preset_names())}.",
        lambda line: session.rules(line.strip("\"'")) if line else usual,
        preset_names(),
    )
    return names, choices._replace(rules=rules)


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


def _players(line: str, regulars: list[str]) -> list[str]:
    words = [line] if "," in line and '"' not in line else split_words(line)
    return list(seat_players(split_names(words) if line else regulars))


def _yes_or_no(line: str) -> bool:
    if line.lower() not in ("", "y", "yes", "n", "no"):
        raise InputError("usage", "Type y or n.")
    return not line.lower().startswith("n")
