"""Every row of the model-labelled rules cases, through the commands."""

import csv

import pytest

from tests.table import TESTS

with (TESTS / "cases" / "rules.tsv").open(encoding="utf-8") as file:
    CASES = list(csv.DictReader(file, delimiter="\t"))


def title(case):
    return "{rules} deal {deal}: {command} {input} is {expect}".format(**case)


@pytest.mark.parametrize("case", CASES, ids=title)
def test_case(table, case):
    cards, _, on = case["input"].partition(" on ")
    line = [case["command"], cards, "--rules", case["rules"], "--deal", case["deal"]]
    line += ["--on", on] if on else []
    if case["command"] == "count":
        assert table.json(line)["points"] == int(case["expect"])
        return
    valid = case["expect"] == "yes"
    verdict = table.json(line, code=0 if valid else 1)
    assert (verdict["valid"], bool(verdict["melds"]), not verdict["reasons"]) == (valid,) * 3
