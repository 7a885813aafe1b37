"""What has to be laid down, with every switch resolved."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Literal, NamedTuple

from scorekeeper.wording import listing, plural

Kind = Literal["set", "run", "flush"]
Ending = Literal["normal", "whole-hand", "whole-hand-with-discard", "whole-hand-optional-discard"]
RunSuits = Literal["one", "any", "one-colour", "alternating"]

KINDS: tuple[Kind, ...] = ("set", "run", "flush")
USUAL_KINDS = KINDS[:2]  # a flush is a meld only where a contract asks for one


class Contract(NamedTuple):
    """Each kind's lengths are longest first. `alternatives` also do, and have none of their own."""

    number: int
    cards: int
    sets: tuple[int, ...]
    runs: tuple[int, ...]
    flushes: tuple[int, ...]
    pure: int
    run_suits: RunSuits
    extra_melds: bool
    ending: Ending
    longer_melds: bool
    wilds_per_meld: int
    buys: int
    times: int
    own_text: str
    alternatives: tuple["Contract", ...] = ()

    def lengths(self, kind: Kind) -> tuple[int, ...]:
        return self.sets if kind == "set" else self.runs if kind == "run" else self.flushes

    @property
    def choices(self) -> list["Contract"]:
        """Each way to meet it, as a contract with no alternatives."""
        return [self._replace(alternatives=()), *self.alternatives] if self.alternatives else [self]

    @property
    def size(self) -> int:
        return sum(self.sets) + sum(self.runs) + sum(self.flushes)

    @property
    def melds(self) -> int:
        return len(self.sets) + len(self.runs) + len(self.flushes)

    @property
    def whole_hand(self) -> bool:
        return self.ending != "normal"

    @property
    def text(self) -> str:
        return ", or ".join(choice.own_text for choice in self.choices)

    @property
    def title(self) -> str:
        return f"{self.text}, whole hand" if self.whole_hand else self.text

    @property
    def fewest_cards(self) -> int:
        """The smallest legal lay-down."""
        held = self.cards + (self.ending == "whole-hand") if self.whole_hand else 0
        return max(self.size, held)


def describe(contract: Contract, usual_lengths: Mapping[Kind, int]) -> str:
    """`2 sets and 1 run of 7`."""
    phrases = []
    for kind in KINDS:
        for length, count in Counter(contract.lengths(kind)).items():
            if length == usual_lengths.get(kind):
                phrases.append(plural(count, kind))
            elif (kind, length) == ("set", 2):
                phrases.append(plural(count, "pair"))
            else:
                phrases.append(f"{plural(count, kind)} of {length}")
    text = listing(phrases) or "any melds"
    if contract.pure == contract.melds > 0:
        return re.sub(r"\b(?=set|pair)", "pure ", text)
    return f"{text} ({plural(contract.pure, 'pure set')})" if contract.pure else text
