"""Turning the arrays into the objects that callers receive."""

from typing import NamedTuple

import numpy as np

from conceptsum.arrays import Ints
from conceptsum.concept import Concept, Edge, Mention
from conceptsum.linking.links import Links, Network
from conceptsum.text.collection import Case, Collection

DRAWN_CONCEPTS = 40


class Described(NamedTuple):
    """Concepts by weight, the edges among the heaviest, and the place in that list of each concept of `Links`."""

    concepts: list[Concept]
    edges: list[Edge]
    rank: Ints


def list_mentions(collection: Collection, links: Links) -> list[Mention]:
    """The mentions in reading order, with offsets into their own documents."""
    mentions, tokens, text = links.mentions, collection.tokens, collection.text
    start, end = tokens.start[mentions.first], _ends(collection, links)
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


def _ends(collection: Collection, links: Links) -> Ints:
    """Where each mention ends. "U.S." and "Calif." keep their last full stop."""
    tokens, vocabulary, last = collection.tokens, collection.vocabulary, links.mentions.stop - 1
    end = tokens.end[last]
    initials = (end - tokens.start[last] == 1) & (last > links.mentions.first) & (tokens.start[last] > 0)
    abbreviations = collection.language.abbreviations
    known = np.array([vocabulary.forms[form] in abbreviations for form in tokens.form[last].tolist()], bool)
    for mention in np.flatnonzero((initials | known) & (tokens.case[last] != Case.LOWER.value)).tolist():
        place = int(end[mention])
        around = collection.text[place - 2 : place + 1 : 2]
        end[mention] += around == ".." if initials[mention] else collection.text[place : place + 1] == "."
    return end


def describe(
    collection: Collection, links: Links, network: Network, drawn: int = DRAWN_CONCEPTS
) -> Described:
    """List the concepts, and the edges among the `drawn` heaviest. The strongest edge comes first."""
    table = links.concepts
    order = np.argsort(-network.weight, kind="stable")
    rank = np.argsort(order)
    urls, descriptions = table.records.urls_and_descriptions(table.titles)
    nothing = [None] * (len(table) - len(urls))
    mentions = list_mentions(collection, links)
    mentions = [mentions[n] for n in np.argsort(links.mentions.concept, kind="stable").tolist()]
    ends = np.cumsum(np.bincount(links.mentions.concept, minlength=len(table))).tolist()
    grouped = [mentions[start:end] for start, end in zip([0, *ends], ends, strict=False)]
    concepts = list(
        map(
            Concept,
            table.titles,
            [*urls, *nothing],
            network.weight.tolist(),
            [*descriptions, *nothing],
            grouped,
        )
    )
    low, high = np.sort([rank[network.source], rank[network.target]], axis=0)
    shown = np.flatnonzero(high < drawn)
    shown = shown[np.lexsort((high[shown], low[shown], -network.strength[shown]))]
    edges = list(map(Edge, low[shown].tolist(), high[shown].tolist(), network.strength[shown].tolist()))
    return Described([concepts[n] for n in order.tolist()], edges, rank)
