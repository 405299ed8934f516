"""Sentences, their neighbours and the query's questions as the arrays that the attention network reads."""

from dataclasses import dataclass

import numpy as np

from conceptsum.analysis import Analysis
from conceptsum.arrays import Floats, Ints, find
from conceptsum.document import Document
from conceptsum.text.collection import Collection

REACH = 4
LONGEST = 40


@dataclass(frozen=True)
class Passages:
    """Each row of `sentences` lists words, which index `vectors`. Row 0 of both is empty and stands for none.

    For each `scored` sentence, `before` and `after` list its context, farthest first, and `asked` the
    questions. All four index `sentences`. `matches` says how far it has each question's words.
    """

    vectors: Floats
    sentences: Ints
    scored: Ints
    before: Ints
    after: Ints
    asked: Ints
    matches: Floats
    surface: Floats


def read_passages(analysis: Analysis, rows: Ints, surface: Floats, with_query: bool) -> Passages:
    """What the network needs to score some sentences, whose surface features are given."""
    collection, matches = analysis.collection, analysis.matches if with_query else None
    document = collection.sentences.document
    around = rows[:, None] + np.concatenate([np.arange(-REACH, 0), np.arange(REACH, 0, -1), [0]])
    present = (around >= 0) & (around < len(document))
    present &= document[around * present] == document[rows, None]
    needed = np.unique(around[present])
    places = np.where(present, np.searchsorted(needed, around) + 1, 0)
    words = [np.zeros((1, LONGEST + 1), np.int64), _words(collection, needed)]
    asked, strength = np.zeros((len(rows), 1), np.int64), np.zeros((len(rows), 1))
    if matches is not None:
        words += [_question(text, collection) for text in matches.questions]
        asked = asked + len(needed) + 1 + np.arange(len(matches.questions))
        strength = (matches.strength / (matches.strength.max(axis=1, keepdims=True) + 1e-9)).T[rows]
    stems, sentences = np.unique(np.concatenate(words), return_inverse=True)
    stems = stems[1:] - 1
    frequency = np.log1p(analysis.counts[stems]) / np.log1p(analysis.counts.max() + 1)
    vectors = np.column_stack([analysis.vectors[stems], 2 * frequency, analysis.idf[stems] / 5])
    return Passages(
        vectors=np.pad(vectors, ((1, 0), (0, 0))).astype(np.float32),
        sentences=sentences.reshape(-1, LONGEST + 1),
        scored=places[:, -1],
        before=places[:, :REACH],
        after=places[:, REACH:-1],
        asked=asked,
        matches=strength.astype(np.float32),
        surface=surface.astype(np.float32),
    )


def _words(collection: Collection, rows: Ints) -> Ints:
    """The first stems of some sentences, numbered from one and padded with zeros."""
    tokens = collection.sentences.first[rows, None] + np.arange(LONGEST + 1)
    present = tokens < collection.sentences.stop[rows, None]
    return np.where(present, collection.tokens.stem[tokens * present] + 1, 0)


def _question(text: str, collection: Collection) -> Ints:
    """A question's stems in the same form, less those that the collection lacks."""
    asked = Collection.of([Document(text)], collection.language, prefixes=True)
    hashes = collection.vocabulary.stem_hashes
    order = np.argsort(hashes)
    found = find(hashes[order], asked.vocabulary.stem_hashes[asked.tokens.stem])
    stems = order[found[found >= 0]][: LONGEST + 1] + 1
    return np.pad(stems, (0, LONGEST + 1 - len(stems)))[None]
