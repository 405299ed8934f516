"""Link probability: of the articles that hold a phrase, the share that link it.

The articles that link a phrase are counted in full. Those that hold it without a link are counted in the
sampled text, and scaled up to the whole wiki.
"""

from array import array
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from conceptsum.arrays import Bools, Hashes, Ints, find, ranges
from conceptsum.knowledge.codes import MAX_PHRASE_TOKENS, extended
from conceptsum.knowledge.phrase_writer import RECORD
from conceptsum.store.anchors import Anchors, distinct_pairs, pair_keys
from conceptsum.store.rows import unpack_text
from conceptsum.store.titles import keys_of
from conceptsum.text.collection import intern
from conceptsum.text.tokens import hash_words, words_of

_SPACED = bytes(byte if byte > 127 or chr(byte).isalnum() else 32 for byte in range(256)).lower()


class Words(NamedTuple):
    """The hashed words of some pages, one page after another."""

    hashes: Hashes
    sizes: Ints
    pages: Hashes


def hash_texts(texts: list[tuple[str, bytes]]) -> Words:
    """Cut up the packed texts of some titles. Workers do this part."""
    # Splitting is several times faster than the token rule, which then runs once for each distinct piece.
    parts = [unpack_text(text).encode().translate(_SPACED).decode().split() for _, text in texts]
    pieces, piece = intern(chain.from_iterable(parts))
    words = list(map(words_of, pieces))
    bounds = np.cumsum([0, *map(len, words)])
    within, places = ranges(bounds[piece], bounds[piece + 1])
    page = np.repeat(np.arange(len(parts)), list(map(len, parts)))[within]
    hashes = hash_words(list(chain.from_iterable(words)))[places]
    return Words(hashes, np.bincount(page, minlength=len(parts)), keys_of(title for title, _ in texts))


class _Filter:
    """A Bloom filter. A false hit costs the index one row that nothing reads, and changes no count."""

    def __init__(self, pages: int) -> None:
        # A page brings some tens of phrases to a small wiki, and a few to a large one. 64 MB at most.
        self._words = np.zeros(min(16 * pages + 1, 1 << 23), np.uint64)

    def _places(self, keys: Hashes) -> tuple[Ints, Hashes]:
        word = ((keys >> 32) * len(self._words) >> 32).astype(np.intp)
        bits = 1 << (keys & 63) | 1 << (keys >> 6 & 63) | 1 << (keys >> 12 & 63)
        return word, bits.astype(np.uint64, copy=False)

    def add(self, keys: Hashes) -> None:
        np.bitwise_or.at(self._words, *self._places(keys))

    def holds(self, keys: Hashes) -> Bools:
        word, bits = self._places(keys)
        return self._words[word] & bits == bits


def _records(phrases: Hashes, linking: Ints | int, containing: Ints) -> NDArray[Any]:
    records = np.zeros(len(phrases), RECORD)
    records["phrase"], records["lower"], records["capital"] = phrases, linking, containing
    return records


class Chances:
    """Takes all the anchors, then all the sampled words. Each call returns records that the index adds up."""

    def __init__(self, pages: int) -> None:
        self._phrases, self._beginnings = _Filter(pages), _Filter(pages)
        self._linked = array("Q")

    def count_linked(self, anchors: Anchors) -> NDArray[Any]:
        """The pages that link each phrase."""
        phrases, pages = anchors.phrases
        self._phrases.add(phrases)
        self._beginnings.add(anchors.beginnings)
        self._linked.frombytes(anchors.sampled.tobytes())
        return _records(phrases, pages, pages)

    @cached_property
    def _sorted(self) -> Hashes:
        linked = np.frombuffer(self._linked, np.uint64)
        linked.sort()  # in place, for it can be 100 MB
        return linked

    def count_unlinked(self, words: Words, scale: float) -> NDArray[Any]:
        """The pages that hold each phrase and do not link it. Each page stands for `scale` of them."""
        page, phrase = distinct_pairs(*self._spot(words))
        unlinked = find(self._sorted, pair_keys(words.pages[page], phrase)) < 0
        phrases, pages = np.unique(phrase[unlinked], return_counts=True)
        return _records(phrases, 0, np.rint(pages * scale).astype(np.int64))

    def _spot(self, words: Words) -> tuple[Ints, Hashes]:
        owner = np.repeat(np.arange(len(words.sizes)), words.sizes)
        stop = np.cumsum(words.sizes)
        keys, last, found = words.hashes, np.arange(len(owner)), []
        for _ in range(MAX_PHRASE_TOKENS):
            whole = self._phrases.holds(keys)
            found.append((owner[last[whole]], keys[whole]))
            going = self._beginnings.holds(keys) & (last + 1 < stop[owner[last]])
            last = last[going] + 1
            keys = extended(keys[going], words.hashes[last])
        pages, phrases = map(np.concatenate, zip(*found, strict=True))
        return pages, phrases
