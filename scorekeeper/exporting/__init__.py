"""Exports. Each format is a module `as_FORMAT` with `games` and, if it can be printed, `blank`."""

from importlib import import_module
from types import ModuleType

FORMATS = ("csv", "json", "md", "html", "xlsx")
EXTENSIONS = {**{f".{name}": name for name in FORMATS}, ".htm": "html", ".markdown": "md"}


def exporter(name: str) -> ModuleType:
    return import_module(f"{__name__}.as_{name}")
