"""Single rules in plain words, made from the data that the engine enforces."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from itertools import groupby
from typing import TypeVar

from scorekeeper.language import later, tr, trn
from scorekeeper.rummy.cards import JOKER, STANDARD, Deck, shown
from scorekeeper.rummy.contract import Contract, Kind, Need, melds_named
from scorekeeper.rummy.rules import NO_LIMIT, WILD_VALUE, Bonus, MeldRules, Rules
from scorekeeper.rummy.terms import NO_WILDS, STAYS_PURE
from scorekeeper.wording import TIMES, capital, deals_named, listing, numbers_text, sentence

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")

ACES = {
    "low-or-high": later("ace low or high"),
    "high": later("ace high only"),
    "low": later("ace low only"),
    "wraps": later("ace wraps round"),
}
_OWN_ACES = {
    "low-or-high": later("no turning the corner from king through ace to two"),
    "high": later("any ace high"),
    "low": later("any ace low"),
}
A_MELD = {"set": later("a set"), "run": later("a run"), "meld": later("a meld")}
_THE_MELD = {"set": later("the set of {length}"), "run": later("the run of {length}")}
EXTRA = later("Other sets and runs may go down with the contract.")
_EARNED_BY = {
    "leader": later("{name}: {points} to whoever leads."),
    "only-scorer": later("{name}: {points} to the only player who scored."),
    "each-deal-scored": later(
        "{name}: {points} to each player, for each deal that they scored in."
    ),
}

RUN_SUITS = {
    "one": later("A run is of one suit."),
    "any": later("A run is in any suits."),
    "one-colour": later("A run is of one colour."),
    "alternating": later("A run is in alternating colours."),
}
_RUNS_IN_BRIEF = {
    "any": later("{runs} in any suits"),
    "one-colour": later("{runs} in one colour"),
    "alternating": later("{runs} in alternating colours"),
}
_SAME_SUIT = {
    "free": later("Two runs may be in one suit, and may touch."),
    "not-identical": later("Two runs may be in one suit, but may not be the same cards."),
    "apart": later("Two runs in one suit must overlap or leave a gap; they may not touch."),
    "two-apart": later("Two runs in one suit need at least two ranks between them."),
    "ninth-card": later("Two runs in one suit may touch only if the higher has one extra card."),
    "never": later("The runs must all be in different suits."),
}
DIFFERENT_RANKS = later("The sets must all be of different ranks.")


def by_pack(rules: Rules, message: str, /, **fields: object) -> str:
    """In the words of the game's pack, which may have colours and numbers for suits and ranks."""
    return rules.deck.worded(tr(message, **fields))


def same_suit(rules: Rules) -> str:
    return by_pack(rules, _SAME_SUIT[rules.runs.same_suit])


def flush(rules: Rules) -> str:
    if rules.deck.is_numbered:
        return tr(
            "A colour group is cards of one colour in any numbers, "
            "of which at least one is natural."
        )
    return tr("A flush is cards of one suit in any ranks, of which at least one is natural.")


def in_brief(rules: Rules) -> str:
    """What a table should know as it sits down."""
    scheme = rules.scheme
    is_usual = scheme.advance.own_contracts or (scheme.end.is_fixed and scheme.order.sign > 0)
    sentences = [melds_in_brief(rules)] if scheme.entry.melds else []
    sentences += [] if scheme.entry.melds and is_usual else [_who_wins(rules)]
    if paid := [f"{name} {bonus_effect(b)}" for name, b in rules.bonuses.items() if b.at_end]:
        sentences.append(tr("Added at the end: {bonuses}.", bonuses=listing(paid)))
    return " ".join(sentences)


def in_a_line(rules: Rules) -> str:
    """To tell a family's rules from others in a list."""
    scheme = rules.scheme
    if scheme.advance.own_contracts:
        return tr("A ladder of {n}", n=len(rules.deals))
    parts = [trn("{n} deal", "{n} deals", scheme.end.length) if scheme.end.length else ""]
    if scheme.end.knocks_out:
        parts.append(tr("out at {target}", target=rules.target))
    else:
        parts.append(tr("to {target}", target=rules.target) if rules.target else "")
        parts.append(tr("lowest wins") if scheme.order.sign > 0 else tr("highest wins"))
    return capital(", ".join(filter(None, parts)))


def _who_wins(rules: Rules) -> str:
    end = rules.scheme.end
    if end.knocks_out and end.length:
        message = later(
            "Reaching {target} knocks a player out, and the last one in wins, "
            "or the lowest total after deal {last}."
        )
    elif end.knocks_out:
        message = later("Reaching {target} knocks a player out, and the last one in wins.")
    elif end.target and end.length:
        message = later("{total} wins, once somebody reaches {target}, or after deal {last}.")
    elif end.target:
        message = later("{total} wins, once somebody reaches {target}.")
    elif end.length:
        message = later("{total} after deal {last} wins.")
    else:
        message = later("{total} wins, whenever you end the game.")
    total = tr("the lowest total") if rules.scheme.order.sign > 0 else tr("the highest total")
    return capital(tr(message, total=total, target=end.target, last=end.length))


def melds_in_brief(rules: Rules) -> str:
    sets = tr("sets of {n}", n=rules.sets.shortest)
    runs = tr("runs of {n}", n=rules.runs.shortest)
    if not rules.sets.repeat_suits:
        sets = by_pack(rules, later("{sets} in different suits"), sets=sets)
    if rules.runs.suits != "one":
        runs = by_pack(rules, _RUNS_IN_BRIEF[rules.runs.suits], runs=runs)
    parts = [sets, runs, run_ends(rules)]
    if moving_wilds(rules):
        parts.append(tr("wild cards by deal"))
    elif rules.wilds.extra:
        parts.append(tr("{cards} wild", cards=wild_cards(rules)))
    return sentence(", ".join(parts))


def run_ends(rules: Rules) -> str:
    if rules.deck.is_numbered:
        return tr("cards 1 to 12, no skip in a meld")
    return tr(ACES[rules.runs.ace])


def moving_wilds(rules: Rules) -> bool:
    return any(deal.wilds is not None for deal in rules.deals)


def wilds_by_deal(rules: Rules) -> list[str]:
    """Besides jokers, and so empty for a deal that has no others."""
    return ["+".join(rules.for_deal(n).wilds.extra) for n in range(1, len(rules.deals) + 1)]


def has_jokers(rules: Rules) -> bool:
    return any(pack.jokers for pack in rules.packs)


def choices(rules: Rules) -> list[Contract]:
    """Every contract of the game, with its alternatives."""
    return [choice for contract in rules.contracts() for choice in contract.choices]


def particulars(rules: Rules, contract: Contract) -> str:
    """What sets a deal apart besides its melds, to follow their text: `, kings wild, ×2`."""
    parts = []
    if own := rules.deal(contract.number).wilds:
        parts.append(tr("{cards} wild", cards=listing(card_class(n, rules.deck) for n in own)))
    elif own is not None:
        parts.append(tr("no number wild") if rules.deck.is_numbered else tr("only jokers wild"))
    parts += [f"{TIMES}{contract.times}"] * (contract.times != 1)
    return "".join(f", {part}" for part in parts)


def title(rules: Rules, contract: Contract) -> str:
    return contract.title + particulars(rules, contract)


def ending(contract: Contract) -> str:
    match contract.ending:
        case "normal":
            return ""
        case "whole-hand":
            message = later(
                "The lay-down is your whole hand after drawing, with no discard: {n} cards or more."
            )
        case "whole-hand-optional-discard":
            message = later(
                "The lay-down is your whole hand, but for one discard if you like: "
                "{n} cards or more."
            )
        case _ if contract.melds:
            message = later(
                "The lay-down is your whole hand but for one discard, "
                "so no meld is longer than the contract says."
            )
        case _:
            message = later("The lay-down is your whole hand but for one discard.")
    return tr(message, n=contract.fewest_cards)


def multiple(contract: Contract) -> str:
    if contract.times == 2:
        return tr("Every hand counts double. Bonuses and penalties do not.")
    text = tr("Every hand counts {n} times. Bonuses and penalties do not.", n=contract.times)
    return text * (contract.times != 1)


def buys(limit: int) -> str:
    if limit == NO_LIMIT:
        return tr("any number of buys")
    return trn("at most {n} buy each", "at most {n} buys each", limit) if limit else tr("no buys")


def pure(rules: Rules) -> str:
    what = by_pack(rules, later("A pure set has no wild card and no suit twice."))
    return what + f" {by_pack(rules, STAYS_PURE)}" * rules.sets.stay_pure


def laying_off(rules: Rules) -> str:
    return "" if rules.wilds.lay_off else tr(NO_WILDS)


def own_limits(rules: Rules, contract: Contract) -> list[str]:
    """A sentence for each sort of meld that has limits of its own."""
    sentences = []
    for choice in contract.choices:
        for need, count in Counter(choice.limited).items():
            melds = melds_named(need.kind, count, need.length)
            if choice.lengths(need.kind).count(need.length) == count == 1:
                melds = tr(_THE_MELD[need.kind], length=need.length)
            rule = trn(
                "{melds} goes down with {limits}.",
                "{melds} each go down with {limits}.",
                count,
                melds=melds,
                limits=listing(_limits(rules, need)),
            )
            if contract.alternatives:
                # Translators: the rule is a whole sentence, with its full stop.
                rule = tr("For {contract}, {rule}", contract=choice.own_text, rule=_small(rule))
            sentences.append(capital(rule))
    return sentences


def _limits(rules: Rules, need: Need) -> list[str]:
    exact = need.longest == need.length
    size = later("exactly {n} cards") if exact else later("at most {n} cards")
    wilds = [at_most_wilds(limit) for _, limit in need.max_wilds[:1]]
    if steps := need.max_wilds[1:]:
        longer = (tr("{limit} from {n} cards", limit=limit, n=length) for length, limit in steps)
        wilds[0] += f" ({', '.join(longer)})"
    different = by_pack(rules, later("no suit twice"))
    return [
        *[tr(size, n=need.longest)] * bool(need.longest),
        *wilds,
        *[different] * (not need.repeat_suits),
        *([tr(_OWN_ACES[need.ace])] if need.ace in _OWN_ACES else []),
    ]


def own_limits_by_deal(rules: Rules) -> list[str]:
    limits = ((c.number, rule) for c in rules.contracts() for rule in own_limits(rules, c))
    return in_deals(rules, dict.fromkeys(limits))


def in_deals(rules: Rules, sentences: Iterable[tuple[int, str]]) -> list[str]:
    """Each sentence once, led by the deals that it goes with."""
    return [
        # Translators: the rule is a whole sentence, with its full stop.
        capital(tr("In {deals}, {rule}", deals=numbered(rules, numbers), rule=_small(rule)))
        for rule, numbers in grouped(sentences).items()
        if rule
    ]


def _small(text: str) -> str:
    return text[:1].lower() + text[1:]


def numbered(rules: Rules, numbers: Sequence[int]) -> str:
    """`deals 1-4`, or on a ladder `contracts 1-4`."""
    if not rules.scheme.advance.own_contracts:
        return deals_named(numbers)
    if len(numbers) == 1:
        return tr("contract {number}", number=numbers[0])
    return tr("contracts {numbers}", numbers=numbers_text(numbers))


def contract_terms(rules: Rules, contract: Contract) -> list[str]:
    """The conditions that bear on one deal."""
    terms = [ending(contract)]
    for choice in contract.choices:
        extra = 2 * choice.extra_melds
        runs, sets = len(choice.runs) + extra, len(choice.sets) + extra
        if runs and choice.run_suits != "one":
            terms.append(by_pack(rules, RUN_SUITS[choice.run_suits]))
        elif len(choice.runs) > 1 or (runs > 1 and rules.runs.same_suit != "free"):
            terms.append(same_suit(rules))
        if sets > 1 and not rules.sets.same_rank:
            terms.append(by_pack(rules, DIFFERENT_RANKS))
        terms += [pure(rules) * bool(choice.pure), flush(rules) * bool(choice.flushes)]
    terms += own_limits(rules, contract)
    terms.append(tr(EXTRA) * bool(contract.extra_melds and contract.melds))
    terms.append(multiple(contract))
    if rules.scheme.advance.out_on_last and contract.number == len(rules.deals):
        terms.append(tr("This contract is made only by going out."))
    if rules.has_buys and (contract.buys != NO_LIMIT or rules.buys_per_game == "any"):
        terms.append(tr("This deal allows {buys}.", buys=buys(contract.buys)))
    return list(dict.fromkeys(filter(None, [*terms, buys_in_the_game(rules)])))


def buys_in_the_game(rules: Rules) -> str:
    limit = rules.buys_per_game
    if limit == "any" or not limit:
        return ""
    return tr("The whole game allows {buys}.", buys=buys(limit))


def players(rules: Rules) -> str:
    fewest, most = rules.min_players, rules.max_players
    return tr("{count} players", count=fewest if fewest == most else span(fewest, most))


def span(low: object, high: object) -> str:
    return tr("{low} to {high}", low=low, high=high)


def scoring(rules: Rules) -> list[str]:
    """How the hands of a deal become points, unless it is just as in Contract Rummy."""
    tally, entry = rules.scheme.tally, rules.scheme.entry
    sentences = []
    if tally.transfers:
        collects = tr(
            "The deal's winner is whoever is out, or else has the one lowest hand. They score each "
            "other hand, less their own."
        )
        pay = tally.hands_to == "both"
        others = tr("The others lose what they gave.") if pay else tr("The others score 0.")
        sentences.append(f"{collects} {others}")
    elif not entry.cards:
        sentences.append(tr("Each player's scores are added up."))
    elif not entry.melds:
        sentences.append(tr("Each player scores the cards left in their hand."))
    if tally.cap:
        sentences.append(tr("A hand counts as {points} at most.", points=tally.cap))
    if tally.resets:
        sentences.append(
            tr("A total that lands exactly on these changes: {resets}.", resets=resets(rules))
        )
    return sentences


def resets(rules: Rules) -> str:
    return listing(
        tr("{total} becomes {then}", total=total, then=then) for total, then in rules.resets.items()
    )


def at_the_end(rules: Rules) -> list[str]:
    return [
        tr(_EARNED_BY[bonus.at_end], name=name, points=bonus_effect(bonus))
        for name, bonus in rules.bonuses.items()
        if bonus.at_end
    ]


def late_start(rules: Rules) -> str:
    """What somebody who joins late starts on."""
    scheme, start = rules.scheme, rules.late_start
    if isinstance(start, int):
        return str(start)
    total = tr("the highest total") if scheme.order.sign > 0 else tr("the lowest total")
    total = total if start == "worst" else tr("the average total")
    if scheme.end.knocks_out:
        return tr("{total} still in", total=total)
    return tr("{total} of the deals missed", total=total)


def joining(rules: Rules) -> str:
    message = later("A latecomer starts on {total}.")
    if rules.scheme.end.knocks_out:
        message = later("A latecomer, or a player who comes back in, starts on {total}.")
    return tr(message, total=late_start(rules)) * rules.scheme.entry.points


def advancing(rules: Rules) -> str:
    if not rules.scheme.advance.own_contracts:
        return ""
    return tr(
        "Each player has a contract of their own. Whoever goes down moves on to the next, "
        "and the others try theirs again."
    )


def winning(rules: Rules) -> str:
    scheme = rules.scheme
    if not scheme.advance.own_contracts:
        order = tr("The later a knock-out, the better the place, and then the lower total.")
        return " ".join([_who_wins(rules), *[order] * scheme.end.knocks_out, _ties(rules)])
    end = tr("The game ends with the deal in which someone makes the last contract.")
    if scheme.advance.out_on_last:
        end = tr("The game ends with the deal in which someone goes out on the last contract.")
    if scheme.order.totals_decide:
        who = tr("The lowest total wins.")
    elif scheme.entry.points:
        who = tr("Whoever has made the most contracts wins, and then the lowest total.")
    else:
        who = tr("Whoever has made the most contracts wins.")
    return f"{end} {who} {_ties(rules)}"


def _ties(rules: Rules) -> str:
    scheme = rules.scheme
    if scheme.end.plays_on:
        return tr("If first place is shared, there is another deal.")
    if rules.ties != "most-deals-won":
        points = scheme.entry.points
        return tr("Equal totals share the win.") if points else tr("Level players share the win.")
    if scheme.is_won_by_going_out:
        return tr("A tie goes to whoever went out most often, and is shared if that is level too.")
    return tr("A tie goes to whoever won a deal most often, and is shared if that is level too.")


def bonus_effect(bonus: Bonus) -> str:
    if bonus.buys:
        return "+" + trn("{n} buy", "{n} buys", bonus.buys)
    if bonus.times is None:
        return f"{bonus.points:+}"
    whose = tr("the others' hands") if bonus.to == "others" else tr("your hand")
    return f"{whose} {TIMES}{bonus.times}"


def grouped(items: Iterable[tuple[_Key, _Value]]) -> dict[_Value, list[_Key]]:
    """The keys that share each value."""
    groups: dict[_Value, list[_Key]] = {}
    for key, value in items:
        groups.setdefault(value, []).append(key)
    return groups


def by_deal(rules: Rules, phrase: Callable[[Contract], str]) -> str:
    """One amount, or if it varies, each with the deals that it holds in."""
    groups = grouped((contract.number, phrase(contract)) for contract in rules.contracts())
    if len(groups) == 1:
        return next(iter(groups))
    each = (
        tr("{amount} in {deals}", amount=text, deals=numbered(rules, numbers))
        for text, numbers in groups.items()
    )
    return reduce(lambda one, other: tr("{one}, and {other}", one=one, other=other), each)


def card_class(name: str, deck: Deck = STANDARD) -> str:
    """`red aces` for `red-A`."""
    colour, _, label = name.rpartition("-")
    cards = shown(deck.plural(deck.rank_of(label)))
    return tr("{colour} {cards}", colour=shown(colour), cards=cards) if colour else cards


def wild_cards(rules: Rules) -> str:
    jokers = [rules.deck.names[JOKER]]
    names = [*jokers * has_jokers(rules), *rules.wilds.extra] or jokers
    return listing(card_class(name, rules.deck) for name in names)


def wild_limit(meld_rules: MeldRules, kind: Kind) -> str:
    limits, meld = meld_rules.max_wilds, tr(A_MELD[kind])
    if limits == "any":
        return ""
    if isinstance(limits, int):
        return capital(tr("{meld} may hold {wilds}.", meld=meld, wilds=at_most_wilds(limits)))
    naturals = {length - wilds for length, wilds in limits.items()}
    if (
        len(naturals) == 1
        and len(limits) > 4
        and sorted(limits) == [*range(min(limits), max(limits) + 1)]
    ):
        needed, most = natural_cards(naturals.pop()), at_most_wilds(limits[max(limits)])
        message = later("{meld} needs {naturals}, and may hold {wilds}.")
        return capital(tr(message, meld=meld, naturals=needed, wilds=most))
    steps = listing(
        tr("{limit} once it has {n} cards", limit=wilds, n=length)
        for length, wilds in sorted(limits.items())
    )
    message = later("{meld} may hold more wild cards as it grows: {steps}.")
    return capital(tr(message, meld=meld, steps=steps))


def natural_cards(count: int) -> str:
    return trn("{n} natural card", "{n} natural cards", count)


def at_most_wilds(limit: int) -> str:
    if limit == NO_LIMIT:
        return tr("any number of wild cards")
    if not limit:
        return tr("no wild card")
    return trn("at most {n} wild card", "at most {n} wild cards", limit)


def values(rules: Rules) -> list[tuple[str, str]]:
    """Cards and their points, with neighbours of one value together."""
    deck, its_number = rules.deck, tr("its number")
    plain = [(name, str(rules.values[name])) for name in deck.classes]
    worded = [(name, its_number if name == points else points) for name, points in plain]
    # A five worth 5, among other cards worth 5, is not "its number".
    for index, row in enumerate(plain):
        if its_number not in [worded[n][1] for n in (index - 1, index + 1) if 0 <= n < len(plain)]:
            worded[index] = row
    rows = []
    for points, group in groupby(worded, key=lambda pair: pair[1]):
        names = [name for name, _ in group]
        if len(names) > 3 and deck.rank_of(names[-1]) in deck.ranks:
            rows.append((span(names[0], names[-1]), points))
        else:
            rows.append((", ".join(shown(n) if n.islower() else n for n in names), points))
    for name, value in rules.values.items():
        if name not in deck.classes:
            cards = tr("other wild cards") if name == WILD_VALUE else card_class(name, deck)
            rows.append((cards, str(value)))
    return rows if rules.scheme.entry.points else []


def packs(rules: Rules) -> str:
    counts = range(rules.min_players, rules.max_players + 1)
    groups = grouped((players, rules.pack(players).text(rules.deck)) for players in counts)
    if len(groups) == 1:
        return next(iter(groups))
    return "; ".join(
        tr("{pack} for {count} players", pack=pack, count=numbers_text(players))
        for pack, players in groups.items()
    )
