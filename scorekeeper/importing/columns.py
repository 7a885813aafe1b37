"""Telling the players' columns from the rest."""

import re
from typing import Literal

from scorekeeper.importing.cells import Cell, Row, scores_in
from scorekeeper.importing.refusals import row_per_evening, stacked_games

Role = Literal["deal", "player", "text", "day", "other"]

_ABOUT_A_DEAL = re.compile(r"contracts?|dealer|notes?|comments?|remarks?|winner|(?:went )?out")
_NEARLY_A_NUMBER = re.compile(r"\S{0,3}\d\S*")
_CARDS_DEALT = re.compile(r"(?:no\.? of )?cards(?: dealt| each)?|dealt")


def column_roles(header: Row, body: list[Row]) -> list[Role]:
    body = [row for row in body if scores_in(row) and not row[0].is_aside]
    deals = [row for row in body if not any(cell.is_total for cell in row[:3])]
    roles: list[Role] = []
    for index, head in enumerate(header):
        cells = [row[index] for row in deals if row[index].text]
        roles.append(_role(head, cells, roles))
    last = len(header) - 1
    if header[last].is_total and _adds_up(deals, roles):
        roles[last] = "other"
    if "day" in roles and "deal" not in roles:
        raise row_per_evening()
    return roles


def _role(head: Cell, cells: Row, earlier: list[Role]) -> Role:
    leading, scores = "player" not in earlier, [cell.points for cell in cells]
    if head.heads_evenings or (cells and all(cell.is_a_day for cell in cells)):
        return _evening_role(cells)
    counting = len(cells) > 1 and [cell.deal for cell in cells] == list(range(1, len(cells) + 1))
    if "deal" not in earlier and (head.heads_deals or (leading and (counting or not head.text))):
        return "deal"
    if leading and _CARDS_DEALT.fullmatch(head.word) and all(scores):
        return "other"
    wordy = 2 * scores.count(None) > len(cells)
    if _ABOUT_A_DEAL.fullmatch(head.word) and (wordy or not any(scores)):
        return "text"
    # A column of mistyped numbers is a player's, so that its cells get reported.
    mistyped = any(_NEARLY_A_NUMBER.fullmatch(cell.text) and not cell.is_contract for cell in cells)
    if wordy and not scores_in(cells) and not mistyped:
        return "text"
    return "player" if head.text or cells else "other"


def _evening_role(cells: Row) -> Role:
    """A date or a game's number is only in place if the whole table has just one."""
    if 0 in [cell.points for cell in cells]:
        return "player"  # somebody called Day
    if any(cell.text != cells[0].text for cell in cells):
        if len({cell.text for cell in cells}) == len(cells):
            raise row_per_evening()
        raise stacked_games(next(cell for cell in cells if cell.text != cells[0].text))
    return "day"


def _adds_up(rows: list[Row], roles: list[Role]) -> bool:
    """Is the last column mostly the sum of the players' before it?"""
    players = [n for n, role in enumerate(roles[:-1]) if role == "player"]
    sums = [sum(row[n].points or 0 for n in players) == (row[-1].points or 0) for row in rows]
    return 2 * sum(sums) > len(sums)
