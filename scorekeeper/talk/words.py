"""Typed words as values: lists of names, ids, dates and totals."""

import datetime as dt
import re
from collections.abc import Sequence

from scorekeeper.errors import InputError
from scorekeeper.game.names import exact_matches, find, person
from scorekeeper.language import tr
from scorekeeper.rummy.hands import read_points
from scorekeeper.rummy.rules import Start
from scorekeeper.rummy.vocabulary import english_for, is_english, means
from scorekeeper.talk.phrasing import as_english_date
from scorekeeper.talk.quoting import split_words
from scorekeeper.wording import listing, month_name, quoted

_LIST_COMMA = r"(?i),(?! ?(?:[js]nr|[js]r|i{2,3}|iv)\b\.?\s*(?:,|$))"  # and not that of Roy, Jr.
_LONGEST_NUMBER = 10  # in words
_WITH_SIGNS = r"([^=]+?) ?= ?([^ =]*?)(?:[,;]? (?:and |& )?|[,;](?!\d)|$)"
_WITHOUT = r"(.+?):? ([-+−–]?\d+)(?:[,;]? (?:and |& )?|[,;](?!\d)|$)"


def split_names(words: Sequence[str]) -> list[str]:
    """Names given as separate words, or as a list with commas and perhaps a last "and"."""
    if len(words) == 1 and "," in words[0]:
        words = [re.sub(r"(?<= )[^ ,]+(?= [^,]*$)", _as_and, words[0])]
        words = [re.sub(r"(?i) (?:and|&) (?=[^,]*$)", ",", words[0])]
    words = _with_english_and(words)
    # Among several words, one with a space in it was in quotes, and so is one name.
    comma = {True: r",$", False: _LIST_COMMA}
    parted = [re.split(comma[len(words) > 1 and " " in w.strip(", ")], w) for w in words]
    listed = any(parts[1:] for parts in parted)
    if len(words) > 2 and words[-2].lower() in ("and", "&"):
        parted[-2:-1] = [["", ""]] * listed
    if not listed:
        return [name for (name,) in parted]
    groups: list[list[str]] = [[]]
    for first, *others in parted:
        groups[-1].append(first.strip())
        groups += [[other.strip()] for other in others]
    groups = [[part for part in group if part] for group in groups]
    for group in groups:
        if len(group) > 1:
            raise InputError(
                "ambiguous-player",
                tr(
                    "A comma parts one name from the next, so is {name} one player? "
                    "If so, put the name in quotes. If not, type {names}.",
                    name=quoted(" ".join(group)),
                    names=quoted(", ".join(group))[1:-1],
                ),
            )
    return [group[0] for group in groups if group]


def _as_and(word: re.Match[str]) -> str:
    return "and" if means(word[0], "and") else word[0]


def _with_english_and(words: Sequence[str]) -> Sequence[str]:
    """The language's "and" may be between any two names, unless it looks like one itself."""
    kept = list(words)
    for at in range(len(words) - 2, 0, -1):
        if means(word := words[at], "and"):
            capital = not word.islower() and not "".join(words).isupper()
            if capital or len(words[at - 1]) == len(words[at + 1]) == 1:
                names = [name.strip(", ") for name in words]
                message = tr(
                    "Is {name} a player? If so, type {names}. If not, leave it out.",
                    name=quoted(word),
                    names=quoted(", ".join(names))[1:-1],
                )
                raise InputError("ambiguous-player", message)
            has_commas = any("," in each for each in words)
            kept[at : at + 1] = ["and"] if at == len(words) - 2 else [","] * has_commas
    return kept


def read_order(text: str, names: Sequence[str]) -> list[int]:
    """The seats of some names, with or without commas between them."""
    if any("," in name for name in names):
        return [find(name, names) for name in whole_names(split_words(text), names)]
    if re.search(_LIST_COMMA, text):
        return [find(name, names) for name in split_names([text])]
    given = whole_names(text.split(), names)
    return [find(n, names) for n in given if exact_matches(n, names) or not means(n, "and")]


def whole_names(words: Sequence[str], known: Sequence[str]) -> list[str]:
    """The words, with those that together are a known name taken as one."""
    names, people = [], set(map(person, known))
    while words:
        spans = (
            end
            for end in range(min(len(words), 20), 1, -1)
            if person(" ".join(words[:end]).rstrip(",")) in people
        )
        length = next(spans, 1)
        names.append(" ".join(words[:length]))
        words = words[length:]
    return names


def read_ids(words: Sequence[str]) -> list[int]:
    """Numbers, and ranges such as 17-76, in rising order."""
    ids: set[int] = set()
    for word in " ".join(words).replace(",", " ").split() or [""]:
        match = re.fullmatch(r"\+?(\d{1,99})(?:[-–](\d{1,6}))?", word)
        if not (span := match and range(int(match[1]), int(match[2] or match[1]) + 1)):
            raise InputError(
                "usage",
                tr("{text} is not a game's id. Type one as in 3 or 5-9.", text=quoted(word)),
            )
        ids.update(span)
    return sorted(ids)


def read_start(start: str, most: int) -> Start:
    if (word := english_for(start, "worst", "average")) in ("worst", "average"):
        return "worst" if word == "worst" else "average"
    points = read_points(start, most)
    if points is None:
        raise InputError(
            "bad-start",
            tr("{text} is no starting score. Use worst, average or a number.", text=quoted(start)),
        )
    return points


def read_date(text: str | None) -> dt.date | None:
    if text is None:
        return None
    english = as_english_date(text)
    days_ago = {"today": 0, "yesterday": 1}.get(english.strip().lower())
    if days_ago is not None:
        return dt.date.today() - dt.timedelta(days_ago)
    from scorekeeper.dates import as_dates

    dates = as_dates(english)
    if len(dates) == 1:
        return dates[0]
    ways = (
        tr("{date} for {day} {month}", date=date, day=date.day, month=month_name(date.month))
        for date in dates
    )
    raise InputError(
        "bad-date",
        tr(
            "{text} could be two dates. Type {choices}.",
            text=quoted(text),
            choices=listing(ways, "or"),
        )
        if dates
        else tr(
            "{text} is not a date. Type one as in 2025-03-14 or 14 March 2025.", text=quoted(text)
        ),
    )


def read_totals(text: str, most: int) -> list[tuple[str, int]]:
    rest, totals = " ".join(text.split()), []
    while rest:
        rest = rest if is_english() else _with_first_total_in_digits(rest, most)
        pair = re.match(_WITH_SIGNS if "=" in text else _WITHOUT, rest)
        # In "ana 120 ben=95", the name before the sign has swallowed a player.
        if not pair or re.search(r" [-+]?\d+[,;]? ", pair[1]):
            raise _not_a_total(rest)
        if (total := read_points(pair[2], most)) is None:
            raise _not_a_total(pair[0].strip())
        totals.append((pair[1], total))
        rest = rest[pair.end() :]
    return totals


def _with_first_total_in_digits(text: str, most: int) -> str:
    """`Ana ciento veinte y Ben…` is `Ana 120 Ben…`."""
    name, sign, rest = text.partition("=")
    words = [name, *rest.split()] if sign else text.split()
    words = words[words[0].islower() and means(words[0], "title") :]
    for start in range(1, 2 if sign else min(len(words), _LONGEST_NUMBER)):
        if words[start : start + 1] and words[start].istitle() and not sign:
            continue  # the May of Ana May
        for end in range(min(len(words), start + _LONGEST_NUMBER), start, -1):
            # A word that adds nothing to the number may be the next name.
            total, shorter = (
                read_points(" ".join(words[start:n]).rstrip(",;"), most) for n in (end, end - 1)
            )
            if total is not None and (
                total != shorter or means(words[end - 1].rstrip(",;"), "points")
            ):
                after = words[end:]
                joined = after[1:] and means(after[0], "and") and not re.match("[-=0-9]", after[1])
                return " ".join([*words[:start], f"{sign}{total}", *after[bool(joined) :]])
    return text


def _not_a_total(text: str) -> InputError:
    message = tr(
        "{text} is not a name and a total. Type each as in Ana=120 Ben=95.", text=quoted(text)
    )
    return InputError("bad-total", message)
