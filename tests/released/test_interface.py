"""What programs written against a release rely on. Add to these lists; never take from them."""

import inspect
import json
import os
from pathlib import Path

import pytest
from filelock import FileLock

import scorekeeper
from scorekeeper.store import disk
from tests.phones.served import Served
from tests.released import evening
from tests.table import TESTS, Table, installed

HERE = Path(__file__).parent


def rows(name, separator=None):
    lines = (HERE / name).read_text(encoding="utf-8").splitlines()
    return [line.split(separator) for line in lines if not line.startswith("#")]


@pytest.mark.parametrize("row", rows("commands.txt"), ids=lambda row: row[0])
def test_a_command_keeps_its_options(table, row):
    command, *options = row
    # An unknown option, or one with the wrong number of values, is refused before the help.
    for option in options:
        typed = f"{option}1" if option.endswith("=") else option
        assert f"scorekeeper {command}" in table.ok([command, typed, "--help"]), option


def test_the_program_keeps_its_own_options_and_variables(table, tmp_path, monkeypatch):
    shown = table.ok("-h")
    assert all(o in shown for o in ("--db", "--version", "--install-comp", "--show-comp", "--help"))
    assert "--lang" in shown
    monkeypatch.setenv("SCOREKEEPER_DB", str(tmp_path / "named.json"))
    monkeypatch.setenv("SCOREKEEPER_RULES", "king")
    assert json.loads(installed("--json new Ana Ben").out)["game"]["rules"] == "king"
    assert (tmp_path / "named.json").exists()
    monkeypatch.setenv("SCOREKEEPER_LANG", "es")
    assert table.json("count rey")["points"] == table.json("count hari --lang tl")["points"] == 10


def test_presets_and_formats_keep_their_names(trio):
    presets = "contract carioca carioca-chile continental king liverpool may-i progressive"
    later = "frustration kalooki telefunken ten-phases three-thirteen"
    later += """ basic-rummy canasta chinchon colour-eights crazy-eights five-suits gin golf
        hand-and-foot hearts kaluki-150 oklahoma-gin points points-high pool-101 pool-201 rummy-500
        ten-phases-boxed ten-thousand tile-rummy train-dominoes twelve-card-golf yaniv"""
    for name in f"{presets} progressive-15 shanghai shanghai-10 standard zioncheck {later}".split():
        assert scorekeeper.load_rules(name).name == name
    for form in ("csv", "json", "md", "html", "xlsx", "txt"):
        trio.ok(f"export scores.{form}")
        trio.ok(f"export {form}.out --format {form}")
    for form in ("csv", "md", "txt", "html"):
        trio.ok(f"stats --format {form}")


@pytest.mark.parametrize("version", evening.LINES)
def test_every_json_key_keeps_its_place_and_type(table, version):
    released = json.loads((HERE / f"json_keys-{version}.json").read_bytes())
    assert list(released) == evening.LINES[version]
    for line, outcome in evening.replies(table, version):
        code, keys = released[line]
        missing = set(keys.split()) - set(evening.shapes(json.loads(outcome.out)))
        assert (outcome.code, missing) == (code, set()), line


def rewrite(table, old, new):
    table.store.write_bytes(table.contents().replace(old, new))


def folder_for_a_lock(table):
    lock = Path(f"{table.store}.lock")
    lock.unlink(missing_ok=True)  # Windows keeps none between saves
    lock.mkdir()


FILES = {
    "bad.toml": b"colour = 1",
    "binary.csv": b"\x00\x01\x02\xff",
    "cell.csv": b"Deal,Al,Bo\n1,0,5\n2,what,0\n3,5,0\n",
    "empty.csv": b"",
    "huge.csv": b"1,2\n" * 2_000_000,
    "newer.json": b'{"scorekeeper_export": 99, "games": []}',
    "old.xls": b"\xd0\xcf\x11\xe0",
    "other.json": b'{"name": 1}',
    "running.csv": b"Deal,Al,Bo\n1,0,5\n2,10,5\n3,10,25\n",
    "two-games.csv": b"Deal,A,B,C,E\n1,0,10,20,0\n2,15,0,0,25\n3,0,5,30,0\n",
    "stacked.csv": b"Deal,Al,Bo\n1,0,5\n2,10,0\nTotal,10,5\n,0,25\n",
}
TROUBLE = {
    "DAMAGE": lambda table: table.store.write_bytes(b"{"),
    "DAMAGE-ALL": lambda table: [p.write_bytes(b"{") for p in table.store.parent.iterdir()],
    "DAMAGE-GAME": lambda table: rewrite(table, b'"players"', b'"people"'),
    "NEWER": lambda table: rewrite(table, b'"format":', b'"format":9'),
    "FOLDER": lambda table: (table.store.unlink(), table.store.mkdir()),
    "NO-LOCK": folder_for_a_lock,
}


@pytest.mark.parametrize("row", rows("errors.tsv", "\t"), ids=lambda row: row[0])
def test_an_error_keeps_its_code_and_exit_code(trio, row):
    code, exit_code, *before, line = row
    for name in FILES.keys() & line.split():
        Path(name).write_bytes(FILES[name])
    for step in before:
        TROUBLE[step](trio) if step in TROUBLE else trio.ok(step)
    error = trio.json(line, int(exit_code))["error"]
    assert (error["code"], bool(error["message"])) == (code, True)


def test_a_locked_store_keeps_its_code(trio, monkeypatch):
    monkeypatch.setattr(disk, "LOCK_TIMEOUT", 0.01)
    with FileLock(f"{trio.store}.lock"):
        trio.refused("score ben 20", "store-locked", code=3)


def test_the_league_keeps_its_columns(finished):
    header = finished.ok("stats --format csv").splitlines()[0]
    assert header == "\ufeffPlayer,Games,Wins,Win %,Average,Best,Out"


def test_the_phones_keep_their_routes(trio):
    phone = Served()
    try:
        assert phone.get("").status == 200
        assert {"game", "versions"} <= phone.get("state").json.keys() & phone.events().next().keys()
        buy = {key: value for key, value in phone.draft("Ben").items() if key != "version"}
        assert phone.post("buys", buy).refusal == (400, "no-buys")
        stale = phone.draft("Ben", points=5)
        for player, hand in {"Ana": {"out": True}, "Ben": {"cards": ["K"]}}.items():
            assert {"message", "warnings"} <= phone.enters(player, by="Cy", **hand).keys()
        refusal = phone.post("hands", stale)
        assert (refusal.refusal, "version" in refusal.json) == ((409, "changed-meanwhile"), True)
    finally:
        phone.stop()


def test_the_routes_of_a_whole_evening_keep_their_fields(trio):
    phone = Served()
    try:
        started = phone.post("games", {"id": "a", "players": ["Ana", "Ben"], "rules": "gin"}).json
        game = started["game"]

        def state():
            return phone.get(f"state?game={game}").json

        def sends(route, **fields):
            body = {"id": os.urandom(8).hex(), "game": game, "step": state()["step"], **fields}
            answer = phone.post(route, body)
            assert {"message", "warnings", "game"} <= answer.json.keys(), (route, answer)

        def hand_of(player):
            return {"deal": 1, "player": player, "version": state()["versions"]["1"][player]}

        sends("hands", **hand_of("Ana"), points=5, preview=True)
        sends("hands", **hand_of("Ana"), out=True, bonuses=["gin"], by="Ben")
        sends("withdraw", **hand_of("Ana"))
        sends("talk", deal=1, text="kq9", by="Ben")
        sends("redeal")
        sends("talk", deal=1, text="ana 9 ben 4")
        sends("adjust", deal=1, player="Ben", bonus="undercut")
        sends("adjust", deal=1, player="Ben", bonus="undercut")
        sends("adjust", deal=1, player="Ben", bonus="undercut", retract=True)
        sends("adjust", deal=1, player="Ana", points=3, why="tea")
        sends("join", player="Cy", after="Ana", next_deal=True)
        sends("leave", player="Cy")
        sends("rename", player="Ben", name="Bo")
        for route in ("undo", "redo", "end"):
            sends(route)
        totals = {each["player"]: each["total"] for each in state()["game"]["standings"]}
        assert (totals["Ana"], totals["Bo"]) == (3, 15)
        run = ["3H", "4H", "5H"]
        for kind in ("check", "solve", "layoff"):
            cards = {"cards": ["6H"], "on": run} if kind == "layoff" else {"cards": run}
            answer = phone.post("questions", {"game": game, "kind": kind, **cards})
            assert answer.json.get("valid"), answer
        rematch = phone.post("games", {"id": "b", "again": game}).json["game"]
        assert {game, rematch} <= {each["uuid"] for each in phone.get("tables").json["tables"]}
        assert b"Bo" in phone.get(f"export?game={game}").body
        assert phone.get("state?game=none").refusal == (404, "no-table")
        assert phone.post("end", {"id": "c", "game": rematch, "step": "old"}).status == 409
    finally:
        phone.stop()


def test_play_keeps_its_exit_codes(store):
    assert Table(store).run("play Ana Ben", stdin="0\n20\nmeld 34h\n").code == 0
    assert Table(store).run("play", stdin="zz\n").code == 2


def test_the_manual_lists_every_error_code():
    page = (TESTS.parent / "docs" / "scripting.md").read_text(encoding="utf-8")
    codes = [row[0] for row in rows("errors.tsv", "\t")]
    assert [code for code in [*codes, "store-locked"] if f"`{code}`" not in page] == []


FUNCTIONS = {
    "load_rules": {"name": "contract"},
    "count": {"cards": None, "rules": "contract", "deal": 1},
    "meld": {"cards": None, "rules": "contract", "deal": 1},
    "check": {"melds": None, "rules": "contract", "deal": 1},
    "layoff": {"cards": None, "on": None, "rules": "contract", "deal": 1},
    "swap": {"card": None, "on": None, "rules": "contract", "deal": 1},
    "solve": {"cards": None, "rules": "contract", "deal": 1},
}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_keeps_its_arguments(name):
    parameters = list(inspect.signature(getattr(scorekeeper, name)).parameters.values())
    released, added = parameters[: len(FUNCTIONS[name])], parameters[len(FUNCTIONS[name]) :]
    assert [(p.name, None if p.default is p.empty else p.default, p.kind) for p in released] == [
        (*pair, inspect.Parameter.POSITIONAL_OR_KEYWORD) for pair in FUNCTIONS[name].items()
    ]
    assert all(parameter.default is not parameter.empty for parameter in added)


def test_the_classes_keep_their_attributes():
    classes = {"Card", "InputError", "Meld", "Rules", "ScorekeeperError", "Solution", "Verdict"}
    assert classes | FUNCTIONS.keys() <= set(scorekeeper.__all__)
    rules = scorekeeper.load_rules("standard")
    answer = scorekeeper.solve("7c 7d w 3456h kd", rules, 2)
    meld, card = answer.melds[0], answer.melds[0].cards[2]
    kinds = [scorekeeper.Rules, scorekeeper.Solution, scorekeeper.Meld, scorekeeper.Card]
    assert all(map(isinstance, [rules, answer, meld, card], kinds))
    assert (rules.name, rules.title) == ("standard", "Standard Contract Rummy")
    assert (answer.valid, answer.reasons, answer.notes, bool(answer)) == (True, (), (), True)
    assert (answer.points, answer.short, answer.needs, answer.nearest) == (10, 0, (), ())
    assert (meld.kind, card.rank, card.suit, card.stands_for.rank) == ("set", 0, "", 7)
    assert (str(card), str(answer.left[0])) == ("JK=7H", "KD")
    assert issubclass(scorekeeper.Solution, scorekeeper.Verdict)
    with pytest.raises(scorekeeper.InputError) as raised:
        scorekeeper.count("zz")
    assert isinstance(raised.value, scorekeeper.ScorekeeperError)
    assert (raised.value.code, raised.value.message) == ("unknown-card", str(raised.value))
