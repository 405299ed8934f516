"""Changing the store. Each function works inside the caller's transaction.

Every source has a stamp in the settings, which names the index derived from it. A new stamp makes that index
stale, and the next reader builds it again.
"""

import secrets
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime, timedelta
from typing import Any
from urllib.parse import urlsplit

from sqlalchemy import Connection, Table, bindparam, delete, func, select, update
from sqlalchemy.dialects.sqlite import insert

from conceptsum.errors import StoreError
from conceptsum.store import schema
from conceptsum.store.layers import stamps_of, start_of
from conceptsum.store.page import Page, Site
from conceptsum.store.rows import LAST_RANK, Rows, page_row, rank_of
from conceptsum.store.schema import pages, samples

# Articles whose text is kept. A smaller wiki is counted in full.
SAMPLE_SIZE = 200_000
# Fetched articles from which their index is left as it is, and a new one begun. They take a second to index.
PART_SIZE = 1000


def now(days_ago: float = 0) -> str:
    """The time, as MediaWiki writes it."""
    return (datetime.now(UTC) - timedelta(min(days_ago, 365 * 100))).strftime("%Y-%m-%dT%H:%M:%SZ")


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


def last_sampled_rank(connection: Connection) -> int:
    """The highest rank that can still get into the sample."""
    ranks = select(samples.c.rank).order_by(samples.c.rank)
    return connection.scalar(ranks.offset(SAMPLE_SIZE - 1).limit(1)) or LAST_RANK


def put_imported(connection: Connection, origin: str, rows: Rows) -> None:
    """Store pages of a dump. Where two dumps hold a page, the later revision stays."""
    if not rows.pages:
        return
    statement = insert(pages).values(source="dump", origin=origin, checked=now())
    given = statement.excluded
    replacing = statement.on_conflict_do_update(
        index_elements=["source", "title"],
        set_={column.name: column for column in given if column.name not in ("id", "source", "title")},
        where=func.coalesce(given.timestamp >= pages.c.timestamp, True),
    )
    titles = connection.scalars(replacing.returning(pages.c.title), rows.pages).all()
    if gone := [{"gone": title} for title in titles if title not in rows.texts]:
        connection.execute(delete(samples).where(samples.c.title == bindparam("gone")), gone)
    if kept := [title for title in titles if title in rows.texts]:
        texts = [{"title": title, "rank": rank_of(title), "text": rows.texts[title]} for title in kept]
        upsert(connection, samples, texts)
        connection.execute(delete(samples).where(samples.c.rank > last_sampled_rank(connection)))


def _put_fetched(connection: Connection, origin: str, rows: list[dict[str, Any]]) -> None:
    """Store rows from the live wiki, so that only the index of the newest ones goes stale.

    A row that replaces another gets a new id, and so joins the newest part, which lies over the older ones.
    """

    def articles_after(row_id: int) -> int:
        fetched = pages.c.source == "api", pages.c.kind == "article", pages.c.id > row_id
        return connection.scalar(select(func.count()).where(*fetched)) or 0

    if not rows:
        return
    stamps = stamps_of(settings(connection), "api")
    starts = list(map(start_of, stamps)) or [0]
    if articles_after(starts[-1]) >= PART_SIZE:
        starts.append(connection.scalar(select(func.max(pages.c.id))) or 0)
    upsert(connection, pages, [row | {"source": "api", "origin": origin, "checked": now()} for row in rows])
    # A part joins the one below on passing half its size, so parts are few and large ones seldom change.
    while len(starts) > 1 and 3 * articles_after(starts[-1]) > articles_after(starts[-2]):
        starts.pop()
    newest = f"{starts[-1]}-{new_stamp()}" if starts[-1] else new_stamp()
    set_stamp(connection, "api", " ".join([*stamps[: len(starts) - 1], newest]))


def put_pages(connection: Connection, fetched: Iterable[Page], site: Site) -> None:
    """Store pages and redirects that came from the live wiki."""
    _put_fetched(connection, site.url, [page_row(page) for page in fetched])


def remove(connection: Connection, titles: Iterable[str]) -> None:
    """Record that the wiki has deleted these pages, which hides any imported or shipped copy as well."""
    rows = [{"title": title, "kind": "deleted"} for title in titles]
    _put_fetched(connection, settings(connection).get("url", ""), rows)


def merge_fetched(connection: Connection) -> None:
    """Have all the fetched pages counted together again, in one index."""
    if len(stamps_of(settings(connection), "api")) > 1:
        set_stamp(connection, "api")


def confirm(connection: Connection, titles: Iterable[str]) -> None:
    """Record that the wiki still has these pages as they are stored. No index goes stale."""
    if rows := [{"confirmed": title} for title in titles]:
        # Naming both sources lets SQLite use the index on source and title.
        matching = (pages.c.source == "api") | (pages.c.source == "dump")
        statement = update(pages).where(matching, pages.c.title == bindparam("confirmed"))
        connection.execute(statement.values(checked=now()), rows)
