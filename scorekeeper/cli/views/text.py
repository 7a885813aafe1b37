"""Sentences, with their cards and commands picked out."""

from rich.text import Text

LEADER = "bold green"
CURRENT = "bold cyan"
STAR, POINTER = "★", "▸"

_RANK = r"(?:10|[2-9JQKA])"
_HIGHLIGHTS = (
    (rf"{_RANK}[♦♥]", "bold red"),
    (rf"{_RANK}[♣♠]", "bold"),
    (r"\bJK\b", "bold magenta"),
    (r"`[^`]+`", "cyan"),
)


def say(message: str, label: str = "", style: str = "bold") -> Text:
    """`message` as plain text, never markup, after a `label` in `style`."""
    text = Text(message)
    for pattern, highlight in _HIGHLIGHTS:
        text.highlight_regex(pattern, highlight)
    return Text.assemble((label, style), text)


def ordinal(number: int) -> str:
    ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"
