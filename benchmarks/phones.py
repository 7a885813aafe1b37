"""Twelve phones at one table, with 1,000 games stored. Linux only, since it reads /proc."""

import os
import re
import signal
import socket
import statistics
import sys
import tempfile
import time
from pathlib import Path

from measure import command, fill_store, finish, median_ms, report, restorer, show_times

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.phones.served import Served
from tests.table import installed

NAMES = [f"Player {letter}" for letter in "ABCDEFGHIJKL"]
IDLE_SECONDS = 10


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def page_bytes(served):
    """The page and all that it loads, uncompressed."""
    sizes, wanted = {}, [""]
    for name in wanted:
        if name not in sizes:
            sizes[name] = len(body := served.get(name).body)
            wanted += re.findall(r'(?:href="|src="|from "\./)(\w+\.(?:css|js))"', body.decode())
    return sum(sizes.values())


def stalled(served, request):
    connection = socket.create_connection(("127.0.0.1", served.parts.port))
    connection.sendall(request.format(served.parts.path, served.parts.netloc).encode())
    return connection


with tempfile.TemporaryDirectory() as folder:
    store = fill_store(Path(folder, "many.json"), 1000)
    times = median_ms({"score": (command(store, "score ben kq5"), restorer(store))}, rounds=15)
    os.environ["SCOREKEEPER_DB"] = str(store)
    installed(["new", *NAMES, "--rules", "progressive-15"])
    served = Served()
    streams = [served.events() for _ in NAMES]
    for stream in streams:
        stream.next()
    taken = []
    for name in (NAMES * 15)[:-1]:
        hand = served.draft(name, **({"out": True} if name == NAMES[0] else {"cards": [*"KQ5"]}))
        start = time.perf_counter()
        assert served.post("hands", hand).status == 200
        for stream in streams:
            stream.next()
        taken.append(1000 * (time.perf_counter() - start))
    times["tap to 12 streams, 95th percentile"] = slow = statistics.quantiles(taken, n=20)[-1]
    show_times(times)
    report("a tap reaches 12 streams / score", slow / times["score"], "x", 0.5)

    pid, before = served.process.pid, cpu_seconds(served.process.pid)
    time.sleep(IDLE_SECONDS)
    report("idle, of one core", 100 * (cpu_seconds(pid) - before) / IDLE_SECONDS, "%", 2)
    peak = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    report("peak memory", int(peak[1]) / 1000, "MB", 100)
    report("the page, with 12 players in deal 15", page_bytes(served) / 1000, "kB", 60)

    half_sent = "POST {}hands HTTP/1.1\r\nHost: {}\r\nContent-Type: application/json\r\n"
    clients = [
        stalled(served, half_sent),
        stalled(served, half_sent + "Content-Length: 99\r\n\r\n"),
        stalled(served, "GET {0} HTTP/1.1\r\nHost: {1}\r\n\r\n" * 500),
    ]
    time.sleep(1)
    start = time.perf_counter()
    served.process.send_signal(signal.SIGINT)
    assert (served.process.communicate(), served.process.returncode) == (("", ""), 0)
    report("Ctrl-C, with stalled clients", time.perf_counter() - start, "s", 2)
finish()
