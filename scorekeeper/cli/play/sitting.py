"""The loop: ask for a line, act on it, and show the reply."""

from contextlib import suppress
from functools import partial

from scorekeeper.cli.app import run
from scorekeeper.cli.asking import YES_OR_NO, Choice
from scorekeeper.cli.output import print_reply
from scorekeeper.cli.play.board import finale
from scorekeeper.cli.play.elsewhere import Elsewhere
from scorekeeper.cli.play.help import ABOUT, help_for, help_in_brief
from scorekeeper.cli.play.listener import Listener
from scorekeeper.cli.play.turn import HELP, QUIT, Turn
from scorekeeper.cli.registry import COMMANDS
from scorekeeper.cli.reply import Reply
from scorekeeper.cli.session import Session
from scorekeeper.cli.views.echo import change_reply
from scorekeeper.errors import InputError, Notice, Remedy, ScorekeeperError
from scorekeeper.game.actions import Score
from scorekeeper.game.game import Game
from scorekeeper.game.record import Step
from scorekeeper.language import tr
from scorekeeper.rummy.cards import show
from scorekeeper.rummy.hands import Held
from scorekeeper.rummy.vocabulary import is_english
from scorekeeper.talk.line import unlikely, unsaid
from scorekeeper.talk.phrasing import with_own_answers
from scorekeeper.wording import quoted

_DOWN = YES_OR_NO | {"d": True, "down": True, "m": False, "missed": False}


class Sitting:
    """Stays with one game, until a command typed here turns to another."""

    def __init__(self, session: Session, listener: Listener, welcome: Reply) -> None:
        self._session, self._listener = session, listener
        session.begin([])
        self._game = session.game()
        self._skipped: set[tuple[int, int, int | None]] = set()
        self._celebrated: object = None
        self._elsewhere = Elsewhere(session, listener)
        welcome = session.carry_out(lambda: welcome)
        listener.show(welcome._replace(board=()) if self._game.over else welcome)

    def run(self) -> Reply:
        while True:
            self._session.begin([])
            self._session.speak(None)  # the last command may have answered in English
            self._elsewhere.report()
            self._celebrate()
            turn = self._turn()
            try:
                line = self._listener.line(turn)
                self._refresh(after_waiting=True)
                self._elsewhere.report()
                if line is not None and not self._take(turn, line):
                    break
            except EOFError:
                break
        game = self._game
        purpose = tr(
            "Game {id} is saved, at deal {deal}. To go on", id=game.id, deal=game.open.number
        )
        if self._session.keeper.warnings():
            purpose = tr("Game {id} is at deal {deal}. To go on", id=game.id, deal=game.open.number)
        parting = Remedy(purpose, "play", game=game.id)
        if game.over:
            parting = Remedy(tr("For the family chat"), "export", format="txt", game=game.id)
        return Reply(None, [parting], acted=True)

    def step_to_undo(self, game: Game) -> Step | None:
        return self._elsewhere.step_to_undo(game, self._turn())

    def _turn(self) -> Turn:
        """The first player waited for who has not been skipped."""
        turns = [Turn(self._game, seat) for seat in self._game.waiting] or [Turn(self._game, None)]
        if all(turn.place in self._skipped for turn in turns):
            self._skipped.clear()
        self._skipped &= {turn.place for turn in turns}
        return next(turn for turn in turns if turn.place not in self._skipped)

    def _take(self, turn: Turn, line: str) -> bool:
        """Act on one line. False means that the user is leaving."""
        if not line:
            self._skipped.add(turn.place)
            return True
        try:
            reply = self._reply(turn, line)
            if reply is None:
                return False
        except ScorekeeperError as error:
            self._refresh()
            if self._turn().place == turn.place:
                self._listener.refuse(error, "" if error.code == "not-confirmed" else line)
            else:  # left in the prompt, it would go to the wrong player or deal
                moved_on = tr(
                    "The game has moved on elsewhere, so {text} was not entered.", text=quoted(line)
                )
                cause = next(iter(self._session.keeper.warnings()), Notice(error.code, ""))
                message = f"{moved_on} {cause.message}".strip()
                self._listener.refuse(type(error)(error.code, message, *cause.remedies))
            return True
        self._refresh()
        if self._session.as_json:
            print_reply(self._session, reply)
        else:
            self._listener.show(reply._replace(board=()) if self._game.over else reply)
        return True

    def _reply(self, turn: Turn, line: str) -> Reply | None:
        self._session.begin([])
        meaning = turn.meaning(line)
        if not isinstance(meaning, list):
            move = self._completed(turn, meaning) if isinstance(meaning, Score) else meaning
            # A hand is tied to its deal, in case another terminal has closed that meanwhile.
            deal = None if turn.game.over else turn.game.open.number
            act = partial(self._session.submit, turn.game, move, deal)
            return self._session.carry_out(lambda: change_reply(act()))
        if meaning[0] == QUIT:
            return None
        if meaning == [HELP]:
            return help_for(turn.game)
        if meaning[0] == HELP:
            name = meaning[1].lower()
            if name in ABOUT and name in COMMANDS and not is_english():
                return help_in_brief(name)
            meaning = [name, "--help"]
        return run(meaning, self._session)

    def _completed(self, turn: Turn, score: Score) -> Score:
        """With the answers to whatever the line leaves open."""
        names, hands = turn.game.names, dict(score.hands)
        doubtful = unlikely(hands, turn.game) if self._listener.interactive else []
        if doubtful or unsaid(hands, turn.game):
            turn.rehearse(self._session.keeper, score)  # a question is wasted on a refused hand
        for seat, held in ((seat, hands[seat]) for seat in doubtful):
            hint = tr(
                "c for the cards {cards} · p for {points} points",
                cards=show(held.or_cards),
                points=held.points,
            )
            choice = Choice(
                tr("{name}: cards or points?", name=names[seat]), hint, {"c": True, "p": False}
            )
            if (cards := self._listener.choose(turn, choice)) is None:
                raise InputError(
                    "ambiguous-hand",
                    tr("No hand is worth {points}; {hint}.", points=held.points, hint=held.hint),
                )
            hands[seat] = Held(cards=held.or_cards, made=held.made) if cards else held
        for seat in unsaid(hands, turn.game):
            made = self._listener.choose(
                turn,
                Choice(
                    tr("Did {name} go down?", name=names[seat]),
                    tr("y or n"),
                    with_own_answers(_DOWN),
                ),
            )
            if made is None:
                break  # the keeper refuses it, and says why
            hands[seat] = hands[seat]._replace(made=made)
        return Score(hands, score.bonuses)

    def _refresh(self, after_waiting: bool = False) -> None:
        # If the game cannot be read, the next command says why, and `recover` can still be typed.
        with suppress(ScorekeeperError):
            seen, self._game = self._game, self._session.game()
            self._elsewhere.compare(seen, self._game, after_waiting)

    def _celebrate(self) -> None:
        """Show the result once, and again whenever a correction changes it."""
        game = self._game
        result = (game.id, game.standings()) if game.over else None
        if result and result != self._celebrated:
            self._listener.show(Reply(None, [*finale(game), *self._session.records_broken(game)]))
        self._celebrated = result
