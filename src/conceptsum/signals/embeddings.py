"""Word vectors: how near a word or a sentence is, in meaning, to the collection as a whole."""

import numpy as np

from conceptsum.analysis import Analysis
from conceptsum.arrays import rectify, relative, unit_rows
from conceptsum.signals.base import Evidence
from conceptsum.signals.topics import sentence_sums

# Paraphrases are looked for among this many of the collection's key words.
KEY_WORDS = 150


def evidence(analysis: Analysis) -> Evidence:
    vectors = analysis.vectors
    weight = np.minimum(analysis.idf, 6).astype(np.float32)
    mass = (analysis.counts * weight).astype(np.float32)
    centre = unit_rows((mass @ vectors)[None])[0]
    sentences = unit_rows(sentence_sums(analysis.collection, vectors * weight[:, None]))

    key = (-mass).argsort(kind="stable")[:KEY_WORDS]
    likeness = vectors @ vectors.take(key, axis=0).T
    likeness[key, np.arange(len(key))] = 0
    likeness -= 0.45
    paraphrases = rectify(likeness) @ analysis.counts[key].astype(np.float32)
    return Evidence(
        sentences={"central": sentences @ centre},
        stems={"central": vectors @ centre, "paraphrased": np.sqrt(relative(paraphrases))},
    )
