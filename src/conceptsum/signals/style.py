"""Style: whether a wording is more at home in summaries, such as Wikipedia's first paragraphs, than in news.

`python -m conceptsum.training.phrases` builds the table.
"""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conceptsum.analysis import Analysis
from conceptsum.arrays import Directory, Hashes, sums
from conceptsum.files import DATA
from conceptsum.signals.base import Evidence
from conceptsum.text.units import unit_hashes

TABLE = DATA / "phrases.npz"
# A count is stored as this many times its logarithm.
STEPS = 16


def phrase_keys(hashes: Hashes) -> NDArray[np.uint32]:
    return (hashes >> np.uint64(32) ^ hashes).astype(np.uint32)


@cache
def _table() -> tuple[Directory, NDArray[Any]]:
    """Sorted keys, and their counts in first paragraphs, news summaries and news. A last row is zeros."""
    with np.load(TABLE) as archive:
        return Directory(archive["keys"]), archive["counts"]


def evidence(analysis: Analysis) -> Evidence:
    if not len(analysis.lexicon.hashes):
        return Evidence()
    units, sentences = analysis.units, analysis.collection.sentences
    keys, counts = _table()
    found = counts.take(keys.find(phrase_keys(unit_hashes(analysis.collection, units))), axis=0)
    paragraphs, summaries, news = found.T.astype(np.float32, order="C") / (2 * STEPS)
    styles = {"first paragraphs": paragraphs - news, "news summaries": summaries - news}
    return Evidence(
        sentences={
            name: 1.5 * sums(units.sentence, values[units.unit], len(sentences)) / sentences.length
            for name, values in styles.items()
        },
        stems={name: values[: len(analysis.idf)] for name, values in styles.items()},
        units=styles | {"news": news / 2},
    )
