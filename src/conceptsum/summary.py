"""A summary and its explanation, as callers receive them."""

from dataclasses import dataclass, field

from conceptsum.concept import Concept, Edge
from conceptsum.document import Document


@dataclass(slots=True)
class Sentence:
    """A sentence of the input. `documents[document].text[start:end]`, less `cuts`, is its text.

    `score` is the sum of `parts`. `question` is the part of the query that it answers best.
    `reason` says why it was left out: "repeated", "noise", "needs context", "off topic" or "no room".
    """

    text: str
    document: int
    start: int
    end: int
    source: str
    score: float
    parts: dict[str, float]
    concepts: list[Concept] = field(repr=False)
    chosen: bool = False
    reason: str | None = None
    question: str | None = None
    cuts: tuple[tuple[int, int], ...] = ()


@dataclass(slots=True)
class Summary:
    """The chosen sentences in reading order, every candidate in input order, and concepts by weight.

    `edges` connects the heaviest concepts.
    """

    text: str
    method: str
    query: str | None
    sentences: list[Sentence] = field(repr=False)
    candidates: list[Sentence] = field(repr=False)
    concepts: list[Concept] = field(repr=False)
    edges: list[Edge] = field(repr=False)
    documents: list[Document] = field(repr=False)
    notices: list[str]
    language: str = "en"

    def render(self, format: str = "text", *, explain: bool = False) -> str:
        """This summary as "text", "json", "markdown" or "html", as the command writes it."""
        from conceptsum.render import render

        return render(self, format, explain=explain)

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        from conceptsum.render.notebook import fragment

        return fragment(self)
