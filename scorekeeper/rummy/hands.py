"""What a player is left with at the end of a deal: `out`, points, or cards to count."""

import re
from collections import Counter
from math import gcd, prod
from typing import NamedTuple

from scorekeeper.errors import InputError, Notice
from scorekeeper.language import tr, translated, trn
from scorekeeper.rummy import speech
from scorekeeper.rummy.cards import JOKER, SKIP, STANDARD, Card, Deck, possible_cards, show, spell
from scorekeeper.rummy.contract import Contract
from scorekeeper.rummy.interpreter import as_notation
from scorekeeper.rummy.notation import normalise, read_cards, reads_as_cards, tokens
from scorekeeper.rummy.numbered import partings, reader
from scorekeeper.rummy.rules import Pack, Rules, not_wild
from scorekeeper.rummy.scheme import MAX_POINTS
from scorekeeper.rummy.vocabulary import is_english, words_for
from scorekeeper.wording import did_you_mean, listing, nearest, quoted

_POINTS = re.compile(r"([+-]?) ?([0-9]+) ?(pts?|points?)?")
_DIGIT_CARDS = re.compile(r"(?:10|[2-9]){2,}")
_SUM = re.compile(r"[0-9]{1,5}(?: ?[-+*x×] ?[0-9]{1,5}){1,60}(?: ?(?:pts?|points?))?")
_DOWN_OR_NOT = re.compile(r"\b(?:i(?:.?m| am)? )?(?:went )?(down|made|missed|miss)\b[!.]?")
_COUNTED_OR_SPADE = re.compile(r"\b([2-6]|two|three|four|five|six) ((?:10|[2-9jqk])s)\b")
_USUAL_HAND = 13  # cards, where the rules do not say
_INITIALS = {"o": "out", "d": "down", "m": "missed"}


class Held(NamedTuple):
    """Cards, or else points. `hint` shows how to type its other meaning, if it has one."""

    points: int | None = None
    cards: tuple[Card, ...] = ()
    out: bool = False
    made: bool | None = None  # on a ladder, whether the player went down
    hint: str = ""
    or_cards: tuple[Card, ...] = ()  # what the digits of the points would be as cards
    deck: Deck = STANDARD  # whose numbers the points must not be taken for

    @property
    def nothing_left(self) -> bool:
        return self.out or self.points == 0

    @property
    def uncounted(self) -> bool:
        """It says only whether the player went down."""
        return self.points is None and not self.cards and not self.out

    @property
    def unsaid(self) -> bool:
        """Nothing shows whether the player went down."""
        return self.made is None and not self.nothing_left

    def worth(self, rules: Rules) -> int:
        if self.cards and self.cards[0].deck is not rules.deck:
            message = tr(
                "{cards} is from another pack than {title} is played with.",
                cards=show(self.cards),
                title=translated(rules.title),
            )
            raise InputError("unknown-card", message)
        points = sum(map(rules.value, self.cards)) if self.cards else self.points or 0
        return within_limits(points, rules.scheme.entry.most)

    def __str__(self) -> str:
        """Words that read back as this hand under any rules, and in any language."""
        if len(self.cards) == 1 and not self.cards[0].suit:
            hand = self.cards[0].deck.names[self.cards[0].rank]
        elif self.out:
            hand = "out"
        elif self.points is None:  # a suit's letter may mean another suit in another language
            numbered = self.cards and self.cards[0].deck.is_numbered
            hand = re.sub(r"\b1 (?=[a-z])", "1+", (spell if numbered else show)(self.cards))
        else:
            hand = f"{self.points}{'pts' * _is_a_card(self.points, self.deck)}"
        return f"{hand} {({True: 'down', False: 'missed', None: ''})[self.made]}".strip()


OUT = Held(out=True)


def read_hand(text: str, rules: Rules) -> Held:
    plain, entry = " ".join(normalise(text).strip(",;").rstrip(".!").split()), rules.scheme.entry
    plain = as_notation(plain, rules.deck, or_points=True)
    if not entry.outcome:
        return _read_count(plain, rules)
    if not entry.points:
        plain = _INITIALS.get(plain, plain)
    said = {word in ("down", "made") for word in _DOWN_OR_NOT.findall(plain)}
    if len(said) > 1 or (said and re.search(r"\b(?:not|no|\w+n.t)\b", plain)):
        raise InputError(
            "ambiguous-hand", tr("In {text}, say just down, or just missed.", text=quoted(text))
        )
    if said:
        rest = " ".join(_DOWN_OR_NOT.sub(" ", plain).split()).strip(",; ")
        return (_read_count(rest, rules) if rest else Held())._replace(made=said.pop())
    for word in re.findall(r"[a-z]{4,}", plain):
        if reads_as_cards(word, rules.deck):
            continue
        if guess := nearest(word, ("down", "missed", *words_for("down")), 0.7):
            fault = tr("{text} is not a card.", text=quoted(word))
            raise InputError("unknown-card", fault + did_you_mean(guess, [guess]))
    return _read_count(plain, rules)


def _read_count(plain: str, rules: Rules) -> Held:
    if speech.means_out(plain):
        return OUT
    deck = rules.deck
    plain = speech.without_opening(plain, has_aces=not deck.is_numbered)
    if re.search(r"[0-9]?\.[0-9]|[0-9]⁄", plain):
        message = tr(
            "Points are whole numbers, so {text} cannot be scored. Round it.", text=quoted(plain)
        )
        raise InputError("unknown-card", message)
    if not rules.scheme.entry.cards:
        return Held(_read_plain_points(plain, rules.scheme.entry.most))
    points = None if plain in deck.names.values() else read_points(plain)
    if points is None:
        return _read_sum(plain, rules) if _SUM.fullmatch(plain) else _read_cards_only(plain, rules)
    if plain == str(points) and _is_a_card(points, deck) and rules.scheme.entry.points:
        _refuse_card_of_other_value(points, rules)
    if not (ways := _as_cards(plain, deck)):
        return Held(points, deck=deck)
    hint = tr("for cards, type {cards}", cards=listing(ways, "or"))
    if not ways[1:]:
        return Held(points, hint=hint, or_cards=tuple(read_cards(plain, deck)))
    if _is_impossible(points, rules):
        raise InputError(
            "ambiguous-hand",
            tr(
                "No hand is worth {points} here. Type {points}pts if you mean that, "
                "or the cards with spaces, as in {cards}.",
                points=points,
                cards=listing(ways, "or"),
            ),
        )
    return Held(points, hint=hint)


def _is_a_card(number: int | str, deck: Deck) -> bool:
    return str(number) in deck.classes


def _read_plain_points(text: str, most: int) -> int:
    text = without_thousands(text)
    if _SUM.fullmatch(text.lstrip("+- ")):
        return within_limits(_sum(text), most)
    if (points := read_points(text, most)) is None:
        message = tr(
            "{text} is not a score. Type one number, or a sum such as 160-20.", text=quoted(text)
        )
        raise InputError("unknown-card", message)
    return points


def without_thousands(text: str) -> str:
    return re.sub(r"(?<![0-9,])([1-9][0-9]?),([0-9]{3})(?![0-9]|,[0-9])", r"\1\2", text)


def _sum(text: str) -> int:
    terms = re.findall(r"([+-]?) ?([0-9][0-9 *x×]*)", text)
    return sum(int(f"{sign}1") * prod(map(int, re.findall("[0-9]+", t))) for sign, t in terms)


def _read_cards_only(text: str, rules: Rules) -> Held:
    _refuse_numbers_among_cards(text, rules.deck)
    for card in read_cards(text, rules.deck):
        if card.stands_for and not any(map(rules.is_wild, possible_cards(card))):
            raise not_wild(card)
    return read_as_cards(text, rules.deck)


def _read_sum(text: str, rules: Rules) -> Held:
    """`25+10` is a sum. `8+5` could be cards, and so it is."""
    total = _sum(text)
    if not all(_is_a_card(term, rules.deck) for term in re.split(" ?[+-] ?", text)):
        return Held(within_limits(total))
    held = read_as_cards(text, rules.deck)
    differs = 0 <= total != sum(max(rules.possible_values(card)) for card in held.cards)
    hint = tr("as a sum it is {total}; for that, type {total}pts", total=total)
    return held._replace(hint=hint if differs else "")


def read_points(text: str, most: int = MAX_POINTS) -> int | None:
    """A lone whole number, in digits or words, or None if `text` is something else."""
    try:
        plain = as_notation(normalise(text), or_points=True)
    except InputError:
        return None
    if not (match := _POINTS.fullmatch(plain)):
        said = speech.number_in(re.sub(r" (?:pts?|points?)$", "", plain))
        return None if said is None else within_limits(said, most)
    digits = match[2].lstrip("0") or "0"
    if len(digits) > len(str(most)):
        raise _out_of_range(quoted(text), most)
    return within_limits(int(match[1] + digits), most)


def within_limits(points: int, most: int = MAX_POINTS) -> int:
    if abs(points) > most:
        raise _out_of_range(str(points), most)
    return points


def read_as_cards(text: str, deck: Deck = STANDARD) -> Held:
    if deck.is_numbered:
        reader(deck).refuse_lone_ones(as_notation(normalise(text), deck))
    cards = tuple(card.face for card in read_cards(text, deck))
    if deck.is_numbered:
        return Held(cards=cards)
    hint = tr("JK is a joker; for jack and king, type j k") if "jk" in tokens(text) else ""
    counted = _COUNTED_OR_SPADE.search(normalise(text))
    if counted and {card.suit for card in cards} <= {"S", ""}:
        (spade,) = read_cards(counted[2])
        several = f"{counted[1]} {deck.plural(spade.rank)}"
        several = several if is_english() else spell(read_cards(several))
        hint = tr("{card} is one spade; for several, type {cards}", card=counted[2], cards=several)
    return Held(cards=cards, hint=hint)


def doubts(held: Held, rules: Rules, contract: Contract, pack: Pack) -> list[Notice]:
    """What is unusual about a hand, though the players may know better."""
    if held.cards and rules.packs:
        return [Notice("more-than-the-pack", d) for d in _more_than_the_pack(held.cards, pack)]
    if held.points is None or not rules.scheme.entry.cards:
        return []
    if held.points < 0:
        return [Notice("negative-hand", tr("a hand is never worth less than 0."))]
    if _is_impossible(held.points, rules):
        doubt = tr("no hand is worth {points} here", points=held.points)
        return [Notice("impossible-hand", f"{doubt}; {held.hint}." if held.hint else f"{doubt}.")]
    if held.points > max(rules.values.values()) * (contract.cards or _USUAL_HAND):
        return [Notice("large-hand", tr("{points} is a very large hand.", points=held.points))]
    return []


def _is_impossible(points: int, rules: Rules) -> bool:
    step = gcd(*rules.values.values())
    return bool(points and (points < min(rules.values.values()) or (step and points % step)))


def _more_than_the_pack(cards: tuple[Card, ...], pack: Pack) -> list[str]:
    deck = cards[0].deck

    def in_pack(card: Card) -> int:
        in_a_deck = deck.skips if card.rank == SKIP else len(possible_cards(card))
        return pack.jokers if card.rank == JOKER else pack.decks * in_a_deck

    held = Counter(card for card in cards if card.suit) + Counter(deck.card(c.rank) for c in cards)
    return [
        tr(
            "that is {count} of {card}, and the pack has {most}.",
            count=copies,
            card=card.pretty,
            most=in_pack(card),
        )
        for card, copies in held.items()
        if copies > in_pack(card)
    ]


def _as_cards(digits: str, deck: Deck) -> list[str]:
    """The ways to read a number as several cards."""
    if deck.is_numbered:
        return [way for way in partings(digits) if way != digits]
    return [spell(read_cards(digits))] if _DIGIT_CARDS.fullmatch(digits) else []


def _refuse_numbers_among_cards(text: str, deck: Deck) -> None:
    for token in tokens(text):
        if re.fullmatch("[0-9]{2,}", token) and not _is_a_card(token, deck):
            fault = tr(
                "{text} mixes the number {number} with other things.",
                text=quoted(text),
                number=token[:20],
            )
            how = tr("Type the hand's points as one number.")
            if cards := listing(_as_cards(token, deck), "or"):
                how = tr(
                    "Type the hand's points as one number, or {cards} if it is cards.", cards=cards
                )
            raise InputError("ambiguous-hand", f"{fault} {how}")


def _refuse_card_of_other_value(number: int, rules: Rules) -> None:
    deck = rules.deck
    if other := rules.possible_values(deck.card(number)) - {number}:
        card = deck.names[number] if deck.is_numbered else f"{number}h"
        card = next((f'"{one} {number}"' for one in words_for("one")), card)
        raise InputError(
            "ambiguous-hand",
            trn(
                "{number} could be points, or the card, which is worth {n} point here. "
                "Type {number}pts or {card}.",
                "{number} could be points, or the card, which is worth {n} points here. "
                "Type {number}pts or {card}.",
                min(other),
                number=number,
                card=card,
            ),
        )


def _out_of_range(shown: str, most: int) -> InputError:
    limit = f"{most:,}"
    message = tr("{points} is past the limit. Scores are within ±{most}.", points=shown, most=limit)
    return InputError("score-out-of-range", message)
