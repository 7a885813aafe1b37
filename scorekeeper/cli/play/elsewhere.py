"""What phones and other terminals entered while the prompt was open."""

from scorekeeper.cli.asking import YES_OR_NO, Choice
from scorekeeper.cli.play.listener import Listener
from scorekeeper.cli.play.turn import Turn
from scorekeeper.cli.reply import Reply
from scorekeeper.cli.session import Session
from scorekeeper.errors import InputError, Remedy
from scorekeeper.game.change import change_made_by, steps_since
from scorekeeper.game.game import Game
from scorekeeper.game.record import Step
from scorekeeper.language import tr
from scorekeeper.report.story import echo
from scorekeeper.talk.phrasing import with_own_answers


class Elsewhere:
    def __init__(self, session: Session, listener: Listener) -> None:
        self._session, self._listener = session, listener
        self._typed_by_others: set[str] = set()  # the ids of steps
        self._unsaid: list[str] = []

    def compare(self, seen: Game, now: Game, after_waiting: bool) -> None:
        """Whatever arrived while the prompt was waiting was not typed at it."""
        if self._session.phones and seen.id != now.id:
            self._session.phones.lead(now)
        self._unsaid += self._session.phones.elsewhere(now) if self._session.phones else ()
        for step in steps_since(seen, now):
            if step.phone:
                self._unsaid += echo(change_made_by(step, now))
            elif after_waiting:
                self._typed_by_others.add(step.id)

    def report(self) -> None:
        if self._session.phones and (code := self._session.phones.new_code()):
            self._listener.show(Reply(None, code))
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
            entry = " ".join(echo(change_made_by(step, game)))
            told = tr("The last entry was: {entry}", entry=entry)
            if not step.phone:
                told = tr("The last entry, in another terminal, was: {entry}", entry=entry)
            self._listener.show(Reply(None, [told]))
            if not self._listener.choose(
                turn, Choice(tr("Take that back?"), tr("y or n"), with_own_answers(YES_OR_NO))
            ):
                remedy = Remedy(tr("To correct an earlier hand"), "fix", help=True)
                raise InputError("not-confirmed", tr("Nothing was taken back."), remedy)
        return step
