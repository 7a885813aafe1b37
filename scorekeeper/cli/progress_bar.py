"""A progress bar that appears only once a command has kept someone waiting."""

import sys
import time
from collections.abc import Iterator, Sequence

from scorekeeper.progress import Item

PATIENCE = 0.5  # seconds


class ProgressBar:
    def __init__(self) -> None:
        self._started = time.monotonic()

    def __call__(self, items: Sequence[Item], doing: str) -> Iterator[Item]:
        for done, item in enumerate(items):
            if time.monotonic() - self._started > PATIENCE and sys.stderr.isatty():
                from rich.console import Console
                from rich.progress import Progress

                with Progress(console=Console(stderr=True), transient=True) as bar:
                    task = bar.add_task(doing, total=len(items), completed=done)
                    for later in items[done:]:
                        yield later
                        bar.advance(task)
                return
            yield item
