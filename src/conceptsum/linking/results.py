"""Turning the arrays into the objects that callers receive."""

from typing import NamedTuple

import numpy as np

from conceptsum.arrays import Ints, marked
from conceptsum.concept import Concept, Edge, Mention
from conceptsum.knowledge import Kind
from conceptsum.knowledge.signs import find_signs, with_signs
from conceptsum.linking.links import Links, Network
from conceptsum.linking.words import STATES
from conceptsum.text.collection import Case, Collection

DRAWN_CONCEPTS = 40
_STATES = {short[-1].title() for short in STATES}


class Described(NamedTuple):
    """Concepts by weight, edges among the heaviest, and where each concept of `Links` is in the list."""

    concepts: list[Concept]
    edges: list[Edge]
    rank: Ints


def list_mentions(collection: Collection, links: Links) -> list[Mention]:
    """The mentions in reading order, with offsets into their own documents."""
    mentions, text = links.mentions, collection.text
    start, end = offsets(collection, mentions.first, mentions.stop)
    document = collection.sentences.document[mentions.sentence]
    offset = collection.offsets[document]
    linked = len(links.concepts.records)
    titles = [*links.concepts.titles[:linked], *[None] * (len(links.concepts) - linked)]
    return list(
        map(
            Mention,
            [text[a:b] for a, b in zip(start.tolist(), end.tolist(), strict=True)],
            document.tolist(),
            (start - offset).tolist(),
            (end - offset).tolist(),
            map(titles.__getitem__, mentions.concept.tolist()),
            mentions.confidence.round(3).tolist(),
        )
    )


def offsets(collection: Collection, first: Ints, stop: Ints) -> tuple[Ints, Ints]:
    """Where spans of tokens start and end in the text. "U.S." and "Calif." keep their last full stop."""
    tokens, text, last = collection.tokens, collection.text, stop - 1
    forms, abbreviations = collection.vocabulary.forms, collection.language.abbreviations
    end = tokens.end[last]
    short = marked((end - tokens.start[last] <= 5) & (tokens.case[last] != Case.LOWER))
    for span, place, form in zip(
        short.tolist(), end[short].tolist(), tokens.form[last[short]].tolist(), strict=True
    ):
        if text.startswith(".", place):
            word = forms[form]
            end[span] += (
                text.startswith(".", place - 2)
                if len(word) == 1
                else word in abbreviations or word in _STATES
            )
    start = tokens.start[first]
    if moves := find_signs(text):
        spans = [with_signs(*span, moves) for span in zip(start.tolist(), end.tolist(), strict=True)]
        start, end = np.array(spans, end.dtype).reshape(-1, 2).T
    if "(" in (gaps := collection.vocabulary.gaps):  # as in "401(k)"
        for span in marked((tokens.gap[last] == gaps.index("(")) & (last > first)).tolist():
            end[span] += text.startswith(")", end[span])
    return start, end


def describe(
    collection: Collection, links: Links, network: Network, drawn: int = DRAWN_CONCEPTS
) -> Described:
    """List the concepts, and the edges among the `drawn` heaviest. The strongest edge comes first."""
    table = links.concepts
    order = (-network.weight).argsort(kind="stable")
    rank = order.argsort()
    urls, descriptions = table.records.urls_and_descriptions(table.titles)
    nothing = [None] * (len(table) - len(urls))
    mentions = list_mentions(collection, links)
    mentions = [mentions[n] for n in links.mentions.concept.argsort(kind="stable").tolist()]
    ends = np.bincount(links.mentions.concept, minlength=len(table)).cumsum().tolist()
    grouped = [mentions[start:end] for start, end in zip([0, *ends], ends, strict=False)]
    concepts = list(
        map(
            Concept,
            table.titles,
            [*urls, *nothing],
            network.weight.tolist(),
            [*descriptions, *nothing],
            grouped,
            [*table.records.held_by(Kind.GLOSSARY).tolist(), *[False] * len(nothing)],
        )
    )
    source, target = rank[network.source], rank[network.target]
    low, high = np.minimum(source, target), np.maximum(source, target)
    shown = marked(high < drawn)
    shown = shown[np.lexsort((high[shown], low[shown], -network.strength[shown]))]
    edges = list(map(Edge, low[shown].tolist(), high[shown].tolist(), network.strength[shown].tolist()))
    return Described([concepts[n] for n in order.tolist()], edges, rank)
