"""Concepts and their mentions, as callers receive them."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class Mention:
    """A span of one document that names a concept. `title` is None if the store lacks the concept."""

    text: str
    document: int
    start: int
    end: int
    title: str | None
    confidence: float


@dataclass(slots=True)
class Concept:
    """A concept of a collection. The weights of a collection's concepts add up to one."""

    title: str
    url: str | None
    weight: float
    description: str | None
    mentions: list[Mention] = field(repr=False)


@dataclass(slots=True)
class Edge:
    """A connection in the concept network. Its ends index the list of concepts."""

    source: int
    target: int
    weight: float
