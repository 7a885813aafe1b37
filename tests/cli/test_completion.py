import os

import pytest

from tests.table import installed


def completions(line):
    words = line.split(" ")
    shell = {
        "_SCOREKEEPER_COMPLETE": "complete_bash",
        "COMP_WORDS": f"scorekeeper {line}",
        "COMP_CWORD": str(len(words)),
    }
    return installed([], env={**os.environ, **shell}).out.split()


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("sco", ["score"]),
        ("score ", ["Ana", "Ben", "Cy"]),
        ("leave b", ["ben"]),
        ("edit --dealer C", ["Cy"]),
        ("new A B --rules shang", ["shanghai", "shanghai-10"]),
        ("resume ", ["1"]),
        ("sheet --game ", ["1"]),
        ("--db nothing.json score ", []),
    ],
)
def test_the_shell_is_offered_commands_players_presets_and_games(trio, line, offered):
    assert completions(line) == offered


def test_the_players_are_those_of_the_game_named(trio):
    trio.ok("new Dee Eve")
    assert completions("score --game 1 ") == ["Ana", "Ben", "Cy"]
