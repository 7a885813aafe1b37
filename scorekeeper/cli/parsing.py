"""Where a command line at a card table differs from what Typer expects."""

import re
from collections.abc import Iterable
from itertools import takewhile
from typing import Any

import typer
from typer.core import TyperCommand

from scorekeeper.errors import InputError, Remedy
from scorekeeper.wording import did_you_mean, quoted

# Options whose value is naturally several words, and so is often typed without quotes.
_SEVERAL_WORDS = ("--on", "--seats", "--cut", "--why")


class Command(TyperCommand):
    """Reads `-10` as a number and not as an option, and some values without their quotes."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if ctx.resilient_parsing:
            return super().parse_args(ctx, args)
        options: list[Any] = [p for p in self.params if p.param_type_name == "option"]
        with_value = {name for option in options if not option.is_flag for name in option.opts}
        takes_words = len(options) < len(self.params)
        flags: list[str] = []
        words: list[str] = []
        rest = list(args)
        while rest:
            arg = rest.pop(0)
            if arg == "--":
                words += rest
                break
            # Phones and word processors turn two hyphens into a dash.
            arg = re.sub(r"^[–—](?=[a-z]{2})", "--", arg)
            arg = "--on" if arg == "on" and "--on" in with_value else arg
            if not re.match(r"--|-[^\W\d]", arg):
                words.append(arg)
            elif arg not in with_value:
                flags.append(arg)
            elif not rest or rest[0].startswith("--"):
                raise InputError("usage", f"{arg} needs a value.", _help(ctx))
            else:
                value = rest.pop(0)
                if arg in _SEVERAL_WORDS and (words or not takes_words) and " " not in value:
                    while rest and not rest[0].startswith("-") and f"--{rest[0]}" != arg:
                        value += f" {rest.pop(0)}"
                flags += [arg, value]
        return super().parse_args(ctx, [*flags, "--", *words])


def _help(ctx: Any) -> Remedy:
    return Remedy("For help", ctx.info_name if ctx and ctx.parent else "", help=True)


def usage_error(error: typer.TyperException) -> InputError:
    message = " ".join(error.format_message().split()).rstrip(".")
    message = "".join(char if char.isprintable() else "?" for char in message)
    message = re.sub(r"Got unexpected extra arg\S* \((.*)\)", r'This does not take "\1"', message)
    return InputError("usage", f"{message}.", _help(getattr(error, "ctx", None)))


def unknown_command(words: list[str], commands: Iterable[str]) -> InputError:
    message = f"There is no command {quoted(words[0])}."
    if remedy := pointer_for(words):
        return InputError("unknown-command", message, remedy)
    listing = Remedy("To list them", "", help=True)
    return InputError("unknown-command", message + did_you_mean(words[0], commands), listing)


def pointer_for(words: list[str]) -> Remedy | None:
    """For a word that is no slip of the finger, but another name for a command."""
    first, rest = words[0].lower().rstrip("!"), list(takewhile(lambda w: w[:2] != "--", words[1:]))
    if first in ("dealer", "deal", "deals"):
        how: dict[str, object] = (
            {"dealer": " ".join(rest)} if rest and first == "dealer" else {"help": True}
        )
        return Remedy("To change who deals", "edit", **how)
    if first in ("oops", "whoops", "back", "cancel", "mistake", "wrong"):
        return Remedy("To take back the last entry", "undo")
    if first in ("scores", "totals", "total"):
        return Remedy("To see the scores", "sheet")
    return Remedy("To correct a hand", "fix", help=True) if first in ("change", "correct") else None
