"""Units, the pieces of meaning that a summary covers: stemmed words, pairs of them, and concepts."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from conceptsum.arrays import Hashes, Ints, distinct, marked
from conceptsum.text.collection import Collection


class Kind(IntEnum):
    WORDS = 0
    BIGRAMS = 1
    CONCEPTS = 2


@dataclass(frozen=True)
class Units:
    """The distinct units of a collection, and where each occurs.

    Units are numbered words first, by their stem, then bigrams, then concepts in the linker's order.
    `left` and `right` are the stems at a unit's two ends. An occurrence spans the tokens `first` to `last`;
    occurrences are listed by kind, then in input order.
    """

    stems: int
    kind: Ints
    left: Ints
    right: Ints
    unit: Ints
    first: Ints
    last: Ints
    sentence: Ints

    def __len__(self) -> int:
        return len(self.kind)


def find_units(collection: Collection, first: Ints, stop: Ints, concept: Ints, concepts: int) -> Units:
    """List the units, given the tokens and the concept of each mention."""
    tokens = collection.tokens
    stems = len(collection.vocabulary.stems)
    every = np.arange(len(tokens))
    paired = marked(tokens.sentence[1:] == tokens.sentence[:-1])
    pairs, bigram = distinct(tokens.stem[paired] * stems + tokens.stem[paired + 1])
    pair_left = pairs // stems
    left, right = np.zeros(concepts, np.int64), np.zeros(concepts, np.int64)
    left[concept], right[concept] = tokens.stem[first], tokens.stem[stop - 1]
    starts = np.concatenate([every, paired, first])
    return Units(
        stems=stems,
        kind=np.arange(len(Kind)).repeat([stems, len(pairs), concepts]),
        left=np.concatenate([np.arange(stems), pair_left, left]),
        right=np.concatenate([np.arange(stems), pairs - pair_left * stems, right]),
        unit=np.concatenate([tokens.stem, stems + bigram, stems + len(pairs) + concept]),
        first=starts,
        last=np.concatenate([every, paired + 1, stop - 1]),
        sentence=tokens.sentence[starts],
    )


def hash_unit(left: Hashes, right: Hashes, kind: Ints | int) -> Hashes:
    """A key for a unit that is the same in every collection, from the hashes of the stems at its ends."""
    return left * np.uint64(0x9E3779B97F4A7C15) + right + np.asarray(kind, np.uint64)


def unit_hashes(collection: Collection, units: Units) -> Hashes:
    stems = collection.vocabulary.stem_hashes
    return hash_unit(stems[units.left], stems[units.right], units.kind)
