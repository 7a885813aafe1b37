import errno
import io
import os
import sys
from collections import Counter
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from scorekeeper import files
from tests.store.busy_reader import saves_beside_a_reader


def refuse(monkeypatch, store, times, module, name):
    """As if another program had each of the store's files open for that many tries."""
    tries = Counter()
    busy = {f"{store}{suffix}" for suffix in ("", ".bak", ".journal")}
    real = getattr(module, name)

    def grudging(*args, **options):
        for path in busy & set(map(str, args)):
            tries[path] += 1
            if tries[path] % (times + 1):
                raise PermissionError(errno.EACCES, "Access is denied")
        return real(*args, **options)

    monkeypatch.setattr(module, name, grudging)


@pytest.mark.parametrize("function", [(io, "open"), (os, "open"), (os, "replace")])
def test_a_file_that_is_busy_for_a_moment_is_waited_for(trio, windows, monkeypatch, function):
    before = trio.contents()
    with monkeypatch.context() as patch:
        refuse(patch, trio.store, 3, *function)
        assert trio.warnings("score ben 20") == ""
        assert (trio.totals()["Ben"], trio.warnings("sheet")) == (20, "")
    assert Path(f"{trio.store}.bak").read_bytes() == before


def test_a_busy_journal_does_not_stop_a_fresh_start(trio, windows, monkeypatch):
    for suffix in ("", ".bak"):
        Path(f"{trio.store}{suffix}").unlink()
    for function in ("rename", "replace"):
        refuse(monkeypatch, trio.store, 3, os, function)
    trio.ok("new Dee Eve")
    assert Path(f"{trio.store}.old-journal-1").exists()


def test_a_file_that_stays_busy_is_reported_and_left_whole(trio, windows, monkeypatch):
    refuse(monkeypatch, trio.store, 10_000, os, "replace")
    assert "Access is denied" in trio.refused("score ben 20", "store-write-failed", code=3)
    assert not list(trio.store.parent.glob("*.tmp"))


def test_windows_gets_no_hard_link(trio, windows, monkeypatch):
    monkeypatch.setattr(os, "link", link := Mock())
    before = trio.contents()
    trio.ok("score ben 20")
    assert (link.called, Path(f"{trio.store}.bak").read_bytes()) == (False, before)


def test_a_leftover_draft_that_cannot_be_removed_does_not_stop_a_save(trio):
    trio.store.with_name(".games.json.0.tmp").mkdir()
    trio.ok("score ben 20")
    assert trio.totals()["Ben"] == 20


def test_a_name_that_windows_cannot_resolve_is_still_a_path(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os.path, "realpath", Mock(side_effect=OSError(errno.EBADF, "Invalid handle")))
        assert files.real_path("con.csv") == tmp_path / "con.csv"


def test_saves_and_reads_do_not_trip_each_other(table):
    saves, reads = saves_beside_a_reader(table, 20)
    assert set(saves + reads) == {""}


@pytest.mark.parametrize("on_a_network_drive", [False, True])
def test_macos_flushes_the_drive_where_it_can(trio, monkeypatch, on_a_network_drive):
    flushed = {"fully": set(), "plainly": set()}

    def fcntl(descriptor, command):
        assert command == 51
        if on_a_network_drive:
            raise OSError(errno.ENOTSUP, "Operation not supported")
        flushed["fully"].add(os.fstat(descriptor).st_ino)

    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC=51))
    monkeypatch.setattr(os, "fsync", lambda file: flushed["plainly"].add(os.fstat(file).st_ino))
    trio.ok("score ben 20")
    saved = {path.stat().st_ino for path in (trio.store, Path(f"{trio.store}.journal"))}
    assert saved <= flushed["plainly" if on_a_network_drive else "fully"]
