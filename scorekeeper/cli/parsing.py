"""Where a command line at a card table differs from what Typer expects."""

import re
from collections.abc import Iterable
from typing import Any

import typer
from typer.core import TyperCommand, TyperOption

from scorekeeper.errors import InputError
from scorekeeper.wording import did_you_mean, quoted

# Options whose value is naturally several words, and so is often typed without quotes.
_SEVERAL_WORDS = ("--on", "--seats", "--cut", "--why")


class Command(TyperCommand):
    """A command that takes `--json`, and reads `-10` as a number and not as an option."""

    def __init__(self, name: str, **settings: Any) -> None:
        super().__init__(name, **settings)
        if name != "play":
            self.params.append(
                TyperOption(
                    param_decls=["--json"],
                    is_flag=True,
                    default=False,
                    expose_value=False,
                    callback=_choose_json,
                    help="Print the result as JSON.",
                )
            )

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if ctx.resilient_parsing:
            return super().parse_args(ctx, args)
        options = [param for param in self.params if isinstance(param, TyperOption)]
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
                raise InputError("usage", f"{arg} needs a value. {_help_pointer(ctx)}")
            else:
                value = rest.pop(0)
                if arg in _SEVERAL_WORDS and (words or not takes_words) and " " not in value:
                    while rest and not rest[0].startswith("-"):
                        value += f" {rest.pop(0)}"
                flags += [arg, value]
        return super().parse_args(ctx, [*flags, "--", *words])


def _choose_json(ctx: typer.Context, _: object, value: bool) -> None:
    if value and ctx.obj:
        ctx.obj.as_json = True


def _help_pointer(ctx: Any) -> str:
    return f"See `{ctx.command_path if ctx else 'scorekeeper'} --help`."


def usage_error(error: typer.TyperException) -> InputError:
    message = " ".join(error.format_message().split()).rstrip(".")
    message = "".join(char if char.isprintable() else "?" for char in message)
    message = re.sub(r"Got unexpected extra arg\S* \((.*)\)", r'This does not take "\1"', message)
    if message.startswith("No such option: --db"):
        return InputError("usage", "--db goes before the command: `scorekeeper --db PATH sheet`.")
    return InputError("usage", f"{message}. {_help_pointer(getattr(error, 'ctx', None))}")


def unknown_command(typed: str, commands: Iterable[str]) -> InputError:
    return InputError(
        "unknown-command",
        f"There is no command {quoted(typed)}.{did_you_mean(typed, commands)} "
        "`scorekeeper --help` lists them.",
    )
