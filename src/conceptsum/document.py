"""A text to summarize, and where it came from."""

from bisect import bisect_right
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Document:
    """One text. `date` is ISO 8601; `pages` holds the offset at which each page starts."""

    text: str
    title: str | None = None
    date: str | None = None
    source: str | None = None
    row: int | None = None
    pages: tuple[int, ...] = ()

    def cite(self, index: int, offset: int | None = None) -> str:
        """Name this document, which is number `index` of its collection, or a place in it."""
        name = self.source or f"document {index + 1}"
        if self.row is not None:
            return f"{name}, row {self.row}"
        if self.pages and offset is not None:
            return f"{name}, page {bisect_right(self.pages, offset)}"
        return name
