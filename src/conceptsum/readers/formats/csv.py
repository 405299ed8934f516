"""CSV and TSV: a document a row."""

import re
from dataclasses import replace
from itertools import islice

from conceptsum.document import Document
from conceptsum.readers.formats import html, jsonl
from conceptsum.readers.rows import MIN_WORDS, is_text_name, text_column, to_documents
from conceptsum.readers.source import Source
from conceptsum.readers.table import (
    SAMPLE_ROWS,
    Row,
    Table,
    column_key,
    find_separator,
    is_figure,
    padded,
    parse_table,
    split_rows,
)

SUFFIXES = (".csv", ".tsv", ".tab")

HEADER_WITHIN = 10  # rows


def recognizes(source: Source) -> bool:
    """Even rows below a header of names. To name a column of stdin is to say that it is a table."""
    if not source.opening or html.recognizes(source) or jsonl.recognizes(source) or "---|" in source.opening:
        return False
    if source.column is not None and source.name == "stdin":
        return True
    separator = find_separator(source.opening)
    rows = [cells for _, cells in islice(split_rows(source.opening, separator), SAMPLE_ROWS)]
    if not separator:
        return len(rows) > 1 and rows[0][0].islower() and _names_text(rows[0][0])
    for place, header in enumerate(rows[:HEADER_WITHIN]):
        below = rows[place + 1 :]
        even = sum(len(cells) == len(header) for cells in below) > 0.7 * len(below)
        named = any(is_text_name(cell) and len(cell.split()) < MIN_WORDS for cell in header)
        # In prose, a space follows each comma.
        bare = separator.join(header) in source.opening.replace('"', "")
        if len(header) > 1 and bare and (named or (even and len(header) > 2 and len(below) > 2)):
            return even or place == 0
    return False


def read(source: Source, notices: list[str]) -> list[Document]:
    table = _below_titles(parse_table(source.text(), source.name))
    header, rows = table.header, table.rows
    if source.column not in header and _lacks_header(table):
        rows = [(table.header_row, header), *rows]
        header = [str(place + 1) for place in range(len(header))]
    return to_documents(source, header, _fit(source, header, rows, table.separator, notices), notices)


def _below_titles(table: Table) -> Table:
    """Pass over titles as wide as the table, such as "Reviews, March 2024", if a plain header follows."""
    above = table.header
    for place, (number, cells) in enumerate(table.rows[:HEADER_WITHIN]):
        if any(cell.endswith((".", "!")) for cell in above):
            break  # the data has begun
        if _heads_text(cells, table.rows[place + 1 : SAMPLE_ROWS]):
            rows = [(row, padded(below, len(cells))) for row, below in table.rows[place + 1 :]]
            return replace(table, header=cells, header_row=number, rows=rows)
        above = cells
    return table


def _heads_text(cells: list[str], rows: list[Row]) -> bool:
    """Whether one of the cells is a name for text, and has sentences below it."""
    return not any(map(is_figure, cells)) and any(
        sum(len(padded(below, len(cells))[column].split()) for _, below in rows) > MIN_WORDS * len(rows)
        for column, cell in enumerate(cells)
        if _names_text(cell)
    )


def _names_text(cell: str) -> bool:
    """Whether a cell is nothing but a name for text: "Review text" is, and "Great review" is not."""
    words = column_key(cell).split()
    return 0 < len(words) <= 2 and all(map(is_text_name, words))


def _lacks_header(table: Table) -> bool:
    """Whether the first row is data like the rest."""
    if any(is_text_name(cell) and len(cell.split()) < MIN_WORDS for cell in table.header):
        return False
    sample = [cells for _, cells in table.rows[:SAMPLE_ROWS]]
    figures = [
        place
        for place, cell in enumerate(table.header)
        if cell and 2 * sum(is_figure(cells[place]) for cells in sample) > len(sample)
    ]
    if figures:
        return all(is_figure(table.header[place]) for place in figures)
    # A survey heads its columns with questions.
    return any(
        cell.endswith((".", "!")) or (len(cell.split()) >= MIN_WORDS and not cell.endswith(("?", ":")))
        for cell in table.header
    )


def _fit(source: Source, header: list[str], rows: list[Row], separator: str, notices: list[str]) -> list[Row]:
    """Deal with rows that have too many cells, because a separator in their text was not quoted."""
    width = len(header)
    long = {number for number, cells in rows if any(cells[width:])}
    if not long:
        return rows
    if text_column(source, header, rows, []) == width - 1:
        return [
            (number, [*cells[: width - 1], _rejoin(cells[width - 1 :], separator)]) for number, cells in rows
        ]
    notices.append(
        f"skipped: {len(long):,} of the rows of {source.name}, first row {min(long)}, for having more cells "
        f"than the header; put text that holds {separator!r} in quotes"
    )
    return [row for row in rows if row[0] not in long]


def _rejoin(cells: list[str], separator: str) -> str:
    text = cells[0]
    for cell in filter(None, cells[1:]):
        inside_number = text[-1:].isdigit() and re.match(r"\d{3}\b", cell)
        text += separator + ("" if inside_number else " ") + cell
    return text
