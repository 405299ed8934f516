"""Questions about the concept network of an analysed collection."""

import difflib
from typing import TYPE_CHECKING

import numpy as np

from conceptsum.arrays import Ints, find
from conceptsum.concept import Concept, ConceptNetwork, ConceptReport, Neighbour, Passage
from conceptsum.errors import OptionError, UnknownConceptError
from conceptsum.knowledge.signs import signed_words
from conceptsum.linking.results import describe

if TYPE_CHECKING:
    from conceptsum.analysis import Analysis


def concept_network(analysis: "Analysis", top: int | None = None) -> ConceptNetwork:
    """The `top` heaviest concepts, or all, and the edges among them."""
    if top is not None and (not isinstance(top, int) or top < 1):
        raise OptionError(f"top must be a whole number from 1 up, not {top!r}")
    links = analysis.links
    concepts, edges, _ = describe(analysis.collection, links, analysis.network, top or len(links.concepts))
    return ConceptNetwork(concepts[:top], edges)


def concept_report(analysis: "Analysis", name: str) -> ConceptReport:
    """All that is behind the weight of the concept with this title or alias."""
    table, network = analysis.links.concepts, analysis.network
    concepts, _, rank = describe(analysis.collection, analysis.links, network, 0)
    index = _find(analysis, name, concepts, np.argsort(rank))
    concept, parts = concepts[rank[index]], (network.own, network.local, network.wikipedia)
    names = "mentions", "sentences", "wikipedia"
    return ConceptReport(
        concept.title, concept.url, concept.weight, concept.description, concept.mentions,
        in_glossary=concept.in_glossary,
        rank=int(rank[index]) + 1,
        parts={n: float(part[index]) for n, part in zip(names, parts, strict=True)},
        inlinks=int(table.records.inlinks(scaled=False)[index]) if table.is_linked[index] else 0,
        wikipedia_weight=float(table.prominence[index]),
        link_probability=float(table.link_probability[index]),
        neighbours=_neighbours(analysis, index, concepts, rank),
        sentences=_passages(analysis, index),
    )  # fmt: skip


def _find(analysis: "Analysis", name: str, concepts: list[Concept], order: Ints) -> int:
    """Match a title, then the documents' own wording, then the aliases that the store knows."""
    wording = signed_words(name)
    tests = (
        lambda concept: concept.title == name,
        lambda concept: signed_words(concept.title) == wording,
        lambda concept: any(signed_words(text) == wording for text in {m.text for m in concept.mentions}),
    )
    for test in tests:
        for place, concept in enumerate(concepts):
            if test(concept):
                return int(order[place])
    meanings, keys = analysis.knowledge.meanings(name), analysis.links.concepts.records.keys
    by_key = np.argsort(keys)
    for place in find(keys[by_key], meanings.keys).tolist():
        if place >= 0:
            return int(by_key[place])
    near = difflib.get_close_matches(name, [concept.title for concept in concepts[:2000]], 1, 0.7)
    hint = f"; did you mean {near[0]!r}?" if near else ""
    raise UnknownConceptError(f"the documents mention no concept called {name!r}{hint}")


def _neighbours(analysis: "Analysis", index: int, concepts: list[Concept], rank: Ints) -> list[Neighbour]:
    network = analysis.network
    edges = np.flatnonzero((network.source == index) | (network.target == index))
    other = rank[network.source[edges] + network.target[edges] - index]
    order = np.lexsort((other, -network.strength[edges]))
    facts = (
        column[edges[order]].tolist()
        for column in (network.strength, network.shared_sentences, network.in_wikipedia)
    )
    ends = (concepts[place] for place in other[order].tolist())
    return [Neighbour(end.title, end.url, end.weight, *rest) for end, *rest in zip(ends, *facts, strict=True)]


def _passages(analysis: "Analysis", index: int) -> list[Passage]:
    collection, mentions = analysis.collection, analysis.links.mentions
    sentences, passages = collection.sentences, []
    for sentence in dict.fromkeys(mentions.sentence[mentions.concept == index].tolist()):
        document = int(sentences.document[sentence])
        start, end = (
            int(edge[sentence] - collection.offsets[document]) for edge in (sentences.start, sentences.end)
        )
        source = collection.documents[document].cite(document, start)
        passages.append(Passage(sentences.texts[sentence], document, start, end, source))
    return passages
