import errno
import io
import os
import sys
from unittest.mock import Mock

import rich.console
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import DummyInput
from prompt_toolkit.output import DummyOutput

from scorekeeper.cli.output import Outlet, console
from scorekeeper.cli.play import terminal
from scorekeeper.cli.play.listener import listener_for
from scorekeeper.cli.reply import Reply
from scorekeeper.cli.session import Session


def test_the_prompt_leaves_colours_to_rich_and_prints_no_escape_codes(monkeypatch, capsys):
    screen = rich.console.Console(file=io.StringIO(), force_terminal=True, record=True)
    monkeypatch.setattr(terminal, "narrowed", lambda: screen)
    monkeypatch.setenv("PROMPT_TOOLKIT_NO_CPR", "")
    with create_app_session(DummyInput(), DummyOutput()):  # Windows has no console in a test
        terminal.Terminal(Session()).show(Reply(None, ["Ben: K♦ = 10"]))
    assert (screen.export_text(), capsys.readouterr().out) == ("Ben: K♦ = 10\n", "")


class Nul(io.FileIO):
    def isatty(self):
        return True


def test_nul_is_no_console(windows, monkeypatch):
    with (
        io.TextIOWrapper(io.BufferedWriter(Nul(os.devnull, "w"))) as nul,
        monkeypatch.context() as patch,
    ):
        patch.setattr(sys, "stdin", nul)
        patch.setattr(sys, "stdout", nul)
        assert not listener_for(Session()).interactive


def test_a_pipe_is_not_drawn_as_the_classic_console(monkeypatch, capsys):
    monkeypatch.setattr(rich.console, "detect_legacy_windows", lambda: True)
    assert not console().legacy_windows


def test_a_reader_that_has_gone_is_a_broken_pipe(windows, monkeypatch):
    outlet = Outlet(1)
    with monkeypatch.context() as patch:
        patch.setattr(os, "write", Mock(side_effect=OSError(errno.EINVAL, "Invalid argument")))
        outlet.write(b"Ben")
    assert isinstance(outlet.failure, BrokenPipeError)
