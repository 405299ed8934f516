"""What the page's script needs of a summary. Rows are lists, which keeps the page of a book small.

`templates/data.js` names the columns.
"""

import re
from bisect import bisect_left
from typing import Any

from conceptsum.concept import Concept
from conceptsum.render import explanation as said
from conceptsum.render.safe import web_link
from conceptsum.summary import Sentence, Summary

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


def page_data(summary: Summary) -> dict[str, Any]:
    tables = _Tables(summary)
    chosen = {(sentence.document, sentence.start): sentence for sentence in summary.sentences}
    sentences = [chosen.get((s.document, s.start), s) for s in summary.candidates]
    positions = {(s.document, s.start): position for position, s in enumerate(sentences)}
    return {
        "places": tables.places,
        "partRows": said.PART_ROWS,
        "reasons": said.REASONS,
        "documents": tables.documents(),
        "sentences": [tables.sentence(sentence) for sentence in sentences],
        "signals": [[said.signal_name(name) for name in names] for names in tables.signals],
        "chosen": [positions[key] for key in chosen],
        "concepts": [_concept(concept) for concept in summary.concepts],
        "edges": [[edge.source, edge.target, edge.weight] for edge in summary.edges],
    }


def _concept(concept: Concept) -> list[Any]:
    weight = float(f"{concept.weight:.4g}")
    return [
        concept.title,
        weight,
        concept.url,
        web_link(concept.url),
        concept.description,
        concept.in_glossary,
    ]


class _Tables:
    def __init__(self, summary: Summary) -> None:
        self.summary = summary
        self.places = said.decimals(summary)
        self.signals: dict[tuple[str, ...], int] = {}
        self.concepts = {(c.title, c.url): index for index, c in enumerate(summary.concepts)}
        self.astral = [[match.start() for match in _ASTRAL.finditer(d.text)] for d in summary.documents]

    def span(self, document: int, start: int, end: int) -> list[int]:
        """Offsets as JavaScript counts them: an emoji, or any other astral character, takes two."""
        astral = self.astral[document]
        return [start + bisect_left(astral, start), end + bisect_left(astral, end)]

    def documents(self) -> list[list[Any]]:
        mentions: list[list[list[int]]] = [[] for _ in self.summary.documents]
        for index, concept in enumerate(self.summary.concepts):
            for mention in concept.mentions:
                span = self.span(mention.document, mention.start, mention.end)
                mentions[mention.document].append([*span, index])
        return [
            [document.cite(index), document.title, document.date, document.text, sorted(mentions[index])]
            for index, document in enumerate(self.summary.documents)
        ]

    def sentence(self, sentence: Sentence) -> list[Any]:
        document, places = sentence.document, self.places + 2
        # Most sentences are cited just as their document is.
        own_source = sentence.source != self.summary.documents[document].cite(document)
        return [
            document,
            *self.span(document, sentence.start, sentence.end),
            round(sentence.score, places),
            self.signals.setdefault(tuple(sentence.parts), len(self.signals)),
            [round(value, places) for value in sentence.parts.values()],
            sorted({self.concepts[concept.title, concept.url] for concept in sentence.concepts}),
            sentence.reason,
            sentence.source if own_source else None,
            sentence.question,
            [self.span(document, *cut) for cut in sentence.cuts],
        ]
