"""Opening a file to import, within the limits."""

import re
from pathlib import Path

from scorekeeper.errors import InputError
from scorekeeper.files import decode_text, real_path
from scorekeeper.wording import quoted

MEGABYTE = 1_000_000
MAX_SHEET, MAX_UNPACKED, MAX_JSON = 5 * MEGABYTE, 50 * MEGABYTE, 200 * MEGABYTE


def is_journal(data: bytes) -> bool:
    """Damage may have taken its first lines."""
    return bool(re.search(rb'(?m)^[0-9a-f]{8} \{"is":', data[:MEGABYTE]))


def read_file(path: Path) -> tuple[bytes, bool]:
    """The file's contents, and whether it is JSON or a journal."""
    try:
        path = path if path.exists() else real_path(path)  # `play` has no shell to expand ~
        with path.open("rb") as file:
            opening = file.peek(1)[:64].translate(None, b"\x00\xff\xfe\xef\xbb\xbf \t\r\n")
            is_json = path.suffix.lower() == ".json" or opening.startswith(b'{"')
            is_json = is_json or "journal" in path.suffix or is_journal(file.peek(1))
            limit = MAX_JSON if is_json else MAX_SHEET
            if path.stat().st_size > limit or len(data := file.read(limit + 1)) > limit:
                raise too_large(f"it is over {limit // MEGABYTE} MB")
    except OSError as error:
        raise InputError("unreadable-file", f"{error.strerror}. Check the file's name.") from None
    return data, is_json


def as_text(data: bytes, encoding: str | None) -> str:
    try:
        text = decode_text(data) if encoding is None else data.decode(encoding)
    except (LookupError, ValueError):
        text = None
    if text is None or "\0" in text:
        how = "in a usual encoding" if encoding is None else f"in the encoding {quoted(encoding)}"
        raise InputError(
            "bad-encoding",
            f"It is not text {how}. Save it as CSV UTF-8 or XLSX, or give the right --encoding.",
        )
    return text.removeprefix("\ufeff")


def too_large(how: str) -> InputError:
    return InputError(
        "file-too-large", f"It is too large to import: {how}. Copy just the scores to a new file."
    )
