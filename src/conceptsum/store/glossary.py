"""A team's own terms, read from a table."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection, delete, select

from conceptsum.errors import InputError, UnknownConceptError
from conceptsum.readers.table import Row, column_key, read_table
from conceptsum.store import schema, write
from conceptsum.text.tokens import TOKEN

SUFFIXES = (".csv", ".tsv", ".tab", ".txt")
_COLUMNS = {
    "title": ("title", "term", "concept", "name"),
    "aliases": ("aliases", "alias", "synonyms", "synonym", "also known as", "aka", "abbreviation", "acronym"),
    "definition": ("definition", "description", "meaning"),
    "url": ("url", "link"),
}
_SEPARATOR = re.compile(r"[;|\r\n]")
_CONTROL = re.compile(r"\x1b\[[\d;]*m|\x00")  # colours pasted from a terminal, and an export's padding
_COMMA = re.compile(r",(?!\d{3}\b|\s*(?:Inc|Ltd|LLC|Jr|Sr)\b)")


@dataclass(frozen=True)
class Term:
    """One row of a glossary."""

    title: str
    aliases: tuple[str, ...]
    definition: str
    url: str | None


def _tidy(text: str) -> str:
    return " ".join(_CONTROL.sub("", text).split())


def _places(header: list[str]) -> dict[str, list[int]]:
    """The columns that hold each field, best first. A heading such as "URL (optional)" may say more."""
    keys = [column_key(cell) + " " for cell in header]
    exact = {f"{name} " for names in _COLUMNS.values() for name in names}
    return {
        field: [place for name in names for place, key in enumerate(keys) if key == f"{name} "]
        or [place for place, key in enumerate(keys) if key not in exact and key.startswith(f"{names[0]} ")]
        for field, names in _COLUMNS.items()
    }


def _find_header(rows: list[Row], path: Path) -> int:
    for place, (_, cells) in enumerate(rows[:20]):
        found = _places(cells)
        if found["title"] and (found["aliases"] or found["definition"] or len(cells) == 1):
            return place
    raise InputError(
        f"{path} has no header row for a glossary; its first line should be {','.join(_COLUMNS)}"
    )


def _term(cells: list[str], places: dict[str, list[int]], separator: re.Pattern[str]) -> Term:
    values = {
        field: [cells[at] for at in found if at < len(cells)] or [""] for field, found in places.items()
    }
    aliases = (_tidy(alias) for cell in values["aliases"] for alias in separator.split(cell))
    title, definition, url = (_tidy(values[field][0]) for field in ("title", "definition", "url"))
    return Term(title, tuple(dict.fromkeys(filter(None, aliases))), definition, url or None)


def read_glossary(path: Path) -> list[Term]:
    """The terms of a CSV or TSV file. Any doubtful row raises InputError."""
    table = read_table(path)
    rows = [(table.header_row, table.header), *table.rows]
    start = _find_header(rows, path)
    header, rows = rows[start][1], rows[start + 1 :]
    places, width = _places(header), max(place for place, cell in enumerate(header) if cell) + 1
    # Commas part the aliases only in a file that parts them in no other way.
    lists = (cells[place] for _, cells in rows for place in places["aliases"] if place < len(cells))
    separator = _SEPARATOR if any(map(_SEPARATOR.search, lists)) else _COMMA
    terms: dict[str, Term] = {}
    for number, cells in rows:
        term, where = _term(cells, places, separator), f"{path}, row {number}"
        # Joined exports repeat the header, and a row without a word is a rule or a fence.
        if cells[:width] == header[:width] or not TOKEN.search("".join(cells)):
            continue
        if not term.title:
            raise InputError(f"{where}: the title is empty")
        if any(cells[width:]):
            raise InputError(
                f"{where}: more cells than headings; quote any cell that holds {table.separator!r}"
            )
        if term.url and " " in term.url and "://" not in term.url:
            raise InputError(
                f"{where}: {term.url!r} is not a URL; quote any cell that holds {table.separator!r}"
            )
        if terms.setdefault(term.title, term) != term:
            raise InputError(f"{where}: {term.title!r} is defined a second time, differently")
    if not terms:
        raise InputError(f"{path} has a header and no terms")
    return list(terms.values())


def put_terms(connection: Connection, origin: str, terms: list[Term]) -> None:
    """Store terms in place of those with their titles."""
    when = {"origin": origin, "checked": write.now()}
    rows = [vars(term) | when | {"aliases": json.dumps(term.aliases, ensure_ascii=False)} for term in terms]
    write.upsert(connection, schema.terms, rows)
    write.set_stamp(connection, "glossary")


def check_terms(connection: Connection, titles: list[str]) -> None:
    """Raise UnknownConceptError unless the glossary has all these titles."""
    for title in titles:
        if connection.scalar(select(schema.terms.c.title).where(schema.terms.c.title == title)) is None:
            raise UnknownConceptError(f"the glossary has no term with the title {title!r}")


def remove_terms(connection: Connection, titles: list[str]) -> None:
    """Take terms out of the glossary."""
    connection.execute(delete(schema.terms).where(schema.terms.c.title.in_(titles)))
    write.set_stamp(connection, "glossary")
