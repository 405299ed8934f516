"""Rows of a table to documents: which column is the text, which the title, and which the date."""

import html
import re
from collections.abc import Sequence

from conceptsum.document import Document
from conceptsum.errors import InputError
from conceptsum.readers.dates import iso_dates
from conceptsum.readers.source import Source
from conceptsum.readers.table import Row, column_key

TEXT_NAMES = frozenset({
    "text", "body", "content", "review", "comment", "description", "message", "feedback", "article",
    "abstract", "response", "answer", "document", "sentence", "complaint", "narrative", "note", "post",
    "texte", "texto", "kommentar", "commentaire", "comentario", "текст", "отзыв",
})  # fmt: skip
_TITLE_NAME = re.compile(r"(?:(?:review|article|ticket) )?(?:title|headline|subject)|titel|titre|título")
_DATE_NAME = re.compile(r"\b(?:date|datetime|published|created|posted|timestamp|time|datum|fecha|дата)\b")
_NO_VALUE = frozenset({"", "null", "nan", "na", "n/a", "#n/a", "\\n"})
_MARKUP = re.compile(r"<br ?/?>|</p>|</div>", re.IGNORECASE)  # review sites and help desks export HTML
_ENTITY = re.compile(r"&(?:amp|quot|apos|lt|gt|nbsp|#\d{2,6}|#x[\da-fA-F]{2,5});")

SAMPLE_ROWS = 2000
MIN_WORDS = 4  # a cell, on average; names, places and dates have fewer


def is_text_name(name: str) -> bool:
    """Whether a column is named for text: "Comments" and "review_body" are, "review_id" is not."""
    return column_key(name).rpartition(" ")[2].removesuffix("s") in TEXT_NAMES


def to_documents(
    source: Source, header: Sequence[str], rows: list[Row], notices: list[str]
) -> list[Document]:
    """A document for each row. Every row has a cell for each name in `header`."""
    if not rows:
        raise InputError(f"{source.name} has no rows below its header")
    column = text_column(source, header, rows, notices)
    others = {place: column_key(name) for place, name in enumerate(header) if place != column}
    title = next((place for place, key in others.items() if _TITLE_NAME.fullmatch(key)), None)
    dates = _dates(source, [place for place, key in others.items() if _DATE_NAME.search(key)], rows, notices)
    return [
        Document(
            _prose(cells[column], source.name),
            title=None if title is None else _value(cells[title]) or None,
            date=dates.get(number),
            source=source.name,
            row=number,
        )
        for number, cells in rows
    ]


def text_column(source: Source, header: Sequence[str], rows: list[Row], notices: list[str]) -> int:
    """The column that the user named, or else the one that its name and its length point to."""
    if source.column is not None:
        return _named_column(source, source.column, header)
    sample = [cells for _, cells in rows[:: len(rows) // SAMPLE_ROWS + 1]]
    words, prose = {}, []
    for place, name in enumerate(header):
        lengths = [len(cells[place].split()) for cells in sample if any(map(str.isalpha, cells[place]))]
        words[place] = sum(lengths)
        if lengths and (words[place] >= MIN_WORDS * len(lengths) or is_text_name(name) or len(header) == 1):
            prose.append(place)
    if not prose:
        raise InputError(f"{source.name} has no column of sentences; {_choices(header)}")
    # A telling name outweighs some length, but a column of one-line notes must not beat the articles.
    best = max(prose, key=lambda place: words[place] * (3 if is_text_name(header[place]) else 1))
    rivals = [repr(header[place]) for place in prose if place != best and 2 * words[place] > words[best]]
    if rivals:
        notices.append(
            f"{source.name}: read the column {header[best]!r}, and not {' or '.join(rivals[:5])}; "
            "choose with --column"
        )
    return best


def _named_column(source: Source, column: str, header: Sequence[str]) -> int:
    if column in header:
        return header.index(column)
    keys = [column_key(name) for name in header]
    if column_key(column) in keys:
        return keys.index(column_key(column))
    numbers = [str(place + 1) for place in range(len(header))]
    if column in numbers:
        return numbers.index(column)
    raise InputError(f"{source.name} has no column {column!r}; {_choices(header)}")


def _choices(header: Sequence[str]) -> str:
    names = [repr(name[:40]) for name in header if name]
    return f"give --column one of {', '.join(names[:20])}{', ...' * (len(names) > 20)}"


def _dates(source: Source, columns: list[int], rows: list[Row], notices: list[str]) -> dict[int, str]:
    """The dates of rows by their numbers, from the first of `columns` that holds any."""
    for column in columns:
        values = {number: cells[column] for number, cells in rows if _value(cells[column])}
        known = iso_dates(values.values())
        unclear = [number for number, value in values.items() if value not in known]
        if unclear and (known or "/" in values[unclear[0]]):
            notices.append(
                f"{source.name}, row {unclear[0]}: dates such as {values[unclear[0]][:40]!r} are unclear "
                "and were left out; write them as YYYY-MM-DD"
            )
        if known:
            return {number: known[value] for number, value in values.items() if value in known}
    return {}


def _value(cell: str) -> str:
    return "" if len(cell) < 5 and cell.lower() in _NO_VALUE else cell


def _prose(cell: str, name: str) -> str:
    if "<" in cell and _MARKUP.search(cell):
        from conceptsum.readers.markup import blocks_of, parse

        return "\n\n".join(block.text for block in blocks_of(parse(cell, name)))
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), _value(cell))
