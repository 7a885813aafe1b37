"""Words that are no command, and no slip for one, but show which command is wanted."""

import re
from itertools import takewhile

from scorekeeper.errors import Remedy
from scorekeeper.language import tr
from scorekeeper.rummy.vocabulary import WISHES, folded, table

_IN_ENGLISH = {
    "dealer": ["dealer", "deal", "deals"],
    "undo": ["oops", "whoops", "back", "cancel", "mistake", "wrong"],
    "fix": ["change", "correct"],
    "export": ["share"],
    "sheet": ["scores", "totals", "total", "who is winning", "who's winning"],
    "check": ["referee", "is this legal", "is that legal"],
    "settle": ["who owes", "who pays", "pay"],
    "rename": ["merge"],
    "end": ["finish", "stop"],
}


def pointer_for(words: list[str]) -> Remedy | None:
    """English has to open the line. Another language's words may be anywhere in it."""
    first, *rest = [words[0], *takewhile(lambda word: word[:2] != "--", words[1:])]
    line = " ".join(re.findall(r"[\w']+", folded(" ".join([first, *rest]))))
    wishes = [
        wish
        for phrases, where in ((table(WISHES), r"\b"), (_IN_ENGLISH, "^"))
        for wish, ways in phrases.items()
        if any(re.search(rf"{where}{re.escape(folded(way))}\b", line) for way in ways)
    ]
    if not wishes:
        return None
    if first.lower() == "dealer" and rest:
        return Remedy(tr("To change who deals"), "edit", dealer=" ".join(rest))
    return {
        "dealer": Remedy(tr("To change who deals"), "edit", help=True),
        "undo": Remedy(tr("To take back the last entry"), "undo"),
        "fix": Remedy(tr("To correct a hand"), "fix", help=True),
        "export": Remedy(tr("For the family chat"), "export", format="txt"),
        "sheet": Remedy(tr("To see the scores"), "sheet"),
        "rules": Remedy(tr("To read the rules"), "rules"),
        "check": Remedy(tr("To ask the referee"), "check", help=True),
        "settle": Remedy(tr("For a penny a point"), "settle", per_point="0.01"),
        "rename": Remedy(tr("For two spellings of one player"), "rename", help=True),
        "join": Remedy(tr("To seat a late arrival"), "join", help=True),
        "leave": Remedy(tr("To go on without a player"), "leave", help=True),
        "end": Remedy(tr("To stop here"), "end"),
    }[wishes[0]]
