"""Players' names: what makes one acceptable, and which one somebody meant."""

import unicodedata
from collections.abc import Callable, Sequence

from scorekeeper.errors import InputError
from scorekeeper.wording import listing, quoted

MAX_NAME, MAX_TEXT = 40, 200

# Letters that Unicode does not take apart into a base and an accent, and the curly apostrophe.
_UNACCENTED = str.maketrans("øłđıħ’", "oldih'")
_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def clean_text(text: str, what: str, limit: int = MAX_TEXT) -> str:
    """One line of a user's text, safe to store and to show."""
    if any(
        unicodedata.category(char) in ("Cc", "Cs") or unicodedata.bidirectional(char) in _REORDERING
        for char in text.strip()
    ):
        raise InputError(
            "bad-text", f"The {what} {quoted(text)} has a control character. Type it without."
        )
    clean = " ".join(unicodedata.normalize("NFC", text).replace("\ufeff", "").split())
    if len(clean) > limit:
        raise InputError(
            "text-too-long",
            f"The {what} {quoted(clean)} is too long. Use up to {limit} characters.",
        )
    return clean


def clean_name(text: str) -> str:
    name = clean_text(text, "name", MAX_NAME).strip(", ")
    if all(unicodedata.category(char)[0] in "CMZ" for char in name):
        raise InputError("bad-text", "A name cannot be empty.")
    return name


def person(name: str) -> str:
    """The same for every letter case and Unicode form of one name."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def unaccented(name: str) -> str:
    letters = unicodedata.normalize("NFKD", person(name)).translate(_UNACCENTED)
    return "".join(char for char in letters if not unicodedata.combining(char))


def exact_matches(typed: str, names: Sequence[str]) -> list[int]:
    return _matching(names, lambda name: person(name) == person(typed)) or _matching(
        names, lambda name: unaccented(name) == unaccented(typed)
    )


def matches(typed: str, names: Sequence[str]) -> list[int]:
    start = unaccented(typed)
    return exact_matches(typed, names) or _matching(
        names, lambda name: bool(start) and unaccented(name).startswith(start)
    )


def find(typed: str, names: Sequence[str]) -> int:
    """The index of the one name that `typed` means."""
    found = matches(typed, names) or matches(typed.strip(",: "), names)
    if len(found) == 1:
        return found[0]
    if found:
        choices = listing((names[index] for index in found), "or")
        raise InputError(
            "ambiguous-player", f"{quoted(typed)} could be {choices}. Type more of the name."
        )
    known = f"The players are {listing(names)}." if names else "Nobody has played yet."
    raise InputError("unknown-player", f"There is no player {quoted(typed)}. {known}")


def _matching(names: Sequence[str], test: Callable[[str], bool]) -> list[int]:
    return [index for index, name in enumerate(names) if test(name)]
