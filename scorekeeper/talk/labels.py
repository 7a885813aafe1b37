"""The strict form of a line, `ben K Q 5` or `ana=out ben=K Q 5`: where each name and hand is."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.errors import InputError
from scorekeeper.game.names import MAX_NAME, exact_matches, find, matches
from scorekeeper.language import tr
from scorekeeper.rummy.cards import STANDARD, Deck
from scorekeeper.rummy.notation import reads_as_cards
from scorekeeper.talk.phrasing import names_first
from scorekeeper.talk.quoting import argument
from scorekeeper.wording import quoted

MAX_LINE = 5000
_REACH = 3 * MAX_NAME  # a name may be typed in a longer Unicode form than it is stored in


class _Label(NamedTuple):
    start: int
    name: str
    end: int


def split_hands(
    words: Sequence[str], names: Sequence[str], asked: int | None = None, deck: Deck = STANDARD
) -> dict[int, str]:
    """Each seat, with the text of its hand. If a seat was `asked`, the first hand has no name."""
    text = " ".join(" ".join(words).split())
    if len(text) > MAX_LINE:
        raise InputError("text-too-long", tr("That is too long to be a deal's hands."))
    labels = [
        _first_label(words, text, names, deck) if asked is None else _Label(0, names[asked], 0)
    ]
    for word in re.finditer(r"(?<=[ ,;])[^ ,;]", text):
        if word.start() >= labels[-1].end and (label := label_at(text, word.start(), names, deck)):
            labels.append(label)
    hands: dict[int, str] = {}
    for label, end in zip(labels, [*(after.start for after in labels[1:]), None], strict=True):
        seat, hand = find(label.name, names), text[label.end : end].strip(" ,;")
        name = argument(names[seat])
        if not hand:
            cards = deck.example_keys
            raise InputError(
                "no-hand",
                tr(
                    "{name}'s hand is missing. Type {typed}=out, {typed}=35 or {typed}={cards}.",
                    name=names[seat],
                    typed=name,
                    cards=cards,
                ),
            )
        if seat in hands:
            raise InputError(
                "duplicate-player",
                tr("{name} is named twice. Give one hand each.", name=names[seat]),
            )
        hands[seat] = hand
    return hands


def split_name(words: Sequence[str], names: Sequence[str]) -> tuple[int, str]:
    """The seat that a line starts with, and the rest of the line."""
    words = names_first(words, names, has_points=False)
    text = " ".join(" ".join(words).split())
    label = _first_label(words, text, names, STANDARD)
    return find(label.name, names), text[label.end :].strip()


def whole_names_starting(text: str, names: Sequence[str]) -> list[str]:
    """The openings of `text` that are a player's whole name, shortest first."""
    ends = [word.end() for word in re.finditer(r"\S+", text[:_REACH])]
    openings = (text[:end] for end in ends)
    return [o for o in openings if exact_matches(o, names) or exact_matches(o.rstrip(":,"), names)]


def _first_label(words: Sequence[str], text: str, names: Sequence[str], deck: Deck) -> _Label:
    label = label_at(text, 0, names, deck)
    whole = whole_names_starting(text, names)
    if label and (not whole or label.end > len(whole[-1])):
        return label
    if len(whole) > 1 and whole[-1] != words[0].strip():
        short, long = whole[0], whole[-1]
        raise InputError(
            "ambiguous-player",
            tr(
                "{text} could start with {short} or with {long}. Put = after the name: "
                "{one}=… or {other}=….",
                text=quoted(text),
                short=short,
                long=long,
                one=argument(short),
                other=argument(long),
            ),
        )
    name = whole[-1] if whole else text.partition(" ")[0]
    # A quoted prefix, such as "mary a", is one name.
    if not whole and words and matches(words[0], names):
        name = " ".join(words[0].split())
    return _Label(0, name, len(name))


def label_at(text: str, start: int, names: Sequence[str], deck: Deck) -> _Label | None:
    """The `NAME=` that begins here, if one does. A whole name may itself hold an equals sign."""
    signs = [start + sign.start() for sign in re.finditer("=", text[start : start + _REACH])]
    labels = [_Label(start, text[start:sign].strip(), sign + 1) for sign in signs]
    for label in reversed(labels):
        if exact_matches(label.name, names):
            return label
    if not labels or is_declared(name := labels[0].name, names, deck):
        return None
    return labels[0] if re.fullmatch(r"[^ ,;]+", name) or matches(name, names) else None


def is_declared(word: str, names: Sequence[str], deck: Deck) -> bool:
    """Before an equals sign, is it a wild card, as in `jk=5h`, and not somebody's name?"""
    return reads_as_cards(word, deck) and not matches(word, names)
