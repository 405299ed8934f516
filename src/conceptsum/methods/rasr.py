"""Redundancy-aware sentence regression (Ren, Wei, Chen, Ma and Zhou, COLING 2016).

One network predicts the ROUGE-2 that a sentence gains when it follows another. Its gain given a summary is
the smallest of those, so no threshold on similarity is needed.
"""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from conceptsum.arrays import Floats, Ints
from conceptsum.incidence import Incidence
from conceptsum.methods.base import Choice, Method, Settings
from conceptsum.methods.features import SHAPES, sentence_bigrams, surface_table
from conceptsum.methods.greedy import select
from conceptsum.methods.material import Material, published
from conceptsum.methods.shapes import Shapes, check_shapes
from conceptsum.modelfile import Model, shipped_model

OVERLAPS = 4


@dataclass(frozen=True)
class Overlaps:
    """Measures of how much of each sentence another one says: its terms and bigrams, plain and weighted."""

    measures: list[tuple[Incidence, Floats, Floats]]

    @classmethod
    def of(cls, material: Material) -> "Overlaps":
        analysis, bigrams = material.analysis, sentence_bigrams(material)
        weighted: list[tuple[Incidence, Floats]] = [
            (material.terms, analysis.idf),
            (material.terms, analysis.counts),
            (bigrams, np.ones(bigrams.items)),
            (bigrams, bigrams.item_sums(np.ones(bigrams.rows))),
        ]
        return cls([(held, weights, held.row_sums(weights) + 1e-9) for held, weights in weighted])

    def given(self, row: int) -> Floats:
        """A row of `OVERLAPS` values for each sentence."""
        columns = []
        for held, weights, totals in self.measures:
            items: Ints = held.take(np.array([row]))[1]
            said = np.zeros(held.items, bool)
            said[items] = True
            shared = np.flatnonzero(said[held.item])
            columns.append(np.bincount(held.row[shared], weights[held.item[shared]], held.rows) / totals)
        return np.column_stack(columns).astype(np.float32) * 4


@dataclass(frozen=True)
class Regression:
    """`hidden` is what the surface features give the hidden layer. The network's output is a rate a word."""

    model: Model
    overlaps: Overlaps
    hidden: Floats
    sizes: Floats
    importance: Floats
    least: Floats

    @classmethod
    def of(cls, material: Material, model: Model) -> "Regression":
        hidden = surface_table(material, model) @ model["importance weights"] + model["hidden biases"]
        sizes = material.analysis.collection.sentences.length[material.rows] / 25 * material.demand
        importance = _output(model, hidden) * sizes
        return cls(model, Overlaps.of(material), hidden, sizes, importance, importance)

    def parts(self) -> dict[str, Floats]:
        return {"importance": self.importance, "redundancy": self.least - self.importance}

    def plus(self, row: int) -> "Regression":
        hidden = self.hidden + self.overlaps.given(row) @ self.model["overlap weights"]
        return replace(self, least=np.minimum(self.least, _output(self.model, hidden) * self.sizes))


def _output(model: Model, hidden: Floats) -> Floats:
    return np.maximum(hidden, 0) @ model["output weights"] + model["output bias"]


def prepare(settings: Settings) -> Method:
    shapes: Shapes = {
        "importance weights": ("f", "features", "hidden"),
        "overlap weights": ("f", OVERLAPS, "hidden"),
        "hidden biases": ("f", "hidden"),
        "output weights": ("f", "hidden"),
        "output bias": ("f",),
    }
    model = check_shapes(shipped_model("rasr") if settings.model is None else settings.model, SHAPES | shapes)
    return published(partial(choose, model=model), settings)


def choose(material: Material, model: Model) -> Choice:
    return select(Regression.of(material, model), material, exponent=1)
