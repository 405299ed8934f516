"""Fitting more in by deleting the words that say least."""

from dataclasses import dataclass

import numpy as np

from conceptsum.analysis import Analysis
from conceptsum.arrays import Bools, Floats, Ints, sums
from conceptsum.selection.deletions import deletions
from conceptsum.selection.scoring import good_rate
from conceptsum.text.paragraphs import Span, squash

# A stretch goes if its words are worth less than this share of an average word in the best sentences.
WORTH_KEEPING = 1.0
SHORTEST = 6


@dataclass(frozen=True)
class Trimming:
    """The spans of `Collection.text` cut from each sentence that has any, and what is left."""

    cuts: dict[int, list[Span]]
    texts: list[str]
    lengths: Ints
    kept: Bools


def trim(analysis: Analysis, weights: Floats, words: int) -> Trimming:
    """Trim the sentences that could be in a summary of so many words, given the weight of each unit."""
    collection, units = analysis.collection, analysis.units
    sentences, tokens = collection.sentences, collection.tokens
    halves = weights[units.unit] / 2
    worth = sums(units.first, halves, len(tokens)) + sums(units.last, halves, len(tokens))
    density = collection.per_sentence(worth) / (sentences.stop - sentences.first)
    ranked = np.argsort(-density, kind="stable")
    reach = np.cumsum(sentences.length[ranked]) - sentences.length[ranked]
    threshold = WORTH_KEEPING * good_rate(density, sentences.length, words)

    cuts: dict[int, list[Span]] = {}
    texts, kept = list(sentences.texts), np.ones(len(tokens), bool)
    for sentence in ranked[reach < 3000 + 3 * words].tolist():
        start, end = int(sentences.start[sentence]), int(sentences.end[sentence])
        if end - start > 2 * len(texts[sentence]):  # mostly white space, which the patterns are slow on
            continue
        spans: list[Span] = []
        cut_tokens = []
        for first, stop in sorted(
            deletions(collection.text[start:end]), key=lambda span: (span[0], -span[1])
        ):
            span = start + first, start + stop
            held = slice(*np.searchsorted(tokens.start, span))
            is_free = (not spans or span[0] >= spans[-1][1]) and not analysis.quotes.inside[held].any()
            if is_free and held.stop > held.start and worth[held].mean() < threshold:
                spans.append(span)
                cut_tokens.append(held)
        edges = [start, *(edge for span in spans for edge in span), end]
        left = squash("".join(collection.text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True)))
        if spans and left.count(" ") + 1 >= SHORTEST:
            cuts[sentence], texts[sentence] = spans, left
            for held in cut_tokens:
                kept[held] = False
    return Trimming(cuts, texts, np.array([text.count(" ") + 1 for text in texts]), kept)
