"""ROUGE-1, ROUGE-2 and ROUGE-SU4 (Lin 2004), as the official ROUGE-1.5.5 program counts them."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from conceptsum.arrays import Floats
from conceptsum.evaluation.stems import english_stems
from conceptsum.text.language import get_language
from conceptsum.text.tokens import words_of

METRICS = ("1", "2", "SU4")
MEASURES = ("recall", "precision", "f1")
SKIP = 4
RESAMPLES = 10_000
# The official program splits at ASCII spaces only, and counts a line's indent as a word.
_WORD = re.compile(r"^[^\S\n]+(?=\S)|\S+", re.ASCII | re.MULTILINE)

Gram = str | tuple[str, str]


class Interval(NamedTuple):
    """A mean, and the ends of its 95% interval."""

    mean: float
    low: float
    high: float


class References:
    """A cluster's reference summaries, prepared once to score any number of summaries.

    With `words`, references and summaries are both cut at that many words.
    """

    def __init__(self, texts: Sequence[str], words: int | None = None, language: str = "en") -> None:
        self._words, self._language = words, language
        self._stems = [self._stems_of(text) for text in texts]
        self._counts: dict[str, list[Counter[Gram]]] = {}

    def score(self, summary: str) -> Floats:
        """Percentages, indexed by [metric, measure] in the order of METRICS and MEASURES."""
        stems = self._stems_of(summary)
        return np.array([self._measures(stems, metric) for metric in METRICS])

    def recall(self, summary: str, metric: str = "2") -> float:
        """One metric's recall as a percentage, for less work than `score`."""
        return self._measures(self._stems_of(summary), metric)[0]

    def _stems_of(self, text: str) -> list[str]:
        if self._words:
            text = " ".join(_WORD.findall(text)[: self._words])
        if self._language == "en":
            return english_stems(text)
        # The official program would drop every letter outside ASCII.
        return get_language(self._language).stem(words_of(text))

    def _measures(self, stems: list[str], metric: str) -> tuple[float, float, float]:
        if metric not in self._counts:
            self._counts[metric] = [_grams(reference, metric) for reference in self._stems]
        references, found = self._counts[metric], _grams(stems, metric)
        hits = sum(min(found[g], wanted[g]) for wanted in references for g in found.keys() & wanted.keys())
        if not hits:
            return 0.0, 0.0, 0.0
        recall = 100 * hits / sum(wanted.total() for wanted in references)
        precision = 100 * hits / (found.total() * len(references))
        return recall, precision, 2 * recall * precision / (recall + precision)


def _grams(stems: list[str], metric: str) -> Counter[Gram]:
    if metric == "1":
        return Counter(stems)
    if metric == "2":
        return Counter(pairwise(stems))
    pairs = (zip(stems, stems[gap:], strict=False) for gap in range(1, SKIP + 2))
    return Counter(chain(stems[:-1], *pairs))  # the official program leaves out the last word


def paired_interval(differences: ArrayLike) -> Interval:
    """The mean of per-cluster differences between two systems, with its seeded bootstrap interval."""
    values = np.asarray(differences, float)
    random = np.random.default_rng(0)
    rows = max(1, 1_000_000 // len(values))  # resampling in blocks keeps memory flat
    blocks = (min(rows, RESAMPLES - start) for start in range(0, RESAMPLES, rows))
    means = np.concatenate([random.choice(values, (size, len(values))).mean(axis=1) for size in blocks])
    low, high = np.percentile(means, [2.5, 97.5])
    return Interval(float(values.mean()), float(low), float(high))
