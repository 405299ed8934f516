"""Which files of a folder are documents, and in what order."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from conceptsum.errors import InputError

MAX_DEPTH = 50
MAX_FILES = 200_000

# Hidden files, Word's lock files, and what Windows, macOS and editors leave behind.
_CLUTTER = re.compile(r"\..*|~\$.*|.*~|__MACOSX|thumbs\.db|desktop\.ini", re.IGNORECASE | re.DOTALL)
_NUMBER = re.compile(r"([0-9]+)")


def list_files(folder: Path, notices: list[str]) -> list[Path]:
    """Every visible file under a folder, once, by name. What cannot be listed is added to `notices`."""
    files: list[Path] = []
    for path in _walk(folder, 0, {folder.resolve()}, notices):
        files.append(path)
        if len(files) > MAX_FILES:
            raise InputError(f"{folder} holds more than the limit of {MAX_FILES:,} files")
    return files


def _walk(folder: Path, depth: int, seen: set[Path], notices: list[str]) -> Iterator[Path]:
    if depth > MAX_DEPTH:
        raise InputError(f"{folder} is nested deeper than the limit of {MAX_DEPTH} folders")
    try:
        with os.scandir(folder) as listing:
            names = sorted((entry.name for entry in listing), key=_natural)
    except OSError as error:
        if depth == 0:
            raise InputError(f"cannot read {folder}: {error.strerror}") from error
        notices.append(f"skipped: cannot read {folder}: {error.strerror}")
        return
    # A browser saves a page's scripts, pictures and advertising frames in a folder beside it.
    assets = {
        f"{name.rpartition('.')[0]}_files" for name in names if name.lower().endswith((".html", ".htm"))
    }
    real_folder = folder.resolve()
    for name in names:
        path = folder / name
        # Unlike Path's methods, os.path's answer for a loop of links or a forbidden file without raising.
        real = Path(os.path.realpath(path)) if os.path.islink(path) else real_folder / name  # noqa: PTH114
        if _CLUTTER.fullmatch(name) or name in assets or real in seen:
            continue
        seen.add(real)
        if os.path.isfile(path):  # noqa: PTH113
            yield path
        elif not os.path.isdir(path):  # noqa: PTH112
            notices.append(f"skipped: {path} is a broken link or not a regular file")
        elif real not in real_folder.parents:
            yield from _walk(path, depth + 1, seen, notices)


def _natural(name: str) -> tuple[list[int | str], str]:
    """Sort as people count: chapter 2 before chapter 10."""
    parts = _NUMBER.split(name.lower())
    return [int(part) if place % 2 else part for place, part in enumerate(parts)], name
