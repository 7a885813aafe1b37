"""Reading answers as people write them: numbers, choices, contracts and cards."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from scorekeeper.errors import InputError
from scorekeeper.rummy.cards import JOKER, RANK_NAMES, Deck
from scorekeeper.rummy.rules import MAX_TOTAL, WILD_VALUE, Limit, Rules
from scorekeeper.rummy.scheme import MAX_DEALS, MAX_POINTS, MAX_TARGET
from scorekeeper.wording import did_you_mean, quoted

ANY = ("any", "unlimited", "no limit", "y", "yes")
_NONE = r"no(?:ne|thing| \w+)?|n|any|never|unlimited"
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
_NICKNAMES = {
    **dict.fromkeys(("face", "picture", "court"), ("J", "Q", "K")),
    "t": ("10",),
    "deuce": ("2",),
    WILD_VALUE: (WILD_VALUE,),
}
_FILLERS = r"\b(?:and|are|is|each|worth|scores?|counts?|points?|pts|cards?|only|the|all)\b|[=:&]"
_OWN_NUMBER = "#"

# For `_one_of`: each value, and the starts of the words that mean it.
_WINNERS = {"lowest": "low|least|fewest", "highest": "high|most", "last-left": "last|knock|out at"}
_LADDER_WINNERS = {"first-to-finish": "first|finish", "out-on-last": "out", "lowest": "low"}
_HANDS = {"self": "self|own|each", "winner": "winner", "both": "both"}
_TIES = {"shared": "share", "play-on": "play|another|extra", "most-deals-won": "most|won"}


def refusal(message: str) -> InputError:
    return InputError("bad-rules", message)


def number(word: str, lowest: int, highest: int) -> int:
    value = int(word) if re.fullmatch(r"[-+]?[0-9]{1,9}", word) else _NUMBERS.get(word.lower())
    if value is None or not lowest <= value <= highest:
        raise refusal(f"{quoted(word)} is not a number from {lowest} to {highest}.")
    return value


def words_of(line: str) -> list[str]:
    return re.sub(f"{_FILLERS}|[,;]", " ", line.lower()).split()


def limit(word: str) -> Limit:
    return "any" if word.lower() in ANY else number(word, 0, 60)


def total(word: str) -> int:
    return number(word, -MAX_TOTAL, MAX_TOTAL)


def target(line: str, most: int = MAX_TARGET) -> int | None:
    """A number as people write it, where "over 150" is 151, or none."""
    text = re.sub(r"(?<=[0-9]),(?=[0-9]{3})|\b(?:to|at|points?|deals?)\b", "", line.lower()).strip()
    if re.fullmatch(_NONE, text):
        return None
    text, over = re.subn(r"^(?:over|above|more than) ", "", text)
    return number(text.strip(), 1 - over, most - over) + over


def deal_count(line: str) -> int | None:
    return target(line, MAX_DEALS)


def resets(line: str) -> dict[int, int]:
    if re.fullmatch(_NONE, line.lower()):
        return {}
    found = {}
    for part in re.split(r"[,;]|\band\b", line.lower()):
        said = re.fullmatch(r" *(-?[0-9]+)(?: *(?:to|becomes|=|->) *| +)(-?[0-9]+|half) *", part)
        if not said:
            raise refusal("Type each total and what it becomes, as in 100 to 50, 200 to 100.")
        found[total(said[1])] = total(said[1]) // 2 if said[2] == "half" else total(said[2])
    return found


def _one_of(patterns: Mapping[str, str], line: str, advice: str) -> Any:
    found = [key for key, words in patterns.items() if re.search(rf"(?i)\b(?:{words})", line)]
    if len(found) != 1:
        raise refusal(f"{quoted(line)} is not {advice}.")
    return found[0]


def winner(line: str) -> Any:
    return _one_of(_WINNERS, line, "lowest, highest or last left")


def ladder_winner(line: str) -> Any:
    return _one_of(_LADDER_WINNERS, line, "first to finish, out on the last, or lowest")


def hands_to(line: str) -> Any:
    return _one_of(_HANDS, line, "own, winner or both")


def ties(line: str) -> Any:
    return _one_of(_TIES, line, "shared, play on or most deals won")


def late_start(line: str, rules: Rules) -> Any:
    if re.fullmatch(r"(?i)[-+]?[0-9]+|zero", line):
        return total(line)
    worst = "high" if rules.scheme.order.sign > 0 else "low"
    starts = {"worst": f"worst|{worst}", "average": "av|mean"}
    return _one_of(starts, line, "worst, average or a number")


def ace(line: str) -> str:
    said = "-".join(line.lower().split())
    if re.search("wrap|corner", said):
        return "wraps"
    if said in ("either", "both", "low-or-high", "high-or-low"):
        return "low-or-high"
    if said not in ("low", "high"):
        raise refusal(f"{quoted(line)} is not low, high, either or wraps.")
    return said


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


def cards(line: str, deck: Deck) -> list[str]:
    """As a rules file names them."""
    return list(dict.fromkeys(name for word in _card_words(line) for name in _cards(word, deck)))


def _card_words(line: str) -> list[str]:
    line = re.sub(r"(?<=\w) *(?:[-–—]|\bto\b|\bthrough\b) *(?=\w)", "-", line.lower())
    return words_of(re.sub(r"\b(red|black|blue|green|yellow)[ -]", r"\1_", line))


def _cards(word: str, deck: Deck) -> tuple[str, ...]:
    colour, _, word = word.rpartition("_")
    names, *end = (_rank(each, deck) for each in word.split("-", 1))
    if end:
        order = [deck.labels[rank] for rank in deck.ranks]
        order += ["A"] * ("A" in order)  # it starts a range low, and ends one high
        onwards = order[order.index(names[-1]) :] if names[-1] in order else []
        last = end[0][-1]
        names = tuple(onwards[: onwards.index(last) + 1] if last in onwards else ())
    names = tuple(f"{colour}-{name}" for name in names) if colour else names
    if not names or not set(names) <= {*deck.all_classes, WILD_VALUE}:
        examples = "1-9, skips or red 12" if deck.is_numbered else "3-9, 10-K or red aces"
        raise refusal(f"{quoted(word)} names no cards. Type them as {examples}.")
    return names


def _spellings(deck: Deck) -> dict[str, tuple[str, ...]]:
    return {
        **_NICKNAMES,
        **dict.fromkeys(("joker", "jk", "w"), (deck.names[JOKER],)),
        **{name.lower(): (name,) for name in deck.classes},
        **{deck.names[deck.rank_of(name)]: (name,) for name in deck.classes},
    }


def _rank(word: str, deck: Deck) -> tuple[str, ...]:
    spellings = _spellings(deck)
    for stem in (word, word.removesuffix("'s"), word.removesuffix("s"), word.removesuffix("es")):
        if stem in spellings:
            return spellings[stem]
    raise refusal(f"{quoted(word)} is not a card.{did_you_mean(word, deck.names.values())}")


def values(line: str, deck: Deck) -> dict[str, int]:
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
            if is_points and (word not in _spellings(deck) or 1 < at == len(words)) and group[1:]:
                found |= _valued(group, deck)
                group = []
    if group or not found:
        raise refusal("Type the cards and then their points, as in 3-9 5, or jokers 50.")
    return found


def _valued(words: list[str], deck: Deck) -> dict[str, int]:
    names = [name for word in words[:-1] for name in _cards(word, deck)]
    if len(words) > 2 and len(words) % 2 == 0 and all(map(str.isdigit, words[1:-1:2])):
        pairs = [words[at : at + 2] for at in range(0, len(words), 2)]
        if len(set(names)) == len(names):
            each, together = ", ".join(map(" ".join, pairs)), ", ".join(words[:-2])
            raise refusal(
                f"That has two meanings. Type {each} or {together}, {' '.join(words[-2:])}."
            )
        return {name: points for pair in pairs for name, points in _valued(pair, deck).items()}
    if words[-1] == _OWN_NUMBER:
        labels = {name: name.rpartition("-")[2] for name in names}
        return {
            n: number("1" if label == "A" else label, 1, 12 if deck.is_numbered else 10)
            for n, label in labels.items()
        }
    return dict.fromkeys(names, number(words[-1], 0, MAX_POINTS))
