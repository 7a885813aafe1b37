"""What each answer does to the rules. Whether they can still be played is checked afterwards."""

import re
from typing import Any

from msgspec.structs import replace

from scorekeeper.cli.asking import yes_or_no
from scorekeeper.cli.house import sayings
from scorekeeper.cli.house.sayings import number, refusal, words_of
from scorekeeper.game.names import MAX_NAME, bonus_matches, clean_text
from scorekeeper.rummy import rules as r
from scorekeeper.rummy.cards import PLAIN_CLASSES, RANK_LABELS
from scorekeeper.rummy.rules import Rules
from scorekeeper.wording import listing, quoted

NO_MORE = ("end", "none")
_ANY = ("any", "unlimited", "no limit", "y", "yes")
_TIMES = r"(?:\b|(?<= ))(?:double|triple|[x×*] ?([0-9]{1,3}))\b"


def deal(at: int, rules: Rules, line: str) -> Rules:
    """From index `at` on, as many deals as the line has. A new one is dealt as the last is."""
    deals = list(rules.deals)
    if at and line.lower() in NO_MORE:
        return _ending_alike(rules, deals[:at])
    for index, keys in enumerate(sayings.deals(line, rules), at):
        old = deals[index] if index < len(deals) else r.DealRules(deals[-1].cards)
        bare = r.DealRules(old.cards, buys=old.buys, wilds=old.wilds, times=old.times)
        deals[index : index + 1] = [replace(bare, **keys)]
    if len(deals) > r.MAX_DEALS:
        raise refusal(f"A game has at most {r.MAX_DEALS} deals.")
    return _ending_alike(rules, deals)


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
    names = [] if line.strip() in ("no", "none") else sayings.cards(line)
    extra = tuple(name for name in names if name != "joker")
    if not rising:
        return _by_deal(_with(rules, "wilds", extra=extra), "wilds", [None])
    ranks = RANK_LABELS[1:]
    if len(extra) != 1 or extra[0] not in ranks:
        raise refusal("For a wild card that rises with each deal, name its first rank: from 3.")
    by_deal = [(ranks[(ranks.index(extra[0]) + n) % len(ranks)],) for n in range(len(rules.deals))]
    return _by_deal(_with(rules, "wilds", extra=()), "wilds", by_deal)


def wilds_in_a_meld(rules: Rules, line: str) -> Rules:
    most = _limit(line)
    rules = _with(_with(rules, "sets", max_wilds=most), "runs", max_wilds=most)
    rules = _with(rules, "laydown", wilds_per_meld="any", wilds_in_all="any")
    return _by_deal(_with(rules, "wilds", outnumber_naturals=True), "wilds_per_meld", [None])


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
    said = sayings.values(line)
    wild = {name for name in rules.wilds.extra if name in said}
    # What is said of a rank holds for both its colours, and while it is wild.
    kept = {
        name: points
        for name, points in rules.values.items()
        if name in PLAIN_CLASSES
        or not (name.rpartition("-")[2] in said or (name == r.WILD_VALUE and wild))
    }
    return replace(rules, values=kept | said)


def buys(rules: Rules, line: str) -> Rules:
    line, for_the_game = re.subn(r"\b(?:an?|per|in|for)?\b ?(?:the |a )?game\b", "", line.lower())
    line = re.sub(
        r"\bbuys?\b|\b(?:an?|per|in a|each|every) (?:deal|hand|round)\b", "", line
    ).strip()
    limits = [_limit(line)] if for_the_game or line in _ANY else list(map(_limit, words_of(line)))
    if for_the_game:
        return _by_deal(replace(rules, buys="any", buys_per_game=limits[0]), "buys", [None])
    rules = _by_deal(rules, "buys", [None] if len(limits) == 1 else limits)
    return replace(rules, buys=limits[0], buys_per_game="any")


def bonus(rules: Rules, line: str) -> Rules:
    line = clean_text(line, "bonus").lower().replace("−", "-").replace("–", "-")
    if dropped := re.fullmatch(r"(?:no|drop|remove) ([^0-9]+)", line):
        if len(found := bonus_matches(dropped[1], rules.bonuses)) != 1:
            raise refusal(f"Name one of the bonuses: {listing(rules.bonuses, 'or') or 'none yet'}.")
        return replace(rules, bonuses={n: b for n, b in rules.bonuses.items() if n != found[0]})
    times, points = re.search(_TIMES, line), re.search(r"(?<!\w)([-+]?) ?([0-9]+)\b", line)
    if not (said := times or points):
        raise refusal("Type its name and its points, as in perfect cut -25.")
    rest = re.sub(r"\b(?:for|an?|the|points?|others)\b", " ", line.replace(said[0], " ", 1))
    name = clean_text("-".join(re.findall(r"[^\W_]+", rest)), "name", MAX_NAME)
    if not name[:1].isalpha():
        raise refusal("Give it a name that starts with a letter, as in perfect cut -25.")
    new = r.Bonus(going_out=bool(re.search(r"\bout\b(?!-of)", name)))
    old = replace(rules.bonuses.get(name, new), points=None, times=None, to=None)
    if times:
        new = replace(old, times=_times(times), to="others" if "others" in line else "player")
    elif said[1]:
        new = replace(old, points=number(said[1] + said[2], -r.MAX_POINTS, r.MAX_POINTS))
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


def run_length(rules: Rules, line: str) -> Rules:
    return _with(rules, "runs", shortest=number(line, 3, 13))


def ace(rules: Rules, line: str) -> Rules:
    said = "-".join(line.lower().split())
    said = {"either": "low-or-high", "both": "low-or-high", "high-or-low": "low-or-high"}.get(
        said, said
    )
    said = "wraps" if re.search("wrap|corner", said) else said
    if said not in ("low-or-high", "low", "high", "wraps"):
        raise refusal(f"{quoted(line)} is not low, high, either or wraps.")
    return _with(rules, "runs", ace=said)


def switch(section: str, key: str, rules: Rules, line: str) -> Rules:
    return _with(rules, section, **{key: yes_or_no(line)})


def pack(rules: Rules, line: str) -> Rules:
    words = words_of(re.sub(r"(?i)\b(?:decks?|packs?|jokers?|with)\b", " ", line))
    if len(words) == 1 and "joker" not in line.lower():
        decks = number(words[0], 1, r.MAX_DECKS)
        words.append(str(rules.packs[0].with_decks(decks).jokers))
    if len(words) != 2 or re.search(r"(?i)joker.*(?:deck|pack)", line):
        raise refusal("Type the decks and then the jokers, as in 2 decks 4 jokers.")
    decks, jokers = number(words[0], 1, r.MAX_DECKS), number(words[1], 0, r.MAX_JOKERS)
    return replace(rules, packs=(r.Pack(r.MAX_PLAYERS, decks, jokers),))


def _with(rules: Rules, section: str, **keys: object) -> Rules:
    return replace(rules, **{section: replace(getattr(rules, section), **keys)})


def _limit(word: str) -> r.Limit:
    return "any" if word.lower() in _ANY else number(word, 0, 60)


def _times(said: re.Match[str]) -> int:
    return number(said[1] or ("2" if said[0] == "double" else "3"), 0, r.MAX_TIMES)
