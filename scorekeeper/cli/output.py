"""Printing replies, errors and remedies, to streams that may be closed or full."""

import errno
import io
import os
import sys
from collections.abc import Iterator, Sequence
from typing import Any, TextIO

from rich.console import Console, RenderableType

from scorekeeper import files
from scorekeeper.cli.reply import Part, Reply
from scorekeeper.cli.session import Session
from scorekeeper.cli.views.text import say
from scorekeeper.errors import RETRY, Notice, Remedy, ScorekeeperError
from scorekeeper.language import tr
from scorekeeper.rummy.vocabulary import own_word
from scorekeeper.talk.quoting import argument

_UNBOUNDED = 10_000
PROGRAM = "scorekeeper"


class Outlet(io.RawIOBase):
    """Notes a failure and carries on, since Rich and Typer would exit with 1, which means no."""

    def __init__(self, descriptor: int | None) -> None:
        self._descriptor = descriptor
        self.failure: OSError | None = None

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        try:
            if self._descriptor is None:
                raise OSError(errno.EBADF, "standard output is closed")
            return os.write(self._descriptor, data)
        except OSError as error:
            # This is how Windows says that the reader has gone.
            gone = files.WINDOWS and error.errno == errno.EINVAL
            self.failure = BrokenPipeError() if gone else error
            return len(data)


def guard_streams() -> Outlet:
    """Make the standard streams UTF-8 and unable to fail. Returns the outlet of the output."""

    def guarded(stream: TextIO | None) -> tuple[TextIO, Outlet]:
        outlet = Outlet(stream.fileno() if stream else None)
        if stream is None or not stream.isatty():
            stream = io.TextIOWrapper(io.BufferedWriter(outlet), line_buffering=True)
        return stream, outlet

    sys.stdin = sys.stdin or io.StringIO()
    (sys.stdout, outlet), (sys.stderr, _) = guarded(sys.stdout), guarded(sys.stderr)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        # A pipe on Windows is cp1252, which has no suit symbols.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    return outlet


def console(stderr: bool = False) -> Console:
    """Lines are wrapped for a terminal, and left whole for a pipe."""
    stream = sys.stderr if stderr else sys.stdout
    width = None if stream.isatty() or os.environ.get("COLUMNS") else _UNBOUNDED
    return Console(
        stderr=stderr,
        width=width,
        markup=False,
        emoji=False,
        highlight=False,
        legacy_windows=None if stream.isatty() else False,  # Rich takes a pipe for an old console
    )


def renderables(session: Session, parts: Sequence[Part]) -> list[RenderableType]:
    plain = (worded(session, part) if isinstance(part, Remedy) else part for part in parts)
    return [say(part) if isinstance(part, str) else part for part in plain]


def warning(session: Session, notice: Notice) -> RenderableType:
    return say(worded(session, notice), label=tr("Warning:") + " ", style="yellow")


def print_reply(session: Session, reply: Reply) -> None:
    if session.as_json and reply.data is not None:
        from scorekeeper.report.shapes import summarise

        game = {"game": summarise(reply.game)} if reply.game else {}
        _print_json(
            {**game, **reply.data, "warnings": [worded(session, w) for w in reply.warnings]}
        )
    else:
        screen = console()
        for part in renderables(session, [*reply.view, *reply.board]):
            screen.print(part, crop=False)
    for notice in reply.warnings:
        console(stderr=True).print(warning(session, notice))


def print_error(session: Session, error: ScorekeeperError) -> None:
    message = worded(session, error)
    if session.as_json:
        _print_json({"error": {"code": error.code, "message": message}})
    console(stderr=True).print(say(message, label=tr("Error:") + " ", style="red"))


def _print_json(data: dict[str, Any]) -> None:
    import json  # unlike msgspec, it can write a path that is not valid Unicode

    # All in ASCII, since PowerShell reads a program's output in the console's code page.
    console().out(json.dumps(data))


def worded(session: Session, advice: Notice | Remedy) -> str:
    if isinstance(advice, Notice):
        remedies = (worded(session, remedy) for remedy in advice.remedies)
        return " ".join(filter(None, [advice.message, *remedies]))
    options = dict(advice.options)
    if "game" in options and session.implies(options["game"]):
        del options["game"]
    if advice.action == "new" and "game" in options:
        return ""  # `new --again` can only follow the game in hand
    if session.other_store and advice.action != RETRY and "help" not in options:
        options["db"] = session.db
    if session.at_prompt and options == {"help": True}:
        return f"{advice.purpose}: `{' '.join([own_word('help'), *advice.action.split()])}`."
    program = [] if session.at_prompt else [PROGRAM]
    return f"{advice.purpose}: `{' '.join([*program, *_words(session, advice, options)])}`."


def _words(session: Session, remedy: Remedy, options: dict[str, object]) -> list[str]:
    flags = []
    for name, value in options.items():
        flag = f"--{name.replace('_', '-')}"
        flags += [flag] if value is True else [flag, argument(str(value))]
    if remedy.action == RETRY:
        end = [*session.args, "--"].index("--")
        typed = list(map(argument, session.args))
        return [*typed[:end], *flags, *typed[end:]]
    words = [word for value in remedy.arguments for word in _spelt(value)]
    action = remedy.action.split()
    if any(
        word.lstrip("\"'").startswith(("-", "–", "—")) and not word[1:].isdigit() for word in words
    ):
        return [*action, *flags, "--", *words]
    return [*action, *words, *flags]


def _spelt(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        yield from (f"{argument(name)}={held}" for name, held in value.items())
    else:
        yield argument(str(value))
