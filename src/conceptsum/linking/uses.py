"""Grouping mentions into uses. A phrase has one meaning in a passage, so each use is decided once."""

from dataclasses import dataclass

import numpy as np

from conceptsum.arrays import Bools, Hashes, Ints, distinct, first_places, run_starts
from conceptsum.knowledge import codes
from conceptsum.linking import words
from conceptsum.linking.shapes import Shapes
from conceptsum.linking.spotting import Spans, any_in
from conceptsum.text.collection import Collection

PASSAGE_TOKENS = 1500  # a long document is read in passages of about this size


@dataclass(frozen=True)
class Uses:
    """One entry for each way of writing a phrase in a passage. `spans` holds the first mention of each."""

    spans: Spans
    key: Hashes  # of its words
    passage: Ints
    is_single: Bools  # it is one token
    is_acronym: Bools
    is_ordinary: Bools  # all its words are usually in lower case
    count: Ints
    of_mention: Ints
    token_keys: Hashes
    passage_of_sentence: Ints

    @property
    def passages(self) -> int:
        return int(self.passage_of_sentence[-1]) + 1 if len(self.passage_of_sentence) else 0

    def __len__(self) -> int:
        return len(self.key)


def group_uses(collection: Collection, shapes: Shapes, mentions: Spans) -> Uses:
    """Group the mentions."""
    tokens, sentences, vocabulary = collection.tokens, collection.sentences, collection.vocabulary
    offset = sentences.first - sentences.first[np.arange(len(sentences)) - sentences.position]
    passages = ((sentences.position == 0) | run_starts(offset // PASSAGE_TOKENS)).cumsum() - 1
    token_keys = shapes.keys
    if collection.language.code != "en":  # names are inflected
        token_keys = np.where(shapes.upper | shapes.signed, token_keys, vocabulary.stem_hashes[tokens.stem])
    first, stop = mentions.first, mentions.stop
    key, passage = codes.phrase_keys(token_keys, first, stop), passages[tokens.sentence[first]]
    single = stop - first == 1
    acronym = np.where(single, shapes.upper[first], ~any_in(shapes.classes & words.LETTER == 0, first, stop))
    manner = (passage << 32 | mentions.phrase + 1) << 2 | mentions.is_name * 2 | acronym
    _, use = distinct(codes.extended(key, manner.view(np.uint64)))
    count = np.bincount(use)
    leader = first_places(use, len(count))
    spans = mentions.take(leader)
    ordinary = ~any_in(shapes.classes & words.COMMON == 0, spans.first, spans.stop)
    of_leaders = key[leader], passage[leader], single[leader], acronym[leader]
    return Uses(spans, *of_leaders, ordinary, count, use, token_keys, passages)
