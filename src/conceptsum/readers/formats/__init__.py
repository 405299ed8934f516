"""One reader a file format. To add a format, add a module here; its name is the format's name.

A reader imports its libraries inside its functions, so that reading one format never loads another's.
"""

import pkgutil
from functools import cache
from importlib import import_module
from typing import Protocol, cast

from conceptsum.document import Document
from conceptsum.errors import OptionError
from conceptsum.readers.source import Source


class Reader(Protocol):
    """What each module here defines."""

    SUFFIXES: tuple[str, ...]

    def recognizes(self, source: Source) -> bool:
        """Whether bytes that came without a telling name are surely in this format."""

    def read(self, source: Source, notices: list[str]) -> list[Document]:
        """The documents in `source`. Raises InputError if there is nothing to be had from it."""


@cache
def readers() -> dict[str, Reader]:
    names = sorted(module.name for module in pkgutil.iter_modules(__path__))
    return {name: cast(Reader, import_module(f"{__name__}.{name}")) for name in names}


def by_name(name: str) -> Reader:
    """The reader for a format's name, or for a suffix such as "md"."""
    reader = readers().get(name.lower()) or by_suffix(f".{name}")
    if reader is None:
        raise OptionError(f"--input-format {name!r} is not known; choose from {', '.join(readers())}")
    return reader


def by_suffix(suffix: str) -> Reader | None:
    return next((reader for reader in readers().values() if suffix.lower() in reader.SUFFIXES), None)


def by_content(source: Source) -> Reader:
    return next((reader for reader in readers().values() if reader.recognizes(source)), readers()["text"])
