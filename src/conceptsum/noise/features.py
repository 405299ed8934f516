"""The noise filter's features, each named "group/feature" and with one value a unit.

After Gong Shu's dissertation, frequency is joined by features that tell rare units apart, units of similar
frequency, and units that occur together with more frequent ones.
"""

from collections.abc import Iterator
from math import log
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from conceptsum.analysis import Analysis
from conceptsum.arrays import Floats, sums
from conceptsum.noise.tally import Tally
from conceptsum.signals.base import Evidence
from conceptsum.text.units import Kind


class AtEnds(NamedTuple):
    """A value for each stem. It makes the features "name left" and "name right", for the ends of a unit."""

    values: Floats


Feature = tuple[str, NDArray[Any] | float]
Compact = Feature | tuple[str, AtEnds]


def features(analysis: Analysis, evidence: dict[str, Evidence], words: int) -> Iterator[Feature]:
    """Every feature of every unit, for a summary of so many words."""
    for name, found in compact_features(analysis, evidence, words):
        if isinstance(found, AtEnds):
            yield f"{name} left", found.values[analysis.units.left]
            yield f"{name} right", found.values[analysis.units.right]
        else:
            yield name, found


def compact_features(analysis: Analysis, evidence: dict[str, Evidence], words: int) -> Iterator[Compact]:
    """The features, with what depends only on a stem given once for each stem."""
    tally, stems = analysis.tally, len(analysis.idf)
    total = float(analysis.collection.sentences.length @ analysis.votes)
    count = np.maximum(tally.count, 1)
    expected = np.log(count * min(words / total, 1)) / 3
    spread = np.sqrt(analysis.agreement)
    yield from _shape(analysis, words, total)
    for name, values in (("expected", expected), ("count", np.log(count) / 2), ("documents", spread)):
        yield f"frequency/{name}", values
        yield f"frequency/{name}", AtEnds(values[:stems])
    yield from _position(analysis, tally)
    yield from _company(analysis, tally, count, spread)
    for signal, found in evidence.items():
        yield from _from_signal(signal, found, tally)


def _shape(analysis: Analysis, words: int, total: float) -> Iterator[Feature]:
    """What kind of unit this is, and what kind of input. Extremes are held to what training has seen."""
    documents = max(analysis.voice_total, 1)
    for kind in Kind:
        yield f"shape/{kind.name.lower()}", analysis.units.kind == kind.value
    yield "shape/single", float(documents < 1.5)
    yield "shape/documents", log(min(documents, 30)) / 2
    yield "shape/document length", log(min(max(total / documents, 15), 10_000) / 500) / 2
    yield "shape/compression", log(min(max(words / total, 0.003), 1) * 10) / 2
    yield "shape/quoted", np.count_nonzero(analysis.quotes.inside) / len(analysis.quotes.inside) * 3
    yield "shape/query", float(analysis.matches is not None)
    yield "shape/lexicon", float(len(analysis.lexicon.hashes) > 0)


def _position(analysis: Analysis, tally: Tally) -> Iterator[Compact]:
    tokens, first = analysis.collection.tokens, analysis.units.first
    depth = analysis.depth[tokens.sentence] + tokens.position
    documents = max(analysis.voice_total, 1)

    def within(words: int) -> Floats:
        return np.sqrt(np.minimum(tally.total(np.exp(depth / -words)[first]) / documents, 4))

    for name, values in (
        ("opening", within(40)),
        ("earliest", np.log(tally.most((1 / (depth + 10))[first]) * 100 + 0.01) / 2),
    ):
        yield f"position/{name}", values
        yield f"position/{name}", AtEnds(values[: len(analysis.idf)])
    yield "position/upper part", within(200)


def _company(analysis: Analysis, tally: Tally, count: Floats, spread: Floats) -> Iterator[Compact]:
    units, terms, idf = analysis.units, analysis.terms, analysis.idf
    stems = len(idf)

    # Rare units: frequency says nothing, but a word may be far commoner here than elsewhere.
    keyness = np.log1p(analysis.counts * np.exp(np.minimum(idf, 9)) / (analysis.counts.sum() + 100) * 30) / 4
    yield "rare/once", count < 1.5
    yield "rare/keyness", AtEnds(keyness)
    yield "rare/bound left", np.minimum(count / count[units.left], 1)
    yield "rare/bound right", np.minimum(count / count[units.right], 1)

    # Co-occurring units: how frequent the words around it are.
    frequency = np.log(count[:stems]) / log(count[:stems].max() + 1)
    around = (terms.row_sums(frequency) / (analysis.term_totals[1] + 1))[units.sentence]
    company = tally.mean(around)
    yield "co-occurring/mean", company * 2
    yield "co-occurring/most", tally.most(around) * 2
    tokens = analysis.collection.tokens
    content = np.concatenate([[0], spread[tokens.stem] * ~tokens.is_stop, [0]])
    yield "co-occurring/adjacent", tally.mean(content[units.first] + content[2:][units.last])
    echoes = np.where(units.kind == Kind.BIGRAMS.value, np.log(count), 0)
    echo = sums(units.sentence, echoes[units.unit], terms.rows) / analysis.collection.sentences.length
    yield "co-occurring/echoed", tally.mean_at(echo, units.sentence)

    # Units of similar frequency: how many there are, and how this one's company compares with theirs.
    band = units.kind * 64 + (2 * np.log2(count)).astype(np.int64)
    peers = np.bincount(band, minlength=192)
    above = peers.reshape(3, 64)[:, ::-1].cumsum(axis=1)[:, ::-1].ravel()
    peers = np.maximum(peers, 1)
    yield "similar/peers", (np.log(peers) / 5)[band]
    yield "similar/rank", (np.log(np.maximum(above, 1)) / 5)[band]
    yield "similar/company", (company - (sums(band, company, 192) / peers)[band]) * 4


def _from_signal(signal: str, evidence: Evidence, tally: Tally) -> Iterator[Compact]:
    units = tally.units
    for name, values in evidence.sentences.items():
        yield f"{signal}/sentence {name}", tally.mean_at(values, units.sentence)
    for name, values in evidence.stems.items():
        yield f"{signal}/stem {name}", AtEnds(values)
    for name, values in evidence.tokens.items():
        yield f"{signal}/token {name} left", tally.mean_at(values, units.first)
        yield f"{signal}/token {name} right", tally.mean_at(values, units.last)
    for name, values in evidence.units.items():
        yield f"{signal}/unit {name}", values
