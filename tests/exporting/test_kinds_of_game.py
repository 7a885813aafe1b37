"""What the exports say of targets, transfers, knock-outs and plain points."""

import csv
import io
import re
from collections import Counter

import openpyxl
import pytest

from scorekeeper import load_rules
from scorekeeper.game.actions import End, Join
from scorekeeper.report import blank
from scorekeeper.rulebook.loader import preset_names
from tests.game.test_worked_games import CASES, played

PLAIN = [name for name in preset_names() if load_rules(name).kind == "points"]


def rows(table, options=""):
    return table.ok(f"export {options}").lstrip("\ufeff").splitlines()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_every_table_of_a_worked_game_adds_up_to_its_totals(table, case):
    played(table, case)
    pivot = Counter()
    for record in csv.DictReader(rows(table, "--all")):
        pivot[record["Player"]] += int(record["Points"])
    assert dict(pivot) == case["totals"]
    table.ok("export game.xlsx")
    page, summed = openpyxl.load_workbook("game.xlsx").active, {}
    for name, *cells in page.iter_cols(min_col=3, values_only=True):
        (formula,) = (cell for cell in cells if str(cell).startswith("=SUM("))
        summed[name] = sum(c.value for (c,) in page[formula[5:-1]] if isinstance(c.value, int))
    assert summed == case["totals"]
    for form in ("md", "txt", "html"):
        text = table.ok(f"export --format {form}")
        assert all(str(total) in text for total in case["totals"].values())


def test_hands_that_go_to_the_winner(scorer, table):
    scorer.start("Ana Ben", "oklahoma-gin", target=50).do(
        "ana 9 ben 4", "ana out ben 30 ", "ana spades"
    )
    assert rows(table) == [
        "Deal,Note,Ana,Ben",
        "1,,0,5",
        "1,Hands,held 9,held 4",
        "2,,30,0",
        "2,Hands,out,held 30",
        "2,Multiplier: ×2 for spades,30,",
        "2,End bonus: game,100,",
        "2,End bonus: box,20,20",
        "Total,rules: oklahoma-gin; target: 50,180,25",
    ]
    assert "rules: oklahoma-gin; target: 50" in table.ok("export --format md")
    header, *_, ana, _ = rows(table, "--all")
    assert header.endswith("Hand,Adjustments,Points,Out,Place,Target,Held,Multiplier,End bonus")
    assert ana.endswith("Ana,30,150,180,1,1,50,0,30,120")


def test_a_hand_that_waits_for_the_others_has_no_score(scorer, table):
    scorer.start("Ana Ben", "gin").do("ben 12")
    assert rows(table)[1:3] == ["1,,,", "1,Hands,,held 12"]


def test_resets_returns_and_knock_outs(scorer, table):
    scorer.start(rules="yaniv").deals((0, 100, 210)).do(Join("Cy"), Join("Dee"))
    scorer.do("ana=0pts ben=out cy=160pts dee=5pts")
    assert rows(table)[1:] == [
        "1,,0,100,210,",
        "1,Reset: 100 becomes 50,,-50,,",
        "2,,0,0,160,5",
        "2,Out,,out,,",
        "2,Return: starts on 50,,,-160,",
        "2,Latecomer: starts on 50,,,,50",
        "Knocked out,,,,deal 2,",
        "Total,rules: yaniv; target: 201,0,50,210,55",
    ]
    assert "4th Cy: 210, knocked out in deal 2" in rows(table, "--format txt")
    assert "target: 201; Cy knocked out in deal 2" in rows(table, "--all --totals")[1]


def test_a_game_with_no_set_end_says_that_it_is_finished(scorer, table):
    scorer.start("Ana Ben", "points").deals((0, 4))
    assert rows(table)[-1] == "Total,rules: points,0,4"
    scorer.do(End())
    assert rows(table)[-1] == "Total,rules: points; finished,0,4"


@pytest.mark.parametrize("preset", PLAIN)
def test_plain_points_have_no_words_of_rummy(scorer, table, preset):
    title = scorer.start(rules=preset).deals((0, 5, 9)).do(End()).game.rules.title
    lines = [
        f"{command} --format {form}"
        for command in ("export", "export --blank", "stats", "stats ana", "stats --records")
        for form in ("csv", "md", "txt", "html")
    ]
    for line in [*lines, "export --all --format html", "stats", "settle --per-point 1"]:
        text = re.sub(r"(?s)<style>.*</style>", "", table.ok(line))
        text = " ".join(text.split()).replace(title, "").replace(preset, "")
        assert not re.findall(r"(?i)rummy|contract|deck|went out|meld|wild|buy", text), line


@pytest.mark.parametrize(
    ("preset", "deals"), [("golf", 9), ("hearts", 20), ("gin", 20), ("five-suits", 11)]
)
def test_a_blank_sheet_has_a_row_for_each_deal(table, preset, deals):
    lines = csv.reader(io.StringIO(table.ok(f"export --blank --rules {preset}")))
    firsts = [row[0] for row in lines if row[1:]]
    assert firsts[1:] == [*map(str, range(1, deals + 1)), "Total"]


def test_contracts_come_round_again_on_a_blank_sheet(house):
    lines = blank.blank_lines(load_rules(house("deals_per_game = 6", "king")))
    assert [line.deal for line in lines] == [1, 2, 3, 4, 5, 6]
    assert [line.text for line in lines[4:]] == [line.text for line in lines[:2]]


@pytest.mark.parametrize(
    ("preset", "heading", "fact"),
    [
        ("gin", "Scoring", "The others score 0."),
        ("gin", "At the end", "game: +100 to whoever leads."),
        ("tile-rummy", "Scoring", "The others lose what they gave."),
        ("pool-101", "Scoring", "A hand counts as 80 at most."),
        ("yaniv", "Scoring", "200 becomes 100"),
        ("canasta", "Winning", "highest total wins, once somebody reaches 5000"),
    ],
)
def test_the_rules_card_states_the_scoring(preset, heading, fact):
    assert fact in blank.rules_card(load_rules(preset))[heading]
