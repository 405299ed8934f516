"""Choosing what to ask a wiki about some documents. Only what these functions return leaves the machine."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain, zip_longest

import numpy as np

from conceptsum.lexicon import get_lexicon
from conceptsum.linking.lookup import Wanted
from conceptsum.linking.shapes import HYPHEN, following, previous, read_shapes
from conceptsum.linking.words import PARTICLE
from conceptsum.modelfile import shipped_model
from conceptsum.store.live.client import as_title
from conceptsum.store.page import Site
from conceptsum.store.wikitext import links
from conceptsum.text.collection import Collection
from conceptsum.text.tokens import words_of

LONGEST_PHRASE = 6  # words
SENSES = 3  # fetched for an ambiguous name: enough for the linker to have a choice

# Addresses, long numbers, and long words with a digit: accounts and keys, but not "G20" or "Boeing 747".
_CODE = re.compile(r"@|://|\d{5}|\d{3}\W\d{3}|\b(?=\w{7})[^\W\d]*+\d")


def to_ask(wanted: Wanted, collection: Collection) -> list[str]:
    """Names and the titles that they link to, most important first, and then recurring terms."""
    # A headline in capitals looks like one long name.
    short = (words for text in collection.sentences.texts if len(words := words_of(text)) <= LONGEST_PHRASE)
    sentences = {tuple(words) for words in short if len(words) > 1}

    def fit(phrases: Iterable[str]) -> list[str]:
        spelled = ((phrase, tuple(words_of(phrase))) for phrase in phrases if not _CODE.search(phrase))
        return [
            phrase for phrase, words in spelled if len(words) <= LONGEST_PHRASE and words not in sentences
        ]

    # English has word lists that tell where an unknown name ends. Elsewhere the linker cuts to be safe.
    whole = [] if collection.language.code == "en" else _capitalised_runs(collection)
    in_turn = chain.from_iterable(zip_longest(fit(wanted.names), fit(whole), wanted.titles, fillvalue=""))
    return [title for phrase in chain(in_turn, fit(wanted.nouns)) if (title := as_title(phrase))]


def _capitalised_runs(collection: Collection) -> list[str]:
    """Such as "Deutsche Bank" and "Banque de France", the most frequent first."""
    tokens, shapes = collection.tokens, read_shapes(collection, shipped_model("linker"))
    particle = (shapes.classes & PARTICLE > 0) & previous(shapes.named) & following(shapes.named)
    spans: set[tuple[int, int]] = set()
    for inside in (shapes.named, shapes.named | particle):
        joined = inside & previous(inside) & (shapes.gap <= HYPHEN)
        runs_on = following(joined)
        first, last = np.flatnonzero(~joined & runs_on), np.flatnonzero(joined & ~runs_on)
        kept = shapes.telling[last] & shapes.named[first] & shapes.named[last]  # and so not in a headline
        spans.update(zip(tokens.start[first[kept]].tolist(), tokens.end[last[kept]].tolist(), strict=True))
    return [run for run, _ in Counter(collection.text[a:b] for a, b in sorted(spans)).most_common()]


class Context:
    """The words of a collection, by which the entries of a disambiguation page are ranked on this machine."""

    def __init__(self, collection: Collection) -> None:
        self._language = collection.language
        stems = collection.vocabulary.stems
        lexicon = get_lexicon(collection.language.code)
        counts = np.bincount(collection.tokens.stem, minlength=len(stems))
        self._weights = dict(zip(stems, np.log1p(counts) * lexicon.idf(lexicon.rows(stems)), strict=True))

    def likeliest_senses(self, name: str, wikitext: str, site: Site) -> list[str]:
        """The titles whose lines on a disambiguation page share most with the collection."""
        own = set(self._language.terms(name))
        scores: dict[str, float] = {}
        for line in wikitext.splitlines():
            if line.startswith(("*", "#")) and (linked := links(line, site)):
                terms = sorted(set(self._language.terms(line)) - own)
                scores.setdefault(linked[0][0], sum(self._weights.get(term, 0) for term in terms))
        return sorted(scores, key=lambda title: -scores[title])[:SENSES]
