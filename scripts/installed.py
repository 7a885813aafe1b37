"""Tries an installed copy: every preset to its end, and a game from a phone in Spanish.

Run it with that copy's Python, in an empty folder outside the checkout.
"""

import json
import subprocess
import sysconfig
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener
from uuid import uuid4

import scorekeeper

PROGRAM = [Path(sysconfig.get_path("scripts"), "scorekeeper"), "--db", "games.json"]
PACKAGE = Path(scorekeeper.__file__).parent


def run(*words, lines=()):
    typed = "\n".join(lines)
    return subprocess.check_output([*PROGRAM, *words], input=typed, encoding="utf-8")


def play(preset):
    rules = scorekeeper.load_rules(preset)
    entry, end = rules.scheme.entry, rules.scheme.end
    hands = [f"{points if entry.points else ''}{' missed' * entry.outcome}" for points in (25, 30)]
    deals = len(rules.deals) if entry.outcome else end.length
    lines = ["out", *hands] * (deals or 1) + ["end"] * (not deals)
    run("play", "Ana", "Ben", "Cy", "--rules", preset, lines=lines)
    page = run("export", "--format", "html")
    assert "Ana wins" in page or "Cy wins" in page, preset


def play_from_a_phone(url):
    def ask(route, **body):
        data = json.dumps({"id": uuid4().hex, **body}).encode() if body else None
        headers = {"Accept-Language": "es-CL", "Content-Type": "application/json"}
        with build_opener(ProxyHandler({})).open(Request(url + route, data, headers)) as answer:
            return answer.read().decode()

    assert 'lang="es"' in ask("")
    uuid = json.loads(ask("games", players=["Ana", "Beto"], rules="carioca"))["game"]
    while (game := json.loads(ask(f"state?game={uuid}"))["game"])["deal"]:
        said = "Ana cerró y Beto tiene un rey y dos cincos"
        answer = json.loads(ask("talk", game=uuid, deal=game["deal"]["number"], text=said))
        assert "Ana cerró" in answer["message"], answer
    assert [each["total"] for each in game["standings"]] == [0, 20 * len(game["deals"])]
    assert "Gana Ana" in ask(f"export?game={uuid}")


assert "site-packages" in PACKAGE.parts and (PACKAGE / "py.typed").exists()
for file in PACKAGE.glob("rulebook/presets/*.toml"):
    play(file.stem)
serving = [*PROGRAM, "phones", "--json", "--host", "127.0.0.1", "--port", "0"]
with subprocess.Popen(serving, stdout=subprocess.PIPE) as server:
    try:
        play_from_a_phone(json.loads(server.stdout.readline())["url"])
    finally:
        server.terminate()
