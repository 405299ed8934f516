"""The cosine of the summary's and the documents' embeddings (Kobayashi, Noguchi and Yatsuka, EMNLP 2015).

It is not submodular: a sentence can gain from another that leans the opposite way.
"""

from dataclasses import dataclass, replace

import numpy as np

from conceptsum.arrays import Floats, unit_rows
from conceptsum.methods.base import Choice, Method, Settings
from conceptsum.methods.greedy import select
from conceptsum.methods.material import Material
from conceptsum.methods.wordvectors import sentence_vectors, with_vectors


@dataclass(frozen=True)
class Direction:
    """`summary` is the sum of the chosen sentences' vectors, and `target` has length one."""

    sentences: Floats
    target: Floats
    summary: Floats

    def parts(self) -> dict[str, Floats]:
        """What a sentence adds along the target, and what the summary loses by growing longer."""
        grown = np.linalg.norm(self.sentences + self.summary, axis=1) + 1e-9
        along = self.summary @ self.target
        return {
            "alignment": self.sentences @ self.target / grown,
            "dilution": along / grown - along / (np.linalg.norm(self.summary) + 1e-9),
        }

    def plus(self, row: int) -> "Direction":
        return replace(self, summary=self.summary + self.sentences[row])


def prepare(settings: Settings) -> Method:
    return with_vectors(choose, settings)


def choose(material: Material, vectors: Floats) -> Choice:
    sentences = sentence_vectors(material, vectors).astype(float)
    target = unit_rows(material.focus[None] @ sentences)[0]
    return select(Direction(sentences, target, np.zeros_like(target)), material)
