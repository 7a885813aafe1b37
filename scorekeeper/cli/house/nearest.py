"""A few questions that lead to the preset most like a family's game."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import astuple

from scorekeeper.cli.asking import Asker, ask, yes_or_no
from scorekeeper.cli.house import answers
from scorekeeper.cli.house.topics import LENGTH, RUN_LENGTH, TARGET, WINNER, Point
from scorekeeper.errors import InputError
from scorekeeper.rulebook.book import Rulebook
from scorekeeper.rulebook.explain import has_contracts
from scorekeeper.rulebook.loader import PLAIN_PRESET, load_preset
from scorekeeper.rulebook.phrases import moving_wilds
from scorekeeper.rulebook.playable import contradiction
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.scheme import MAX_DEALS

_NO_CONTRACTS = "none"


class _Trait(NamedTuple):
    """The answer is put into the rules as it would be at `point`."""

    question: str
    of: Callable[[Rules], Any]
    read: Callable[[str], Any] = yes_or_no
    hint: str = "y or n"
    point: Point | None = None


def _same_contract(line: str) -> bool | str:
    return _NO_CONTRACTS if re.match("(?i)none|no contract|neither", line) else yes_or_no(line)


_COUNT = partial(answers.number, lowest=1, highest=MAX_DEALS)
_FIRST = _Trait(
    "Do you all play the same contract in a deal?",
    lambda rules: not rules.scheme.advance.own_contracts,
    _same_contract,
    f"y or n · {_NO_CONTRACTS} if your game has no contracts",
)
_WITH_CONTRACTS: tuple[_Trait, ...] = (
    _Trait("Do cards left in hand score points?", lambda rules: rules.scheme.entry.points),
    _Trait("Does the wild card change each deal?", moving_wilds),
    _Trait(RUN_LENGTH.question, lambda rules: rules.runs.shortest, _COUNT, "A number", RUN_LENGTH),
    _Trait(LENGTH.question, lambda rules: len(rules.deals), _COUNT, "A number"),
)
_WITHOUT: tuple[_Trait, ...] = (
    _Trait(WINNER.question, lambda rules: rules.winner, answers.winner, WINNER.examples, WINNER),
    _Trait("Does a deal's winner score the other hands?", lambda r: r.scheme.tally.transfers),
    _Trait("Would you type hands as cards?", lambda rules: rules.scheme.entry.cards),
    _Trait(
        "What total do you play to?", lambda r: r.target, answers.target, TARGET.examples, TARGET
    ),
    _Trait(
        LENGTH.question, lambda r: r.scheme.end.length, answers.deal_count, LENGTH.examples, LENGTH
    ),
    _Trait("Do you make sets and runs?", lambda rules: rules.scheme.entry.melds),
    _Trait("Are there bonuses at the end?", lambda r: any(b.at_end for b in r.bonuses.values())),
)


def nearest_preset(asker: Asker, presets: list[Rulebook]) -> Rulebook:
    """Each question is asked only if the presets that are left differ in it."""
    first, line = _answer(asker, _FIRST)
    if first == _NO_CONTRACTS:
        traits, plainest = _WITHOUT, load_preset(PLAIN_PRESET).rules
        presets = [book for book in presets if not has_contracts(book.rules)]
    else:
        traits, plainest = _WITH_CONTRACTS, presets[0].rules
        rummy = [b for b in presets if b.rules.scheme.has_one_out]
        presets = _closest(rummy, _FIRST, first) if line else rummy
    lines = []
    for trait in traits:
        if len({trait.of(book.rules) for book in presets}) > 1:
            answer, line = _answer(asker, trait)
            presets = _closest(presets, trait, answer) if line else presets
            lines += [(trait.point, line)] if trait.point and line else []
    book = min(presets, key=lambda book: _differences(book.rules, plainest))
    for point, line in lines:
        with suppress(InputError):
            rules = point.change(book.rules, line)
            book = book if contradiction(rules) else book.adapted(rules)
    return book


def _answer(asker: Asker, trait: _Trait) -> tuple[Any, str]:
    def read(line: str) -> tuple[Any, str]:
        return trait.read(line) if line else None, line

    return ask(asker, trait.question, f"{trait.hint} · Enter if you are not sure", read, back=True)


def _closest(presets: list[Rulebook], trait: _Trait, answer: Any) -> list[Rulebook]:
    """A plain sheet is nearer than another game that ends somewhere else."""

    def gap(book: Rulebook) -> tuple[int, int]:
        own = trait.of(book.rules)
        is_plain = trait.point in (TARGET, LENGTH) and not book.source
        if own == answer:
            return 0, 0
        return 1 if is_plain else 2, 0 if isinstance(own, str) else abs((own or 0) - (answer or 0))

    least = min(map(gap, presets))
    return [book for book in presets if gap(book) == least]


def _differences(own: object, other: object) -> int:
    if isinstance(own, Struct) and isinstance(other, Struct):
        return sum(map(_differences, astuple(own), astuple(other)))
    if isinstance(own, dict) and isinstance(other, dict):
        return sum(own.get(key) != other.get(key) for key in own | other)
    return own != other
