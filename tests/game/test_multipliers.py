"""Doubled hands, moving wild cards and buys for the whole game. The sums are done on paper."""

import pytest

DOUBLE_LAST = """
deals = [{ cards = 10, sets = 2 }, { cards = 10, runs = 2, times = 2 }]
[bonuses]
cut = { points = -25 }
bust = { times = 3 }
free = { times = 0 }
sweep = { times = 2, to = "others", going_out = true }
"""


@pytest.fixture
def doubled(table, house):
    table.ok(f"new Ana Ben Cy --rules {house(DOUBLE_LAST)}")
    table.deals((0, 20, 30))
    return table


def test_a_whole_game_of_kalooki(table):
    table.ok("new Ana Ben Cy --rules kalooki")
    table.ok("score ana=out ben=ah as w cy=k 4")  # 66 and 14
    table.ok("adjust ana down-and-out")  # 132 and 28
    table.ok("adjust cy over-call --deal 1")
    table.deals(*[(10, 0, 20)] * 7)
    table.ok("score cy out")
    table.ok("adjust cy down-and-out")
    table.ok("adjust ana wrong-contract")
    game = table.game("score ana=ad 5 ben=40")  # 12 and 80
    assert table.totals() == {"Ana": 70 + 12 + 50, "Ben": 132 + 80, "Cy": 28 + 50 + 140}
    assert (game["winners"], game["deals"][0]["scores"]) == (
        ["Ana"],
        {"Ana": 0, "Ben": 66, "Cy": 14},
    )
    assert [(a["player"], a["points"]) for a in game["deals"][0]["adjustments"]] == [
        ("Ben", 66),
        ("Cy", 14),
        ("Cy", 50),
    ]


def test_a_whole_game_of_three_thirteen(table):
    table.ok("new Ana Ben Cy --rules three-thirteen")
    for wild in ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]:
        assert table.game()["deal"]["wilds"] == [wild]
        assert table.warnings(f"score ana=out ben=0 cy=a {wild}") == ""
    assert table.totals() == {"Ana": 0, "Ben": 0, "Cy": 11 + 52 + 30}
    assert table.game()["winners"] == ["Ana", "Ben"]
    for view in ("sheet", "export", "export --all", "export --format html", "export --blank"):
        assert "kings wild" in table.ok(view)


def test_a_whole_game_of_telefunken(table):
    table.ok("new Ana Ben --rules telefunken")
    for deal in range(7):
        assert table.warnings("buy ben") == ""
        assert table.game("score ana=a w k 4 ben=out")["buys_left"] == {"Ana": 7, "Ben": 6 - deal}
    assert table.totals() == {"Ben": 0, "Ana": 7 * 40}
    assert "Buys,,0,7" in table.ok("export")
    assert all("Ben 7 (of 7 each)" in table.ok(f"export --format {f}") for f in ("md", "html"))
    table.ok("undo")
    assert "The game allows 7 buys each, and Ben has now made 8" in table.warnings("buy ben")
    assert (table.game()["buys_left"]["Ben"], table.game("redeal")["buys_left"]["Ben"]) == (0, 1)


def test_both_limits_on_buys_hold_and_show(table, house):
    table.ok(f"new Ana Ben --rules {house('buys = 1', 'telefunken')}")
    table.ok("buy ben")
    assert "Deal 1 allows 1 buy each" in table.warnings("buy ben")
    lines = [line.split() for line in table.ok("sheet").splitlines()]
    assert ["Buys", "left", "7", "5"] in lines
    assert ["Buys", "0/1", "2/1"] in lines


def test_multipliers_multiply_each_other_and_no_bonus(doubled):
    for line in ("adjust ben bust", "adjust ben cut", "score ana out", "adjust ana sweep"):
        doubled.ok(line)
    assert "×12 is 120" in doubled.ok("score ben=10pts cy=15")
    assert doubled.totals() == {"Ana": 0, "Ben": 20 + 120 - 25, "Cy": 30 + 60}
    assert doubled.totals("fix cy 5pts")["Cy"] == 30 + 20
    assert doubled.totals("adjust ben free")["Ben"] == 20 - 25
    assert doubled.totals("undo")["Ben"] == 115


def test_a_large_multiplied_hand_is_stored_and_too_large_a_multiplier_refused(doubled):
    for _ in range(6):
        doubled.ok("adjust ben bust")
    doubled.refused("adjust ben bust", "score-out-of-range")
    assert doubled.totals("score ben 9999")["Ben"] == 20 + 9999 * 2 * 3**6


def test_a_misdeal_clears_only_a_multiplier_earned_by_going_out(doubled):
    for line in ("adjust ben bust", "score ana out", "adjust ana sweep", "redeal"):
        doubled.ok(line)
    assert doubled.totals("score ana=0 ben=10pts cy=10pts") == {"Ana": 0, "Cy": 50, "Ben": 80}


def test_a_latecomer_pays_for_what_the_hands_counted(doubled):
    doubled.ok("adjust ana sweep")
    assert doubled.totals("join Dee")["Dee"] == 60


def test_a_wild_card_has_its_own_value_only_while_it_is_wild(table, house):
    rules = house("[values]\nwild = 20", "three-thirteen")
    assert [table.json(f"count 3 4 w --deal {n} --rules {rules}")["points"] for n in (1, 2, 3)] == [
        39,
        38,
        22,
    ]
    table.ok(f"new Ana Ben --rules {rules}")
    table.refused("score ben 3", "ambiguous-hand")
    table.ok("score ana=out ben=3 4")
    assert table.totals("score ben 3")["Ben"] == 27
    assert table.totals("fix ben 4 --deal 1")["Ben"] == 7
    table.ok("fix ben 3h --deal 1")
    assert table.totals("edit --rules three-thirteen")["Ben"] == 6


def test_games_that_multiply_differently_are_not_averaged_together(doubled, house):
    doubled.deals((0, 10, 10))
    doubled.ok(f"new Ana Ben Cy --rules {house(DOUBLE_LAST.replace(', times = 2 }]', ' }]'))}")
    doubled.deals((0, 20, 30), (0, 10, 10))
    assert sorted(
        each["average"] for each in doubled.json("stats ben")["players"][0]["by_rules"]
    ) == [30, 40]


@pytest.mark.parametrize("name", ["game.csv", "game.xlsx", "game.json"])
def test_an_export_is_not_doubled_again_on_its_way_back(doubled, other, name):
    doubled.ok("adjust ben bust")
    doubled.deals((0, 10, 15))
    doubled.ok(f"export {name}")
    other.ok(f"import {name}" + " --rules ours.toml" * (name != "game.json"))
    assert other.totals() == doubled.totals() == {"Ana": 0, "Cy": 60, "Ben": 80}


def test_a_familys_sheet_holds_what_counted(doubled, other, tmp_path):
    (tmp_path / "paper.csv").write_text("Deal,Al,Bo\n1,0,35\n2,50,0\nTotal,50,35")
    assert other.warnings("import paper.csv --rules ours.toml") == ""
    assert other.totals() == {"Bo": 35, "Al": 50}
    (tmp_path / "paper.csv").write_text("Deal,Al,Bo\n1,0,35\n2,25,0\nTotal,25,35")
    assert "counts 2 times" in other.refused("import paper.csv --rules ours.toml", "bad-cell")


def test_a_bonus_for_going_out_is_doubted_once_its_hand_is_corrected(table, house):
    ours = house('[bonuses.blitz]\ntimes = 2\nto = "others"\ngoing_out = true')
    table.ok(f"new Ana Ben Cy --rules {ours}")
    table.deals((0, 20, 30))
    table.ok("adjust ana blitz")
    assert table.warnings("fix ben 25") == ""
    assert "Ana's blitz in deal 1 is for going out" in table.warnings("fix ana=20 cy=out")


@pytest.mark.parametrize(("values", "scales"), [("values.wild = 20", 2), ("", 1)])
def test_other_wild_cards_matter_to_an_average_only_if_they_have_a_value(
    table, house, values, scales
):
    for last in "45":
        deals = ", ".join(f'{{ cards = 9, sets = 2, wilds = ["{n}"] }}' for n in ("3", last))
        ours = house(f"{values}\ndeals = [{deals}]")
        table.ok(f"result Ana=1 Ben=2 --rules {ours}")
    assert len(table.json("stats ana")["players"][0]["by_rules"]) == scales
