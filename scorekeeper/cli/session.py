"""One user's run of the program: their store, and the game that they are sitting at."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from scorekeeper import language
from scorekeeper.cli.languages import chosen
from scorekeeper.cli.progress_bar import ProgressBar
from scorekeeper.cli.reply import Part, Reply
from scorekeeper.errors import InputError, Notice, ScorekeeperError, StorageError
from scorekeeper.files import real_path
from scorekeeper.game.actions import Move, request_on
from scorekeeper.game.game import Game
from scorekeeper.game.proposal import open_deal
from scorekeeper.game.record import Step
from scorekeeper.keeper import Keeper
from scorekeeper.keeper.in_use import InUse
from scorekeeper.language import tr
from scorekeeper.rummy.rules import Rules

if TYPE_CHECKING:
    from scorekeeper.game.change import Change

STORE_VARIABLE = "SCOREKEEPER_DB"


class Prompt(Protocol):
    """What a command needs of `play`, when it is typed there."""

    def step_to_undo(self, game: Game) -> Step | None: ...


class Host(Protocol):
    """What the prompt needs of the phones that it serves."""

    def lead(self, game: Game) -> None: ...

    def invite(self, *notes: str) -> Reply: ...

    def has_moved(self) -> bool: ...

    def new_code(self) -> Sequence[Part]: ...

    def company(self) -> str: ...

    def elsewhere(self, here: Game) -> Iterator[str]: ...

    def has_doings_elsewhere(self, here: Game) -> bool: ...

    def has_news(self) -> bool: ...

    def news(self) -> Iterator[Notice]: ...

    def stop(self) -> None: ...


class Session:
    def __init__(self) -> None:
        self.db: Path | None = None
        self.pinned: Game | None = None  # stands in for the current game
        self.at_prompt = False
        self.language: str | None = None  # once it is known
        self.sitting: Prompt | None = None  # while `play` runs, even from a pipe
        self.phones: Host | None = None
        self.begin([])

    def begin(self, args: list[str]) -> None:
        """Start on a command line."""
        self.args = args
        self._flags = args[: [*args, "--"].index("--")]
        self.as_json = "--json" in self._flags
        self.progress = ProgressBar()
        self._named_a_game = False

    def speak(self, named: str | None, in_english: bool = False) -> None:
        """For the rest of this command line. Its words are read in the language all the same."""
        self.language = code = chosen(named or self.language)
        language.typed.set(code)
        language.written.set(language.ENGLISH if in_english or self.as_json else code)

    def speak_early(self) -> None:
        """Before the line is parsed, so that a slip in it is refused in the right language."""
        named = re.findall(r"(?:^| )--lang[ =](\S+)", " ".join(self._flags))
        with suppress(InputError):  # the command refuses an unknown one, and --help does not
            self.speak(named[-1] if named else None)

    def use_store(self, db: Path | None) -> None:
        if self.pinned is None:
            self.db = db or self.db
        elif db and real_path(db) != self.keeper.path:
            raise InputError("usage", tr("The store cannot be changed here. Type quit first."))

    @cached_property
    def keeper(self) -> Keeper:
        return Keeper(self.db or _usual_store(), lambda items, doing: self.progress(items, doing))

    def carry_out(self, job: Callable[[], Reply]) -> Reply:
        """Whatever comes of it also says what is amiss with the store."""
        try:
            reply = job()
        except ScorekeeperError as error:
            if not any(remedy.action == "recover" for remedy in error.remedies):
                for notice in self.keeper.warnings():
                    error.message += f" {notice.message}"
                    error.remedies = (*notice.remedies, *error.remedies)
            raise
        if reply.finished and not (self.as_json or self.sitting):  # `play` has its own finale
            reply = reply._replace(board=[*reply.board, *self.records_broken(reply.finished)])
        return reply._replace(warnings=[*reply.warnings, *self.keeper.warnings()])

    def submit(
        self, game: Game, move: Move, deal: int | None = None, last_done: str | None = None
    ) -> "Change":
        """`game` is as this user last saw it. The rest is as in `Seen`."""
        change = self.keeper.submit(request_on(game, move, deal, last_done)).change
        assert change  # its id is new, so it is no repeat
        return change

    def records_broken(self, game: Game) -> list[str]:
        """A line, or none. The game is saved by now, so no trouble here may seem to undo that."""
        from scorekeeper.report.record_book import news

        with suppress(ScorekeeperError):
            return [news(broken)] if (broken := self.keeper.seasons.records_broken(game)) else []
        return []

    @property
    def other_store(self) -> bool:
        """Would a command without --db use another store?"""
        if self.db is None or self.at_prompt:
            return False
        return self.keeper.path != Keeper(_usual_store()).path

    def implies(self, game_id: object) -> bool:
        """Does a command without --game surely mean this game?"""
        with suppress(ScorekeeperError):
            current = self.keeper.games.current_id()
            in_hand = self.pinned.id if self.pinned else current
            return game_id == current == in_hand and not self._named_a_game
        return False

    def game(self, game_id: int | None = None) -> Game:
        """The game named, or else the one in hand."""
        self._named_a_game |= game_id is not None
        if game_id is None and self.pinned:
            return self.keeper.games.latest(self.pinned)
        return self.keeper.games.get(game_id)

    def game_in_play(self, game_id: int | None) -> Game:
        """That a game is over matters more than any slip in the words that were meant for it."""
        open_deal(game := self.game(game_id))
        return game

    def game_if_any(self, game_id: int | None = None) -> Game | None:
        if (game_id, self.pinned) == (None, None) and self.keeper.games.current_id() is None:
            return None
        return self.game(game_id)

    def readable_game(self) -> Game | None:
        with suppress(ScorekeeperError):
            return self.game()
        return None

    def last_game(self) -> Game | None:
        return self.readable_game() or self.keeper.games.last()

    def rules(self, name: str | None) -> Rules | None:
        return None if name is None else self.keeper.rulebooks.named(name).rules

    def rules_in_use(
        self, name: str | None, deal: int | None, game_id: int | None, player: str | None = None
    ) -> InUse:
        try:
            game = self.game_if_any(game_id) if player is None else self.game(game_id)
        except StorageError:
            if name is None or (game_id, player) != (None, None):
                raise
            game = None  # given the rules, the referee can do without a store
        return self.keeper.in_use(name, game, deal, player)


def _usual_store() -> Path | None:
    return Path(path) if (path := os.environ.get(STORE_VARIABLE)) else None
