import csv
import json
import subprocess
import sys

from tests.table import installed

# Worked out on paper from the card values: the sums are beside each deal.
EVENING = [
    "new Ana Ben Cy",
    "score ben K Q 5",  # Ben 25
    "score ana=out cy=35",  # Cy 35
    "score ana=aw2 ben=out cy=10 5",  # Ana 15+15+2 = 32, Cy 15
    "score ana=48 ben=10h10s3 cy=0",  # Ana 48, Ben 23
    "score ana=out ben=king queen cy=777",  # Ben 20, and Cy meant three sevens
    "fix cy 7 7 7",  # Cy 21
    "score ana=j,k ben=out cy=JK",  # Ana 20, Cy 15
    "adjust ben +25",
    "score ana=2-3-4-5s ben=61 cy=out",  # Ana 14, Ben 61
    "score ana 99",
    "undo",
    "score ana=A♥ A♠ 9♦ ben=out cy=93pts",  # Ana 39, Cy 93
]
TOTALS = {
    "Ana": 32 + 48 + 20 + 14 + 39,
    "Ben": 25 + 23 + 20 + 25 + 61,
    "Cy": 35 + 15 + 21 + 15 + 93,
}


def test_a_seven_deal_game_through_the_installed_command(tmp_path):
    for line in EVENING:
        outcome = installed(line)
        assert outcome.code == 0, outcome
    assert "Ana wins with 153." in outcome.out
    game = json.loads(installed("standings --json").out)["game"]
    assert {row["player"]: row["total"] for row in game["standings"]} == TOTALS
    assert (game["status"], game["deal"], game["winners"]) == ("finished", None, ["Ana"])

    assert installed("export night.csv").code == 0
    with (tmp_path / "night.csv").open(encoding="utf-8-sig", newline="") as file:
        header, *lines, total = csv.reader(file)
    assert header == ["Deal", "Contract", "Ana", "Ben", "Cy"]
    assert total == ["Total", "", "153", "154", "179"]
    assert [sum(int(line[n] or 0) for line in lines) for n in (2, 3, 4)] == [153, 154, 179]


def test_it_runs_as_a_module():
    command = [sys.executable, "-m", "scorekeeper", "--version"]
    assert subprocess.check_output(command, text=True).startswith("scorekeeper 1.")
