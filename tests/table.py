"""Running commands as a user would, in this process or in a real one."""

import io
import json
import shlex
import shutil
import subprocess
import sysconfig
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from scorekeeper.cli.app import execute

PROGRAM = shutil.which("scorekeeper", path=sysconfig.get_path("scripts"))
assert PROGRAM, "the tests run the installed program: use `python3 run.py test`"
TESTS = Path(__file__).parent


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


def words(line):
    return shlex.split(line) if isinstance(line, str) else list(map(str, line))


def installed(line, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    done = subprocess.run([PROGRAM, *words(line)], encoding="utf-8", **options)
    return Outcome(done.returncode, done.stdout, done.stderr)


class Table:
    def __init__(self, store):
        self.store = store

    def run(self, line, stdin=""):
        out, err = (
            io.TextIOWrapper(io.BytesIO(), "utf-8", newline="\n", write_through=True)
            for _ in range(2)
        )
        stdin = io.StringIO(stdin) if isinstance(stdin, str) else stdin
        with redirect_stdout(out), redirect_stderr(err), patch("sys.stdin", stdin):
            code = execute(["--db", str(self.store), *words(line)]).exit_code
        return Outcome(code, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())

    def ok(self, line, stdin=""):
        outcome = self.run(line, stdin)
        assert outcome.code == 0, outcome
        return outcome.out

    def json(self, line, code=0):
        outcome = self.run([*words(line), "--json"])
        assert outcome.code == code, outcome
        return json.loads(outcome.out)

    def refused(self, line, error=None, code=2):
        """The message of a command that must fail and leave the store as it was."""
        before = self.contents()
        answer = self.json(line, code)["error"]
        assert self.contents() == before
        assert error in (None, answer["code"]), answer
        return answer["message"]

    def contents(self):
        return self.store.read_bytes() if self.store.exists() else None

    def warnings(self, line):
        return " ".join(self.json(line)["warnings"])

    def game(self, line="sheet"):
        return self.json(line)["game"]

    def totals(self, line="sheet"):
        return {row["player"]: row["total"] for row in self.game(line)["standings"]}

    def places(self):
        return [(row["place"], row["player"]) for row in self.game()["standings"]]

    def deals(self, *deals):
        """Score whole deals, with the points in seating order."""
        for points in deals:
            waiting = self.game()["deal"]["waiting_for"]
            self.ok(["score", *(f"{n}={p}pts" for n, p in zip(waiting, points, strict=True))])
