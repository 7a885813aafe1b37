"""Reading a pack of numbers in colours, such as the boxed one. All text here is in lower case."""

import re
from collections.abc import Iterator
from functools import cache

from scorekeeper.errors import InputError
from scorekeeper.language import tr
from scorekeeper.rummy.cards import Card, Deck
from scorekeeper.rummy.interpreter import how_many
from scorekeeper.rummy.vocabulary import own_word
from scorekeeper.wording import did_you_mean, quoted

_END = r"(?![^ ,+-])"
_START = r"(?<![^ ,+-])"


def partings(digits: str) -> list[str]:
    """`1 1 2` and `11 2`: the most cards that some digits could be, and the fewest."""
    ways = (re.findall(number, digits) for number in ("10|[1-9]", "10|1[12](?!0)|[1-9]"))
    found = [" ".join(way) for way in ways if way and "".join(way) == digits]
    return [digits] if digits in found else list(dict.fromkeys(found))


class Reader:
    """Words become keys (`two red fives` is `5r 5r`), and keys become cards."""

    def __init__(self, deck: Deck) -> None:
        self._deck = deck
        self._colours = {name: suit.lower() for suit, name in deck.suit_names.items()}
        self._specials = {key: rank for rank, key in deck.keys.items()}
        keys = {rank: deck.keys.get(rank, str(rank)) for rank in deck.names}
        self._singulars = {name: keys[rank] for rank, name in deck.names.items()}
        self._plurals = {deck.plural(rank): key for rank, key in keys.items()}
        self._counts = {deck.names[rank]: rank for rank in deck.ranks}
        self._colour = "|".join(self._colours)
        self._letter = f"[{''.join(self._colours.values())}]"
        self._special = "|".join(deck.names[rank] for rank in deck.keys)
        self._article = "|".join(deck.articles)
        self.vocabulary = {*self._colours, *self._singulars, *self._plurals, *deck.articles}

    def words(self, text: str) -> list[list[Card]]:
        text = re.sub(r" ?= ?", "=", " ".join(text.split()))
        text = self._without_counts(text)
        text = re.sub(rf"(?:^|,? (?:and|&) |, ?)(?:{self._article}) (?=\w)", ",", text)
        text = re.sub(rf"{_START}(?:{self._article}) (?=[a-z]{{3}})| (?:and|&) ", ",", text)
        text = ",".join(map(self._with_colours_attached, text.split(",")))
        return [
            [card for token in re.findall("[^+-]+", word) for card in self._token(token)]
            for word in re.split("[ ,]", text)
        ]

    def refuse_lone_ones(self, text: str) -> None:
        """In a hand, `1 skip` with no other number to show that 1 is a card."""
        if found := re.fullmatch(rf"(?:1 ({self._special}),? ?)+", text):
            raise self._one_or_a_count("1", found[1])

    def _without_counts(self, text: str) -> str:
        one, plural = self._deck.names[1], "|".join(self._plurals)
        text = re.sub(rf"\b(?:(?:{self._article}) )?pair of ", "2 ", text)
        count = rf"{_START}([1-9][0-9]?|{'|'.join(self._counts)})"
        counted = rf"{count} (?:({self._colour}) )?({plural}){_END}"
        spoken = re.search(rf"{counted}| (?:and|&) ", text)

        def single(found: re.Match[str]) -> str:
            number, name = found.groups()
            before = re.split("[ ,]+", text[: found.start()].strip(" ,"))[-1]
            is_special = self._singulars[name] in self._specials
            if before in self._deck.articles:
                return found[0]
            if number == one and is_special and not (before.isdigit() or before in self._counts):
                return name
            if spoken or (number == one and is_special):
                raise self._one_or_a_count(number, name)
            return found[0]

        def several(found: re.Match[str]) -> str:
            number, colour, name = found.groups()
            key = self._plurals[name] + self._colours.get(colour, "")
            return f",{','.join([key] * (self._counts.get(number) or int(number)))},"

        text = re.sub(rf"{_START}(1|{one}) ({'|'.join(self._singulars)}){_END}", single, text)
        return re.sub(counted, several, text)

    def _with_colours_attached(self, text: str) -> str:
        """A colour goes with the number after it, unless the last colour has none."""
        number, colour = rf"[0-9]+|{'|'.join(self._counts)}", self._colour
        before = rf"\b(?P<colour>{colour}) ?(?P<number>{number}){_END}"
        after = rf"\b(?P<number>{number}) ?(?P<colour>{colour}){_END}"

        def attached(found: re.Match[str]) -> str:
            digits = self._singulars.get(found["number"], found["number"])
            return self._colours[found["colour"]] + digits

        for order in (before, after):
            tried = re.sub(order, attached, text)
            if not re.search(rf"(?:\b|[0-9])(?:{colour})\b", tried):
                return tried
        return re.sub(after, attached, re.sub(before, attached, text))

    def _token(self, token: str) -> list[Card]:
        typed, sign, declared = token.partition("=")
        cards = list(self._cards(typed, token))
        if sign:
            stood_for = list(self._cards(declared, token))
            if not cards or len(stood_for) != 1 or stood_for[0].rank not in self._deck.ranks:
                message = tr(
                    "In {text}, a wild card must stand for one number, as in w=7r.",
                    text=quoted(token),
                )
                raise InputError("unknown-card", message)
            cards[-1] = cards[-1]._replace(stands_for=stood_for[0])
        return cards

    def _cards(self, text: str, token: str) -> Iterator[Card]:
        if text in self._plurals:
            raise how_many(text)
        if found := re.fullmatch("(1[0-2]|[1-9])s", text):
            several = own_word(self._deck.plural(int(found[1])))
            raise InputError(
                "ambiguous-card",
                tr(
                    "{text} could be one card or several. Type {number} s for the "
                    '{number} and a skip, or count them, as in "2 {cards}".',
                    text=quoted(text),
                    number=found[1],
                    cards=several,
                ),
            )
        keys, letter = self._singulars.get(text, text), self._letter
        special = f"[{''.join(self._specials)}]"
        colour_first = re.match(f"{special}*{letter}", keys)
        number = f"({letter})([0-9]+)()" if colour_first else f"()([0-9]+)({letter}?)"
        if re.sub(f"{number}|{special}", "", keys):
            raise self._unreadable(token)
        for opening, digits, closing, key in re.findall(f"{number}|({special})", keys):
            if key:
                yield self._deck.card(self._specials[key])
                continue
            *others, last = self._numbers(digits, token)
            yield from (self._deck.card(rank, opening.upper()) for rank in others)
            yield self._deck.card(last, (opening or closing).upper())

    def _numbers(self, digits: str, token: str) -> list[int]:
        if not (ways := partings(digits)):
            raise self._unreadable(token)
        if ways[1:]:
            raise InputError(
                "ambiguous-card",
                tr(
                    "{text} could be {one} or {other}. Put a space between the cards.",
                    text=quoted(digits),
                    one=quoted(ways[0]),
                    other=quoted(ways[1]),
                ),
            )
        return list(map(int, ways[0].split()))

    def _one_or_a_count(self, number: str, name: str) -> InputError:
        return InputError(
            "ambiguous-hand",
            tr(
                '"{number} {card}" could be one card or two. '
                'Type "{card}" for that card alone, or "1+{card}" for a 1 as well.',
                number=number,
                card=name,
            ),
        )

    def _unreadable(self, token: str) -> InputError:
        if token in self._colours:
            return InputError(
                "unknown-card",
                tr('A colour needs its number, as in "{colour} 5".', colour=own_word(token)),
            )
        guess = did_you_mean(token, self.vocabulary) if len(token) > 2 else ""
        fault = tr("{text} is not a card.", text=quoted(token))
        return InputError("unknown-card", f"{fault}{guess} {tr(self._deck.how_to_type)}")


reader = cache(Reader)
