"""Finding a game among the presets, and a family's own rules before any newer name."""

import os
from pathlib import Path

import pytest

from scorekeeper import InputError, load_rules
from scorekeeper.keeper.rulebooks import Rulebooks
from scorekeeper.rulebook.index import LISTED, RESERVED
from scorekeeper.rulebook.loader import load_preset, preset_called, preset_names, preset_words
from scorekeeper.rulebook.search import called
from scorekeeper.store.store import Store
from tests.cli.screen import Screen

OWN = 'extends = "king"\nbuys = 5\n'


def catalogue(table, search=""):
    groups = Rulebooks(Store(table.store)).catalogue(search)
    return {title: [entry.name for entry in entries] for title, entries in groups}


def rules_of(table, name):
    return table.json(["rules", name])["rules"]


@pytest.mark.parametrize(
    ("typed", "preset"),
    [
        ("Phase 10", "ten-phases-boxed"),
        ("UNO", "colour-eights"),
        ("skyjo", "twelve-card-golf"),
        ("Rummikub", "tile-rummy"),
        ("Five Crowns", "five-suits"),
        ("Farkle", "ten-thousand"),
        ("10,000", "ten-thousand"),
        ("Mexican Train", "train-dominoes"),
        ("500", "rummy-500"),
        ("Scrabble", "points-high"),
        ("CHINCHÓN", "chinchon"),
        ("carioca chilena", "carioca-chile"),
        ("Gin Rummy", "gin"),
        ("rummy", "basic-rummy"),
        ("May I?", "may-i"),
        ("okla", "oklahoma-gin"),
        ("crowns", "five-suits"),
        ("funken", "telefunken"),
        ("pool 2", "pool-201"),
    ],
)
def test_a_game_is_found_by_its_usual_name_or_a_part(table, typed, preset):
    assert load_rules(typed).name == rules_of(table, typed)["name"] == preset


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("pool", "pool-101 or pool-201"),
        ("eights", "colour-eights or crazy-eights"),
        ("hearst", 'Did you mean "hearts"?'),
        ("rumikub", 'Did you mean "rummikub"?'),
        ("z", "could be"),
        ("?!", "is n"),
    ],
)
def test_a_name_that_will_not_do_gets_the_candidates(table, typed, said):
    assert said in table.refused(["rules", typed], "unknown-rules")
    with pytest.raises(InputError, match=said.rstrip("?")):
        load_rules(typed)


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_table_that_starts_a_game_is_told_of_its_namesake():
    Screen("play Ana Ben Cy --rules carioca").sees("Chilean Carioca: `edit --rules carioca-chile`")


def test_every_name_means_one_preset():
    words = preset_words()
    assert len(RESERVED & words.keys()) == 18
    assert [text for n in words for text in words[n] if called(text, words) != [n]] == []
    assert max(len(listed.about) for listed in LISTED.values()) <= 38  # one line on a phone


def test_recent_and_saved_rules_come_first(table):
    table.ok("house ours --from king")
    for name in ("hearts", "uno", "hearts"):
        table.ok(f"new Ana Ben Cy --rules {name}")
    recent, own, *families = catalogue(table).values()
    assert (recent, own) == (["hearts", "colour-eights"], ["ours"])
    assert sorted(name for family in families for name in family) == sorted(preset_names())
    assert catalogue(table, "eights") == {
        "Recent": ["colour-eights"],
        "Other games": ["crazy-eights"],
    }
    assert catalogue(table, "yanif") == {"Knock-outs": ["yaniv"]}
    assert "pool-201" in table.ok("rules --list pool")
    table.refused("rules --list qqqq", "unknown-rules")


@pytest.mark.parametrize("name", ["gin", "uno"])
def test_saved_rules_outrank_a_newer_name(trio, other, monkeypatch, name):
    trio.ok(f"house {name} --from king")
    trio.ok(f"house {name} --default")
    trio.ok("export --all backup.json")
    other.ok("import backup.json")
    Path("child.toml").write_text(f'extends = "{name}"\nbuys = 1')
    for table in (trio, other):
        assert table.game("new Ana Ben Cy")["rules"] == name
        assert {rules_of(table, each)["preset"] for each in (name, "child.toml")} == {"king"}
    monkeypatch.setenv("SCOREKEEPER_RULES", name)
    assert trio.game("new Ana Ben Cy")["deal"]["cards"] == 10
    assert rules_of(trio, f"{preset_called(name)} (preset)")["preset"] == preset_called(name)


def test_a_file_outranks_a_newer_name_but_not_a_reserved_one():
    for name in ("gin", "shanghai"):
        Path(name).write_text(OWN)
    Path("child.toml").write_text('extends = "gin"')
    assert (load_rules("gin").buys, load_rules("child.toml").buys) == (5, 5)
    assert load_rules("shanghai").buys == 2
    assert load_rules("oklahoma-gin").buys == 0


@pytest.mark.parametrize("text", [OWN, 'extends = "gin"\ntitle = "Gin Rummy"\ntarget = 50'])
def test_a_family_keeps_its_gin_apart_from_the_preset(table, text):
    Path("gin.toml").write_text(text)
    for players, name in (("Ana Ben", "gin"), ("Cy Dee", "gin.toml")):
        assert table.game(f"new {players} --rules {name}")["rules"] == "gin"
        table.deals((0, 20))
        table.ok("end")
    Path("gin.toml").unlink()
    assert rules_of(table, "gin")["target"] != 100
    assert catalogue(table)["Recent"] == ["gin", "gin (preset)"]
    for name, there, absent in (("gin", "Cy", "Ana"), ("gin (preset)", "Ana", "Cy")):
        league = table.ok(["stats", "--rules", name])
        assert (there in league, absent in league) == (True, False)


def test_a_game_by_a_preset_does_not_stand_in_for_it(table):
    table.ok("new Ana Ben --rules gin --target 50")
    assert rules_of(table, "gin")["target"] == 100
    table.ok("house gin --from king")
    assert table.warnings("new --again") == ""
    assert table.json(["house", "Gin Rummy", "--default"])["default"] == "gin (preset)"
    Path("copy.toml").write_text(table.ok(["rules", "gin (preset)", "--toml"]))
    assert rules_of(table, "copy.toml")["bonuses"].keys() == load_preset("gin").rules.bonuses.keys()
