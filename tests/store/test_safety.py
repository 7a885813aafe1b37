"""Real processes, racing and dying."""

import os
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from filelock import FileLock
from tinydb import TinyDB

from scorekeeper.store import disk
from tests.table import TESTS, Table, installed

INTERRUPTED = Path(__file__).with_name("interrupted.py")
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files and limits")


def test_eight_writers_at_once_lose_no_entry(table):
    names = [f"P{number}" for number in range(8)]
    table.ok(["new", *names])

    def write(name):
        lines = [f"adjust {name} 1 --deal 1", f"score {name} 20", f"adjust {name} 100 --deal 1"]
        return [installed(line).code for line in lines]

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(write, names)) == [[0, 0, 0]] * 8
    assert table.totals() == dict.fromkeys(names, 121)


@pytest.mark.parametrize("fate", ["kill", "full"])
def test_an_interruption_at_any_step_leaves_the_old_or_the_new_state(trio, fate):
    trio.ok("score ana 15")
    environment = {**os.environ, "PYTHONPATH": str(TESTS.parent)}
    journal = Path(f"{trio.store}.journal")
    old, old_journal, outcomes = trio.contents(), journal.read_bytes(), set()
    for step in range(1, 100):
        command = [sys.executable, INTERRUPTED, fate, str(step), "score", "ben", "20"]
        done = subprocess.run(command, capture_output=True, text=True, env=environment)
        assert "Traceback" not in done.stderr
        saved = trio.totals() == {"Ana": 15, "Ben": 20, "Cy": 0}
        assert saved or trio.contents() == old
        assert trio.warnings("sheet") == ""
        assert Table(Path(f"{trio.store}.bak")).totals()["Ben"] == 0
        if "interrupted" not in done.stderr:
            break
        outcomes.add(saved)
        if fate == "full":
            assert done.returncode == (0 if saved else 3)
            assert saved or os.strerror(28) in done.stderr
        trio.store.unlink()
        trio.store.write_bytes(old)
        journal.write_bytes(old_journal)
    assert outcomes == {True, False}
    assert 6 < step < 99
    assert sorted(
        path.suffix for path in trio.store.parent.glob("*") if path.suffix != ".lock"
    ) == [
        ".bak",
        ".journal",
        ".json",
    ]


@posix_only
def test_a_write_cut_short_leaves_the_old_state(trio):
    import resource

    old = trio.contents()
    outcome = installed(
        "score ben 20", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))
    )
    assert (outcome.code, trio.contents()) == (3, old)
    assert "File too large" in outcome.err
    assert not list(trio.store.parent.glob("*.tmp"))


def test_a_stuck_lock_gives_a_message_and_does_not_stop_readers(trio, monkeypatch):
    monkeypatch.setattr(disk, "LOCK_TIMEOUT", 0.05)
    with FileLock(f"{trio.store}.lock"):
        trio.refused("score ben 20", "store-locked", code=3)
        assert trio.game()["id"] == 1


def test_a_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    outcome = Table(tmp_path / "file" / "games.json").run("new Ana Ben")
    assert outcome.code == 3
    assert "games.json" in outcome.err


def test_a_path_that_cannot_exist_is_an_error_and_not_a_crash(trio):
    Table(Path("x" * 300)).ok("count k --rules contract")
    # To Windows, there is merely no such store.
    assert Table(Path("x" * 300)).run("score ben 20").code == (2 if os.name == "nt" else 3)
    assert Table(Path("x" * 300)).run("new Ana Ben Cy").code == 3
    assert trio.run(["export", "x" * 300 + ".csv"]).code == 3
    assert trio.run(["import", "x" * 300]).code == 2


def test_a_tilde_means_home_even_without_a_shell(tmp_path):
    table = Table(Path("~/games.json"))
    for line in ("new Ana Ben", "export ~/scores.json", "import ~/scores.json"):
        table.ok(line)
    assert (tmp_path / "home" / "scores.json").exists()


@posix_only
def test_permissions_and_symlinks_are_kept(trio, tmp_path):
    trio.store.chmod(0o600)
    link = tmp_path / "link.json"
    link.symlink_to(trio.store)
    Table(link).ok("score ben 20")
    assert link.is_symlink()
    assert trio.totals()["Ben"] == 20
    assert stat.S_IMODE(trio.store.stat().st_mode) == 0o600


def test_a_file_system_without_hard_links_still_keeps_a_copy(trio, monkeypatch):
    def refuse(*_):
        raise PermissionError

    trio.ok("score ana 15")
    before = trio.contents()
    monkeypatch.setattr(os, "link", refuse)
    trio.ok("score ben 20")
    assert Path(f"{trio.store}.bak").read_bytes() == before


def test_plain_tinydb_opens_the_store(trio):
    with TinyDB(trio.store, access_mode="r", encoding="utf-8") as database:
        assert database.table("games").get(doc_id=1)["setup"]["players"] == ["Ana", "Ben", "Cy"]
