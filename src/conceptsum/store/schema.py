"""The tables of the store, as the newest revision in `migrations/` leaves them."""

from sqlalchemy import Column, Index, Integer, LargeBinary, MetaData, Table, Text, exists, or_

metadata = MetaData()

settings = Table(
    "settings",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

# A fetched page lies over an imported one and leaves it as it is, so the large index outlives a fetch.
pages = Table(
    "pages",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("source", Text, nullable=False),  # dump or api
    Column("title", Text, nullable=False),
    Column("kind", Text, nullable=False),  # article, disambiguation, redirect or deleted
    Column("target", Text),
    Column("page_id", Integer),
    Column("revision", Integer),
    Column("timestamp", Text),
    Column("sha1", Text),
    Column("wikidata", Text),
    Column("origin", Text),
    Column("checked", Text, nullable=False),
    Column("paragraph", Text),
    # A row for each link would make English Wikipedia a quarter of a billion rows.
    Column("links", LargeBinary),
    Index("pages_by_title", "source", "title", unique=True),
    Index("pages_by_kind", "source", "kind"),
)

# The running text of some imported articles, for link probability. Those of lowest rank are kept.
samples = Table(
    "samples",
    metadata,
    Column("title", Text, primary_key=True),
    Column("rank", Integer, nullable=False),
    Column("text", LargeBinary, nullable=False),
    Index("samples_by_rank", "rank"),
)

# How far an unfinished import has come in each of its files.
imports = Table(
    "imports",
    metadata,
    Column("path", Text, primary_key=True),
    Column("fingerprint", Text, nullable=False),
    Column("chunks", Integer, nullable=False),
    Column("finished", Integer, nullable=False),
)

terms = Table(
    "terms",
    metadata,
    Column("title", Text, primary_key=True),
    Column("aliases", Text, nullable=False),  # a JSON list
    Column("definition", Text, nullable=False),
    Column("url", Text),
    Column("origin", Text, nullable=False),
    Column("checked", Text, nullable=False),
)

# Titles that the wiki has been asked about.
lookups = Table(
    "lookups",
    metadata,
    Column("title", Text, primary_key=True),
    Column("outcome", Text, nullable=False),
    Column("checked", Text, nullable=False),
)

_fetched = pages.alias("fetched")
IN_FORCE = or_(
    pages.c.source == "api", ~exists().where(_fetched.c.source == "api", _fetched.c.title == pages.c.title)
)
"""True of a row of `pages` that no other lies over."""
