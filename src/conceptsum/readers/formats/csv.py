"""CSV and TSV: a document a row."""

import re

from conceptsum.document import Document
from conceptsum.readers.rows import MIN_WORDS, is_text_name, text_column, to_documents
from conceptsum.readers.source import Source
from conceptsum.readers.table import SAMPLE_ROWS, Row, Table, is_figure, parse_table

SUFFIXES = (".csv", ".tsv", ".tab")

_HEADER = re.compile(rb'(?:\xef\xbb\xbf)?((?:"?\w[\w ]{0,40}"?[,;\t]){1,100}"?\w[\w ]{0,40}"?)\r?\n')


def recognizes(data: bytes) -> bool:
    """A first line of bare column names, one of them a usual name for text."""
    header = _HEADER.match(data)
    return header is not None and any(map(is_text_name, re.split("[,;\t]", header[1].decode())))


def read(source: Source, notices: list[str]) -> list[Document]:
    table = parse_table(source.text(), source.name)
    header, rows = table.header, table.rows
    if source.column not in header and _lacks_header(table):
        rows = [(table.header_row, header), *rows]
        header = [str(place + 1) for place in range(len(header))]
    return to_documents(source, header, _fit(source, header, rows, table.separator, notices), notices)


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
