"""First paragraphs as short vectors of weighted terms."""

from itertools import chain

import numpy as np

from conceptsum.arrays import Ints, maxima, run_starts
from conceptsum.knowledge import codes
from conceptsum.text.language import NAMES, get_language
from conceptsum.text.tokens import TOKEN, fold, hash_words

MAX_CHARACTERS = 1000
SLOT_BITS = 22


class TermCounter:
    """Cuts paragraphs into terms, and weighs them by TF-IDF once it has seen them all."""

    def __init__(self, language: str) -> None:
        # A wiki may be in a language without a stemmer. No text is summarized in it, so any stemmer will do.
        self._language = get_language(language if language in NAMES else "en")
        self._holders = np.zeros(1 << SLOT_BITS, np.uint32)
        self._paragraphs = 0

    def count(self, paragraphs: list[str]) -> list[bytes]:
        """The terms of each paragraph, in reading order, as 32-bit codes."""
        tokens = [TOKEN.findall(paragraph[:MAX_CHARACTERS]) for paragraph in paragraphs]
        flat = list(chain.from_iterable(tokens))
        numbers = {form: number for number, form in enumerate(dict.fromkeys(flat))}
        words = list(map(fold, numbers))
        stop_words = self._language.stop_words
        content = np.array([len(word) > 1 and word not in stop_words for word in words], bool)
        form = np.fromiter(map(numbers.__getitem__, flat), int, len(flat))
        owner = np.repeat(np.arange(len(tokens)), list(map(len, tokens)))[content[form]]
        terms = codes.term_codes(hash_words(self._language.stem(words)))[form[content[form]]]
        pairs = np.sort(owner << SLOT_BITS | _slots(terms))
        np.add.at(self._holders, _slots(pairs[run_starts(pairs)]), np.uint32(1))
        self._paragraphs += sum(map(bool, tokens))
        content_bytes = terms.tobytes()
        bounds = (4 * np.searchsorted(owner, np.arange(len(tokens) + 1))).tolist()
        return [content_bytes[bounds[row] : bounds[row + 1]] for row in range(len(tokens))]

    def weigh(self, counted: list[bytes], limits: Ints) -> tuple[Ints, Ints]:
        """How many terms each paragraph keeps, and those terms, each with its weight in the last byte."""
        terms = np.frombuffer(b"".join(counted), np.uint32)
        sizes = np.fromiter(map(len, counted), int, len(counted)) // 4
        owner = np.repeat(np.arange(len(counted)), sizes)
        _, first, times = np.unique(owner << 24 | terms, return_index=True, return_counts=True)
        owner, terms = owner[first], terms[first]
        position = first - (np.cumsum(sizes) - sizes)[owner]
        # The definition comes first. Rarity is capped, since a word that is in no other paragraph is seldom
        # in a document either.
        rarity = np.minimum(np.log((self._paragraphs + 10) / self._holders[_slots(terms)]), 6)
        weight = (1 + np.log(times)) * rarity / (1 + position / 40)
        order = np.lexsort((-weight, owner))
        kept = np.sort(order[np.arange(len(order)) - np.searchsorted(owner, owner) < limits[owner]])
        owner, weight = owner[kept], weight[kept]
        level = np.ceil(weight / maxima(owner, weight, len(counted))[owner] * codes.LEVELS)
        return np.bincount(owner, minlength=len(counted)), terms[kept] << 8 | level.astype("u4")


def _slots(terms: Ints) -> Ints:
    return terms & ((1 << SLOT_BITS) - 1)
