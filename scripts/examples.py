"""Rewrite the output under each `$ scorekeeper ...` in the README and the manual."""

import os
import re
import shlex
import tempfile
from contextlib import chdir
from pathlib import Path
from unittest.mock import patch

from tests.table import Table

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def rerun(page, folder):
    """The page, with its examples run in order against a store of their own."""
    table = Table(Path(folder, "games.json"))

    def session(block):
        transcripts = []
        for line in re.findall(r"(?m)^\$ scorekeeper (.*)$", block[1]):
            outcome = table.run(shlex.split(line))
            assert outcome.code in (0, 1), outcome
            transcripts.append(f"$ scorekeeper {line}\n{outcome.out}{outcome.err}")
        return "```console\n" + "\n".join(transcripts) + "```"

    with chdir(folder), patch.dict(os.environ, SCOREKEEPER_DB=str(table.store)):
        for text, name in re.findall(r"(?s)```toml\n(.*?)```\n\nSave it as `(.*?)`", page):
            Path(name).write_text(text, encoding="utf-8")
        return re.sub(r"(?s)```console\n(.*?)```", session, page)


if __name__ == "__main__":
    for path in PAGES:
        with tempfile.TemporaryDirectory() as scratch:
            path.write_text(rerun(path.read_text(encoding="utf-8"), scratch), encoding="utf-8")
