"""The signals, by the names that their parts of a score have. A new signal is a file and a line here."""

from conceptsum.analysis import Analysis
from conceptsum.signals import background, concepts, embeddings, paragraphs, query, style, surface
from conceptsum.signals.base import Evidence

SIGNALS = {
    "concepts": concepts.evidence,
    "first paragraph": paragraphs.evidence,
    "topics": background.evidence,
    "embeddings": embeddings.evidence,
    "query": query.evidence,
    "style": style.evidence,
    "surface": surface.evidence,
}


def gather_evidence(analysis: Analysis) -> dict[str, Evidence]:
    return {name: signal(analysis) for name, signal in SIGNALS.items()}
