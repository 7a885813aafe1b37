"""An evening that makes every command print every JSON key that it has."""

from tests.table import TESTS

SHEET = TESTS / "cases" / "sheets" / "clean.csv"
LINES = [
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


def replies(table):
    """Each line, with its exit code and what it printed."""
    for line in LINES:
        if line == "recover":
            table.store.write_bytes(b"{")
        words = [SHEET if word == "SHEET" else word for word in line.split()]
        yield line, table.run([*words, "--json"])
