"""What Windows and macOS do differently, imitated so that any system can test it."""

import pytest

from scorekeeper import files


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(files, "WINDOWS", True)
    monkeypatch.setattr(files, "_PAUSE_SECONDS", 0)
