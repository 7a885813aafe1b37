"""A game explained well enough to teach it.

Whatever the engine enforces is worded from the rules data. The rest is the rules file's notes.
"""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import astuple

from scorekeeper.language import later, tr, translated, trn
from scorekeeper.rulebook import phrases
from scorekeeper.rulebook.book import Notes, Rulebook
from scorekeeper.rulebook.loader import preset_behind
from scorekeeper.rulebook.phrases import by_pack
from scorekeeper.rummy.cards import show
from scorekeeper.rummy.contract import USUAL_KINDS, Contract, Kind
from scorekeeper.rummy.examples import sample_meld
from scorekeeper.rummy.laid import NEVER_SWAPPED, ONLY_JOKERS, fate
from scorekeeper.rummy.rules import NO_LIMIT, Bonus, Rules, bound
from scorekeeper.wording import capital, listing, sentence

DEALS, POINTS = later("The deals"), later("Points")

_ACES = {
    "low-or-high": later("An ace is low or high, but a run never goes round the corner."),
    "high": later("An ace is only high, above the king."),
    "low": later("An ace is only low, below the two."),
    "wraps": later(
        "An ace is low or high, and a run may go round the corner, through king, ace and two."
    ),
}
_NO_ACES = later("A run never passes 12, or goes round to 1. A skip is never part of a meld.")
_PASSING = {
    "left": later("The player on the dealer's left starts, and deals next."),
    "right": later("The player on the dealer's right starts, and deals next."),
}


class Section(NamedTuple):
    heading: str  # always in English, so that it can be compared
    lines: list[str]

    @property
    def title(self) -> str:
        return tr(self.heading)


def explain(book: Rulebook) -> list[Section]:
    rules, notes = book.rules, Notes(*map(translated, astuple(book.notes)))
    entry = rules.scheme.entry
    sections = {
        later("The game"): _the_game(rules, notes.dealing),
        DEALS: [phrases.advancing(rules), *_endings(rules), *phrases.own_limits_by_deal(rules)],
        later("A turn"): _a_turn(rules, notes) if entry.melds else [],
        later("Melds"): _melds(rules) if entry.melds else [],
        later("Wild cards"): _wild_cards(rules, notes.swapping) if has_wilds(rules) else [],
        POINTS: _points(rules),
        later("Scoring"): [*_scoring(rules), notes.scoring],
        later("Winning"): _winning(rules),
        later("Also"): [notes.stalemate, notes.other, _credit(book)],
    }
    tables = {DEALS: _lists_deals(rules), POINTS: entry.cards}  # drawn beside their lines
    kept = {h: list(filter(None, lines)) for h, lines in sections.items() if tables.get(h, True)}
    return [Section(h, lines) for h, lines in kept.items() if lines or h in tables]


def has_contracts(rules: Rules) -> bool:
    return rules.scheme.entry.melds and any(contract.melds for contract in rules.contracts())


def _lists_deals(rules: Rules) -> bool:
    return has_contracts(rules) or (rules.scheme.entry.melds and len(rules.deals) > 1)


def _the_game(rules: Rules, dealing: str) -> list[str]:
    scheme = rules.scheme
    size = sentence(", ".join(filter(None, [phrases.players(rules), _length(rules)])))
    pack = rules.packs and scheme.entry.cards
    return [
        " ".join(filter(None, [size, *_aim(rules)])),
        tr("The pack: {packs}.", packs=phrases.packs(rules)) if pack else "",
        *(_dealt(rules) if scheme.entry.cards and not _lists_deals(rules) else ()),
        f"{tr(_PASSING[rules.direction]) * scheme.entry.melds} {dealing}".strip(),
    ]


def _length(rules: Rules) -> str:
    end = rules.scheme.end
    if rules.scheme.advance.own_contracts:
        return trn("{n} contract", "{n} contracts", len(rules.deals))
    if end.length and end.target:
        return trn("at most {n} deal", "at most {n} deals", end.length)
    return trn("{n} deal", "{n} deals", end.length) if end.length else ""


def _aim(rules: Rules) -> list[str]:
    scheme = rules.scheme
    if not scheme.entry.melds:
        return [tr("Only the score is kept.")]
    out = tr("The first with no cards left has gone out, and the others score what they hold.")
    if not has_contracts(rules):
        if scheme.tally.transfers:
            return [tr("The aim is to match your cards in sets and runs.")]
        aim = tr("There is no contract.")
        out = tr(
            "The first with no cards left has gone out, and the others score what they cannot meld."
        )
    elif scheme.advance.own_contracts:
        aim = tr(
            "In each deal, you must lay down your contract "
            "before you can get rid of any other card."
        )
    else:
        aim = tr(
            "In each, you must lay down that deal's contract "
            "before you can get rid of any other card."
        )
    if scheme.tally.transfers or not scheme.entry.points:
        out = tr("The first with no cards left has gone out.")
    repeats = len(rules.deals) > 1 and rules.last_number > len(rules.deals)
    return [aim, out, tr("After the last in the list, the deals start again.") * repeats]


def _dealt(rules: Rules) -> list[str]:
    """In place of a table of the deals."""
    cards = [deal.cards for deal in rules.deals]
    wilds = [each or tr("none") for each in phrases.wilds_by_deal(rules)]
    if len(set(cards)) > 1:
        dealt = tr("Cards dealt, by deal: {counts}.", counts=listing(cards))
    else:
        dealt = tr("Each player is dealt {n} cards.", n=cards[0]) if cards else ""
    moving = tr("Wild cards, by deal: {cards}.", cards=listing(wilds))
    return [dealt, moving * phrases.moving_wilds(rules)]


def _scoring(rules: Rules) -> list[str]:
    entry = rules.scheme.entry
    multiples = [] if _lists_deals(rules) else _by_deal(rules, phrases.multiple)
    if entry.cards:
        return [" ".join(phrases.scoring(rules)), *multiples]
    sums = tr("Type a number or a sum, such as `9+5`, and a score may be below 0.")
    if rules.scheme.tally.transfers:
        sums = tr("Type a number or a sum, such as `9+5`.")
    return [" ".join([*phrases.scoring(rules), sums]), *multiples, *_points(rules)]


def _winning(rules: Rules) -> list[str]:
    paid = phrases.at_the_end(rules)
    unasked = tr("These are added at the end, and count for the places:") * bool(paid)
    is_usual = has_contracts(rules) and rules.late_start == "worst"
    joining = phrases.joining(rules) * (rules.scheme.end.knocks_out or not is_usual)
    return [phrases.winning(rules), unasked, *paid, joining]


def _credit(book: Rulebook) -> str:
    """A preset's source is not that of rules which differ from it."""
    preset = preset_behind(book.rules)
    if preset and book.source in ("", preset.source) and not preset.has(book.rules):
        return tr("Adapted from {rules}.", rules=translated(preset.rules.title))
    return book.source and tr("Source: {source}", source=book.source)


def _endings(rules: Rules) -> list[str]:
    return [*_by_deal(rules, phrases.ending), *_by_deal(rules, phrases.multiple)]


def _by_deal(rules: Rules, phrase: Callable[[Contract], str]) -> list[str]:
    return phrases.in_deals(rules, ((c.number, phrase(c)) for c in rules.contracts()))


def _a_turn(rules: Rules, notes: Notes) -> list[str]:
    contracts = rules.contracts()
    if not any(contract.melds for contract in contracts):
        going_down = tr("If you can and want to, go down: lay your melds at once.")
    elif any(contract.extra_melds for contract in contracts):
        going_down = tr("If you can and want to, go down: lay the whole contract at once.")
    else:
        going_down = tr(
            "If you can and want to, go down: lay the whole contract at once, and no more melds."
        )
    # Games such as Gin have no going down, and their notes say what they have.
    own_way = rules.scheme.tally.transfers and not has_contracts(rules) and notes.laying_off
    going_down *= not own_way
    steps = [notes.drawing or tr("Draw a card."), f"{going_down} {notes.laying_off}".strip()]
    steps.append(notes.discarding or tr("Discard a card."))
    lines = [f"{number}. {step}" for number, step in enumerate(steps, 1)]
    how = notes.buying or tr("Another player may buy a discard.")
    buying = f"{how} {buy_limits(rules)}" if rules.has_buys else buy_limits(rules) * (not own_way)
    return [*lines, buying]


def buy_limits(rules: Rules) -> str:
    if not rules.has_buys:
        return tr("There is no buying.")
    in_all = phrases.buys_in_the_game(rules)
    if in_all and all(contract.buys == NO_LIMIT for contract in rules.contracts()):
        return in_all
    limits = phrases.by_deal(rules, lambda contract: phrases.buys(contract.buys))
    if len({contract.buys for contract in rules.contracts()}) == 1:
        limits = tr("{buys} in a deal", buys=limits)
    return f"{sentence(limits)} {in_all}".strip()


def _melds(rules: Rules) -> list[str]:
    return [_sets(rules), _runs(rules), *_other_melds(rules), *_first_melds(rules)]


def _size(rules: Rules, kind: Kind) -> str:
    shortest, longest = rules.of(kind).shortest, rules.longest(kind)
    if longest == NO_LIMIT:
        return tr("{n} or more", n=shortest)
    if longest == shortest + 1:
        return listing([shortest, longest], "or")
    return tr("exactly {n}", n=shortest) if shortest == longest else phrases.span(shortest, longest)


def _sets(rules: Rules) -> str:
    size, cards = _size(rules, "set"), show(sample_meld(rules, "set"))
    what = tr("A set is {size} cards of one rank, such as {cards}.", size=size, cards=cards)
    suits, ranks = tr("A suit may be repeated."), tr(phrases.DIFFERENT_RANKS)
    if not rules.sets.repeat_suits:
        suits = tr("No suit may appear twice.")
    if rules.sets.same_rank:
        ranks = tr("Two sets in a lay-down may share a rank.") * has_contracts(rules)
    return rules.deck.worded(f"{what} {suits} {ranks}".strip())


def _runs(rules: Rules) -> str:
    usual, example = rules.runs.suits, show(sample_meld(rules, "run"))
    others = {c.number: c.run_suits for c in rules.contracts() if c.run_suits != usual}
    suits = {mode: by_pack(rules, message) for mode, message in phrases.RUN_SUITS.items()}
    what = later("A run, or sequence, is {size} cards in a row, such as {cards}.")
    return " ".join(
        [
            tr(what, size=_size(rules, "run"), cards=example),
            suits[usual],
            tr(_NO_ACES if rules.deck.is_numbered else _ACES[rules.runs.ace]),
            *[phrases.same_suit(rules)] * ("one" in (usual, *others.values())),
            *phrases.in_deals(rules, ((number, suits[mode]) for number, mode in others.items())),
        ]
    )


def _other_melds(rules: Rules) -> list[str]:
    choices = phrases.choices(rules)
    named = [contract for contract in rules.contracts() if contract.melds]
    extra = {contract.number: tr(phrases.EXTRA) * contract.extra_melds for contract in named}
    return [
        phrases.pure(rules) * any(choice.pure for choice in choices),
        phrases.flush(rules) * any(choice.flushes for choice in choices),
        *_where_it_varies(rules, extra),
    ]


def _first_melds(rules: Rules) -> list[str]:
    longer = tr("The first melds may be longer than the contract says.")
    exact = tr("The first melds have just the contract's lengths.")
    lengths = {c.number: longer if c.longer_melds else exact for c in rules.contracts()}
    return [" ".join(_where_it_varies(rules, lengths)) * has_contracts(rules)]


def _where_it_varies(rules: Rules, sentences: dict[int, str]) -> list[str]:
    distinct = set(sentences.values())
    return phrases.in_deals(rules, sentences.items()) if len(distinct) > 1 else list(distinct)


def has_wilds(rules: Rules) -> bool:
    wilds = rules.wilds.extra or phrases.moving_wilds(rules) or phrases.has_jokers(rules)
    return has_contracts(rules) or (rules.scheme.entry.melds and bool(wilds))


def _wild_cards(rules: Rules, swapping: str) -> list[str]:
    declared = tr("Whoever melds one says which card it stands for, and that does not change.")
    lines = [f"{which_are_wild(rules)} {declared}"]
    if rules.wilds.extra or phrases.moving_wilds(rules):
        lines.append(
            tr("Such a card counts as natural where it stands for itself.")
            if rules.wilds.natural_as_itself
            else tr("Such a card counts as wild even where it stands for itself.")
        )
    return [*lines, wild_limits(rules), _swapping(rules, swapping)]


def which_are_wild(rules: Rules) -> str:
    cards, boxed = phrases.wild_cards(rules), later("A wild stands for any card.")
    if not phrases.moving_wilds(rules):
        if rules.deck.is_numbered and not rules.wilds.extra:
            return tr(boxed)
        return capital(tr("{cards} are wild.", cards=cards))
    sentences = [tr("Each deal's wild cards are listed with it.")]
    if rules.wilds.extra and any(deal.wilds is None for deal in rules.deals):
        sentences.append(tr("Elsewhere, {cards} are wild.", cards=cards))
    if phrases.has_jokers(rules):
        sentences.append(tr(boxed) if rules.deck.is_numbered else tr("Jokers are always wild."))
    return " ".join(sentences)


def wild_limits(rules: Rules) -> str:
    limits = [phrases.wild_limit(rules.of(kind), kind) for kind in USUAL_KINDS]
    for all_wild, kinds in phrases.grouped((k, rules.of(k).all_wild) for k in USUAL_KINDS).items():
        if not all_wild:
            rule = later("{meld} needs a natural card.")
        elif any(rules.of(kind).max_wilds != "any" for kind in kinds):
            rule = later("{meld} may also be all wild.")
        else:
            rule = later("{meld} may be all wild.")
        meld = tr(phrases.A_MELD["meld" if len(kinds) > 1 else kinds[0]])
        limits.append(capital(tr(rule, meld=meld)))
    if not rules.wilds.outnumber_naturals:
        limits.append(tr("Where there are natural cards, wild ones may not outnumber them."))
    if not rules.runs.adjacent_wilds:
        limits.append(tr("Wild cards may not be next to each other in a run."))
    if any(contract.wilds_per_meld != NO_LIMIT for contract in rules.contracts()):
        first = phrases.by_deal(rules, lambda c: phrases.at_most_wilds(c.wilds_per_meld))
        limits.append(tr("As it is first laid, a meld has {wilds}.", wilds=first))
    if (in_all := bound(rules.laydown.wilds_in_all)) != NO_LIMIT:
        limits.append(tr("A whole lay-down has {wilds}.", wilds=phrases.at_most_wilds(in_all)))
    return " ".join(filter(None, [*limits, phrases.laying_off(rules)]))


def _swapping(rules: Rules, note: str) -> str:
    wilds, sources = rules.wilds, set(rules.wilds.swap_from)
    if wilds.swap == "none" or not sources:
        return tr(NEVER_SWAPPED)
    lines = []
    if sources - {"sets"}:
        freed = (
            tr("A wild card in a run is freed by the card that it stands for.")
            if "runs" in sources
            else tr("A wild card at an end of a run is freed by the card that it stands for.")
        )
        lines += [freed, fate(wilds, "run")]
    if "sets" in sources:
        how = later("A wild card in a set is freed by {naturals} of that rank.")
        needed = phrases.natural_cards(wilds.set_swap_cards)
        lines += [by_pack(rules, how, naturals=needed), fate(wilds, "set")]
    lines += [only_jokers(rules), note]
    lines += [tr("A wild card is never freed from a set.")] * ("sets" not in sources)
    return " ".join(filter(None, lines))


def only_jokers(rules: Rules) -> str:
    boxed = later("Only a wild can be freed. Any other wild card stays where it is.")
    return tr(boxed if rules.deck.is_numbered else ONLY_JOKERS) * (not rules.wilds.swap_extra)


def _points(rules: Rules) -> list[str]:
    none = tr("There are none. All that is kept is who went down, and who went out.")
    bonuses = [
        bonus_line(tr("Bonus `{name}`", name=name), bonus)
        for name, bonus in rules.bonuses.items()
        if not bonus.at_end
    ]
    entry = rules.scheme.entry
    if not entry.points:
        return [none, *bonuses]
    jokers = by_pack(rules, later("The value of a joker is for tables that add some to the pack."))
    return [jokers * bool(entry.cards and rules.packs and not phrases.has_jokers(rules)), *bonuses]


def bonus_line(name: str, bonus: Bonus) -> str:
    effect = phrases.bonus_effect(bonus)
    if not bonus.about:
        return f"{name}: {effect}."
    return tr("{name}: {effect} for {why}.", name=name, effect=effect, why=translated(bonus.about))
