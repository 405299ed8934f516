"""Files to documents."""

from collections.abc import Iterable
from pathlib import Path

from conceptsum.document import Document
from conceptsum.readers.reading import Input, Reading

__all__ = ["Input", "Inputs", "Reading", "gather"]

Inputs = str | Path | Document | Iterable[Input]


def gather(
    inputs: Inputs, *, column: str | int | None = None, input_format: str | None = None, language: str = "en"
) -> tuple[list[Document], list[str]]:
    """The documents in `inputs`, in order, and notices of what was skipped.

    A str is always text, and a Path is a file or a folder. `column` names the text column of tables.
    `input_format` overrides what the name of a file suggests. `language` helps to tell old encodings apart.
    """
    reading = Reading(column, input_format, language)
    reading.add_all(inputs)
    return reading.documents, reading.notices
