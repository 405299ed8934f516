"""A text to summarize, and where it came from."""

from bisect import bisect_right
from dataclasses import dataclass

from conceptsum.errors import InputError


@dataclass(frozen=True, slots=True)
class Document:
    """One text. `date` is ISO 8601; `pages` holds the offset at which each page starts."""

    text: str
    title: str | None = None
    date: str | None = None
    source: str | None = None
    row: int | None = None
    pages: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise InputError(f"the text of a Document must be a str, not {type(self.text).__name__}")
        # Callers pass dates and paths as they have them, and a data frame gives NaN for a missing value.
        for name in ("title", "date", "source"):
            value = getattr(self, name)
            if not (value is None or isinstance(value, str)):
                written = value.isoformat() if hasattr(value, "isoformat") else str(value)
                object.__setattr__(self, name, None if written in ("nan", "NaT", "<NA>") else written)

    def cite(self, index: int, offset: int | None = None) -> str:
        """Name this document, which is number `index` of its collection, or a place in it."""
        name = self.source or f"document {index + 1}"
        if self.row is not None:
            return f"{name}, row {self.row}"
        if self.pages and offset is not None:
            return f"{name}, page {bisect_right(self.pages, offset)}"
        return name
