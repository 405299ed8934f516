"""Training the default model: the noise filter's networks, and the weights of the signals."""

from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import Ridge
from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits

from conceptsum.arrays import Floats
from conceptsum.corpus import Cluster
from conceptsum.errors import InputError
from conceptsum.knowledge import Knowledge
from conceptsum.modelfile import Model
from conceptsum.progress import Progress, silent
from conceptsum.training.default_examples import Examples, Sample, collect

# Chosen by ROUGE-2 on the development sets. More hidden units, layers or steps gained nothing.
NETWORKS = 3
HIDDEN = 40
EPOCHS = 6
ROWS_PER_EPOCH = 200_000
LEARNING_RATE = 0.01
PENALTY = 0.1
SIGNAL_PENALTY = 0.02


def train(
    corpora: list[list[Cluster]], knowledge: Knowledge, seed: int = 0, progress: Progress = silent
) -> Model:
    """Learn from reference summaries. Each corpus weighs the same."""
    return fit(collect(corpora, knowledge, seed, progress), seed, progress)


def fit(
    examples: list[Examples], seed: int = 0, progress: Progress = silent, without: Sequence[str] = ()
) -> Model:
    """Fit the model, leaving out the features and signals whose names start as one of `without` does."""
    with threadpool_limits(1):  # so that the result does not depend on the number of cores
        return _fit_filter(
            [example.units for example in examples], seed, progress, tuple(without)
        ) | _fit_signals([example.sentences for example in examples], tuple(without))


def _stack(samples: list[Sample], without: tuple[str, ...]) -> tuple[list[str], Floats, Floats, Floats]:
    """All the samples' feature names, rows, labels and weights. What a sample lacks is zero."""
    names = sorted({name for sample in samples for name in sample.names if not name.startswith(without)})
    places = {name: place for place, name in enumerate(names)}
    table = np.zeros((sum(len(sample.labels) for sample in samples), len(names)), np.float32)
    start = 0
    for sample in samples:
        rows = [row for row, name in enumerate(sample.names) if name in places]
        stop = start + len(sample.labels)
        table[start:stop, [places[sample.names[row]] for row in rows]] = sample.table[rows].T
        start = stop
    labels = np.concatenate([sample.labels for sample in samples])
    return names, table, labels, np.concatenate([sample.weights for sample in samples])


def _fit_filter(samples: list[Sample], seed: int, progress: Progress, without: tuple[str, ...]) -> Model:
    names, table, labels, weights = _stack(samples, without)
    if not labels.any() or labels.all():
        raise InputError(
            "there is nothing to learn: the references must hold some of the documents' words, but not all"
        )
    # A unit that half of the references hold is half an example of each class.
    rows = np.concatenate([np.flatnonzero(labels > 0), np.flatnonzero(labels < 1)])
    classes = np.arange(len(rows)) < np.count_nonzero(labels)
    weights = weights[rows] * np.where(classes, labels[rows], 1 - labels[rows])
    # Rows are drawn more evenly than they weigh, so that no batch hangs on a few heavy ones.
    chances = np.minimum(weights, 3 * np.median(weights))
    chances /= chances.sum()
    weights = (weights / chances / weights.sum()).astype(np.float32)
    centre, spread = table.mean(axis=0), table.std(axis=0) + np.float32(0.1)
    table -= centre
    table /= spread

    random, networks = np.random.default_rng(seed), []
    for number in range(NETWORKS):
        network = MLPClassifier(
            (HIDDEN,), alpha=PENALTY, batch_size=512, learning_rate_init=LEARNING_RATE, shuffle=False,
            random_state=int(random.integers(2**31)),
        )  # fmt: skip
        for epoch in range(EPOCHS):
            progress("training the noise filter", number * EPOCHS + epoch, NETWORKS * EPOCHS)
            drawn = random.choice(len(rows), ROWS_PER_EPOCH, p=chances)
            network.partial_fit(table[rows[drawn]], classes[drawn], weights[drawn], classes=[False, True])
            _set_rate(network, LEARNING_RATE * (1 - (epoch + 1) / EPOCHS) ** 2)
        networks.append(network)

    # Side by side, the networks are one wider network that takes the features unscaled.
    hidden = np.hstack([network.coefs_[0] for network in networks]) / spread[:, None]
    return {
        "features": np.array(names),
        "hidden weights": hidden,
        "hidden biases": np.concatenate([network.intercepts_[0] for network in networks]) - centre @ hidden,
        "output weights": np.concatenate([network.coefs_[1][:, 0] for network in networks]) / NETWORKS,
        "output bias": np.mean([network.intercepts_[1] for network in networks], axis=0),
    }


def _set_rate(network: MLPClassifier, rate: float) -> None:
    """scikit-learn has no schedule for Adam, but starts a new optimizer from its parameters if it has none."""
    network.set_params(learning_rate_init=max(rate, 1e-6))
    vars(network).pop("_optimizer", None)


def _fit_signals(samples: list[Sample], without: tuple[str, ...]) -> Model:
    """Regress how much of the references a sentence holds on its signals.

    Only surface features may count against a sentence, so each is also offered with its sign reversed.
    """
    names, table, labels, weights = _stack(samples, without)
    signed = np.flatnonzero([name.startswith("surface/") for name in names])
    found = np.zeros(len(names))
    if weights.any() and names:
        ridge = Ridge(SIGNAL_PENALTY, fit_intercept=False, positive=True)
        both = ridge.fit(
            np.hstack([table, -table[:, signed]]).astype(float), labels, 4 * weights / weights.sum()
        ).coef_
        found = both[: len(names)]
        found[signed] -= both[len(names) :]
    return {"signals": np.array(names, str), "signal weights": found}
