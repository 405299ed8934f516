"""Pages from dumps, their sampled text, and the settings."""

from alembic import op
from sqlalchemy import Column, Integer, LargeBinary, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "settings",
        Column("name", Text, primary_key=True),
        Column("value", Text, nullable=False),
    )
    op.create_table(
        "pages",
        Column("id", Integer, primary_key=True),
        Column("source", Text, nullable=False),
        Column("title", Text, nullable=False),
        Column("kind", Text, nullable=False),
        Column("target", Text),
        Column("page_id", Integer),
        Column("revision", Integer),
        Column("timestamp", Text),
        Column("sha1", Text),
        Column("wikidata", Text),
        Column("origin", Text),
        Column("checked", Text, nullable=False),
        Column("paragraph", Text),
        Column("links", LargeBinary),
    )
    op.create_index("pages_by_kind", "pages", ["source", "kind"])
    op.create_index("pages_by_title", "pages", ["source", "title"], unique=True)
    op.create_table(
        "samples",
        Column("title", Text, primary_key=True),
        Column("rank", Integer, nullable=False),
        Column("text", LargeBinary, nullable=False),
    )
    op.create_index("samples_by_rank", "samples", ["rank"])
    op.create_table(
        "imports",
        Column("path", Text, primary_key=True),
        Column("fingerprint", Text, nullable=False),
        Column("chunks", Integer, nullable=False),
        Column("finished", Integer, nullable=False),
    )
