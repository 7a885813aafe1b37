"""Where a mistake is in a rules file, and what a person most likely did."""

import re

from scorekeeper.wording import quoted


def syntax_fault(complaint: str, text: str) -> str:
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
    """A sentence with the line that a fault's key is on, if that can be told."""
    key = re.match(r'"?([\w.\[\]-]+)"?(?::| is )', fault)
    if not key or fault.startswith("line "):
        return ""
    lines = [(n, x.strip()) for n, x in enumerate(text.split("\n"), 1) if x.strip()[:1] != "#"]
    if deal := re.match(r"deals\[(\d+)\]", key[1]):
        found = [(n, x) for n, x in lines if re.search(r"\bcards\s*=", x)][int(deal[1]) - 1 :][:1]
    else:
        name = re.escape(re.sub(r"\[\d+\]", "", key[1]).rpartition(".")[2])
        found = [(n, x) for n, x in lines if re.match(rf'(?:[\w-]+\.)*"?{name}"?\s*=', x)]
    return f" That is line {found[0][0]}: {quoted(found[0][1])}." if len(found) == 1 else ""
