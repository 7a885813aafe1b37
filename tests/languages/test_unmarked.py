"""A whole evening in a made-up language, where any English that is left was never marked."""

import html
import json
import re
from gettext import NullTranslations
from itertools import product

import pytest

from scorekeeper import language, load_rules
from scorekeeper.cli.play.turn import WORDS
from scorekeeper.cli.registry import COMMANDS
from scorekeeper.phones import addresses, errands, panels
from scorekeeper.phones.server import Server
from scorekeeper.rummy import vocabulary
from tests.phones.served import Client

CODE = "zz"
_WIDE = {code: code + 0xFEE0 for code in (*range(65, 91), *range(97, 123))}
_TYPED = (vocabulary.CARDS, vocabulary.TALK, vocabulary.OTHERS, vocabulary.DATES, vocabulary.TRAPS)
# Users' own words, cards, and what is to be typed as it stands.
_NO_PROSE = r"""`[^`]*`|"[^"\n]*"|--[\w-]+|https?://\S+|\S+\.(?:html|txt)|scorekeeper [^\n]*"""
_NAMES = {"Ana", "Ben", "Cy", "Di", "Dee", "JK", "Joker", "Scorekeeper", "scorekeeper", "WhatsApp"}


class Pseudo(NullTranslations):
    """It knows just the messages that a real catalogue has, and writes them in wide letters."""

    def __init__(self):
        super().__init__()
        keys = language.catalogue("es")._catalog
        self._known = {key if isinstance(key, str) else key[0] for key in keys} - set(_TYPED)

    def _wide(self, key, text):
        if key not in self._known:
            return text
        parts = re.split(r"(\{\w*\}|`[^`]*`)", text)
        return "".join(part if n % 2 else part.translate(_WIDE) for n, part in enumerate(parts))

    def gettext(self, message):
        return self._wide(message, message)

    def ngettext(self, one, many, n):
        return self._wide(one, one if n == 1 else many)

    def pgettext(self, context, message):
        return self._wide(f"{context}\x04{message}", message)


@pytest.fixture(autouse=True)
def pseudo(monkeypatch):
    made_up, real, codes = Pseudo(), language.catalogue, [*language.codes(), CODE]
    monkeypatch.setattr(language, "catalogue", lambda code: made_up if code == CODE else real(code))
    monkeypatch.setattr(language, "codes", lambda: codes)


def english(texts, also=()):
    """The lines that have any."""
    allowed = {*_NAMES, *also}
    source = re.compile(f"{'Source'.translate(_WIDE)}: .*")  # a title, as it was published
    return sorted(
        {
            line.strip()
            for text in texts
            for line in source.sub("", text).splitlines()
            if set(re.findall(r"\b[A-Za-z]{2,}\b", re.sub(_NO_PROSE, "", line))) - allowed
        }
    )


def read(page):
    """What is shown or spoken, and the prose that is there for the scripts."""
    said = re.findall(r'(?:aria-label|placeholder|alt|title)="([^"]*)"', page)
    for data in map(json.loads, re.findall(r'(?s)<script type="application/json".*?>(.*?)<', page)):
        said += prose_in(data, everything="away" in data)
    page = re.sub(r'(?s)<(script|style)\b.*?</\1>|<p id="languages">.*?</p>', "", page)
    return html.unescape("\n".join([*said, re.sub(r"<[^>]*>", "\n", page)]))


def prose_in(data, everything=False):
    if isinstance(data, str):
        return [re.sub(r"\{\w+\}", "", data)] if everything else []
    keys = ("told", "text", "effect", "about", "message", "warnings", "reasons", "notes")
    pairs = data.items() if isinstance(data, dict) else []
    pairs = [(None, each) for each in data] if isinstance(data, list) else pairs
    return [text for key, each in pairs for text in prose_in(each, everything or key in keys)]


# The rules, the players, and the lines of a deal, which is repeated until the game is over.
GAMES = {
    "contract": ("Ana Ben Cy", ["Ben buy", "Ben k q 5", "Ana out, Cy 35"]),
    "ten-phases": ("Ana Ben Cy", ["Ana out", "Ben 35 down, Cy 50 missed"]),
    "gin": ("Ana Ben", ["Ana gin, Ben 40"]),
    "pool-101": ("Ana Ben Cy", ["Ana out, Ben 60", "Cy 30"]),
    "points": ("Ana Ben", ["Ana 5, Ben -3"]),
}
each_game = pytest.mark.parametrize("rules", GAMES)
MID_GAME = """
    sheet; standings; contract; contract --all; rules; log; games; count k q 5; count zz;
    meld 5h 6h 7h; meld 5h 5h 9c; check 777 / 888; check 5d 5d 5h / 8 8 9;
    layoff 8h --on "5h 6h 7h";
    layoff 2c --on "5h 6h 7h"; swap 6h --on "5h jk 7h"; solve 9c 9d 9s 4h 6h 7h kd;
    solve 9c 9d 9s 4h 4c 4d kd; score Di 5; score Ana 99999999; fix Ben 7 --deal 1; undo; redo;
    undo; adjust Ben 10; buy Ben; redeal; join Di; rename Di Dee; leave Dee; undo; undo; undo;
    fix Ben 5 --deal 99; join Ana; export --format txt
"""
AFTERWARDS = """
    sheet; standings; log; games; score Ana 5; stats; stats Ana; stats --records;
    settle --per-game 1; settle --per-point 1; export --format txt; export --all --format txt;
    new --again; delete 2 --yes
"""
PAGES = (
    "export --format html",
    "export --all --format html",
    "stats --format html",
    "export --blank --format html",
)


def words_to_type(rules):
    """Rules and bonuses keep their names, and examples have players'."""
    return re.findall(r"\w+", " ".join([rules, *load_rules(rules).bonuses, "ana ben boxed"]))


def lines_of(script):
    return [line.strip() for line in script.split(";")]


@each_game
def test_commands_and_exports(table, rules):
    def run(line):
        return "\n".join(table.run(f"{line} --lang {CODE}")[1:])

    players, deal = GAMES[rules]
    deal = [f"score '{line}'" for line in deal]
    said = list(map(run, [f"new {players} --rules {rules}", *deal, *lines_of(MID_GAME)]))
    for _ in range(10):
        said += map(run, deal * (table.game()["status"] == "playing"))
    said.append(run("end"))
    assert len(table.game()["deals"]) > 1 and table.game()["winners"]
    said += [read(table.ok(f"{line} --lang {CODE}")) for line in PAGES]
    said += map(run, lines_of(AFTERWARDS))
    assert english(said, words_to_type(rules)) == []


@each_game
def test_the_prompt(table, rules):
    players, deal = GAMES[rules]
    said = [table.run(f"play --rules {rules} --lang {CODE}", f"{players}\n\n")]
    for line in [*deal, "help", "?", "sheet", "zzz", "undo", "redo", *deal * 10, "end", "quit"]:
        said.append(table.run(f"play --lang {CODE}", f"{line}\n"))
    assert table.game("sheet --game 1")["winners"]
    texts = [text for outcome in said for text in outcome[1:]]
    assert english(texts, [*words_to_type(rules), *COMMANDS, *WORDS, "Enter"]) == []


QUESTIONS = list(
    product(
        ("check", "solve", "layoff", "swap"),
        ("9C 9D 9S 4H 4C 4D KD", "9C 9D 9S 4H 6H", "6H"),
    )
)


async def in_this_process(_, job, *arguments):
    """No other has the made-up language."""
    return job(*arguments)


@each_game
def test_the_phones(table, store, rules, monkeypatch):
    def hear(answer):
        is_json = "json" in answer.headers["content-type"]
        data = answer.json if is_json else {"html": answer.body.decode()}
        said.extend([*prose_in(data), read(data.get("html", ""))])
        return data

    def get(route):
        return hear(phone.ask("GET", route, None, headers))

    def post(route, **fields):
        state = phone.get(f"state?game={game}").json
        where = {"game": game, "step": state["step"], "deal": max(map(int, state["versions"]))}
        fields |= {"versions": state["versions"][str(where["deal"])], "by": "Ana"}
        hear(phone.post(route, {"id": str(len(said)), **where, **fields}, **headers))

    def look_round():
        opened = [f"panels/{name}?{seat}" for name in panels.NAMES for seat in ("", "seat=1&")]
        for route in ("?", "export?", "nowhere?", *opened):
            get(f"{route}game={game}")
        get("?game=all")

    monkeypatch.setattr(errands.Errands, "run", in_this_process)
    (players, deal), said, headers = GAMES[rules], [], {"Accept-Language": CODE}
    with language.speaking(CODE):
        server = Server(store, None, addresses.choose("127.0.0.1", [])[0], 0, True)
    try:
        phone = Client(server.url)
        get("")
        start = {"id": "start", "players": players.split(), "rules": rules}
        game = hear(phone.post("games", start, **headers))["game"]
        for line in [*deal, "zzz", deal[0]]:
            post("talk", text=line)
        look_round()
        for kind, cards in QUESTIONS:
            post("questions", kind=kind, cards=cards.split(), on=["5H", "JK", "7H"])
        for route in ("adjust", "withdraw", "hands", "buys", "leave"):
            post(route, player="Di", points=5, version="old")
            post(route, player="Ben", points=5, version="old", preview=True)
        for route in ("join", "rename", "undo", "undo", "redo", "undo", "redeal"):
            post(route, player="Di", name="Dee")
            get(f"?game={game}")
        for line in deal * 10:
            post("talk", text=line)
            get(f"?game={game}")
        post("end")
        look_round()
    finally:
        server.stop()
    while not server.room.warnings.empty():
        said.append(server.room.warnings.get().message)
    assert table.game("sheet --game 1")["winners"]
    assert english(said, [*words_to_type(rules), "solve", "join"]) == []
