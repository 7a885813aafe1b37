"""One game, written down in the many ways that families have."""

from itertools import accumulate

import pytest

from tests.importing.test_import import saved, turned
from tests.importing.test_layouts import totals_of


def so_far(hands):
    return turned([list(accumulate(column)) for column in turned(hands)])


NAMES = ["Mum", "Dad", "Gran"]
HANDS = [[0, 45, 82], [0, 110, 37], [64, 0, 95], [58, 73, 0], [0, 41, 66], [87, 0, 52], [9, 78, 0]]
SO_FAR = so_far(HANDS)
TOTALS = dict(zip(NAMES, SO_FAR[-1], strict=True))
CONTRACTS = ["2 sets", "1 set 1 run", "2 runs", "3 sets", "2 sets 1 run", "1 set 2 runs", "3 runs"]


def sheet(rows=HANDS, labels=range(1, 8), corner="Round", names=NAMES):
    return [[corner, *names], *([label, *row] for label, row in zip(labels, rows, strict=True))]


def beside(left, right):
    return [[*a, "", *b] for a, b in zip(left, right, strict=True)]


def added(rows, column):
    return [[*row, cell] for row, cell in zip(rows, column, strict=True)]


def paired(write, hands=HANDS):
    deals = zip(hands, so_far(hands), strict=True)
    return [[cell for pair in zip(*deal, strict=True) for cell in write(*pair)] for deal in deals]


def by_hand(*header, write=lambda points, total: [points]):
    return [
        list(header),
        *(
            [deal + 1, name, *write(HANDS[deal][seat], SO_FAR[deal][seat])]
            for deal in range(7)
            for seat, name in enumerate(NAMES)
        ),
    ]


def text(rows, between=" "):
    return "\n".join(between.join(map(str, row)) for row in rows)


def headed(*suffixes):
    return [f"{name} {suffix}".strip() for name in NAMES for suffix in suffixes]


DOWN, DOWN_SO_FAR = (turned(sheet(rows, corner="Player")) for rows in (HANDS, SO_FAR))
THREES_AND_FOURS = ["3+3", "3+4", "4+4", "3+3+3", "3+3+4", "3+4+4", "4+4+4"]
SUBTOTALLED = [row for deal in zip(HANDS, SO_FAR, strict=True) for row in deal]
HABITS = {
    "totals in a table below": [*sheet(), [], ["Running totals"], *sheet(SO_FAR)],
    "totals in a table above": [*sheet(SO_FAR), [], *sheet()],
    "turned, totals below": [*DOWN, [], *DOWN_SO_FAR],
    "turned, totals beside": beside(DOWN, DOWN_SO_FAR),
    "turned, totals under one header": [*DOWN, [], *DOWN_SO_FAR[1:]],
    "turned, no header": DOWN[1:],
    "turned, 3+4": turned(sheet(labels=THREES_AND_FOURS, corner="")),
    "turned, 1S1R": turned(sheet(labels=["2S", "1S1R", "2R", "3S", "2S1R", "1S2R", "3R"])),
    "turned, dealers first": [["", *CONTRACTS], ["Dealer", *(NAMES * 3)[:7]], *DOWN[1:]],
    "subtotals from deal 2": [NAMES, HANDS[0], *SUBTOTALLED[2:]],
    "German pairs": sheet(paired(lambda *both: both), names=headed("Punkte", "Summe")),
    "German buys": sheet(paired(lambda a, b: [a, b % 3]), names=headed("", "Käufe")),
    "45 / 120": text(sheet(paired(lambda a, b: [f"{a} / {b}"])), ","),
    "120 (+45)": sheet(paired(lambda a, b: [f"{b} (+{a})"])),
    "hands in an app's words": by_hand(
        "RoundNumber", "PlayerName", "RoundScore", "TotalScore", write=lambda *both: both
    ),
    "hands in Finnish": by_hand(
        "Jako", "Pelaaja", "Yhteensä", "Pisteet", write=lambda a, b: [b, a]
    ),
    "hands as penalties": by_hand("Round", "Player", "Penalty"),
    "hands with tabs": text(
        [["Contract", "Who", "Pts"], *([CONTRACTS[n - 1], *r] for n, *r in by_hand()[1:])], "\t"
    ),
    "spaces, hands": text(by_hand("Round", "Player", "Score")),
    "spaces, 45 (120)": text(sheet(paired(lambda a, b: [f"{a} ({b})"]))),
    "spaces, 33 with no corner": text(sheet(labels=[33, 34, 44, 333, 334, 344, 444], corner="")),
    "spaces, a line each": text([f"{name}:", *scores] for name, *scores in DOWN[1:]),
    "Markdown with no outer bars": text([sheet()[0], [":-:"] * 4, *sheet()[1:]], " | "),
    "hand size": added(sheet(), ["Hand size", 10, 10, 10, 10, 12, 12, 12]),
}


@pytest.mark.parametrize("habit", HABITS)
def test_it_is_the_same_game(table, habit):
    answer = table.json(saved(HABITS[habit]))
    assert (totals_of(answer), answer["warnings"]) == ([TOTALS], [])
    assert len(answer["games"][0]["deals"]) == 7


def test_a_slip_in_a_table_of_running_totals_is_pointed_out(table):
    slipped = [*SO_FAR[:5], *([a + 10, b, c] for a, b, c in SO_FAR[5:])]
    warnings = table.warnings(saved([*sheet(), [], *sheet(slipped)]))
    assert "add up to 218, but the sheet says 228" in warnings


@pytest.mark.parametrize("second", [HANDS, [HANDS[0], *HANDS[:0:-1]]])
def test_games_that_begin_alike_stay_apart(table, second):
    answer = table.json(saved([*sheet(), [], *sheet(second)]))
    assert (totals_of(answer), answer["warnings"]) == ([TOTALS, TOTALS], [])


def test_games_side_by_side_with_headers_of_two_rows(table):
    header = [["", "Mum", "", "Dad", "", "Gran", ""]]
    games = (
        header + sheet(paired(lambda *both: both, hands), names=["Score", "Total"] * 3)
        for hands in (HANDS, HANDS[::-1])
    )
    assert totals_of(table.json(saved(beside(*games)))) == [TOTALS, TOTALS]


def test_a_year_tells_games_apart(table):
    rows = sheet([*HANDS, *HANDS[::-1]], [2018] * 7 + [2019] * 7, "Year")
    assert totals_of(table.json(saved(rows))) == [TOTALS, TOTALS]


def test_totals_with_a_column_for_each_year(table):
    line = saved([["Year", 2018, 2019], ["Mum", 210, 340], ["Dad", 185, 275]])
    assert "--totals" in table.refused(line)
    games = totals_of(table.json([*line, "--totals"]))
    assert games == [{"Mum": 210, "Dad": 185}, {"Mum": 340, "Dad": 275}]


STREAK = [[30, 0, 82], [0, 110, 37], [0, 20, 95], [0, 73, 15], [0, 41, 66], [0, 5, 52], [0, 78, 9]]
STREAKS = {
    "running totals": (so_far(STREAK), NAMES, 30),
    "a bonus": ([[points or -25 for points in deal] for deal in STREAK], NAMES, -120),
    "a name like a heading": (STREAK, ["Deal", "Dad", "Gran"], 30),
}


@pytest.mark.parametrize("way", STREAKS)
def test_somebody_who_keeps_going_out_is_a_player(table, way):
    rows, names, total = STREAKS[way]
    answer = table.json([*saved(sheet(rows, names=names)), *["--running"] * ("running" in way)])
    assert totals_of(answer)[0].get(names[0]) == total


def test_a_few_equal_hands_are_not_a_constant(table):
    mum, dad = [30, 25, 25, "", "", "", 25], ["", "", "", 80, 95, 60, ""]
    rows = sheet(turned([mum, dad, [50, 125, 130, 85, 105, 15, 80]]))
    assert totals_of(table.json(saved(rows))) == [{"Mum": 105, "Dad": 235, "Gran": 590}]


@pytest.mark.parametrize(
    ("column", "finding"),
    [
        (["Drinks", 1, 0, 2, 0, 0, 1, 3], "far too small"),
        (["Start", 1900, 1915, 1940, 2005, 2020, 2045, 2110], "far too large"),
        (["Draws", 20, 55, 15, 70, 35, 60, 48], "may not be one"),
        (["Stock", 31, 40, 22, 38, 35, 29, 36], "may not be one"),
    ],
)
def test_a_column_out_of_scale_is_named(table, column, finding):
    answer = table.json(saved(added(sheet(), column)))
    (warning,) = answer["warnings"]
    assert all(words in warning for words in (column[0], finding, "--players"))
    assert (totals_of(answer) == [TOTALS]) == finding.startswith("far")


def test_a_legend_beside_the_game_is_no_player(table):
    legend = [["Card", "Worth"], ["Joker", 50], ["Ace", 20], *[["", ""]] * 5]
    answer = table.json(saved(beside(sheet(), legend)))
    assert totals_of(answer) == [TOTALS]
    assert '"Worth" was passed over' in answer["warnings"][0]


def test_a_warning_that_every_game_earns_is_shown_once(table):
    game = added(sheet(), ["Tisch", *[2] * 7])
    line = [*saved([row for n in range(6) for row in [[f"2020-01-1{n}"], *game]]), "--dry-run"]
    shown = table.run(line).err
    assert (shown.count("hardly change"), "5 more like that" in shown) == (1, True)
    assert len(table.json(line)["warnings"]) == 6


def test_a_guest_whom_the_named_players_leave_out_is_pointed_out(table):
    warnings = table.warnings([*saved(sheet()), "--players", "Mum, Dad"])
    assert '"Gran" goes out, but was passed over' in warnings


def test_nothing_in_our_own_export_is_said_to_be_passed_over(finished, other):
    line = saved(finished.ok("export --all --format csv"))
    assert "Passed over" not in other.ok(line)
