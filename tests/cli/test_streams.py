"""An exit code says what happened to the game or the cards, whatever happens to the output."""

import os
import subprocess
from pathlib import Path

import pytest

from tests.table import installed

has_a_full_disk = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
can_close = pytest.mark.skipif(os.name != "posix", reason="needs to close a child's descriptors")


def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    return {"stdout": writer, "stderr": writer}


STREAMS = {
    "closed pipe": closed_pipe,
    "full disk": lambda: {"stdout": os.open("/dev/full", os.O_WRONLY)},
    "closed": lambda: {"preexec_fn": lambda: os.closerange(1, 3)},
}


@pytest.mark.parametrize(
    "streams",
    [
        "closed pipe",
        pytest.param("full disk", marks=has_a_full_disk),
        pytest.param("closed", marks=can_close),
    ],
)
def test_a_command_that_saved_or_judged_keeps_its_exit_code(trio, streams):
    lines = {"meld 777": 0, "meld 77": 1, "score ben 400 --json": 0, "score zed 5": 2}
    assert {line: installed(line, **STREAMS[streams]()).code for line in lines} == lines
    assert installed("play", input="20\n0\n", **STREAMS[streams]()).code == 0
    assert trio.totals() == {"Cy": 0, "Ana": 20, "Ben": 400}


@has_a_full_disk
@pytest.mark.parametrize("line", ["sheet", "export", "--help"])
def test_a_command_that_only_shows_fails_with_its_output(trio, line):
    outcome = installed(line, **STREAMS["full disk"]())
    assert (outcome.code, outcome.err) == (3, "Error: Cannot print: No space left on device.\n")


@pytest.mark.parametrize("line", ["sheet", "export", "--help"])
def test_a_reader_may_stop_when_it_likes(trio, line):
    assert installed(line, **closed_pipe()).code == 0


def test_the_null_device_is_no_terminal(trio):
    nowhere = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
    assert installed("play", **nowhere) == (0, None, "")


@can_close
def test_no_input_is_the_end_of_the_input(trio):
    assert installed("play", preexec_fn=lambda: os.close(0)).code == 0
    assert installed("delete 1", preexec_fn=lambda: os.close(0)).code == 2
