"""Before the first hand: which game, or who is playing and under which rules."""

import datetime as dt
from functools import partial

from msgspec.structs import replace

from scorekeeper.cli.asking import ask, confirm, tell
from scorekeeper.cli.play.listener import Listener
from scorekeeper.cli.reply import Part
from scorekeeper.cli.session import Session
from scorekeeper.cli.views.rules import catalogue_in_brief
from scorekeeper.cli.views.text import say
from scorekeeper.game.actions import Choices
from scorekeeper.game.game import Game
from scorekeeper.game.names import clean_name, known_as
from scorekeeper.game.setup import seat_players
from scorekeeper.language import ENGLISH, speaking, tr, trc
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.vocabulary import english_for
from scorekeeper.talk.quoting import split_words
from scorekeeper.talk.words import split_names, whole_names
from scorekeeper.wording import listing

_HOUSE, _BACK = "house", "back"


def game_to_resume(session: Session, listener: Listener, game_id: int | None) -> Game | None:
    """The game under way, unless there is none or the players want another."""
    game = session.game_if_any(game_id)
    if game is None or (game.over and game_id is None):
        return None
    day = game.record.last_played.astimezone().date()
    if listener.interactive and game_id is None and day != dt.date.today():
        hint = tr(
            "Game {id} ({names}) was last played on {day}, and is at deal {number}. "
            "Enter carries on; n keeps it and starts another.",
            id=game.id,
            names=listing(game.named(game.present)),
            day=day,
            number=game.open.number,
        )
        if not confirm(listener, tr("Carry on?"), hint):
            return None
    return game


def ask_who_and_how(
    session: Session, listener: Listener, choices: Choices
) -> tuple[list[str], Choices]:
    while True:
        names = _who(session, listener)
        if listener.interactive:
            seats = (f"{number} {name}" for number, name in enumerate(names, 1))
            tell(listener, say(" · ".join(seats), tr("{count} players", count=len(names)) + ": "))
        if choices.rules is None:
            if rules := _how(session, listener):
                return names, replace(choices, rules=rules)
        elif not listener.interactive or confirm(
            listener, tr("Start?"), tr("Enter starts; n goes back.")
        ):
            return names, choices


def _who(session: Session, listener: Listener) -> list[str]:
    last, known = session.last_game(), session.keeper.games.people()
    regulars = last.named(last.present) if last else []
    hint = tr(
        "Names in order of play: Ana Ben Cy. With commas, or one to a line, they may have spaces."
    )
    names = ask(
        listener,
        tr("Who is playing?"),
        tr("Enter for {names}.", names=listing(regulars)) + f" {hint}" if last else hint,
        # A script's names are its own words, whoever has played.
        lambda line: _names(line, known * listener.interactive) or list(seat_players(regulars)),
        offers=known,
        preview=" · ".join,
    )
    if len(names) == 1:
        hint = tr("One name to a line. Enter alone when all are in.")
        while more := ask(listener, tr("Who is next?"), hint, partial(_next, names), offers=known):
            names.append(more)
    if listener.interactive:
        for seat, name in enumerate(names):
            if usual := known_as(name, [other for other in known if other not in names]):
                hint = tr(
                    "{name} has played before. y if it is them; Enter or n for a new player.",
                    name=usual,
                )
                if confirm(
                    listener, tr("Is {name} {other}?", name=name, other=usual), hint, usual=False
                ):
                    names[seat] = usual
    return names


def _names(line: str, known: list[str]) -> list[str]:
    words = whole_names(split_words(line), known)
    unquoted = split_words(line) == line.split() and not any(
        "," in w[:-1] and " " in w for w in words
    )
    names = split_names([line] if "," in line and unquoted else words)
    return list(seat_players(names) if len(names) > 1 else map(clean_name, names))


def _next(seated: list[str], line: str) -> str:
    names = [*seated, *([clean_name(line.strip('"“”'))] if line else [])]
    seat_players(names)
    return names[-1] if line else ""


def _how(session: Session, listener: Listener) -> Rules | None:
    """None if the seating was wrong."""
    rulebooks, last = session.keeper.rulebooks, session.last_game()
    usual = (
        rulebooks.as_they_are_now(last.rules)
        if last and not rulebooks.default()
        else rulebooks.usual().rules
    )
    back = trc("typed", "back")

    def read(line: str) -> Rules | str:
        if (word := english_for(line, _BACK)) in (_HOUSE, _BACK, back) and listener.interactive:
            return word
        return rulebooks.named(line.strip("\"'")).rules if line else usual

    def explain() -> list[Part]:
        # Translators: house is typed as it is. Say that its questions are in English.
        others = tr(
            "Or a game's usual name, a file, or house for your own. Typing one describes it."
        )
        return [*catalogue_in_brief(rulebooks.catalogue()), others]

    def preview(answer: Rules | str) -> str:
        return rulebooks.describe(answer) if isinstance(answer, Rules) else hint

    name = rulebooks.name_of(usual)
    # Translators: house is typed as it is. Say that its questions are in English.
    hint = tr(
        "Enter for {name} · house for your own · ? lists them · {back} to reseat",
        name=name,
        back=back,
    )
    offers = [_HOUSE, *rulebooks.names()]
    answer = ask(
        listener, tr("Which rules?"), hint, read, offers=offers, preview=preview, explain=explain
    )
    if answer == _HOUSE:
        from scorekeeper.cli.house.interview import Interview

        with speaking(ENGLISH):
            return Interview(rulebooks, listener).run().rules
    return answer if isinstance(answer, Rules) else None
