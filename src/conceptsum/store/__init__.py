"""The concept store: the user's SQLite file, and the sources that fill it."""

from conceptsum.store.base import KnowledgeBase

__all__ = ["KnowledgeBase"]
