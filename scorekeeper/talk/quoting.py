"""A line as words, and a text as one word, much as a shell has them."""

import re

from scorekeeper import files

_IN_QUOTES = r"""["“][^"”]*["”]|'[^']*'"""


def split_words(line: str) -> list[str]:
    """Like a shell, except that O'Brien and C:\\scores need no escaping."""
    words = re.findall(rf"((?:{_IN_QUOTES})+)(=\S*|,?(?!\S))|(\S+)", line)
    return [
        "".join(part[1:-1] for part in re.findall(_IN_QUOTES, parts)) + rest + bare
        for parts, rest, bare in words
    ]


def argument(text: str) -> str:
    """`text` as one word, both for a shell and for `split_words`."""
    if re.fullmatch(r"[\w./:+-]+", text):
        return text
    # Single quotes are the last resort, as cmd.exe has none. Nor is ! or \ special on Windows.
    if not re.search(r'["“”$`]|\\$' if files.WINDOWS else r'["”$`!]|\\(?!\w)', text):
        return f'"{text}"'
    return "'" + text.replace("'", "'\"'\"'") + "'"
