"""Rules with the prose that goes with them."""

from typing import Annotated

from msgspec import Meta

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


class Rulebook(Stored, frozen=True):
    """A stored game keeps only the `rules`."""

    rules: Rules
    source: OneLine = ""
    notes: Notes = Notes()
