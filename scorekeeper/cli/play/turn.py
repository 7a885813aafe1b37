"""What a line typed at the prompt means."""

import re
from typing import NamedTuple

from scorekeeper.cli.pointers import pointer_for
from scorekeeper.cli.registry import COMMANDS
from scorekeeper.errors import InputError, Remedy
from scorekeeper.game.actions import Score, request_on
from scorekeeper.game.change import Change
from scorekeeper.game.game import Game
from scorekeeper.game.names import matches
from scorekeeper.keeper import Keeper
from scorekeeper.language import tr
from scorekeeper.report.layout import layout
from scorekeeper.rummy.notation import reads_as_cards
from scorekeeper.rummy.vocabulary import english_for, is_english
from scorekeeper.talk.line import Meaning, understand, understand_from, unsaid
from scorekeeper.talk.phrasing import own_commands, with_command
from scorekeeper.talk.quoting import split_words
from scorekeeper.wording import did_you_mean, nearest, quoted

QUIT, HELP = "quit", "help"
WORDS = (*(name for name in COMMANDS if name != "play"), HELP, QUIT)

_AFTER_THE_GAME = {
    **dict.fromkeys(("y", "yes", "again", "rematch"), ("new", "--again")),
    **dict.fromkeys(("n", "no"), (QUIT,)),
}


def prompt_words() -> tuple[str, ...]:
    return *own_commands(), *WORDS


class Turn(NamedTuple):
    """The game as it stood when a line was asked for, and whose hand was wanted, if anyone's."""

    game: Game
    seat: int | None

    @property
    def place(self) -> tuple[int, int, int | None]:
        return self.game.id, self.game.open.number, self.seat

    def rehearse(self, keeper: Keeper, score: Score) -> Change:
        """What these hands would do, whatever the answers to any questions still to come."""
        hands, game = score.hands, self.game
        answered = {seat: hands[seat]._replace(made=False) for seat in unsaid(hands, game)}
        request = request_on(game, Score({**hands, **answered}, score.bonuses), game.open.number)
        change = keeper.preview(request).change
        assert change
        return change

    def meaning(self, line: str) -> list[str] | Meaning:
        """The command line that `line` stands for, or else what it enters."""
        words = split_words(re.sub(r"^scorekeeper\s+", "", line))
        first = words[0].lower()
        answer = english_for(line, "yes", "no", "rematch")
        if self.seat is None and answer in _AFTER_THE_GAME:
            return list(_AFTER_THE_GAME[answer])
        if first == "score" and words[1:] and not any(re.match(r"--|-h|[–—]", w) for w in words):
            return understand(words[1:], self.game)
        if first == "score" and not any(word.startswith("--game") for word in words):
            return [first, "--deal", str(self.game.open.number), *words[1:]]
        labelled = line[len(first) :].lstrip().startswith("=")
        if not labelled:
            words = with_command(words, self.game.names)
            first = words[0].lower()
        if (
            first in WORDS
            and not labelled
            and not (first == "house" and matches(first, self.game.names))
        ):
            return [first, *words[1:]]
        if first in ("exit", "?", "--help", "-h") and len(words) == 1:
            return [QUIT if first == "exit" else HELP]
        if first == "play":
            raise InputError(
                "usage", tr("You are playing already. Type new to start another game.")
            )
        try:
            if self.seat is None:
                return understand(words, self.game)
            return understand_from(self.seat, line, self.game)
        except InputError as error:
            raise self._not_an_entry(words, error) from None

    def _not_an_entry(self, words: list[str], error: InputError) -> InputError:
        """Perhaps it was meant for a command."""
        first, names, line = words[0], self.game.names, " ".join(words).lower()
        if re.search(r"\b(?:last|previous) (?:deal|hand|round|time)\b|. (?:deal|round) \d", line):
            fixing = Remedy(tr("To correct one that is past"), "fix", help=True)
            return InputError(error.code, tr("This prompt is for the deal being played."), fixing)
        if error.code == "unknown-card" and re.search(r"\b(?:buys?|bought)\b", line):
            return InputError(error.code, tr("Type a name and buy, once for each buy: ben buy."))
        if told := re.fullmatch(
            r"(?i)(.+?) (?:is |has )?(?:(join)(?:s|ed|ing)|leav(?:es|ing)|left)", " ".join(words)
        ):
            seating = Remedy(tr("If so"), "join" if told[2] else "leave", told[1])
            return InputError("unknown-command", tr("Is that a change of players?"), seating)
        deck = self.game.rules.deck
        could_be_an_entry = (
            matches(first, names) or not first.isalpha() or reads_as_cards(first, deck)
        )
        if (remedy := pointer_for(words)) and not (could_be_an_entry and is_english()):
            return InputError("unknown-command", self._no_entry(" ".join(words)), remedy)
        if could_be_an_entry:
            return error
        # Many a short word of another language is a little like some English command.
        closeness = 0.6 if is_english() else 0.75
        guess = nearest(first, (*prompt_words(), *layout(self.game).hand_words), closeness)
        if guess and (error.code != "unknown-player" or nearest(first, prompt_words(), 0.75)):
            return InputError("unknown-card", self._no_entry(first) + did_you_mean(guess, [guess]))
        return error

    def _no_entry(self, text: str) -> str:
        if self.game.scheme.entry.cards:
            return tr("{text} is not a card or a command.", text=quoted(text))
        return tr("{text} is not a score or a command.", text=quoted(text))
