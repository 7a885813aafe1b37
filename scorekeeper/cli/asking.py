"""Asking a question until it has an answer that will do."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from scorekeeper.cli.play.listener import Listener, Question
from scorekeeper.cli.reply import Part, Reply
from scorekeeper.errors import InputError

_Answer = TypeVar("_Answer")
_LEAVING, _HELP = ("quit", "exit"), ("?", "help", "--help", "-h")
YES_OR_NO = dict.fromkeys(("y", "yes", "yep", "yeah", "ok", "sure"), True) | dict.fromkeys(
    ("n", "no", "nope", "nah", "never"), False
)


class Back(Exception):  # noqa: N818 (it is no error)
    """The question before is wanted."""


def ask(
    listener: Listener,
    text: str,
    hint: str,
    read: Callable[[str], _Answer],
    *,
    offers: Sequence[str] = (),
    preview: Callable[[_Answer], str] | None = None,
    explain: Callable[[], Sequence[Part]] | None = None,
    back: bool = False,
) -> _Answer:
    """`read` makes the answer of a line, and `explain` the help. Leaving raises EOFError."""

    def toolbar(line: str) -> tuple[str, bool]:
        if not (line and preview) or line.lower() in (*_LEAVING, *_HELP):
            return hint, True
        try:
            return preview(read(line)), True
        except InputError:
            return hint, True  # it may be half typed

    while True:
        line = listener.question(Question(text, toolbar, offers))
        if line.lower() in _LEAVING:
            raise EOFError
        if back and line.lower() in ("back", "undo", "oops"):
            raise Back
        if line.lower() in _HELP or line.lower().endswith("--list"):
            tell(listener, *(explain() if explain else [hint]), "Type quit to leave.")
            continue
        try:
            answer = read(line)
        except InputError as error:
            listener.refuse(error, line)
        else:
            listener.answered(text, line)
            return answer


def confirm(listener: Listener, text: str, hint: str, usual: bool = True) -> bool:
    return ask(listener, text, hint, lambda line: yes_or_no(line) if line else usual)


def yes_or_no(line: str) -> bool:
    if line.lower() not in YES_OR_NO:
        raise InputError("usage", "Type y or n.")
    return YES_OR_NO[line.lower()]


def tell(listener: Listener, *parts: Part) -> None:
    listener.show(Reply(None, parts))
