"""Where a sitting's lines come from."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Protocol

from scorekeeper.cli.output import print_reply
from scorekeeper.cli.play.turn import Turn
from scorekeeper.cli.reply import Reply
from scorekeeper.cli.session import Session
from scorekeeper.errors import ScorekeeperError

ANSWERS = {
    **dict.fromkeys(("y", "d", "yes", "down"), True),
    **dict.fromkeys(("n", "m", "no", "missed"), False),
}


class Listener(Protocol):
    """Both ways of asking raise EOFError when the user is done."""

    interactive: bool

    def question(self, text: str, hint: str, offers: Sequence[str] = ()) -> str: ...

    def line(self, turn: Turn) -> str: ...

    def yes_or_no(self, turn: Turn, question: str) -> bool | None:
        """None if it was not answered."""

    def show(self, reply: Reply) -> None: ...

    def refuse(self, error: ScorekeeperError, line: str = "") -> None:
        """Report a mistake, and offer `line` for correcting."""


class Script:
    """Lines from a pipe or a file. Nobody is there to correct a mistake, so one ends the run."""

    interactive = False

    def __init__(self, session: Session) -> None:
        self._session, self._lines_read = session, 0

    def question(self, text: str, hint: str, offers: Sequence[str] = ()) -> str:
        return self._read()

    def line(self, turn: Turn) -> str:
        return self._read()

    def yes_or_no(self, turn: Turn, question: str) -> bool | None:
        with suppress(EOFError):
            return ANSWERS.get(self._read().lower())
        return None

    def _read(self) -> str:
        line = sys.stdin.readline()
        if not line:
            raise EOFError
        self._lines_read += 1
        return line.removeprefix("\ufeff").strip()

    def show(self, reply: Reply) -> None:
        print_reply(self._session, reply)

    def refuse(self, error: ScorekeeperError, line: str = "") -> None:
        raise error.after(f"Line {self._lines_read}: ")
