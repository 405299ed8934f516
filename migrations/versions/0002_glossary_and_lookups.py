"""Glossary terms, and the titles that the live wiki has been asked about."""

from alembic import op
from sqlalchemy import Column, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "terms",
        Column("title", Text, primary_key=True),
        Column("aliases", Text, nullable=False),
        Column("definition", Text, nullable=False),
        Column("url", Text),
        Column("origin", Text, nullable=False),
        Column("checked", Text, nullable=False),
    )
    op.create_table(
        "lookups",
        Column("title", Text, primary_key=True),
        Column("outcome", Text, nullable=False),
        Column("checked", Text, nullable=False),
    )
