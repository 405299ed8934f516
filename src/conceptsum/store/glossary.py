"""A team's own terms, read from a table."""

import json
import re
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from sqlalchemy import Connection, delete, select

from conceptsum.errors import InputError, UnknownConceptError
from conceptsum.readers.source import Source, read_file
from conceptsum.readers.table import Row, column_key, parse_table, split_rows
from conceptsum.store import schema, write
from conceptsum.text.tokens import TOKEN

SUFFIXES = (".csv", ".tsv", ".tab", ".txt")
_SHORT_FORMS = ("abbreviation", "acronym")
_COLUMNS = {
    "title": ("title", "term", "concept", "name", "word", "phrase"),
    "aliases": ("alias", "synonym", "also known as", "aka", "other name", "alternative name", *_SHORT_FORMS),
    "definition": ("definition", "description", "meaning", "explanation"),
    "url": ("url", "link"),
}
_NOTHING = frozenset({"n/a", "none", "null", "nan", "-", "--", "–", "—"})
_QUOTED_LIST = re.compile(r"""\[\s*(?:["'].*["']\s*)?\]""", re.DOTALL)  # as pandas and JSON write a list
_QUOTED = re.compile(r"""(["'])(.*?)\1""")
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


def _filled(text: str) -> str:
    """A cell's text, unless it only says that there is none."""
    return "" if _tidy(text).lower() in _NOTHING else _tidy(text)


def _places(header: list[str], loosely: bool = True) -> dict[str, list[int]]:
    """The columns that hold each field, best first. A loose heading says more, as "URL (optional)" does."""
    keys = list(map(column_key, header))
    places: dict[str, list[int]] = {field: [] for field in _COLUMNS}
    taken: set[int] = set()
    for shape in ("{}", r"{} .*", r"\w+ {}") if loosely else ("{}",):
        # Aliases go first, for "Other name (if any)" is no title.
        for field in sorted(_COLUMNS):
            for name in _COLUMNS[field]:
                heading = re.compile(shape.format(f"{name}(?:e?s)?"))
                found = [at for at, key in enumerate(keys) if at not in taken and heading.fullmatch(key)]
                places[field] += found
                taken.update(found)
    if not places["title"]:  # a list of acronyms
        places["title"] = [at for at in places["aliases"] if keys[at].startswith(_SHORT_FORMS)][:1]
        places["aliases"] = [at for at in places["aliases"] if at not in places["title"]]
    return places


def _find_header(rows: list[Row]) -> int | None:
    for place, (_, cells) in enumerate(rows[:20]):
        # A term such as "Brand name" reads like a loose heading.
        found = _places(cells, loosely=len(cells) > 1 and not any(cell.endswith(".") for cell in cells))
        if found["title"] and (len(cells) == 1 or sum(map(bool, found.values())) > 1):
            return place
    return None


def _usual_header(rows: list[Row], path: Path) -> list[str]:
    """The header that a file lacks, if its first row is plainly a term in the usual order of columns."""
    width = max(len(cells) for _, cells in rows)
    header = ["title", "definition"] if width == 2 else ["title", "aliases", "definition", "url"]
    first = dict(zip(header, rows[0][1], strict=False))
    definition, addresses = first.get("definition", ""), (cell for _, cells in rows for cell in cells[1:3])
    is_term = len(definition.split()) > 2 or definition.endswith(".") or "://" in first.get("url", "")
    if not is_term or any(re.fullmatch(r"https?://\S+", cell) for cell in addresses):
        raise InputError(
            f"{path} has no header row that names its columns; "
            "make its first line title,aliases,definition,url, or those of them that it has"
        )
    return header


def _header_and_rows(path: Path, language: str) -> tuple[list[str], list[Row], str]:
    """A glossary's header, the rows below it, and their separator."""
    text = Source(str(path), read_file(path), language).text()
    table = parse_table(text, str(path))
    rows = [(table.header_row, table.header), *table.rows]
    if (start := _find_header(rows)) is not None:
        return rows[start][1], rows[start + 1 :], table.separator
    # The search for a header passes over rows with empty cells, and here those are terms.
    rows[:0] = takewhile(lambda row: row[0] < table.header_row, split_rows(text, table.separator))
    return _usual_header(rows, path), rows, table.separator


def _aliases(cell: str, separator: re.Pattern[str]) -> list[str]:
    if _QUOTED_LIST.fullmatch(cell):
        return [alias for _, alias in _QUOTED.findall(cell)]
    return separator.split(cell)


def _term(cells: list[str], places: dict[str, list[int]], separator: re.Pattern[str]) -> Term:
    values = {
        field: [cells[at] for at in found if at < len(cells)] or [""] for field, found in places.items()
    }
    aliases = (_filled(alias) for cell in values["aliases"] for alias in _aliases(cell, separator))
    definition, url = (_filled(values[field][0]) for field in ("definition", "url"))
    return Term(
        _tidy(values["title"][0]), tuple(dict.fromkeys(filter(None, aliases))), definition, url or None
    )


def read_glossary(path: Path, language: str = "en") -> list[Term]:
    """The terms of a CSV or TSV file. Any doubtful row raises InputError."""
    header, rows, mark = _header_and_rows(path, language)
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
            raise InputError(f"{where}: more cells than headings; quote any cell that holds {mark!r}")
        if term.url and " " in term.url and "://" not in term.url:
            raise InputError(f"{where}: {term.url!r} is not a URL; quote any cell that holds {mark!r}")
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
