"""Finding text that repeats other text: the same sentence again, and syndicated copies of a document."""

import numpy as np

from conceptsum.arrays import Bools, Ints, distinct, first_places, sums
from conceptsum.text.collection import Collection, intern

SHINGLE = 4
# A shorter document, such as a review, that says the same as another is a second opinion and no copy.
SHORTEST_COPY = 40
COPIED_SHARE = 0.6


def wordings(collection: Collection) -> Ints:
    """A number for each sentence, which sentences share only if they are exact repeats."""
    return intern(collection.sentences.texts)[1]


def find_copies(collection: Collection) -> Bools:
    """The sentences that a document takes from earlier ones, if that is most of the document."""
    tokens, sentences = collection.tokens, collection.sentences
    count = len(collection.documents)
    if count == 1 or len(tokens) <= SHINGLE:
        return np.zeros(len(sentences), bool)
    size = len(tokens) - SHINGLE + 1
    shingles = np.zeros(size, np.uint64)
    for shift in range(SHINGLE):
        shingles = shingles * np.uint64(0x9E3779B97F4A7C15) + tokens.stem[shift : shift + size].astype(
            np.uint64
        )
    sentence = tokens.sentence[:size]
    document = sentences.document[sentence]
    kinds, which = distinct(shingles)
    source = document[first_places(which, len(kinds))][which]
    taken = source < document

    # Taken from one document, that is: stock phrases from many make no copy.
    pairs, shared = np.unique(document[taken] * count + source[taken], return_counts=True)
    most = np.zeros(count, np.int64)
    np.maximum.at(most, pairs // count, shared)
    sizes = np.bincount(document, minlength=count)
    is_copy = (sizes >= SHORTEST_COPY) & (most >= COPIED_SHARE * sizes)
    repeated = 3 * sums(sentence, taken, len(sentences)) >= np.bincount(sentence, minlength=len(sentences))
    return repeated & is_copy[sentences.document]
