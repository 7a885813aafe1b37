import pytest

from scorekeeper.keeper import Keeper
from scorekeeper.report import sheet


@pytest.fixture
def game(trio):
    trio.deals((0, 20, 30))
    trio.ok("adjust ben -5")
    trio.ok("join Dee --next")
    trio.deals((40, 0, 15), (25, 35, 0, 50))
    trio.ok("score ana 60")
    trio.ok("adjust cy 7")
    return lambda: Keeper(trio.store).games.get()


def numbers(lines):
    return [(line.deal, [cell.points for cell in line.scores]) for line in lines]


def test_the_lines_add_up_to_the_totals(game):
    assert numbers(sheet.lines(game())) == [
        (1, [0, 20, 30, None]),
        (2, [40, 0, 15, None]),
        (2, [None, -5, None, None]),
        (3, [25, 35, 0, 50]),
        (3, [None, None, None, 45]),
        (4, [60, None, None, None]),
        (4, [None, None, 7, None]),
    ]
    assert game().totals() == [125, 50, 52, 95]
    assert [line.deal for line in sheet.lines(game(), unplayed=True)][-4:] == [4, 5, 6, 7]


def test_an_ended_game_shows_only_what_counts(trio, game):
    trio.ok("join Eve")
    trio.ok("end")
    lines = sheet.lines(game(), unplayed=True)
    assert [(line.deal, line.label) for line in lines[-2:]] == [
        (3, "missed deals 1-2"),
        (4, "missed deals 1-3"),
    ]


def test_running_totals_leave_gaps_empty(game):
    assert numbers(sheet.with_running_totals(game(), sheet.lines(game())))[4:6] == [
        (3, [None, None, None, 95]),
        (4, [125, None, None, None]),
    ]
    assert sheet.with_running_totals(game(), []) == []


def test_early_deals_fold_into_one_line(game):
    assert numbers(sheet.folded(game(), sheet.lines(game()), 2))[:2] == [
        (0, [40, 15, 45, None]),
        (3, [25, 35, 0, 50]),
    ]


def test_the_race_has_each_total_after_each_closed_deal(game):
    assert game().race() == {
        0: [0, 40, 65],
        1: [20, 15, 50],
        2: [30, 45, 45],
        3: [None, None, 95],
    }
