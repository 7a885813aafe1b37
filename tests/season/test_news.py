"""The line that says a record has fallen."""

import pytest

FIRST = [(0, 20), (0, 20), (30, 0), (0, 20)]  # Ana 30, Ben 60


@pytest.fixture
def rematch(table):
    table.ok("new Ana Ben --rules king")
    table.deals(*FIRST[:3])
    assert "record" not in table.ok("score ana=0 ben=20pts")  # there was none to break
    table.ok("new Cy Dee --rules king")
    table.deals(*FIRST[:3])
    return table


def test_a_record_that_falls_is_told_once(rematch):
    news = rematch.ok("score cy=0 dee=15pts").splitlines()[-1]
    assert news == "New record: closest finish, by 25 points (Cy and Dee)."
    assert "record" not in rematch.ok("edit --title Rematch")


def test_a_record_that_is_equalled_stands(rematch):
    assert "record" not in rematch.ok("score cy=0 dee=20pts")


def test_the_prompt_tells_it_and_offers_the_chat(rematch):
    said = rematch.ok("play", "0\n90\n")
    assert (
        said.count("New records: worst game, 130 points (Dee); worst hand, 90 points (Dee).") == 1
    )
    offer = said.split("For the family chat: `scorekeeper ")[1].split("`")[0]
    assert "2nd Dee: 130" in rematch.ok(offer)


def test_a_streak_is_news_only_when_it_passes_the_longest(table):
    said = [table.ok(f"result {winner}=1 Cy=2") for winner in ["Ana", "Ana", "Ben", "Ben", "Ben"]]
    assert ["streak, 3 games (Ben)" in each for each in said] == [False] * 4 + [True]
    assert "record" not in "".join(said[:4])


def test_other_rules_have_records_of_their_own(rematch):
    assert "record" not in rematch.ok("result Eve=1 Finn=999")
