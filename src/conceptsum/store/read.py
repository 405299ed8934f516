"""Small questions to the tables."""

from collections import Counter
from typing import Any

from sqlalchemy import Connection, func, select

from conceptsum.store.schema import imports, pages, terms


def count_pages(connection: Connection, source: str) -> Counter[str]:
    """How many pages of each kind a source has."""
    query = select(pages.c.kind, func.count()).where(pages.c.source == source).group_by(pages.c.kind)
    return Counter({row[0]: row[1] for row in connection.execute(query)})


def provenance(connection: Connection, source: str, title: str) -> dict[str, Any]:
    """Where and when a source got a concept."""
    of_term = select(terms.c.origin, terms.c.checked).where(terms.c.title == title)
    of_page = select(pages.c.origin, pages.c.checked, pages.c.revision, pages.c.timestamp)
    of_page = of_page.where(pages.c.source == source, pages.c.title == title)
    return dict(connection.execute(of_term if source == "glossary" else of_page).mappings().first() or {})


def unfinished_files(connection: Connection) -> list[str]:
    """The dumps of an import that was stopped, or is still running."""
    return list(connection.scalars(select(imports.c.path).order_by(imports.c.path)))
