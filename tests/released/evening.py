"""For each version, an evening that makes every command print every JSON key that it added."""

from tests.table import TESTS

SHEET = TESTS / "cases" / "sheets" / "clean.csv"
FILES = {
    "SHEET": SHEET,
    "NOTED": SHEET.with_name("cell-paren-a.csv"),
    **{n.upper(): TESTS / "formats" / "2" / f"{n}.toml" for n in ("house", "ladder")},
    "SUNDAY": TESTS / "formats" / "3" / "house.toml",
}
_FIRST = [
    "--version",
    "",
    "new Ana Ben Cy --rules liverpool --title Friday --date 2026-01-02",
    "buy ben",
    "redeal",
    "buy cy",
    "score ana=out ben=kq5",
    "adjust ben perfect-cut",
    "score cy 30",
    "fix cy 35",
    "undo",
    "redo",
    "join Dee",
    "leave dee",
    "rename cy Cyd",
    "edit --dealer ana",
    "sheet",
    "standings",
    "log",
    "contract",
    "contract --all",
    "count k q",
    "rules",
    "rules shanghai-10",
    "rules --list",
    "rules --toml",
    "meld 4h 5h w 7h",
    "check 777 / 3456h",
    "layoff 8h --on 4567h",
    "swap 6h --on 45w7h",
    "solve 7c 7d 7s 3456h kd",
    "solve 7c 7d 7s 345h kd",
    "end",
    "new Ana Ben --rules king",
    *(f"score ana=out ben={points}" for points in (20, 25, 30, 35)),
    "rename ben Benno --all",
    "stats",
    "stats ana",
    "games",
    "delete 2 --yes",
    "resume 2",
    "export --game 1",
    "export --all all.json",
    "import all.json",
    "import SHEET --dry-run",
    "recover",
    "score nobody 5",
]
_SECOND = [
    "house ours --from HOUSE --default",
    "rules --list",
    "rules ours",
    "new Ana Ben --date 2026-01-02",
    "score ana=out ben=30",
    "adjust ana blitz",
    "contract",
    "contract --all",
    "count 3 k --deal 1",
    "check 2h 4h 6h 8h 10h qh ah --deal 3",
    "layoff 8h --on 4567h --on 9c9d9s",
    "score ana=10 ben=out",
    "score ana=out ben=20",
    "new Ana Ben --rules LADDER --date 2026-01-09",
    "score ana=out ben=missed",
    "contract --player ben",
    "score ana=out ben=down",
    "score ana=missed ben=out",
    "score ana=down ben=out",
    "score ben=down ana=out",
    "new Ana Ben --rules LADDER",
    *(f"score ana=out ben=missed --deal {deal}" for deal in (1, 2, 3)),
    "score ana=missed ben=out --deal 4",
    "score ben=missed --deal 5",
    "fix ana=out ben=missed --deal 4",
    "result Ana=120 Ben=95 --date 2017-03-28",
    "stats --rank place --min-games 2",
    "stats ana",
    "stats --records",
    "settle --per-point 0.01 --per-game 1 --since 2017",
    "games --since 2026",
    "export --all --totals totals.csv",
    "house ours --forget",
]
_THIRD = [
    "house sunday --from SUNDAY",
    "rules --list",
    "new Ana Ben Cy --rules sunday --target 120 --date 2026-01-02",
    "contract",
    "score ana sweep ben 95 cy 20",
    "adjust ana no sweep",
    "new Ana Ben --rules gin --date 2026-01-09",
    "rules gin",
    "score ana gin ben kq9",
    "score ana 70 ben 4 undercut",
    "score ana out ben 60",
    "new Ana Ben Cy --rules pool-101 --date 2026-01-16",
    "score ana out ben 40 cy 80",
    "score ana 20 ben out cy 10pts",
    "score ana out ben 5 cy 5",
    "fix cy 35 --deal 2",
    "new Ana Ben --rules points-high --date 2026-01-23",
    "score ana 160-20 ben -7",
    "end",
    "new --again --date 2026-01-30",
    "score ana 10pts ben 30",
    "score ana 20 ben 40",
    "end --lang es",
    "stats --rules points-high",
    "stats --records",
    "import SHEET --table A1:D9 --rows 2-8 --dry-run",
    "import NOTED --dry-run",
]
LINES = {"1.0": _FIRST, "1.1": _SECOND, "1.2": _THIRD}
_BY_PLAYER = ("scores", "cards", "buys")


def shapes(value, path=""):
    """Each key's path and the type of its value. A null may be anything."""
    if isinstance(value, dict):
        for key, item in value.items():
            by_player = "deals[]" in path and path.endswith(_BY_PLAYER)
            yield from shapes(item, f"{path}.{'NAME' if by_player else key}")
    elif isinstance(value, list):
        for item in value:
            yield from shapes(item, f"{path}[]")
    yield path
    if value is not None:
        yield f"{path}:{type(value).__name__}"


def replies(table, version):
    """Each line, with its exit code and what it printed."""
    for line in LINES[version]:
        if line == "recover":
            table.store.write_bytes(b"{")
        words = [FILES.get(word, word) for word in line.split()]
        yield line, table.run([*words, "--json"])
