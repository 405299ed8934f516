"""Training examples for the methods that regress a sentence's ROUGE-2."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np

from conceptsum.analysis import Analysis
from conceptsum.arrays import Floats, Ints
from conceptsum.budget import Budget
from conceptsum.corpus import Cluster
from conceptsum.errors import InputError
from conceptsum.incidence import Incidence
from conceptsum.knowledge import Knowledge
from conceptsum.methods.base import Job
from conceptsum.methods.features import sentence_bigrams, sentence_features
from conceptsum.methods.material import Material, prose, screen
from conceptsum.modelfile import Model
from conceptsum.noise.filter import feature_table
from conceptsum.progress import Progress
from conceptsum.training.default_examples import label_units, reference_words, view

T = TypeVar("T")

# Of a larger corpus a random part is read. A smaller one is shown again, less some documents each time.
MOST_CLUSTERS, MOST_WORDS, FEWEST_VIEWS, MOST_REPEATS = 1000, 2_000_000, 100, 10
SENTENCES = 120


@dataclass(frozen=True)
class Labelled:
    """A cluster, and a `sample` of its material's rows.

    `worth` has a value for each bigram. It is scaled so that a typical sentence's rate is one in any cluster.
    """

    material: Material
    sample: Ints
    bigrams: Incidence
    worth: Floats

    def rates(self, given: int | None = None) -> Floats:
        """The ROUGE-2 that each sentence adds for each of its words, alone or after another sentence."""
        worth = self.worth.copy()
        if given is not None:
            worth[self.bigrams.take(np.array([given]))[1]] = 0
        return self.bigrams.row_sums(worth) / self.material.budget.costs


@dataclass(frozen=True)
class Example(Generic[T]):
    """The surface features of a cluster's sampled sentences, and what else a method learns from."""

    corpus: int
    features: dict[str, Floats]
    rest: T

    def table(self, model: Model) -> Floats:
        size = len(self.features["bigrams/content"])
        return feature_table(self.features.items(), model["features"].tolist(), size).T


def gather_examples(
    corpora: Sequence[Sequence[Cluster]],
    knowledge: Knowledge,
    keep: Callable[[Labelled, np.random.Generator], T],
    seed: int,
    progress: Progress,
) -> list[Example[T]]:
    """Label each corpus's clusters. `keep` takes from each what the method needs."""
    random = np.random.default_rng(seed)
    shown = [(number, *pick) for number, corpus in enumerate(corpora) for pick in _picks(corpus, random)]
    examples = []
    for done, (number, cluster, again) in enumerate(shown):
        progress("labelling sentences", done, len(shown))
        analysis = view(cluster, knowledge, random, again)
        if analysis is None or (labelled := _label(analysis, cluster, random)) is None:
            continue
        rows = labelled.material.rows[labelled.sample]
        found = sentence_features(analysis, reference_words(cluster))
        features = {name: np.asarray(values)[rows].astype(np.float32) for name, values in found}
        examples.append(Example(number, features, keep(labelled, random)))
    if not examples:
        raise InputError(
            "no reference shares two words in a row with its documents, so nothing can be learned"
        )
    return examples


def feature_scales(examples: Sequence[Example[T]]) -> Model:
    """The names of the features, and the mean and the deviation of each."""
    model: Model = {"features": np.array(sorted({name for example in examples for name in example.features}))}
    table = np.concatenate([example.table(model) for example in examples])
    # A feature that never varied has untrained weights, so it must not move the prediction either.
    deviations = np.where(np.ptp(table, axis=0) > 0, np.maximum(table.std(axis=0), 0.01), 1e9)
    return model | {"means": table.mean(axis=0), "deviations": deviations.astype(np.float32)}


def _picks(corpus: Sequence[Cluster], random: np.random.Generator) -> Iterator[tuple[Cluster, bool]]:
    repeats, words = int(np.clip(FEWEST_VIEWS // len(corpus), 1, MOST_REPEATS)), 0
    for index in random.permutation(len(corpus))[:MOST_CLUSTERS]:
        yield from ((corpus[index], again > 0) for again in range(repeats))
        words += sum(text.count(" ") for text in corpus[index].texts)
        if words > MOST_WORDS:
            return


def _label(analysis: Analysis, cluster: Cluster, random: np.random.Generator) -> Labelled | None:
    lengths = analysis.collection.sentences.length
    budget = Budget(lengths, int(lengths.sum()), False, reference_words(cluster))
    material = screen(Job(analysis, budget), prose(analysis))
    bigrams, held = sentence_bigrams(material), label_units(analysis, cluster.references)
    typical = np.sqrt(np.mean(np.square(bigrams.row_sums(held) / material.budget.costs)))
    sample = np.sort(random.permutation(len(material.rows))[:SENTENCES])
    return Labelled(material, sample, bigrams, held / typical) if typical else None
