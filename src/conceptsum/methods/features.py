"""The surface features of each sentence, which `rasr`, `csrsum` and `qsrsum` learn from.

They are the default method's surface and query signals, and the noise filter's features of frequency and
position averaged over the sentence's bigrams. The filter's own verdict is not among them.
"""

from collections.abc import Iterator

import numpy as np

from conceptsum.analysis import Analysis
from conceptsum.arrays import Floats, sums
from conceptsum.incidence import Incidence
from conceptsum.methods.material import Material
from conceptsum.methods.shapes import Shapes
from conceptsum.modelfile import Model
from conceptsum.noise.features import Feature, features
from conceptsum.noise.filter import feature_table
from conceptsum.signals import query, surface
from conceptsum.text.units import Kind

# A mean hides a few frequent bigrams among rare ones, so these features are also averaged as squares.
_SKEWED = ("frequency/documents", "frequency/count", "position/opening", "position/upper part")
SHAPES: Shapes = {"features": ("U", "features"), "means": ("f", "features"), "deviations": ("f", "features")}


def sentence_features(analysis: Analysis, words: int) -> Iterator[Feature]:
    """Every feature of every sentence, for a summary of so many words."""
    for signal, evidence in (("surface", surface.evidence(analysis)), ("query", query.evidence(analysis))):
        for name, values in evidence.sentences.items():
            yield f"{signal}/{name}", values
    units, is_stop = analysis.units, analysis.collection.tokens.is_stop
    pairs = np.flatnonzero(units.kind[units.unit] == Kind.BIGRAMS)
    sentence, unit, count = units.sentence[pairs], units.unit[pairs], len(analysis.wordings)
    share = 1 / np.bincount(sentence, minlength=count)[sentence]
    content = 1.0 * ~is_stop[units.first[pairs]] * ~is_stop[units.last[pairs]]
    yield "bigrams/content", sums(sentence, share * content, count)
    for name, found in features(analysis, {}, words):
        if isinstance(found, np.ndarray) and name.startswith(("frequency/", "position/", "rare/")):
            yield name, sums(sentence, share * found[unit], count)
            if name in _SKEWED:
                yield f"{name} squared", sums(sentence, share * found[unit] ** 2, count)
                yield f"{name} of content", sums(sentence, share * content * found[unit] ** 2, count)


def sentence_bigrams(material: Material) -> Incidence:
    """The bigrams of each sentence in play, numbered as the analysis numbers its units."""
    units, rows = material.analysis.units, material.rows
    pairs = (units.kind[units.unit] == Kind.BIGRAMS) & np.isin(units.sentence, rows)
    return Incidence.of(
        np.searchsorted(rows, units.sentence[pairs]), units.unit[pairs], len(rows), len(units)
    )


def surface_table(material: Material, model: Model) -> Floats:
    """A row for each sentence in play, with the features that a model names, scaled as in its training."""
    found = sentence_features(material.analysis, material.budget.words)
    table = feature_table(found, model["features"].tolist(), len(material.analysis.wordings))
    return standardized(table.T[material.rows], model)


def standardized(table: Floats, model: Model) -> Floats:
    """Values far outside what training saw are held at its edge."""
    return np.clip((table - model["means"]) / model["deviations"], -6, 6)
