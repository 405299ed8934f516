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
    """A concept of a collection. The weights of a collection's concepts add up to one.

    With `in_glossary`, the description is the glossary's own, wherever the URL leads.
    """

    title: str
    url: str | None
    weight: float
    description: str | None
    mentions: list[Mention] = field(repr=False)
    in_glossary: bool = False


@dataclass(slots=True)
class Edge:
    """A connection in the concept network. Its ends index the list of concepts."""

    source: int
    target: int
    weight: float


@dataclass(slots=True)
class Neighbour:
    """A concept that is joined to another: by sentences that hold both, by a Wikipedia link, or by both."""

    title: str
    url: str | None
    weight: float
    strength: float
    shared_sentences: int
    wikipedia_link: bool


@dataclass(slots=True)
class Passage:
    """A sentence that mentions a concept. Its offsets index its document's text."""

    text: str
    document: int
    start: int
    end: int
    source: str


@dataclass(slots=True)
class ConceptReport:
    """A concept of a collection, and the evidence behind its weight.

    `parts` add up to `weight`: "mentions" is the concept's own, "sentences" came from concepts that share its
    sentences, and "wikipedia" from concepts that Wikipedia links it with. `rank` counts from 1.
    """

    title: str
    url: str | None
    weight: float
    description: str | None
    mentions: list[Mention] = field(repr=False)
    in_glossary: bool
    rank: int
    parts: dict[str, float]
    inlinks: int
    wikipedia_weight: float
    link_probability: float
    neighbours: list[Neighbour] = field(repr=False)
    sentences: list[Passage] = field(repr=False)


@dataclass(slots=True)
class ConceptNetwork:
    """Concepts by weight, and the edges among them, strongest first."""

    concepts: list[Concept]
    edges: list[Edge]
