"""What the benchmarks share: stores full of games, timing whole commands, and the report."""

import compileall
import datetime as dt
import os
import random
import shutil
import statistics
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

from msgspec.structs import replace

import scorekeeper
from scorekeeper.game.actions import Choices
from scorekeeper.game.record import Hand
from scorekeeper.game.replay import replay
from scorekeeper.game.setup import new_record
from scorekeeper.rulebook.loader import load_rules, preset_names
from scorekeeper.store.journal import Journal, seal_of, written
from scorekeeper.store.store import Store

PROGRAM = shutil.which("scorekeeper", path=sysconfig.get_path("scripts"))
PLAYERS = ["Ana", "Ben", "Cy", "Dee"]
# The presets that the solver serves, and that are dealt from standard decks.
REFEREED = [
    rules.name
    for rules in map(load_rules, preset_names())
    if rules.scheme.entry.melds and rules.card_pack == "standard"
]
_met = []

# An installed copy has its bytecode; a checkout may not.
compileall.compile_dir(Path(scorekeeper.__file__).parent, quiet=1)


def fill_store(path, games):
    """Four-player games scored a hand at a time. The last is current, and at deal 4."""
    rng, rules, played = random.Random(1), load_rules(), []
    for number in range(1, games + 1):
        game = new_record(PLAYERS, rules, Choices(date=dt.date(2000, 1, 1) + dt.timedelta(number)))
        for deal in range(1, 4 if number == games else 8):
            out = rng.randrange(4)
            for seat in range(4):
                tens = rng.randint(1, 6)
                hand = Hand(deal, seat, 10 * tens + 5, "K " * tens + "5")
                game = game.with_step(
                    "score", (Hand(deal, seat, 0, out=True) if seat == out else hand,)
                )
        played.append(replay(game, number))
    with Store(path).transaction(create=True) as shelf:
        shelf.save(played)
        shelf.make_current(games)
    # The journal is as long as it would be, had each hand been saved by itself.
    journal, seal = Journal(), seal_of(shelf, path.read_bytes())
    with Path(f"{path}.journal").open("wb") as file:
        for game in played:
            whole, before = shelf.filed(game.id), None
            for steps in range(len(whole.steps) + 1):
                now = replace(whole, steps=whole.steps[:steps])
                file.write(journal.sealed([written(game.id, now, before)], seal))
                before = now
    return path


def command(store, line):
    return [PROGRAM, "--db", str(store), *line.split()]


def rounds_ms(jobs, rounds, exit_code=0):
    """Time commands in turn, so that a busy machine slows them all alike.

    `jobs` maps a name to a command line and something to do, untimed, before each run.
    """
    times = {name: [] for name in jobs}
    for _ in range(rounds + 1):
        for name, (argv, prepare) in jobs.items():
            if prepare:
                prepare()
            start = time.perf_counter()
            assert subprocess.run(argv, capture_output=True).returncode == exit_code, argv
            times[name].append(1000 * (time.perf_counter() - start))
    return {name: taken[1:] for name, taken in times.items()}


def median_ms(jobs, rounds, exit_code=0):
    times = rounds_ms(jobs, rounds, exit_code)
    return {name: statistics.median(taken) for name, taken in times.items()}


def restorer(store):
    """Something that puts a store and its journal back as they are now."""
    saved = {path: path.read_bytes() for path in (store, Path(f"{store}.journal")) if path.exists()}

    def restore():
        for path, data in saved.items():
            with path.open("wb") as file:
                file.write(data)
                os.fsync(file.fileno())

    return restore


def peak_megabytes(argv):
    # A child inherits its parent's high-water mark, so a small process does the asking.
    probe = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], capture_output=True); "
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    peak = int(subprocess.check_output([sys.executable, "-c", probe, *argv]))
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


def report(what, value, unit, at_most=None, at_least=None):
    met = value <= at_most if at_least is None else value >= at_least
    target = f"at most {at_most:g}" if at_least is None else f"at least {at_least:g}"
    print(f"{what:<58}{value:>7.2f}{unit:<3} target {target}{unit}: {'met' if met else 'MISSED'}")
    _met.append(met)


def finish():
    sys.exit(0 if all(_met) else 1)


def show_times(times):
    print(", ".join(f"{name} {ms:.0f} ms" for name, ms in times.items()))
