"""The presets by family, each with a line about it and the other names that people use.

A name that belongs to somebody else goes here, as a search word, and never in a title.
"""

from typing import NamedTuple

from scorekeeper.language import later, speaking, translated, typed


class Listed(NamedTuple):
    about: str
    words: str = ""  # with commas between

    @property
    def other_names(self) -> list[str]:
        return [name for words in _and_as_typed(self.words) if words for name in words.split(", ")]

    def names(self, title: str) -> list[str]:
        return [*_and_as_typed(title), *self.other_names]


def _and_as_typed(text: str) -> list[str]:
    """English names work everywhere, beside those of the language that is being typed."""
    with speaking(typed.get()):
        return list(dict.fromkeys([text, translated(text)]))


CONTRACT_GAMES = later("Contract rummy")
FAMILIES = {
    CONTRACT_GAMES: {
        "contract": Listed(later("7 deals, runs of 3, no buying")),
        "standard": Listed(later("7 deals, runs of 4, free buying")),
        "liverpool": Listed(later("As standard, with a bonus for the cut")),
        "may-i": Listed(later("As standard, with jokers worth 25")),
        "shanghai": Listed(later("7 deals of 11 cards, 2 buys"), "shanghai rummy, shanghai rum"),
        "shanghai-10": Listed(later("10 deals of 11 cards, with long runs")),
        "progressive": Listed(later("7 deals, from 6 cards up to 12")),
        "progressive-15": Listed(later("15 deals of 11 cards, twos wild")),
        "king": Listed(later("4 deals of 10 cards")),
        "zioncheck": Listed(later("6 deals, from 10 cards up to 14")),
        "continental": Listed(later("7 deals of 12 cards, red aces wild")),
        "carioca": Listed(later("7 deals, no buying, jokers worth 50")),
        "carioca-chile": Listed(later("9 deals of 12 cards, aces wrap round"), "carioca chilena"),
        "kalooki": Listed(later("Jamaican: 9 deals, of 9 to 16 cards")),
        "telefunken": Listed(later("7 deals of 11 cards, 7 buys a game")),
    },
    later("Ladders"): {
        "ten-phases": Listed(later("A ladder of 10, with ordinary cards")),
        "ten-phases-boxed": Listed(
            later("A ladder of 10, with the boxed cards"),
            # Translators: names to search by.
            later("phase 10, phase ten"),
        ),
        "frustration": Listed(later("A ladder of 14, with no points")),
    },
    later("Other rummy"): {
        "gin": Listed(later("Knock or go gin, to 100")),
        "oklahoma-gin": Listed(later("Gin to 150, with spades double")),
        "basic-rummy": Listed(
            later("The winner collects the hands, to 100"),
            # Translators: names to search by.
            later("straight rummy, rum"),
        ),
        "rummy-500": Listed(later("Melds less the hand, to 500"), "500, 500 rum, 500 rummy"),
        "three-thirteen": Listed(later("11 deals, with a rising wild card"), "3-13"),
        "five-suits": Listed(
            later("11 deals, with a pack of five suits"),
            # Translators: names to search by.
            later("five crowns, 5 crowns"),
        ),
        "canasta": Listed(later("Partners, to 5000")),
        "hand-and-foot": Listed(later("Canasta with two hands each, 4 deals"), "hand & foot"),
        "tile-rummy": Listed(
            later("The winner gains what the others lose"),
            # Translators: names to search by.
            later("rummikub, rummy tiles"),
        ),
    },
    later("Knock-outs"): {
        "pool-101": Listed(later("Indian rummy, out at 101"), "101 pool"),
        "pool-201": Listed(later("Indian rummy, out at 201"), "201 pool"),
        "kaluki-150": Listed(later("European, out above 150"), "kalookie"),
        "chinchon": Listed(later("Spanish, 7 cards, out at 100"), "conga"),
        "yaniv": Listed(later("Call on a low hand, out above 200"), "jhyap, dhumbal"),
    },
    later("Other games"): {
        "hearts": Listed(later("Lowest wins, when somebody has 100")),
        "crazy-eights": Listed(
            later("The winner collects the hands, to 100"),
            # Translators: names to search by.
            later("crazy 8s"),
        ),
        "colour-eights": Listed(later("Eights with a coloured pack, to 500"), "uno, color eights"),
        "golf": Listed(later("9 deals, lowest wins"), "six-card golf, four-card golf"),
        "twelve-card-golf": Listed(later("Lowest wins, when somebody has 100"), "skyjo"),
        "ten-thousand": Listed(
            later("Dice, to 10000"),
            # Translators: names to search by.
            later("farkle, 10000, zilch"),
        ),
        "train-dominoes": Listed(
            later("13 deals, lowest wins"),
            # Translators: names to search by.
            later("mexican train"),
        ),
    },
    later("Any game at all"): {
        "points": Listed(
            later("Plain scores, lowest wins"),
            # Translators: names to search by.
            later("points-low"),
        ),
        "points-high": Listed(
            later("Plain scores, highest wins"),
            # Translators: names to search by.
            later(
                "scrabble, spades, yahtzee, yatzy, boggle, whist, oh hell, wizard, euchre, pinochle"
            ),
        ),
    },
}
LISTED = {name: listed for family in FAMILIES.values() for name, listed in family.items()}

# No family can have rules by one of these names. Any later name gives way to a family's own.
RESERVED = frozenset(
    """carioca carioca-chile continental contract frustration kalooki king liverpool may-i
    progressive progressive-15 shanghai shanghai-10 standard telefunken ten-phases three-thirteen
    zioncheck""".split()  # noqa: SIM905
)
