"""Matching a query's questions to sentences, through words, concepts and their aliases."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from conceptsum.arrays import Bools, Floats, Ints, maxima
from conceptsum.document import Document
from conceptsum.errors import OptionError
from conceptsum.evaluation.stems import irregular_forms
from conceptsum.linking import link_collection
from conceptsum.text.collection import Collection

if TYPE_CHECKING:
    from conceptsum.analysis import Analysis

MOST_QUESTIONS = 50
MOST_WORDS = 2000
# A sentence answers a question if it matches at least this share as well as the best sentence does.
ANSWERING = 0.6
# Below this share, the explanation does not name the question at all.
TOUCHING = 0.3
# A term that the input lacks counts against a match, but less: it is often just a manner of asking.
ABSENT = 0.3
# Words whose vectors have this cosine, such as "car" and "vehicle", match each other.
SYNONYM = 0.8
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
        return np.where(relative.max(axis=0) >= TOUCHING, relative.argmax(axis=0), -1)


def split_questions(query: str) -> list[Document]:
    """Let each line, and each question on a line, start a sentence."""
    return [Document(part.strip()) for part in query.replace("? ", "?\n").splitlines()]


def match_query(analysis: "Analysis") -> Matches | None:
    """Match each question. A term counts for more the rarer it is, in general and in this collection."""
    collection = analysis.collection
    query = Collection.of(split_questions(analysis.query or ""), collection.language, prefixes=True)
    if len(query.sentences) > MOST_QUESTIONS or len(query.tokens) > MOST_WORDS:
        raise OptionError(
            f"the query is past the limit of {MOST_QUESTIONS} questions or {MOST_WORDS:,} words"
        )
    if not len(query.sentences):
        return None
    places = collection.vocabulary.stem_places
    stem = np.array([places.get(stem, -1) for stem in query.vocabulary.stems])[query.tokens.stem]
    concept = _concepts(query, analysis)
    asked = ~query.tokens.is_stop & ~query.is_word(_INSTRUCTIONS)
    asked = (asked if asked.any() else ~query.tokens.is_stop) | (concept >= 0)

    mentions, count = analysis.links.mentions, len(collection.sentences)
    strength = np.zeros((len(query.sentences), count))
    # A heading says what the sentence under it is about.
    below_heading = np.flatnonzero(analysis.headings[:-1] & (collection.sentences.position[1:] > 0)) + 1
    totals = np.zeros(len(query.sentences))
    terms, rows = analysis.terms, analysis.lexicon.rows(query.vocabulary.stems)
    idf = np.minimum(analysis.lexicon.idf(rows), 6)
    likeness = _likeness(query, analysis, rows)
    asking = np.column_stack([query.tokens.sentence, query.tokens.stem, concept, query.tokens.is_stop])[asked]
    for question, its_stem, its_concept, is_stop in np.unique(asking, axis=0).tolist():
        found = maxima(terms.row, likeness[its_stem][terms.item] * (not is_stop), count)
        found[mentions.sentence[mentions.concept == its_concept]] = 1
        found[below_heading] = np.maximum(found[below_heading], found[below_heading - 1])
        found *= ~analysis.furniture
        weight = np.log1p(count / max(found.sum(), 1)) * idf[its_stem] * (found.max() or ABSENT)
        strength[question] += weight * found
        totals[question] += weight
    if not strength.any():
        return None
    stems, concepts = stem[asked & ~query.tokens.is_stop & (stem >= 0)], concept[concept >= 0]
    return Matches(
        questions=query.sentences.texts,
        strength=strength / np.maximum(totals, 1e-9)[:, None],
        stems=maxima(stems, np.ones(len(stems)), len(places)) > 0,
        concepts=maxima(concepts, np.ones(len(concepts)), len(analysis.links.concepts)) > 0,
    )


def _likeness(query: Collection, analysis: "Analysis", rows: Ints) -> Floats:
    """How well each stem of the query matches each of the collection: fully, as a synonym, or not at all."""
    likeness = analysis.lexicon.vectors(rows) @ analysis.vectors.T
    likeness *= likeness >= SYNONYM
    language, asked, known = query.language, query.vocabulary, analysis.collection.vocabulary
    irregular = irregular_forms() if language.code == "en" else {}
    stems_of: dict[str, list[int]] = {stem: [place] for stem, place in known.stem_places.items()}
    for word in known.word_places.keys() & irregular.keys():
        stems_of.setdefault(language.stem([irregular[word]])[0], []).append(
            known.stem_of_word[known.word_places[word]]
        )
    for word, stem in zip(asked.words, asked.stem_of_word, strict=True):
        for spelling in language.stem([word, irregular.get(word, word)]):
            likeness[stem, stems_of.get(spelling, [])] = 1
    return likeness


def _concepts(query: Collection, analysis: "Analysis") -> Ints:
    """For each token of the query, the collection's concept that it helps to name, or -1."""
    places = {title: place for place, title in enumerate(analysis.links.concepts.titles)}
    links = link_collection(query, analysis.knowledge)
    concept = np.full(len(query.tokens), -1)
    for first, stop, named in zip(
        links.mentions.first, links.mentions.stop, links.mentions.concept, strict=True
    ):
        concept[first:stop] = places.get(links.concepts.titles[named], -1)
    return concept
