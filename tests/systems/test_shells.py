import json
from unittest.mock import Mock

import pytest
import shellingham
import typer.completion

from scorekeeper.talk.quoting import argument, split_words


def test_json_survives_any_code_page(table):
    printed = table.ok("new José 美咲 --json").encode().decode("cp437")
    assert json.loads(printed)["game"]["players"] == ["José", "美咲"]
    table.ok("join 🃏")
    exported = table.ok("export --all --json").encode().decode("cp437")
    assert json.loads(exported)["games"][0]["players"] == ["José", "美咲", "🃏"]


def test_import_expands_a_wildcard_that_no_shell_has(table, tmp_path):
    for name in ("a", "b"):
        (tmp_path / f"{name}.csv").write_text(
            f"Deal,Ana,Ben\n1,0,{ord(name)}\n2,9,0\n3,0,5\n4,7,0\n"
        )
    assert len(table.json("import *.csv --no-running")["games"]) == 2
    assert "*.tsv" in table.refused("import *.tsv", "unreadable-file")


@pytest.mark.parametrize("shell", ["powershell", "pwsh"])
def test_completion_leaves_powershells_policy_alone(table, monkeypatch, shell):
    monkeypatch.setattr(shellingham, "detect_shell", lambda: (shell, shell))
    monkeypatch.setattr(typer.completion, "install", install := Mock())
    outcome = table.run("--install-completion")
    assert (outcome.code, install.called) == (2, False)
    assert "`scorekeeper --show-completion`" in outcome.err


def test_completion_is_installed_in_other_shells(table, monkeypatch, tmp_path):
    monkeypatch.setattr(shellingham, "detect_shell", lambda: ("zsh", "zsh"))
    with pytest.raises(SystemExit, match="0"):
        table.run("--install-completion")
    assert (tmp_path / "home" / ".zfunc" / "_scorekeeper").exists()


@pytest.mark.parametrize(
    ("name", "completed"),
    [("O'Brien", "OBrien"), ("Pat O’Neill", "pat oneill"), ('Lee "Ace"', "Lee Ace")],
)
def test_a_name_is_known_without_the_quotes_that_zsh_drops(table, name, completed):
    table.ok(["new", name, "OBriens", "Cy"])
    table.ok(["score", completed, "20"])
    table.ok(["adjust", completed, "5"])
    assert table.totals() == {name: 25, "OBriens": 0, "Cy": 0}


def test_a_name_that_has_no_quotes_wins(table):
    table.ok(["new", "O'Brien", "OBrien"])
    table.ok("score obrien 20")
    assert table.totals() == {"O'Brien": 0, "OBrien": 20}


@pytest.mark.parametrize("text", [r"C:\Users\Al\.rummy\games.json", r"\\nas\games.json", "Go Al!"])
def test_advice_on_windows_has_the_quotes_that_cmd_reads(windows, text):
    assert argument(text) == f'"{text}"'
    assert split_words(argument(text)) == [text]
