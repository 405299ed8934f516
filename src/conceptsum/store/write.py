"""Changing the store. Each function works inside the caller's transaction.

Every source has a stamp in the settings, which names the index derived from it. A new stamp makes that index
stale, and the next reader builds it again.
"""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any
from urllib.parse import urlsplit

from sqlalchemy import Connection, Table, bindparam, delete, func, select, update
from sqlalchemy.dialects.sqlite import insert

from conceptsum.errors import StoreError
from conceptsum.store import schema
from conceptsum.store.page import Page, Site
from conceptsum.store.rows import LAST_RANK, Rows, page_row, rank_of
from conceptsum.store.schema import pages, samples

# Articles whose text is kept. A smaller wiki is counted in full.
SAMPLE_SIZE = 200_000


def now() -> str:
    """The time, as MediaWiki writes it."""
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def upsert(connection: Connection, table: Table, rows: list[dict[str, Any]]) -> None:
    """Insert rows, in place of any with the same key."""
    if rows:
        connection.execute(table.insert().prefix_with("OR REPLACE"), rows)


def settings(connection: Connection) -> dict[str, str]:
    """All the store's settings."""
    return {row.name: row.value for row in connection.execute(select(schema.settings))}


def set_settings(connection: Connection, **values: str) -> None:
    """Set some of the store's settings."""
    upsert(connection, schema.settings, [{"name": name, "value": value} for name, value in values.items()])


def new_stamp() -> str:
    """Random, so that an index is never taken for that of another store which once had the same path."""
    return secrets.token_hex(8)


def set_stamp(connection: Connection, source: str, stamp: str | None = None) -> None:
    """Record that a source has changed."""
    set_settings(connection, **{f"stamp.{source}": stamp or new_stamp()})


def check_same_wiki(known: Mapping[str, str], site: Site) -> None:
    """Refuse a wiki other than the one in a store's settings. What either leaves unsaid is no conflict."""
    hosts = urlsplit(known.get("url", "")).netloc, urlsplit(site.url).netloc
    for held, offered in (hosts, (known.get("language"), site.language)):
        if held and offered and held != offered:
            raise StoreError(
                f"a store holds one wiki in one language, and cannot mix {held} with {offered}; "
                "name another store with --kb"
            )


def claim(connection: Connection, site: Site) -> None:
    """Tie the store to a wiki and its language, or raise StoreError if it belongs to another."""
    known = settings(connection)
    check_same_wiki(known, site)
    offered = {"url": site.url, "language": site.language}
    set_settings(
        connection, **{name: value for name, value in offered.items() if value and name not in known}
    )


def _put(connection: Connection, source: str, origin: str, rows: list[dict[str, Any]]) -> Sequence[str]:
    """Store pages in place of those with their titles, and return the titles that were stored."""
    if not rows:
        return []
    statement = insert(pages).values(source=source, origin=origin, checked=now())
    given = statement.excluded
    not_older = func.coalesce(given.timestamp >= pages.c.timestamp, True)
    replacing = statement.on_conflict_do_update(
        index_elements=["source", "title"],
        set_={column.name: column for column in given if column.name not in ("id", "source", "title")},
        where=not_older if source == "dump" else None,
    )
    return connection.scalars(replacing.returning(pages.c.title), rows).all()


def last_sampled_rank(connection: Connection) -> int:
    """The highest rank that can still get into the sample."""
    ranks = select(samples.c.rank).order_by(samples.c.rank)
    return connection.scalar(ranks.offset(SAMPLE_SIZE - 1).limit(1)) or LAST_RANK


def put_imported(connection: Connection, origin: str, rows: Rows) -> None:
    """Store pages of a dump. Where two dumps hold a page, the later revision stays."""
    titles = _put(connection, "dump", origin, rows.pages)
    if gone := [{"gone": title} for title in titles if title not in rows.texts]:
        connection.execute(delete(samples).where(samples.c.title == bindparam("gone")), gone)
    if kept := [title for title in titles if title in rows.texts]:
        texts = [{"title": title, "rank": rank_of(title), "text": rows.texts[title]} for title in kept]
        upsert(connection, samples, texts)
        connection.execute(delete(samples).where(samples.c.rank > last_sampled_rank(connection)))


def put_pages(connection: Connection, fetched: Iterable[Page], site: Site) -> None:
    """Store pages and redirects that came from the live wiki."""
    if _put(connection, "api", site.url, [page_row(page) for page in fetched]):
        set_stamp(connection, "api")


def remove(connection: Connection, titles: Iterable[str]) -> None:
    """Record that the wiki has deleted these pages, which hides any imported or shipped copy as well."""
    rows = [{"title": title, "kind": "deleted"} for title in titles]
    if _put(connection, "api", settings(connection).get("url", ""), rows):
        set_stamp(connection, "api")


def confirm(connection: Connection, titles: Iterable[str]) -> None:
    """Record that the wiki still has these pages as they are stored. No index goes stale."""
    if rows := [{"confirmed": title} for title in titles]:
        # Naming both sources lets SQLite use the index on source and title.
        matching = (pages.c.source == "api") | (pages.c.source == "dump")
        statement = update(pages).where(matching, pages.c.title == bindparam("confirmed"))
        connection.execute(statement.values(checked=now()), rows)
