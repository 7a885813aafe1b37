"""Play a game from phones on loopback, and then save 150 times beside a reader that never rests.

Usage: python -m scripts.busy_evening
"""

import os
import sys
import tempfile
from pathlib import Path

from tests.phones.served import Served
from tests.store.busy_reader import saves_beside_a_reader
from tests.table import Table


def game_from_phones(table: Table) -> None:
    hands = {"Ana": {"out": True}, "José": {"points": 25}, "Cy": {"points": 30}}
    table.ok(["new", *hands])
    phone = Served()
    try:
        events = phone.events("Ana")
        for deal in range(1, 8):
            for player, hand in hands.items():
                phone.enters(player, deal, **hand)
        while not events.next()["game"]["winners"]:
            pass
    finally:
        phone.stop()
    assert table.totals() == {"Ana": 0, "José": 175, "Cy": 210}
    print("Phones: 21 hands were entered, and the winner was announced.")


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        table = Table(Path(folder, "games.json"))
        os.environ["SCOREKEEPER_DB"] = str(table.store)
        game_from_phones(table)
        saves, reads = saves_beside_a_reader(table, 150)
    for what, faults in (("Saves", saves), ("Reads", reads)):
        print(f"{what}: {sum(map(bool, faults))} of {len(faults)} failed.", *set(faults) - {""})
    return any(saves + reads)


if __name__ == "__main__":
    sys.exit(main())
