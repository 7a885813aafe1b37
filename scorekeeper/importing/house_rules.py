"""Taking in the house rules that an export or a store carries."""

from collections.abc import Sequence

from msgspec.structs import replace

from scorekeeper.errors import RETRY, InputError, Notice, Remedy
from scorekeeper.game.names import MAX_NAME, clean_text, person
from scorekeeper.importing.merge import Preference
from scorekeeper.rulebook.loader import preset_called
from scorekeeper.rulebook.playable import impossibilities
from scorekeeper.store.format import Saved
from scorekeeper.store.shelf import Shelf


def check(saved: Saved) -> None:
    """They meet the limits of those that are made here."""
    if saved.book:
        name = clean_text(saved.name, "name", MAX_NAME)
        if not name or preset_called(name) or saved.book.rules.name != saved.name:
            raise InputError("bad-text", "House rules have a name that they cannot have.")
        for fault in impossibilities(saved.book.rules):
            raise InputError("bad-rules", fault)


def merge_house_rules(
    shelf: Shelf, arrivals: Sequence[Saved], prefer: Preference | None
) -> tuple[list[str], list[Notice]]:
    """What was chosen or forgotten here stays so. Returns the names taken, and any warnings."""
    taken, warnings = [], []
    for theirs in arrivals:
        here = shelf.saved()
        ours = here.get(person(theirs.name))
        if not theirs.book:
            if theirs.refers_to and ours is None:
                shelf.keep(replace(theirs, marked=0))
        elif ours is None or (ours.book != theirs.book and prefer == "theirs"):
            shelf.keep(replace(theirs, marked=0))
            taken.append(theirs.name)
        elif ours.book and ours.book != theirs.book and prefer == "both":
            name = f"{theirs.name[: MAX_NAME - 9]} (theirs)"
            book = replace(theirs.book, rules=replace(theirs.book.rules, name=name))
            if person(name) not in here or here[person(name)].book != book:
                shelf.keep(Saved(name, book=book))
                taken.append(name)
        elif ours.book and ours.book != theirs.book and not prefer:
            message = (
                f"The house rules {theirs.name} differ in the file, and were left as they are here."
            )
            warnings.append(
                Notice("conflict", message, Remedy("To take the file's", RETRY, prefer="theirs"))
            )
    return taken, warnings
