"""Finding the tables on a page, by cutting it down and across."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, pairwise, takewhile

from scorekeeper.importing.sheets import evidence, headings, pivots
from scorekeeper.importing.sheets.cells import Page, Row, Table, entries_in, filled, trimmed, turned
from scorekeeper.importing.sheets.notes import Context, share_out
from scorekeeper.importing.sheets.stated import Area, Options

_NEARBY = 3  # rows from a header to its first scores
_SAMPLE = 60  # rows, to judge a cut down the page by
_BARE = re.compile(r"[^\d#=?]+")  # a word or a sign, and no error or doubt
_SERIAL = re.compile(r"([2-5][0-9]{4})(?:[.,][0-9]+)?")  # 1954 to 2064, and the time of day
_UNSTATED = Options()


def find_tables(page: Page, context: Context) -> list[Table]:
    """Each with a column per player. People who are known help to tell which way round one is."""
    rows, options = _with_own_mark_as_dash(_with_serials_as_dates(page)), context.options
    if options.table:
        bands = _within(rows, options.table, options)
    else:
        bands = [b for s in _side_by_side(rows) for b in _stacked(s, options) or _headless(s)]
        if not bands and any(map(options.names, chain(*rows))):
            bands = [Table(rows[0], rows[1:], [])]
    return _with_blocks_joined(
        pivots.with_full_headings(table._replace(body=_with_own_mark_as_dash(table.body)))
        for band in bands
        for part in _across(band, options)
        for table in pivots.reshaped(part, context.people, options) or [part]
    )


def _with_serials_as_dates(page: Page) -> list[Row]:
    """Only under or after a heading that says that they are dates."""
    rows, columns = [], set()
    for row in page.rows:
        headed, cells = False, []
        for cell in row:
            # Day could be a player.
            if cell.kind == "date" and cell.word != "day":
                headed = True
                columns.add(cell.column)
            if (headed or cell.column in columns) and (days := _SERIAL.fullmatch(cell.text)):
                cell = cell.saying(str(page.day_zero + dt.timedelta(int(days[1]))))
            cells.append(cell)
        rows.append(cells)
    return rows


def _with_own_mark_as_dash(rows: list[Row]) -> list[Row]:
    """A family's word for going out stands among the scores, in most deals and in place of a 0."""
    scored = [row for row in rows if any(cell.points for cell in row)]
    numeric = {n for row in scored for n, cell in enumerate(row) if cell.points}
    words: dict[str, dict[int, int]] = defaultdict(dict)  # where each is, by row
    for at, row in enumerate(scored):
        for n in (n for n in numeric if row[n].points is None and _BARE.fullmatch(row[n].text)):
            words[row[n].text.casefold()][at] = n
    for word, places in words.items():
        seats = set(places.values())
        alone = [at for at in places if not any(scored[at][n].points == 0 for n in seats)]
        if len(seats) > 1 and 2 * len(alone) >= len(scored):
            return [[c.saying("-") if c.text.casefold() == word else c for c in r] for r in rows]
    return rows


def _within(rows: list[Row], area: Area, options: Options) -> list[Table]:
    """The tables that the user has marked out, with any titles just above them."""
    rows = trimmed([[cell for cell in row if cell.column in area.columns] for row in rows])
    above = [row for row in rows[::-1] if row[0].row < area.rows.start]
    notes = list(takewhile(lambda row: entries_in(row) < 2, above))[::-1]
    if not (rows := [row for row in rows if area.has(row[0])]):
        return []
    tables = _stacked([*notes, *rows], options)
    if (
        tables
        and area.has(tables[0].header[0])
        and all(entries_in(row) < 2 for row in tables[0].notes)
    ):
        return tables
    headless = [] if _is_header(rows[0], rows[1 : 1 + _NEARBY], None) else _headless(rows)
    return headless or [Table(rows[0], rows[1:], notes)]


def _stacked(rows: list[Row], options: Options = _UNSTATED) -> list[Table]:
    starts: list[int] = []
    repeats = set()
    for index, row in enumerate(rows):
        last = rows[starts[-1]] if starts else None
        below = rows[index + 1 : index + 1 + _NEARBY]
        named = not last and below and len({c.word for c in row if options.names(c)}) > 1
        if (named and entries_in(row) < 2) or _is_header(row, below, last):
            if starts and starts[-1] == index - 1:  # the row above is a title, or half the header
                starts[-1] = index
            elif last and _same(row, last) and _follows(rows[index - 1], rows[index + 1]):
                repeats.add(index)
            else:
                starts.append(index)
    blocks = [
        [rows[n] for n in range(start, end) if n not in repeats]
        for start, end in pairwise([*starts, len(rows)])
    ]
    ends = [max(n for n, row in enumerate(b) if not n or not _is_note(row)) + 1 for b in blocks]
    between = [(block[end - 1], block[end:]) for block, end in zip(blocks, ends, strict=True)]
    notes = share_out(rows[: starts[0]] if starts else [], between)
    return [Table(b[0], b[1:end], own) for b, end, own in zip(blocks, ends, notes, strict=True)]


def _headless(rows: list[Row]) -> list[Table]:
    """A name and then that player's scores, on each row, need no header."""
    body = [row for row in rows if row[0].is_name and entries_in(row[1:]) > 1]
    if len(body) < 2 or not evidence.are_deals(list(map(evidence.points_of, turned(body)[1:]))):
        return []
    header = [cell.saying("" if n else "Player") for n, cell in enumerate(body[0])]
    notes = [row for row in rows if entries_in(row[1:]) < 2]
    body = [[name.saying(name.text.rstrip(":")), *scores] for name, *scores in body]
    return [Table(header, body, notes)] if len(body) + len(notes) == len(rows) else []


def _is_header(row: Row, below: list[Row], last: Row | None) -> bool:
    corner = filled(row)[0]
    if not below or (last and corner.kind in ("remark", "extra") and not _same(row, last)):
        return False
    over_scores = [cell for n, cell in enumerate(row) if any(other[n].is_entry for other in below)]
    numbers = [cell for cell in over_scores if cell.text and not cell.is_word]
    if len(numbers) > 1:
        return pivots.heads_deals(row, below, first=last is None or _same(row, last))
    if sum(cell.is_contract for cell in row) > 2 and pivots.heads_deals(row, below, first=True):
        return True  # even above a row of dealers
    if numbers and (numbers[0] != corner or (last and _follows(row, below[0]))):
        return False
    words = [cell for cell in over_scores if cell.is_word and not (last and cell.is_mistyped)]
    if last and not _same(row, last) and all(cell.word in headings.OUTCOMES for cell in words):
        return False
    if corner.kind in ("deal", "player", "date") and words and len(filled(row)) > 2:
        return True
    if corner.kind == "player" and words and entries_in(below[0]):
        return True
    wins = all(cell.word in headings.OUTCOMES for other in below for cell in filled(other))
    if not entries_in(below[0]) or (max(map(entries_in, below[:2])) < 2 and not wins):
        return False  # a title, perhaps above a lone number
    return len({cell.word for cell in words if not last or cell != corner or cell.is_name}) > 1


def _same(one: Row, other: Row) -> bool:
    return [cell.word for cell in one] == [cell.word for cell in other]


def _follows(earlier: Row, later: Row) -> bool:
    """Are these two deals, numbered one after the other?"""
    number = earlier[0].deal
    return bool(number) and later[0].deal == (number or 0) + 1


def _is_note(row: Row) -> bool:
    first = filled(row)[0]
    labelled = first.deal is not None or first.is_contract or first.kind in ("total", "adjustment")
    worded = first.is_word and not (first.is_mistyped or first.says_out or labelled)
    loose = first.kind or not any(c.is_entry or c.is_mistyped for c in row)
    return worded and bool(loose) and entries_in(row) < 2


def _side_by_side(rows: list[Row]) -> list[list[Row]]:
    """Cut at the empty columns that run down the whole page."""
    gaps = [n for n, (a, b) in enumerate(pairwise(rows[0]), 1) if not a.adjoins(b)]
    cuts = _good_cuts(rows[:_SAMPLE], gaps)
    return [trimmed([row[a:b] for row in rows]) for a, b in cuts] if cuts[1:] else [rows]


def _across(band: Table, options: Options) -> list[Table]:
    """Cut where a band's own columns are empty, its headings start again, or a caption does."""
    above = [row for row in band.notes if row[0].row == band.header[0].row - 1]
    captions = {cell.column for row in above for cell in filled(row)}
    columns, seen, places = turned([band.header, *band.body]), set[str](), []
    for n, (head, *cells) in enumerate(columns):
        leading = not head.text and (evidence.are_labels(cells) or all(c.is_name for c in cells))
        labels = head.kind in ("deal", "player") or leading
        repeated = head.word in seen and (head.is_name or labels)
        apart = not filled([head, *cells]) or not head.adjoins(columns[n - 1][0])
        # Within the cells that the user marked out, a gap is no sign of another table.
        if n and (repeated or ((apart or head.column in captions) and not options.table)):
            places.append(n)
            seen.clear()
        seen.add(head.word)
    cuts = _good_cuts([band.header, *band.body[:_SAMPLE]], places)
    if not cuts[1:]:
        return [band]
    rows = sorted([*band.notes, band.header, *band.body], key=lambda row: row[0].row)
    return [table for a, b in cuts for table in _stacked(trimmed([row[a:b] for row in rows]))]


def _good_cuts(rows: list[Row], places: list[int]) -> list[tuple[int, int]]:
    """From where to where the parts reach, if each is to be a table of its own."""
    starts, left = [0], None
    for start, end in pairwise([0, *places, len(rows[0])]) if places else ():
        part = trimmed([row[start:end] for row in rows])
        for table in map(pivots.with_full_headings, _stacked(part)[:1]):
            if len(_score_columns(table)) > 1:
                starts += [start] if left and _is_another(table, left) else []
                left = table
    return list(pairwise([*starts, len(rows[0])]))


def _score_columns(table: Table) -> dict[str, dict[int, int | None]]:
    """By heading and row."""
    return {
        head.word: {cell.row: cell.points for cell in cells}
        for head, *cells in turned([table.header, *table.body])
        if head.text and head.kind in ("", "game") and entries_in(cells)
    }


def _is_another(right: Table, left: Table) -> bool:
    """Or is it the rest of the same table, or its running totals?"""
    ours, theirs, corner = _score_columns(right), _score_columns(left), left.header[0].word
    running = evidence.share(
        any(
            evidence.times_added_up(list(own.values()), list(map(other.get, own))) > 1
            for other in theirs.values()
        )
        for own in ours.values()
    )
    if running >= 0.5:
        return False
    labelled = right.header[0].kind in ("deal", "player") and right.header[0].word == corner
    both_go_out = all(
        evidence.are_deals(list(zip(*(own.values() for own in side.values()), strict=True)))
        for side in (ours, theirs)
    )
    return labelled or both_go_out or len(ours.keys() & theirs.keys()) > 1


def _with_blocks_joined(tables: Iterable[Table]) -> list[Table]:
    """A table of another's running totals is no game. Its last row is that game's total."""
    result: list[Table] = []
    by_first_deal: dict[frozenset[tuple[str, int | None]], int] = {}  # the two begin alike
    for table in tables:
        first_deal = frozenset((name, own[0].points) for name, own in _by_name(table).items())
        at = by_first_deal.get(first_deal) if len(first_deal) > 1 else None
        joined = at is not None and (_totalled(result[at], table) or _totalled(table, result[at]))
        if at is not None and joined:
            result[at] = joined
        else:
            by_first_deal[first_deal] = len(result)
            result.append(table)
    return result


def _by_name(table: Table) -> dict[str, Row]:
    scored = [row for row in table.body if row[0].kind != "total" and entries_in(row[1:])]
    columns = turned([table.header, *scored])
    return {head.word: own for head, *own in columns if head.is_name and entries_in(own)}


def _totalled(scores: Table, running: Table) -> Table | None:
    hands, totals = _by_name(scores), _by_name(running)
    steps = [
        (now.points or 0) - (was.points or 0) == (hand.points or 0)
        for name, own in totals.items()
        for (was, now), hand in zip(pairwise(own), hands[name][1:], strict=False)
        if now.points or hand.points
    ]
    last = [totals.get(head.word, [head.saying("")])[-1] for head in scores.header]
    foot = [last[0] if last[0].text else last[0].saying("Total"), *last[1:]]
    joined = scores._replace(body=[*scores.body, foot], notes=[*scores.notes, *running.notes])
    return joined if len(steps) > 3 and evidence.share(steps) > 0.75 else None
