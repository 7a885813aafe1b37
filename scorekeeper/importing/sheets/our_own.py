"""Knowing our own exports, and laying each game in them out as its own export is."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise, takewhile

from scorekeeper.errors import InputError
from scorekeeper.importing.sheets.cells import Cell, Row, Table, filled, require_scores
from scorekeeper.report import tables as t
from scorekeeper.report.sheet import ONLY_TOTALS
from scorekeeper.rulebook.loader import load_preset, preset_names

_RESULT = re.compile(r"(?: wins| share the win)(?: with|, as) .*\.$|^Still in play|^The game ended")
_REMARK = re.compile(rf"^rules: |^{t.ENDED}|^{ONLY_TOTALS}| (?:{t.LEFT}|{t.TOO_LATE})$")
_CAPTION = re.compile(r"(?:Game \d+|(.+?)) · ((?:(?! · ).)+)(?: · (\d{4}-\d\d-\d\d))?")
_OPENINGS = (("Deal", "Contract"), ("Deal", "Note"))
Hand = dict[str, Cell]  # by heading


def tables(rows: list[Row]) -> list[Table]:
    """A table for each game, if we wrote this page."""
    for n, header in enumerate(rows[:9]):
        if _opens(header, *t.PIVOT_HEADER):
            return list(map(_from_pivot, _by_game(header, rows[n + 1 :])))
        if _opens(header, *t.TOTALS_HEADER):
            return [_from_totals(header, row) for row in rows[n + 1 :] if row[0].kind != "total"]
    starts = [n for n, row in enumerate(rows) if any(_opens(row, *each) for each in _OPENINGS)]
    found, above = [], rows[: starts[0]] if starts else []
    for start, end in pairwise([*starts, len(rows)]):
        body = list(takewhile(_is_in_table, rows[start + 1 : end]))
        below = rows[start + 1 + len(body) : end]
        caption = [below.pop()] if below and end < len(rows) else []  # of the next game
        found.append(Table(rows[start], body, [*above, *below]))
        above = caption
    return list(map(_with_facts, found)) if all(map(_is_ours, found)) else []


def _opens(row: Row, *headings: object) -> bool:
    return tuple(cell.text for cell in row[: len(headings)]) == headings


def _is_in_table(row: Row) -> bool:
    foot = row[0].text in ("Total", "Made", "Place", "Buys", t.KNOCKED_OUT) and filled(row[2:])
    return bool(foot) or row[0].text.isdecimal()


def _is_ours(table: Table) -> bool:
    """It has a sum under each name, and a remark, a result or contracts in our words."""
    sums = [row for row in table.body if row[0].text in ("Total", "Made")][-1:]
    under = [(head, row[n]) for row in sums for n, head in enumerate(table.header) if n > 1]
    if not under or any(bool(head.text) != (cell.points is not None) for head, cell in under):
        return False
    if any(filled(row[2:]) for row in table.notes):
        return False
    labels = [row[1].text for row in table.body if row[0].text.isdecimal()]
    contracts = [label for label in labels if not label.startswith(t.ADJUSTMENT)]
    presets = map(load_preset, preset_names() if all(contracts) else ())
    return (
        bool(_REMARK.search(sums[0][1].text) or t.LADDER in labels)
        or any(_RESULT.search(cell.text) for row in table.notes for cell in row)
        or any(t.has_contracts(book.rules, contracts) for book in presets)
    )


def _with_facts(table: Table) -> Table:
    """What Markdown says in its heading and its last line, as a worksheet has it."""
    facts, corner = dict[str, str](), table.header[0]
    for text in (row[0].text for row in table.notes if not row[1].text):
        if _RESULT.search(text):
            facts |= {"Status": "ended"} if re.search(r"after \d+ deals?[.,]", text) else {}
        elif caption := _CAPTION.fullmatch(text):
            facts |= dict(zip(("Title", "Rules", "Date"), caption.groups(""), strict=True))
    notes = [[corner.saying(label), corner.saying(text)] for label, text in facts.items()]
    return table._replace(notes=notes if "Rules" in facts else [*notes, *table.notes])


def _from_totals(header: Row, row: Row) -> Table:
    """A game of `export --all --totals`."""
    labels = len(t.TOTALS_HEADER)
    seats = [n for n in range(labels, len(row)) if row[n].text and not row[n].is_mark]
    names = [row[0].saying("Deal"), row[0].saying("Contract"), *(header[n] for n in seats)]
    totals = [row[0].saying("Total"), row[0].saying(ONLY_TOTALS), *(row[n] for n in seats)]
    return Table(names, [totals], [[header[n], row[n]] for n in range(1, labels)])


def _by_game(header: Row, rows: list[Row]) -> list[list[Hand]]:
    games: dict[str, list[Hand]] = defaultdict(list)
    for row in (row for row in rows if row[0].text != header[0].text and filled(row[1:])):
        hand = dict.fromkeys(t.PIVOT_EXTRAS, row[0].saying(""))
        hand |= {head.text: cell for head, cell in zip(header, row, strict=True)}
        if hand["Player"].text:
            games[row[0].text].append(hand)
        elif row[0].kind != "total":
            message = f"At {hand['Player'].place}: the player is missing. Fill it in."
            raise InputError("bad-cell", message)
    return list(games.values())


def _from_pivot(hands: list[Hand]) -> Table:
    """A game of `export --all`."""
    first, people = hands[0], {hand["Player"].text: hand["Player"] for hand in hands}
    lines: dict[tuple[str, str], Hand] = defaultdict(dict)  # by their two labels, and by player
    remark = ONLY_TOTALS if not first["Deal"].text else f"target: {first['Target'].text}"
    totals, last_hand = dict.fromkeys(people, 0), dict[str, int]()
    placed = any(hand["Place"].text for hand in hands)
    for hand in hands:
        who, deal, place = hand["Player"].text, hand["Deal"].text, hand["Place"]
        late = hand["Deal"].deal not in (1, last_hand.get(who, 0) + 1)
        numbers = [hand[name] for name in ("Points", "Adjustments", *t.DERIVED)]
        require_scores(numbers, [hand["Player"]] * len(numbers))
        for label, cell in _parts(hand, late) if deal else ():
            lines[deal, label] |= {who: cell} if cell.text else {}
        last_hand |= {who: hand["Deal"].deal or 0} if hand["Hand"].text else {}
        totals[who] += hand["Points"].points or 0
        lines["Total", remark][who] = hand["Points"].saying(str(totals[who]))
        gone = hand[t.GONE].points or (placed and not place.text)
        lines["Place", ""][who] = place.saying(t.LEFT) if gone else place
        if hand[t.KNOCKED_OUT].points:
            lines[t.KNOCKED_OUT, ""][who] = hand["Deal"]
    say = first["Deal"].saying
    body = [
        [*map(say, labels), *(cells.get(who, say("")) for who in people)]
        for labels, cells in lines.items()
        if cells
    ]
    notes = [[say(name), first[name]] for name in ("Date", "Title", "Rules", "Status")]
    return Table([say("Deal"), say("Contract"), *people.values()], body, notes)


def _parts(hand: Hand, late: bool) -> Iterator[tuple[str, Cell]]:
    """What one row of a pivot puts in each of its deal's rows."""
    score, out, made = hand["Hand"], hand["Out"].points, hand["Made"].text
    entered = (hand["Adjustments"].points or 0) - sum(hand[n].points or 0 for n in t.DERIVED)
    yield hand["Contract"].text * (not made), score
    yield t.HANDS, hand[t.HELD]
    yield t.OUT, score.saying("out" if out else "")
    yield t.LADDER, score.saying(made and ("made" if made == "1" else "missed"))
    yield from ((name, hand[name]) for name in (*t.DERIVED, t.CALLED))
    # In the oldest kinds of game, a latecomer's charge has no column of its own.
    charged = late and not (score.text or made or hand[t.LATECOMER].text or hand[t.RETURN].text)
    yield t.LATECOMER if charged else t.ADJUSTMENT, hand["Adjustments"].saying(str(entered or ""))
