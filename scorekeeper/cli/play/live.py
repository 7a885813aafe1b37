"""The board while a line is being typed."""

from contextlib import suppress

from rich.console import Console

from scorekeeper.cli.output import console
from scorekeeper.cli.play.board import Recent, board
from scorekeeper.cli.play.turn import Turn
from scorekeeper.cli.session import Session
from scorekeeper.errors import ScorekeeperError
from scorekeeper.game.change import steps_since

_AROUND_THE_BOARD = 4  # lines: a gap above it, and the prompt and toolbar below


class LiveBoard:
    """Shows entries from elsewhere as they land. Whose hand is asked for does not change."""

    def __init__(self, session: Session, turn: Turn, recent: Recent) -> None:
        self._session, self._turn, self._recent, self._game = session, turn, recent, turn.game
        self._seen: object = None
        self._by_phone = False
        self._drawn: dict[object, str] = {}

    def glance(self) -> bool:
        """Has anything changed since the last?"""
        keeper, phones = self._session.keeper, self._session.phones
        seen, self._seen = self._seen, (keeper.signature(), phones and phones.company())
        if seen != self._seen:
            with suppress(ScorekeeperError):
                self._game = keeper.games.latest(self._game)
            self._by_phone = any(step.phone for step in steps_since(self._turn.game, self._game))
        return seen != self._seen

    @property
    def has_news(self) -> bool:
        """Is there something to say, as soon as that would disturb no typing?"""
        return self._by_phone or bool(self._session.phones and self._session.phones.has_news())

    def remark(self, line: str) -> tuple[str, bool] | None:
        """For the toolbar, in place of its usual commentary."""
        turn, now, phones = self._turn, self._game, self._session.phones
        waited_for = turn.seat in now.waiting if turn.seat is not None else now.over
        if not waited_for or now.open.number != turn.game.open.number:
            who = "A phone" if self._by_phone else "Another terminal"
            return f"{who} has moved the game on. Enter catches up.", False
        if phones and not line and turn.seat is not None:
            return f"Phones: {phones.company() or 'none open yet'} · or type here", True
        return None

    def draw(self) -> str:
        if self._game.over:
            return ""
        screen = narrowed()
        key = len(self._game.record.steps), screen.size
        if key not in self._drawn:
            height = max(screen.height - _AROUND_THE_BOARD, 1)
            shown = board(self._game, self._turn.seat, screen, height, self._recent)
            self._drawn[key] = shown and f"\n{shown}"
        return self._drawn[key]


def narrowed() -> Console:
    screen = console()
    screen.width -= 1  # the last column is the cursor's
    return screen
