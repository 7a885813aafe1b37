"""Finding the preset nearest to a family's game, by questions that anyone can answer."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec import Struct
from msgspec.structs import astuple, replace

from scorekeeper.cli.asking import ask, yes_or_no
from scorekeeper.cli.house.changes import run_length
from scorekeeper.cli.house.sayings import number
from scorekeeper.cli.house.topics import RUN_LENGTH
from scorekeeper.cli.play.listener import Listener
from scorekeeper.errors import InputError
from scorekeeper.rulebook.book import Rulebook
from scorekeeper.rulebook.phrases import moving_wilds
from scorekeeper.rulebook.playable import contradiction
from scorekeeper.rummy.rules import MAX_DEALS, Rules

_COUNT = partial(number, lowest=1, highest=MAX_DEALS)
_TRAITS: tuple[tuple[str, Callable[[str], int], Callable[[Rules], int]], ...] = (
    ("Do you all play the same contract in a deal?", yes_or_no, lambda rules: not rules.ladder),
    ("Do cards left in hand score points?", yes_or_no, lambda rules: rules.count_hands),
    ("Does the wild card change each deal?", yes_or_no, moving_wilds),
    (RUN_LENGTH.question, _COUNT, lambda rules: rules.runs.shortest),
    ("How many deals in a game?", _COUNT, lambda rules: len(rules.deals)),
)


def nearest_preset(listener: Listener, presets: list[Rulebook]) -> Rulebook:
    """Each question is asked only if the presets that are left differ in it."""
    plainest, answers = presets[0].rules, {}
    for question, read, trait in _TRAITS:
        if len({trait(book.rules) for book in presets}) > 1:
            hint = f"{'y or n' if read is yes_or_no else 'A number'} · Enter if you are not sure"
            answers[question] = answer = ask(
                listener, question, hint, partial(_unless_empty, read), back=True
            )
            if answer is not None:
                gaps = [abs(trait(book.rules) - answer) for book in presets]
                presets = [
                    book for book, gap in zip(presets, gaps, strict=True) if gap == min(gaps)
                ]
    book = min(presets, key=lambda book: _differences(book.rules, plainest))
    with suppress(InputError):
        rules = run_length(book.rules, str(answers.get(RUN_LENGTH.question)))
        return book if contradiction(rules) else replace(book, rules=rules)
    return book


def _unless_empty(read: Callable[[str], int], line: str) -> int | None:
    return read(line) if line else None


def _differences(own: object, other: object) -> int:
    if isinstance(own, Struct) and isinstance(other, Struct):
        return sum(map(_differences, astuple(own), astuple(other)))
    if isinstance(own, dict) and isinstance(other, dict):
        return sum(own.get(key) != other.get(key) for key in own | other)
    return own != other
