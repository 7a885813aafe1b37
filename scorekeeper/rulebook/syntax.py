"""The text of a rules file: reading it as TOML, and finding the line of a fault."""

import re
import tomllib
from collections.abc import Iterator
from typing import Any

from scorekeeper.wording import quoted

# The time that it takes to read a dotted key grows with the square of its parts.
_MOST_PARTS = 20
_KEY_PART = r"""[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_DEEP_KEY = rf"(?m)(?:^|[{{,])(?:[ \t\[]*+(?:{_KEY_PART})[ \t]*\.){{{_MOST_PARTS}}}"


class RulesFileError(Exception):
    """A fault in a rules file. The loader adds the file's name."""


def parse(text: str) -> dict[str, Any]:
    if deep := re.search(_DEEP_KEY, text):
        line = text.count("\n", 0, deep.start()) + 1
        raise RulesFileError(f"line {line} has a key of over {_MOST_PARTS} parts. Remove it.")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise RulesFileError(_fault(str(error), text)) from None


def _fault(complaint: str, text: str) -> str:
    """`complaint` is the TOML reader's, which names the place where it gave up."""
    lines = text.split("\n")
    place = re.search(r" \(at (?:line (\d+)|end of document).*\)", complaint)
    if not place:
        return f"is not valid TOML: {complaint[:80]}."
    number = min(int(place[1] or len(text.rstrip().split("\n"))), len(lines))
    line, reason = lines[number - 1].strip(), complaint[: place.start()][:80]
    before = [x.partition("#")[0].strip() for x in lines[: number - 1]]
    cause = _cause(line, list(filter(None, before)), reason)
    return f"line {number} is not valid TOML: {quoted(line)}. {cause}"


def _cause(line: str, before: list[str], reason: str) -> str:
    code = re.sub(r'"[^"]*"', "", line).partition("#")[0].strip()
    in_a_list = "".join(before).count("[") > "".join(before).count("]")
    causes = (
        (re.search("[“”‘’„]", code), 'It has curly quotes. Type straight ones: ".'),
        ('"' in code, "A quote is missing."),
        (
            code.startswith("{") and not in_a_list,
            "It is outside its list. Move it between `deals = [` and the `]` that closes that.",
        ),
        (in_a_list and not code.startswith(("{", "]")), "The list above it has no closing ]."),
        (
            code.startswith("{") and before[-1:] and before[-1].endswith("}"),
            "The line above needs a comma at its end.",
        ),
        (code.count("{") != code.count("}"), "A { or a } is missing."),
        (re.search("overwrite|twice", reason), "That is given twice. Keep one."),
        (re.search("[–—−]", code), "It has a dash in place of a minus sign. Type -."),
        (
            re.search(r"(?i)=\s*(?:true|false|yes|no)\s*$", code),
            "Write true or false, in small letters.",
        ),
        (re.search(r"=\s*[^\W\d][\w -]*$", code), "Text goes in quotes."),
        ("=" not in code and not code.startswith(("[", "]")), "A line is written key = value."),
        (reason.startswith(("Unclosed array", "Invalid value")) and in_a_list, "A ] is missing."),
    )
    return next((cause for applies, cause in causes if applies), f"{reason}.")


def where(fault: str, text: str) -> str:
    """A sentence with the line of a fault's key or, if that is inherited, of another it names."""
    key = re.match(r'"?([^":]+?)"?(?::| is )', fault)
    if not key or fault.startswith("line "):
        return ""
    lines = [(n, x.strip()) for n, x in enumerate(text.split("\n"), 1) if x.strip()[:1] != "#"]
    found = []
    if deal := re.match(r"deals\[(\d+)\]", key[1]):
        found = [(n, x) for n, x in lines if re.search(r"\bcards\s*=", x)][int(deal[1]) - 1 :]
    paths = dict(reversed(list(_keys_set(lines))))
    for path in (re.sub(r"\[\d+\]", "", key[1]), *re.findall(r"\w+(?:\.\w+)?", fault)):
        inside = [paths[each] for each in paths if f"{each}.".startswith(f"{path}.")]
        around = [each for each in paths if path.startswith(f"{each}.")]
        inline = [paths[each] for each in around if not paths[each][1].startswith("[")]
        found = found or sorted(inside) or inline
    return f" That is line {found[0][0]}: {quoted(found[0][1])}." if found else ""


def _keys_set(lines: list[tuple[int, str]]) -> Iterator[tuple[str, tuple[int, str]]]:
    """The full name of each key or section, with its line."""
    section = ""
    for number, line in lines:
        plain = re.sub(r"[\"']", "", line)
        if header := re.match(r"\[+([^\]]+)\]", plain):
            section = header[1].strip() + "."
            yield section[:-1], (number, line)
        elif setting := re.match(r"([^={\[]+)=", plain):
            yield section + setting[1].strip(), (number, line)
