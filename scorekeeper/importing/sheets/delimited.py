"""Text as a page: CSV and its relatives, Markdown tables, or columns parted by spaces."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, takewhile

from scorekeeper.errors import InputError
from scorekeeper.exporting.as_csv import unguarded
from scorekeeper.importing.sheets.cells import MAX_ROWS, Cell, Page, page_of
from scorekeeper.importing.sheets.evidence import are_labels
from scorekeeper.importing.sheets.headings import kind
from scorekeeper.importing.source import too_large

_DASHES = r" *(?::-+:?|-+:|-{3,}) *"
_RULE = re.compile(rf"(?m)^ *\|?{_DASHES}(?:\|{_DASHES})+\|? *\r?$|^(?:\| *:?-+:? *){{2,}}\|")
_THOUSANDS = re.compile(r"(?<!\S)\d{1,3},\d{3}(?!\S)")
_WITHIN_A_PAIR = re.compile(r"(?<=\d) (?=\(\+?\d+\))")
_DEALERS_MARK = re.compile(r"(?<=\d) (\([^\W\d]\))")  # it stays with its score
_SAMPLE = 200  # lines, to choose the delimiter by
_MOST_SPACED = 1000  # characters in a line of a table that is laid out with spaces


def text_page(text: str) -> Page:
    def rows(delimiter: str) -> Iterator[list[str]]:
        return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)

    def scores_found(delimiter: str) -> int:
        opening = (row[:100] for row in islice(rows(delimiter), _SAMPLE) if row[1:])
        return sum(_is_score(cell) for row in opening for cell in row)

    lines = (line.rstrip() for line in io.StringIO(text, newline=None))
    if rule := _RULE.search(text[:20_000]):
        return page_of("", (_markdown(line) for line in lines if line != rule[0].rstrip()))
    try:
        # Commas come last, so that 25,0 in a sheet of semicolons does not count as two scores.
        found = {d: scores_found(d) * (1 if d == "," else 2) for d in "\t;|,"}
        delimiter = max(found, key=found.__getitem__)
        opening = islice(io.StringIO(text, newline=None), _SAMPLE)
        plain = (x for x in opening if _THOUSANDS.sub("", x).count(delimiter) < 2)
        spaced = sum(sum(map(_is_score, line.split())) for line in plain if _has_scores(line))
        if spaced > found[delimiter]:
            return page_of("", _spaced(lines))
        return page_of("", ([unguarded(cell) for cell in row] for row in rows(delimiter)))
    except csv.Error as error:
        message = f"It is not CSV ({error}). Save it as CSV or XLSX."
        raise InputError("not-a-sheet", message) from None


def _is_score(text: str) -> bool:
    return Cell(text, 0, 0).is_entry


def _scores_at_end(words: list[str]) -> int:
    return len(list(takewhile(_is_score, words[:-100:-1])))


def _markdown(line: str) -> list[str]:
    cells = re.findall(r"((?:\\.|[^\\|])*+)\|", line.strip().removeprefix("|") + "|")
    plain = (re.sub(r"^(?:#+ |> )|^(\*\*|__)(.+)\1$", r"\2", cell.strip()) for cell in cells)
    return [] if _RULE.match(line) else [re.sub(r"\\(\W|_)", r"\1", cell) for cell in plain]


def _spaced(lines: Iterator[str]) -> Iterator[list[str]]:
    """Lines of scores, with the one above them, are tables. Any other line is one cell."""
    block: list[str] = []
    for number, line in enumerate(chain(lines, ["the end"]), 1):
        line = "" if re.fullmatch(r"[-=_─+ ]{9,}", line) else line.expandtabs()
        line = _DEALERS_MARK.sub(r"\1 ", line)
        line = bare if _has_scores(bare := line.partition(" # ")[0].rstrip()) else line
        if line and not _has_scores(line):
            if any(map(_has_scores, block)):
                yield from _aligned(block) or _unaligned(block, number - len(block))
            else:
                yield from ([other] for other in block)
            block = []
        block.append(line)
        if number > MAX_ROWS:
            raise too_large(f"it has over {MAX_ROWS:,} rows")


def _has_scores(line: str) -> bool:
    words = line.split() if len(line) <= _MOST_SPACED and not line.startswith("# ") else []
    scores = [word for word in words if _is_score(word)]
    in_a_date = Cell(line, 0, 0).dates and not any(Cell(word, 0, 0).dates for word in words)
    return len(scores) > 1 + bool(in_a_date) and any(map(str.isdigit, "".join(scores)))


def _aligned(lines: list[str]) -> list[list[str]] | None:
    """Columns that line up are found by position, so cells may be empty or hold several words."""
    if not any("  " in line.strip() for line in lines):
        return None
    joined = [re.sub(r"(?<=[^\W\d]) (?=\S)|(?<=\S) (?=[^\W\d])", "\xa0", x) for x in lines]
    for attempt in (joined, [joined[0], *lines[1:]]):
        used = {at for line in attempt for at, c in enumerate(line[:_MOST_SPACED]) if c != " "}
        fields = list(re.finditer("x+", "".join(" x"[at in used] for at in range(max(used) + 1))))
        rows = [[line[field.start() : field.end()].strip() for field in fields] for line in lines]
        if not any("  " in cell or _scores_at_end(cell.split()) > 1 for r in rows for cell in r):
            return rows
    return None


def _unaligned(lines: list[str], first: int) -> list[list[str]]:
    """With nothing to show where a cell is empty, every line has to be full."""
    rows = [_WITHIN_A_PAIR.sub("", line).split() for line in lines]
    if headed := not _has_scores(lines[0]):
        rows[0] = re.split(r" {2,}", lines[0].strip()) if "  " in lines[0].strip() else rows[0]
    full = list(filter(None, rows[headed:]))
    widths = Counter(map(_scores_at_end, full))
    width = max(widths, key=lambda width: (widths[width], width)) or len(full[0])
    if width == 1 and all(len(row) == len(rows[0]) for row in full):  # a row for each hand
        return rows
    firsts = [Cell(row[-width:][0], 0, 0) for row in full]
    numbered = [c.text for c in firsts[:2]] in (["1"], ["1", "2"]) or are_labels(firsts)
    labelled = any(row[:-width] for row in full)
    result = []
    for number, words in enumerate(rows, first):
        label, is_header = " ".join(words[:-width]), headed and number == first
        short = len(words) < width - (is_header and numbered)  # the corner may be left empty
        if words and (short or (is_header and label and not (labelled or kind(label)))):
            raise InputError(
                "bad-cell",
                f"Line {number} does not have one word for each of the {width} columns, so it is "
                "not clear whose scores are whose. Put commas between the cells.",
            )
        result.append([label, *[""] * (width - len(words)), *words[-width:]])
    return result
