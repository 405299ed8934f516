"""Concept vectors: a sentence as the concepts that it mentions, weighted by the concept network."""

import numpy as np

from conceptsum.analysis import Analysis
from conceptsum.arrays import Floats, padded, ranges, relative
from conceptsum.incidence import Incidence
from conceptsum.signals.base import Evidence


def evidence(analysis: Analysis) -> Evidence:
    collection, mentions, concepts = analysis.collection, analysis.links.mentions, analysis.links.concepts
    weight = analysis.network.weight
    held = Incidence.of(mentions.sentence, mentions.concept, len(collection.sentences), len(concepts))
    mass = held.row_sums(weight)
    cosine = held.row_sums(weight**2) / (weight @ weight + 1e-12)

    voting = analysis.votes[held.row]
    document = collection.sentences.document[held.row[voting]]
    spread = Incidence.of(document, held.item[voting], len(collection.documents), len(concepts))
    mention, token = ranges(mentions.first, mentions.stop)

    # Tokens outside mentions have the concept -1, whose values are all zero.
    concept = np.full(len(collection.tokens), -1)
    concept[token] = mentions.concept[mention]

    def on_tokens(values: Floats) -> Floats:
        return padded(values, 0)[concept]

    continues = 1.0 * (concept >= 0)
    continues[mentions.first] = 0
    return Evidence(
        sentences={"cosine": np.sqrt(cosine), "density": relative(mass / (collection.sentences.length + 10))},
        tokens={
            "weight": on_tokens(np.sqrt(relative(weight))),
            "documents": on_tokens(spread.item_sums(analysis.voices) / analysis.voice_total),
            "prominence": on_tokens(concepts.prominence),
            "link probability": on_tokens(concepts.link_probability),
            "person": on_tokens(1.0 * concepts.is_person),
            "continues": continues,
        },
    )
