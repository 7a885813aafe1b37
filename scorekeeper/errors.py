"""The errors that a user can meet. Each message names the cause and the fix."""


class ScorekeeperError(Exception):
    """A failure that changed nothing. `code` is a stable name for scripts to test."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class InputError(ScorekeeperError):
    """What was typed or given is unreadable, ambiguous or refused."""


class StorageError(ScorekeeperError):
    """The store or an output file could not be read or written."""
