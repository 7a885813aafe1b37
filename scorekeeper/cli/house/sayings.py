"""Reading the parts of a game as people write them: `344`, `red aces`, `3-9 5`."""

import re
from collections.abc import Iterator
from typing import Any

from scorekeeper.errors import InputError
from scorekeeper.rummy.cards import CARD_CLASSES, PLAIN_CLASSES, RANK_LABELS, RANK_NAMES
from scorekeeper.rummy.rules import WILD_VALUE, Rules
from scorekeeper.wording import did_you_mean, quoted

_NUMBERS = {name: rank for rank, name in enumerate(RANK_NAMES[:11]) if rank > 1} | {
    "one": 1,
    "a": 1,
    "an": 1,
    "eleven": 11,
    "twelve": 12,
    "thirteen": 13,
    **dict.fromkeys(("no", "none", "n", "zero"), 0),
}
_KINDS = {
    **dict.fromkeys(("set", "book", "group", "trio", "three", "triple"), "sets"),
    **dict.fromkeys(("run", "sequence", "straight", "four"), "runs"),
    "pair": "sets",
    "flush": "flushes",
}
_CARDS = {
    **{label.lower(): (label,) for label in PLAIN_CLASSES},
    **{name: (label,) for name, label in zip(RANK_NAMES[1:], RANK_LABELS[1:], strict=True)},
    **dict.fromkeys(("jk", "w"), ("joker",)),
    **dict.fromkeys(("face", "picture", "court"), ("J", "Q", "K")),
    "t": ("10",),
    "deuce": ("2",),
    WILD_VALUE: (WILD_VALUE,),
}
_FILLERS = r"\b(?:and|are|is|each|worth|scores?|counts?|points?|pts|cards?|only|the|all)\b|[=:&]"
_OWN_NUMBER = "#"


def refusal(message: str) -> InputError:
    return InputError("bad-rules", message)


def number(word: str, lowest: int, highest: int) -> int:
    value = int(word) if re.fullmatch(r"[-+]?[0-9]{1,9}", word) else _NUMBERS.get(word.lower())
    if value is None or not lowest <= value <= highest:
        raise refusal(f"{quoted(word)} is not a number from {lowest} to {highest}.")
    return value


def words_of(line: str) -> list[str]:
    return re.sub(f"{_FILLERS}|[,;]", " ", line.lower()).split()


def deals(line: str, rules: Rules) -> list[dict[str, Any]]:
    """The keys of one deal, or of several: `33 34 44`, or `2 sets; 2 runs`."""
    in_digits = re.fullmatch(r"[2-9]{2,}(?:[ ,]+[2-9]{2,})+", line)
    parts = re.split("[ ,]+" if in_digits else r"[;/]|\bthen\b", line.lower())
    return [_deal(part, rules) for part in parts if part.strip(" ,")] or [_deal(line, rules)]


def _deal(text: str, rules: Rules) -> dict[str, Any]:
    keys: dict[str, Any] = {"ending": "normal"}
    if dealt := re.search(r"(\w+) cards\b(?: each)?", text):
        keys["cards"], text = number(dealt[1], 1, 39), text.replace(dealt[0], " ")
    text, whole = re.subn(r"whole hand|(?:with )?no discard", " ", text)
    if whole:
        keys["ending"] = "whole-hand"
    melds = list(_melds(re.sub(r"\band\b|[,+&]", " ", text).strip(), rules))
    for kind, usual in (("sets", rules.sets.shortest), ("runs", rules.runs.shortest)):
        lengths = tuple(length for each, length in melds if each == kind)
        keys[kind] = len(lengths) if set(lengths) <= {usual} else lengths
    return keys | {"flushes": tuple(length for kind, length in melds if kind == "flushes")}


def _melds(text: str, rules: Rules) -> Iterator[tuple[str, int]]:
    if re.fullmatch(r"[2-9](?:[ -]*[2-9])+", text):
        lengths = map(int, re.findall("[2-9]", text))
        yield from (("sets" if length < 4 else "runs", length) for length in lengths)
        return
    meld = rf"(?:(\d+|\w+ ) *)??({'|'.join(_KINDS)})(?:e?s)?\b(?: of (\w+))? *"
    text = re.sub(
        rf"\b(three|four)(?= +(?:{'|'.join(_KINDS)}))", lambda m: str(_NUMBERS[m[1]]), text
    )
    if (rest := re.sub(meld, "", text).strip()) or not text:
        raise refusal(f"{quoted(rest)} is not a contract. Type it as 2 sets, a run of 7, or 344.")
    for count, word, length in re.findall(meld, text):
        kind = _KINDS[word]
        usual = rules.sets.shortest if kind == "sets" else rules.runs.shortest
        usual = {"pair": 2, "three": 3, "four": 4}.get(word, usual)
        each = kind, number(length, 2, 14) if length else usual
        yield from [each] * number(count.strip() or "1", 1, 6)


def cards(line: str) -> list[str]:
    """As a rules file names them."""
    return list(dict.fromkeys(name for word in _card_words(line) for name in _cards(word)))


def _card_words(line: str) -> list[str]:
    line = re.sub(r"(?<=\w) *(?:[-–—]|\bto\b|\bthrough\b) *(?=\w)", "-", line.lower())
    return words_of(re.sub(r"\b(red|black)[ -]", r"\1_", line))


def _cards(word: str) -> tuple[str, ...]:
    colour, _, word = word.rpartition("_")
    ends = [_rank(end) for end in word.split("-", 1)]
    names = ends[0]
    if len(ends) > 1:
        order = PLAIN_CLASSES[:-1] if ends[0] != ("A",) else RANK_LABELS[1:]
        first, last = (order.index(e[-1]) if e[-1] in order else -1 for e in ends)
        names = order[first : last + 1] if first >= 0 else ()
    names = tuple(f"{colour}-{name}" for name in names) if colour else names
    if not names or not set(names) <= {*CARD_CLASSES, WILD_VALUE}:
        raise refusal(f"{quoted(word)} names no cards. Type them as 3-9, 10-K or red aces.")
    return names


def _rank(word: str) -> tuple[str, ...]:
    for stem in (word, word.removesuffix("'s"), word.removesuffix("s"), word.removesuffix("es")):
        if stem in _CARDS:
            return _CARDS[stem]
    raise refusal(f"{quoted(word)} is not a card.{did_you_mean(word, RANK_NAMES)}")


def values(line: str) -> dict[str, int]:
    """`3-9 5, jokers 50`. A comma that parts cards from cards is only a pause."""
    line = re.sub(
        r"face value|(?:its|their) numbers?|face(?= *(?:[,;]|$))", _OWN_NUMBER, line.lower()
    )
    found: dict[str, int] = {}
    group: list[str] = []
    for phrase in re.split("[,;]", line):
        words = _card_words(phrase)
        for at, word in enumerate(words, 1):
            group.append(word)
            is_points = word == _OWN_NUMBER or re.fullmatch("-?[0-9]+", word)
            if is_points and (word not in _CARDS or 1 < at == len(words)) and group[1:]:
                found |= _valued(group)
                group = []
    if group or not found:
        raise refusal("Type the cards and then their points, as in 3-9 5, or jokers 50.")
    return found


def _valued(words: list[str]) -> dict[str, int]:
    names = [name for word in words[:-1] for name in _cards(word)]
    if len(words) > 2 and len(words) % 2 == 0 and all(map(str.isdigit, words[1:-1:2])):
        pairs = [words[at : at + 2] for at in range(0, len(words), 2)]
        if len(set(names)) == len(names):
            each, together = ", ".join(map(" ".join, pairs)), ", ".join(words[:-2])
            raise refusal(
                f"That has two meanings. Type {each} or {together}, {' '.join(words[-2:])}."
            )
        return {name: points for pair in pairs for name, points in _valued(pair).items()}
    if words[-1] == _OWN_NUMBER:
        labels = {name: name.rpartition("-")[2] for name in names}
        return {n: number("1" if label == "A" else label, 1, 10) for n, label in labels.items()}
    return dict.fromkeys(names, number(words[-1], 0, 9999))
