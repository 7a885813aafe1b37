"""Every screen fits, and can be used by anyone."""

import pytest
from playwright.sync_api import expect

from tests.conftest import AWKWARD

LONG = [f"Bartholomew Fitzgerald-Smythe {letter}" for letter in "ABCDEFGHIJKL"]
PANELS = {
    "Undo": "Take it back",
    "Say or type it": "Save",
    "Bonus or penalty": "Save",
    "Add a player": "Join",
    "Ask the referee": "Is this a lay-down?",
    "Share the result": "Copy the text",
    "End this game": "End it now",
}


@pytest.mark.parametrize(
    ("names", "theme"),
    [(AWKWARD, "light"), (LONG, "dark"), (["Ana", "Ben"], "light")],
    ids=["awkward", "long", "two"],
)
def test_every_screen_fits_and_is_accessible(table, serve, pick_up, names, theme):
    def check(*taps, until="Back"):
        phone.taps(*taps)
        if phone.panel.is_visible():
            expect(phone.button(until)).to_be_visible()
        assert (phone.fits(), phone.violations()) == (True, []), taps

    table.ok(["new", *names, "--rules", "ten-phases"])
    table.ok(["score", f"{names[0]}=out", *(f"{name}=35 missed" for name in names[1:])])
    phone = pick_up(serve(), theme=theme)
    for taps in (
        [],
        [names[1]],
        ["Sheet"],
        ["Race"],
        ["Rules"],
        ["Table", "Enter my hand", *"KQJ"],
    ):
        check(*taps)
    assert len(set(phone.rows)) == len(names)
    for key in phone.keypad.locator("button:visible").all():
        box = key.bounding_box()
        assert min(box["width"], box["height"]) >= 44
        assert box["x"] + box["width"] <= 320 and box["y"] + box["height"] <= 568
    check("Points instead")
    check("Back", "More")
    for name, verb in PANELS.items():
        check(name, until=verb)
        phone.taps("Back")
    table.ok("end")
    phone.taps("Table")
    check("League")
    check("Back")
    check("Another game", until="Next")
    check("Next")
    check("Back", "More", "Show the code")
    check("Back", "All tables")


@pytest.mark.parametrize(("players", "cut"), [(5, False), (6, True)])
def test_a_sheet_that_goes_past_the_edge_says_so(table, serve, pick_up, players, cut):
    table.ok(["new", *["Ana", "Ben", "Cy", "Dee", "Eve", "Flo"][:players]])
    table.deals([0] + [150] * (players - 1))
    page = pick_up(serve(), "Ana", "Sheet").page
    expect(page.get_by_text("Slide sideways")).to_be_visible(visible=cut)
    expect(page.locator(".cut")).to_have_count(int(cut))
    page.locator(".scroll").evaluate("(box) => box.scrollTo(999, 0)")
    expect(page.locator(".cut")).to_have_count(0)


@pytest.mark.parametrize(
    ("rules", "deals", "size"),
    [("progressive-15", 14, (1920, 1080)), ("points", 40, (1280, 720))],
)
def test_a_tv_needs_no_scrolling(table, serve, pick_up, rules, deals, size):
    table.ok(["new", *LONG, "--rules", rules])
    for _ in range(deals):
        table.ok(["score", *(f"{name}={15 * seat}" for seat, name in enumerate(LONG))])
    table.ok(["score", f"{LONG[3]}=25"])
    tv = pick_up(serve(), size=size)
    assert tv.rows == LONG
    for name in ("Table", "Sheet", "Race", "Rules"):
        tv.taps(name)
        assert (tv.needs_no_scrolling(), tv.violations()) == (True, []), name
    for _ in range(3):
        table.ok(["new", *LONG])
    tv.taps("More", "All tables")
    expect(tv.button("Go to this table")).to_have_count(4)
    assert (tv.needs_no_scrolling(), tv.violations()) == (True, [])
