"""House rules that are kept in the store."""

from typing import Annotated

import typer

from scorekeeper.cli.options import rules_names
from scorekeeper.cli.reply import Part, Reply
from scorekeeper.cli.session import Session
from scorekeeper.errors import InputError, Remedy
from scorekeeper.game.names import person
from scorekeeper.keeper.rulebooks import BEFORE
from scorekeeper.rulebook.book import Rulebook
from scorekeeper.rulebook.template import as_keys


def house(
    session: Session,
    name: Annotated[
        str | None,
        typer.Argument(metavar="NAME", help="What you call them.", autocompletion=rules_names),
    ] = None,
    source: Annotated[
        str | None,
        typer.Option(
            "--from",
            metavar="PRESET|FILE",
            help="Take them from here, with no questions.",
            autocompletion=rules_names,
        ),
    ] = None,
    default: Annotated[bool, typer.Option("--default", help="Use them for new games.")] = False,
    forget: Annotated[
        bool, typer.Option("--forget", help="Drop them. Games keep their own copies.")
    ] = False,
) -> Reply:
    """Describe your own game by answering questions, and keep it by name.

    With the name of saved rules, it changes them. With a preset or a saved name, `--default`
    only makes those the rules for new games.

    Example: `scorekeeper house ours --from shanghai --default`
    """
    rulebooks = session.keeper.rulebooks
    if forget and (source or default):
        raise InputError("usage", "--forget drops the rules, so give it only their name.")
    if name is None and (forget or source):
        raise InputError("usage", "Give the rules a name.", Remedy("How", "house", help=True))
    if name and forget:
        book = rulebooks.forget(name)
        done = f"Forgot {book.rules.name}. Its games keep their rules."
        return _reply(session, book, done, _taking_back(book))
    if name and default and not source and (chosen := rulebooks.make_default(name)):
        return _reply(session, chosen, f"New games are now {rulebooks.default()}.")
    saved = rulebooks.saved()
    if name and source:
        book = rulebooks.save(name, rulebooks.named(source), default)
    else:
        book = _interview(session, name, default)
    name, game = book.rules.name, session.readable_game()
    is_default = rulebooks.default() == name
    view: list[Part] = [f"Saved {name}{', for every new game' * is_default}."]
    if saved.get(person(name), book) != book:
        view.append(_taking_back(book))
    if game and not game.over and game.rules != book.rules:
        view.append(Remedy(f"To use them in game {game.id}", "edit", rules=name, game=game.id))
    elif not session.at_prompt:
        view.append(Remedy("To play", "play", **({} if is_default else {"rules": name})))
    return _reply(session, book, *view)


def _taking_back(book: Rulebook) -> Remedy:
    name, options = book.rules.name, {"from": book.rules.name + BEFORE}
    return Remedy("To have them back as they were", "house", name, **options)


def _interview(session: Session, name: str | None, default: bool) -> Rulebook:
    from scorekeeper.cli.house.interview import Interview
    from scorekeeper.cli.play.listener import listener_for

    interview = Interview(session.keeper.rulebooks, listener_for(session))
    game = session.readable_game()
    try:
        return interview.run(name, default, game.rules.name if game else "")
    except EOFError:
        raise InputError(
            "not-confirmed", "The questions were left, so nothing was saved."
        ) from None


def _reply(session: Session, book: Rulebook, *view: Part) -> Reply:
    data = {"rules": as_keys(book), "default": session.keeper.rulebooks.default()}
    return Reply(data, view, acted=True)
