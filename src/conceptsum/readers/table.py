"""Delimited tables, as spreadsheets and databases export them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from conceptsum.errors import InputError
from conceptsum.readers.source import MAX_ROWS, check_rows

Row = tuple[int, list[str]]

SEPARATORS = "\t;|,"  # on a tie, the one that prose is least likely to hold
SAMPLE_ROWS = 200
_DECLARED = re.compile(r'"?sep=(.)"?(?:\r\n?|\n)', re.IGNORECASE)  # Excel's way to name the separator
_FIGURE = re.compile(r"[\W\d]*\d[\W\d]*")
_COLUMN_NAME = re.compile(r"\w+")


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


def column_key(name: str) -> str:
    """One spelling for "Review Text", "review_text" and "reviewText"."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()))


def is_figure(cell: str) -> bool:
    """Whether a cell is a number, an amount or a date in digits."""
    return len(cell) < 40 and _FIGURE.fullmatch(cell) is not None


def padded(cells: list[str], width: int) -> list[str]:
    return cells + [""] * (width - len(cells))


def parse_table(text: str, name: str) -> Table:
    """Find the separator and the header, passing over titles above it and empty rows."""
    # The limit is the whole process's, so it is only ever raised.
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    if declared := _DECLARED.match(text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = find_separator(text)
    rows = _parse(text, separator, name)
    if not rows:
        raise InputError(f"{name} has no rows")
    start = _find_header(rows[:SAMPLE_ROWS])
    number, header = rows[start]
    check_rows(name, len(rows), len(header))
    body = [(row, padded(cells, len(header))) for row, cells in rows[start + 1 :]]
    return Table(header, [row for row in body if row[1] != header], number, separator)


def find_separator(text: str) -> str:
    """The separator that gives most rows the same number of cells, or "" if the lines are not divided."""
    text = text[:1_000_000]
    samples = {
        mark: [cells for _, cells in islice(split_rows(text, mark), SAMPLE_ROWS)] for mark in SEPARATORS
    }
    best = max(SEPARATORS, key=lambda mark: _evenness(samples[mark]))
    rows = samples[best]
    named = [len(cells) > 1 and _are_names(cells) for cells in rows[:3]]
    # The commas of unquoted sentences can line up by chance, but a space follows each of them.
    punctuation = best in ",;" and len(re.findall(rf"{best}(?: |\d{{3}} )", text)) > 0.8 * text.count(best)
    figures = sum(any(map(is_figure, cells)) for cells in rows)
    if punctuation and not any(named[:1]) and 3 * figures < len(rows):
        return ""
    return best if any(named) or _evenness(rows) > 0.5 else ""


def _evenness(rows: list[list[str]]) -> float:
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    return max(widths.values()) / len(rows) if widths else 0.0


def _are_names(cells: list[str]) -> bool:
    return all(len(cell.split()) <= 3 and not cell.endswith((".", "!")) for cell in cells)


def split_rows(text: str, separator: str, **dialect: Any) -> Iterator[Row]:
    """The filled rows, up to the first one past the limit."""
    lines = io.StringIO(text, newline="")
    records = csv.reader(lines, delimiter=separator or "\0", skipinitialspace=True, **dialect)
    stripped = ([cell.strip() for cell in record] for record in records)
    return islice((row for row in enumerate(stripped, 1) if any(row[1])), MAX_ROWS + 1)


def _parse(text: str, separator: str, name: str) -> list[Row]:
    """Parse by the rules of CSV or, failing that, by whichever looser rule cannot merge two rows."""
    rows: list[Row] = []
    try:
        rows.extend(split_rows(text, separator, strict=True))
    except csv.Error as error:
        # Programs that write tabs often quote nothing, so a cell may well begin with a quotation.
        unquoted = list(split_rows(text, separator, quoting=csv.QUOTE_NONE))
        if separator in ("\t", "") and len({len(cells) for _, cells in unquoted}) == 1:
            return unquoted
        loose = list(split_rows(text, separator, escapechar="\\" if '\\"' in text else None))
        if len(loose) == len(unquoted):
            return loose
        row = rows[-1][0] + 1 if rows else 1
        raise InputError(f"{name}, row {row}: a quotation mark is not closed, or not doubled") from error
    return rows


def _find_header(rows: list[Row]) -> int:
    """The first row as full as the rows of data are: titles and notes above it fill a cell or two."""
    filled = [sum(map(bool, cells)) for _, cells in rows]
    usual = sorted(filled)[len(filled) // 2]
    for place, (_, cells) in enumerate(rows):
        if usual == 1 and _COLUMN_NAME.fullmatch(cells[0]) and place < 3 and max(filled) == 1:
            return place
        # A header can be shorter than its rows, if they hold unquoted commas.
        short_header = filled[place] > 1 and _are_names(cells) and not any(map(is_figure, cells))
        if max(filled) > 1 and (filled[place] >= usual or (short_header and not _names_follow(rows, place))):
            return place
    return 0


def _names_follow(rows: list[Row], place: int) -> bool:
    """Whether a fuller row of names comes soon after this one."""
    width = sum(map(bool, rows[place][1]))
    return any(
        sum(map(bool, cells)) > width and _are_names(cells) and not any(map(is_figure, cells))
        for _, cells in rows[place + 1 : place + 6]
    )
