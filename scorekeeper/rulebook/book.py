"""Rules with the prose that goes with them."""

from typing import Annotated, Any

from msgspec import Meta, to_builtins
from msgspec.structs import asdict, replace

from scorekeeper.rummy.rules import OneLine, Rules, Stored

Prose = Annotated[str, Meta(pattern=r"\A[^\x00-\x09\x0b-\x1f\x7f-\x9f]*\Z")]


class Notes(Stored, frozen=True):
    """What happens at the table out of a scorekeeper's sight, for `rules` to print."""

    dealing: Prose = ""
    drawing: Prose = ""
    laying_off: Prose = ""
    discarding: Prose = ""
    buying: Prose = ""
    swapping: Prose = ""
    stalemate: Prose = ""
    other: Prose = ""
    scoring: Prose = ""  # how to type a hand


class Rulebook(Stored, frozen=True):
    """A stored game keeps only the `rules`."""

    rules: Rules
    source: OneLine = ""
    notes: Notes = Notes()

    def has(self, rules: Rules) -> bool:
        """Are they these rules, under any name and for any size of table?"""
        labels = ("name", "preset", "title", "min_players", "max_players")
        return replace(rules, **{key: getattr(self.rules, key) for key in labels}) == self.rules

    def adapted(self, new: Rules) -> "Rulebook":
        """With other rules, and without the prose that they would make untrue."""
        old = self.rules
        if old.kind != new.kind:
            return Rulebook(new)
        stale = {
            "swapping": old.wilds.swap != new.wilds.swap
            or old.wilds.swap_from != new.wilds.swap_from,
            "buying": old.has_buys != new.has_buys,
            "scoring": old.hands_to != new.hands_to or not old.bonuses.keys() <= new.bonuses.keys(),
        }
        notes = replace(self.notes, **{note: "" for note in stale if stale[note]})
        return Rulebook(new, self.source if self.has(new) else "", notes)

    def file_keys(self) -> dict[str, Any]:
        """In the shape of a file that gives every key."""
        keys = asdict(self.rules)
        keys |= {section: asdict(keys[section]) for section in ("sets", "runs", "wilds", "laydown")}
        return {**to_builtins(keys), "source": self.source, "notes": asdict(self.notes)}
