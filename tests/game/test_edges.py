"""Boundaries that the ordinary evenings of the other tests stay well inside."""

import datetime as dt


def test_a_name_with_its_accent_beats_one_without(table):
    table.ok("new José Jose Ben")
    assert table.totals("score josé=20 jose=30") == {"Ben": 0, "José": 20, "Jose": 30}


def test_and_is_dropped_from_a_list_of_any_length(table):
    assert table.game("new Ana and Ben")["players"] == ["Ana", "Ben"]
    assert table.game("new Ana Ben Cy Dee and Eve")["players"] == ["Ana", "Ben", "Cy", "Dee", "Eve"]


def test_yesterday(table):
    date = table.game("new Ana Ben --date yesterday")["date"]
    assert dt.date.fromisoformat(date) == dt.date.today() - dt.timedelta(1)


def test_the_largest_usual_table_and_a_stock_of_ten_raise_no_warning(table):
    assert table.warnings("new Ana Ben Cy Dee Eve") == ""
    assert table.warnings("new Ana Ben Cy Dee --jokers 7") == ""
    assert "a stock of only 9" in table.warnings("new Ana Ben Cy Dee --jokers 6")
    assert "runs out of cards" in table.warnings("new Ana Ben Cy Dee Eve --decks 1")


def test_a_cut_says_why_it_has_to_be_repeated(table):
    assert "Bo cut a joker" in table.refused("new Ann Bo --cut '3h jk'")
    assert "Ann and Bo tie" in table.refused("new Ann Bo --cut '3h 3s'")


def test_an_adjustment_alone_keeps_a_deal_from_being_dropped(trio):
    trio.deals(*[(0, 20, 30)] * 4)
    trio.ok("adjust ana 5")
    trio.refused("edit --rules king", "too-few-deals")


def test_the_log_describes_a_step_after_an_undo_as_the_table_then_stood(trio):
    for line in ("score ana 20", "score ben 25", "fix ben 30", "fix ben 35", "undo", "fix ben 40"):
        trio.ok(line)
    assert trio.json("log")["log"][-1]["text"] == "Ben, deal 1: 40 points (was 30)."


def test_a_later_absence_is_no_part_of_an_earlier_charge(trio):
    trio.deals((0, 20, 30))
    trio.ok("join Dee")
    trio.deals((0, 20, 30, 40))
    trio.ok("leave dee")
    trio.deals((0, 20, 30))
    assert trio.warnings("fix cy 90 --deal 3") == ""
