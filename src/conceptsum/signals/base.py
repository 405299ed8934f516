"""What a signal returns, and the measures that several of them share."""

from dataclasses import dataclass, field

import numpy as np

from conceptsum.analysis import Analysis
from conceptsum.arrays import Floats


@dataclass(frozen=True)
class Evidence:
    """Named values for each sentence, stem, token or unit. All of them feed the noise filter.

    The `sentences` values are also weighted into the signal's own part of a sentence's score.
    """

    sentences: dict[str, Floats] = field(default_factory=dict)
    stems: dict[str, Floats] = field(default_factory=dict)
    tokens: dict[str, Floats] = field(default_factory=dict)
    units: dict[str, Floats] = field(default_factory=dict)


def nearby(analysis: Analysis, values: Floats, reach: int) -> Floats:
    """For each sentence, the mean value of the sentences within `reach` of it in its document."""
    document = analysis.collection.sentences.document
    place = np.arange(len(values))
    first = place - np.minimum(analysis.collection.sentences.position, reach)
    stop = np.minimum(place + (reach + 1), document.searchsorted(document, "right"))
    totals = np.concatenate([[0], values.cumsum()])
    return (totals[stop] - totals[first]) / (stop - first)
