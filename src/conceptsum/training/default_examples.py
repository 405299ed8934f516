"""Training examples for the default model: a cluster's units, labelled by its reference summaries."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from conceptsum.analysis import Analysis
from conceptsum.arrays import Floats, maxima
from conceptsum.corpus import Cluster
from conceptsum.document import Document
from conceptsum.errors import InputError
from conceptsum.incidence import Incidence
from conceptsum.knowledge import Knowledge
from conceptsum.lexicon import get_lexicon
from conceptsum.noise.features import features
from conceptsum.noise.filter import feature_table, shape_of
from conceptsum.progress import Progress
from conceptsum.selection.scoring import KIND_WEIGHTS, good_rate, sentence_signals
from conceptsum.signals.registry import gather_evidence
from conceptsum.text.collection import Collection
from conceptsum.text.language import get_language
from conceptsum.text.tokens import words_of
from conceptsum.text.units import Kind

# The shares of clusters shown without their titles, as loose sentences like reviews, and with no knowledge
# of words or concepts, as text in another language is.
UNTITLED = 0.6
LOOSE = 0.08
UNKNOWN = 0.06
QUERIED = 0.25
# How much is taken from one corpus. These bound the time and the memory that training needs.
FEWEST_VIEWS = 80
MOST_CLUSTERS = 3000
MOST_CHARACTERS = 8_000_000
UNITS_PER_CORPUS = 200_000
MOST_UNITS = 1500


@dataclass(frozen=True)
class Sample:
    """Labelled units or sentences of one cluster, with a row of `table` for each name."""

    names: list[str]
    table: Floats
    labels: Floats
    weights: Floats


@dataclass(frozen=True)
class Examples:
    shape: int
    units: Sample
    sentences: Sample


def collect(
    corpora: list[list[Cluster]], knowledge: Knowledge, seed: int, progress: Progress
) -> list[Examples]:
    """Examples from each corpus, weighted so that corpora count the same, and so do the clusters of one."""
    random = np.random.default_rng(seed)
    plans = [_plan(clusters, random) for clusters in corpora]
    examples: list[Examples] = []
    for plan in plans:
        size = min(UNITS_PER_CORPUS // len(plan), MOST_UNITS)
        for cluster, again in plan:
            progress("analysing", len(examples), sum(map(len, plans)))
            if cluster.query is None and len(cluster.documents) > 1 and random.random() < QUERIED:
                cluster = replace(cluster, query=_made_up_query(cluster, knowledge.language, random))
            if analysis := view(cluster, knowledge, random, again):
                examples.append(_examples(analysis, cluster, size, 1 / len(plan), random))
    if not examples:
        raise InputError("no document of the corpus has any text")
    return examples


def _plan(clusters: list[Cluster], random: np.random.Generator) -> list[tuple[Cluster, bool]]:
    """The clusters to show: a small corpus several times over, a large one only in part."""
    order = random.permutation(len(clusters)).tolist()
    sizes = np.array([sum(map(len, clusters[index].texts)) for index in order])
    count = min(int(np.searchsorted(sizes.cumsum(), MOST_CHARACTERS)) + 1, len(order), MOST_CLUSTERS)
    return [(clusters[order[turn % count]], turn >= count) for turn in range(max(count, FEWEST_VIEWS))]


def _made_up_query(cluster: Cluster, language: str, random: np.random.Generator) -> str:
    """A title, and words from a reference and from the text. No open corpus of clusters has real queries."""

    def some_words(text: str) -> list[str]:
        words = [word for word in words_of(text) if word not in get_language(language).stop_words]
        return [words[index] for index in random.permutation(len(words))[:3]]

    title = cluster.documents[random.integers(len(cluster.documents))].title or ""
    reference = cluster.references[random.integers(len(cluster.references))]
    return title + "\n" + " ".join(some_words(reference) + some_words(" ".join(cluster.texts)))


def label_units(analysis: Analysis, references: list[str]) -> Floats:
    """For each unit, the share of the references that hold it."""
    units, collection = analysis.units, analysis.collection
    places = collection.vocabulary.stem_places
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
        kept = random.choice(
            len(documents), random.integers(len(documents) // 2, len(documents) + 1), replace=False
        )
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


def _examples(
    analysis: Analysis, cluster: Cluster, size: int, weight: float, random: np.random.Generator
) -> Examples:
    """About `size` units, favouring those that a summary holds or is likely to, and the voting sentences."""
    units, words = analysis.units, reference_words(cluster)
    evidence, labels = gather_evidence(analysis), label_units(analysis, cluster.references)
    found = list(features(analysis, evidence, words))
    names = [name for name, _ in found]
    count = analysis.tally.count
    interest = (count >= 1) * (np.minimum(count, 6) + 6 * (labels > 0))
    chance = np.minimum(interest * size / interest.sum(), 1)
    taken = np.flatnonzero(random.random(len(units)) < chance)
    table = feature_table(found, names, len(units))[:, taken]
    weights = weight / chance[taken] / max(labels @ (count >= 1), 10)

    lengths, voting = analysis.collection.sentences.length, analysis.votes
    held = Incidence.of(units.sentence, units.unit, len(lengths), len(units))
    density = (held.row_sums(labels * KIND_WEIGHTS[units.kind]) / lengths)[voting]
    signals = sentence_signals(evidence)
    values = np.array(list(signals.values()), np.float32)[:, voting]
    return Examples(
        shape_of(analysis),
        Sample(names, table, labels[taken], weights),
        Sample(
            list(signals),
            values - values.mean(axis=1, keepdims=True),
            (density - density.mean()) / (good_rate(density, lengths[voting], words) + 0.02),
            np.full(len(density), weight / len(density)),
        ),
    )
