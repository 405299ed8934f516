"""The cosine of the summary's and the documents' embeddings (Kobayashi, Noguchi and Yatsuka 2015).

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
    """`summary` is the sum of the chosen sentences' vectors."""

    sentences: Floats
    squares: Floats
    along: Floats  # how far each sentence reaches along the documents' direction
    summary: Floats
    reached: float

    @classmethod
    def of(cls, sentences: Floats, document: Floats) -> "Direction":
        along = sentences @ unit_rows(document[None])[0]
        return cls(sentences, np.square(sentences).sum(axis=1), along, np.zeros_like(document), 0)

    def parts(self) -> dict[str, Floats]:
        """What a sentence adds along that direction, and what the summary loses by growing longer."""
        square = self.summary @ self.summary
        grown = np.sqrt(np.maximum(square + 2 * (self.sentences @ self.summary) + self.squares, 0)) + 1e-9
        return {
            "alignment": self.along / grown,
            "dilution": self.reached / grown - self.reached / (np.sqrt(square) + 1e-9),
        }

    def plus(self, row: int) -> "Direction":
        return replace(
            self, summary=self.summary + self.sentences[row], reached=self.reached + self.along[row]
        )


def prepare(settings: Settings) -> Method:
    return with_vectors(choose, settings)


def choose(material: Material, vectors: Floats) -> Choice:
    sentences = sentence_vectors(material, vectors).astype(float)
    return select(Direction.of(sentences, material.focus @ sentences), material)
