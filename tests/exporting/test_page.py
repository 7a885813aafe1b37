"""The HTML export, in a real browser."""

import re
from pathlib import Path

import pytest

from scorekeeper import load_rules
from scorekeeper.rulebook.loader import preset_names
from tests.conftest import AWKWARD


@pytest.fixture
def visit(browser, table):
    page, requests = browser.new_page(viewport={"width": 375, "height": 700}), []
    page.on("request", lambda request: requests.append(request.url))

    def visit(options=""):
        if options.startswith("stats"):
            Path("page.html").write_bytes(table.ok(f"{options} --format html").encode("ascii"))
        else:
            table.ok(f"export page.html {options}")
        page.goto(Path("page.html").resolve().as_uri())
        assert set(requests) == {page.url}
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
        return page

    yield visit
    page.close()


def printed_pages(page, paper="Letter"):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


def test_the_page_shows_the_game_with_names_as_text(awkward, visit):
    page = visit()
    assert page.inner_text("h1") == "=HYPERLINK(<i>)"
    assert page.locator(".scores thead th").all_inner_texts() == ["Deal", "Contract", *AWKWARD]
    assert page.locator(".scores tfoot td").all_inner_texts()[1:4] == ["75", "75", "180"]
    assert page.locator(".standings .leader .name").all_inner_texts() == AWKWARD[:2]
    assert page.locator("b, i, u, script").count() == 0
    ends = [float(dot.get_attribute("cy")) for dot in page.locator(".chart circle").all()]
    assert ends[0] == ends[1] > ends[2] > ends[3] > ends[6]
    assert printed_pages(page) == 1


def test_the_largest_table_and_longest_preset_print_on_one_sheet(table, visit):
    table.ok(["new", *(f"Bartholomew {n}" for n in range(12)), "--rules", "progressive-15"])
    table.deals(*[[0, *range(105, 160, 5)]] * 15)
    page = visit()
    assert (printed_pages(page), printed_pages(page, "A4")) == (1, 1)


@pytest.mark.parametrize("preset", preset_names())
def test_a_blank_sheet_prints_on_one_sheet_with_its_rules_card(visit, preset):
    page = visit(f"--blank --rules {preset}")
    assert load_rules(preset).contract(3).text in page.inner_text("table")
    assert {"Melds.", "Wild cards.", "Buys."} < set(page.locator(".card dt").all_inner_texts())
    assert (printed_pages(page), printed_pages(page, "A4")) == (1, 1)


def test_the_rules_card_has_the_house_rules(house, visit):
    ours = house('[wilds]\nextra = ["2"]\n[values]\njoker = 45\n[bonuses.cut]\npoints = -50')
    card = visit(f"--blank --rules {ours}").inner_text(".card")
    assert all(fact in card for fact in ("joker = 45", "Jokers and twos are wild", "cut: -50"))


def test_all_games_print_a_sheet_each(finished, visit):
    finished.ok("new --again")
    assert printed_pages(visit("--all")) == 2


@pytest.mark.parametrize("options", ["", "--blank"])
def test_six_players_fit_a_phone(table, visit, options):
    table.ok("new Alexandra Benjamin Charlotte Dominic Elizabeth Frederick --rules progressive-15")
    table.deals(*[(0, 105, 110, 115, 120, 125)] * 12)
    assert visit(options).evaluate(
        "(s => s.scrollWidth <= s.clientWidth)(document.querySelector('.scroll'))"
    )


def test_the_season_is_one_page_with_names_as_text(awkward, visit):
    awkward.ok(["result", "José=1", "a|b=2", "--date", "2025-04-01"])
    awkward.ok(["result", "José=1", "a|b=3"])
    page = visit("stats")
    names = page.locator(".league tbody th").all_inner_texts()
    assert names[:3] == ["1st José", "2nd <b>Al</b>", "2nd =1+1"]
    assert page.locator(".evenings h3").all_inner_texts() == [
        "1 Apr 2025",
        "14 Mar 2025",
        "Undated",
    ]
    assert "=HYPERLINK(<i>)" in page.inner_text(".evenings")
    assert "Best game: 1 point" in page.inner_text(".records")
    ends = [float(dot.get_attribute("cy")) for dot in page.locator(".chart circle").all()]
    assert ends[0] + 50 < ends[1] < ends[3] - 50
    assert page.locator("i, u, script").count() == 0
    assert page.evaluate("(s => s.scrollWidth <= s.clientWidth)(document.querySelector('.scroll'))")
    assert printed_pages(page) <= 2


def test_the_season_of_one_player_and_of_nobody(finished, visit):
    assert "Against each opponent" in visit("stats ben").text_content("body")
    assert "No finished game" in visit("stats --until 2001").inner_text("body")
