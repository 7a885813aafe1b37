"""Every suggested command is run as it was printed."""

import ast
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import scorekeeper
from scorekeeper.talk.quoting import argument, split_words
from tests.table import Table

# What comes first, then the line that gives the advice. NAME is the first of three players.
DEAL = "score NAME=0 ben=20 cy=30"
SITUATIONS = [
    ["score NAME 20", "score NAME k q"],
    ["score NAME 20", "score NAME seven"],
    ["edit --rules shanghai", "score NAME 20", "score NAME 7pts"],
    ["fix NAME 20"],
    ["score NAME=5 ben=20 cy=30"],
    ["score NAME out", "score ben out"],
    ["score NAME -5"],
    ["score NAME 20 --deal 2"],
    ["leave NAME", "score NAME 20"],
    ["leave NAME", "leave NAME"],
    ["leave NAME", "leave ben"],
    ["leave NAME", DEAL.replace("NAME=0", ""), "fix NAME 5 --deal 1"],
    ["leave NAME", DEAL.replace("NAME=0", ""), "join NAME", "fix cy 90 --deal 1"],
    ["rename NAME Anna", "leave anna", "join Anne"],
    ["join Dee Dee"],
    ["join Dee", "edit --decks 1 --jokers 0 --title x", "join Eve"],
    ["buy NAME"],
    [DEAL, "redeal"],
    ["undo"],
    ["redo"],
    ["end", "score NAME 20"],
    ["edit"],
    ["edit --rules nope"],
    ["solve 777 w=5"],
    ["sheet --colour"],
]
ANYWHERE = [
    ["scroe"],
    ["new Dee Eve"],
    ["new Benn Dee"],
    ["rename NAME Zed --all"],
    ["rename NAME Xi --all"],
    ["delete 1"],
    ["delete 1 --yes"],
    ["delete 1 --yes", "sheet --game 1"],
    ["delete 2 --yes", "sheet"],
    ["sheet --game 9"],
    ["export 'my scores.csv'", "export 'my scores.csv'"],
    ["import running.csv"],
    ["import clean.csv"],
    ["rules --list"],
]
NAMES = ["Mary Ann", 'O\'Brien "Ace" $5', "-x", "a\\b"]


def suggestions(table, lines, name, game):
    Path("running.csv").write_text("Deal,Al,Bo\n1,0,5\n2,10,5\n3,10,25\n")
    Path("clean.csv").write_text("Deal,Al,Bo,Di\n1,0,5,9\n2,10,0,3\n3,10,0,\n")
    table.ok(["new", "--", name, "Ben", "Cy"])
    table.ok("new Xi Yan Zo")
    for line in lines:
        words = [word.replace("NAME", name) for word in shlex.split(line)]
        split = next((n for n, word in enumerate(words) if word.startswith("--")), len(words))
        outcome = table.run([words[0], *game, *words[split:], "--", *words[1:split]])
    found = re.findall(r"`scorekeeper ([^`]*)`", outcome.out + outcome.err)
    assert found, outcome
    # One that begins with "Then" follows on from the one before.
    return [found] if "Then:" in outcome.err else [[command] for command in found]


def each_on_a_copy(table, runs):
    for number, commands in enumerate(runs):
        folder = shutil.copytree(table.store.parent, table.store.parent.with_name(f"copy{number}"))
        yield commands
        shutil.rmtree(table.store.parent)
        shutil.move(folder, table.store.parent)


@pytest.mark.parametrize("at_the_prompt", [False, True])
@pytest.mark.parametrize("case", range(len(SITUATIONS)), ids=lambda n: SITUATIONS[n][-1])
def test_advice_about_another_game_stays_with_that_game(table, case, at_the_prompt):
    runs = suggestions(table, SITUATIONS[case], NAMES[case % len(NAMES)], ["--game", "1"])
    current = table.game("sheet --game 2")
    for commands in each_on_a_copy(table, runs):
        for command in commands:
            table.ok("play", stdin=f"{command}\n") if at_the_prompt else table.ok(command)
        assert table.game("sheet --game 2") == current


@pytest.mark.parametrize("lines", ANYWHERE, ids=lambda lines: lines[-1])
def test_other_advice_works_too(table, lines):
    for (command,) in each_on_a_copy(table, suggestions(table, lines, "Mary Ann", [])):
        table.ok(command)


def test_advice_leaves_out_what_goes_without_saying(trio):
    trio.ok("end")
    message = trio.refused("score ben 20")
    assert "`scorekeeper undo`" in message
    assert "`scorekeeper new --again`" in message


def test_advice_about_another_store_stays_with_that_store(trio, tmp_path):
    other = Table(tmp_path / "an other.json")
    trio.ok(re.findall(r"`scorekeeper (delete[^`]*)`", other.ok("new Dee Eve"))[0])
    assert (len(trio.json("games")["games"]), other.json("games")["games"]) == (1, [])


def test_leaving_another_game_says_how_to_go_on_with_it(trio):
    trio.ok("new Dee Eve")
    assert "`scorekeeper play --game 1`" in trio.ok("play --game 1")


@pytest.mark.skipif(not shutil.which("sh"), reason="needs a POSIX shell")
@given(st.lists(st.text("ab '\"“”$`!\\=*#~;é", min_size=1, max_size=6), min_size=1, max_size=8))
def test_a_shell_and_the_prompt_read_an_argument_back(texts):
    line = " ".join(map(argument, texts))
    printed = subprocess.check_output(["sh", "-c", f"printf '%s\\n' {line}"], encoding="utf-8")
    assert printed.splitlines() == split_words(line) == texts


def test_nothing_below_the_command_line_words_a_command():
    package = Path(scorekeeper.__file__).parent
    for path in set(package.rglob("*.py")) - set(package.glob("cli/**/*.py")):
        texts = (getattr(node, "value", "") for node in ast.walk(ast.parse(path.read_bytes())))
        assert [text for text in texts if isinstance(text, str) and "`scorekeeper" in text] == []
