import os

import pytest

from tests.cli.screen import Screen


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("columns", [40, 80])
def test_a_terminal_shows_the_latest_screenful_and_a_pipe_all(trio, columns):
    for day in range(28, 0, -1):
        trio.ok(f"result Alexandra={day} Bartholomew=99 --date 2020-02-{day}")
    screen = Screen("games", columns, rows=16)
    screen.sees("of 29 games", "`scorekeeper games --all`")
    assert "▸1 " in screen.text
    assert "2020-02-28" in screen.text
    assert "2020-02-01" not in screen.text
    Screen("games --all", columns, rows=16).sees("2020-02-01")
    assert trio.ok("games").count("2020-02") == 28
