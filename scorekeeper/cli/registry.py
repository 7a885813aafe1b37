"""Which commands there are, building one on demand, and how its words are parsed."""

import inspect
import re
from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from scorekeeper.cli.reply import Reply
from scorekeeper.cli.session import Session
from scorekeeper.errors import InputError, Remedy
from scorekeeper.language import ENGLISH, tr, written
from scorekeeper.wording import did_you_mean, quoted

# Under each heading of the help, the commands in their order.
_HEADINGS = {
    "Keeping score": "play phones new house score fix adjust buy redeal undo redo join leave edit "
    "rename end",
    "Looking things up": "contract sheet standings log count rules",
    "Refereeing": "meld check layoff swap solve",
    "Stored games": "games resume delete result stats settle export import recover",
}
COMMANDS = {name: heading for heading, names in _HEADINGS.items() for name in names.split()}
# Each module in `commands` is named after a command, and some hold these others too.
_GUESTS = {
    "new": "result",
    "score": "fix adjust buy redeal undo redo",
    "edit": "join leave rename end",
    "sheet": "standings",
    "rules": "contract count",
    "meld": "check layoff swap solve",
    "games": "resume delete recover",
    "stats": "settle",
}
_IN_ENGLISH = ("house", "import", "recover")  # for whoever sets the program up
# Options whose value is naturally several words, and so is often typed without quotes.
_SEVERAL_WORDS = ("--on", "--seats", "--cut", "--why")


class Command(TyperCommand):
    """Reads `-10` as a number and not as an option, and some values without their quotes."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if ctx.resilient_parsing:
            return super().parse_args(ctx, args)
        if self.name in _IN_ENGLISH:
            written.set(ENGLISH)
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
                raise InputError("usage", tr("{option} needs a value.", option=arg), _help(ctx))
            else:
                value = rest.pop(0)
                if arg in _SEVERAL_WORDS and (words or not takes_words) and " " not in value:
                    while rest and not rest[0].startswith("-") and f"--{rest[0]}" != arg:
                        value += f" {rest.pop(0)}"
                flags += [arg, value]
        return super().parse_args(ctx, [*flags, "--", *words])


def module_of(name: str) -> Any:
    host = next((host for host, guests in _GUESTS.items() if name in guests.split()), name)
    return import_module(f"scorekeeper.cli.commands.{_python_name(host)}")


def _python_name(name: str) -> str:
    return "import_" if name == "import" else name


@cache
def load_command(name: str) -> Command:
    function = getattr(module_of(name), _python_name(name))
    holder = typer.Typer(add_completion=False, rich_markup_mode="markdown")
    holder.command(name, cls=Command, rich_help_panel=COMMANDS[name])(
        _with_shared_options(function)
    )
    command = typer.main.get_command(holder)
    assert isinstance(command, Command)
    return command


def _with_shared_options(function: Callable[..., Reply]) -> Callable[..., Reply]:
    """Typer reads a signature, so the shared options are added to that, in place of `session`."""

    def command(
        ctx: typer.Context,
        *,
        db: Annotated[Path | None, typer.Option(readable=False, hidden=True)] = None,
        lang: Annotated[str | None, typer.Option(hidden=True)] = None,
        as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
        **own: Any,
    ) -> Reply:
        session: Session = ctx.obj
        session.as_json |= as_json
        session.use_store(db)
        session.speak(lang, in_english=ctx.command.name in _IN_ENGLISH)
        return session.carry_out(lambda: function(session, **own))

    ctx, db, lang, as_json, _ = inspect.signature(command).parameters.values()
    _, *own = inspect.signature(function).parameters.values()
    parameters = [ctx, *own, db, lang, *[as_json] * (function.__name__ != "play")]
    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    command.__doc__ = function.__doc__
    return command


def example_of(command: Command) -> str:
    return (command.help or "").rpartition("Example: ")[2].strip()


def _help(ctx: Any) -> Remedy:
    return Remedy(tr("For help"), ctx.info_name if ctx and ctx.parent else "", help=True)


def usage_error(error: typer.TyperException) -> InputError:
    message = " ".join(error.format_message().split()).rstrip(".")
    message = "".join(char if char.isprintable() else "?" for char in message)
    ctx = getattr(error, "ctx", None)
    return InputError("usage", _plainly(message, ctx), _help(ctx))


def _plainly(complaint: str, ctx: Any) -> str:
    """The commonest of Typer's complaints, in our own words."""
    if extra := re.match(r"Got unexpected extra arg\S* \((.*)\)", complaint):
        return tr('This does not take "{words}".', words=extra[1])
    if unknown := re.match(r"No such option: (\S+)", complaint):
        options = (name for p in ctx.command.params for name in p.opts if name.startswith("--"))
        return tr("There is no option {option}.", option=unknown[1]) + did_you_mean(
            unknown[1], options
        )
    if bare := re.match(r"Option '(.*)' requires an argument", complaint):
        return tr("{option} needs a value.", option=bare[1])
    if word := re.match(r"Invalid value .*?: '(.*)' is not a valid int", complaint):
        return tr("{text} is not a whole number.", text=quoted(word[1]))
    if span := re.match(r"Invalid value for '(.*?)'.* range (\d+)<=x<=(\d+)", complaint):
        return tr(
            "{option} takes a number from {least} to {most}.",
            option=span[1],
            least=span[2],
            most=span[3],
        )
    if complaint.startswith("Missing "):
        example = example_of(ctx.command)
        if ctx.obj.at_prompt:
            example = example.replace("scorekeeper ", "")
        return tr("Something is missing. For example: {example}.", example=example)
    return f"{complaint}."


def unknown_command(words: list[str], commands: Iterable[str]) -> InputError:
    from scorekeeper.cli.pointers import pointer_for

    message = tr("There is no command {text}.", text=quoted(words[0]))
    if remedy := pointer_for(words):
        return InputError("unknown-command", message, remedy)
    listing = Remedy(tr("To list them"), "", help=True)
    return InputError("unknown-command", message + did_you_mean(words[0], commands), listing)
