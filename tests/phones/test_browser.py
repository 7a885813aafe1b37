"""The page, in a real browser, where it is no secure context."""

import pytest
from playwright.sync_api import expect

from scorekeeper import load_rules
from scorekeeper.keeper import Keeper
from scorekeeper.rulebook.loader import preset_names
from scorekeeper.rummy.cards import ACE, Card
from tests.phones.test_terminal import open_with_phones


def test_an_evening_with_three_phones_and_the_prompt(table, pick_up):
    table.ok("new Ana Ben Cy Dee --rules shanghai")
    screen, served = open_with_phones(rows=40)
    ana, ben, cy = phones = [pick_up(served, name) for name in ("Ana", "Ben", "Cy")]

    # Another's entry leaves a half-tapped hand alone, and so does a reload.
    ben.taps("Buy", "Enter my hand", "K", "K", "7", "4", "Remove 7")
    ana.enters("I went out")
    ben.page.reload()
    ben.sees("3 cards · 25 points")
    ben.taps("Save")
    cy.enters("Points instead", "4", "5", "Save")
    screen.sees("Ben buys", "Ben: K K 4 = 25", "Dee ▸\n")
    screen.enters("30", "Deal 2 of 7")

    # A conflict: the scorer enters Cy's hand while Cy does.
    cy.sees("Deal 2 of 7")
    cy.taps("Enter my hand", "A", "Joker")
    screen.enters("cy 20", "Cy: 20 points")
    cy.sees("entered meanwhile: 20 points")
    assert cy.tapped == ["A", "Joker"]
    cy.taps("Save this instead")
    screen.sees("(was 20)")

    # A restart, with a hand saved while the laptop is away.
    screen.enters("quit")
    assert screen.exit_code() == 0
    ana.sees("The laptop has stopped")
    ana.taps("Enter my hand", "Q", "Save")
    ana.sees("keep trying")
    screen, again = open_with_phones(f"play --phones --port {served.parts.port}", rows=40)
    assert again.url == served.url
    ben.sees("Waiting for Ben and Dee")
    ben.enters("I went out")
    ana.does("Enter Dee's hand", "5", "Save")

    for deal in range(3, 8):
        for phone, keys in zip(phones, [["I went out"], ["J", "Save"], ["3", "Save"]], strict=True):
            phone.sees(f"Deal {deal} of 7")
            phone.enters(*keys)
        screen.sees(f"Deal {deal} of 7", "Dee ▸\n")
        screen.enters("kq")
    cy.sees("Ana wins with 10")
    ben.taps("Change", "Q", "Save")
    screen.sees("(was 10)", "Rematch?")
    assert table.totals() == {"Ana": 10, "Ben": 85, "Cy": 140, "Dee": 135}

    screen.enters("y", "Game 2")
    cy.sees("Deal 1 of 7")
    cy.enters("I went out")
    assert table.game()["deals"][0]["out"] == "Cy"


def test_a_lost_answer_is_asked_for_again_and_entered_once(trio, phone, pick_up):
    def lose_the_answer(route):
        assert phone.post("hands", route.request.post_data_json).status == 200
        route.abort()

    ana = pick_up(phone, "Ana")
    ana.page.route("**/hands", lose_the_answer, times=2)
    ana.enters("K", "Save")
    assert (trio.totals()["Ana"], len(trio.json("log")["log"])) == (10, 2)


def test_a_late_hand_keeps_its_cards_and_a_new_key_asks_for_a_scan(trio, phone, serve, pick_up):
    ana = pick_up(phone, "Ana", "Enter my hand", "K", "4")
    trio.ok("new --again")
    ana.sees("Another game has started")
    ana.taps("Save")
    ana.sees("meant for another game")
    assert (ana.tapped, trio.game()["deals"]) == (["K", "4"], [])
    ana.taps("Back")
    phone.stop()
    serve(f"--port {phone.parts.port} --new-key")
    ana.sees("Scan the code on the laptop again")


def test_a_hand_under_every_preset(trio, phone, pick_up):
    ana = pick_up(phone, "Ana")
    for name in preset_names():
        entry = load_rules(name).scheme.entry
        trio.ok(f"new --again --rules {name} --title {name}")
        expect(ana.page.locator("h1")).to_have_text(name)
        ana.taps("Enter my hand")
        points = 35 * entry.points
        if entry.points and entry.cards:
            points = trio.json("count 9 4")["points"]
            ana.taps("9", "4")
            ana.sees(f"2 cards · {points} points")
        elif entry.points:
            ana.taps("3", "5")
        ana.does("I went down" if entry.outcome else "Save")
        assert Keeper(trio.store).games.get().open.hands[0].points == points, name


def test_the_boxed_pack_has_its_own_keys(table, serve, pick_up):
    table.ok("new Ana Ben --rules ten-phases-boxed")
    ana = pick_up(serve(), "Ana")
    ana.enters("1", "12", "skip", "wild", "I missed")
    ana.taps("Change")
    assert (ana.tapped, table.totals()["Ana"]) == (["1", "12", "skip", "wild"], 55)
    ana.taps("Back", "More", "Ask the referee", "Is this a lay-down?", "1")
    ana.sees("Which colour?")
    ana.taps("1R", "1", "1B", "wild", "12", "12G", "12", "12Y", "12", "12R", "Ask")
    expect(ana.page.locator(".verdict")).to_have_text("Yes.")


def test_a_suit_is_asked_for_where_it_matters(table, serve, pick_up):
    rules = next(n for n in preset_names() if len(load_rules(n).possible_values(Card(ACE))) > 1)
    table.ok(f"new Ana Ben --rules {rules}")
    pick_up(serve(), "Ana").enters("K", "A", "A♥", "Save")
    assert table.game()["deals"][0]["cards"] == {"Ana": ["K", "AH"]}


def test_going_out_with_cards_tapped_is_asked_about(table, phone, pick_up):
    ana = pick_up(phone, "Ana", "Enter my hand", "K", "I went out")
    ana.sees("Going out means no cards are left")
    assert table.game()["deals"] == []
    ana.taps("I went out")
    expect(ana.keypad).to_be_hidden()
    assert table.game()["deals"][0]["out"] == "Ana"


@pytest.mark.parametrize("size", [(568, 280), (750, 340), (844, 390)])
def test_held_sideways_every_key_is_on_the_screen(phone, pick_up, size):
    ana = pick_up(phone, "Ana", "Enter my hand", "K", size=size)
    boxes = [key.bounding_box() for key in ana.keypad.locator("button").all()]
    assert all(box["y"] >= 0 and box["y"] + box["height"] <= size[1] for box in boxes)
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44


def test_whoever_leaves_goes_on_watching(table, phone, pick_up):
    cy = pick_up(phone, "Cy")
    table.ok("leave cy")
    cy.sees("left")
    expect(cy.page.get_by_text("Who are you?")).to_be_hidden()
    expect(cy.page.get_by_role("button", name="Enter my hand")).to_be_hidden()


def test_a_whole_evening_from_the_phones_alone(table, serve, pick_up):
    served = serve()
    ana, ben, tv = pick_up(served), pick_up(served), pick_up(served, size=(1920, 1080))
    ana.taps("Start a game")
    for name in ("Ben", "Ana"):
        ana.types("A name", name)
        ana.taps("Add")
    ana.taps("Move Ana up", "Next")
    ana.types("Search the games", "shanghai")
    expect(ana.panel.get_by_text("Hearts")).to_have_count(0)
    ana.ticks("Shanghai")
    ana.does("Start")
    ana.taps("Ana")
    ben.taps("Ben", "Buy")
    ana.enters("I went out")
    ben.enters("K", "Q", "Save")
    tv.sees("Deal 2 of 7", "Ben: K Q = 20, total 20 (from Ben's phone).")

    # A latecomer, who is told the charge first.
    cy = pick_up(served, "I am not on the list")
    cy.types("Name", "Cy")
    cy.sees("Cy is charged 20")
    assert table.game()["players"] == ["Ana", "Ben"]
    cy.does("Join")

    # A mistake, taken back; and an argument, which only its phone sees.
    cy.enters("A", "Save")
    ben.taps("More", "Undo")
    ben.sees("Cy, deal 2: A = 20 (from Cy's phone)")
    ben.does("Take it back")
    cy.sees("Took back (from Ben's phone)")
    ben.taps("More", "Ask the referee", "May this be laid off?")
    ben.taps("4", "4♥", "5", "5♥", "6", "6♥", "7", "7♥", "Next", "8", "8♠", "Ask")
    expect(ben.page.locator(".verdict")).to_have_text("No.")
    ben.taps("Change the cards", "Remove 8♠", "8", "8♥", "Ask")
    expect(ben.page.locator(".verdict")).to_have_text("Yes.")
    ben.taps("Back", "Say or type it")
    ben.types("Hands for deal 2", "ana has two kings, ben went out, cy 15")
    ben.sees("Ana: K K = 20")
    ben.does("Save")
    ana.sees("Deal 3 of 7")
    ana.does("Sheet", "15", "2", "5", "Save")
    ana.taps("More", "Bonus or penalty")
    ana.panel.get_by_role("combobox").first.select_option("Ben")
    ana.ticks("Take points off")
    ana.types("How many", "5")
    ana.panel.get_by_label("In which deal").select_option("Deal 1")
    ana.does("Save")
    ana.does("More", "End this game", "End it now")
    cy.sees("Ben wins with 15")
    assert table.totals() == {"Ben": 15, "Ana": 20, "Cy": 45}

    # Another kind of game, which everyone is taken to, and its rematch.
    cy.taps("Another game", "Remove Cy", "Next")
    cy.sees("Recent")
    cy.ticks("Gin Rummy")
    cy.does("Start")
    ana.sees("Playing to 100")
    ana.enters("Bonus", "gin: +20 knocking with every card matched", "Save")
    ben.enters("Points instead", "9", "0", "Save")
    tv.sees("Ana wins with 330")
    ben.taps("League")
    expect(ben.panel.locator(".name")).to_have_count(2)
    ben.taps("Back", "Share the result", "Copy the text")
    ben.sees("Copied")
    assert "1st Ana: 330" in ben.panel.get_by_label("The result").input_value()
    ana.taps("Rematch")
    tv.sees("Deal 1")
    with ben.page.expect_download() as saved:
        ben.page.get_by_role("link", name="Keep the game's page").click()
    assert "Ana wins with 330" in saved.value.path().read_text(encoding="utf-8")
    ben.taps("Back")
    ben.enters("5", "Save")
    assert (table.game()["id"], table.game()["deal"]["waiting_for"]) == (3, ["Ana"])


def test_a_buy_and_hands_wait_in_order_across_a_restart_and_a_reload(table, serve, pick_up):
    table.ok("new Ana Ben Cy --rules shanghai")
    table.deals((0, 20, 30))
    served = serve()
    ben = pick_up(served, "Ben")
    served.stop()
    ben.taps("Buy")
    ben.enters("K", "Save")
    ben.does("Change", "3", "5", "Save")
    ben.sees("Ben's buy in deal 2", "Ben's hand in deal 2", "Ben's hand in deal 1")
    address = ben.page.url
    ben.page.goto("about:blank")
    serve(f"--port {served.parts.port}")
    ben.page.goto(address)
    ben.sees("Your deal 1: 35")
    assert [step["command"] for step in table.json("log")["log"][-3:]] == ["buy", "score", "fix"]
    assert table.totals()["Ben"] == 45


def test_what_is_refused_while_nobody_looks_stays_on_the_screen(table, serve, pick_up):
    table.ok("new Ana Ben --rules shanghai")
    served = serve()
    ben = pick_up(served, "Ben")
    served.stop()
    ben.taps("Buy")
    table.deals((0, 20))
    serve(f"--port {served.parts.port}")
    ben.sees("Not saved: Ben's buy in deal 1")
    ben.taps("OK")
    expect(ben.page.locator("#outbox")).to_be_empty()


def test_a_hand_is_not_counted_in_two_deals(trio, phone, pick_up):
    trio.ok("score ana=out ben=20")
    ana, cy = pick_up(phone, "Ana"), pick_up(phone, "Cy")
    ana.does("Enter Cy's hand", "K", "6", "Save")
    cy.sees("Deal 2")
    cy.taps("Enter my hand", "K", "6", "Save")
    cy.sees("Ana has just entered Cy's hand for deal 1: K 6 = 16.")
    assert trio.totals()["Cy"] == 16
    cy.does("Yes, it is a new hand")
    assert trio.totals()["Cy"] == 32


def test_each_deal_has_its_draft_and_back_cancels_a_change(trio, phone, pick_up):
    trio.deals((25, 0, 30))
    ana = pick_up(phone, "Ana", "Enter my hand", "K", "Back", "Change", "3", "5")
    expect(ana.page.locator(".digits")).to_have_text("35")
    ana.page.go_back()
    ana.taps("Change")
    expect(ana.page.locator(".digits")).to_have_text("25")
    ana.taps("I went out")
    ana.sees("Going out means no cards are left")
    ana.taps("Back", "Enter my hand")
    assert (ana.tapped, trio.totals()["Ana"]) == (["K"], 25)


def test_a_double_tap_presses_nothing_on_the_next_screen(trio, phone, pick_up):
    ana = pick_up(phone, "Ana")
    for name in ("Ana", "Ben", "Cy"):
        ana.button(f"Enter {name}'s hand").dblclick(delay=60)
        expect(ana.keypad).to_be_visible()
        assert (ana.tapped, trio.game()["deals"]) == ([], [])
        ana.sees("Tap each card")
        ana.taps("Back")


def test_a_double_tap_never_replaces_a_hand_unseen(table, phone, pick_up):
    ana = pick_up(phone, "Ana", "Enter my hand", "K", "K")
    # The tap lands at the very moment that the question appears.
    ana.page.evaluate("""new MutationObserver((_, watch) => {
        watch.disconnect();
        document.querySelector("#saves button").click();
    }).observe(document.querySelector("#problem"), { childList: true })""")
    table.ok("score ana=45")
    expect(ana.button("Save this instead")).to_be_enabled()
    assert table.totals()["Ana"] == 45


def test_the_table_holds_still_until_the_deal_closes(trio, phone, pick_up):
    trio.deals((0, 20, 30))
    cy = pick_up(phone, "Cy")
    aimed_at = cy.button("Enter Ben's hand").bounding_box()
    trio.ok("score ana=90 cy=out")
    cy.sees("Waiting for Ben")
    assert (cy.rows, cy.button("Enter Ben's hand").bounding_box()) == (
        ["Ana", "Ben", "Cy"],
        aimed_at,
    )
    trio.ok("score ben 40")
    cy.sees("Deal 3")
    assert cy.rows == ["Cy", "Ben", "Ana"]


def test_a_phone_follows_its_seat(trio, phone, pick_up):
    ana = pick_up(phone, "Ana", "Enter my hand", "K")
    trio.ok(["rename", "Ana", "Ana K"])
    trio.ok("join Ana")
    ana.sees("Deal 1 · Ana K")
    ana.does("Save")
    assert (trio.totals()["Ana K"], trio.totals()["Ana"]) == (10, 0)
    newcomer = pick_up(phone, "Ana")
    for line in ("undo", "undo", "join Dee"):
        trio.ok(line)
    newcomer.page.reload()
    newcomer.sees("WHO ARE YOU?")


def test_an_open_keypad_says_what_has_happened(trio, phone, pick_up):
    trio.ok("score ben out")
    ana = pick_up(phone, "Ana", "Enter my hand", "I went out")
    ana.sees("cannot both go out")
    for line, notice in {
        "fix ben 20": "You can save it again",
        "redeal": "dealt again",
        "edit --rules shanghai": "The rules have changed",
        "end": "no longer part of it",
    }.items():
        trio.ok(line)
        ana.sees(notice)


def test_a_hand_is_taken_away_and_a_child_buys_until_none_are_left(table, serve, pick_up):
    table.ok("new Ana Ben Kid --rules shanghai")
    table.ok("score ben out")
    ana = pick_up(serve(), "Ana", "out: change Ben's deal 1")
    ana.sees("Saved: out")
    ana.does("Take it away")
    ana.taps("More", "Kid", "Buy", "Buy")
    expect(ana.button("Buy")).to_be_disabled()
    (deal,) = table.game()["deals"]
    assert (deal["scores"]["Ben"], deal["buys"]) == (None, {"Kid": 2})


def test_a_bonus_that_was_wrongly_given_is_taken_away_later(table, serve, pick_up):
    table.ok("new Ana Ben Cy --rules kalooki")
    table.deals((0, 20, 30))
    table.ok("adjust ana down-and-out")
    table.deals((5, 0, 10))
    ana = pick_up(serve(), "Ana", "More", "Ben", "Bonus or penalty")
    ana.sees("over-call")
    expect(ana.panel.get_by_text("Take away")).to_have_count(0)
    ana.taps("Back", "Sheet")
    ana.page.locator(".adjustment button").first.click()
    expect(ana.panel.get_by_label("In which deal")).to_have_value("1")
    ana.ticks("Given to Ana")
    ana.sees("deal 1: no longer")
    assert table.totals() == {"Ana": 5, "Ben": 40, "Cy": 70}
    ana.does("Save")
    assert table.totals() == {"Ana": 5, "Ben": 20, "Cy": 40}


def test_a_bonus_for_going_out_never_throws_tapped_cards_away(table, serve, pick_up):
    table.ok("new Ana Ben --rules gin")
    ana = pick_up(serve(), "Ana", "Enter my hand", "Bonus")
    ana.taps("gin: +20 knocking with every card matched", "K", "5")
    ana.sees("That bonus is for going out")
    expect(ana.button("Save")).to_have_count(0)
    ana.does("Drop the bonus", "Save")
    assert table.game()["deals"][0]["cards"] == {"Ana": ["K", "5"]}
    assert table.totals()["Ana"] == 0


def test_a_corrected_hand_says_how_to_take_its_bonus_away(table, serve, pick_up):
    table.ok("new Ana Ben --rules shanghai-10")
    ana = pick_up(serve(), "Ana", "Enter my hand", "Bonus")
    ana.keypad.get_by_text("one-turn:").click()
    ana.does("Save")
    ana.does("Change", "K", "5", "Save")
    ana.sees("still counts. To take it away, tap More")
    ana.taps("Change", "Bonus")
    ana.ticks("Given to Ana")
    ana.does("Save")
    assert table.totals()["Ana"] == table.json("count K 5")["points"]


def test_plain_points_have_sums_and_no_going_out(table, serve, pick_up):
    table.ok("new Ana Ben --rules points")
    ana = pick_up(serve(), "Ana", "Enter my hand")
    expect(ana.button("I went out")).to_have_count(0)
    ana.does("Minus", "4", "0", "Plus", "1", "5", "Save")
    assert table.totals()["Ana"] == -25


def test_a_knock_out_and_coming_back(table, serve, pick_up):
    table.ok("new Ana Ben Cy --rules pool-101")
    table.deals((80, 0, 20), (80, 0, 20))
    ana = pick_up(serve(), "Ana", "Come back")
    ana.sees("Ana is back in on 40")
    ana.does("Join")
    ana.sees("Enter my hand")
    assert table.totals()["Ana"] == 40


def test_a_screen_stays_at_its_table(trio, phone, pick_up):
    ana = pick_up(phone, "Ana")
    trio.ok("new Ana Ben Cy --rules hearts")
    late = pick_up(phone)
    late.page.locator("section", has_text="Hearts").get_by_role("button").click()
    late.taps("Ben")
    late.enters("7", "Save")
    ana.enters("K", "Save")
    assert (trio.totals()["Ben"], trio.json("sheet --game 1")["game"]["deal"]["waiting_for"]) == (
        7,
        ["Ben", "Cy"],
    )
    trio.ok("delete 2 --yes")
    late.sees("Contract Rummy")


def test_a_right_to_left_name_reorders_no_numbers(table, serve, pick_up):
    table.ok("new Ana שרה --rules shanghai")
    ana = pick_up(serve(), "Ana")
    ana.does("Enter שרה's hand", "7", "Save")
    ana.sees("\u2068שרה\u2069: 7 = 5")


def test_an_old_browser_is_told_so(phone, pick_up):
    pick_up(phone, before="delete window.HTMLDialogElement").sees("too old")
    expect(pick_up(phone).page.get_by_text("too old")).to_be_hidden()
