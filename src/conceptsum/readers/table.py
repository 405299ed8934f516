"""Delimited tables, as spreadsheets and databases export them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from conceptsum.errors import InputError
from conceptsum.readers.source import Source

Row = tuple[int, list[str]]

SEPARATORS = "\t,;|"
SAMPLE_ROWS = 200
_DECLARED = re.compile(r'"?sep=(.)"?[\r\n]+', re.IGNORECASE)  # Excel's way to name the separator


@dataclass(frozen=True)
class Table:
    """The filled rows of a table from its header on, each with the number that a spreadsheet shows.

    Cells are stripped, and every row is at least as long as the header. `separator` is empty if the table
    has one column.
    """

    header: list[str]
    rows: list[Row]
    header_row: int
    separator: str

    @property
    def names(self) -> list[str]:
        """The header, with case and punctuation set aside."""
        return [column_key(cell) for cell in self.header]


def column_key(name: str) -> str:
    """One spelling for "Review Text", "review_text" and "reviewText"."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()))


def read_table(path: Path) -> Table:
    """Read a CSV or TSV file in any encoding."""
    return parse_table(Source.from_path(path).text(), str(path))


def parse_table(text: str, name: str) -> Table:
    """Find the separator and the header, passing over titles above it and empty rows."""
    # The limit is the whole process's, so it is only ever raised.
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    if declared := _DECLARED.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = _find_separator(text)
    rows = list(_split(text, separator))
    if not rows:
        raise InputError(f"{name} has no rows")
    start = _find_header(rows[:SAMPLE_ROWS])
    number, header = rows[start]
    body = [(row, cells + [""] * (len(header) - len(cells))) for row, cells in rows[start + 1 :]]
    return Table(header, body, number, separator)


def _split(text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator or "\0", skipinitialspace=True)
    for number, row in enumerate(reader, 1):
        cells = [cell.strip() for cell in row]
        if any(cells):
            yield number, cells


def _find_separator(text: str) -> str:
    def evenness(separator: str) -> tuple[float, int]:
        widths = Counter(len(cells) for _, cells in islice(_split(text, separator), SAMPLE_ROWS))
        return max(((n / widths.total(), width) for width, n in widths.items() if width > 1), default=(0, 0))

    best = max(SEPARATORS, key=evenness)
    return best if evenness(best)[0] >= 0.5 else ""


def _find_header(rows: list[Row]) -> int:
    filled = [sum(map(bool, cells)) for _, cells in rows]
    usual = sorted(filled)[len(filled) // 2]
    return next(place for place, count in enumerate(filled) if count >= usual)
