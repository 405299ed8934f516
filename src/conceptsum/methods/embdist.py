"""Summarization by embedding distributions (Kobayashi, Noguchi and Yatsuka 2015).

A summary is good when every word of the documents has a near neighbour in it. That is submodular.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from conceptsum.arrays import Floats, Ints
from conceptsum.errors import OptionError
from conceptsum.incidence import Incidence
from conceptsum.methods.base import Choice, Method, Settings
from conceptsum.methods.greedy import select
from conceptsum.methods.material import Material
from conceptsum.methods.wordvectors import with_vectors

Scaling = Callable[[Floats], Floats]
SCALINGS: dict[str, Scaling] = {"log": np.log, "linear": np.positive, "exp": np.exp}
# Distances are held between these: a word's to itself, whose logarithm must be finite, and to a stranger.
NEAREST, FARTHEST = 0.02, 2**0.5
# Only the heaviest words are looked after, so that the table of words by sentences stays small.
MOST_WORDS, MOST_CELLS = 2000, 40_000_000
COST_EXPONENT = 0.45  # the best of 0 to 0.9 on tac2009, tac2010 and duc2006


@dataclass(frozen=True)
class Distribution:
    """`nearness` has a row for each word and a column for each sentence; `best` is the summary's."""

    nearness: Floats
    best: Floats
    gains: Floats
    terms: Incidence
    itself: Floats  # each word's nearness to a sentence that holds it
    stems: Ints

    @classmethod
    def of(cls, terms: Incidence, vectors: Floats, weights: Floats, scaling: Scaling) -> "Distribution":
        """A word's nearness is its weight times `scaling(FARTHEST) - scaling(distance)`."""
        count = min(int(np.count_nonzero(weights)), MOST_WORDS, MOST_CELLS // terms.rows)
        words = np.argsort(-weights, kind="stable")[:count]
        cosines = _nearest(terms, vectors, vectors[words])
        distances = np.sqrt(np.clip(2 - 2 * cosines, NEAREST**2, FARTHEST**2, out=cosines), out=cosines)
        bounds = scaling(np.array([FARTHEST, NEAREST], np.float32))
        nearness = np.ascontiguousarray(
            ((bounds[0] - scaling(distances)) * weights[words].astype(np.float32)).T
        )
        itself = weights[words] * (bounds[0] - bounds[1])
        return cls(
            nearness, np.zeros(count, np.float32), nearness.sum(axis=0, dtype=float), terms, itself, words
        )

    def parts(self) -> dict[str, Floats]:
        missing = np.zeros(self.terms.items)
        missing[self.stems] = np.maximum(self.itself - self.best, 0)
        same = self.terms.row_sums(missing)
        return {"same words": same, "near words": np.maximum(self.gains - same, 0)}

    def plus(self, row: int) -> "Distribution":
        best = np.maximum(self.best, self.nearness[:, row])
        nearer = np.flatnonzero(best > self.best)
        before = self.best[nearer, None]
        spent = np.clip(self.nearness[nearer], before, best[nearer, None]) - before
        return replace(self, best=best, gains=self.gains - spent.sum(axis=0, dtype=float))


def _nearest(terms: Incidence, vectors: Floats, targets: Floats) -> Floats:
    """For each sentence and target, the largest cosine of the target with a word of the sentence."""
    cosines = np.zeros((terms.rows, len(targets)), np.float32)
    for start in range(0, len(terms.item), 4096):
        row, item = terms.row[start : start + 4096], terms.item[start : start + 4096]
        stems, place = np.unique(item, return_inverse=True)
        table = vectors[stems] @ targets.T
        sentences, firsts = np.unique(row, return_index=True)
        for sentence, held in zip(sentences, np.split(place, firsts[1:]), strict=True):
            np.maximum(cosines[sentence], table[held].max(axis=0), out=cosines[sentence])
    return cosines


def prepare(settings: Settings) -> Method:
    scaling = settings.scaling or "log"
    if scaling not in SCALINGS:
        raise OptionError(f"there is no scaling {scaling!r}; choose from {', '.join(SCALINGS)}")
    return with_vectors(partial(choose, scaling=SCALINGS[scaling]), settings)


def choose(material: Material, vectors: Floats, scaling: Scaling) -> Choice:
    weights = material.frequency * np.sqrt(material.analysis.idf)
    gains = Distribution.of(material.terms, vectors, weights / (weights.sum() + 1e-9), scaling)
    return select(gains, material, COST_EXPONENT)
