"""An evening of requests that are nearly right: each is a good one, with a part or two changed.

`python -m tests.phones.mangled SECONDS` is a longer run than the tests'.
"""

import random
import sys
import tempfile
import time
from collections import Counter
from ipaddress import ip_address
from itertools import count, takewhile
from pathlib import Path
from unittest.mock import patch
from urllib.parse import urlencode

from scorekeeper import load_rules
from scorekeeper.phones import panels
from scorekeeper.phones.errands import Errands
from scorekeeper.phones.server import Server
from scorekeeper.rulebook.loader import preset_names
from tests.phones.served import Client

LANGUAGES = ("en", "es", "tl")
WEIGHTS = {"hands": 30, "talk": 15, "games": 2, "end": 1, "leave": 1}  # so that games get somewhere
NUMBERS = [0, 1, 2, -1, 7, 99, 9999, 10**5, 2**31, 2**63, -(2**63) - 1, 10**400, 1.5, 1e308]
TEXTS = [
    *("", " ", "\0", "\n", "\ud800", "\u202e", "\u00a0", "\u0301", "²", "٣", "ß", "İ", "🂡"),
    *("{0}", "%s", "<b>", '"', "'", "=", ",", "/", "\\", "-", "x" * 41, "9" * 400, "K " * 200),
    *("all", "new", "0", "1.x", "Ana", "ana", "Di", "out", "no", "JK", "JK=5H", "12R", "777", "x2"),
    *("deal 0", "buy", "y", "menos", "ronda 2", "rey", "dos", "compra", "hindi", "alas", "si"),
]
VALUES = [None, True, False, [], {}, [[]], [None], {"Ana": 1}, *NUMBERS, *TEXTS]
LINES = [
    *("{0} went out, {1} two kings and a five", "{0} 35 missed", "{0} buy", "{0} no {2}", "k q 5"),
    *("{0} {2}", "{0} salió, {1} dos reyes y un cinco", "{0} compra", "si {0} dalawang alas"),
]


async def _in_this_process(_, job, *arguments):
    """It is quicker, and a fault is a 500 where it would be `no-answer`."""
    return job(*arguments)


class Evening:
    def __init__(self, store, seed):
        self.store, self.random, self.ids = store, random.Random(seed), map(str, count())
        self.answers = Counter()  # by route and status

    def run(self, requests):
        server = Server(self.store, None, ip_address("127.0.0.1"), 0, True)
        try:
            with patch.object(Errands, "run", _in_this_process):
                self.phone = Client(server.url)
                start = self.started() | {"id": "first"}
                self.game = self.phone.post("games", start).json["game"]
                for _ in range(requests):
                    self.send()
        finally:
            server.stop()
        return self.answers

    def send(self):
        headers = {"Accept-Language": self.random.choice(LANGUAGES)}
        bodies, queries = self.good_requests()
        weights = dict.fromkeys(queries, 2) | dict.fromkeys(bodies, 4) | WEIGHTS
        (route,) = self.random.choices(list(weights), list(weights.values()))
        fields, before = (bodies | queries)[route], self.store.read_bytes()
        for _ in range(self.random.choice([0, 1, 1, 1, 2, 3])):
            fields = self.changed(fields, donors=list(bodies.values()))
        if route in bodies:
            answer = self.phone.post(route, fields, **headers)
        else:
            query = urlencode(fields, doseq=True, errors="surrogatepass")
            method = "HEAD" if route == "events" else "GET"
            answer = self.phone.ask(method, f"{route}?{query}", None, headers)
        about = route, fields, headers, answer
        assert answer.status < 500, about
        if answer.status != 200 and route != "events":
            assert answer.json["error"].keys() == {"code", "message"}, about
        if answer.status != 200 or route not in bodies or fields.get("preview"):
            assert self.store.read_bytes() == before, about
        else:
            self.game = answer.json.get("game", self.game)
            assert self.phone.get(f"?game={self.game}", **headers).status == 200, about
        self.answers[route, answer.status] += 1

    def started(self):
        return {"players": ["Ana", "Ben", "Cy"], "rules": self.random.choice(preset_names())}

    def good_requests(self):
        """The bodies and the queries, by route."""
        pick, state = self.random.choice, self.phone.get(f"state?game={self.game}").json
        deals = [*state["versions"]] or ["1"]
        deal = pick([*deals, *deals[-1:] * 4])
        versions = state["versions"].get(deal) or {"Ana": ""}
        player, other = pick(list(versions)), pick(state["game"]["players"])
        bonus = pick([*load_rules(state["game"]["rules"]).bonuses] or ["gin"])
        cards = self.random.choices(["7C", "7D", "8C", "9C", "KH", "AS", "JK", "2"], k=pick([1, 7]))
        sender = {"id": next(self.ids), "by": other, "preview": False}
        game = sender | {"game": self.game, "step": state["step"]}
        seat = game | {"player": player, "deal": int(deal)}
        hand = seat | {"version": versions[player], "wary": pick([True, False])}
        held = pick([{"cards": cards}, {"points": 35}, {"points": 20, "made": True}, {"out": True}])
        amount = pick([{"points": -5}, {"bonus": bonus}, {"bonus": bonus, "retract": True}])
        line = pick(LINES).format(player, other, bonus)
        kind = pick(["check", "layoff", "swap", "solve"])
        bodies = dict.fromkeys(("undo", "redo", "redeal", "end"), game) | {
            "games": sender | pick([self.started(), {"again": self.game}]),
            "hands": hand | held | {"bonuses": pick([[], [], [bonus]])},
            "withdraw": hand,
            "buys": seat,
            "talk": game | {"deal": int(deal), "text": line, "versions": versions, "wary": True},
            "adjust": seat | amount | {"why": "a slip"},
            "join": game | {"player": pick(["Dee", other]), "after": player, "next_deal": False},
            "leave": seat | {"seat": "1"},
            "rename": seat | {"name": "Zoë"},
            "questions": seat | {"kind": kind, "cards": cards, "on": ["4C", "JK", "6C"]},
        }
        routes = ["", "tables", "state", "events", "export", *map("panels/{}".format, panels.NAMES)]
        query = {"game": self.game, "seat": "1", "player": player, "search": "gin"}
        return bodies, dict.fromkeys(self.random.sample(routes, 6), query)

    def changed(self, value, donors):
        pick = self.random.choice
        match value:
            case dict() if value:
                key, donor = pick(list(value)), pick(donors)
                borrowed = pick(list(donor))
                return pick(
                    [
                        {other: each for other, each in value.items() if other != key},
                        value | {borrowed: donor[borrowed]},
                        value | {key: pick(VALUES)},
                        *[value | {key: self.changed(value[key], donors)}] * 4,
                    ]
                )
            case list() if value:
                rest = [self.changed(value[0], donors), *value[1:]]
                return pick([value[1:], value * 2, value * 9, [*value, pick(TEXTS)], rest, rest])
            case str():
                cut, text = self.random.randint(0, len(value)), pick(TEXTS)
                spliced = value[:cut] + text + value[cut:]
                return pick([text, spliced, f"{value} {text}", value[:cut], value.upper()])
            case bool():
                return not value
            case int():
                return pick([value - 1, value + 1, pick(NUMBERS)])
        return pick([[pick(TEXTS)], pick(VALUES)])


if __name__ == "__main__":
    answers, end = Counter(), time.monotonic() + float(sys.argv[1])
    with tempfile.TemporaryDirectory() as folder:
        for seed in takewhile(lambda _: time.monotonic() < end, count()):
            answers += Evening(Path(folder, f"{seed}.json"), seed).run(200)
    print(f"{answers.total():,} requests:", *sorted(answers.items()), sep="\n")
