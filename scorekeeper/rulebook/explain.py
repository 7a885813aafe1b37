"""A game explained well enough to teach it.

Whatever the engine enforces is worded from the rules data. The rest is the rules file's notes.
"""

from typing import NamedTuple

from scorekeeper.rulebook import phrases
from scorekeeper.rulebook.loader import Rulebook
from scorekeeper.rummy.cards import show
from scorekeeper.rummy.contract import USUAL_KINDS, Kind
from scorekeeper.rummy.examples import sample_meld
from scorekeeper.rummy.rules import NO_LIMIT, Rules, bound
from scorekeeper.rummy.swap import NEVER_SWAPPED, fate
from scorekeeper.wording import deals_text, plural, sentence

DEALS, POINTS = "The deals", "Points"

_ACES = {
    "low-or-high": "An ace is low or high, but a run never goes round the corner.",
    "high": "An ace is only high, above the king.",
    "low": "An ace is only low, below the two.",
    "wraps": "An ace is low or high, and a run may go round the corner, through king, ace and two.",
}


class Section(NamedTuple):
    heading: str
    lines: list[str]


def explain(book: Rulebook) -> list[Section]:
    rules, notes = book.rules, book.notes
    sections = {
        "The game": _the_game(rules, notes.dealing),
        DEALS: _endings(rules),
        "A turn": _a_turn(book),
        "Melds": [_sets(rules), _runs(rules), *_first_melds(rules)],
        "Wild cards": _wild_cards(rules, notes.swapping),
        POINTS: _points(rules),
        "Winning": [_winning(rules)],
        "Also": [notes.stalemate, notes.other, book.source and f"Source: {book.source}"],
    }
    kept = {heading: list(filter(None, lines)) for heading, lines in sections.items()}
    return [Section(h, lines) for h, lines in kept.items() if lines or h in (DEALS, POINTS)]


def _the_game(rules: Rules, dealing: str) -> list[str]:
    return [
        f"{rules.min_players} to {rules.max_players} players, {plural(len(rules.deals), 'deal')}. "
        "In each, you must lay down that deal's contract before you can get rid of any other card. "
        "The first with no cards left has gone out, and the others score what they hold.",
        f"The pack: {phrases.packs(rules)}.",
        f"The player on the dealer's {rules.direction} starts, and deals next. {dealing}".strip(),
    ]


def _endings(rules: Rules) -> list[str]:
    groups = phrases.grouped((c.number, phrases.ending(c)) for c in rules.contracts())
    return [
        f"In {deals_text(numbers)}, {text[0].lower()}{text[1:]}"
        for text, numbers in groups.items()
        if text
    ]


def _a_turn(book: Rulebook) -> list[str]:
    rules, notes = book.rules, book.notes
    going_down = (
        "If you can and want to, go down: lay the whole contract at once, and no more melds."
    )
    steps = [notes.drawing or "Draw a card.", f"{going_down} {notes.laying_off}".strip()]
    steps.append(notes.discarding or "Discard a card.")
    lines = [f"{number}. {step}" for number, step in enumerate(steps, 1)]
    if not any(contract.buys for contract in rules.contracts()):
        return [*lines, "There is no buying."]
    limits = phrases.by_deal(rules, lambda contract: phrases.buys(contract.buys))
    return [*lines, f"{notes.buying or 'Another player may buy a discard.'} Limit: {limits}."]


def _size(rules: Rules, kind: Kind) -> str:
    shortest, longest = rules.of(kind).shortest, rules.longest(kind)
    if longest == NO_LIMIT:
        return f"{shortest} or more"
    if longest == shortest + 1:
        return f"{shortest} or {longest}"
    return f"exactly {shortest}" if shortest == longest else f"{shortest} to {longest}"


def _sets(rules: Rules) -> str:
    suits = "A suit may be repeated." if rules.sets.repeat_suits else "No suit may appear twice."
    ranks = "may" if rules.sets.same_rank else "may not"
    return (
        f"A set is {_size(rules, 'set')} cards of one rank, such as "
        f"{show(sample_meld(rules, 'set'))}. {suits} Two sets in a lay-down {ranks} share a rank."
    )


def _runs(rules: Rules) -> str:
    return (
        f"A run, or sequence, is {_size(rules, 'run')} cards in a row of one suit, such as "
        f"{show(sample_meld(rules, 'run'))}. {_ACES[rules.runs.ace]} "
        f"{phrases.SAME_SUIT[rules.runs.same_suit]}"
    )


def _first_melds(rules: Rules) -> list[str]:
    def length(longer: bool) -> str:
        return (
            "may be longer than the contract says" if longer else "have just the contract's lengths"
        )

    return [f"The first melds {phrases.by_deal(rules, lambda c: length(c.longer_melds))}."]


def _wild_cards(rules: Rules, swapping: str) -> list[str]:
    lines = [
        f"{phrases.wild_cards(rules).capitalize()} are wild. Whoever melds one says which card it "
        "stands for, and that does not change."
    ]
    if rules.wilds.extra:
        lines.append("Such a card counts as wild even where it stands for itself.")
    limits = [phrases.wild_limit(rules.of(kind), kind) for kind in USUAL_KINDS]
    for all_wild, kinds in phrases.grouped((k, rules.of(k).all_wild) for k in USUAL_KINDS).items():
        what = "meld" if len(kinds) > 1 else kinds[0]
        limits.append(f"A {what} {'may be all wild' if all_wild else 'needs a natural card'}.")
    if not rules.wilds.outnumber_naturals:
        limits.append("Where there are natural cards, wild ones may not outnumber them.")
    if not rules.runs.adjacent_wilds:
        limits.append("Wild cards may not be next to each other in a run.")
    if any(contract.wilds_per_meld != NO_LIMIT for contract in rules.contracts()):
        first = phrases.by_deal(rules, lambda c: phrases.at_most_wilds(c.wilds_per_meld))
        limits.append(f"As it is first laid, a meld has {first}.")
    if (in_all := bound(rules.laydown.wilds_in_all)) != NO_LIMIT:
        limits.append(f"A whole lay-down has {phrases.at_most_wilds(in_all)}.")
    swap = NEVER_SWAPPED
    if rules.wilds.swap != "none":
        how = "A wild card in a run, but never in a set, is freed by the card that it stands for."
        swap = f"{how} {fate(rules.wilds, 'run')} {swapping}".strip()
    return [*lines, " ".join(filter(None, limits)), swap]


def _points(rules: Rules) -> list[str]:
    return [
        sentence(f"bonus `{name}`: {bonus.points:+}{f' for {bonus.about}' if bonus.about else ''}")
        for name, bonus in rules.bonuses.items()
    ]


def _winning(rules: Rules) -> str:
    tie = "Equal totals share the win."
    if rules.ties == "most-deals-won":
        tie = "A tie goes to whoever went out most often, and is shared if that is level too."
    return f"The lowest total after deal {len(rules.deals)} wins. {tie}"
