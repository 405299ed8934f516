"""Training `rasr`: the ROUGE-2 that one sentence gains after another, regressed by scikit-learn."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.neural_network import MLPRegressor
from threadpoolctl import threadpool_limits

from conceptsum.arrays import Floats, Ints
from conceptsum.corpus import Cluster
from conceptsum.knowledge import Knowledge
from conceptsum.methods.features import standardized
from conceptsum.methods.rasr import OVERLAPS, Overlaps
from conceptsum.modelfile import Model
from conceptsum.progress import Progress, silent
from conceptsum.training.sentences import Example, Labelled, feature_scales, gather_examples

NETWORKS, HIDDEN, ROUNDS, ROUND_PAIRS = 3, 24, 8, 40_000
GIVEN, FOLLOWERS = 6, 10
PENALTY = 2.0  # against 0.1, about 0.2 more ROUGE-2 on tac2009, tac2010 and duc2006


@dataclass(frozen=True)
class Pairs:
    """Sampled sentences, each with its overlap with another sentence or none, and its gain after it."""

    places: Ints
    overlaps: Floats
    gains: Floats


def train(
    corpora: Sequence[Sequence[Cluster]], knowledge: Knowledge, seed: int = 0, progress: Progress = silent
) -> Model:
    with threadpool_limits(1):  # sums in a fixed order, whatever the number of cores
        return fit(gather_examples(corpora, knowledge, pairs_of, seed, progress), seed, progress)


def pairs_of(labelled: Labelled, random: np.random.Generator) -> Pairs:
    """Each sentence alone, then those most like a few good sentences, where redundancy shows."""
    sample, alone, overlaps = labelled.sample, labelled.rates(), Overlaps.of(labelled.material)
    found = [(np.arange(len(sample)), np.zeros((len(sample), OVERLAPS), np.float32), alone[sample])]
    for given in np.argsort(-alone * random.random(len(alone)), kind="stable")[
        : min(GIVEN, len(sample) // 4 + 1)
    ]:
        overlap = overlaps.given(given)[sample]
        places = np.argsort(-overlap.sum(axis=1) * random.random(len(sample)), kind="stable")[:FOLLOWERS]
        found.append((places, overlap[places], labelled.rates(given)[sample[places]]))
    return Pairs(*map(np.concatenate, zip(*found, strict=True)))


def fit(examples: list[Example[Pairs]], seed: int = 0, progress: Progress = silent) -> Model:
    """Train a few networks, and join them into one that gives their mean."""
    model, random = feature_scales(examples), np.random.default_rng(seed)
    table = np.concatenate(
        [
            np.hstack([standardized(one.table(model), model)[one.rest.places], one.rest.overlaps])
            for one in examples
        ]
    )
    gains = np.concatenate([one.rest.gains for one in examples]).astype(np.float32)
    corpus = np.concatenate([np.full(len(one.rest.gains), one.corpus) for one in examples])
    chances = 1 / np.bincount(corpus)[corpus]  # each corpus weighs the same
    networks = [
        MLPRegressor(
            hidden_layer_sizes=[HIDDEN], alpha=PENALTY, learning_rate_init=0.002, random_state=int(state)
        )
        for state in random.integers(1 << 31, size=NETWORKS)
    ]
    for done, network in enumerate(networks * ROUNDS):
        progress("training", done, NETWORKS * ROUNDS)
        rows = random.choice(len(gains), ROUND_PAIRS, p=chances / chances.sum())
        network.partial_fit(table[rows], gains[rows])
    first = np.hstack([network.coefs_[0] for network in networks])
    return model | {
        "importance weights": first[:-OVERLAPS],
        "overlap weights": first[-OVERLAPS:],
        "hidden biases": np.concatenate([network.intercepts_[0] for network in networks]),
        "output weights": np.concatenate([network.coefs_[1][:, 0] for network in networks]) / NETWORKS,
        "output bias": np.array(np.mean([network.intercepts_[1][0] for network in networks])),
    }
