"""Each phone has its own language, and so has the laptop."""

import html
import re

import pytest
from playwright.sync_api import expect
from starlette.requests import HTTPConnection

from scorekeeper import language
from scorekeeper.phones import addresses, view
from scorekeeper.phones.languages import asked_for
from scorekeeper.phones.server import Server
from tests.phones.served import Client

SPANISH, TAGALOG = {"Accept-Language": "es-CL,en;q=0.5"}, {"Accept-Language": "fil-PH"}


@pytest.mark.parametrize(
    ("header", "cookie", "code"),
    [
        ("", "", "en"),
        ("de, fil;q=0.8, en;q=0.7", "", "tl"),
        ("en;q=0.2,ES-419 ; Q=0.9", "", "es"),
        ("en-US,es", "", "en"),
        ("es;q=0, *", "", "en"),
        ("es;q=nan,;;,tl;q=0.1", "", "tl"),
        ("es", "scorekeeper-lang=tl", "tl"),
        ("es", "scorekeeper-lang=klingon", "es"),
    ],
)
def test_which_language(header, cookie, code):
    headers = [(b"accept-language", header.encode()), (b"cookie", cookie.encode())]
    assert asked_for(HTTPConnection({"type": "http", "headers": headers})) == code


def test_prose_is_the_senders_and_data_is_english(phone):
    ben = phone.draft("Ben", cards=["7C", "AS"])
    assert phone.post("hands", ben, **SPANISH).json["message"].startswith("Ben: 7♣ A♠")
    refused = phone.post("hands", phone.draft("Ben", points=5) | {"player": "Di"}, **TAGALOG)
    assert refused.json["error"]["message"].startswith('Walang manlalarong "Di"')
    assert phone.get(**SPANISH).json == phone.get().json
    asked = {
        "game": ben["game"],
        "kind": "layoff",
        "cards": ["KC"],
        "on": ["7C", "8C", "9C", "10C"],
    }
    assert "No se puede" in phone.post("questions", asked, **SPANISH).json["reasons"][0]
    assert "cannot" in phone.post("questions", asked).json["reasons"][0]


@pytest.mark.parametrize("code", language.codes())
@pytest.mark.parametrize("rules", ["contract", "ten-phases", "frustration", "points"])
def test_the_text_field_reads_its_own_example(table, serve, rules, code):
    table.ok(f"new Ana Ben Cy --rules {rules}")
    phone, headers = serve(), {"Accept-Language": code}
    game = table.game()["uuid"]
    panel = phone.get(f"panels/talk?game={game}", **headers).json["html"]
    line = {
        "id": "1",
        "game": game,
        "deal": 1,
        "text": html.unescape(re.search("“(.*)”", panel)[1]),
    }
    assert phone.post("talk", line, **headers).status == 200
    deal = table.game()["deals"][0]
    expected = {"contract": 25, "ten-phases": 35, "frustration": 0, "points": -10}[rules]
    assert (deal["scores"]["Ben"], deal.get("made", {}).get("Ben", False)) == (expected, False)


def test_only_boards_in_use_are_drawn_and_the_laptop_keeps_its_language(trio, store, monkeypatch):
    drawn, board = [], view.board
    monkeypatch.setattr(view, "board", lambda *a: drawn.append(language.written.get()) or board(*a))
    with language.speaking("tl"):
        server = Server(store, None, addresses.choose("127.0.0.1", [])[0], 0, True)
    try:
        phone = Client(server.url)
        hand = phone.draft("Ben", cards=["KH"] * 5)
        (warning, *_) = phone.post("hands", hand, **SPANISH).json["warnings"]
        for _ in range(2):
            assert b'<html lang="es">' in phone.get("", **SPANISH).body
    finally:
        server.stop()
    assert drawn == ["es"]
    assert warning == "Ben: hay 5 de K♥, y la baraja trae 1."
    assert "1 lang ang nasa deck" in server.room.warnings.get().message


def test_the_first_load_is_small_in_every_language(table, serve):
    names = [f"Player{letter}" for letter in "ABCDEFGHIJKL"]
    table.ok(["new", *names, "--rules", "progressive-15"])
    table.deals(*[(0, *range(20, 31))] * 14)
    phone = serve()
    files = ["sheet.css", *(p.name for p in view.PAGE.iterdir() if p.suffix in (".css", ".js"))]
    rest = sum(len(phone.get(name).body) for name in files)
    for code in language.codes():
        assert rest + len(phone.get("", **{"Accept-Language": code}).body) < 120_000, code


def test_three_languages_at_one_table(phone, pick_up):
    ana, ben = pick_up(phone, "Ana", locale="es-MX"), pick_up(phone, "Ben", locale="fil-PH")
    cy = pick_up(phone, "Cy")
    ana.taps("Anotar mi mano", "K")
    ana.sees("1 carta · 10 puntos")
    ana.taps("5")
    ana.sees("2 cartas · 15 puntos")
    ana.does("Guardar")
    ben.sees("(mula sa phone ni Ana)", "Hinihintay: Ben at Cy.")
    cy.sees("Waiting for Ben and Cy.")
    ben.does("Ilista ang hawak ko", "Ubos ako")
    ana.sees("Ben cerró")
    cy.taps("Español")
    cy.sees("Anotar mi mano")
    cy.page.reload()
    expect(cy.page.locator("html")).to_have_attribute("lang", "es")
    cy.taps("Más", "Dictar o escribir")
    cy.types("Manos de la ronda 1", "un rey y dos cincos")
    cy.does("Guardar")
    ben.sees("Deal 2 sa 7")
    assert [each["total"] for each in phone.get().json["game"]["standings"]] == [0, 15, 20]
    for each in (ana, ben, cy):
        assert (each.fits(), each.violations()) == (True, [])
