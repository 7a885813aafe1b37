"""Rules that are well formed but could not be played."""

import re
from collections.abc import Iterator
from itertools import chain

import msgspec

from scorekeeper.rulebook.schema import key_faults
from scorekeeper.rummy.cards import SKIP, SUITS, Deck
from scorekeeper.rummy.contract import KINDS, USUAL_KINDS, Contract, Kind, Need
from scorekeeper.rummy.examples import sample_laydown
from scorekeeper.rummy.laydown import judge_laydown
from scorekeeper.rummy.rules import MAX_MELDS, NO_LIMIT, WILD_VALUE, Rules
from scorekeeper.rummy.scheme import MAX_DEALS
from scorekeeper.rummy.terms import Terms
from scorekeeper.wording import listing, nearest, plural, quoted, sentence


def impossibilities(rules: Rules) -> Iterator[str]:
    """Each fault, led by the key to change."""
    yield from _card_faults(rules)
    if not rules.has_what_it_needs:
        key = "packs" if rules.deals else "deals"
        count = "at least one" if rules.deals else f"1 to {MAX_DEALS}"
        yield f'{key}: a game of rummy needs {count}. Add them, or set kind = "cards".'
    if rules.min_players > rules.max_players:
        yield f"min_players: {rules.min_players} is above max_players, {rules.max_players}."
    for kind in USUAL_KINDS:
        if rules.of(kind).shortest > rules.longest(kind):
            yield f"{kind}s.shortest: {_too_long(rules, kind, rules.of(kind).shortest)}"
    yield from _numbered_faults(rules) if rules.deck.is_numbered else ()
    yield from _scoring_faults(rules)
    yield from _bonus_faults(rules)
    for key, contract in _choices(rules):
        for fault in (*_meld_faults(rules, contract), *_size_faults(rules, contract)):
            yield f"{key}: {fault}"


def slips(rules: Rules) -> Iterator[str]:
    """Faults in new rules that a stored game can live with."""
    start, limit = rules.late_start, rules.winner == "last-left" and rules.target
    if limit and isinstance(start, int) and start >= limit:
        yield f"late_start: {start} would knock a latecomer out at once. Keep it under the target."
    yield from unmeetable_contracts(rules)


def unmeetable_contracts(rules: Rules) -> Iterator[str]:
    """Deals whose plainest lay-down the judge refuses, as when too many cards are wild."""
    for key, contract in _choices(rules):
        sample = sample_laydown(rules, contract)
        verdict = judge_laydown(sample, rules.for_deal(contract.number), contract)
        if not verdict:
            yield (
                f"{key}: {contract.text} cannot be laid down. "
                f"{verdict.reasons[0]} Change the deal, or the limits that it breaks."
            )


def contradiction(rules: Rules) -> str | None:
    """The first fault's cause alone, for someone who has no file of keys in front of them."""
    stored = msgspec.json.decode(msgspec.json.encode(rules))
    del stored["name"], stored["preset"]
    for fault in chain(key_faults(stored), impossibilities(rules), slips(rules)):
        key, _, text = fault.partition(": ")
        cause = (text.rpartition(". ")[0] or text).rstrip(".")
        deal = re.match(r"deals\[(\d+)", key)
        return sentence(f"in {rules.unit} {deal[1]}, {cause}" if deal else cause)
    return None


def _choices(rules: Rules) -> Iterator[tuple[str, Contract]]:
    for contract in rules.contracts() if rules.scheme.entry.melds else ():
        for index, choice in enumerate(contract.choices):
            yield f"deals[{contract.number}]" + (f".or[{index}]" if index else ""), choice


def _card_faults(rules: Rules) -> Iterator[str]:
    deck, cards = rules.deck, rules.deck.all_classes
    named = {
        "values": [name for name in rules.values if name != WILD_VALUE],
        **{f"deals[{n}].wilds": deal.wilds or () for n, deal in enumerate(rules.deals, 1)},
        "wilds.extra": rules.wilds.extra,
    }
    for key, names in named.items():
        for name in names:
            if name not in cards:
                yield f"{key}: {quoted(name)} is not a card.{_guess(name, deck)} {deck.how_to_name}"
            elif key != "values" and name == deck.labels.get(SKIP):
                yield f"{key}: a skip is in no meld, so it cannot be wild. Remove it."
    if unvalued := [name for name in deck.classes if name not in rules.values]:
        yield f"values: {listing(unvalued)} must have a value."


def _guess(name: str, deck: Deck) -> str:
    """`red-A` for `red_ace`."""
    spellings = {card: card for card in deck.all_classes}
    for card in deck.all_classes:
        label = card.rpartition("-")[2]
        spellings[card.replace(label, deck.names[deck.rank_of(label)])] = card
    guess = nearest(name, spellings)
    return f' Did you mean "{spellings[guess]}"?' if guess else ""


def _numbered_faults(rules: Rules) -> Iterator[str]:
    if rules.runs.ace != "low":
        yield 'runs.ace: runs of this pack stay within 1 to 12. Remove it, or set it to "low".'
    modes = [("runs.suits", rules.runs.suits), *((k, c.run_suits) for k, c in _choices(rules))]
    for key, mode in modes:
        if mode not in ("one", "any"):
            yield f'{key}: "{mode}" is for red and black cards. For one colour, use "one".'
    for key, contract in _choices(rules):
        if any(need.ace != "wraps" for need in contract.limited):
            yield f"{key}: runs of this pack stay within 1 to 12. Remove `ace`."


def _scoring_faults(rules: Rules) -> Iterator[str]:
    ladder = rules.advance == "when-made"
    needs_a_ladder = 'needs a ladder. Add advance = "when-made", or remove it.'
    yield from _ladder_faults(rules) if ladder else _ending_faults(rules)
    if not ladder and rules.winner in ("first-to-finish", "out-on-last"):
        yield f'winner: "{rules.winner}" {needs_a_ladder}'
    if not ladder and not rules.count_hands:
        yield f"count_hands: false {needs_a_ladder}"
    if not rules.count_hands and rules.winner == "lowest":
        yield 'count_hands: with no points, no total is lowest. Set winner = "first-to-finish".'
    if rules.buys_per_game not in ("any", 0) and not rules.has_buys:
        yield 'buys_per_game: no deal allows a buy. Set buys = "any", or to the limit for a deal.'
    for number, deal in enumerate(rules.deals, 1):
        if deal.times != 1 and not rules.count_hands:
            yield f"deals[{number}].times: with count_hands = false there is nothing to multiply."
        if ladder and rules.for_deal(number).wilds != rules.for_deal(1).wilds:
            yield (
                f"deals[{number}].wilds: on a ladder, players on different contracts share one "
                "deal, and so its wild cards. Name those in wilds.extra."
            )


def _ladder_faults(rules: Rules) -> Iterator[str]:
    unusual = {
        "kind": rules.kind != "rummy",
        "deals_per_game": rules.deals_per_game,
        "target": rules.target,
        "winner": rules.winner in ("highest", "last-left"),
        "ties": rules.ties == "play-on",
        "hands_to": rules.hands_to != "self",
        "max_hand": rules.max_hand,
        "resets": rules.resets,
        **{f"bonuses.{name}": bonus.at_end for name, bonus in rules.bonuses.items()},
    }
    for key in filter(unusual.__getitem__, unusual):
        yield f'{key}: a ladder cannot have that. Remove it, or set advance = "together".'


def _ending_faults(rules: Rules) -> Iterator[str]:
    if rules.hands_to != "self" and rules.winner != "highest":
        yield f'hands_to: "{rules.hands_to}" rewards the winner, so it needs winner = "highest".'
    if rules.winner == "last-left" and not rules.target:
        yield 'winner: "last-left" needs a target, the total that knocks a player out. Add one.'
    if rules.winner == "last-left" and rules.ties == "play-on":
        yield 'ties: those knocked out cannot play on. Set ties = "shared", or change winner.'
    for total in (total for total, lowered in rules.resets.items() if total == lowered):
        yield f"resets.{total}: {total} = {total} changes nothing. Give the total that it becomes."


def _bonus_faults(rules: Rules) -> Iterator[str]:
    for name, bonus in rules.bonuses.items():
        if not name[:1].isalpha():
            yield f'bonuses: "{name}" could be taken for points. Start its name with a letter.'
        given = [key for key in ("points", "times", "buys") if getattr(bonus, key) is not None]
        if not given:
            yield f"bonuses.{name}: points is missing. Add it, or give times or buys."
        if given[1:]:
            yield f"bonuses.{name}: {given[1]} goes in place of {given[0]}. Give one of them."
        if bonus.buys and not (rules.has_buys and rules.buys_per_game != "any"):
            yield f"bonuses.{name}: buys adds to a limit for the game. Set buys_per_game."
        if bonus.at_end and (bonus.points is None or bonus.going_out):
            yield f"bonuses.{name}: at_end pays points unasked. Give points, and no going_out."
        if bonus.empty_hand and not bonus.going_out:
            yield f"bonuses.{name}: empty_hand is for going out. Add going_out = true."
        if bonus.to and bonus.times is None:
            yield f"bonuses.{name}: to says whose hands are multiplied, so it needs times."
        if not (rules.count_hands or bonus.buys):
            yield f"bonuses.{name}: with count_hands = false there are no points. Set it to false."


def _too_long(rules: Rules, kind: Kind, length: int) -> str:
    switch = "sets.repeat_suits" if kind == "set" else "runs.ace"
    return (
        f"a {kind} of {length} is impossible, as the longest is {rules.longest(kind)}. "
        f"Shorten it, or change {kind}s.longest or {switch}."
    )


def _tightest(need: Need) -> str:
    if need.longest and need.longest < need.length:
        return "longest"
    return "repeat_suits" if need.kind == "set" else "ace"


def _meld_faults(rules: Rules, contract: Contract) -> Iterator[str]:
    melds = contract.melds
    if melds > MAX_MELDS or not (melds or contract.extra_melds):
        yield (
            f"a contract has 1 to {MAX_MELDS} melds, not {melds}. Give sets, runs or flushes"
            f"{'' if melds else ', or set extra_melds = true'}."
        )
    for kind in USUAL_KINDS:
        if (length := max(contract.lengths(kind), default=0)) > rules.longest(kind):
            yield _too_long(rules, kind, length)
    for need in contract.limited:
        if need.length > (longest := Terms(rules, contract).longest(need)):
            yield (
                f"a {need.name} is impossible, as its own limits allow at most {longest} cards. "
                f"Shorten it, or change its {_tightest(need)}."
            )
    if contract.pure > (possible := sum(length <= len(SUITS) for length in contract.sets)):
        yield (
            f"pure is {contract.pure}, but it has {plural(possible, 'set')} of at most "
            f"{len(SUITS)} cards, and a pure set has no suit twice. Lower pure, or change sets."
        )
    suit_each = rules.runs.same_suit == "never" and contract.run_suits == "one"
    if suit_each and len(contract.runs) > len(SUITS):
        yield (
            f"{len(contract.runs)} runs cannot all be in different suits. "
            "Ask for fewer, or change runs.same_suit."
        )


def _size_faults(rules: Rules, contract: Contract) -> Iterator[str]:
    spare, shortest = contract.cards - contract.size, min(rules.sets.shortest, rules.runs.shortest)
    makes_up = not spare or (contract.extra_melds and spare >= shortest)
    if contract.ending == "whole-hand-with-discard" and not makes_up:
        yield (
            f"{contract.text} is {contract.size} cards, so it cannot be a whole hand of "
            f"{contract.cards}. Set cards = {contract.size}, or change the ending."
        )
    if contract.size > contract.cards + 1 and not (contract.buys and rules.has_buys):
        yield (
            f"{contract.text} takes {contract.size} cards, but a player holds only "
            f"{contract.cards + 1} after drawing. Set cards = {contract.size - 1}, or allow buys."
        )
    room = sum(Terms(rules, contract).longest(n) for kind in KINDS for n in contract.needs(kind))
    if contract.fewest_cards > (NO_LIMIT if contract.extra_melds else room):
        yield (
            f"{contract.text} can hold {room} cards, not a whole hand of "
            f"{contract.fewest_cards}. Deal fewer cards, or change the ending."
        )
    if rules.deal(contract.number).longer_melds not in (None, contract.longer_melds):
        yield f'longer_melds has no effect with the ending "{contract.ending}". Remove it.'
