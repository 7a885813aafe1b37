"""A house-rules file to start from: every key, at its present value, commented out."""

import json
import re
from collections.abc import Callable
from itertools import product
from typing import Any

from scorekeeper.rulebook.book import Rulebook
from scorekeeper.rulebook.loader import (
    DEFAULT_PRESET,
    PLAIN_PRESET,
    inherited,
    load_preset,
    preset_behind,
)
from scorekeeper.rummy.contract import USUAL_KINDS
from scorekeeper.rummy.rules import Rules

_BONUS_KEYS = (
    'In place of points, `times = 2` multiplies a hand, or with `to = "others"` the other hands.\n'
    '`at_end` pays it unasked, to the "leader", the "only-scorer" or for "each-deal-scored".\n'
    "To drop a bonus that you inherit, set it to false."
)
# Every key of a rules file, in the order that it is printed.
KEYS = {
    "title": "The name of your game.",
    "source": "Where the rules come from.",
    "min_players": "With fewer players than this, `new` warns.",
    "max_players": "With more players than this, `new` warns.",
    "direction": 'Which way the deal and the turn pass: "left" or "right".',
    "advance": '"together", or "when-made" for a ladder: a contract is repeated until made.',
    "kind": '"rummy"; "cards", with no contracts or referee; or "points", with no cards either.',
    "winner": '"lowest" or "highest" total, or "last-left" after knock-outs at the target.\n'
    'On a ladder also "first-to-finish" or "out-on-last".',
    "deals_per_game": 'A number, "any", or false for as many as `deals` lists. That list repeats.',
    "target": "The total that ends the game, or knocks a player out. false for none.",
    "hands_to": 'Who scores a hand: "self", the deal\'s "winner", or "both", one up and one down.',
    "max_hand": "A larger hand counts as this. false for no limit.",
    "resets": "Landing on a total changes it to another: { 200 = 100 }.",
    "late_start": 'What a latecomer starts on: the "worst" total, the "average", or a number.',
    "count_hands": "false for a ladder with no points.",
    "ties": 'A tie for first place: "shared", "most-deals-won" or "play-on".',
    "buys": 'Buys per player and deal: a number, or "any".',
    "buys_per_game": 'Buys per player in the whole game: a number, or "any".',
    "card_pack": '"standard", or "boxed": 1 to 12 in four colours, `skip` and `wild`.',
    "packs": "The pack for each size of table. It grows by itself if it cannot be dealt.",
    "deals": "Every deal, in order. `sets` and `runs` are a count, or a list of lengths.\n"
    'A deal may also have `buys`, `longer_melds`, `wilds_per_meld` and an `ending`: "normal",\n'
    '"whole-hand", "whole-hand-with-discard" or "whole-hand-optional-discard". Also `times = 2`,\n'
    '`wilds = ["3"]`, `pure = 1`, `flushes = [7]`, `run_suits`, `extra_melds`,\n'
    "and other contracts that also do: `or = [{ sets = 4 }]`.\n"
    "A length may have limits of its own: `sets = [{ length = 3, longest = 3, max_wilds = 1 }]`,\n"
    "with `repeat_suits` for a set, or `ace` for a run.",
    "values": "Points for each card left in hand. A colour overrides its rank: red-A = 1.\n"
    "`wild` is for any card but a joker while it is wild.",
    "sets.shortest": "Cards in a set, unless a deal gives a length.",
    "sets.longest": 'The most cards in a set, or "any".',
    "sets.repeat_suits": "May a suit appear twice in a set?",
    "sets.same_rank": "May two sets in a lay-down share a rank?",
    "sets.max_wilds": 'Wild cards in a set: a number, "any", or by length: { 3 = 1, 5 = 2 }.',
    "sets.all_wild": "May a set have no natural card, whatever max_wilds says?",
    "sets.stay_pure": "Does a contract's pure set take only natural cards of suits that it lacks?",
    "runs.shortest": "Cards in a run, unless a deal gives a length.",
    "runs.longest": 'The most cards in a run, or "any".',
    "runs.ace": '"low-or-high", "high", "low", or "wraps" to allow K A 2.',
    "runs.same_suit": 'Two runs of one suit in a lay-down: "free", "not-identical", "apart" (they\n'
    'may not touch), "two-apart" (two ranks between them), "ninth-card" (they may touch if the\n'
    'higher is one longer) or "never".',
    "runs.suits": 'A run is in "one" suit, "any", "one-colour", or "alternating" colours.',
    "runs.adjacent_wilds": "May wild cards be next to each other?",
    "runs.max_wilds": 'Wild cards in a run: a number, "any", or by length: { 4 = 1, 7 = 3 }.',
    "runs.all_wild": "May a run have no natural card, whatever max_wilds says?",
    "wilds.extra": 'Cards that are wild besides jokers, such as ["2"] or ["red-A"].',
    "wilds.outnumber_naturals": "May a meld have more wild cards than natural ones?",
    "wilds.swap": 'A wild card freed from a run: "replay" it at once, "keep" it in hand,\n'
    '"move" it to an end of that run, or "none" for no swapping.',
    "wilds.swap_from": 'Where a wild card can be freed: any of "runs", "run-ends" and "sets".',
    "wilds.swap_extra": "May a wild card other than a joker be freed?",
    "wilds.lay_off": "May a wild card be laid off?",
    "wilds.set_swap_cards": "How many natural cards free one from a set: 1 or 2.",
    "wilds.natural_as_itself": "Does a wild two count as natural where it stands for itself?",
    "laydown.extra_melds": "May other sets and runs go down with the contract?",
    "laydown.longer_melds": "May the first melds be longer than the contract says?",
    "laydown.wilds_per_meld": 'Wild cards in a meld as it is first laid: a number, or "any".',
    "laydown.wilds_in_all": 'Wild cards in a whole lay-down: a number, or "any".',
    "bonuses": "Bonuses and penalties, by name. `going_out` sends one to the deal just played:\n"
    'quick = { points = -25, going_out = true, about = "going out at once" }\n'
    "`buys = 1` adds to the player's `buys_per_game`, and has no points.\n"
    "`empty_hand = true` is for a bonus that only a player with no cards left can earn.\n"
    + _BONUS_KEYS,
    "notes": "Text for the explanation of the rules, on what a scorekeeper cannot see.",
}
# A game with no referee is shown only these keys, some with a comment of their own.
_POINTS_KEYS = {
    **{key: KEYS[key] for key in ("title", "source", "min_players", "max_players", "direction")},
    "kind": '"points" for plain scores, or "cards" to have hands counted.',
    "winner": '"lowest" or "highest" total, or "last-left" after knock-outs at the target.',
    "deals_per_game": 'A number, or "any".',
    **{key: KEYS[key] for key in ("target", "hands_to", "max_hand", "resets", "late_start")},
    "ties": 'A tie for first place: "shared" or "play-on".',
    "bonuses": 'Bonuses and penalties, by name: lucky = { points = 25, about = "a lucky turn" }\n'
    + _BONUS_KEYS,
    "notes": KEYS["notes"],
}
_CARDS_KEYS = {
    **_POINTS_KEYS,
    "deals": 'If the deals differ, each in order: { cards = 3, wilds = ["3"] }, or `times = 2`.',
    "card_pack": KEYS["card_pack"],
    "values": KEYS["values"],
}
_BY_KIND = {"rummy": KEYS, "cards": _CARDS_KEYS, "points": _POINTS_KEYS}
_NOTES_OF_ANY_GAME = ("dealing", "scoring", "other")
_OPEN_SECTIONS = ("values", "bonuses", "notes")


def as_keys(book: Rulebook) -> dict[str, Any]:
    """A rulebook as JSON: its file's keys, with the limits on a meld apart from its length."""
    keys = book.file_keys()
    for deal in keys["deals"]:
        for melds, kind in product((deal, *deal.get("or", ())), USUAL_KINDS):
            given = melds.get(f"{kind}s", 0)
            if not isinstance(given, int) and (own := [m for m in given if isinstance(m, dict)]):
                lengths = [meld["length"] if meld in own else meld for meld in given]
                usual = set(lengths) == {book.rules.of(kind).shortest}
                melds |= {f"{kind}s": len(lengths) if usual else lengths, f"{kind}_limits": own}
    return keys


def template(book: Rulebook, name_of: Callable[[Rules], str] = lambda rules: rules.name) -> str:
    """Loading the result gives the same rules. What differs from their preset is left in force."""
    rules, shown = book.rules, _BY_KIND[book.rules.kind]
    plainest = DEFAULT_PRESET if rules.scheme.entry.melds else PLAIN_PRESET
    preset = preset_behind(rules) or load_preset(plainest)
    keys = book.file_keys()
    from_preset = inherited(preset.file_keys(), keys)
    lines = [f"extends = {_toml(name_of(preset.rules))}"]
    for path, comment in (KEYS | shown).items():
        section, _, key = (f"{path}." if path in _OPEN_SECTIONS else path).rpartition(".")
        ours, theirs = (keys[section], from_preset[section]) if section else (keys, from_preset)
        settings = []
        for name in [key] if key else theirs | ours:
            value = ours.get(name, False)
            setting = f"{_key(name)} = {_toml(value)}".split("\n")
            is_idle = section == "notes" and shown is not KEYS and name not in _NOTES_OF_ANY_GAME
            if value != theirs.get(name):
                settings += setting
            elif path in shown and not is_idle:
                settings += [f"# {line}" for line in setting]
        if settings or path in shown:
            if f"[{section}]" not in lines:
                lines += ["", f"[{section}]"] if section else [""]
            lines += [*(f"## {line}" for line in comment.splitlines()), *settings]
    return "\n".join(lines)


def _key(name: object) -> str:
    return str(name) if re.fullmatch(r"[A-Za-z0-9_-]+", str(name)) else _toml(name)


def _toml(value: object, inline: bool = False) -> str:
    if isinstance(value, dict) and value:
        pairs = (f"{_key(key)} = {_toml(item, inline=True)}" for key, item in value.items())
        return f"{{ {', '.join(pairs)} }}"
    if isinstance(value, list | tuple) and any(isinstance(item, dict) for item in value):
        if inline:
            return f"[{', '.join(map(_toml, value))}]"
        return "[\n" + "".join(f"  {_toml(item)},\n" for item in value) + "]"
    return json.dumps(False if value is None else value, ensure_ascii=False)
