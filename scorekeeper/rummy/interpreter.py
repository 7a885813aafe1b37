"""A hand in the chosen language, turned into the notation: `un rey y dos cincos` is `k, 5 5`.

The rest is left as it was typed, so a second pass changes nothing. All text is in lower case.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.errors import InputError
from scorekeeper.language import tr
from scorekeeper.rummy.cards import JOKER, STANDARD, SUIT_SYMBOLS, Deck
from scorekeeper.rummy.vocabulary import (
    CARDS,
    NUMBERS,
    TALK,
    TRAPS,
    folded,
    index,
    is_english,
    own_word,
    table,
    words_for,
)
from scorekeeper.wording import quoted

_TOKEN = r"(.*?)(['’]?\w+|[♣♦♥♠🃏]|$)"
_RANK = "10|[2-9tjqka]"
_KEYS = rf"(?:(?:{_RANK}|w)[cdhs]?)+|🃏|[rbgy]?[0-9]+[rbgy]?"
_COUNTS = {"one": 1, "pair": 2, "trio": 3}
_LIKELY_COUNTS, _MOST_COUNTED = range(2, 5), 12
_LONGEST_PHRASE, _LONGEST_HAND = 4, 200  # in words

# The grammar is matched against a letter for each word: n a number, c a card, p its plural, k keys,
# u a count, s a suit or colour, o of, l a linker, & and, f a filler, and x anything else.
_KINDS = {"and": "&", "of": "o", "linker": "l", "filler": "f"} | dict.fromkeys(_COUNTS, "u")
_GROUP = (
    r"(?:(?P<count>u|n(?=l|p))l?(?:(?P<between>s)l?)?|(?P<before>s)l)?"
    r"(?P<card>[ncpk])(?:[ol]?(?P<suit>s)(?!l[nck]))?|."
)


class _Word(NamedTuple):
    gap: str  # what was typed before it
    typed: str
    meanings: tuple[str, ...] = ()  # none, unless it is the language's own

    @property
    def number(self) -> int | None:
        digits = (each for each in (*self.meanings, self.typed) if re.fullmatch("[0-9]{1,9}", each))
        return next(map(int, digits), 1 if "one" in self.meanings else None)


def as_notation(text: str, deck: Deck = STANDARD, or_points: bool = False) -> str:
    """Words with two meanings are refused."""
    if is_english():
        return text
    if len(re.findall(r"\w+", text)) > _LONGEST_HAND:
        raise InputError("text-too-long", tr("That is too long to be a deal's hands."))
    for sign in words_for("thousands") if or_points else ():
        grouped = rf"(?<![\w.,])[1-9][0-9]{{0,2}}(?:{re.escape(sign)}[0-9]{{3}})+(?![0-9])"
        text = re.sub(grouped, lambda number: re.sub(r"\D", "", number[0]), text)
    words = _with_numbers_joined(list(_words(" ".join(text.split()), deck)))
    _refuse_traps(words)
    if not any(word.meanings for word in words):
        return text
    return _Hand(words, deck, or_points).notation() or text


def meanings_of(word: str) -> set[str]:
    """What one word means in a hand, with any endings that it has."""
    words = () if is_english() else _words(word.lower(), None)
    return {meaning for each in words for meaning in each.meanings}


def is_known(word: str) -> bool:
    """Could it be in a hand, if only as part of a phrase?"""
    phrases = (phrase.split() for phrase in index(CARDS, NUMBERS, TALK) if " " in phrase)
    return bool(meanings_of(word)) or any(folded(word) in phrase for phrase in phrases)


def how_many(cards: str) -> InputError:
    return InputError(
        "unknown-card", tr('How many {cards}? Say so, as in "2 {cards}".', cards=cards)
    )


def _refuse_traps(words: list[_Word]) -> None:
    said = folded("".join(w.gap + w.typed for w in words if "filler" not in w.meanings))
    for trap, (one, other) in table(TRAPS).items():
        if f"{said} ".startswith(f"{folded(trap)} ") and " and " not in said:  # or it is English
            raise _two_meanings(trap, one, other)


def _two_meanings(text: str, one: str, other: str, *keys: str) -> InputError:
    fields = {"text": quoted(text), "one": quoted(one), "other": quoted(other)}
    message = tr("{text} has two meanings. Type {one} or {other}.", **fields)
    if keys:
        fields |= {"first": quoted(keys[0]), "second": quoted(keys[1])}
        message = tr("{text} could be {one} or {other}. Type {first} or {second}.", **fields)
    return InputError("ambiguous-card", message)


def _words(text: str, deck: Deck | None) -> Iterator[_Word]:
    """The longest phrase that is known comes first. With a `deck`, keys give up their suits."""
    tokens = [_Word(*token) for token in re.findall(_TOKEN, text) if any(token)]
    while tokens:
        for size in range(min(_LONGEST_PHRASE, len(tokens)), 0, -1):
            phrase = tokens[0].typed + "".join(each.gap + each.typed for each in tokens[1:size])
            if found := _looked_up(tokens[0].gap, phrase):
                break
        yield from found or (_with_suits_apart(tokens[0], deck) if deck else tokens[:1])
        del tokens[:size]


def _looked_up(gap: str, typed: str) -> list[_Word]:
    """A word, perhaps with an ending, or numbers run together: `dalawang`, `treintaycinco`."""
    known, numbers, word = index(CARDS, NUMBERS, TALK), index(NUMBERS), folded(typed)
    if word in known:
        return [_Word(gap, typed, known[word])]
    for cut in range(min(len(word) - 1, 30), 2, -1):
        if (stem := word[:cut]) in known:
            for end in range(cut, min(len(word), cut + 3) + 1):
                ending, rest = known.get(f"-{word[cut:end]}"), word[end:]
                if (ending or end == cut) and (not rest or (stem in numbers and rest in numbers)):
                    parts = (gap, stem, known[stem]), ("", word[cut:end], ending or ())
                    more = ("", rest, numbers.get(rest, ()))
                    return [_Word(*part) for part in (*parts, more) if part[1]]
    return []


def _with_suits_apart(word: _Word, deck: Deck) -> list[_Word]:
    """`7p8p` is four words, and `10ptos` two."""
    known, typed = index(CARDS, NUMBERS, TALK), folded(word.typed)
    if scored := re.fullmatch(r"([0-9]+)(\D+)", typed):
        if "points" in known.get(scored[2], ()):
            return [_Word(word.gap, scored[1]), _Word("", scored[2], known[scored[2]])]
        if scored[2] in ("pt", "pts"):
            return [word]
    if len(typed) < 2 or not re.match(f"{_RANK}|w", typed):
        return [word]
    suits = [folded(each) for name in STANDARD.suit_names.values() for each in words_for(name)]
    card = rf"({_RANK})({'|'.join(sorted(suits, key=len, reverse=True))})|(?:{_RANK}|w)[cdhs]?"
    found = list(re.finditer(card, typed))
    if deck.is_numbered or "jack" in typed or "".join(each[0] for each in found) != typed:
        return [word]
    words, start = [], 0
    for each in (each for each in found if each[2]):
        words += [_Word("", typed[start : each.end(1)]), _Word("", each[2], known[each[2]])]
        start = each.end()
    first, *others = words + [_Word("", typed[start:])] * bool(typed[start:]) or [word]
    return [first._replace(gap=word.gap), *others]


def _with_numbers_joined(words: list[_Word]) -> list[_Word]:
    joined: list[_Word] = []
    for word in words:
        tied = bool(joined) and bool({"and", "linker"} & set(joined[-1].meanings))
        first, *rest = [*joined[-1 - tied :], word]
        if rest and (total := _as_one_number(first, rest)):
            typed = first.typed + "".join(each.gap + each.typed for each in rest)
            joined[-1 - tied :] = [_Word(first.gap, typed, (str(total),))]
        else:
            joined.append(word)
    return joined


def _as_one_number(first: _Word, rest: list[_Word]) -> int | None:
    so_far, more = first.number, rest[-1].number
    if not (so_far and more and rest[-1].meanings):
        return None
    if {word.gap for word in rest} - {"", " ", "-" * (more < 10)}:
        return None
    low = so_far % 1000
    if "and" not in rest[0].meanings and 0 < low < {100: 10, 1000: 1000}.get(more, 0):
        return so_far - low + low * more
    room = next((place for place in (1000, 100, 10) if so_far % place == 0), 0)
    return so_far + more if first.meanings and more < room and so_far % 100 != 10 else None


class _Hand:
    def __init__(self, words: list[_Word], deck: Deck, or_points: bool) -> None:
        self._deck, self._or_points = deck, or_points
        self._singulars = {name: rank for rank, name in deck.names.items()} | {"joker": JOKER}
        self._plurals = {deck.plural(rank): rank for rank in deck.names} | {"jokers": JOKER}
        self._suits = {name: suit for suit, name in deck.suit_names.items()}
        self._suits |= {} if deck.is_numbered else {SUIT_SYMBOLS[s]: s for s in deck.suits}
        self._words = self._in_context(words)
        self._kinds = "".join(map(self._kind, self._words))
        if deck.is_numbered and re.match("f*s[nk]", self._kinds):  # each colour comes first
            self._kinds = self._kinds.replace("s", "x")
        self._groups = list(re.finditer(_GROUP, self._kinds))
        self._is_one_card = sum(bool(group["card"]) for group in self._groups) == 1

    def notation(self) -> str:
        text = ""
        for group in self._groups:
            word = self._words[group.start()]
            if said := self._cards(group) if group["card"] else self._other(group.start()):
                text += (word.gap or " " * bool(word.meanings)) + said
            else:
                text += word.gap.strip()
        text = re.sub(r"^\s*minus (?=[0-9])", "-", re.sub(r" ?,(?: ?,)*", ",", text))
        return re.sub(r"\ba,(?! )", "a", text).strip(" ,")

    def _in_context(self, words: list[_Word]) -> list[_Word]:
        """With the meanings that depend on a word's neighbours settled."""
        settled: list[_Word] = []
        letters = {w.typed[-1] for w in words if self._kind(w) == "k" and not self._lacks_suit(w)}
        for word, following in zip(words, [*words[1:], _Word("", "")], strict=True):
            kind, after = self._kind(word), self._kind(following)
            previous = settled[-1] if settled else _Word("", "")
            is_keys = re.fullmatch(_KEYS, word.typed)
            if (
                (kind == "c" and is_keys and word.typed[-1] in letters)  # `as`, beside `ks`
                or (kind == "s" and is_keys and not self._lacks_suit(previous))  # `t` is a ten
                or (kind == "f" and self._kind(previous) in "ncpks" and after in "ncku")  # a name?
            ):
                word = word._replace(meanings=())
            elif word.number == 1 and after == "c" and not self._deck.is_numbered:
                word = word._replace(meanings=("one",))
            elif "down" in (*word.meanings, word.typed):
                said = [at for at, each in enumerate(settled) if self._kind(each) not in "fl"]
                if said and "not" in settled[said[-1]].meanings:
                    word = settled[said[-1]]._replace(meanings=("missed",))
                    del settled[said[-1] :]
            settled.append(word)
        return settled

    def _lacks_suit(self, word: _Word) -> bool:
        kind = self._kind(word)
        return kind in "ncp" or (kind == "k" and bool(re.search(f"(?:{_RANK})$", word.typed)))

    def _kind(self, word: _Word) -> str:
        if kind := next((_KINDS[each] for each in word.meanings if each in _KINDS), ""):
            return kind
        if self._number(word) is not None:
            return "n"
        for kind, among in (("c", self._singulars), ("p", self._plurals), ("s", self._suits)):
            if any(each in among for each in (*word.meanings, word.typed)):
                return kind
        return "o" if word.typed == "of" else "k" if re.fullmatch(_KEYS, word.typed) else "x"

    def _number(self, word: _Word) -> int | None:
        """In either language."""
        rank = self._singulars.get(word.typed, 0)
        return rank if self._deck.labels[rank].isdigit() else word.number

    def _cards(self, group: re.Match[str]) -> str:
        def part(*names: str) -> _Word | None:
            return next((self._words[group.start(name)] for name in names if group[name]), None)

        count, suit = part("count"), part("suit", "between", "before")
        card, as_typed = self._words[group.start("card")], self._typed(*group.span())
        if not count:
            self._refuse_possible_count(group)
        if not any(word.meanings for word in self._words[slice(*group.span())]):
            return as_typed
        if not count and group["card"] == "p":
            raise how_many(card.typed)
        if not (count or suit) and card.typed in self._singulars:
            return card.typed
        key, copies = self._key(card), self._copies(count) if count else 1
        if not 0 < copies <= _MOST_COUNTED or (group["suit"] and part("between", "before")):
            return as_typed
        if suit and "points" in suit.meanings and self._could_be_points(key) and not count:
            if key not in self._deck.classes:
                return f"{key}pts"
            raise _two_meanings(as_typed, f"{key}pts", f"{key} {own_word(suit.meanings[0])}")
        if suit and card.meanings and key.isdigit() and key not in self._deck.classes:
            return as_typed  # or `veinticinco de oros` would be a two and a five
        if suit:
            key = self._with_suit(key, suit, as_typed, is_first=not group["suit"])
        elif count and copies == 1 and self._is_one_card and key in self._deck.classes:
            key = self._deck.names[int(key)]  # a lone number would be points
        return " ".join([key + "," * (key == "a")] * copies)  # or it could be the article

    def _could_be_points(self, key: str) -> bool:
        return self._or_points and self._is_one_card and key.isdigit()

    def _typed(self, start: int, end: int) -> str:
        first, *others = self._words[start:end]
        return first.typed + "".join(word.gap + word.typed for word in others)

    def _copies(self, count: _Word) -> int:
        return _COUNTS.get("".join(count.meanings)) or self._number(count) or 0

    def _key(self, card: _Word) -> str:
        deck = self._deck
        if (number := self._number(card)) is not None:
            # Where only cards are typed, 25 would be a two and a five.
            return str(number) if self._or_points or str(number) in deck.classes else card.typed
        for name in (*card.meanings, card.typed):
            if (rank := self._singulars.get(name, self._plurals.get(name))) is not None:
                return "w" if rank == JOKER else deck.keys.get(rank, deck.labels[rank]).lower()
        return card.typed

    def _with_suit(self, key: str, word: _Word, as_typed: str, is_first: bool) -> str:
        name = next(each for each in (*word.meanings, word.typed) if each in self._suits)
        suit = self._suits[name]
        if self._deck.is_numbered:
            return f"{name} {key}" if is_first else key + suit.lower()
        if _is_taken(letter := word.typed, suit):
            if other := STANDARD.suit_names.get(letter.upper()):
                shown, keys = key + SUIT_SYMBOLS[letter.upper()], key + _short_form(other)
            else:
                shown = keys = f"{key} {letter.replace('t', '10')}"
            ours = key + SUIT_SYMBOLS[suit]
            raise _two_meanings(
                as_typed, ours.upper(), shown.upper(), key + _short_form(name), keys
            )
        return key + SUIT_SYMBOLS[suit]

    def _refuse_possible_count(self, group: re.Match[str]) -> None:
        """`2 hari` and `dos k` are two kings, or else a two and a king."""
        start, end = group.span()
        if group[0] != "n" or self._kinds[end : end + 1] not in (*"nck",):
            return
        first, card = self._words[start : end + 1]
        count, key = self._number(first) or 0, self._key(card).upper()
        is_spoken_or_alone = re.search("[&up]|^[^nk]*nc[^nk]*$", self._kinds)
        if count == 1 and self._kinds[end] == "c" and card.meanings and is_spoken_or_alone:
            raise _two_meanings(self._typed(start, end + 1), card.typed, f"1 {key}")
        is_plural = any(each in self._plurals for each in card.meanings)
        if count not in _LIKELY_COUNTS or card.gap != " " or not (is_plural or first.meanings):
            return
        beside = self._kinds[start - 1 : start] + self._kinds[end + 1 : end + 2]
        in_a_list = re.search("[nckl]", beside)
        if in_a_list and (self._kinds[end] == "n" or (card.meanings and not is_plural)):
            return  # as in `dos tres cuatro`
        raise _two_meanings(self._typed(start, end + 1), " ".join([key] * count), f"{count} {key}")

    def _other(self, at: int) -> str:
        word, kind = self._words[at], self._kinds[at]
        if kind == "&":
            if self._kinds[:at].strip("f&") and self._kinds[at + 1 :].strip("f&"):
                return ","
            if re.fullmatch(_KEYS, word.typed):
                keys = " ".join(word.typed).replace("t", "10")
                raise _two_meanings(word.typed, keys, f"k {word.typed} q")
        if kind in "fl":
            return ""
        if "one" in word.meanings and any("points" in w.meanings for w in self._words[at + 1 :]):
            return "1"
        # Out of its place a word stays as it is, for the message that refuses it.
        notation = {"points": "pts", "down": "down", "missed": "missed"}
        notation |= {} if any(group["card"] for group in self._groups) else {"out": "out"}
        notation |= {"minus": "minus"} if self._or_points and "n" not in self._kinds[:at] else {}
        notation |= {name: name for name in self._suits if self._deck.is_numbered}
        return next((notation[each] for each in word.meanings if each in notation), word.typed)


def _is_taken(word: str, suit: str) -> bool:
    """Is it the key for a rank, or for another suit?"""
    return bool(re.fullmatch(rf"{_RANK}|[wcdhs]", word)) and word != suit.lower()


def _short_form(name: str) -> str:
    suit = name[0].upper()
    free = (word for word in words_for(name) if not _is_taken(word, suit))
    return min(free, key=len, default=SUIT_SYMBOLS[suit])
