"""run.py as it behaves on Windows, with nothing really installed or started."""

import signal
import subprocess
from unittest.mock import Mock

import pytest

import run


@pytest.fixture(autouse=True)
def checkout(tmp_path, monkeypatch):
    root = tmp_path / "José"
    (root / ".venv/Lib/site-packages").mkdir(parents=True)
    (root / "pyproject.toml").touch()
    places = {"ROOT": root, "VENV": root / ".venv", "PYTHON": root / ".venv/Scripts/python.exe"}
    for name, value in {**places, "WINDOWS": True, "venv": Mock()}.items():
        monkeypatch.setattr(run, name, value)
    monkeypatch.setattr(subprocess, "run", Mock())
    return root


def test_the_checkout_is_found_whatever_the_code_page(checkout):
    pointer = checkout / ".venv/Lib/site-packages/_editable_impl_rummy_scorekeeper.pth"
    pointer.write_text(str(checkout), encoding="utf-8")
    run.install("")
    assert (pointer.parent / pointer.read_text("cp1252").strip()).samefile(checkout)


def test_ctrl_c_is_left_to_the_program(monkeypatch):
    def program(command):
        try:
            signal.raise_signal(signal.SIGINT)
        except KeyboardInterrupt:
            return "killed"
        return 7

    monkeypatch.setattr(subprocess, "call", program)
    handler = signal.getsignal(signal.SIGINT)
    try:
        with pytest.raises(SystemExit, match="7"):
            run.main(["phones"])
    finally:
        signal.signal(signal.SIGINT, handler)
