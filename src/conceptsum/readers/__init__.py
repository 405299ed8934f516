"""Files to documents."""

from collections.abc import Iterable
from pathlib import Path

from conceptsum.document import Document
from conceptsum.readers.decoding import decode
from conceptsum.readers.reading import Input, Reading

__all__ = ["Input", "Inputs", "Reading", "decode", "gather"]

Inputs = str | Path | Document | Iterable[Input]


def gather(
    inputs: Inputs, *, column: str | None = None, input_format: str | None = None
) -> tuple[list[Document], list[str]]:
    """The documents in `inputs`, in order, and notices of what was skipped.

    A str is always text, and a Path is a file or a folder. `column` names the text column of tables.
    `input_format` overrides what the name of a file suggests.
    """
    reading = Reading(column, input_format)
    reading.add_all(inputs)
    return reading.documents, reading.notices
