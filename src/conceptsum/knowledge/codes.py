"""How titles, phrases, terms and their traits are numbered, alike in every layer."""

import re
from enum import IntEnum
from math import log1p
from typing import Final

import numpy as np
from xxhash import xxh3_64_intdigest

from conceptsum.arrays import Floats, Hashes, Ints, marked


class Kind(IntEnum):
    """The kinds of layer, from the top of the stack down."""

    GLOSSARY = 0
    FETCHED = 1
    IMPORTED = 2
    PACK = 3


# Why a phrase can mean a concept, besides being the text of links to it.
TITLE: Final = 1
REDIRECT: Final = 2
BARE_TITLE: Final = 4  # the title without its qualifier
LISTED: Final = 8  # on the phrase's disambiguation page
ACRONYM: Final = 16  # it is written in capitals
OWN_TERM: Final = 32  # in a glossary
CALLED: Final = TITLE | BARE_TITLE

# Traits of a concept.
COMMON_NOUN: Final = 1
PERSON: Final = 2
WORK: Final = 4  # a song, film or book, whose title can be any phrase
NEWS_SOURCE: Final = 8
PLACE: Final = 16

MAX_PHRASE_TOKENS: Final = 12
MOST_INLINKS: Final = 10_000  # a little above the starter pack's most linked concept
NOTHING: Final = np.uint64(0)  # the key of no concept
FIELD: Final = "\x1f"  # parts the details of a concept
LEVELS: Final = 255  # a term's weight is its last byte

_MIXER = np.uint64(0x9E3779B97F4A7C15)
_BITS = np.array([1 << bit for bit in range(8)], np.uint8)
_QUALIFIER = re.compile(r" \([^()]*\)$")


def title_key(title: str) -> int:
    """The number by which all layers know a concept."""
    return xxh3_64_intdigest(title.encode(errors="replace"))


def bare_title(title: str) -> str:
    """ "Mercury" for "Mercury (planet)"."""
    return _QUALIFIER.sub("", title) if title.endswith(")") else title


def extended(phrases: Hashes, words: Hashes) -> Hashes:
    """The keys of phrases that have grown by a word. A phrase of one word has that word's hash as its key."""
    return phrases * _MIXER + words


def phrase_keys(words: Hashes, first: Ints, stop: Ints) -> Hashes:
    """The key of each span of hashed words. No span is empty."""
    keys = words[first]
    longer, step = marked(stop - first > 1), 1
    while len(longer):
        keys[longer] = extended(keys[longer], words[first[longer] + step])
        step += 1
        longer = longer[stop[longer] - first[longer] > step]
    return keys


def sieve_bits(phrases: Hashes, size: int) -> tuple[Ints, Ints]:
    """The byte and the bit that stand for each phrase in a bit table whose size is a power of two."""
    high = (phrases >> np.uint64(24)).view(np.int64)
    return high >> 3 & (size - 1), _BITS[high & 7]


def link_codes(keys: Hashes) -> Ints:
    """The half of a concept's key by which other concepts link to it."""
    return (keys >> np.uint64(32)).astype(np.uint32)


def term_codes(stems: Hashes) -> Ints:
    """The 24 bits of a stem's hash by which a paragraph holds it."""
    return (stems >> np.uint64(40)).astype(np.uint32)


def prominence(inlinks: Floats | Ints) -> Floats:
    """In-links on a log scale from 0 to 1."""
    return np.minimum(np.log1p(inlinks) / log1p(MOST_INLINKS), 1)


def chance_codes(linking: Floats, containing: Floats) -> Ints:
    """Link probabilities as bytes on a log scale. Zero stands for a phrase that was not counted."""
    # One article more than was seen, so that a phrase seen once and linked once is not a certainty.
    chance = np.clip(linking / (containing + 1), 1e-9, 1)
    return np.where(containing > 0, np.minimum(1.5 - 16 * np.log2(chance), 255), 0).astype(np.uint8)


CHANCES: Final = np.concatenate([[np.nan], 2 ** (-np.arange(255) / 16)])
