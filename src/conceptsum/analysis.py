"""Everything that is known of one collection. Each stage is computed when it is first asked for."""

from collections.abc import Callable
from math import sqrt
from typing import Any, Generic, TypeVar

import numpy as np

from conceptsum.arrays import Bools, Floats, Ints, padded, relative, sums
from conceptsum.incidence import Incidence
from conceptsum.knowledge import Knowledge
from conceptsum.lexicon import Lexicon, get_lexicon
from conceptsum.linking import build_network, link_collection
from conceptsum.linking.links import Links, Network
from conceptsum.noise.tally import Tally
from conceptsum.query import Matches, match_query
from conceptsum.selection.dependence import find_leaning
from conceptsum.selection.rules import Context, find_context
from conceptsum.signals.themes import Themes, find_themes
from conceptsum.text.collection import Collection
from conceptsum.text.copies import find_copies, wordings
from conceptsum.text.furniture import find_boilerplate, find_headings
from conceptsum.text.quotes import Quotes, find_quotes
from conceptsum.text.units import Units, find_units

T = TypeVar("T")


class stage(Generic[T]):
    """`functools.cached_property` without its lock, which Python 3.11 shares between all instances."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self.compute = compute
        self.__doc__ = compute.__doc__

    def __get__(self, instance: Any, owner: type) -> T:
        return instance.__dict__.setdefault(self.compute.__name__, self.compute(instance))


class Analysis:
    """A collection with at least one sentence, and the knowledge and the query that it is read with."""

    def __init__(self, collection: Collection, knowledge: Knowledge, query: str | None = None) -> None:
        self.collection = collection
        self.knowledge = knowledge
        self.query = query
        self.lexicon: Lexicon = get_lexicon(collection.language.code)

    @stage
    def links(self) -> Links:
        return link_collection(self.collection, self.knowledge)

    @stage
    def network(self) -> Network:
        return build_network(self.collection, self.links, self.votes)

    @stage
    def units(self) -> Units:
        mentions = self.links.mentions
        return find_units(
            self.collection, mentions.first, mentions.stop, mentions.concept, len(self.links.concepts)
        )

    @stage
    def matches(self) -> Matches | None:
        """How the sentences match the query. None without a query, or if nothing matches it."""
        return match_query(self) if self.query else None

    @stage
    def rows(self) -> Ints:
        """Each stem's row in the lexicon."""
        return self.collection.lexicon_rows

    @stage
    def idf(self) -> Floats:
        """How rare each stem is in general text. Without a lexicon, longer stems count as rarer."""
        if len(self.lexicon.hashes):
            return self.lexicon.idf(self.rows)
        return np.minimum([len(stem) for stem in self.collection.vocabulary.stems], 8) * 0.6 + 1

    @stage
    def vectors(self) -> Floats:
        """Each stem's word vector."""
        return self.lexicon.vectors(self.rows)

    @stage
    def terms(self) -> Incidence:
        """The stems of each sentence's content words."""
        tokens, collection = self.collection.tokens, self.collection
        content = tokens.content
        size = len(collection.sentences), len(collection.vocabulary.stems)
        return Incidence.of(tokens.sentence[content], tokens.stem[content], *size)

    @stage
    def quotes(self) -> Quotes:
        return find_quotes(self.collection)

    @stage
    def wordings(self) -> Ints:
        """A number for each sentence, shared by exact repeats."""
        return wordings(self.collection)

    @stage
    def headings(self) -> Bools:
        return find_headings(self.collection)

    @stage
    def furniture(self) -> Bools:
        """The sentences that are no prose: headings, bylines, captions, cookie notices."""
        found = self.headings | find_boilerplate(self.collection)
        return ~found if found.all() else found

    @stage
    def copies(self) -> Bools:
        """The sentences that a syndicated copy takes from an earlier document."""
        return find_copies(self.collection)

    @stage
    def themes(self) -> Themes:
        return find_themes(
            self.collection, self.idf, self.vectors, ~self.furniture, ~self.furniture & ~self.copies
        )

    @stage
    def off_topic(self) -> Bools:
        """The documents that stand apart from a clear majority, unless the query asks for them."""
        apart = self.themes.off_topic.copy()
        if self.matches is not None:
            apart[self.collection.sentences.document[self.matches.answering.any(axis=0)]] = False
        return apart

    @stage
    def votes(self) -> Bools:
        """The sentences that count as evidence of what matters. There is always one."""
        votes = ~self.furniture & ~self.copies & ~self.off_topic[self.collection.sentences.document]
        return votes if votes.any() else ~votes

    @stage
    def counts(self) -> Floats:
        """How many voting sentences hold each stem as a content word."""
        return self.terms.item_sums(self.votes.astype(float))

    @stage
    def distinctiveness(self) -> Floats:
        """How well each stem tells the sentences of this collection apart."""
        return np.log((np.count_nonzero(self.votes) + 2) / (self.counts + 1))

    @stage
    def term_totals(self) -> tuple[Floats, Ints]:
        """The distinctiveness and the number of each sentence's terms."""
        return self.terms.row_sums(self.distinctiveness), self.terms.bounds[1:] - self.terms.bounds[:-1]

    def closeness(self, profile: Floats) -> Floats:
        """The cosine of each sentence's idf-weighted terms with a vector over the stems."""
        return self.terms.row_sums(self.idf * profile) / (self._norms * sqrt(profile @ profile) + 1e-9)

    @stage
    def _norms(self) -> Floats:
        return np.sqrt(self.terms.row_sums(self.idf**2))

    @stage
    def centrality(self) -> Floats:
        """How close each sentence is to the collection as a whole, as a share of the closest."""
        return relative(self.closeness(np.sqrt(self.counts) * self.idf))

    @stage
    def likeness_to_openings(self) -> Floats:
        """How close each sentence is to the documents' first few lines."""
        return relative(
            self.closeness(self.terms.item_sums(self.votes * np.exp(self.depth / -40)) * self.idf)
        )

    @stage
    def depth(self) -> Floats:
        """For each sentence, the words of prose that come before it in its document."""
        sentences = self.collection.sentences
        words = sentences.length * ~self.furniture
        before = words.cumsum() - words
        return (before - before[np.arange(len(words)) - sentences.position]).astype(float)

    @stage
    def document_words(self) -> Floats:
        """The words of prose in each document."""
        sentences = self.collection.sentences
        return sums(sentences.document, sentences.length * ~self.furniture, len(self.collection.documents))

    @stage
    def voices(self) -> Floats:
        """How much each document counts: the share of its prose that votes."""
        sentences = self.collection.sentences
        voting = sums(sentences.document, sentences.length * self.votes, len(self.document_words))
        return voting / np.maximum(self.document_words, 1)

    @stage
    def voice_total(self) -> float:
        """How many documents the collection amounts to."""
        return float(self.voices.sum())

    @stage
    def tally(self) -> Tally:
        return Tally(self.units, self.votes)

    @stage
    def agreement(self) -> Floats:
        """The share of the documents that hold each unit."""
        units, voices = self.units, self.voices
        if len(voices) == 1:
            return np.ones(len(units))
        # Sentences without a vote go to one more document, which has no voice.
        document = np.where(self.votes, self.collection.sentences.document, len(voices))
        held = Incidence.of(document[units.sentence], units.unit, len(voices) + 1, len(units))
        holders = held.item_sums(padded(np.ceil(voices), 0))
        return np.minimum(np.maximum(holders, 1) / max(self.voice_total, 1), 1)

    @stage
    def leaning(self) -> Bools:
        """The sentences that cannot be followed without the one before."""
        return find_leaning(self)

    @stage
    def context(self) -> Context:
        return find_context(self)
