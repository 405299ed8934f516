"""Running the noise filter: a few small networks, averaged, in NumPy."""

from collections.abc import Iterable

import numpy as np

from conceptsum.analysis import Analysis
from conceptsum.arrays import Floats
from conceptsum.modelfile import Model, shipped_model
from conceptsum.noise.features import Feature, features
from conceptsum.signals.base import Evidence
from conceptsum.signals.registry import gather_evidence

_BLOCK = 2048
SHAPES = 2


def shape_of(analysis: Analysis) -> int:
    """Which of a model's filters applies: 0 for a single document, 1 for several."""
    return int(analysis.voices.sum() >= 1.5)


def feature_table(found: Iterable[Feature], names: list[str], size: int) -> Floats:
    """A row for each name and a column for each unit. A feature that the input lacks is zero."""
    places = {name: place for place, name in enumerate(names)}
    table = np.zeros((len(names), size), np.float32)
    for name, values in found:
        if name in places:
            table[places[name]] = values
    return table


def predict(model: Model, shape: int, table: Floats) -> Floats:
    """The networks' probability for each column of a feature table."""
    logits = np.empty(table.shape[1])
    for start in range(0, len(logits), _BLOCK):
        hidden = table[:, start : start + _BLOCK].T @ model["hidden weights"][shape]
        hidden += model["hidden biases"][shape]
        logits[start : start + _BLOCK] = np.maximum(hidden, 0, out=hidden) @ model["output weights"][shape]
    return 1 / (1 + np.exp(-np.maximum(logits + model["output bias"][shape], -30)))


def probabilities(
    analysis: Analysis, words: int, model: Model | None = None, evidence: dict[str, Evidence] | None = None
) -> Floats:
    """For each of `analysis.units`, the chance that a person's summary of so many words would hold it."""
    model = model or shipped_model("default")
    found = features(analysis, evidence or gather_evidence(analysis), words)
    table = feature_table(found, model["features"].tolist(), len(analysis.units))
    return predict(model, shape_of(analysis), table)
