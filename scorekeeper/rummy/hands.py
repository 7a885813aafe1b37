"""What a player is left with at the end of a deal: `out`, points, or cards to count."""

import re
from collections import Counter
from math import gcd
from typing import NamedTuple

from scorekeeper.errors import InputError
from scorekeeper.rummy.cards import JOKER, SUITS, Card, spell
from scorekeeper.rummy.notation import normalise, read_cards, tokens
from scorekeeper.rummy.rules import MAX_POINTS, Pack, Rules
from scorekeeper.wording import plural, quoted

_POINTS = re.compile(r"([+-]?) ?([0-9]+) ?(pts?|points?)?")
_DIGIT_CARDS = re.compile(r"(?:10|[2-9]){2,}")


class Count(NamedTuple):
    """A hand as it was read. `hint` shows how to type its other meaning, if it has one."""

    points: int
    cards: tuple[Card, ...] = ()
    out: bool = False
    hint: str = ""


def read_hand(text: str, rules: Rules) -> Count:
    plain = " ".join(normalise(text).strip(",;").split())
    if plain.rstrip("!.") == "out":
        return Count(0, out=True)
    points = read_points(plain)
    if points is None:
        _refuse_numbers_among_cards(plain)
        return count_cards(plain, rules)
    if plain == str(points) and 2 <= points <= 10:
        _refuse_card_of_other_value(points, rules)
    hint = f"for cards, type {_as_cards(plain)}" if _DIGIT_CARDS.fullmatch(plain) else ""
    return Count(points, hint=hint)


def read_points(text: str) -> int | None:
    """A lone whole number, or None if `text` is something else."""
    match = _POINTS.fullmatch(normalise(text))
    if not match:
        return None
    digits = match[2].lstrip("0") or "0"
    if len(digits) > len(str(MAX_POINTS)):
        raise _out_of_range(quoted(text))
    return within_limits(int(match[1] + digits))


def within_limits(points: int) -> int:
    if abs(points) > MAX_POINTS:
        raise _out_of_range(str(points))
    return points


def count_cards(text: str, rules: Rules) -> Count:
    cards = tuple(card.face for card in read_cards(text))
    hint = "JK is a joker; for jack and king, type j k" if "jk" in tokens(text) else ""
    return Count(within_limits(sum(map(rules.value, cards))), cards, hint=hint)


def doubts(count: Count, rules: Rules, deal: int, pack: Pack) -> list[str]:
    """What is unusual about a hand, though the table may know better."""
    if count.cards:
        return _more_than_the_pack(count.cards, pack)
    step = gcd(*rules.values.values())
    lowest, highest = min(rules.values.values()), max(rules.values.values())
    if count.points < 0:
        return ["a hand is never worth less than 0; bonuses go in with `scorekeeper adjust`"]
    if count.points and (count.points < lowest or (step and count.points % step)):
        return [f"no hand is worth {count.points} here{'; ' if count.hint else ''}{count.hint}"]
    if count.points > highest * rules.contract(deal).cards:
        return [f"{count.points} is a very large hand"]
    return []


def _more_than_the_pack(cards: tuple[Card, ...], pack: Pack) -> list[str]:
    def in_pack(card: Card) -> int:
        return pack.jokers if card.rank == JOKER else pack.decks * (1 if card.suit else len(SUITS))

    held = Counter(card for card in cards if card.suit) + Counter(Card(c.rank) for c in cards)
    return [
        f"that is {copies} of {card.pretty}, and the pack has {in_pack(card)}"
        for card, copies in held.items()
        if copies > in_pack(card)
    ]


def _as_cards(digits: str) -> str:
    return spell(read_cards(digits))


def _refuse_numbers_among_cards(text: str) -> None:
    for token in tokens(text):
        if re.fullmatch("[0-9]{2,}", token) and token != "10":
            cards = (
                f", or {_as_cards(token)} if it is cards" if _DIGIT_CARDS.fullmatch(token) else ""
            )
            raise InputError(
                "ambiguous-hand",
                f"{quoted(text)} mixes the number {token[:20]} with other things. "
                f"Type the hand's points as one number{cards}.",
            )


def _refuse_card_of_other_value(number: int, rules: Rules) -> None:
    if other := rules.possible_values(Card(number)) - {number}:
        raise InputError(
            "ambiguous-hand",
            f"{number} could be points, or the card, which is worth "
            f"{plural(min(other), 'point')} here. Type {number}pts or {number}h.",
        )


def _out_of_range(shown: str) -> InputError:
    return InputError(
        "score-out-of-range", f"{shown} is past the limit. Scores are within ±{MAX_POINTS:,}."
    )
