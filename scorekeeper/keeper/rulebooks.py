"""The catalogue: presets, a family's own rules, and which of them a name means."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.errors import InputError, Notice, Remedy, StorageError
from scorekeeper.game.game import Game
from scorekeeper.game.names import MAX_NAME, clean_text, person
from scorekeeper.game.record import NewRules
from scorekeeper.language import later, tr, translated
from scorekeeper.rulebook.book import Rulebook
from scorekeeper.rulebook.index import FAMILIES, LISTED
from scorekeeper.rulebook.loader import (
    DEFAULT_PRESET,
    ITSELF,
    as_own,
    is_preset,
    is_reserved,
    load_preset,
    own_rules,
    preset_called,
    preset_names,
    preset_words,
    rulebook_for,
)
from scorekeeper.rulebook.phrases import in_a_line
from scorekeeper.rulebook.search import called, containing, resembling, the_one
from scorekeeper.rummy.rules import Rules
from scorekeeper.store.format import Saved
from scorekeeper.store.store import Store
from scorekeeper.wording import did_you_mean, quoted

RULES_VARIABLE = "SCOREKEEPER_RULES"
BEFORE = " (before)"  # after a name: those house rules, before they were last changed or forgotten
_RECENT, _GAMES_LOOKED_AT = 4, 30


class Entry(NamedTuple):
    name: str  # as `Rulebooks.named` takes it
    title: str
    description: str


class Group(NamedTuple):
    title: str  # always in English, so that it can be compared
    entries: list[Entry]


def _description(rules: Rules) -> str:
    return tr(LISTED[rules.name].about) if is_preset(rules) else in_a_line(rules)


def _preset_name(name: str, taken: Iterable[str]) -> str:
    is_taken = name in map(person, taken) or os.path.isfile(name)  # noqa: PTH113 (never raises)
    return name + ITSELF * (is_taken and not is_reserved(name))


class Rulebooks:
    def __init__(self, store: Store) -> None:
        self._store = store

    def named(self, name: str) -> Rulebook:
        """A reserved preset, or else a family's own rules, or else what the name can only mean."""
        if book := own_rules(name, self._kept):
            return book
        saved = {book.rules.name: book for book in self.saved().values()}
        own = {each: [book.rules.title] for each, book in saved.items()}
        if not is_reserved(name) and (found := called(name, dict.fromkeys(own, ()))):
            return saved[found[0]]
        if preset := preset_called(name):
            return load_preset(preset)
        presets = {_preset_name(n, saved): w for n, w in preset_words().items()}
        unknown = later("{name} is not a preset, a file or saved house rules.")
        meant = the_one(name, own | presets, unknown)
        return saved.get(meant) or load_preset(meant.removesuffix(ITSELF))

    def _kept(self, name: str) -> Rulebook | None:
        """Saved house rules, or else those of the latest game that had its own by that name."""
        if book := self.saved().get(person(name)):
            return book
        for each in self._shelved().values():
            if each.before and person(name) == person(each.name + BEFORE):
                return each.before
        for rules in self._played():
            if person(rules.name) == person(name) and not is_preset(rules):
                return rulebook_for(rules)
        return None

    def _played(self) -> Iterator[Rules]:
        """Each game's rules, newest first, without the cost of replaying it."""
        with suppress(StorageError):
            shelf = self._store.read()
            for game_id in reversed(shelf.ids()):
                if shelf.is_deleted(game_id) or not (filed := shelf.filed(game_id)):
                    continue
                if not any(isinstance(e, NewRules) for step in filed.steps for e in step.entries):
                    yield filed.setup.rules
                elif game := shelf.first_readable([game_id]):
                    yield game.rules

    def name_of(self, rules: Rules) -> str:
        """What to type for them. A preset whose name a family has taken needs more."""
        return _preset_name(rules.name, self._taken()) if is_preset(rules) else rules.name

    def _taken(self) -> set[str]:
        played = {(rules.name, rules.preset, rules.title): rules for rules in self._played()}
        return {*self.saved(), *(rules.name for rules in played.values() if not is_preset(rules))}

    def catalogue(self, search: str = "") -> list[Group]:
        """All that can be chosen, or what `search` finds: recent, saved, and then by family."""
        taken, saved, words = self._taken(), self.saved(), {}

        def entry(rules: Rules) -> Entry:
            if is_preset(rules):
                name = _preset_name(rules.name, taken)
                words[name] = LISTED[rules.name].names(rules.title)
            else:
                rules = self.as_they_are_now(rules)
                name, words[rules.name] = rules.name, [rules.title]
            return Entry(name, rules.title, _description(rules))

        recent: dict[str, Entry] = {}
        for each in map(entry, islice(self._played(), _GAMES_LOOKED_AT)):
            recent.setdefault(person(each.name), each)
        groups = {
            later("Recent"): list(recent.values())[:_RECENT],
            later("Your house rules"): [entry(book.rules) for book in saved.values()],
            **{
                title: [entry(load_preset(name).rules) for name in family]
                for title, family in FAMILIES.items()
            },
        }
        if search.strip():
            found = {*called(search, words), *containing(search, words)}
            found = found or set((resembling(search, words) or ())[1:])
            for title, entries in groups.items():  # each just once
                groups[title] = [each for each in entries if each.name in found]
                found -= {each.name for each in entries}
        return [Group(title, entries) for title, entries in groups.items() if entries]

    def listed(self, name: str) -> Rulebook:
        """Whatever the catalogue can offer, for somebody who may not open files."""
        if not is_reserved(name) and (book := self._kept(name)):
            return book
        if preset := preset_called(name):
            return load_preset(preset)
        guess = did_you_mean(name, self.names())
        message = tr("There is no game called {name}.", name=quoted(name))
        raise InputError("unknown-rules", message + guess)

    def saved(self) -> dict[str, Rulebook]:
        return {name: each.book for name, each in self._shelved().items() if each.book}

    def _shelved(self) -> dict[str, Saved]:
        """Forgotten ones too. A store that cannot be read has none."""
        with suppress(StorageError):
            return self._store.read().saved()
        return {}

    def describe(self, rules: Rules) -> str:
        return f"{translated(rules.title)}. {_description(rules)}"

    def names(self) -> list[str]:
        """For Tab: the catalogue's, and then the other names of its games."""
        names = [entry.name for group in self.catalogue() for entry in group.entries]
        others = [
            word.replace(" ", "-")
            for name in names
            for word in (LISTED[name].other_names if name in LISTED else ())
            if name[:6] not in word and "&" not in word
        ]
        return list(dict.fromkeys([*names, *others]))

    def presets(self) -> list[Rulebook]:
        return list(map(load_preset, preset_names()))

    def choices(self) -> list[Rules]:
        return [book.rules for book in (*self.saved().values(), *self.presets())]

    def usual(self) -> Rulebook:
        """The rules wherever none are named and no game supplies them."""
        if not (chosen := os.environ.get(RULES_VARIABLE)):
            default = self.default()
            return self.saved().get(person(default or "")) or self.named(default or DEFAULT_PRESET)
        try:
            return self.named(chosen)
        except InputError as error:
            raise error.after(f"{RULES_VARIABLE}: ") from None

    def default(self) -> str | None:
        """The name that the store has for the rules of new games."""
        with suppress(StorageError):
            name = self._store.read().default_rules
            return name if name and (person(name) in self.saved() or preset_called(name)) else None
        return None

    def free_name(self, name: str) -> str:
        """As house rules would be saved under it."""
        if not (name := clean_text(name, "name", MAX_NAME)):
            raise InputError("bad-text", "House rules need a name.")
        if is_reserved(name):
            message = f"{quoted(name)} is a preset. Give your own rules another name."
            raise InputError(
                "name-taken", message, Remedy("To make it the default", "house", name, default=True)
            )
        return name

    def save(self, name: str, book: Rulebook, default: bool = False) -> Rulebook:
        name, rules = self.free_name(name), book.rules
        # A title that only says where the rules came from would now mislead.
        untitled = is_preset(rules) or rules.title.removesuffix(" (house rules)") == rules.name
        rules = replace(rules, name=name, title=name if untitled else rules.title)
        book = replace(book, rules=as_own(rules))
        with self._store.transaction(create=True) as shelf:
            shelf.keep(Saved(name, book=book))
            if default or person(shelf.default_rules) == person(name):
                shelf.set_default_rules(name)
        return book

    def make_default(self, name: str) -> Rulebook | None:
        """None, with nothing changed, unless it is a preset or saved house rules."""
        if not (book := self.saved().get(person(name))):
            if not preset_called(name):
                return None
            book = self.named(name)
            if not is_preset(book.rules):  # a file's or a game's, which the store has to hold
                return self.save(name, book, default=True)
        name = self.name_of(book.rules)
        with self._store.transaction(create=True) as shelf:
            shelf.set_default_rules(name)
        return book

    def forget(self, name: str) -> Rulebook:
        with self._store.transaction() as shelf:
            saved = shelf.saved()
            if not (found := saved.get(person(name))) or not found.book:
                guess = did_you_mean(name, [each.name for each in saved.values() if each.book])
                message = f"No house rules are saved as {quoted(name)}.{guess}"
                raise InputError(
                    "unknown-rules", message, Remedy("To list them", "rules", list=True)
                )
            shelf.keep(Saved(found.name))
            if shelf.default_rules == found.name:
                shelf.set_default_rules("")
        return found.book

    def as_they_are_now(self, rules: Rules) -> Rules:
        """A game's copy of saved rules or of a preset, which may have been changed since."""
        if is_preset(rules):
            return replace(load_preset(rules.name).rules, target=rules.target)
        return book.rules if (book := self.saved().get(person(rules.name))) else rules

    def games_by(self, name: str, games: list[Game]) -> list[Game]:
        """Those that were played by a preset, or else by a family's rules, of that name."""
        # The name of house rules goes on working after their file has gone.
        own = (g.rules for g in games if g.rules.name == name and not is_preset(g.rules))
        rules = next(own, None) or self.named(name).rules
        named = [game for game in games if game.rules.name == rules.name]
        return [game for game in named if is_preset(game.rules) == is_preset(rules)]

    def namesakes(self, rules: Rules) -> list[Remedy]:
        """For a table that asked for `carioca`, and may play Chile's."""
        names = [name for name in LISTED if name.startswith(f"{rules.name}-") and is_preset(rules)]
        return [
            Remedy(
                tr("If yours is {rules}", rules=translated(other.title)),
                "edit",
                rules=self.name_of(other),
            )
            for other in (load_preset(name).rules for name in names)
        ]

    def changes_since(self, game: Game) -> list[Notice]:
        """For a rematch, which is played by the same copy."""
        if self.as_they_are_now(game.rules) == game.rules:
            return []
        name = self.name_of(game.rules)
        message = tr(
            "This game has the rules of the last one, and {name} is different now.", name=name
        )
        remedy = Remedy(tr("To play by the new ones"), "edit", rules=name, game=game.id)
        return [Notice("rules-changed", message, remedy)]

    def unlike_the_last(self, game: Game, last: Rules) -> Notice:
        """For a game that was started without naming its rules."""
        name = self.name_of(last)
        source = {} if is_preset(last) or person(name) in self.saved() else {"from": name}
        lasting = Remedy(tr("For every new game"), "house", name, **source, default=True)
        return Notice(
            "other-rules",
            tr(
                "This game is {rules}, but the last was {last}.",
                rules=translated(game.rules.title),
                last=translated(last.title),
            ),
            Remedy(tr("To play that again"), "edit", rules=name, game=game.id),
            *([] if os.environ.get(RULES_VARIABLE) else [lasting]),
        )
