"""What the store already holds, and what it remembers having asked."""

from array import array
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, select

from conceptsum.store import write
from conceptsum.store.live.client import Article, batches
from conceptsum.store.schema import IN_FORCE, lookups, pages

REMEMBERED_DAYS = 30  # after which a name that the wiki lacked is asked for again


class Held(NamedTuple):
    """A title's row in the store."""

    title: str
    source: str
    kind: str
    target: str | None
    page_id: int | None
    revision: int | None
    sha1: str | None
    has_paragraph: bool

    @property
    def is_page(self) -> bool:
        return self.kind in ("article", "disambiguation")

    @property
    def trusted_id(self) -> int | None:
        """A dump's ids may be made up, or be those of another installation of the wiki."""
        return self.page_id if self.source == "api" else None

    def is_copy_of(self, article: Article) -> bool:
        """Whether the store has this revision. An imported page is compared by the digest of its text."""
        # A page can become a disambiguation page with no edit of its own, through a template.
        if not self.is_page or (article.disambiguation and self.kind == "article"):
            return False
        if self.trusted_id:
            return (self.page_id, self.revision) == (article.page_id, article.revision)
        return self.sha1 is not None and self.sha1 == article.sha1


def _rows(connection: Connection, *conditions: ColumnElement[bool]) -> dict[str, Held]:
    columns = [*(pages.c[name] for name in Held._fields[:-1]), pages.c.paragraph.is_not(None)]
    return {
        row.title: Held(*row) for row in connection.execute(select(*columns).where(IN_FORCE, *conditions))
    }


def held(connection: Connection, titles: Iterable[str]) -> dict[str, Held]:
    """The rows in force for those of these titles that the store has."""
    rows: dict[str, Held] = {}
    for batch in batches(list(titles)):
        # Naming both sources lets SQLite use the index on source and title.
        rows |= _rows(connection, pages.c.source.in_(["api", "dump"]), pages.c.title.in_(batch))
    return rows


def described(connection: Connection, titles: Iterable[str]) -> set[str]:
    """Those of the titles that lead to an article whose paragraph the store has.

    A disambiguation page is not among them: which of its senses are wanted depends on the documents.
    """
    rows = held(connection, titles)
    targets = held(connection, {row.target for row in rows.values() if row.target})
    ends = {title: targets.get(row.target or "", row) for title, row in rows.items()}
    return {title for title, row in ends.items() if row.kind == "article" and row.has_paragraph}


def held_by_row(connection: Connection, row_ids: Sequence[int]) -> list[Held]:
    """Those of one batch of rows that are still in force."""
    return list(_rows(connection, pages.c.id.in_(list(row_ids))).values())


def stale_rows(connection: Connection, cutoff: str) -> Sequence[int]:
    """The ids of the rows last checked by a given time. Oldest first, so that stopped runs add up."""
    query = (
        select(pages.c.id).where(IN_FORCE, pages.c.checked <= cutoff).order_by(pages.c.checked, pages.c.id)
    )
    return array("q", connection.scalars(query))


def _digest(outcome: str, text: str) -> str:
    # A store gets shared, and these texts come from private documents.
    return blake2b(f"{outcome}:{text}".encode(errors="replace"), digest_size=12).hexdigest()


def remember(connection: Connection, outcome: str, texts: Iterable[str]) -> None:
    """Note that titles were "missing" from the wiki, or that documents were "warmed"."""
    rows = [{"title": _digest(outcome, text), "outcome": outcome, "checked": write.now()} for text in texts]
    write.upsert(connection, lookups, rows)


def remembered(connection: Connection, outcome: str, texts: Iterable[str]) -> set[str]:
    """Those of the texts that lately had this outcome."""
    digests = {_digest(outcome, text): text for text in texts}
    recent = select(lookups.c.title).where(lookups.c.checked > write.now(days_ago=REMEMBERED_DAYS))
    return {
        digests[digest]
        for batch in batches(list(digests))
        for digest in connection.scalars(recent.where(lookups.c.title.in_(batch)))
    }


def forget(connection: Connection, cutoff: str) -> None:
    """Drop what was remembered by a given time, so that the next warming asks again."""
    connection.execute(delete(lookups).where(lookups.c.checked <= cutoff))
