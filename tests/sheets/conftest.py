import pytest

from tests.table import Table

AWKWARD = ["=1+1", "<b>Al</b>", 'Lee "Ace"', "a|b", "José", "'@x", "美咲 *_&amp;"]


@pytest.fixture
def awkward(table):
    """A finished game with a tie for first, an adjustment, and names that other programs act on."""
    table.ok(["new", *AWKWARD, "--title", "=HYPERLINK(<i>)", "--date", "2025-03-14"])
    table.deals(*[(0, 20, 30, 40, 50, 60, 70), (20, 0, 30, 40, 50, 60, 70)] * 3)
    table.deals((15, 15, 0, 15, 15, 15, 15))
    table.ok(["adjust", "José", "-25", "--why", "+<u>cut</u>", "--deal", "2"])
    return table


@pytest.fixture
def other(tmp_path):
    """A second computer."""
    return Table(tmp_path / "other.json")
