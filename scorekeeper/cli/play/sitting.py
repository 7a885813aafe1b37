"""The loop: ask for a line, run it as a command, show the reply."""

from contextlib import suppress

from scorekeeper.cli.app import run
from scorekeeper.cli.catalogue import COMMANDS
from scorekeeper.cli.play.board import finale
from scorekeeper.cli.play.listener import Listener
from scorekeeper.cli.play.turn import HELP, QUIT, Turn
from scorekeeper.cli.reply import Reply, print_reply
from scorekeeper.cli.session import Session
from scorekeeper.cli.views.grid import Grid
from scorekeeper.cli.views.text import say
from scorekeeper.errors import ScorekeeperError
from scorekeeper.wording import quoted

_TYPING = (
    ("kkq5", "the hand asked for, a key per card; t is a ten and w a joker"),
    ("35", "its points, while 3 5 is two cards"),
    ("0", "went out"),
    ("Enter", "skip to the next player"),
    ("ben=kq5", "anyone's hand, out of order"),
    ("undo", "take back the last entry"),
    ("help fix", "how to use a command"),
    ("quit", "leave; everything is already saved"),
)


class Sitting:
    """Stays with one game, until a command typed here turns to another."""

    def __init__(self, session: Session, listener: Listener, welcome: Reply) -> None:
        self._session, self._listener, self._keeper = session, listener, session.keeper
        self._keeper.pinned = welcome.switched_to
        self._sheet = self._keeper.sheet()
        self._skipped: set[tuple[int, int, int | None]] = set()
        self._celebrated: object = None
        listener.show(welcome._replace(board=()) if self._sheet.over else welcome)

    def run(self) -> Reply:
        while True:
            self._celebrate()
            turn = self._turn()
            try:
                if not self._take(turn, self._listener.line(turn)):
                    break
            except EOFError:
                break
        sheet = self._sheet
        later = (
            f"Game {sheet.id} is saved, at deal {sheet.next.number}. `scorekeeper play` goes on."
        )
        return Reply(None, [] if sheet.over else [later])

    def _turn(self) -> Turn:
        """The first player waited for who has not been skipped."""
        turns = [Turn(self._sheet, seat) for seat in self._sheet.waiting] or [
            Turn(self._sheet, None)
        ]
        if all(turn.place in self._skipped for turn in turns):
            self._skipped.clear()
        self._skipped &= {turn.place for turn in turns}
        return next(turn for turn in turns if turn.place not in self._skipped)

    def _take(self, turn: Turn, line: str) -> bool:
        """Act on one line. False means that the user is leaving."""
        if not line:
            self._skipped.add(turn.place)
            self._refresh()
            return True
        try:
            args = turn.command(line)
            if args[0] == QUIT:
                return False
            reply = self._reply(args)
        except ScorekeeperError as error:
            self._refresh()
            if self._turn().place == turn.place:
                self._listener.refuse(error, "" if error.code == "not-confirmed" else line)
            else:  # left in the prompt, it would go to the wrong player or deal
                moved_on = (
                    f"Another terminal has moved the game on, so {quoted(line)} was not entered."
                )
                self._listener.refuse(type(error)(error.code, moved_on))
            return True
        self._keeper.pinned = reply.switched_to or self._keeper.pinned
        self._refresh()
        if self._session.as_json:
            print_reply(reply, as_json=True)
        else:
            self._listener.show(reply._replace(board=()) if self._sheet.over else reply)
        return True

    def _reply(self, args: list[str]) -> Reply:
        if args == [HELP]:
            return _help()
        return run([args[1], "--help"] if args[0] == HELP else args, self._session)

    def _refresh(self) -> None:
        # If the game cannot be read, the next command says why, and `recover` can still be typed.
        with suppress(ScorekeeperError):
            self._sheet = self._keeper.sheet()

    def _celebrate(self) -> None:
        """Show the result once, and again whenever a correction changes it."""
        sheet = self._sheet
        result = (sheet.id, sheet.standings()) if sheet.over else None
        if result and result != self._celebrated:
            self._listener.show(Reply(None, finale(sheet)))
        self._celebrated = result


def _help() -> Reply:
    headings: dict[str, list[str]] = {}
    for name, (heading, _) in COMMANDS.items():
        if name != "play":
            headings.setdefault(heading, []).append(name)
    commands = [say(", ".join(names), f"{heading}: ") for heading, names in headings.items()]
    return Reply(
        None, [Grid("Ll", [], [[say("", keys), text] for keys, text in _TYPING]), *commands]
    )
