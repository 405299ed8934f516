"""First paragraphs: people wrote them to summarize a concept, so what resembles them is likely to matter."""

import numpy as np

from conceptsum.analysis import Analysis
from conceptsum.arrays import relative, sums
from conceptsum.signals.base import Evidence


def evidence(analysis: Analysis) -> Evidence:
    paragraphs = analysis.links.paragraphs
    weighted = paragraphs.weight * analysis.network.weight[paragraphs.concept]
    profile = sums(paragraphs.stem, weighted, len(analysis.idf))
    return Evidence(
        sentences={"cosine": relative(analysis.closeness(np.sqrt(profile)))},
        stems={"weight": np.sqrt(relative(profile))},
    )
