"""Saving while another process reads the store's files as fast as it can."""

import json
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from scorekeeper.errors import ScorekeeperError
from scorekeeper.keeper import Keeper
from tests.table import TESTS


def saves_beside_a_reader(table, count):
    """What went wrong in each save, and in each read: an empty string if nothing did."""
    table.ok("new Dee Eve")
    command = [sys.executable, "-m", __name__, table.store]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=TESTS.parent, **pipes) as reader:
        reader.stdout.readline()
        saves = [table.run(f"adjust Dee 1 --deal 1 --why {n}").err for n in range(count)]
        reads = json.loads(reader.communicate()[0])
    assert any(saves) or table.totals()["Dee"] == count
    return saves, reads


def _read(store):
    keeper = Keeper(store)
    with suppress(OSError):  # as a backup program would
        Path(f"{store}.bak").read_bytes()
    try:
        keeper.games.get(None)
    except ScorekeeperError as error:
        return error.message
    return " ".join(notice.message for notice in keeper.warnings())


if __name__ == "__main__":
    faults = [_read(Path(sys.argv[1]))]
    print("reading", flush=True)
    until_told = threading.Thread(target=sys.stdin.read)
    until_told.start()
    while until_told.is_alive():
        faults.append(_read(Path(sys.argv[1])))
    print(json.dumps(faults))
