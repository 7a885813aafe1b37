"""What a line typed at the prompt means."""

import re
from typing import NamedTuple

from scorekeeper.cli.catalogue import COMMANDS
from scorekeeper.errors import InputError
from scorekeeper.game import scoring
from scorekeeper.game.names import exact_matches, matches
from scorekeeper.game.record import Hand
from scorekeeper.game.state import Sheet
from scorekeeper.game.typed import starts_with_label, whole_names_starting
from scorekeeper.report import story
from scorekeeper.rummy.hands import read_hand
from scorekeeper.wording import did_you_mean, quoted

QUIT, HELP = "quit", "help"
WORDS = (*(name for name in COMMANDS if name != "play"), HELP, QUIT)

_AFTER_THE_GAME = {
    **dict.fromkeys(("y", "yes", "again", "rematch"), ("new", "--again")),
    **dict.fromkeys(("n", "no"), (QUIT,)),
}


def split_words(line: str) -> list[str]:
    """Like a shell, except that O'Brien and C:\\scores need no escaping."""
    words = re.finditer(r"""["“]([^"”]*)["”](?!\S)|'([^']*)'(?!\S)|(\S+)""", line)
    return [word[word.lastindex or 0] for word in words]


class Turn(NamedTuple):
    """The game as it stood when a line was asked for, and whose hand was wanted, if anyone's."""

    sheet: Sheet
    seat: int | None

    @property
    def place(self) -> tuple[int, int, int | None]:
        return self.sheet.id, self.sheet.next.number, self.seat

    def command(self, line: str) -> list[str]:
        """The command line that `line` stands for."""
        words = split_words(re.sub(r"^scorekeeper\s+", "", line))
        first = words[0].lower()
        # A hand is tied to its deal, in case another terminal has closed that meanwhile.
        score = ["score", "--deal", str(self.sheet.next.number)]
        if self.seat is None and line.lower() in _AFTER_THE_GAME:
            return list(_AFTER_THE_GAME[line.lower()])
        if first == "score" and not any(word.startswith("--game") for word in words):
            return [*score, *words[1:]]
        if first in WORDS and not line[len(first) :].lstrip().startswith("="):
            return [first, *words[1:]]
        if first in ("exit", "?", "--help", "-h") and len(words) == 1:
            return [QUIT if first == "exit" else HELP]
        if first == "play":
            raise InputError("usage", "You are in `play` already. `new` starts another game.")
        return [*score, "--", self._hands(line, first)]

    def _hands(self, line: str, first: str) -> str:
        names = self.sheet.names
        if starts_with_label(line, names) or self.seat is None:
            return line
        named = whole_names_starting(line, names)
        error = self._unreadable(line)
        if error is None:
            others = [
                n
                for name in named
                for n in exact_matches(name.rstrip(":,"), names)
                if n != self.seat
            ]
            if others:
                raise _ambiguous(line, names[self.seat], names[others[0]], named[-1])
        elif named or (
            self._unreadable(first) and matches(first.rstrip(":"), names) and " " in line
        ):
            return line
        elif error.code == "unknown-card" and (guess := did_you_mean(first, (*WORDS, "out"))):
            raise InputError(error.code, f"{quoted(first)} is not a card or a command.{guess}")
        return f"{names[self.seat]}={line}"

    def _unreadable(self, hand: str) -> InputError | None:
        try:
            read_hand(hand, self.sheet.rules)
        except InputError as error:
            return error
        return None

    def preview(self, words: list[str]) -> str:
        """What scoring these hands would do, without doing it."""
        proposal = scoring.score(self.sheet, words)
        totals, parts = self.sheet.totals(), []
        for hand in proposal.entries:
            assert isinstance(hand, Hand)
            whose = "" if hand.seat == self.seat else f"{self.sheet.names[hand.seat]}: "
            hint = f" ({proposal.hints[hand.seat]})" if proposal.hints[hand.seat] else ""
            total = totals[hand.seat] + hand.points
            parts.append(f"{whose}{story.hand_text(hand)} → total {total}{hint}")
        return " · ".join([*parts, *proposal.warnings])


def _ambiguous(line: str, asked: str, other: str, typed_name: str) -> InputError:
    return InputError(
        "ambiguous-hand",
        f"{quoted(line)} could be {asked}'s cards, or meant for {other}. "
        f"Type `{asked}={line}` or `{other}={line[len(typed_name) :].strip() or '…'}`.",
    )
