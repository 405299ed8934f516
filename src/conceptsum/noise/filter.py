"""Running the noise filter: a few small networks, averaged, in NumPy."""

from collections.abc import Iterable
from itertools import count

import numpy as np

from conceptsum.analysis import Analysis
from conceptsum.arrays import Floats, rectify
from conceptsum.modelfile import Model, shipped_model
from conceptsum.noise.features import AtEnds, Compact, Feature, compact_features
from conceptsum.signals.base import Evidence
from conceptsum.signals.registry import gather_evidence
from conceptsum.text.units import Units

_BLOCK = 512
SHAPES = 2


def shape_of(analysis: Analysis) -> int:
    """Which of a model's filters applies: 0 for a single document, 1 for several."""
    return int(analysis.voice_total >= 1.5)


def feature_table(found: Iterable[Feature], names: list[str], size: int) -> Floats:
    """A row for each name and a column for each unit. A feature that the input lacks is zero."""
    places = {name: place for place, name in enumerate(names)}
    table = np.zeros((len(names), size), np.float32)
    for name, values in found:
        if name in places:
            table[places[name]] = values
    return table


def predict(model: Model, shape: int, found: Iterable[Compact], units: Units) -> Floats:
    """The networks' probability for each unit. A feature that the input lacks counts as zero.

    The first layer is linear, so a constant is weighed only once, and a stem's value once for each stem.
    """
    weights = model["hidden weights"][shape]
    places = dict(zip(model["features"].tolist(), count()))
    constants = np.zeros(len(places), np.float32)
    # Filled from the top; `rows` and `stem_rows` say which weights each filled row takes.
    table, rows = np.empty((len(places), len(units)), np.float32), list[int]()
    stem_table, stem_rows = np.empty((len(places), units.stems), np.float32), list[tuple[int, int]]()
    for name, values in found:
        if isinstance(values, AtEnds):
            ends = places.get(f"{name} left", -1), places.get(f"{name} right", -1)
            if -1 not in ends:
                stem_table[len(stem_rows)] = values.values
                stem_rows.append(ends)
        elif name in places and isinstance(values, float):
            constants[places[name]] = values
        elif name in places:
            table[len(rows)] = values
            rows.append(places[name])

    left, right = stem_table[: len(stem_rows)].T @ weights[np.array(stem_rows, int).reshape(-1, 2).T]
    left += constants @ weights + model["hidden biases"][shape]
    table, weights = table[: len(rows)], weights.take(rows, axis=0)
    logits = np.empty(len(units))
    for start in range(0, len(units), _BLOCK):
        block = slice(start, start + _BLOCK)
        hidden = table[:, block].T @ weights
        hidden += left.take(units.left[block], axis=0)
        hidden += right.take(units.right[block], axis=0)
        logits[block] = rectify(hidden) @ model["output weights"][shape]
    return 1 / (1 + np.exp(-np.maximum(logits + model["output bias"][shape], -30)))


def probabilities(
    analysis: Analysis, words: int, model: Model | None = None, evidence: dict[str, Evidence] | None = None
) -> Floats:
    """For each of `analysis.units`, the chance that a person's summary of so many words would hold it."""
    model = model or shipped_model("default")
    found = compact_features(analysis, evidence or gather_evidence(analysis), words)
    return predict(model, shape_of(analysis), found, analysis.units)
