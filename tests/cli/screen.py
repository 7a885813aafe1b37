"""The program in a real pseudo-terminal, with what a person would see on its screen."""

import os
import signal
import time

import pexpect
import pyte
import pytest

from tests.table import PROGRAM, words


class Screen:
    def __init__(self, line, columns=80, rows=24):
        if os.name != "posix":
            pytest.skip("needs a pseudo-terminal")
        self._screen = pyte.Screen(columns, rows)
        self._stream = pyte.Stream(self._screen)
        self.process = pexpect.spawn(
            PROGRAM,
            words(line),
            dimensions=(rows, columns),
            encoding="utf-8",
            codec_errors="replace",  # Ctrl-C drops unread output, even in mid-character
            env={**os.environ, "TERM": "xterm-256color"},
            # A background job ignores Ctrl-C, and its children inherit that.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.process.delaybeforesend = None

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self._screen.display) + "\n"

    def cells(self):
        """Each row's characters, with their colours."""
        screen = self._screen
        return [[screen.buffer[y][x] for x in range(screen.columns)] for y in range(screen.lines)]

    def sees(self, *expected):
        self.until(lambda: all(part in self.text for part in expected), expected)

    def until(self, condition, wanted="what was wanted"):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline, f"{wanted} never appeared in:\n{self.text}"
            try:
                self._stream.feed(self.process.read_nonblocking(65536, timeout=0.1))
            except pexpect.TIMEOUT:
                continue

    def types(self, keys, *expected):
        self.process.send(keys)
        self.sees(*expected)

    def enters(self, line, *expected):
        self.types(f"{line}\r", *expected)

    def exit_code(self):
        self.process.expect(pexpect.EOF)
        self.process.close()
        return self.process.exitstatus
