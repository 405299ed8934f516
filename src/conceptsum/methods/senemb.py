"""Sums of cosines between sentence embeddings (Kågebäck and others 2014).

Each sentence of the documents pays for the summary's similarity to it, until it is satisfied.
"""

from dataclasses import dataclass, replace

import numpy as np

from conceptsum.arrays import Floats, unit_rows
from conceptsum.methods.base import Choice, Method, Settings
from conceptsum.methods.greedy import select
from conceptsum.methods.material import Material
from conceptsum.methods.wordvectors import sentence_vectors, with_vectors

# In a longer input, so many evenly spaced sentences stand for all.
MOST_JUDGES = 500
# A judge is satisfied by this many times the similarity that a random summary would have to it.
SATISFIED = 1.5


@dataclass(frozen=True)
class Coverage:
    """`similarity` has a row for each judge and a column for each sentence; `wanted` is each judge's rest."""

    similarity: Floats
    wanted: Floats
    total: Floats
    excess: Floats

    @classmethod
    def of(cls, similarity: Floats, wanted: Floats) -> "Coverage":
        return cls(similarity, wanted, similarity.sum(axis=0, dtype=float), _excess(similarity, wanted))

    def parts(self) -> dict[str, Floats]:
        return {"similarity": self.total, "saturation": 0 - self.excess}

    def plus(self, row: int) -> "Coverage":
        wanted = np.maximum(self.wanted - self.similarity[:, row], 0)
        moved = np.flatnonzero((wanted < self.wanted) & (wanted < 1))  # no similarity is above one
        rows = self.similarity[moved]
        return replace(
            self,
            wanted=wanted,
            excess=self.excess + _excess(rows, wanted[moved]) - _excess(rows, self.wanted[moved]),
        )


def _excess(similarity: Floats, wanted: Floats) -> Floats:
    return np.maximum(similarity - wanted[:, None], 0).sum(axis=0, dtype=float)


def prepare(settings: Settings) -> Method:
    return with_vectors(choose, settings)


def choose(material: Material, vectors: Floats) -> Choice:
    sentences, budget = unit_rows(sentence_vectors(material, vectors)), material.budget
    judges = np.linspace(0, len(sentences) - 1, min(len(sentences), MOST_JUDGES)).astype(np.int64)
    similarity = np.maximum(sentences[judges] @ sentences.T, 0) * material.focus[judges, None].astype(
        np.float32
    )
    wanted = SATISFIED * similarity.sum(axis=1) * float(budget.limit / budget.costs.sum())
    return select(Coverage.of(similarity, wanted), material)
