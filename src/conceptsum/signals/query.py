"""The query's evidence: which sentences match it, stand near a match, or share the matches' words."""

import numpy as np

from conceptsum.analysis import Analysis
from conceptsum.arrays import relative
from conceptsum.signals.base import Evidence, nearby


def evidence(analysis: Analysis) -> Evidence:
    matches = analysis.matches
    if matches is None:
        return Evidence()
    match = relative(matches.strength.sum(axis=0))
    passage = relative(nearby(analysis, match**2, 3))
    near = analysis.terms.item_sums(analysis.votes * (match**2 + 0.5 * passage))
    return Evidence(
        sentences={
            "match": match,
            "passage": passage,
            "section": relative(nearby(analysis, match**2, 15)),
            "like matches": relative(analysis.closeness(np.sqrt(near) * analysis.idf)),
        },
        stems={
            "asked": 1.0 * matches.stems,
            "near": np.sqrt(relative(near)),
            "only near": near / (analysis.counts + 1),
        },
    )
