"""How two copies of a game differ."""

from scorekeeper.game.copies import Difference, differences
from scorekeeper.game.course import Game
from scorekeeper.wording import plural

_MOST_SHOWN = 24


def differences_text(one: Game, other: Game, here: str, there: str) -> str:
    found = differences(one, other)
    sentences = [
        f"{_subject(d)}: {d.one or 'none'} {here}, {d.other or 'none'} {there}."
        for d in found[:_MOST_SHOWN]
    ]
    if more := len(found[_MOST_SHOWN:]):
        sentences.append(f"And {plural(more, 'more difference')}.")
    return " ".join(sentences) or "Every score is the same; only other entries differ."


def _subject(difference: Difference) -> str:
    deal, player, of_hand, *_ = difference
    return f"Deal {deal}, {player}{'' if of_hand else ', adjustments'}" if deal else player
