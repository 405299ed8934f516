"""Wikipedia concepts, their first paragraphs and the common features.

After Gong Shu's dissertation on text representation for multi-document summarization.
"""

import numpy as np

from conceptsum.arrays import Floats, relative, sums
from conceptsum.incidence import Incidence
from conceptsum.methods.base import Choice, Method, Settings
from conceptsum.methods.greedy import Ranking, select
from conceptsum.methods.material import Material, published

# Chosen by ROUGE-2 on tac2009, tac2010 and duc2006.
WEIGHTS = {"concepts": 0.3, "first paragraph": 0.2, "centroid": 1.0, "position": 0.15, "query": 0.3}


def prepare(settings: Settings) -> Method:
    return published(choose, settings)


def choose(material: Material) -> Choice:
    analysis, idf = material.analysis, material.analysis.idf
    paragraphs = analysis.links.paragraphs
    described = sums(
        paragraphs.stem, paragraphs.weight * analysis.network.weight[paragraphs.concept], len(idf)
    )
    features = {
        "concepts": _cosines(
            _mentioned(material), np.ones(len(analysis.network.weight)), analysis.network.weight
        ),
        "first paragraph": _cosines(material.terms, np.sqrt(idf), described),
        "centroid": _cosines(material.terms, np.sqrt(idf), material.frequency),
        "position": material.earliness,
    }
    if analysis.matches is not None:
        features["query"] = material.relevance
    scores = {name: WEIGHTS[name] * relative(values) for name, values in features.items()}
    return select(Ranking.of(scores, material.terms, material.analysis.idf), material)


def _mentioned(material: Material) -> Incidence:
    """The concepts of each sentence."""
    links = material.analysis.links
    before = np.concatenate([[0], np.cumsum(material.words)])
    kept = before[links.mentions.stop] > before[links.mentions.first]
    row = np.searchsorted(material.rows, links.mentions.sentence[kept])
    return Incidence.of(row, links.mentions.concept[kept], len(material.rows), len(links.concepts))


def _cosines(held: Incidence, scale: Floats, profile: Floats) -> Floats:
    """Each row's cosine with a profile, but for the profile's length. `scale` weights both."""
    return held.row_sums(scale**2 * profile) / (np.sqrt(held.row_sums(scale**2)) + 1e-9)
