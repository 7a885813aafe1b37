"""Writing an export to a file."""

from pathlib import Path

from scorekeeper.errors import InputError, StorageError
from scorekeeper.files import real_path, write_whole


def write_export(path: Path, data: bytes, force: bool) -> None:
    target = real_path(path)
    try:
        if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
            path.write_bytes(data)
        elif target.exists() and not force:
            raise InputError("file-exists", f"{path} already exists. Add --force to overwrite it.")
        else:
            write_whole(target, data)
    except OSError as error:
        raise StorageError(
            "export-failed",
            f"Cannot write {path}: {error.strerror}. Close it if it is open, or choose another.",
        ) from None
