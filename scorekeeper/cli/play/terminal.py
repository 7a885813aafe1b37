"""The prompt itself: the board above, the line being typed, and the toolbar below."""

import os
import string
import textwrap
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import ANSI
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import BufferControl, FormattedTextControl, HSplit, Layout, Window
from prompt_toolkit.layout.processors import BeforeInput
from rich.console import Console, Group

from scorekeeper.cli.advice import worded
from scorekeeper.cli.output import console, renderables, warning
from scorekeeper.cli.play.board import Recent, board, drawn
from scorekeeper.cli.play.listener import Choice, Question
from scorekeeper.cli.play.turn import Turn
from scorekeeper.cli.play.typing_aids import Offers, commentary, offers_for
from scorekeeper.cli.reply import Reply
from scorekeeper.cli.session import Session
from scorekeeper.cli.views.text import POINTER, say
from scorekeeper.errors import ScorekeeperError
from scorekeeper.keeper import Keeper

_AROUND_THE_BOARD = 4  # lines: a gap above it, and the prompt and toolbar below
_WORD_STARTS = string.ascii_letters + string.digits + "?-+"
_HABIT_SECONDS = 1.0
_GLANCE_SECONDS = 1.0  # how often to look for another terminal's entries


class Terminal:
    """The board is part of the prompt, so it is redrawn in place and only echoes scroll away."""

    interactive = True

    def __init__(self, session: Session) -> None:
        # Nothing here needs the cursor's position, and some terminals never report it.
        os.environ["PROMPT_TOOLKIT_NO_CPR"] = "1"
        self._session, self._history = session, InMemoryHistory()
        self._problem, self._draft = "", ""
        self._recent = Recent()
        self._just_answered = False

    def question(self, question: Question) -> str:
        text, toolbar, offers = question
        *above, last = textwrap.wrap(text, console().width - 2)
        return self._ask(
            f"{last} ", lambda: "\n".join(above), toolbar, lambda _: offers, retyping=_WORD_STARTS
        )

    def answered(self, question: str, line: str) -> None:
        console().print(say(line, f"{question} "))

    def line(self, turn: Turn) -> str:
        live = _LiveBoard(self._session.keeper, turn, self._recent)
        self._recent = self._recent._replace(is_answer=False)  # it has been read by the next line
        asked = "Rematch?" if turn.seat is None else turn.game.names[turn.seat]

        def toolbar(line: str) -> tuple[str, bool]:
            if live.moved_on:
                return "Another terminal has moved the game on. Enter catches up.", False
            return commentary(self._session, turn, line)

        ask = partial(
            self._ask,
            f"{asked} {POINTER} ",
            live.draw,
            toolbar,
            partial(offers_for, self._session, turn),
        )
        started, by_habit, self._just_answered = time.monotonic(), self._just_answered, False
        line = ask()
        # An Enter straight after a one-key answer is habit, and must not skip the next player.
        return (
            ask() if not line and by_habit and time.monotonic() - started < _HABIT_SECONDS else line
        )

    def choose(self, turn: Turn, choice: Choice) -> bool | None:
        keys = KeyBindings()

        @keys.add(Keys.Any)
        def _answer(event: KeyPressEvent) -> None:
            if event.data.lower() in choice.keys:
                event.app.exit(result=event.data.lower())

        @keys.add("escape", eager=True)
        @keys.add("backspace")
        @keys.add("c-c")
        def _go_back(event: KeyPressEvent) -> None:
            event.app.exit(result="")

        @keys.add("enter")
        def _ignore(event: KeyPressEvent) -> None:
            """It has to be one or the other."""

        live, hint = (
            _LiveBoard(self._session.keeper, turn, self._recent),
            f"{choice.hint} · Esc goes back",
        )
        answer = self._ask(
            f"{choice.question} ", live.draw, lambda _: (hint, True), lambda _: (), keys
        )
        self._just_answered = bool(answer)
        return choice.keys.get(answer)

    def show(self, reply: Reply) -> None:
        parts = renderables(self._session, reply.view)
        parts += [warning(self._session, notice) for notice in reply.warnings]
        if parts:
            shown = drawn(_screen(), Group(*parts))
            self._recent = Recent(shown.count("\n") + 1, is_answer=not reply.board)
            print(shown, flush=True)

    def refuse(self, error: ScorekeeperError, line: str = "") -> None:
        self._problem, self._draft = worded(self._session, error), line

    def _ask(
        self,
        prompt: str,
        above: Callable[[], str],
        toolbar: Callable[[str], tuple[str, bool]],
        offers: Callable[[list[str]], Iterable[str]],
        keys: KeyBindings | None = None,
        retyping: str = "",
    ) -> str:
        problem, draft = self._problem, self._draft
        self._problem = self._draft = ""
        buffer = Buffer(
            document=Document(draft),
            history=self._history,
            completer=Offers(offers),
            multiline=False,
        )

        def below() -> str:
            if buffer.complete_state:
                return drawn(
                    _screen(), say("  ".join(c.text for c in buffer.complete_state.completions))
                )
            if problem and buffer.text == draft:
                return drawn(_screen(), say(problem, "Not entered. ", "bold red"))
            text, fine = toolbar(buffer.text.strip())
            note = say(text, "" if fine else "✗ ", "bold red")
            note.style = "" if buffer.text else "dim"
            return drawn(_screen(), note)

        typed = BufferControl(buffer, [BeforeInput(prompt, "bold")])
        entry = [Window(typed, wrap_lines=True, dont_extend_height=True), _pane(below)]

        def cropped_board() -> str:
            """A long message takes its room from the top of the board."""
            room = console().height - 1 - len(below().splitlines())
            return "\n".join(above().splitlines()[-room:]) if room > 0 else ""

        screen = HSplit([_pane(cropped_board), *entry], window_too_small=HSplit(entry))
        application: Application[str] = Application(
            Layout(screen, focused_element=typed),
            key_bindings=keys
            or _keys(buffer, draft and (retyping or string.digits * draft.isdigit())),
            erase_when_done=True,
            refresh_interval=_GLANCE_SECONDS,
        )
        return application.run().strip()


class _LiveBoard:
    """Shows another terminal's entries as they land. Whose hand is asked for does not change."""

    def __init__(self, keeper: Keeper, turn: Turn, recent: Recent) -> None:
        self._recent = recent
        self._keeper, self._turn, self._game = keeper, turn, turn.game
        self._signature = keeper.store.file.signature()
        self._drawn: dict[object, str] = {}

    @property
    def moved_on(self) -> bool:
        turn, now = self._turn, self._game
        waited_for = turn.seat in now.waiting if turn.seat is not None else now.over
        return not waited_for or now.open.number != turn.game.open.number

    def draw(self) -> str:
        if (signature := self._keeper.store.file.signature()) != self._signature:
            self._signature = signature
            with suppress(ScorekeeperError):
                self._game = self._keeper.games.latest(self._game)
        if self._game.over:
            return ""
        screen = _screen()
        key = len(self._game.record.steps), screen.size
        if key not in self._drawn:
            height = max(screen.height - _AROUND_THE_BOARD, 1)
            shown = board(self._game, self._turn.seat, screen, height, self._recent)
            self._drawn[key] = shown and f"\n{shown}"
        return self._drawn[key]


def _keys(buffer: Buffer, retyping: str) -> KeyBindings:
    """First after a refusal, a key of `retyping` starts over: 7, then 7pts, is not 77pts."""
    keys, untouched = KeyBindings(), True

    def _touch(_: Buffer) -> None:
        nonlocal untouched
        untouched = False

    def _start_over(event: KeyPressEvent) -> None:
        _touch(buffer)
        buffer.document = Document(event.data)

    buffer.on_cursor_position_changed += _touch
    for key in retyping:
        keys.add(key, filter=Condition(lambda: untouched))(_start_over)

    @keys.add("enter")
    def _accept(event: KeyPressEvent) -> None:
        buffer.append_to_history()
        event.app.exit(result=buffer.text)

    @keys.add("c-c")
    @keys.add("c-d")
    @keys.add(Keys.SIGINT)
    def _leave(event: KeyPressEvent) -> None:
        event.app.exit(exception=EOFError)

    @keys.add(Keys.BracketedPaste)
    def _paste(event: KeyPressEvent) -> None:
        """As if typed, so that each pasted line is an entry of its own."""
        text = event.data.replace("\r\n", "\n").replace("\r", "\n").replace("\t", " ")
        presses = [KeyPress(Keys.Enter if char == "\n" else char, char) for char in text]
        event.app.key_processor.feed_multiple(presses, first=True)

    return keys


def _pane(text: Callable[[], str]) -> Window:
    return Window(
        FormattedTextControl(lambda: ANSI(text())),
        height=lambda: len(text().splitlines()),
    )


def _screen() -> Console:
    screen = console()
    screen.width -= 1  # the last column is the cursor's
    return screen
