"""What people say at a table, read the same way by `play`, `score` and `fix`.

    line  = hands | a number for each player | NAME buy | NAME BONUS, the last two in either order
    hands = [HAND] (NAME ["=" | "has"] HAND)...

A line in the strict form, `ben K Q 5` or `ana=out ben=K Q 5`, always keeps that meaning. Any other
is accepted if it has exactly one.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import islice

from scorekeeper.errors import InputError, Remedy
from scorekeeper.game.actions import Adjust, Buy, Fix, Hands, Score
from scorekeeper.game.game import Game
from scorekeeper.game.incidents import deal_won, is_unearned, not_the_winner
from scorekeeper.game.names import bonus_matches, exact_matches, find, matches, meant
from scorekeeper.game.proposal import open_deal
from scorekeeper.language import later, tr
from scorekeeper.rummy import speech
from scorekeeper.rummy.cards import Deck
from scorekeeper.rummy.hands import OUT, Held, doubts, read_hand, read_points, without_thousands
from scorekeeper.rummy.interpreter import as_notation, is_known
from scorekeeper.rummy.notation import reads_as_cards
from scorekeeper.rummy.vocabulary import english_for, is_english, means, words_for
from scorekeeper.talk.labels import (
    MAX_LINE,
    is_declared,
    label_at,
    split_hands,
    whole_names_starting,
)
from scorekeeper.talk.phrasing import could_name, names_first
from scorekeeper.talk.quoting import split_words
from scorekeeper.wording import listing, quoted

Meaning = Score | Buy | Adjust
Typed = dict[int, str]

_IN_A_HAND = {
    *("and", "gone", "of", "is", "went", "out", "pt", "pts", "point", "points", "x"),
    *("down", "made", "missed", "miss", *speech.WORDS),
}
_NUMBER = re.compile(r"[-+−]?[0-9]+")
_LONGEST_NAME = 6  # in words
_MOST_PARTINGS = 50
_FINAL = ("ambiguous-player", "text-too-long")


def understand(words: Sequence[str], game: Game) -> Meaning:
    """A line in which every hand has its name. A game that is over takes only a late bonus."""
    if game.over:
        said = _said(_in_order(words, game), game)
        called = {each for each in _incidents(said, game, brief=False) if isinstance(each, Adjust)}
        if len(called) == 1:
            return called.pop()
        open_deal(game)
    return _understand(_in_order(words, game), game, None, unnamed=False)


def understand_from(seat: int, line: str, game: Game) -> Meaning:
    """A line from somebody whose own hand is wanted, and needs no name."""
    line = " ".join(_in_order([line], game))
    first = split_words(line)[0].lower()
    if not set("\"'“") & set("".join(game.names)):
        line = " ".join(split_words(line))
    return _understand([line], game, seat, _opens_with_own_hand(seat, line, first, game))


def split_deal(words: Sequence[str], game: Game, given: int | None) -> tuple[list[str], int | None]:
    """The words without any `in deal 3`, and the deal that they or an option have `given`."""
    text = " ".join(words)
    within = "|".join(map(re.escape, ("in", "for", "on", "of", *words_for("in"))))
    deal = "|".join(map(re.escape, ("deal", "round", *words_for("deal"))))
    said = re.search(rf"(?i)(?:^| )(?:(?:{within}) )?({deal}) (\w{{1,9}})[,:]?(?: |$)", text)
    if not said or (number := read_points(said[2])) is None:
        return list(words), given
    if any(said[1].lower() in name.lower() for name in game.names):
        return list(words), given
    if given not in (None, number):
        raise InputError(
            "usage",
            tr("That names deal {one} and deal {other}. Give one.", one=number, other=given),
        )
    return f"{text[: said.start()]} {text[said.end() :]}".split(), number


def retraction(seat: int, said: str, game: Game, deal: int | None = None) -> Adjust | None:
    """`no down and out`, unless that is itself what a bonus is called."""
    first, _, bonus = said.lower().partition(" ")
    is_a_name = bonus_matches(said, game.rules.bonuses) and not re.match(
        rf"{re.escape(first)}\b", bonus
    )
    if bonus and not is_a_name and english_for(first, "no", "not") in ("no", "not"):
        return Adjust(seat, bonus, deal, retract=True)
    return None


def unsaid(hands: Hands, game: Game) -> list[int]:
    """The seats that have to be asked whether they went down."""
    entry = game.scheme.entry
    return [seat for seat, held in hands.items() if entry.points and entry.outcome and held.unsaid]


def unlikely(hands: Hands, game: Game) -> list[int]:
    """The seats whose points no hand is worth, though their digits would be cards."""
    number = game.open.number
    return [
        seat
        for seat, held in hands.items()
        if held.or_cards
        and doubts(held, game.rules_in(number), game.contract(number, seat), game.pack)
    ]


def _in_order(words: Sequence[str], game: Game) -> Sequence[str]:
    entry = game.scheme.entry
    too_long = sum(map(len, words)) > MAX_LINE
    return words if too_long else names_first(words, game.names, entry.outcome and entry.points)


def _understand(words: Sequence[str], game: Game, asked: int | None, unnamed: bool) -> Meaning:
    try:
        typed = split_hands(words, game.names, asked if unnamed else None, game.rules.deck)
        score = _read(typed, game, game.open.number, named=not unnamed)
    except InputError as error:
        if error.code in _FINAL:
            raise
        said = _said(words, game)
        meanings = list(_incidents(said, game, brief=asked is not None))
        meanings += map(Score, _whole_deal(said, game))
        return _only(meanings, said, game, asked, lambda typed: game.open.number, error)
    _refuse_names_in_hands(typed, game)
    return score


def _refuse_names_in_hands(typed: Typed, game: Game) -> None:
    """With Rey at the table, `ana 10 rey 5` is one hand or two."""
    for hand in () if is_english() else typed.values():
        words = hand.split()
        for at, word in enumerate(words[1:-1], 1):
            before, after = " ".join(words[:at]), " ".join(words[at + 1 :])
            for seat in set(could_name(word, game.names)) - set(typed):
                if _is_a_hand(after, game) and _is_a_hand(_without_and(before), game):
                    message = tr(
                        "{text} could be part of the hand, or {name}. "
                        "Type `{name}={hand}` for their hand, or `{cards}` for one hand.",
                        text=quoted(word),
                        name=game.names[seat],
                        hand=after,
                        cards=as_notation(hand.lower(), game.rules.deck, or_points=True),
                    )
                    raise InputError("ambiguous-hand", message)


def _without_and(hand: str) -> str:
    rest, _, last = hand.rpartition(" ")
    return rest if means(last, "and") else hand


def _opens_with_own_hand(seat: int, line: str, first: str, game: Game) -> bool:
    names = game.names
    if label_at(line, 0, names, game.rules.deck):
        return False
    named = whole_names_starting(line, names)
    if not _is_a_hand(line, game):
        starts_a_name = not _is_a_hand(first, game) and matches(first.rstrip(":"), names)
        return not (named or (starts_a_name and " " in line))
    plain = as_notation(line.lower(), game.rules.deck, or_points=True)
    numbers = [word for word in plain.split() if not word.isalpha()]
    one_each = not game.open.hands and len(numbers) == len(game.waiting) > 1
    if one_each and not game.scheme.entry.cards and all(map(_NUMBER.fullmatch, numbers)):
        message = tr(
            "{text} has two meanings. For a sum, leave out the spaces; "
            "for a score each, put commas between them.",
            text=quoted(line),
        )
        raise InputError("ambiguous-hand", message)
    seats = [each for name in named for each in exact_matches(name.rstrip(":,"), names)]
    is_initial = _is_an_initial(line.split(), 0, game)
    is_short = could_name(first, names) and _is_a_hand(line[len(first) :], game)
    if (is_initial or is_short or re.match(r"(?i)i |an 8", line)) and not named:  # Ian, Ana
        named, seats = [first], matches(first, names)
    for other in (names[each] for each in seats if each != seat):
        rest = line[len(named[-1]) :].strip() or "…"
        raise InputError(
            "ambiguous-hand",
            tr(
                "{text} could be {name}'s cards, or meant for {other}. "
                "Type `{name}={hand}` or `{other}={rest}`.",
                text=quoted(line),
                name=names[seat],
                other=other,
                hand=line,
                rest=rest,
            ),
        )
    return True


def _is_a_hand(text: str, game: Game) -> bool:
    rules = game.rules_in(game.open.number)
    try:
        read_hand(text, rules).worth(rules)
    except InputError:
        return False
    return True


def correction(words: Sequence[str], game: Game, deal: int | None) -> Fix:
    words, deal = split_deal(words, game, deal)
    words = _in_order(words, game)

    def number(typed: Typed) -> int:
        """It matters, since a lone 7 is ambiguous only where sevens are worth something else."""
        return max(deal or (game.last_deal_with(typed) or game.open).number, 1)

    try:
        typed = split_hands(words, game.names, deck=game.rules.deck)
        meaning: Meaning = _read(typed, game, number(typed))
    except InputError as error:
        if error.code in _FINAL:
            raise
        meaning = _only([], _said(words, game), game, None, number, error)
    else:
        _refuse_names_in_hands(typed, game)
    assert isinstance(meaning, Score)
    if meaning.bonuses:
        remedy = Remedy(tr("To give one"), "adjust", help=True)
        raise InputError(
            "unknown-card", tr("A correction is of hands, and takes no bonus."), remedy
        )
    return Fix(meaning.hands, deal)


def _read(typed: Typed, game: Game, deal: int, named: bool = True) -> Score:
    hands, bonuses = {}, []
    for seat, text in typed.items():
        total = read_points(text, game.rules.most_in_all) if game.totals_only else None
        try:
            # A name with nothing but a bonus is a claim, perhaps for the deal just played.
            alone = named and len(typed) == 1
            hands[seat], won = (
                _hand(text, game, deal, alone) if total is None else (Held(total), [])
            )
        except InputError as error:
            whose = tr("{name}'s hand:", name=game.names[seat]) + " "
            raise error.after(whose if len(typed) > 1 else "") from None
        bonuses += [(seat, name) for name in won]
    return Score(hands, bonuses)


def _hand(text: str, game: Game, deal: int, alone: bool = False) -> tuple[Held, list[str]]:
    """A hand, and the bonuses named after it. One for going out can stand in its place."""
    rules, words = game.rules_in(deal), text.replace(",", " ").split()
    try:
        held = read_hand(text, rules)
    except InputError:
        rest, won = _without_bonuses(words, game)
        if not won or (alone and not rest):
            raise
    else:
        if _is_a_suit_too(words, game):
            message = tr(
                "{text} could end with a suit, or with the bonus {bonus}. "
                "Give the hand without it, and any bonus afterwards.",
                text=quoted(text),
                bonus=words[-1],
            )
            raise InputError("ambiguous-hand", message)
        return held, []
    if rest:
        return read_hand(" ".join(rest), rules), won
    by_going_out = game.scheme.is_won_by_going_out
    named = [rules.bonuses[name] for name in won]
    if any(bonus.empty_hand or (bonus.going_out and by_going_out) for bonus in named):
        return OUT, won
    raise InputError(
        "no-hand", tr("The hand is missing. Give it first, as in 15 {bonus}.", bonus=won[0])
    )


def _without_bonuses(words: list[str], game: Game) -> tuple[list[str], list[str]]:
    for cut in range(max(len(words) - _LONGEST_NAME, 0), len(words)):
        ending = " ".join(words[cut:]).rstrip("!.")
        found = bonus_matches(ending, game.called_bonuses)
        # A slip in a hand must not turn into a bonus.
        is_a_bonus = _is_a_suit_too(words, game) or not _is_of_a_hand(ending, game)
        if len(found) == 1 and (words[cut + 1 :] or is_a_bonus):
            rest, earlier = _without_bonuses(words[:cut], game)
            return rest, earlier + found
    last = "".join(words[-1:]).lower()
    joined = last in ("and", *speech.VERBS) or means(last, "and")
    return words[: -1 if joined else None], []


def _is_a_suit_too(words: list[str], game: Game) -> bool:
    """Is the last word a bonus that is named like a suit, with no `of` to make it the suit?"""
    *_, before, last = "", "", *map(str.lower, words)
    return (
        before != "of"
        and last in game.rules.deck.suit_names.values()
        and last in game.called_bonuses
    )


def _said(words: Sequence[str], game: Game) -> list[str]:
    """Word by word, without quotes, and with the signs after names and hands as spaces."""
    text = re.sub(r"(?i)['’]s (?=out\b|got\b)", " ", " ".join(split_words(" ".join(words))))
    text = text if game.scheme.entry.cards else without_thousands(text)
    text = re.sub(r"[:,;]", " ", text).replace(" =", "=")
    names, deck = game.names, game.rules.deck
    return re.sub(
        r"([^ =]*)= *", lambda sign: sign[1] + " ="[is_declared(sign[1], names, deck)], text
    ).split()


def _only(
    meanings: list[Meaning],
    said: list[str],
    game: Game,
    asked: int | None,
    number: Callable[[Typed], int],
    error: InputError,
) -> Meaning:
    """The one meaning that there is, or else the most telling error."""
    for typed in islice(_partings(said, game, asked), _MOST_PARTINGS):
        try:
            meanings.append(_read(typed, game, number(typed)))
        except InputError as fault:
            error = fault if len(typed) > 1 else error
    distinct = [meaning for n, meaning in enumerate(meanings) if meaning not in meanings[:n]]
    if len(distinct) > 1:
        message = tr(
            "{text} has two meanings. Type each name in full, with = before a hand, "
            "and any bonus or buy in full.",
            text=quoted(" ".join(said)),
        )
        raise InputError("ambiguous-hand", message)
    if distinct:
        return distinct[0]
    for word in (word for word in said if not _could_be_in_a_hand(word, game)):
        if len(matches(word, game.names)) > 1 and len(said) > 1:
            find(word, game.names)
        if not matches(word, game.names) and (name := meant(word, game.names)) and len(said) > 1:
            raise InputError(
                "unknown-player",
                tr("There is no player {text}. Did you mean {name}?", text=quoted(word), name=name),
            )
    raise error


def _could_be_in_a_hand(word: str, game: Game) -> bool:
    return _is_of_a_hand(word, game) or bool(bonus_matches(word.rstrip("!."), game.called_bonuses))


def _is_of_a_hand(word: str, game: Game) -> bool:
    return (
        set(word.lower().rstrip("!.").split("-")) <= _hand_words(game.rules.deck)
        or not word[0].isalpha()
        or is_known(word.rstrip("!."))
        or reads_as_cards(word, game.rules.deck)
    )


@cache
def _hand_words(deck: Deck) -> set[str]:
    # A colour's letter is never typed apart from its number, so `b` is left for Ben and for a buy.
    letters = () if deck.is_numbered else map(str.lower, deck.suits)
    plurals = map(deck.plural, deck.names)
    return {*_IN_A_HAND, *letters, *plurals, *deck.suit_names.values(), *deck.articles}


def _is_an_initial(said: list[str], at: int, game: Game) -> bool:
    """Could a letter that may be in a hand be a name here, as in `s 10` for Sam?"""
    scored = re.match(r"(?i)[0-9]|out$", "".join(said[at + 1 : at + 2]))
    return (
        game.rules.deck.is_numbered and len(said[at]) == 1 and said[at].isalpha() and bool(scored)
    )


def _partings(said: list[str], game: Game, asked: int | None) -> Iterator[Typed]:
    """Each way to part the words into names and hands."""

    def from_here(start: int, seat: int, before: Typed) -> Iterator[Typed]:
        for end in range(start + 1, len(said) + 1):
            hand = said[start:end]
            text = " ".join(hand[: -1 if hand[-1:] == ["and"] else None])
            if end == len(said):
                yield before | {seat: text}
                return
            typed = before | {seat: _without_and(text)}
            for other, after in _names_at(said, end, game):
                yield from from_here(after, other, typed) if other not in typed else ()
            if matches(said[end], game.names) and not _could_be_in_a_hand(said[end], game):
                return

    named = list(_names_at(said, 0, game))
    for seat, after in named:
        yield from from_here(after, seat, {})
    if asked is not None and said and _could_be_in_a_hand(said[0], game):
        yield from from_here(0, asked, {})


def _names_at(said: list[str], start: int, game: Game) -> Iterator[tuple[int, int]]:
    """The seat whose name could start here, and where it ends. Cards are a name only in full."""
    for end in range(min(start + _LONGEST_NAME, len(said)), start, -1):
        name = " ".join(said[start:end])
        # Where no cards are typed, a letter can only be somebody's initial.
        is_initial = len(name) == 1 and not game.scheme.entry.cards
        is_initial = is_initial or _is_an_initial(said, start, game)
        in_full = end > start + 1 or (_is_of_a_hand(name, game) and not is_initial)
        if len(seats := (exact_matches if in_full else matches)(name, game.names)) == 1:
            yield seats[0], end
            return


def _whole_deal(said: list[str], game: Game) -> list[Hands]:
    """Just one 0 in a number for each player cannot be one hand, nor a slip by one place."""
    said = [english_for(word, "out") for word in said]
    if any(word.isalpha() and word != "out" for word in said):
        return []  # spoken, they could be parted otherwise: twenty five zero
    entry, seats = game.scheme.entry, game.waiting
    points = [0 if word == "out" else read_points(word, entry.most) for word in said]
    if len(points) < 2 or None in points or (entry.cards and 0 not in points):
        return []
    if game.open.hands or len(points) != len(seats) or (entry.cards and points.count(0) > 1):
        message = (
            later(
                "A whole deal on one line is for a deal with no hands yet: a number each for "
                "{names}, just one of them 0. Or put a name before each."
            )
            if entry.cards
            else later(
                "A whole deal on one line is for a deal with no hands yet: a number each for "
                "{names}. Or put a name before each."
            )
        )
        raise InputError("ambiguous-hand", tr(message, names=listing(game.named(seats))))
    hands = (OUT if word == "out" else Held(n) for word, n in zip(said, points, strict=True))
    return [dict(zip(seats, hands, strict=True))]


def _incidents(said: list[str], game: Game, brief: bool) -> Iterator[Meaning]:
    """At the prompt the start of a word will do, since the preview shows how it is read."""
    buying = ("buy", "buys", "bought", *("b", "bu") * (brief and game.rules.has_buys))
    for cut in range(1, len(said)) if len(said) <= 2 * _LONGEST_NAME else ():
        for name, what in ((said[:cut], said[cut:]), (said[cut:], said[:cut])):
            if len(seats := matches(" ".join(name), game.names)) == 1:
                what = what[what[0].lower() in speech.VERBS and len(what) > 1 :]
                word = english_for(" ".join(what), "buy")
                if word in buying:
                    yield Buy(seats[0])
                # A slip in a hand must not turn into a bonus.
                is_cards = reads_as_cards(word, game.rules.deck)
                if taking := retraction(seats[0], word, game):
                    bonus = str(taking.amount)
                    if bonus_matches(bonus, game.called_bonuses) and not _is_of_a_hand(bonus, game):
                        yield taking
                elif what[1:] or not (is_cards or word in ("out", "down", "and")):
                    bonuses = bonus_matches(word, game.rules.bonuses, by_start=brief)
                    yield from (_claim(game, seats[0], bonus) for bonus in bonuses)


def _claim(game: Game, seat: int, bonus: str) -> Adjust | Score:
    """A bonus for an empty hand enters that hand, unless it is for one that is there."""
    terms = game.rules.bonuses[bonus]
    if terms.going_out and game.counted:
        deal = game.deal(deal_won(game, seat, bonus))
        if terms.empty_hand and deal is game.open and seat in game.waiting:
            return Score({seat: OUT}, [(seat, bonus)])
        if game.scheme.tally.transfers and is_unearned(game, deal, seat, bonus):
            raise InputError("ambiguous-hand", not_the_winner(game, deal, seat))
    return Adjust(seat, bonus)
