import json
import os
from pathlib import Path

import pytest

from tests.oversized import FILES

CODES = {".toml": "bad-rules", ".json": "bad-export"}


@pytest.mark.parametrize("line", FILES)
def test_a_file_past_a_limit_is_refused(table, line):
    path = Path(line.split()[1])
    path.write_bytes(FILES[line]())
    assert len(table.refused(line, CODES.get(path.suffix, "file-too-large"))) < 500
    path.unlink()


def test_dots_in_prose_are_no_key(table):
    Path("dots.toml").write_text(
        f'extends = "king"\n# {"." * 99}\nnotes.other = "{"Go on. " * 99}"'
    )
    table.ok("rules dots.toml")


@pytest.mark.skipif(os.name != "posix", reason="needs any character in a file's name")
def test_no_escape_code_reaches_the_terminal(trio):
    name = "\x1b[2J\x9b\u202e"
    Path("key.toml").write_text('[bonuses]\n"a\\u001b[2J" = 5')
    Path("value.toml").write_text('extends = "king"\n[values]\n"\\u001b[2J" = false')
    Path(f"{name}.toml").write_text('extends = "king"')
    for line in (
        "rules key.toml",
        "rules value.toml",
        ["rules", f"{name}.toml"],
        ["import", f"{name}.txt"],
        *[["export", f"{name}.csv"]] * 2,
        ["import", f"{name}.csv"],
        ["new", "Al", "Bo", "--db", name],
        ["sheet", f"--{name}"],
    ):
        assert not set(name) - set("[2J") & set("".join(trio.run(line)[1:])), line
    printed = trio.ok(["export", f"{name}.md", "--json"])
    assert ("\x9b" in printed, json.loads(printed)["file"]) == (False, f"{name}.md")
