"""Checking a rules file's keys and types, in words that a family can act on.

msgspec would refuse the same values, but it names neither a table's key nor what would do.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from msgspec import inspect as types

from scorekeeper.rulebook.book import Notes
from scorekeeper.rummy.rules import OneLine, Rules, Stored
from scorekeeper.wording import did_you_mean, listing, quoted


class _Extras(Stored, frozen=True):
    """The keys of a file that are not part of `Rules`."""

    extends: str = ""
    source: OneLine = ""
    notes: Notes = Notes()


@cache
def file_keys() -> dict[str, types.Type]:
    keys = {**_fields(types.type_info(_Extras)), **_fields(types.type_info(Rules))}
    return {key: kind for key, kind in keys.items() if key not in ("name", "preset")}


def key_faults(keys: dict[str, Any]) -> Iterator[str]:
    """Each key or value of one file that the rules have no place for."""
    return _table_faults(keys, file_keys(), "")


def missing_key(complaint: str) -> str:
    """`complaint` is msgspec's, once the inherited keys are filled in."""
    match = re.search(r"missing required field `(\w+)`(?: - at `\$\.(.*)`)?", complaint)
    if not match:
        return f"{complaint}."
    key, place = match[1], match[2] or ""
    if "[" in place:
        place = re.sub(r"\[(\d+)\]", lambda index: f"[{int(index[1]) + 1}]", place)
        return f"{place}: {key} is missing. Add it."
    key = f"{place}.{key}".lstrip(".")
    return f'{key} is missing. Add it, or start the file with a line such as extends = "standard".'


def _fields(struct: types.Type) -> dict[str, types.Type]:
    assert isinstance(struct, types.StructType)
    return {field.encode_name: field.type for field in struct.fields}


def _table_faults(
    table: dict[str, Any], fields: dict[str, types.Type], prefix: str
) -> Iterator[str]:
    for key, value in table.items():
        if key in fields:
            yield from _faults(value, fields[key], prefix + key)
        else:
            yield f"{quoted(prefix + key)} is not a key.{_advice(key, fields)}"


def _advice(key: str, fields: dict[str, types.Type]) -> str:
    if key in file_keys():
        return " It belongs at the top of the file, above the first [section]."
    homes = [
        f"[{section}]"
        for section, kind in file_keys().items()
        if isinstance(kind, types.StructType) and key in _fields(kind)
    ]
    if homes:
        return f" It belongs under {listing(homes, 'or')}."
    return did_you_mean(key, fields) or f" The keys here are {listing(fields)}."


def _faults(value: Any, kind: types.Type, key: str) -> Iterator[str]:
    choices = kind.types if isinstance(kind, types.UnionType) else (kind,)
    match next((choice for choice in choices if _fits(value, choice)), None):
        case None:
            yield _wrong_value(key, value, choices)
        case types.StructType() as struct:
            yield from _table_faults(value, _fields(struct), f"{key}.")
        case types.VarTupleType(item_type=item_type):
            for number, item in enumerate(value, 1):
                yield from _faults(item, item_type, f"{key}[{number}]")
        case types.DictType(key_type=key_type, value_type=item_type):
            by_number = isinstance(key_type, types.IntType)  # TOML's keys are always text
            for name, item in value.items():
                if name in file_keys() and not isinstance(item, dict):
                    yield f"{quoted(name)} is under [{key}].{_advice(name, {})}"
                is_number = by_number and re.fullmatch("-?[0-9]{1,9}", name)
                yield from _faults(int(name) if is_number else name, key_type, key)
                if by_number or item is not False:  # which drops an inherited one
                    yield from _faults(item, item_type, f"{key}.{name}")


def _fits(value: object, kind: types.Type) -> bool:
    match kind, value:
        case (types.BoolType(), bool()) | (types.NoneType(), None) | (types.StructType(), dict()):
            return True
        case types.IntType(ge=lowest, le=highest), int(number):
            return not isinstance(number, bool) and _between(number, lowest, highest)
        case types.StrType(max_length=longest, pattern=pattern), str(text):
            return _between(len(text), None, longest) and bool(re.match(pattern or "", text))
        case (types.VarTupleType() as many, list(items)) | (types.DictType() as many, dict(items)):
            return _between(len(items), many.min_length, many.max_length)
    return isinstance(kind, types.LiteralType) and value in kind.values


def _between(number: int, lowest: int | None, highest: int | None) -> bool:
    return (lowest is None or lowest <= number) and (highest is None or number <= highest)


def _wrong_value(key: str, value: object, choices: tuple[types.Type, ...]) -> str:
    wanted = listing((phrase for choice in choices for phrase in _describe(choice)), "or")
    words = [str(v) for c in choices if isinstance(c, types.LiteralType) for v in c.values]
    match value:
        case str():
            return f"{key}: {quoted(value)} is not {wanted}.{did_you_mean(value, words)}"
        case list():
            given = f"a list of {len(value)}"
        case dict():
            given = "a table"
        case int() if abs(value) > 10**12:
            given = "a huge number"
        case _:
            given = str(value).lower()
    return f"{key}: {given} is not {wanted}."


def _describe(kind: types.Type) -> list[str]:
    match kind:
        case types.BoolType():
            return ["true", "false"]
        case types.IntType():
            return ["a whole number" + (f" from {kind.ge} to {kind.le}" if kind.le else "")]
        case types.StrType():
            length = f", of at most {kind.max_length} characters" if kind.max_length else ""
            return [f"plain text in quotes{length}"]
        case types.LiteralType():
            return [f'"{value}"' for value in kind.values]
        case types.VarTupleType() if kind.max_length:
            return [f"a list of 1 to {kind.max_length}"]
        case types.VarTupleType():
            return ["a list in [brackets]"]
        case types.StructType():
            return [f"a table with the keys {listing(_fields(kind))}"]
        case types.DictType():
            return ["a table with something in it" if kind.min_length else "a table"]
    return []
