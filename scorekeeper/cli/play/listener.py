"""Where a sitting's lines come from."""

import io
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, Protocol, TextIO

from scorekeeper import files
from scorekeeper.cli.output import print_reply
from scorekeeper.cli.play.turn import Turn
from scorekeeper.cli.reply import Reply
from scorekeeper.cli.session import Session
from scorekeeper.errors import ScorekeeperError


class Choice(NamedTuple):
    """A question that one key answers. A script gives one of the `keys` as its next line."""

    question: str
    hint: str
    keys: Mapping[str, bool]


class Question(NamedTuple):
    """`toolbar` says what Enter would do with a line, and whether it would be accepted."""

    text: str
    toolbar: Callable[[str], tuple[str, bool]]
    offers: Sequence[str] = ()


class Listener(Protocol):
    """Both ways of asking raise EOFError when the user is done."""

    interactive: bool

    def question(self, question: Question) -> str: ...

    def answered(self, question: str, line: str) -> None: ...

    def line(self, turn: Turn) -> str | None:
        """None if a phone moved the game on before anything was typed."""

    def choose(self, turn: Turn, choice: Choice) -> bool | None:
        """None if it was not answered."""

    def show(self, reply: Reply) -> None: ...

    def refuse(self, error: ScorekeeperError, line: str = "") -> None:
        """Report a mistake, and offer `line` for correcting."""


class Script:
    """Lines from a pipe or a file. Nobody is there to correct a mistake, so one ends the run."""

    interactive = False

    def __init__(self, session: Session) -> None:
        self._session, self._lines_read = session, 0

    def question(self, question: Question) -> str:
        return self._read()

    def answered(self, question: str, line: str) -> None:
        """A script knows its own answers."""

    def line(self, turn: Turn) -> str:
        return self._read()

    def choose(self, turn: Turn, choice: Choice) -> bool | None:
        with suppress(EOFError):
            return choice.keys.get(self._read().lower())
        return None

    def _read(self) -> str:
        line = sys.stdin.readline()
        if not line:
            raise EOFError
        self._lines_read += 1
        return line.removeprefix("\ufeff").strip()

    def show(self, reply: Reply) -> None:
        if not self._session.as_json:  # or else standard output has to be one object
            print_reply(self._session, reply)

    def refuse(self, error: ScorekeeperError, line: str = "") -> None:
        raise error.after(f"Line {self._lines_read}: ")


def listener_for(session: Session) -> Listener:
    if not (_is_terminal(sys.stdin) and _is_terminal(sys.stdout)):
        return Script(session)
    from scorekeeper.cli.play.terminal import Terminal

    return Terminal(session)


def _is_terminal(stream: TextIO) -> bool:
    if files.WINDOWS and stream.isatty():
        # NUL says that it is one too, but Python opens only a console as other than a plain file.
        return not isinstance(getattr(stream.buffer, "raw", stream.buffer), io.FileIO)
    return stream.isatty()
