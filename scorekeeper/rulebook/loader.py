"""Finding a preset or a house-rules file, and following what it extends."""

from collections.abc import Callable
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from scorekeeper.errors import InputError, Remedy
from scorekeeper.files import decode_text, is_file
from scorekeeper.language import in_english, later
from scorekeeper.rulebook.book import Notes, Rulebook
from scorekeeper.rulebook.index import LISTED, RESERVED
from scorekeeper.rulebook.playable import impossibilities, slips
from scorekeeper.rulebook.schema import key_faults, missing_key
from scorekeeper.rulebook.search import Names, called, the_one
from scorekeeper.rulebook.syntax import RulesFileError, parse, where
from scorekeeper.rummy.cards import DECKS, STANDARD
from scorekeeper.rummy.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from scorekeeper.wording import did_you_mean, in_plain_order

DEFAULT_PRESET, PLAIN_PRESET = "contract", "points"
ITSELF = " (preset)"  # after a name: the preset, even if a family has rules by that name
MAX_FILE_BYTES = 64 * 1024
MAX_CHAIN = 20

_PRESETS = Path(__file__).with_name("presets")
_SECTIONS = ("values", "sets", "runs", "wilds", "laydown", "bonuses", "notes")
# TOML has no word for nothing, so `false` takes away one of these that is inherited.
_LIMITS = ("target", "max_hand", "deals_per_game")
# What a game with no melds to judge need not say.
_MELD = {"shortest": 3, "longest": "any", "max_wilds": "any", "all_wild": False}
_UNREFEREED: dict[str, Any] = {
    "min_players": MIN_PLAYERS,
    "max_players": MAX_PLAYERS,
    "direction": "left",
    "ties": "shared",
    "buys": 0,
    "packs": [],
    "deals": [],
    "values": STANDARD.values,
    "sets": {**_MELD, "repeat_suits": True, "same_rank": True},
    "runs": {**_MELD, "ace": "low", "same_suit": "free", "adjacent_wilds": True},
    "wilds": {"extra": [], "outnumber_naturals": True, "swap": "none"},
    "laydown": {"longer_melds": True, "wilds_per_meld": "any", "wilds_in_all": "any"},
}

Kept = Callable[[str], Rulebook | None]  # a family's own rules by name, from its store


def preset_names() -> list[str]:
    return sorted(LISTED, key=lambda name: (name != DEFAULT_PRESET, name))


def load_rules(name: str | Path = DEFAULT_PRESET) -> Rules:
    """The rules of a preset, by any of its names, or of the house-rules file at a path."""
    return load_rulebook(name).rules


def load_rulebook(name: str | Path) -> Rulebook:
    return own_rules(str(name)) or _preset_meant(str(name))


@cache
def load_preset(name: str) -> Rulebook:
    """By its exact name, and whatever else has that name."""
    return _resolve(_PRESETS / f"{name}.toml", (), lambda _: None)


def own_rules(name: str, kept: Kept = lambda _: None) -> Rulebook | None:
    """A file, or else what is `kept`. They outrank every name of a preset but a reserved one."""
    if is_reserved(name):
        return None
    return _resolve(path, (), kept) if (path := _file(name, Path())) else kept(name)


def preset_behind(rules: Rules) -> Rulebook | None:
    return load_preset(rules.preset) if rules.preset in LISTED else None


def rulebook_for(rules: Rules) -> Rulebook:
    """A stored game's rules, with the prose of the preset behind them."""
    return preset.adapted(rules) if (preset := preset_behind(rules)) else Rulebook(rules)


def is_reserved(name: str) -> bool:
    return _hyphenated(name.removesuffix(ITSELF)) in (LISTED if name.endswith(ITSELF) else RESERVED)


def is_preset(rules: Rules) -> bool:
    """A family's rules may extend a preset and take its name, but never its title too."""
    if rules.name != rules.preset or rules.name in RESERVED:
        return rules.name in RESERVED
    return rules.name in LISTED and rules.title == load_preset(rules.name).rules.title


def as_own(rules: Rules) -> Rules:
    return replace(rules, title=f"{rules.title} (house rules)") if is_preset(rules) else rules


def preset_words() -> Names:
    """What else each preset is called."""
    return {name: LISTED[name].names(load_preset(name).rules.title) for name in preset_names()}


def preset_called(name: str) -> str | None:
    """By a whole name. Its own is tried first, which needs no file to be read."""
    name = name.removesuffix(ITSELF)
    if (plain := _hyphenated(name)) in LISTED:
        return plain
    words = {preset: LISTED[preset].other_names for preset in preset_names()}
    return next(iter(called(name, words) or called(name, preset_words())), None)


def _preset_meant(name: str) -> Rulebook:
    unknown = later("{name} is neither a preset nor a file.")
    return load_preset(preset_called(name) or the_one(name, preset_words(), unknown))


def _hyphenated(name: str) -> str:
    return "-".join(name.lower().split())


def _file(name: str, folder: Path) -> Path | None:
    try:
        path = folder / Path(name).expanduser()
        if is_file(path):
            return path
    except PermissionError as error:
        if Path(name).suffix:  # a bare name may be that of saved rules
            raise InputError("bad-rules", f"{name}: cannot be read: {error.strerror}.") from None
    except (OSError, RuntimeError, ValueError):
        pass
    return None


@in_english()  # errors in rules files quote contracts and the referee
def _resolve(path: Path, children: tuple[Path, ...], kept: Kept) -> Rulebook:
    text, built_in = "", path.parent == _PRESETS
    try:
        keys, preset = parse(text := _read(path)), ""
        keys |= {key: None for key in _LIMITS if keys.get(key) is False}
        for fault in key_faults(keys):
            raise RulesFileError(fault)
        if "extends" in keys:
            parent = _parent(path, keys.pop("extends"), children, kept)
            keys = _merge(_stated(parent) | {"title": f"{path.stem} (house rules)"}, keys)
            preset = parent.rules.preset
        elif keys.get("kind", "rummy") != "rummy":
            keys = _merge(_UNREFEREED, keys)
        name = path.stem
        if name in RESERVED and not built_in:
            name = path.name  # or it would pass for the preset
        keys = {"title": path.stem, **keys, "name": name, "preset": name if built_in else preset}
        book = _rulebook(in_plain_order(keys))
        if built_in:  # tests check the presets
            return book
        for fault in chain(impossibilities(book.rules), slips(book.rules)):
            raise RulesFileError(fault)
    except RulesFileError as error:
        remedy = Remedy("For a file to start from", "rules", DEFAULT_PRESET, toml=True)
        raise InputError("bad-rules", f"{path}: {error}{where(str(error), text)}", remedy) from None
    return replace(book, rules=as_own(book.rules))


def _stated(book: Rulebook) -> dict[str, Any]:
    """Without the keys left at their defaults, which a stored game must not come to hold."""
    return {**msgspec.to_builtins(book.rules), "source": book.source, "notes": asdict(book.notes)}


def _rulebook(keys: dict[str, Any]) -> Rulebook:
    source, notes = keys.pop("source", ""), Notes(**keys.pop("notes", {}))
    try:
        return Rulebook(msgspec.convert(keys, Rules, str_keys=True), source, notes)
    except msgspec.ValidationError as error:
        raise RulesFileError(missing_key(str(error))) from None


def _read(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise RulesFileError(f"cannot be read: {error.strerror}.") from None
    if len(data) > MAX_FILE_BYTES:
        raise RulesFileError(f"is larger than the limit of {MAX_FILE_BYTES // 1024} kB.")
    text = data.decode() if path.parent == _PRESETS else decode_text(data)
    if text is None:
        raise RulesFileError("is not text. Save it again as plain text, in UTF-8.")
    return text


def _parent(path: Path, extends: str, children: tuple[Path, ...], kept: Kept) -> Rulebook:
    try:
        reserved = is_reserved(extends) or path.parent == _PRESETS
        parent = None if reserved else _file(extends, path.parent)
        if parent is None or (parent.samefile(path) and preset_called(extends)):
            # What is kept under this file's name came from it, and would bring old lines back.
            is_itself = _hyphenated(extends) == _hyphenated(path.stem)
            book = None if reserved or is_itself else kept(extends)
            return book or _preset_meant(extends)
    except InputError as error:
        raise RulesFileError(f"extends: {error}") from None
    children = (*children, path)
    if any(parent.samefile(child) for child in children):
        circle = " → ".join(link.name for link in (*children, parent))
        raise RulesFileError(
            f"extends: goes round in a circle ({circle}). "
            f'Make one of them extend a preset, such as "{DEFAULT_PRESET}".'
        )
    if len(children) >= MAX_CHAIN:
        raise RulesFileError(f"extends: more than {MAX_CHAIN} files extend one another.")
    return _resolve(parent, children, kept)


def inherited(parent: dict[str, Any], child: dict[str, Any]) -> dict[str, Any]:
    """The parent's keys, but for what they say of another pack's cards or another kind of game."""
    pack, kind = parent.get("card_pack", STANDARD.name), parent.get("kind", "rummy")
    keys = dict(parent)
    if child.get("card_pack", pack) != pack:
        keys["values"] = DECKS[child["card_pack"]].values
        keys["runs"] = {**parent["runs"], "ace": "low"}
        keys["wilds"] = {**parent["wilds"], "extra": ()}
    if child.get("kind", kind) != kind:
        keys["notes"] = asdict(Notes())
    return keys


def _merge(parent: dict[str, Any], child: dict[str, Any]) -> dict[str, Any]:
    """Sections merge key by key; anything else, a list included, is replaced whole."""
    parent = inherited(parent, child)
    sections = {name: {**parent.get(name, {}), **child.get(name, {})} for name in _SECTIONS}
    for name in ("values", "bonuses"):
        for key in [key for key, value in child.get(name, {}).items() if value is False]:
            if key not in (known := parent.get(name, {})):
                raise RulesFileError(
                    f"{name}.{key}: false drops an inherited key, and there is no such one."
                    f"{did_you_mean(key, known) or ' Remove the line.'}"
                )
            del sections[name][key]
    if child.get("buys_per_game") in ("any", 0):  # an inherited bonus of buys has nothing to add to
        own, bonuses = child.get("bonuses", {}), sections["bonuses"].items()
        sections["bonuses"] = {n: bonus for n, bonus in bonuses if n in own or "buys" not in bonus}
    return {**parent, **child, **sections}
