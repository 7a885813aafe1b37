"""Serving the table to phones."""

import signal
import time
from collections import deque
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from scorekeeper.cli import options
from scorekeeper.cli.output import print_reply
from scorekeeper.cli.reply import Part, Reply
from scorekeeper.cli.session import Session
from scorekeeper.cli.views.echo import change_reply
from scorekeeper.cli.views.game import heading, switch_reply
from scorekeeper.errors import InputError, Notice, Remedy
from scorekeeper.game.change import Change
from scorekeeper.game.game import Game
from scorekeeper.language import later, tr

if TYPE_CHECKING:
    from scorekeeper.cli.hosting import Foot, Phones

_GLANCE_SECONDS, _LATEST = 0.2, 2
_TO_STOP = later("Ctrl-C stops sharing.")


def phones(
    session: Session,
    host: options.Host = None,
    port: options.Port = None,
    new_key: options.NewKey = False,
    hands_only: Annotated[
        bool, typer.Option("--hands-only", help="Let the phones enter only hands and buys.")
    ] = False,
    game_id: options.GameId = None,
) -> Reply:
    """Run the evening from everyone's phone: starting games, scoring, and correcting.

    It prints a code to scan, and serves every game of the evening until Ctrl-C. At the prompt of
    `play`, it serves until you quit. The phones have to be on the same Wi-Fi.

    Example: `scorekeeper phones`
    """
    from scorekeeper.cli.hosting import Foot, Phones, Where

    game, where = session.game_if_any(game_id), Where(host, port, new_key, hands_only)
    if session.sitting and game:
        if game.id != session.game().id:
            remedy = Remedy(tr("To turn to that one"), "resume", game.id)
            raise InputError("usage", tr("The phones show the game that is played here."), remedy)
        if session.phones and where != Where():
            session.phones.stop()
            session.phones = None
        session.phones = session.phones or Phones(session, game, where)
        session.phones.lead(game)
        return session.phones.invite(tr("To see this again, type `phones`."))
    served, foot = Phones(session, game, where), Foot(wanted=not session.as_json)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt):
            _report(session, served, foot)
    finally:
        foot.hide()
        served.stop()
    if served.room.all_is_saved():
        parting = tr("Stopped. Everything is saved.")
    else:
        parting = tr("Stopped. See the warnings about what was saved.")
    session.readable_game()  # so that the warnings which follow every command are up to date
    following = [notice.message for notice in session.keeper.warnings()]
    unsaid = [notice for notice in served.news() if notice.message not in following]
    return Reply(None, [] if session.as_json else [parting], warnings=unsaid, acted=True)


def _report(session: Session, served: "Phones", foot: "Foot") -> None:
    """Say what happens, for ever. With --json, only warnings follow the first line."""
    company, latest = "", deque[str](maxlen=_LATEST)
    opening = session.carry_out(lambda: served.invite(tr(_TO_STOP)))
    print_reply(session, opening._replace(view=()) if foot.fits(opening.view) else opening)
    while True:
        notes = [
            tr("Phones: {company}.", company=company or tr("none open yet")),
            *latest,
            tr(_TO_STOP),
        ]
        foot.show(served.invite(*notes).view, or_else=served.invite(tr(_TO_STOP)).view)
        parts: list[Part] = []
        warnings: list[Notice] = []
        while not (parts or warnings):
            time.sleep(_GLANCE_SECONDS)
            parts += served.new_code()
            earlier, company = company, served.company()
            if company != earlier:
                parts.append(tr("Phones: {company}.", company=company or tr("none open")))
            for done in served.doings():
                latest.append(served.in_a_line(done))
                parts += _in_full(served, done)
            warnings += served.news()
        foot.hide()
        print_reply(session, Reply(None, [] if session.as_json else parts, warnings=warnings))


def _in_full(served: "Phones", done: Game | Change) -> list[Part]:
    if isinstance(done, Game):
        return [served.in_a_line(done), *switch_reply(done).board]
    reply, several = change_reply(done), len(served.room.tables) > 1
    return [*[heading(done.after)] * several, *reply.view, *reply.board]
