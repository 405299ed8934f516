"""Matching a query's questions to sentences, through words, concepts and their aliases."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from conceptsum.arrays import Bools, Floats, Ints, maxima
from conceptsum.document import Document
from conceptsum.errors import OptionError
from conceptsum.linking import link_collection
from conceptsum.text.collection import Collection

if TYPE_CHECKING:
    from conceptsum.analysis import Analysis

MOST_QUESTIONS = 50
# A sentence answers a question if it matches at least this share as well as the best sentence does.
ANSWERING = 0.6
# Words that say how to answer, not what about.
_INSTRUCTIONS = frozenset(
    "describe discuss explain identify include summarize summarise summary specify detail details "
    "information regarding tell happens happen happened mentioned".split()
)


@dataclass(frozen=True)
class Matches:
    """`strength` has a row for each question and a column for each sentence, from 0 to 1.

    `stems` and `concepts` mark those of the collection that the query names.
    """

    questions: list[str]
    strength: Floats
    stems: Bools
    concepts: Bools

    @property
    def answering(self) -> Bools:
        """For each question, the sentences that match it about as well as any does."""
        return (self.strength > 0) & (self.strength >= ANSWERING * self.strength.max(axis=1, keepdims=True))

    @property
    def best(self) -> Ints:
        """For each sentence, the question that it answers best, or -1."""
        relative = self.strength / (self.strength.max(axis=1, keepdims=True) + 1e-9)
        return np.where(self.strength.any(axis=0), relative.argmax(axis=0), -1)


def split_questions(query: str) -> list[Document]:
    """Let each line, and each question on a line, start a sentence."""
    return [Document(part.strip()) for part in query.replace("? ", "?\n").splitlines()]


def match_query(analysis: "Analysis") -> Matches | None:
    """Match each question. A term counts for more the rarer it is, in general and in this collection."""
    collection = analysis.collection
    query = Collection.of(split_questions(analysis.query or ""), collection.language, prefixes=True)
    if len(query.sentences) > MOST_QUESTIONS:
        raise OptionError(f"the query has {len(query.sentences)} questions; the limit is {MOST_QUESTIONS}")
    if not len(query.sentences):
        return None
    places = {stem: place for place, stem in enumerate(collection.vocabulary.stems)}
    stem = np.array([places.get(stem, -1) for stem in query.vocabulary.stems])[query.tokens.stem]
    concept = _concepts(query, analysis)
    asked = ~query.tokens.is_stop & ~query.is_word(_INSTRUCTIONS)
    asked = (asked if asked.any() else ~query.tokens.is_stop) | (concept >= 0)

    mentions, count = analysis.links.mentions, len(collection.sentences)
    strength = np.zeros((len(query.sentences), count))
    totals = np.zeros(len(query.sentences))
    terms = np.unique(np.column_stack([query.tokens.sentence, stem, concept, query.tokens.is_stop])[asked], axis=0)
    for question, its_stem, its_concept, is_stop in terms.tolist():
        found = np.zeros(count, bool)
        found[mentions.sentence[mentions.concept == its_concept]] = True
        if not is_stop:
            found[analysis.terms.row[analysis.terms.item == its_stem]] = True
        found &= ~analysis.furniture
        if found.any():
            weight = np.log1p(count / found.sum()) * (min(analysis.idf[its_stem], 6) if its_stem >= 0 else 6)
            strength[question] += weight * found
            totals[question] += weight
    if not totals.any():
        return None
    stems, concepts = stem[asked & ~query.tokens.is_stop & (stem >= 0)], concept[concept >= 0]
    return Matches(
        questions=query.sentences.texts,
        strength=strength / np.maximum(totals, 1e-9)[:, None],
        stems=maxima(stems, np.ones(len(stems)), len(places)) > 0,
        concepts=maxima(concepts, np.ones(len(concepts)), len(analysis.links.concepts)) > 0,
    )


def _concepts(query: Collection, analysis: "Analysis") -> Ints:
    """For each token of the query, the collection's concept that it helps to name, or -1."""
    places = {title: place for place, title in enumerate(analysis.links.concepts.titles)}
    links = link_collection(query, analysis.knowledge)
    concept = np.full(len(query.tokens), -1)
    for first, stop, named in zip(links.mentions.first, links.mentions.stop, links.mentions.concept, strict=True):
        concept[first:stop] = places.get(links.concepts.titles[named], -1)
    return concept
