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


def relative(values: Floats) -> Floats:
    """Values as shares of the largest."""
    return values / (values.max(initial=0) + 1e-9)


def closeness(analysis: Analysis, profile: Floats) -> Floats:
    """The cosine of each sentence's idf-weighted terms with a vector over the stems."""
    terms, idf = analysis.terms, analysis.idf
    return terms.row_sums(idf * profile) / (np.sqrt(terms.row_sums(idf**2) * (profile @ profile)) + 1e-9)


def nearby(analysis: Analysis, values: Floats, reach: int) -> Floats:
    """For each sentence, the mean value of the sentences within `reach` of it in its document."""
    document = analysis.collection.sentences.document
    place = np.arange(len(values))
    first = np.maximum(place - reach, np.searchsorted(document, document))
    stop = np.minimum(place + reach + 1, np.searchsorted(document, document, "right"))
    totals = np.concatenate([[0], np.cumsum(values)])
    return (totals[stop] - totals[first]) / (stop - first)
