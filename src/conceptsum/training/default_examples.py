"""Training examples for the default model: a cluster's units, labelled by its reference summaries."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from conceptsum.analysis import Analysis
from conceptsum.arrays import Floats, Hashes, Ints, maxima, sums
from conceptsum.corpus import Cluster
from conceptsum.document import Document
from conceptsum.knowledge import Knowledge
from conceptsum.lexicon import get_lexicon
from conceptsum.noise.features import features
from conceptsum.noise.filter import feature_table
from conceptsum.signals.registry import gather_evidence
from conceptsum.text.collection import Collection
from conceptsum.text.language import get_language
from conceptsum.text.tokens import words_of
from conceptsum.text.units import Kind, unit_hashes

# The shares of clusters shown without their titles, as loose sentences like reviews, and with no knowledge
# of words or concepts, as text in another language is.
UNTITLED = 0.6
LOOSE = 0.08
UNKNOWN = 0.06


@dataclass(frozen=True)
class Examples:
    """A sample of one cluster's units, with a column of `table` for each. `weights` undo the sampling."""

    names: list[str]
    table: Floats
    labels: Floats
    weights: Floats
    hashes: Hashes
    kinds: Ints


def label_units(analysis: Analysis, references: list[str]) -> Floats:
    """For each unit, the share of the references that hold it."""
    units, collection = analysis.units, analysis.collection
    places = {stem: place for place, stem in enumerate(collection.vocabulary.stems)}
    size = len(places) + 1
    keys = units.left * size + np.where(units.kind == Kind.WORDS, size - 1, units.right)
    stem = collection.tokens.stem
    labels = np.zeros(len(units))
    for reference in references:
        stems = [places.get(stem, -1) for stem in collection.language.stem(words_of(reference))]
        pairs = [a * size + b for a, b in pairwise(stems) if a >= 0 and b >= 0]
        held = np.isin(keys, [*pairs, *(stem * size + size - 1 for stem in stems)])
        # A concept is held if both ends of any of its mentions are.
        named = maxima(units.unit, held[stem[units.first]] & held[stem[units.last]], len(units))
        labels += np.where(units.kind == Kind.CONCEPTS, named, held)
    return labels / len(references)


def reference_words(cluster: Cluster) -> int:
    return max(round(np.mean([len(reference.split()) for reference in cluster.references])), 1)


def view(cluster: Cluster, knowledge: Knowledge, random: np.random.Generator, again: bool) -> Analysis | None:
    """A cluster as a user might bring it. Shown `again`, it may lack some of its documents."""
    language, documents = get_language(knowledge.language), list(cluster.documents)
    if again and len(documents) > 3:
        kept = random.choice(len(documents), random.integers(len(documents) // 2, len(documents) + 1), replace=False)
        documents = [documents[index] for index in np.sort(kept)]
    if random.random() < UNTITLED:
        documents = [replace(document, title=None) for document in documents]
    collection = Collection.of(documents, language)
    if random.random() < LOOSE and len(collection.sentences) >= 20:
        collection = Collection.of([Document(text) for text in collection.sentences.texts], language)
    if not len(collection.sentences):
        return None
    if random.random() < UNKNOWN:
        analysis = Analysis(collection, Knowledge([], language.code), cluster.query)
        analysis.lexicon = get_lexicon("")
        return analysis
    return Analysis(collection, knowledge, cluster.query)


def sample_units(analysis: Analysis, cluster: Cluster, size: int, random: np.random.Generator) -> Examples:
    """About `size` units, favouring those that a summary holds or is likely to."""
    units = analysis.units
    found = list(features(analysis, gather_evidence(analysis), reference_words(cluster)))
    names = [name for name, _ in found]
    labels = label_units(analysis, cluster.references)
    count = sums(units.unit, analysis.votes[units.sentence], len(units))
    interest = (count > 0) * (np.minimum(count, 6) + 6 * (labels > 0))
    chance = np.minimum(interest * size / interest.sum(), 1)
    taken = np.flatnonzero(random.random(len(units)) < chance)
    return Examples(
        names=names,
        table=feature_table(found, names, len(units))[:, taken],
        labels=labels[taken],
        weights=1 / chance[taken],
        hashes=unit_hashes(analysis.collection, units)[taken],
        kinds=units.kind[taken],
    )
