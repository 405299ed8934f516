"""What a token is. Documents, aliases, paragraphs and references are all cut by this one rule.

A token is a run of letters and digits, so "U.S." is two and "McDonald's" is two. That is how ROUGE and
Wikipedia's link statistics count, and it lets a phrase match however it was punctuated.
"""

import re
import unicodedata
from collections.abc import Collection

import numpy as np
from xxhash import xxh3_64_intdigest

from conceptsum.arrays import Hashes

# Combining accents and soft hyphens continue a token. Spelling out the first letter makes the search faster.
TOKEN = re.compile(r"([^\W_][^\W_]*(?:[\u0300-\u036f\u00ad][^\W_]*)*)")
_ASCII_TOKEN = re.compile(r"([A-Za-z0-9][A-Za-z0-9]*)")
_ASCII_FOLDING = bytes(code if chr(code).isalnum() else 32 for code in range(256)).lower()


def fold(form: str) -> str:
    """The word that a token spells: lower case, with one encoding for each letter."""
    if form.isascii():
        return form.lower()
    return unicodedata.normalize("NFKC", form.replace("\u00ad", "")).lower()


def split_tokens(text: str) -> list[str]:
    """The gaps and the tokens of a text in turn, with a gap at each end."""
    return (_ASCII_TOKEN if text.isascii() else TOKEN).split(text)


def words_of(text: str) -> list[str]:
    """The folded tokens of a text."""
    if text.isascii():  # the same result far sooner, which counts when a dump is imported
        return text.encode().translate(_ASCII_FOLDING).decode().split()
    return [fold(form) for form in TOKEN.findall(text)]


def hash_words(words: Collection[str]) -> Hashes:
    """Hashes that are the same in every process, by which shipped tables are keyed."""
    return np.fromiter(map(xxh3_64_intdigest, map(str.encode, words)), np.uint64, len(words))
