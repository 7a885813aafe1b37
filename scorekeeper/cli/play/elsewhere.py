"""What phones and other terminals enter while the prompt is open."""

from scorekeeper.cli.asking import YES_OR_NO
from scorekeeper.cli.play.listener import Choice, Listener
from scorekeeper.cli.play.turn import Turn
from scorekeeper.cli.reply import Reply
from scorekeeper.cli.session import Session
from scorekeeper.errors import InputError, Remedy
from scorekeeper.game.change import change_made_by, steps_since
from scorekeeper.game.course import Game
from scorekeeper.game.record import Step
from scorekeeper.report.echo import echo


class Elsewhere:
    def __init__(self, session: Session, listener: Listener) -> None:
        self._session, self._listener = session, listener
        self._typed_by_others: set[str] = set()  # the ids of steps
        self._unsaid: list[str] = []

    def compare(self, seen: Game, now: Game, after_waiting: bool) -> None:
        """Whatever arrived while the prompt was waiting was not typed at it."""
        if self._session.phones and seen.id != now.id:
            self._session.phones.room.lead(now)
        for step in steps_since(seen, now):
            if step.phone:
                self._unsaid += echo(change_made_by(step, now))
            elif after_waiting:
                self._typed_by_others.add(step.id)

    def report(self) -> None:
        warnings = list(self._session.phones.news()) if self._session.phones else []
        if self._unsaid or warnings:
            self._listener.show(Reply(None, self._unsaid, warnings=warnings))
            self._unsaid = []

    def step_to_undo(self, game: Game, turn: Turn) -> Step | None:
        """Whoever types `undo` means their own last entry, so anyone else's is asked about."""
        if not (done := game.record.history().done):
            return None
        step = done[-1]
        if step.phone or (step.id in self._typed_by_others and self._listener.interactive):
            where = "" if step.phone else ", in another terminal,"
            entry = " ".join(echo(change_made_by(step, game)))
            self._listener.show(Reply(None, [f"The last entry{where} was: {entry}"]))
            if not self._listener.choose(turn, Choice("Take that back?", "y or n", YES_OR_NO)):
                remedy = Remedy("To correct an earlier hand", "fix", help=True)
                raise InputError("not-confirmed", "Nothing was taken back.", remedy)
        return step
