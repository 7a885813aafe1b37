"""Which columns of numbers are people, and which are the pot, the cards dealt and the like."""

from collections.abc import Collection
from statistics import median

from scorekeeper.errors import RETRY, Notice, Remedy
from scorekeeper.game.names import person
from scorekeeper.importing.sheets import evidence, headings
from scorekeeper.importing.sheets.cells import Column, entries_in, filled
from scorekeeper.importing.sheets.evidence import balance, rows_of, taking_turns
from scorekeeper.importing.sheets.stated import Options
from scorekeeper.wording import quoted

DOUBTED = "doubtful-player"
_UNLIKELY = 0.02  # a chance of never going out that is worth a warning
_BY_HEADING = "it does not seem to be a player"
Chosen = tuple[list[Column], dict[int, str], list[Notice]]  # the players, why not the rest, doubts


def find_players(columns: list[Column], known: Collection[str]) -> Chosen:
    """Plainly, every column under a name. Another reading has to be shown by the numbers."""
    names = {person(column.head.text) for column in columns}
    named = [column for column in columns if not _is_headed_otherwise(column, names)]
    overruled = [c for c in columns if c not in named and _completes(c, named, known)]
    players = [column for column in columns if column in named or column in overruled]
    why_not = {column.at: _BY_HEADING for column in columns if column not in players}
    sure = taking_turns(players, players)
    strangers = [c for c in named if c not in sure and person(c.head.text) not in known]
    for column in players[::-1]:
        others = [other for other in players if other is not column]
        if len(others) < 2 or balance(rows_of(players)):
            break
        if any(column.points) and balance(rows_of(others)):
            players, why_not[column.at] = others, "the others add up to 0 without it"
        elif column in strangers and (pattern := _pattern(column, others)):
            players, why_not[column.at] = others, pattern
    findings = {
        c.at: "was read as a player, but may not be one"
        for c in players
        if person(c.head.text) not in known
        if c in overruled or (c in strangers and _is_odd(c, players, known))
    }
    for column in (column for column in columns if column.at in why_not):
        heading, why = column.head.text, why_not[column.at]
        points = not heading or headings.name_and_kind(heading)[1] == "adjustment"
        if why != _BY_HEADING or (any(column.points) and (points or person(heading) in known)):
            findings[column.at] = f"was passed over, since {why}"
    return (
        players,
        why_not,
        [_doubt(c, findings[c.at], players) for c in columns if c.at in findings],
    )


def named_players(columns: list[Column], options: Options) -> Chosen:
    """The names may have been meant for one game of many, so a guest in another is pointed out."""
    players = [column for column in columns if options.names(column.head)]
    others = [column for column in columns if column not in players]
    guests = [column for column in others if column.head.is_name]
    message = "{} goes out, but was passed over. If that is a player, name them too."
    doubts = [
        Notice("player-not-named", message.format(quoted(column.head.text)))
        for column in taking_turns(guests, [*players, *guests])
    ]
    return players, {column.at: "not among those named" for column in others}, doubts


def _is_headed_otherwise(column: Column, names: Collection[str]) -> bool:
    name, kind = headings.name_and_kind(column.head.text)
    if not name or kind:
        return not name or person(name) in names
    # `Ana Käufe` beside `Ana`, in words that we lack, if each of the others has the same.
    whose, _, what = person(name).rpartition(" ")
    each = sum(f"{other} {what}" in names for other in names)
    return whose in names and len(what) > 2 and 1 < each >= len(names) // 2


def _completes(column: Column, named: list[Column], known: Collection[str]) -> bool:
    """Is it a player's whatever its heading, or too like one to be a note in the margin?"""
    rows, joined = rows_of(named), rows_of([*named, column])
    if balance(rows) or balance(joined):
        return not balance(rows)
    before, after = (evidence.one_out(evidence.as_deals(each)) for each in (rows, joined))
    if after > before and taking_turns([column], [*named, column]):
        return after == 1 or evidence.share_lower(column.points, rows, 2) < 0.7  # or else buys
    head = column.head
    person_like = person(head.text) in known or (head.word in headings.ALSO_NAMES and before < 1)
    full = (person_like or not head.text) and evidence.mostly(cell.text for cell in column.cells)
    unlike = named and (_pattern(column, named) or evidence.are_unlike(column.points, rows))
    return full and not unlike


def _pattern(column: Column, others: list[Column]) -> str:
    """What its numbers do that no player's would. Mere oddness needs a whole game without it."""
    rows, seats, points = rows_of(others), [other.head.column for other in others], column.points
    whole = all(len(evidence.went_out(deal)) == 1 for deal in evidence.as_deals(rows)[:-1])
    fixed = len(set(points)) == 1 and not evidence.follow_on(rows)
    if evidence.are_worked_out(points, rows, only_sums=not whole):
        return "it is worked out from the other columns"
    if (whole or fixed) and evidence.never_change(points) and not column.adds_up:
        return "its numbers hardly change"
    if whole and entries_in(column.cells) > 5 and any(points):
        if evidence.share_lower(points, rows, 2) > 0.9:
            return "its numbers are far too small for hands"
        if not evidence.share_lower(points, rows, 1 / 5):
            return "its numbers are far too large for hands"
    if whole and None in points and column.head.column > seats[-1] + 1 == seats[0] + len(seats):
        return "it stands apart from the players"
    return "it only counts" if len(column.cells) > 3 and evidence.are_labels(column.cells) else ""


def _is_odd(column: Column, players: list[Column], known: Collection[str]) -> bool:
    """For a stranger who is never seen to go out."""
    others = [other for other in players if other is not column]
    rows, deals = rows_of(others), entries_in(column.cells)
    if len(others) < 2 or not deals:
        return False
    own, *rivals = (sum(abs(points or 0) for points in c.points) for c in (column, *others))
    lower = own < median(rivals) or evidence.share_lower(column.points, rows) > 0.75
    family = all(person(other.head.text) in known for other in others)
    worded = any(headings.kind(w) or w in headings.NAME_OR_NOT for w in column.head.word.split())
    unlikely = (deals > 4 and (family or lower)) or (1 - 1 / len(players)) ** deals < _UNLIKELY
    whole = evidence.one_out(evidence.as_deals(rows)) > 0.8
    return evidence.are_unlike(column.points, rows) or (whole and (worded or unlikely))


def _doubt(column: Column, finding: str, players: list[Column]) -> Notice:
    if not column.head.text:
        cell = filled(column.cells)[0]
        where = f"The column with {quoted(cell.text)} at {cell.place}"
        return Notice("unnamed-column", f"{where} {finding}. If it is one, give it a name.")
    code = DOUBTED if column in players else "doubtful-column"
    seated = [c for c in players if c is not column] if column in players else [*players, column]
    names = ", ".join(c.head.text for c in sorted(seated) if c.head.text)
    remedy = Remedy("If that is wrong, take back any import of it, and then", RETRY, players=names)
    return Notice(code, f"{quoted(column.head.text)} {finding}.", remedy)
