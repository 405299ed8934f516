"""What a reader is given: the bytes of one file or stream, and a name to cite them by."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

from conceptsum.errors import InputError
from conceptsum.readers.decoding import decode

MEGABYTE = 1_000_000
MAX_BYTES = 500 * MEGABYTE  # reports full of photographs reach a few hundred
OPENING_BYTES = 40_000
MAX_CELLS = 50_000_000
MAX_ROWS = 1_100_000  # a full sheet of Excel has 1,048,576


@dataclass(frozen=True)
class Source:
    """`column` is the user's choice of the column that holds the text, if this is a table."""

    name: str
    data: bytes
    language: str = "en"
    column: str | None = None

    def text(self, limit: int = 100 * MEGABYTE) -> str:
        """The decoded bytes, of which there may be `limit` at most."""
        check_size(self.name, len(self.data), limit)
        return decode(self.data, self.name, self.language)

    @cached_property
    def opening(self) -> str:
        """The start of the text with plain line ends, by which to recognize it. Empty for binary data."""
        try:
            return unix_lines(decode(self.data[:OPENING_BYTES], self.name, self.language))
        except InputError:
            return ""


def unix_lines(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text)


def read_stream(stream: BinaryIO, name: str) -> bytes:
    """Read a stream to its end, or to the limit if it has none."""
    blocks: list[bytes] = []
    size = 0
    while block := stream.read(MEGABYTE):
        size += len(block)
        check_size(name, size, MAX_BYTES)
        blocks.append(block)
    return b"".join(blocks)


def read_file(path: Path) -> bytes:
    try:
        check_size(str(path), path.stat().st_size, MAX_BYTES)
        with path.open("rb") as stream:
            return read_stream(stream, str(path))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error


def check_rows(name: str, count: int, columns: int = 1) -> None:
    if count * columns > MAX_CELLS:
        raise InputError(
            f"{name} has more than the limit of {MAX_CELLS:,} cells; keep only the columns needed"
        )
    if count > MAX_ROWS:
        raise InputError(f"{name} has more than the limit of {MAX_ROWS:,} rows; split it into parts")


def check_size(name: str, size: int, limit: int) -> None:
    if size > limit:
        raise InputError(f"{name} is larger than the limit of {limit // MEGABYTE} MB; split it into parts")
