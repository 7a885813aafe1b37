"""A remedy as a command that works as printed, in a shell and at the prompt."""

from collections.abc import Iterator

from scorekeeper.cli.session import Session
from scorekeeper.cli.words import argument
from scorekeeper.errors import RETRY, Notice, Remedy

PROGRAM = "scorekeeper"


def worded(session: Session, advice: Notice | Remedy) -> str:
    if isinstance(advice, Notice):
        remedies = (worded(session, remedy) for remedy in advice.remedies)
        return " ".join(filter(None, [advice.message, *remedies]))
    options = dict(advice.options)
    if "game" in options and session.implies(options["game"]):
        del options["game"]
    if advice.action == "new" and "game" in options:
        return ""  # `new --again` can only follow the game in hand
    if session.elsewhere and advice.action != RETRY and "help" not in options:
        options["db"] = session.db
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
