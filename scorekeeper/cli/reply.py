"""What a command hands back, and printing it for people or for scripts."""

import os
import sys
from collections.abc import Sequence
from typing import Any, NamedTuple

from rich.console import Console, RenderableType

from scorekeeper.cli.views.text import say
from scorekeeper.errors import ScorekeeperError

_UNBOUNDED = 10_000


class Reply(NamedTuple):
    """`board` shows the state of the game, which `play` leaves out since it has its own."""

    data: dict[str, Any] | None
    view: Sequence[RenderableType] = ()
    board: Sequence[RenderableType] = ()
    warnings: Sequence[str] = ()
    exit_code: int = 0
    switched_to: int | None = None  # the game that this command made current


def console(stderr: bool = False) -> Console:
    """Lines are wrapped for a terminal, and left whole for a pipe."""
    stream = sys.stderr if stderr else sys.stdout
    width = None if stream.isatty() or os.environ.get("COLUMNS") else _UNBOUNDED
    return Console(stderr=stderr, width=width, markup=False, emoji=False, highlight=False)


def print_reply(reply: Reply, as_json: bool = False) -> None:
    if as_json and reply.data is not None:
        _print_json({**reply.data, "warnings": list(reply.warnings)})
    else:
        screen = console()
        for part in [*reply.view, *reply.board]:
            screen.print(renderable(part), crop=False)
    for text in reply.warnings:
        console(stderr=True).print(warning(text))


def renderable(part: RenderableType) -> RenderableType:
    return say(part) if isinstance(part, str) else part


def warning(text: str) -> RenderableType:
    return say(text, label="Warning: ", style="yellow")


def print_error(error: ScorekeeperError, as_json: bool = False) -> None:
    if as_json:
        _print_json({"error": {"code": error.code, "message": error.message}})
    console(stderr=True).print(say(error.message, label="Error: ", style="red"))


def _print_json(data: dict[str, Any]) -> None:
    import json  # unlike msgspec, it can write a path that is not valid Unicode

    console().out(json.dumps(data, ensure_ascii=False))
