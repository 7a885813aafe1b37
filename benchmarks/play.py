"""A hand in `play`, typed and piped, against a one-shot `score`, with 1,000 games stored."""

import os
import statistics
import subprocess
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import pexpect
from measure import PLAYERS, command, fill_store, finish, median_ms, report, restorer, show_times

HANDS = 15  # one short of the game's end


def piped_ms(store, restore, hands):
    restore()
    start = time.perf_counter()
    subprocess.run(command(store, "play"), input=b"kq5\n" * hands, capture_output=True, check=True)
    return 1000 * (time.perf_counter() - start)


with tempfile.TemporaryDirectory() as folder:
    store = fill_store(Path(folder, "many.json"), 1000)
    restore = restorer(store)
    times = median_ms({"score": (command(store, "score ben kq5"), restore)}, rounds=15)
    times["piped hand"] = statistics.median(
        (piped_ms(store, restore, HANDS) - piped_ms(store, restore, 1)) / (HANDS - 1)
        for _ in range(7)
    )
    restore()
    program, *args = command(store, "play")
    terminal = pexpect.spawn(
        program, args, dimensions=(24, 80), encoding="utf-8", env={**os.environ, "TERM": "xterm"}
    )
    terminal.delaybeforesend = None
    terminal.expect("Ana ▸")
    taken = []
    for player in islice(cycle(PLAYERS), 1, HANDS + 1):
        terminal.send("kq5")
        terminal.expect("= 25")
        start = time.perf_counter()
        terminal.send("\r")
        terminal.expect(f"{player} ▸")
        taken.append(1000 * (time.perf_counter() - start))
    terminal.close(force=True)
    times["Enter to prompt"] = statistics.median(taken)
    show_times(times)
    report("Enter to prompt / score", times["Enter to prompt"] / times["score"], "x", 0.2)
    report("piped hand / score", times["piped hand"] / times["score"], "x", 0.15)
finish()
