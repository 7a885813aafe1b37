"""The rules as a short list of topics, each with the questions that change it."""

from collections.abc import Callable
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from scorekeeper.cli.asking import yes_or_no
from scorekeeper.cli.house import answers, changes
from scorekeeper.cli.house.changes import Change, setting
from scorekeeper.rulebook import phrases
from scorekeeper.rulebook.explain import has_contracts, has_wilds
from scorekeeper.rummy.rules import Rules
from scorekeeper.wording import TIMES, deals_text, listing, plural

_VARIOUS = "a limit that depends on the meld"
_PAID = {  # as it would be typed
    None: "",
    "leader": " at the end",
    "only-scorer": " to the only scorer",
    "each-deal-scored": " each deal won",
}


class Point(NamedTuple):
    """`now` is the present answer. One that `repeats` is asked until Enter alone."""

    question: str
    now: Callable[[Rules], str]
    change: Change
    examples: str = "y or n"
    repeats: bool = False
    applies: Callable[[Rules], bool] = lambda _: True


class Topic(NamedTuple):
    name: str
    summary: Callable[[Rules], str]
    points: tuple[Point, ...] = ()
    needs_points: bool = False


def deals(rules: Rules) -> str:
    stretches = [
        (title, len([*same])) for title, same in groupby(c.title for c in rules.contracts())
    ]
    return "; ".join(title + f" ({count} times)" * (count > 1) for title, count in stretches)


def deals_in_brief(rules: Rules) -> str:
    first, last = rules.contract(1), rules.contract(len(rules.deals))
    return f"{len(rules.deals)}, from {first.text} to {last.text}"


def _cards(rules: Rules) -> str:
    dealt = [str(deal.cards) for deal in rules.deals]
    return f"{dealt[0]} each" if len(set(dealt)) == 1 else " ".join(dealt)


def _wild_cards(rules: Rules) -> str:
    if not phrases.moving_wilds(rules):
        return phrases.wild_cards(rules) if has_wilds(rules) else "none"
    by_deal = " ".join(cards or "-" for cards in phrases.wilds_by_deal(rules))
    return "jokers, and " * phrases.has_jokers(rules) + f"by deal {by_deal}"


def _wilds_in_a_meld(rules: Rules) -> str:
    limits = {str(rules.sets.max_wilds), str(rules.runs.max_wilds)}
    laid = (rules.laydown.wilds_per_meld, rules.laydown.wilds_in_all)
    plain = len(limits) == 1 and laid == ("any", "any") and rules.wilds.outnumber_naturals
    plain &= not any(need.max_wilds for each in phrases.choices(rules) for need in each.limited)
    return limits.pop() if plain and not isinstance(rules.sets.max_wilds, dict) else _VARIOUS


def _wilds(rules: Rules) -> str:
    if not has_wilds(rules):
        return "none"
    most = {"any": "", _VARIOUS: ", limited in a meld"}.get(
        limit := _wilds_in_a_meld(rules), f", {limit} to a meld"
    )
    places = listing(place.replace("-", " ") for place in changes.swap_places(rules))
    return f"{_wild_cards(rules)}{most}, {f'taken from {places}' if places else 'never taken'}"


def _swapping(melds: str) -> Point:
    return Point(
        f"May one be taken from a {melds[:3]}?",
        lambda rules: _yes(any(p.startswith(melds[:3]) for p in changes.swap_places(rules))),
        partial(changes.swapping, melds),
    )


def _values(rules: Rules) -> str:
    rows = phrases.values(rules)
    return "; ".join(f"{cards.replace(' to ', '-')}: {points}" for cards, points in rows)


def _buys(rules: Rules) -> str:
    if rules.buys_per_game != "any":
        return f"{plural(rules.buys_per_game, 'buy')} each in the game"
    return phrases.by_deal(rules, lambda contract: phrases.buys(contract.buys))


def _bonuses(rules: Rules) -> str:
    said = (
        f"{name} {phrases.bonus_effect(bonus)}{_PAID[bonus.at_end]}"
        for name, bonus in rules.bonuses.items()
    )
    return ", ".join(said) or "none"


def _doubling(rules: Rules) -> str:
    groups = phrases.grouped((c.number, c.times) for c in rules.contracts() if c.times != 1)
    said = (f"{deals_text(numbers, rules.unit)} {TIMES}{by}" for by, numbers in groups.items())
    return ", ".join(said) or "none"


def _melds(rules: Rules) -> str:
    suits = "" if rules.sets.repeat_suits else " in different suits"
    ranks = "" if rules.sets.same_rank else ", no two of a rank"
    return rules.deck.worded(
        f"sets of {rules.sets.shortest}{suits}{ranks}; runs of {rules.runs.shortest}, "
        f"{phrases.run_ends(rules)}"
    )


def _together(rules: Rules) -> bool:
    return not rules.scheme.advance.own_contracts


def _winner(rules: Rules) -> str:
    if rules.winner in ("lowest", "highest"):
        return f"the {rules.winner} total"
    return rules.winner.replace("-", " ")


def _ending(rules: Rules) -> str:
    end = rules.scheme.end
    total = f"{'out at' if end.knocks_out else 'at'} {end.target}" if end.target else ""
    length = f"after {plural(end.length, 'deal')}" if end.length else ""
    return listing(filter(None, [total, length]), "or") or "when you stop"


def _hands(rules: Rules) -> str:
    both = "to the winner, and off the losers"
    return {"self": "each their own", "winner": "to the winner", "both": both}[rules.hands_to]


def _capped_hands(rules: Rules) -> str:
    return _hands(rules) + f", {rules.max_hand} at most" * bool(rules.max_hand)


def _result(rules: Rules) -> str:
    parts = [
        _winner(rules) + f", {_ending(rules)}" * _together(rules),
        f"hands {_capped_hands(rules)}" * bool(rules.max_hand or rules.hands_to != "self"),
        phrases.resets(rules),
        f"ties: {_TIES.now(rules)}",
    ]
    return "; ".join(filter(None, parts))


def _other(rules: Rules) -> str:
    naturals = {
        "no": "wild cards may outnumber naturals",
        "equal": "no more wild cards than naturals",
        "yes": "naturals outnumber wild cards",
    }[changes.naturals_rule(rules)]
    late = f"latecomers: {rules.late_start}" * _LATE_START.applies(rules)
    return "; ".join(filter(None, [late, naturals * _NATURALS.applies(rules)]))


def _switch(question: str, path: str) -> Point:
    return Point(question, lambda rules: _yes(attrgetter(path)(rules)), setting(path, yes_or_no))


def _yes(answer: bool) -> str:
    return "yes" if answer else "no"


def _single(question: str, point: Point, needs_points: bool = False) -> Topic:
    return Topic(question, point.now, (point,), needs_points)


RUN_LENGTH = Point(
    "How many cards in a run?",
    lambda rules: str(rules.runs.shortest),
    setting("runs.shortest", partial(answers.number, lowest=3, highest=13)),
    "3 or 4",
)
DEALS = Topic("Deals", deals)
VALUES = _single(
    "Values",
    Point("Which cards score what?", _values, changes.values, "3-9 5, or jokers 50", repeats=True),
    needs_points=True,
)
_WILDS = (
    Point("Which cards are wild?", _wild_cards, changes.wild_cards, "twos, red aces, or from 3"),
    Point(
        "How many wild cards in a meld?",
        _wilds_in_a_meld,
        changes.wilds_in_a_meld,
        "a number, or any",
    ),
    _swapping("runs"),
    _swapping("sets"),
)
_MELDS = (
    RUN_LENGTH,
    Point(
        "Where does an ace go?",
        lambda rules: phrases.ACES[rules.runs.ace],
        setting("runs.ace", answers.ace),
        "low, high, either, or wraps for K A 2",
        applies=lambda rules: not rules.deck.is_numbered,
    ),
    _switch("May a set have a suit twice?", "sets.repeat_suits"),
    _switch("May two sets be of one rank?", "sets.same_rank"),
    _switch("May you go down with longer melds?", "laydown.longer_melds"),
)
_BONUS_EXAMPLES = "perfect cut -25, or down and out x2 others, or no perfect cut"
_END_BONUS_EXAMPLES = "lucky +25, game +100 at the end, box +20 each deal won, or no lucky"
_BONUS = Point("A bonus?", _bonuses, changes.bonus, _BONUS_EXAMPLES, repeats=True)
WINNER = Point(
    "Who wins?", _winner, changes.winner, "lowest, highest, last left", applies=_together
)
_LADDER_WINNER = WINNER._replace(
    change=setting("winner", answers.ladder_winner),
    examples="first to finish, out on the last, or lowest",
    applies=lambda rules: not _together(rules),
)
TARGET = Point(
    "What total ends the game?",
    lambda rules: str(rules.target or "none"),
    setting("target", answers.target),
    "500, over 150, or none",
    applies=lambda rules: _together(rules) and not rules.scheme.end.knocks_out,
)
_KNOCK_OUT = TARGET._replace(
    question="What total knocks a player out?",
    examples="101, or over 150",
    applies=lambda rules: rules.scheme.end.knocks_out,
)
LENGTH = Point(
    "How many deals in a game?",
    lambda rules: str(rules.scheme.end.length or "any"),
    changes.length,
    "a number, or any",
    applies=_together,
)
_HANDS = Point(
    "Who scores the hands?",
    _hands,
    setting("hands_to", answers.hands_to),
    "own, winner, or both for the losers to lose them too",
    applies=lambda rules: rules.winner == "highest",
)
_CAP = Point(
    "The most that a hand counts?",
    lambda rules: str(rules.max_hand or "no limit"),
    setting("max_hand", answers.target),
    "80, or none",
    applies=_together,
)
_RESETS = Point(
    "Does landing on a total change it?",
    lambda rules: phrases.resets(rules) or "no",
    setting("resets", answers.resets),
    "100 to 50, 200 to 100, or no",
    applies=_together,
)
_TIES = Point(
    "A tie for first place?",
    lambda rules: rules.ties.replace("-", " "),
    setting("ties", answers.ties),
    "shared, play on, or most deals won",
    applies=lambda rules: not rules.scheme.end.knocks_out,
)
_LATE_START = Point(
    "What does a latecomer start on?",
    phrases.late_start,
    changes.late_start,
    "worst, average, or a number",
    applies=lambda rules: rules.scheme.entry.points,
)
_NATURALS = Point(
    "Must natural cards outnumber wild ones?",
    changes.naturals_rule,
    changes.natural_cards,
    "y, n, or equal if as many will do",
    applies=has_wilds,
)
_RESULT = (WINNER, _LADDER_WINNER, TARGET, _KNOCK_OUT, LENGTH, _HANDS, _CAP, _RESETS, _TIES)
# Scripts pick these by number, so a new one goes last.
TOPICS = (
    DEALS,
    _single(
        "Cards", Point("Cards dealt?", _cards, changes.cards_dealt, "11, or one for each deal")
    ),
    Topic("Wild", _wilds, _WILDS),
    VALUES,
    _single("Buys", Point("Buys in a deal?", _buys, changes.buys, "3, none, any, or 7 a game")),
    _single("Bonuses", _BONUS, needs_points=True),
    _single(
        "Doubling",
        Point("Which deals double?", _doubling, changes.doubling, "last, 6 7, last x3, or none"),
        needs_points=True,
    ),
    Topic("Melds", _melds, _MELDS),
    _single("Pack", Point("Decks and jokers?", phrases.packs, changes.pack, "2 decks 4 jokers")),
    Topic("Result", _result, _RESULT),
    Topic("Other", _other, (_LATE_START, _NATURALS)),
)
_ANY_BONUS = _single("Bonuses", _BONUS._replace(examples=_END_BONUS_EXAMPLES))
_OF_ANY_GAME = (
    Topic("Winner", _winner, (WINNER, _KNOCK_OUT)),
    Topic("End", _ending, (TARGET, _KNOCK_OUT, LENGTH)),
    Topic("Hands", _capped_hands, (_HANDS, _CAP)),
    _single("Resets", _RESETS),
    _single("Ties", _TIES),
    _ANY_BONUS,
    _single("Latecomers", _LATE_START),
)


def numbered(rules: Rules) -> dict[int, Topic]:
    """Those that apply. One that does not keeps its number from the others."""
    entry = rules.scheme.entry
    listed = [topic for topic in TOPICS if entry.points or not topic.needs_points]
    if not entry.melds:
        listed = [*_OF_ANY_GAME, *[VALUES] * entry.cards]
    elif rules.scheme.tally.transfers:
        listed = [_ANY_BONUS if topic.name == "Bonuses" else topic for topic in listed]
    is_like_gin = rules.scheme.tally.transfers and not (has_contracts(rules) or rules.deals[1:])
    idle = ("Deals", "Doubling", "Buys" * (not rules.has_buys)) if is_like_gin else ()
    return {
        number: topic
        for number, topic in enumerate(listed, 1)
        if topic.name not in idle
        and (topic is DEALS or any(p.applies(rules) for p in topic.points))
    }
