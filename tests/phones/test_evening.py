"""The routes that run an evening: several tables, every action, and what the key opens."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from scorekeeper.phones.seats import short_names
from scorekeeper.phones.submissions import BY_ROUTE, MOST_TABLES
from tests.phones.test_terminal import open_with_phones


def start(phone, name, **fields):
    return phone.post("games", {"id": name, "players": ["Ana", "Ben"], **fields})


def ids(phone):
    return [each["id"] for each in phone.get("tables").json["tables"]]


def test_a_game_is_started_once_with_none_stored(table, serve):
    phone = serve()
    assert (phone.get("tables").json, phone.get().refusal) == ({"tables": []}, (404, "no-table"))
    assert b"Start a game" in phone.get("").body
    game = start(phone, "1", rules="gin").json["game"]
    assert start(phone, "1", rules="gin").json["game"] == game == table.game()["uuid"]
    assert start(phone, "1", rules="hearts").refusal == (409, "id-reused")
    assert phone.get(f"state?game={game}").json["game"] == table.game()
    assert (ids(phone), phone.stop()) == ([1], ("", ""))


def test_two_taps_on_rematch_start_one_game(trio, phone):
    again = {"again": trio.game()["uuid"]}
    phone.sends("end")
    rematch = phone.post("games", {"id": "a", **again}).json["game"]
    assert phone.post("games", {"id": "a", **again}).json["game"] == rematch
    assert phone.post("games", {"id": "b", **again}).refusal == (409, "changed-meanwhile")
    assert ids(phone) == [1, 2]


def test_a_phone_names_presets_and_saved_rules_and_never_a_file(table, serve):
    Path("ours.toml").write_text('extends = "standard"')
    Path("Gran").write_text('extends = "hearts"')
    table.ok("house Gran --from shanghai")
    phone = serve()
    for path in ("ours.toml", str(Path("ours.toml").resolve()), "nothing.toml"):
        assert start(phone, "1", rules=path).refusal == (400, "unknown-rules")
    assert start(phone, "1", rules="Gran").status == 200
    assert table.game()["deal"]["contract"] == "2 sets"


def test_the_key_opens_the_evenings_games_even_after_a_restart(table, serve):
    uuids = [table.json(f"new Ana Ben --title {n}")["game"]["uuid"] for n in "abc"]
    phone = serve("--port 0 --game 2")
    start(phone, "1")
    table.ok("new Dee Eve")
    table.ok("result Ana=10 Ben=20")
    table.ok("resume 1")
    assert ids(phone) == [2, 3, 4, 5]
    for route in ("state", "events", "export", "panels/share"):
        assert phone.get(f"{route}?game={uuids[0]}").refusal == (404, "no-table")
    assert phone.sends("end", game=uuids[0], step="new").refusal == (409, "wrong-game")
    assert phone.post("games", {"id": "2", "again": uuids[0]}).refusal == (409, "wrong-game")
    table.ok("resume 5")
    phone.stop()
    again = serve()
    assert ids(again) == [2, 3, 4, 5]
    again.stop()
    assert ids(serve("--port 0 --new-key")) == [5]


def test_only_so_many_games_are_started(table, serve):
    phone = serve()
    assert {start(phone, str(n), rules="points").status for n in range(MOST_TABLES)} == {200}
    assert start(phone, "more").refusal == (429, "too-many-games")


def test_every_action_has_a_dry_run_is_safe_to_repeat_and_knows_if_it_is_late(trio, phone):
    trio.deals((0, 20, 30))
    for number, (route, fields) in enumerate(
        [
            ("adjust", {"deal": 1, "player": "Ben", "points": -5}),
            ("join", {"player": "Dee", "after": "Ana"}),
            ("rename", {"player": "Dee", "name": "Di"}),
            ("talk", {"deal": 2, "text": "ben has two kings and ana went out"}),
            ("withdraw", {"deal": 2, "player": "Ben"}),
            ("redeal", {}),
            ("leave", {"player": "Cy"}),
            ("end", {}),
            ("undo", {}),
            ("redo", {}),
        ]
    ):
        state, before = phone.get().json, trio.contents()
        seen = {"step": state["step"], "version": state["versions"].get("2", {}).get("Ben")}
        request = {"id": str(number), **seen, **fields}
        rehearsed = phone.sends(route, **request, preview=True)
        assert phone.sends(route, **request | {"step": "old"}).refusal == (409, "changed-meanwhile")
        assert trio.contents() == before
        assert (phone.sends(route, **request).json, rehearsed.status) == (rehearsed.json, 200)
        after = trio.contents()
        assert (phone.sends(route, **request).status, trio.contents()) == (200, after), route
        assert after != before
    assert trio.totals() == {"Ana": 0, "Ben": 15, "Di": 30, "Cy": 30}


def test_any_deal_is_corrected_unless_the_phones_have_only_hands(trio, serve):
    trio.deals((0, 20, 30), (0, 20, 30), (0, 20, 30))
    (phone := serve()).enters("Ben", 1, points=25)
    phone.stop()
    phone = serve("--port 0 --hands-only")
    assert phone.post("hands", phone.draft("Ben", 1, points=5)).refusal == (409, "wrong-deal")
    phone.enters("Ben", 3, points=25)
    for route in [*BY_ROUTE.keys() - {"hands", "buys"}, "questions"]:
        assert phone.sends(route).refusal == (403, "hands-only")
    for route in ("export", "panels/start", "panels/league"):
        assert phone.get(route).refusal == (403, "hands-only")
    assert trio.totals()["Ben"] == 70
    trio.ok("new Dee Eve")
    assert (ids(phone), b"Undo" in phone.get("").body) == ([1], False)


def test_a_hand_that_is_taken_away_takes_its_bonus_with_it(table, serve):
    table.ok("new Ana Ben --rules gin")
    phone = serve()
    phone.enters("Ana", out=True, bonuses=["gin"])
    assert table.totals()["Ana"] == 20
    assert "taken away" in phone.post("withdraw", phone.draft("Ana")).json["message"]
    assert (table.totals()["Ana"], table.game()["deal"]["waiting_for"]) == (0, ["Ana", "Ben"])
    assert phone.post("withdraw", phone.draft("Ana")).refusal == (400, "nothing-to-fix")


def test_several_hands_are_announced_together_and_hints_are_for_the_preview(trio, phone):
    line = {"deal": 1, "text": "ana went out, ben 45", "by": "Cy"}
    assert "for cards" in phone.sends("talk", **line, preview=True).json["message"]
    assert "for cards" not in phone.sends("talk", **line).json["message"]
    assert b"total 0. Ben: 45 points, total 45. (from Cy" in phone.get("").body


def test_a_bonus_is_taken_away_once(table, serve):
    table.ok("new Ana Ben --rules liverpool")
    for _ in range(2):
        table.ok("adjust ben perfect-cut")
    phone, taking = serve(), {"retract": True, "bonus": "perfect-cut", "step": None}
    assert phone.sends("adjust", player="Ana", **taking).refusal == (400, "nothing-to-fix")
    assert phone.sends("adjust", player="Ben", retract=True, points=5).refusal[1] == "unreadable"
    for _ in range(2):
        assert phone.sends("adjust", id="1", player="Ben", **taking).status == 200
    assert table.totals() == {"Ana": 0, "Ben": -50}


def test_the_referee_answers_each_phone_and_saves_nothing(trio, phone):
    def ask(cards):
        return phone.sends("questions", kind="check", cards=cards.split())

    before = trio.contents()
    with ThreadPoolExecutor(3) as pool:
        yes, no, bad = pool.map(ask, ["7 7 7 K K K", "7 7 7 K K 2", "zz"])
    assert (yes.json["valid"], no.json["valid"], bad.refusal) == (
        True,
        False,
        (400, "unknown-card"),
    )
    assert trio.contents() == before


def test_a_broken_record_is_told(trio, phone):
    for worst in (30, 35, 40, 45, 50, 200):
        trio.ok("new --again")
        trio.deals(*[(0, 20, worst)] * 7)
    told = phone.get(f"panels/records?game={trio.game()['uuid']}").json["html"]
    assert "worst hand, 200 points (Cy)" in told


@pytest.mark.parametrize("line", ["phones", "play --phones"])
def test_the_laptop_tells_what_is_done_at_another_table(trio, line):
    screen, phone = open_with_phones(line, rows=50)
    game = start(phone, "1", by="Ben").json["game"]
    screen.sees("Game 2 has started: Ana and Ben (from Ben's phone).")
    phone.post("join", {"id": "2", "game": game, "player": "Cy", "by": "Ana"})
    screen.sees("Cy joins from deal 1 (from Ana's phone).")


def test_the_code_stays_on_the_laptops_screen(trio):
    screen, phone = open_with_phones("phones")
    for points in range(20, 50, 5):
        for name in ("Ana", "Ben", "Cy"):
            phone.enters(name, points=points)
    screen.sees("Cy: 45 points", phone.url, "Phones: none open")


@pytest.mark.parametrize(
    ("names", "short"),
    [
        ("Ana|Christopher Robin Milne", "Ana|Christopher"),
        ("Ana|Ana Maria Gutierrez", "Ana|Ana Gutierr…"),
        ("Bartholomew Smythe A|Bartholomew Smythe B", "Bartholomew A|Bartholomew B"),
        ("Bartholomew Lee-Smythe|Bartholomew Lee-Jones", "Bartho… Smythe|Barthol… Jones"),
        ("Bartholomew A Smythe|Bartholomew B Smythe", "Barth…A Smythe|Barth…B Smythe"),
        ("Player A of the long name|Player B of the long name",) * 2,
    ],
)
def test_short_names_differ(names, short):
    assert short_names(names.split("|")) == short.split("|")
