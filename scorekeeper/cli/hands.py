"""Telling the names from the hands in `ben K Q 5` and `ana=out ben=K Q 5`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.cli.words import argument
from scorekeeper.errors import InputError
from scorekeeper.game.names import MAX_NAME, exact_matches, find, matches
from scorekeeper.wording import quoted

_MAX_LINE = 5000
_REACH = 3 * MAX_NAME  # a name may be typed in a longer Unicode form than it is stored in


class _Label(NamedTuple):
    start: int
    name: str
    end: int


def split_hands(
    words: Sequence[str], names: Sequence[str], asked: int | None = None
) -> dict[int, str]:
    """Each seat, with the text of its hand. If a seat was `asked`, the first hand has no name."""
    text = " ".join(" ".join(words).split())
    if len(text) > _MAX_LINE:
        raise InputError("text-too-long", "That is too long to be a deal's hands.")
    labels = [_first_label(words, text, names) if asked is None else _Label(0, names[asked], 0)]
    for word in re.finditer(r"(?<=[ ,;])[^ ,;]", text):
        if word.start() >= labels[-1].end and (label := _label_at(text, word.start(), names)):
            labels.append(label)
    hands: dict[int, str] = {}
    for label, end in zip(labels, [*(later.start for later in labels[1:]), None], strict=True):
        seat, hand = find(label.name, names), text[label.end : end].strip(" ,;")
        name = argument(names[seat])
        if not hand:
            raise InputError(
                "no-hand",
                f"{names[seat]}'s hand is missing. Type {name}=out, {name}=35 or {name}=kq5.",
            )
        if seat in hands:
            raise InputError(
                "duplicate-player", f"{names[seat]} is named twice. Give one hand each."
            )
        hands[seat] = hand
    return hands


def split_name(words: Sequence[str], names: Sequence[str]) -> tuple[int, str]:
    """The seat that a line starts with, and the rest of the line."""
    text = " ".join(" ".join(words).split())
    label = _first_label(words, text, names)
    return find(label.name, names), text[label.end :].strip()


def starts_with_label(text: str, names: Sequence[str]) -> bool:
    """Does `text` open with `NAME=`?"""
    return _label_at(text, 0, names) is not None


def whole_names_starting(text: str, names: Sequence[str]) -> list[str]:
    """The openings of `text` that are a player's whole name, shortest first."""
    ends = [word.end() for word in re.finditer(r"\S+", text[:_REACH])]
    openings = (text[:end] for end in ends)
    return [o for o in openings if exact_matches(o, names) or exact_matches(o.rstrip(":,"), names)]


def _first_label(words: Sequence[str], text: str, names: Sequence[str]) -> _Label:
    label = _label_at(text, 0, names)
    whole = whole_names_starting(text, names)
    if label and (not whole or label.end > len(whole[-1])):
        return label
    if len(whole) > 1 and whole[-1] != words[0].strip():
        short, long = whole[0], whole[-1]
        raise InputError(
            "ambiguous-player",
            f"{quoted(text)} could start with {short} or with {long}. Put = after the name: "
            f"{argument(short)}=… or {argument(long)}=….",
        )
    name = whole[-1] if whole else text.partition(" ")[0]
    # A quoted prefix, such as "mary a", is one name.
    if not whole and words and matches(words[0], names):
        name = " ".join(words[0].split())
    return _Label(0, name, len(name))


def _label_at(text: str, start: int, names: Sequence[str]) -> _Label | None:
    """The `NAME=` that begins here, if one does. A whole name may itself hold an equals sign."""
    signs = [start + sign.start() for sign in re.finditer("=", text[start : start + _REACH])]
    labels = [_Label(start, text[start:sign].strip(), sign + 1) for sign in signs]
    for label in reversed(labels):
        if exact_matches(label.name, names):
            return label
    if labels and (re.fullmatch(r"[^ ,;]+", labels[0].name) or matches(labels[0].name, names)):
        return labels[0]
    return None
