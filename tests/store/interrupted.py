"""Run a command, but die or run out of disk at the Nth thing that it does to the data folder.

Usage: interrupted.py kill|full N COMMAND...
"""

import errno
import os
import sys
from pathlib import Path

from scorekeeper.__main__ import main

fate, countdown = sys.argv.pop(1), int(sys.argv.pop(1))
folder = str(Path(os.environ["SCOREKEEPER_DB"]).parent)
real_fsync = os.fsync


def step():
    global countdown
    countdown -= 1
    if countdown == 0:
        print("interrupted", file=sys.stderr, flush=True)
    if countdown <= 0:
        if fate == "kill":
            os._exit(9)
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def watch(event, args):
    if event in ("open", "os.link", "os.rename", "os.chmod") and str(args[0]).startswith(folder):
        step()


def fsync(descriptor):
    step()
    real_fsync(descriptor)


os.fsync = fsync
sys.addaudithook(watch)
main()
