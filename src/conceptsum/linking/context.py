"""How well a concept fits a passage: by the words of its first paragraph, and by its links."""

from collections.abc import Iterator

import numpy as np

from conceptsum.arrays import Floats, Ints, find, marked, ranges, run_starts, sums
from conceptsum.knowledge import codes
from conceptsum.knowledge.records import Records
from conceptsum.linking.links import Edges, Paragraphs
from conceptsum.linking.spotting import Phrases
from conceptsum.linking.uses import Uses
from conceptsum.text.collection import Collection

SIEVE = (1 << 16) - 1
# A table of passages by stems or concepts wraps round past this size, a prime. Only input of some millions of
# words fills enough of it for a wrong hit to matter.
TABLE_SIZE = 33_554_393
CHUNK = 4096  # pairs of a use and a sense at a time, to stay in the cache


def match_codes(codes_held: Ints, wanted: Ints) -> tuple[Ints, Ints]:
    """Which of many wanted codes are among a few that are held, and where."""
    sieve = np.zeros(SIEVE + 1, bool)
    sieve.put(codes_held & SIEVE, True)
    hopeful = marked(sieve.take(wanted & SIEVE))
    order = codes_held.argsort(kind="stable")
    places = find(codes_held[order], wanted[hopeful])
    found = marked(places >= 0)
    return hopeful[found], order[places[found]]


def paragraph_vectors(collection: Collection, records: Records) -> Paragraphs:
    """The terms of each concept's first paragraph that the collection holds, sorted by concept."""
    concept, terms, weight = records.terms()
    held, stem = match_codes(codes.term_codes(collection.vocabulary.stem_hashes), terms)
    order = concept[held].argsort(kind="stable")
    held = held[order]
    return Paragraphs(concept[held], stem[order], weight[held])


def wikipedia_edges(records: Records) -> Edges:
    """The links among these concepts: each in both orders, sorted."""
    source, links = records.links()
    held, target = match_codes(codes.link_codes(records.keys), links)
    pairs = np.concatenate([source[held] << 32 | target, target << 32 | source[held]])
    pairs.sort()
    pairs = pairs[run_starts(pairs)]
    return Edges(pairs >> 32, pairs & 0xFFFFFFFF)


class _Table:
    """A small number for each pair of a passage and an item."""

    def __init__(self, passages: int, items: int) -> None:
        self._items, self._wraps = items, passages * items > TABLE_SIZE
        self.values = np.zeros(min(passages * items, TABLE_SIZE), np.uint8)

    def places(self, passage: Ints, item: Ints) -> Ints:
        places = passage * self._items + item
        return places % TABLE_SIZE if self._wraps else places


def _expand(owners: Ints, concept: Ints) -> Iterator[tuple[slice, Ints, Ints]]:
    """In chunks of the concepts: each one's entries in the sorted `owners`."""
    bounds = owners.searchsorted(np.arange(concept.max(initial=0) + 2))
    starts, stops = bounds[concept], bounds[1:][concept]
    for start in range(0, len(concept), CHUNK):
        part = slice(start, start + CHUNK)
        yield part, *ranges(starts[part], stops[part])


def word_fit(collection: Collection, uses: Uses, paragraphs: Paragraphs, use: Ints, concept: Ints) -> Floats:
    """For pairs of a use and a concept: the weight of the paragraph's terms that the passage holds."""
    tokens = collection.tokens
    table = _Table(uses.passages, len(collection.vocabulary.stems))
    table.values[table.places(uses.passage_of_sentence[tokens.sentence], tokens.stem)] = 1
    first, last = tokens.stem[uses.spans.first], tokens.stem[uses.spans.stop - 1]
    fit = np.zeros(len(use))
    for part, pair, term in _expand(paragraphs.concept, concept):
        own, stem = use[part][pair], paragraphs.stem[term]
        # The mention's own words are in every candidate's paragraph, and prove nothing.
        held = (
            table.values[table.places(uses.passage[own], stem)] & (stem != first[own]) & (stem != last[own])
        )
        fit[part] = sums(pair, paragraphs.weight[term] * held, len(fit[part]))
    return fit


def link_fit(
    uses: Uses, phrases: Phrases, edges: Edges, use: Ints, concept: Ints, share: Floats
) -> tuple[Floats, Floats]:
    """How much of the concept's neighbours the passage names, and how surely it names the concept otherwise.

    `share` is each pair's share of its phrase's links.
    """
    table = _Table(uses.passages, len(phrases.senses.records))
    places, level = table.places(uses.passage[use], concept), (share * share * 255).astype(np.uint8)
    np.maximum.at(table.values, places, level)
    # Everything links to the United States, so a link to a prominent concept says little.
    telling = (1.1 - phrases.prominence)[edges.target] / 255
    fit = np.zeros(len(use))
    for part, pair, edge in _expand(edges.source, concept):
        named = table.values[table.places(uses.passage[use[part]][pair], edges.target[edge])]
        fit[part] = sums(pair, named * telling[edge], len(fit[part]))
    surest = table.values[places]
    return fit, np.where(surest > level, surest / 255, 0)
