"""A hand as it is said aloud, turned into the notation. All text here is in lower case."""

import re

from scorekeeper.errors import InputError
from scorekeeper.language import tr
from scorekeeper.rummy.cards import RANK_NAMES
from scorekeeper.wording import quoted

_KNOCKING = ("knock", "knocks", "knocked")
VERBS = ("has", "have", "had", "got", "gets", "scored", "scores", "with", *_KNOCKING)
_TEENS = "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SMALL = {word: n for n, word in enumerate(["zero", "one", *RANK_NAMES[2:11], *_TEENS.split()])}
_ROUND = {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_SCALES = {"thousand": 1000, "hundred": 100}
_NICKNAMES = {"deuce": "two", "trey": "three"}
# Every word that this knows, so that none of them is taken for a name.
WORDS = {*VERBS, *_SMALL, *_ROUND, *_SCALES, *_NICKNAMES, "deuces", "treys", "minus", "an", "pair"}

_OPENING = re.compile(rf"(?:i(?:['’]ve)? )?(?:(?:{'|'.join(VERBS)}) )+|i['’]ve ")
_OUT = re.compile(r"(?:i['’]?m |i am |i went |i['’]ve gone |is |went |has gone )?out")
_CARD_WORD = rf"(?:{'|'.join(RANK_NAMES)})\b"
_SPOKEN = r"\ban |(?:and|&) a (?!and |& )\S|\ba pair "
_KEYS = r"(?:(?:10|[2-9tjqkaw])[cdhs♣♦♥♠]?)+"


def means_out(text: str) -> bool:
    return bool(_OUT.fullmatch(text))


def without_opening(text: str, has_aces: bool = True) -> str:
    """`has a 5` is `five`, and `I got 35` is `35`."""
    opening = _OPENING.match(text)
    if opening and not has_aces:
        return text[opening.end() :]
    return without_articles(text[opening.end() :], in_a_sentence=True) if opening else text


def without_articles(text: str, in_a_sentence: bool = False) -> str:
    """`a` is also the ace, so it goes only where it is surely the article."""
    text = re.sub(r"\b(deuce|trey)(?=s?\b)", lambda name: _NICKNAMES[name[1]], text)
    in_a_sentence = in_a_sentence or bool(re.search(_SPOKEN, text))

    def card_alone(found: re.Match[str]) -> str:
        article, card = found.groups()
        before, after = text[: found.start()].split(), text[found.end() :]
        # As a word it stays a card, where a lone number would be points.
        named = RANK_NAMES[int(card)] if re.fullmatch("10|[2-9]", card) else card
        if before[-1:] in (["and"], ["&"]):
            return named
        if article == "an":  # before anything else, it is the start of a name
            return named if re.match("(?:ace|eight|8|a)[cdhs]?$", card) else found[0]
        if re.match(_CARD_WORD, card):
            typed_as_keys = before and re.fullmatch(_KEYS, before[-1]) and not in_a_sentence
            return found[0] if typed_as_keys else card
        if not in_a_sentence:
            return found[0]
        if card.isalpha() and not re.fullmatch(_KEYS, card):
            return card  # any other word, which has to speak for itself
        if named != card and re.match(r"$|,| (?:and|&|an?|of) ", after):
            return named
        raise InputError(
            "ambiguous-hand",
            tr(
                "In {text}, a could be an ace. Type {ace} if it is, or {other} if not.",
                text=quoted(text),
                ace=quoted(f"ace {card}"),
                other=quoted(f"one {named}" if named != card else card),
            ),
        )

    return re.sub(
        r"(?<![^ ,])(an?) (?!(?:and|&|of|pair|hundred|thousand)(?: |$))(\w+)", card_alone, text
    )


def number_in(text: str) -> int | None:
    """`forty five` or `a hundred and ten`, if that is all that `text` says."""
    words = re.split(r" |(?<=ty)-(?=[a-z])", re.sub(r"^a (?=hundred|thousand)", "one ", text))
    if words[:1] == ["minus"]:
        rest = " ".join(words[1:])
        size = int(rest) if re.fullmatch("[0-9]{1,9}", rest) else _number(words[1:])
        return None if size is None else -size
    return _number(words)


def _number(words: list[str]) -> int | None:
    for name, scale in _SCALES.items():
        if name in words:
            at = words.index(name)
            rest = words[at + 1 + (words[at + 1 : at + 2] == ["and"]) :]
            count, more = _number(words[:at]) if at else 1, _number(rest) if rest else 0
            return None if count is None or more is None or more >= scale else count * scale + more
    match words:
        case [word]:
            return _SMALL.get(word, _ROUND.get(word))
        case [tens, unit] if tens in _ROUND and 0 < _SMALL.get(unit, 0) < 10:
            return _ROUND[tens] + _SMALL[unit]
    return None
