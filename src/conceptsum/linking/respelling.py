"""Spans to look up under another spelling than the text's."""

from collections.abc import Iterator

import numpy as np

from conceptsum.arrays import Ints, marked
from conceptsum.knowledge import codes
from conceptsum.knowledge.stack import Spots
from conceptsum.linking import words
from conceptsum.linking.shapes import COMMA, DOT, SPACE, Shapes, following
from conceptsum.text.collection import Collection
from conceptsum.text.tokens import hash_words

PEOPLES = ("ans", "is", "ites")

Respelling = tuple[int, int, list[str], bool]
"""A span, its words as an alias would have them, and whether they are a better guide than the text's."""


def respell(collection: Collection, shapes: Shapes) -> tuple[Spots, Ints]:
    """The spots of other spellings, and whether each is the better guide."""
    found = [
        *_without_initials(collection, shapes),
        *_states(collection, shapes),
        *_peoples(collection, shapes),
    ]
    first, stop, size, better = np.array([(a, b, len(c), d) for a, b, c, d in found], int).reshape(-1, 4).T
    hashes = hash_words([word for _, _, spelling, _ in found for word in spelling])
    ends = size.cumsum()
    return Spots(first, stop, codes.phrase_keys(hashes, ends - size, ends), np.ones(len(found))), better


def _words(collection: Collection, first: int, stop: int) -> list[str]:
    return [collection.vocabulary.words[word] for word in collection.tokens.word[first:stop].tolist()]


def _without_initials(collection: Collection, shapes: Shapes) -> Iterator[Respelling]:
    """Wikipedia calls few people by their middle initial."""
    named, letter = shapes.named, shapes.classes & words.LETTER > 0
    initial = named & letter & (shapes.gap == SPACE) & following(named & ~letter & (shapes.gap == DOT))
    for first in marked(following(initial) & named & (shapes.classes & words.GIVEN > 0)).tolist():
        yield first, first + 3, _words(collection, first, first + 3)[::2], False


def _states(collection: Collection, shapes: Shapes) -> Iterator[Respelling]:
    """An abbreviated state, and the town before it."""
    ends, named = collection.tokens.end, shapes.named
    for first in marked((shapes.gap == COMMA) & shapes.capital & (shapes.classes & words.STATE > 0)).tolist():
        for stop in range(first + 1, min(first + 2, len(ends)) + 1):
            state = words.STATES.get(tuple(_words(collection, first, stop)))
            if state and named[first - 1] and collection.text.startswith(".", ends[stop - 1]):
                named[first:stop] = True
                yield first, stop, state, True
                for town in range(max(first - 3, 0), first):
                    yield town, first, _words(collection, town, first) + state, True


def _peoples(collection: Collection, shapes: Shapes) -> Iterator[Respelling]:
    """Far more links read "Kashmiri" than "Kashmiris"."""
    if collection.language.code == "en":
        vocabulary, names = collection.vocabulary.words, marked(shapes.named)
        for first, word in zip(names.tolist(), collection.tokens.word[names].tolist(), strict=True):
            if vocabulary[word].endswith(PEOPLES) and len(vocabulary[word]) > 5:
                yield first, first + 1, [vocabulary[word][:-1]], False
