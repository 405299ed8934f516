"""The topic model's evidence: how far a sentence or a stem belongs to the collection's main topics."""

from conceptsum.analysis import Analysis
from conceptsum.signals.base import Evidence
from conceptsum.signals.topics import fold_in


def evidence(analysis: Analysis) -> Evidence:
    topics = fold_in(analysis.collection)
    return Evidence(sentences={"central": topics.scores}, stems={"central": topics.terms})
