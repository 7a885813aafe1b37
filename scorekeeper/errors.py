"""Refusals and warnings, as data. Each names its cause, and front ends word its remedies."""

from typing import Self

RETRY = "retry"  # as an action: the same request, with these options added


class Remedy:
    """A use case that would help, such as `Remedy("To reopen it", "undo", game=3)`.

    It is complete as it stands. One that needs more from the user asks for `help=True`.
    """

    def __init__(self, purpose: str, action: str, *arguments: object, **options: object) -> None:
        self.purpose, self.action = purpose, action
        self.arguments, self.options = arguments, options


class Notice:
    """A warning about something that went ahead."""

    def __init__(self, code: str, message: str, *remedies: Remedy) -> None:
        self.code, self.message, self.remedies = code, message, remedies

    def after(self, context: str) -> Self:
        """The same, led by where it happened."""
        return type(self)(self.code, context + self.message, *self.remedies)


class ScorekeeperError(Notice, Exception):
    """A failure that changed nothing. `code` is a stable name for scripts to test."""

    def __str__(self) -> str:
        return self.message


class InputError(ScorekeeperError):
    """What was typed or given is unreadable, ambiguous or refused."""


class StorageError(ScorekeeperError):
    """The store or an output file could not be read or written."""
