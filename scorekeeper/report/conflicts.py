"""How two copies of a game differ."""

from scorekeeper.game.copies import differences
from scorekeeper.game.course import Game
from scorekeeper.wording import plural

_MOST_SHOWN = 24


def differences_text(one: Game, other: Game, here: str, there: str) -> str:
    found = differences(one, other)
    sentences = [
        f"Deal {d.deal}, {d.player}{'' if d.of_hand else ', adjustments'}: "
        f"{d.one or 'none'} {here}, {d.other or 'none'} {there}."
        for d in found[:_MOST_SHOWN]
    ]
    if more := len(found[_MOST_SHOWN:]):
        sentences.append(f"And {plural(more, 'more difference')}.")
    return " ".join(sentences) or "Every score is the same; only other entries differ."
