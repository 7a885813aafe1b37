"""The toolbar's running commentary, and what Tab completes."""

from collections.abc import Callable, Iterable, Iterator

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from scorekeeper.cli.advice import worded
from scorekeeper.cli.catalogue import COMMANDS, load_command
from scorekeeper.cli.play.turn import HELP, QUIT, WORDS, Turn
from scorekeeper.cli.session import Session
from scorekeeper.cli.talk import Incident
from scorekeeper.errors import InputError
from scorekeeper.game.names import unaccented
from scorekeeper.report.echo import preview
from scorekeeper.rulebook.phrases import bonus_effect

_ABOUT = {HELP: "Show what can be typed here.", QUIT: "Leave. Everything is already saved."}


def commentary(session: Session, turn: Turn, line: str) -> tuple[str, bool]:
    """What Enter would do with this line, and whether it would be accepted."""
    if not line:
        if turn.seat is None:
            return "y plays again · undo · fix · quit · for the chat: export --format txt", True
        if not turn.game.rules.count_hands:
            return "o out · d down · m missed · Enter skips · help", True
        return "cards, points or 0 · Enter skips · help", True
    try:
        meaning = turn.meaning(line)
        if isinstance(meaning, dict):
            change, unsaid = turn.rehearse(session.keeper, meaning), turn.unsaid(meaning)
            doubts = (warning.message for warning in change.warnings)
            return " · ".join([*preview(change, turn.seat, unsaid), *doubts]), True
        if isinstance(meaning, Incident):
            seat, bonus = meaning
            what = (
                f": {bonus}, {bonus_effect(turn.game.rules.bonuses[bonus])}" if bonus else " buys"
            )
            return turn.game.names[seat] + what, True
        name = meaning[0]
    except InputError as error:
        begun = [word for word in (*WORDS, *turn.hand_words[1:]) if word.startswith(line.lower())]
        if begun and error.code in ("unknown-card", "unknown-command", "game-over"):
            return f"Tab: {', '.join(begun)}", True
        return worded(session, error), False
    return _ABOUT.get(name) or (load_command(name).help or "").partition("\n")[0], True


def offers_for(session: Session, turn: Turn, before: list[str]) -> list[str]:
    """What could come after these words."""
    game = turn.game
    if not before:
        return [*WORDS, *turn.hand_words[1:], *(f"{name}=" for name in game.named(game.waiting))]
    command = before[0].lower()
    if command == "rules" or before[-1] == "--rules":
        return session.keeper.rulebooks.names()
    if command == HELP:
        return list(COMMANDS)
    if command not in COMMANDS:
        return [f"{name}=" for name in game.named(game.waiting)]
    options = [option for param in load_command(command).params for option in param.opts]
    bonuses = game.rules.bonuses if command == "adjust" and len(before) > 1 else ()
    return [*bonuses, *game.players, *(option for option in options if option.startswith("--"))]


class Offers(Completer):
    """Completes the last word, in any letter case and without accents."""

    def __init__(self, offers: Callable[[list[str]], Iterable[str]]) -> None:
        self._offers = offers

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        *before, word = document.text_before_cursor.lstrip().split(" ")
        for offer in self._offers(before):
            if unaccented(offer).startswith(unaccented(word)):
                needs_quotes = " " in offer and not offer.endswith("=")
                yield Completion(f'"{offer}"' if needs_quotes else offer, -len(word))
