"""What each answer does to the rules. What cannot go with it gives way."""

import re
from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from scorekeeper.cli.asking import yes_or_no
from scorekeeper.cli.house import answers
from scorekeeper.cli.house.answers import number, refusal, words_of
from scorekeeper.game.names import MAX_NAME, bonus_matches, clean_text
from scorekeeper.rulebook.loader import preset_behind
from scorekeeper.rummy import rules as r
from scorekeeper.rummy.cards import JOKER
from scorekeeper.rummy.contract import Ending
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.scheme import MAX_DEALS, MAX_POINTS
from scorekeeper.wording import listing

Change = Callable[[Rules, str], Rules]

_LONGEST = 14  # of a run
NO_MORE = ("end", "none")
_USUAL_LIMIT = 100  # for knock-outs, until the next question gives another
_TIMES = r"(?:\b|(?<= ))(?:double|triple|[x×*] ?([0-9]{1,3}))\b"
_SIGNS = {
    r"(?:\btakes? )?(?<![-+\w])(?<![-+] )([0-9]+)(?: points?)? (?:off|less)\b": r"-\1",
    r"\bminus ([0-9])": r"-\1",
    r"\bplus ([0-9])": r"+\1",
}
_AT_THE_END: dict[Any, str] = {
    "each-deal-scored": r"(?:for |per )?\b(?:each|every|per) (?:deal|hand) (?:won|scored)",
    "only-scorer": r"(?:to|for) (?:the |an )?only[ -]scorer",
    "leader": r"(?:to|for) the leader|\bat the end\b",
}


def setting(path: str, read: Callable[[str], object]) -> Change:
    """For an answer that is the value of one key, such as `runs.ace`."""
    section, _, key = path.rpartition(".")

    def change(rules: Rules, line: str) -> Rules:
        keys: dict[str, Any] = {key: read(line)}
        return _with(rules, section, **keys) if section else replace(rules, **keys)

    return change


def deal(at: int, rules: Rules, line: str) -> Rules:
    """From index `at` on, as many deals as the line has. A new one is dealt as the last is."""
    deals = list(rules.deals)
    if at and line.lower() in NO_MORE:
        return _ending_alike(rules, deals[:at])
    for index, keys in enumerate(answers.deals(line, rules), at):
        old = deals[index] if index < len(deals) else r.DealRules(deals[-1].cards)
        bare = r.DealRules(old.cards, buys=old.buys, wilds=old.wilds, times=old.times)
        for kind, usual in (("sets", rules.sets.shortest), ("runs", rules.runs.shortest)):
            keys[kind] = _still_limited(keys[kind], usual, r.with_limits(getattr(old, kind)))
        deals[index : index + 1] = [replace(bare, **keys)]
    if len(deals) > MAX_DEALS:
        raise refusal(f"A game has at most {MAX_DEALS} deals.")
    return _ending_alike(rules, deals)


def with_ending(rules: Rules, number: int, ending: Ending) -> Rules:
    deals = list(rules.deals)
    deals[number - 1] = replace(deals[number - 1], ending=ending)
    return replace(rules, deals=tuple(deals))


def _still_limited(said: int | tuple[int, ...], usual: int, limited: list[r.OwnLimits]) -> object:
    """An answer cannot state a meld's own limits, so a meld that is typed again keeps them."""
    lengths = (usual,) * said if isinstance(said, int) else said
    melds: list[object] = [*lengths]
    for own in limited:
        if own.length in melds:
            melds[melds.index(own.length)] = own
    return said if melds == [*lengths] else tuple(melds)


def _ending_alike(rules: Rules, deals: list[r.DealRules]) -> Rules:
    """Doubling or buys that marked out the last deal go to whichever is now the last."""
    *earlier, last = rules.deals
    for key in ("times", "buys"):
        usual = {getattr(each, key) for each in earlier}
        if len(usual) == 1 and usual != {own := getattr(last, key)}:
            deals = [replace(each, **{key: getattr(earlier[0], key)}) for each in deals]
            deals[-1] = replace(deals[-1], **{key: own})
    return replace(rules, deals=tuple(deals))


def _by_deal(rules: Rules, key: str, settings: list[Any]) -> Rules:
    """With one setting for every deal, or one each."""
    count = len(rules.deals)
    if len(settings) not in (1, count):
        raise refusal(f"Give one number, or {count}, one for each {rules.unit}.")
    pairs = zip(rules.deals, settings * (count // len(settings)), strict=True)
    return replace(rules, deals=tuple(replace(deal, **{key: value}) for deal, value in pairs))


def cards_dealt(rules: Rules, line: str) -> Rules:
    words = words_of(re.sub(r"(?i)\b(?:in )?(?:every|each) deal\b", "", line))
    return _by_deal(rules, "cards", [number(word, 1, 39) for word in words])


def wild_cards(rules: Rules, line: str) -> Rules:
    line, rising = re.subn(r"\bfrom\b|\bup\b", " ", re.sub(r"\bwilds?\b", "", line.lower()))
    deck = rules.deck
    names = [] if line.strip() in ("no", "none") else answers.cards(line, deck)
    extra = tuple(name for name in names if name != deck.names[JOKER])
    if not rising:
        return _by_deal(_with(rules, "wilds", extra=extra), "wilds", [None])
    ranks = [deck.labels[rank] for rank in deck.ranks]
    if len(extra) != 1 or extra[0] not in ranks:
        raise refusal("For a wild card that rises with each deal, name its first rank: from 3.")
    by_deal = [(ranks[(ranks.index(extra[0]) + n) % len(ranks)],) for n in range(len(rules.deals))]
    return _by_deal(_with(rules, "wilds", extra=()), "wilds", by_deal)


def wilds_in_a_meld(rules: Rules, line: str) -> Rules:
    most, naturals = answers.limit(line), own_naturals_rule(rules)
    for section, melds in (("sets", rules.sets), ("runs", rules.runs)):
        all_wild = melds.all_wild and r.bound(most) >= melds.shortest
        rules = _with(rules, section, max_wilds=most, all_wild=all_wild)
    rules = _with(rules, "laydown", wilds_per_meld="any", wilds_in_all="any")
    return natural_cards(_by_deal(rules, "wilds_per_meld", [None]), naturals)


def naturals_rule(rules: Rules) -> str:
    """Must natural cards outnumber wild ones: yes, no, or may they be equal?"""
    if rules.wilds.outnumber_naturals:
        return "no"
    return "yes" if _is_under_half(rules.sets) and _is_under_half(rules.runs) else "equal"


def own_naturals_rule(rules: Rules) -> str:
    """One that came with the preset gives way to a limit that is typed."""
    preset, own = preset_behind(rules), naturals_rule(rules)
    return own if preset and own != naturals_rule(preset.rules) else "no"


def natural_cards(rules: Rules, line: str) -> Rules:
    """The key allows as many of each, so to have more naturals takes a limit by length too."""
    equal = bool(re.search(r"(?i)equal|as many|half|same", line))
    strict = not equal and yes_or_no(line)
    for section, melds in (("sets", rules.sets), ("runs", rules.runs)):
        if strict:
            steps = {n: min((n - 1) // 2, melds.wild_limit(n)) for n in range(2, _LONGEST + 1)}
            rises = {n: most for n, most in steps.items() if most != steps.get(n - 1)}
            rules = _with(rules, section, max_wilds=rises, all_wild=False)
        elif _is_under_half(melds):
            most = melds.wild_limit(_LONGEST)
            rules = _with(rules, section, max_wilds="any" if 2 * most + 2 >= _LONGEST else most)
    return _with(rules, "wilds", outnumber_naturals=not (strict or equal))


def _is_under_half(melds: r.MeldRules) -> bool:
    by_length = isinstance(melds.max_wilds, dict)
    return by_length and all(2 * melds.wild_limit(n) < n for n in range(2, _LONGEST + 1))


def swap_places(rules: Rules) -> tuple[str, ...]:
    return () if rules.wilds.swap == "none" else rules.wilds.swap_from


def swapping(melds: str, rules: Rules, line: str) -> Rules:
    places = [place for place in swap_places(rules) if not place.startswith(melds[:3])]
    places += [melds] * yes_or_no(line)
    if not places:
        return _with(rules, "wilds", swap="none")
    how = "replay" if rules.wilds.swap == "none" else rules.wilds.swap
    return _with(rules, "wilds", swap=how, swap_from=tuple(sorted(places)))


def values(rules: Rules, line: str) -> Rules:
    said = answers.values(line, rules.deck)
    wild = {name for name in rules.wilds.extra if name in said}
    # What is said of a rank holds for both its colours, and while it is wild.
    kept = {
        name: points
        for name, points in rules.values.items()
        if name in rules.deck.classes
        or not (name.rpartition("-")[2] in said or (name == r.WILD_VALUE and wild))
    }
    return replace(rules, values=kept | said)


def buys(rules: Rules, line: str) -> Rules:
    line, for_the_game = re.subn(r"\b(?:an?|per|in|for)?\b ?(?:the |a )?game\b", "", line.lower())
    line = re.sub(
        r"\bbuys?\b|\b(?:an?|per|in a|each|every) (?:deal|hand|round)\b", "", line
    ).strip()
    words = [line] if for_the_game or line in answers.ANY else words_of(line)
    limits = list(map(answers.limit, words))
    if not for_the_game or limits[0] in ("any", 0):  # a bonus of buys has nothing to add to
        rules = replace(rules, bonuses={n: b for n, b in rules.bonuses.items() if not b.buys})
    if for_the_game:
        return _by_deal(replace(rules, buys="any", buys_per_game=limits[0]), "buys", [None])
    rules = _by_deal(rules, "buys", [None] if len(limits) == 1 else limits)
    return replace(rules, buys=limits[0], buys_per_game="any")


def bonus(rules: Rules, line: str) -> Rules:
    line = clean_text(line, "bonus").lower().replace("−", "-").replace("–", "-")
    has_a_sign = re.search(rf"(?<!\w)[-+] ?[0-9]|{_TIMES}", line)
    for words, signed in () if has_a_sign else _SIGNS.items():
        line = re.sub(words, signed, line)
    if dropped := re.fullmatch(r"(?:no|drop|remove) ([^0-9]+)", line):
        if len(found := bonus_matches(dropped[1], rules.bonuses)) != 1:
            raise refusal(f"Name one of the bonuses: {listing(rules.bonuses, 'or') or 'none yet'}.")
        return replace(rules, bonuses={n: b for n, b in rules.bonuses.items() if n != found[0]})
    at_end = next((whom for whom, words in _AT_THE_END.items() if re.search(words, line)), None)
    line = re.sub("|".join(_AT_THE_END.values()), " ", line)
    times, points = re.search(_TIMES, line), re.search(r"(?<!\w)([-+]?) ?([0-9]+)\b", line)
    if not (said := times or points):
        raise refusal("Type its name and its points, as in perfect cut -25.")
    rest = re.sub(r"\b(?:for|an?|the|points?|others)\b", " ", line.replace(said[0], " ", 1))
    name = clean_text("-".join(re.findall(r"[^\W_]+", rest)), "name", MAX_NAME)
    if not name[:1].isalpha():
        raise refusal("Give it a name that starts with a letter, as in perfect cut -25.")
    new = r.Bonus(going_out=bool(re.search(r"\bout\b(?!-of)", name)))
    old = replace(rules.bonuses.get(name, new), points=None, times=None, to=None, buys=None)
    if at_end and at_end != old.at_end:
        old = r.Bonus(at_end=at_end)
    if times and at_end:
        raise refusal("A bonus at the end is points, as in game +100 at the end.")
    if times:
        old = new if old.at_end else old
        new = replace(old, times=_times(times), to="others" if "others" in line else "player")
        new = replace(new, empty_hand=new.empty_hand and new.to == "others")  # nothing to multiply
    elif said[1]:
        new = replace(old, points=number(said[1] + said[2], -MAX_POINTS, MAX_POINTS))
    else:
        raise refusal(f"Type -{said[2]} to take points off, or +{said[2]} to add them.")
    return replace(rules, bonuses=rules.bonuses | {name: new})


def doubling(rules: Rules, line: str) -> Rules:
    count, times = len(rules.deals), re.search(_TIMES, line := line.lower())
    words = words_of(re.sub(rf"{_TIMES}|\b(?:deals?|one)\b", " ", line))
    named = {"first": 1, "last": count, "final": count, "no": 0, "none": 0, "n": 0}
    chosen = {named[word] if word in named else number(word, 1, count) for word in words}
    if not chosen:
        raise refusal("Say which deals: last, or their numbers, or none.")
    by = _times(times) if times else 2
    return _by_deal(rules, "times", [by if n in chosen else 1 for n in range(1, count + 1)])


def pack(rules: Rules, line: str) -> Rules:
    words = words_of(re.sub(r"(?i)\b(?:decks?|packs?|jokers?|with)\b", " ", line))
    if len(words) == 1 and "joker" not in line.lower():
        decks = number(words[0], 1, r.MAX_DECKS)
        words.append(str(rules.packs[0].with_decks(decks).jokers))
    if len(words) != 2 or re.search(r"(?i)joker.*(?:deck|pack)", line):
        raise refusal("Type the decks and then the jokers, as in 2 decks 4 jokers.")
    decks, jokers = number(words[0], 1, r.MAX_DECKS), number(words[1], 0, r.MAX_JOKERS)
    return replace(rules, packs=(r.Pack(r.MAX_PLAYERS, decks, jokers),))


def winner(rules: Rules, line: str) -> Rules:
    said = answers.winner(line)
    rules = replace(rules, winner=said, hands_to=rules.hands_to if said == "highest" else "self")
    if total := re.search(r"(?i)(?:(?:over|above|more than) )?[0-9][0-9,]*", line):
        rules = replace(rules, target=answers.target(total[0]))
    if said != "last-left":
        return rules
    ties = "shared" if rules.ties == "play-on" else rules.ties
    return replace(rules, target=rules.target or _USUAL_LIMIT, ties=ties)


def length(rules: Rules, line: str) -> Rules:
    count = answers.deal_count(line) or "any"
    return replace(rules, deals_per_game=None if count == len(rules.deals) else count)


def late_start(rules: Rules, line: str) -> Rules:
    return replace(rules, late_start=answers.late_start(line, rules))


def _with(rules: Rules, section: str, **keys: object) -> Rules:
    return replace(rules, **{section: replace(getattr(rules, section), **keys)})


def _times(said: re.Match[str]) -> int:
    return number(said[1] or ("2" if said[0] == "double" else "3"), 0, r.MAX_TIMES)
