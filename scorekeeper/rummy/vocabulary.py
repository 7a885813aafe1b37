"""The words that can be typed in the chosen language, from its catalogue. English has none here."""

import re
import unicodedata
from functools import cache, lru_cache

from scorekeeper import language
from scorekeeper.language import later

# Translators: Words to type. Give a line to each of these meanings that has any, as in
# "king: rey, monarca". List a word under both "king" and "kings" if it can be either.
# A suit's word may be typed straight after a card, so give its initial and a short form.
CARDS = later(
    "ace aces jack jacks queen queens king kings joker jokers skip skips ones twos threes fours "
    "fives sixes sevens eights nines tens elevens twelves "
    "clubs diamonds hearts spades red blue green yellow"
)
# Translators: Words to type, as in "20: veinte". Add a line for any other number with a word of
# its own. Tens and units are added up, and 100 and 1000 multiply what is before them.
NUMBERS = later("0 1 2 3 4 5 6 7 8 9 10 11 12 20 30 100 1000")
# Translators: Words to type, as in "out: cerró, me fui". "one", "pair" and "trio" count the card
# after them, and so does a number with a "linker". A "filler", such as "has", adds nothing.
# "thousands" is the sign in 1,500. An ending is written with a hyphen, as in "-ng".
TALK = later("and of one pair trio linker filler not minus points thousands out down missed")
# Translators: Words to type, as in "undo: deshacer". A "title" may come before a name, and "in"
# before "deal". The first word of each line is the one that Tab offers.
OTHERS = later("title buy deal in yes no undo redo fix help quit rematch back worst average")
# Translators: Words to type, as in "march: marzo, mar". Those under "unneeded" are passed over.
DATES = later(
    "today yesterday unneeded "
    "january february march april may june july august september october november december"
)
# Translators: What somebody might type who wants one of these commands, as in "undo: me equivoqué".
# It only chooses the advice for a line that is refused. "check" is the referee.
WISHES = later("undo fix export sheet rules check settle join leave end dealer")
# Translators: Words that are refused at the start of a hand, each with how to type its two
# meanings, as in "diez y seis: 16, 10 6".
TRAPS = later("words: one meaning, another")


def is_english() -> bool:
    return language.typed.get() == language.ENGLISH


@lru_cache(1024)
def folded(text: str) -> str:
    """In lower case, without accents, and with a space for a hyphen inside it."""
    letters = unicodedata.normalize("NFKD", text.lower().replace("’", "'"))
    plain = "".join(char for char in letters if not unicodedata.combining(char))
    return " ".join(re.sub(r"(?<=\w)-(?=\w)", " ", plain).split())


def table(topic: str) -> dict[str, list[str]]:
    """Each meaning, with its words as they are spelt."""
    return {} if is_english() else _table(language.typed.get(), topic)


def index(*topics: str) -> dict[str, tuple[str, ...]]:
    """Each word, folded, with its meanings."""
    return {} if is_english() else _index(language.typed.get(), topics)


def words_for(meaning: str) -> list[str]:
    return table(TALK).get(meaning) or table(OTHERS).get(meaning) or table(CARDS).get(meaning, [])


def own_word(meaning: str) -> str:
    """The usual one, to show in an example."""
    return [*words_for(meaning), meaning][0]


def means(text: str, meaning: str) -> bool:
    return not is_english() and meaning in index(TALK, OTHERS).get(folded(text), ())


def english_for(text: str, *meanings: str) -> str:
    """Whichever of `meanings` it has, or else itself in lower case."""
    return next((meaning for meaning in meanings if means(text, meaning)), text.lower())


@cache
def _table(code: str, topic: str) -> dict[str, list[str]]:
    lines = (line.partition(": ") for line in language.catalogue(code).gettext(topic).splitlines())
    return {meaning: words.split(", ") for meaning, _, words in lines if words}


@cache
def _index(code: str, topics: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {}
    for topic in topics:
        for meaning, words in _table(code, topic).items():
            for word in map(folded, words):
                found[word] = (*found.get(word, ()), meaning)
    return found
