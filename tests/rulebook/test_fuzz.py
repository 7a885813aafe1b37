"""Random rules files, names and answers. Each is refused in words, or can be played.

For a longer run, set FUZZ_SEEDS to a range such as 100-200.
"""

import json
import os
import random
import tomllib
from contextlib import suppress
from functools import partial
from pathlib import Path

import pytest
from msgspec import inspect as types

from scorekeeper import InputError
from scorekeeper.cli.house import changes, topics
from scorekeeper.cli.house.interview import Interview
from scorekeeper.keeper import Keeper
from scorekeeper.language import codes, speaking
from scorekeeper.rulebook import loader
from scorekeeper.rulebook.explain import explain
from scorekeeper.rulebook.loader import load_preset, load_rulebook, preset_names, preset_words
from scorekeeper.rulebook.playable import contradiction
from scorekeeper.rulebook.schema import file_keys
from scorekeeper.rulebook.template import template
from tests.table import TESTS

FIRST, LAST = map(int, os.environ.get("FUZZ_SEEDS", "1-2").split("-"))
pytestmark = pytest.mark.parametrize("seed", range(FIRST, LAST + 1))

FILES = [
    *sorted(Path(loader.__file__).with_name("presets").glob("*.toml")),
    *sorted(TESTS.glob("formats/*/*.toml")),
]
TEXTS = [
    *("2", "3", "7", "12", "A", "K", "red-A", "black-2", "joker", "wild", "skip", "gin", "out"),
    *("", " ", "-5", "007", "²", "a b", "A B", "{n}", "[b]", "a.b", '"', "\\", "\n", "\0", "ñ"),
    *("\u202e", "\u2028", "🂡", "x" * 200, "buys", "target"),
]
PATHS = [".", "..", "~", "~nobody/x", "ours", "ours.toml", "gin (preset)", " (preset)", "x" * 300]
WRONG = [True, False, -1, 0, 10**30, 1.5, float("inf"), "any", [], [[]], [{}], {}, {"4": {}}]
WORDS = (  # noqa: SIM905
    "0 1 2 3 4 7 9 10 12 13 14 39 60 200 9999 99999 -25 +100 1,000 344 33 ² ٣ x2 x0 ×3 * - , ; / "
    "= # _ a an no none any y n end last first all one three four six set sets run runs pair flush "
    "of cards discard whole hand then and to from up red black aces twos jokers wild face value "
    "3-9 10-k a-5 skip game deal each won at the out over half others double only scorer leader "
    "decks with lowest highest left winner both play share most low high wraps equal worst average "
    "cut gin box İ ß"
).split()
DEALS = "2 sets 1 run, a run of 7, 3 runs 12 cards, 33 344, 2 pairs no discard, end"


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{toml(key)} = {toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(toml, value))}]"
    return str(value) if isinstance(value, float) else json.dumps(value, ensure_ascii=False)


def changed(rng, kind, old=None):
    """A value that is mostly of the right type, and keeps most of the `old` one."""
    if rng.random() < 0.02:
        return rng.choice(WRONG + TEXTS)
    match kind:
        case types.UnionType():
            return changed(rng, rng.choice(kind.types), old)
        case types.IntType():
            low, high = kind.ge or 0, kind.le or 14
            return rng.choice([low, high, *(max(low, rng.randint(0, n)) for n in (2, 4, 6, high))])
        case types.LiteralType():
            return rng.choice(kind.values)
        case types.StrType():
            return rng.choice(TEXTS)
        case types.VarTupleType():
            items = list(old) if isinstance(old, list) and rng.random() < 0.7 else []
            at = rng.randint(0, len(items))
            items[at : at + 1] = [changed(rng, kind.item_type, *items[at : at + 1])]
            return items
        case types.DictType():
            items = old if isinstance(old, dict) else {}
            key = rng.choice([*items, str(changed(rng, kind.key_type))])
            return items | {key: changed(rng, kind.value_type, items.get(key))}
        case types.StructType():
            fields = {field.encode_name: field.type for field in kind.fields}
            needed = {f.encode_name: changed(rng, f.type) for f in kind.fields if f.required}
            return with_a_change(rng, fields, old if isinstance(old, dict) else needed)
    return rng.random() < 0.5


def with_a_change(rng, fields, keys):
    key = rng.choice(list(fields))
    return keys | {key: changed(rng, fields[key], keys.get(key))}


def random_file(rng):
    keys = tomllib.loads(rng.choice(FILES).read_text("utf-8"))
    if "extends" in keys:
        keys = {section: {} for section in ("sets", "runs", "wilds", "laydown")} | keys
    for _ in range(rng.randint(1, 3)):
        keys = with_a_change(rng, file_keys(), keys)
    if rng.random() < 0.2:
        keys["extends"] = rng.choice(preset_names() + PATHS)
    text = "\n".join(f"{toml(key)} = {toml(value)}" for key, value in keys.items())
    return mistyped(rng, text) if rng.random() < 0.1 else text


def mistyped(rng, text):
    at = rng.randint(0, len(text))
    return text[:at] + rng.choice(["", *"[]{}=,.#'“ \r", *TEXTS]) + text[at + rng.randint(0, 2) :]


def can_be_explained_and_printed(book):
    for code in codes():
        with speaking(code):
            assert explain(book)
    Path("copy.toml").write_text(template(book), "utf-8")
    copy = load_rulebook("copy.toml")
    assert (book.has(copy.rules), copy.notes) == (True, book.notes)


def can_be_played(table, name):
    table.ok(["new", "Ana", "Ben", "Cy", "--rules", name])
    entry = Keeper(table.store).games.get().scheme.entry
    table.ok(["score", f"ben={'7pts' * entry.points} {'missed' * entry.outcome}".strip()])
    assert "Ben" in table.ok("sheet")
    assert "Winning" in table.ok("rules")
    assert "Winning" in table.ok("export --blank --format txt")
    for command in ("contract --all", "count 7h w"):  # not every game has them
        assert table.run(command).code in (0, 2)


def test_a_rules_file(table, seed):
    rng, loaded = random.Random(seed), 0
    for _ in range(60):
        Path("ours.toml").write_text(random_file(rng), "utf-8")
        try:
            book = load_rulebook("ours.toml")
        except InputError as error:
            assert error.message.startswith("ours.toml: ")
            continue
        can_be_explained_and_printed(book)
        if (loaded := loaded + 1) % 4 == 1:
            can_be_played(table, "ours.toml")
    assert loaded


@pytest.mark.parametrize("code", codes())
def test_a_name_of_rules(table, scorer, seed, code):
    rng, rulebooks = random.Random(seed), scorer.keeper.rulebooks
    table.ok("house Ours --from king")
    with speaking(code):
        names = [name for each in preset_words().items() for name in (each[0], *each[1])]
        for _ in range(8):
            name = mistyped(rng, rng.choice([*names, *PATHS * 5, *TEXTS, "ours (before)"]))
            for find in (rulebooks.named, rulebooks.listed, load_rulebook):
                with suppress(InputError):
                    assert find(name).rules.name in ("Ours", *preset_names())
            assert table.run(["--lang", code, "rules", "--list", "--", name]).code in (0, 2)


def random_answer(rng, examples):
    words = rng.choice(examples.split(", ")).removeprefix("or ").split() * rng.randint(0, 1)
    for _ in range(rng.randint(not words, 2)):
        at = rng.randint(0, len(words))
        words[at : at + rng.randint(0, 1)] = [rng.choice(WORDS)]
    return rng.choice("    -").join(words)


def test_answers_to_the_questions(seed):
    rng = random.Random(seed)
    for _ in range(4):
        Path("ours.toml").write_text(random_file(rng), "utf-8")
        try:
            book = load_rulebook("ours.toml")
        except InputError:
            book = load_preset(rng.choice(preset_names()))
        for _ in range(100):
            listed = topics.numbered(book.rules).values()
            points = [p for topic in listed for p in topic.points if p.applies(book.rules)]
            if topics.DEALS in listed:
                change = partial(changes.deal, rng.randint(0, len(book.rules.deals)))
                points += [topics.Point("", topics.deals, change, DEALS)] * 3
            point = rng.choice(points)
            with suppress(InputError):
                rules = point.change(book.rules, random_answer(rng, point.examples))
                book = book if contradiction(rules) else book.adapted(rules)
            assert point.now(book.rules)
        assert all(topic.summary(book.rules) for topic in topics.numbered(book.rules).values())
        can_be_explained_and_printed(book)


class Rambler:
    """Types at random for a while, and then only Enter."""

    interactive = True
    USUAL = "y n none back ? all 1 2 3 4 6 10 100 highest last done kq5".split()  # noqa: SIM905

    def __init__(self, rng):
        self.rng, self.patience = rng, 80

    def question(self, question):
        self.patience -= 1
        hint = question.toolbar("")[0].rpartition("type ")[2]
        lines = ["", self.rng.choice(self.USUAL), random_answer(self.rng, hint)]
        line = self.rng.choice([*lines, *self.rng.sample(question.offers or lines, 1)])
        question.toolbar(line[: self.rng.randint(0, len(line))])
        return line if self.patience > 0 else ""

    def answered(self, *_):
        pass

    show = refuse = answered


def test_a_whole_interview(table, scorer, seed):
    rulebooks = scorer.keeper.rulebooks
    book = Interview(rulebooks, Rambler(random.Random(seed))).run("ours")
    assert Keeper(table.store).rulebooks.named("ours") == book
    can_be_explained_and_printed(book)
    can_be_played(table, "ours")
