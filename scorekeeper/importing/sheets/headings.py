"""What the headings and labels of score sheets suggest. The numbers can overrule them."""

import re
from functools import lru_cache
from typing import Literal

from scorekeeper.game.names import unaccented

Kind = Literal[
    "deal", "game", "date", "player", "score", "total", "adjustment", "extra", "remark", ""
]

DEAL_WORDS = r"deals?|rounds?|hands?|rnd|rd|runde|manche"
ALSO_DEAL_WORDS = r"ronda|mano|no|nr|num|number|[dhr#]"  # each could be somebody's name
SO_FAR = r"running|run|sub|cum(?:ulative)?|so far|to date"
_NUMBER = r"(?: ?(?:#|no|nr|number|id))?"
_EXTRA = (
    r"pot|jackpot|pool|bank|stakes?|ante|bets?|money|cash|paid|owed|pennies|cents|chips|[$£€]"
    r"|cards?|dealt|buys?|bought|may is?|sets|runs|books|melds|wilds?|jokers?|decks?|turns|players"
    r"|hand size|values?|prizes?|fines?|winnings|fees?|bote|einsatz|mise|cagnotte"
    r"|minutes|mins|duration|time|tables?|seats?|id|season|year|month|par|handicap|multiplier"
    r"|places?|rank|position|pos|made|wins|games|played|average|avg|mean|best|worst|highest|lowest"
    r"|behind|gap|lead|margin|spread|diff(?:erence)?|\+/-|all|check|#|nr|num|number"
)
_GAME = r"game|match|session|week|night|evening|spiel|spel|partie|partida|partita|juego"
_FILLER = r"no|of|the|per|each|in|left|used|size|count|total|winning|round|deal|hand|game"
_KINDS: dict[Kind, str] = {
    "deal": rf"(?:{DEAL_WORDS}|contracts?|levels?|phases?){_NUMBER}",
    "game": rf"(?:{_GAME})(?:{_NUMBER} ?\d*| \d+\b.*)",
    "date": r"date|day|when|(?:date )?played on|date played|timestamp",
    "player": r"players?|names?|who|player ?name",
    "score": rf"(?:(?:{DEAL_WORDS}) )?(?:scores?|points|pts|punkte|punten|puntos|pontos|punti)",
    "total": rf"(?:(?:grand|final|game|{SO_FAR})[ -]?)?"
    r"(?:totals?|totale|totaal|totaux|sum|summe|suma|gesamt|tot|σ)(?: (?:scores?|points|pts))?"
    rf"(?: so far| after .*)?|final(?: scores?)?|(?!run$)(?:{SO_FAR})(?: score)?|after \d.*",
    "adjustment": r"(?:adjustments?|bonus(?:es)?|penalt(?:y|ies))\b.*",
    "remark": r"dealer|dealt by|notes?|comments?|remarks?|winners?|won by|(?:who )?went out|out"
    r"|result|title|rules|status|venue|where|host|shuffle[dr]?",
    "extra": rf"(?:(?:{_FILLER}) )*(?:{_EXTRA})(?: (?:{_FILLER}|{_EXTRA}|min))*",
}
_PATTERNS = {kind: re.compile(pattern) for kind, pattern in _KINDS.items()}
PERIODS = ("year", "season", "month")
OUTCOMES = {"1", "1 0", "-1", "w", "l", "x", "won", "lost", "win", "loss", "✓", "true", "false"}
ABSENT = ("n/a", "na", "n a", "absent", "away", "dnp", "did not play", "sat out")
# Only the numbers can tell these from people.
NAME_OR_NOT = ("kitty", "penny", "high", "low")
ALSO_NAMES = ("cash", "day", "bank", "chips", "ante", "par", "best", "lead", "wilds", "joker")


@lru_cache(1 << 14)
def word(text: str) -> str:
    """A label without its case, accents and punctuation."""
    return " ".join(re.sub(r"[_()\[\]:.*?,]", " ", unaccented(text)).split())


@lru_cache(1 << 14)
def kind(text: str) -> Kind:
    label = word(re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", text))  # as in RoundNumber
    return next((kind for kind, p in _PATTERNS.items() if p.fullmatch(label)), "")


@lru_cache(1 << 14)
def name_and_kind(heading: str) -> tuple[str, Kind]:
    """`Ana total`, `Ana's score` and `Buys (Ana)` in their two parts."""
    if kind(heading) in ("total", "score", "extra") or len(heading) > 80:
        return "", kind(heading)
    for gap in re.finditer(r"(?:['’]s)?[ _(:-]+", heading):
        before, after = heading[: gap.start()], heading[gap.end() :].strip("()")
        for name, rest in ((before, after), (after, before)):
            if name and kind(rest) and not (kind(name) or name.isdigit()):
                return name, kind(rest)
    return ("", kind(heading)) if kind(heading) else (heading, "")
