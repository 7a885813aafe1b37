"""How long work reports its progress without knowing who, if anyone, is watching."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

Item = TypeVar("Item")


class Track(Protocol):
    def __call__(self, items: Sequence[Item], doing: str) -> Iterable[Item]: ...


def untracked(items: Sequence[Item], doing: str) -> Iterable[Item]:
    return items
