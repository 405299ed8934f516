"""Training the default model: the noise filter's networks, and the weights of the signals."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from sklearn.linear_model import Ridge
from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits

from conceptsum.arrays import Floats
from conceptsum.corpus import Cluster
from conceptsum.errors import InputError
from conceptsum.knowledge import Knowledge
from conceptsum.modelfile import Model
from conceptsum.noise.filter import SHAPES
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
OTHER_SHAPE = 0.1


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
        return _fit_filter(examples, seed, progress, tuple(without)) | _fit_signals(examples, tuple(without))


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


def _fit_filter(examples: list[Examples], seed: int, progress: Progress, without: tuple[str, ...]) -> Model:
    """One filter for a single document and one for several, each of which also sees the other's examples."""
    names, table, labels, weights = _stack([example.units for example in examples], without)
    if not labels.any() or labels.all():
        raise InputError(
            "nothing to learn: the references must hold some of the documents' words, but not all"
        )
    shapes = np.repeat(
        [example.shape for example in examples], [len(example.units.labels) for example in examples]
    )
    centre, spread = table.mean(axis=0), table.std(axis=0) + np.float32(0.1)
    table -= centre
    table /= spread

    random = np.random.default_rng(seed)
    networks: list[MLPClassifier] = []
    for shape, _ in product(range(SHAPES), range(NETWORKS)):
        progress("training the noise filter", len(networks), SHAPES * NETWORKS)
        networks.append(
            _fit_network(table, labels, weights * np.where(shapes == shape, 1, OTHER_SHAPE), random)
        )

    # Side by side, a shape's networks are one wider network, here made to take the features unscaled.
    def joined(arrays: list[Floats]) -> Floats:
        return np.stack(np.split(np.concatenate(arrays, axis=-1), SHAPES, axis=-1))

    hidden = joined([network.coefs_[0] for network in networks])
    biases = joined([network.intercepts_[0] for network in networks])
    output: Floats = joined([network.coefs_[1][:, 0] for network in networks]) / NETWORKS
    hidden, biases, output = _without_dead_units(hidden, biases, output)
    hidden /= spread[:, None]
    return {
        "features": np.array(names),
        "hidden weights": hidden,
        "hidden biases": biases - centre @ hidden,
        "output weights": output,
        "output bias": joined([network.intercepts_[1] for network in networks]).mean(axis=1),
    }


def _without_dead_units(hidden: Floats, biases: Floats, output: Floats) -> tuple[Floats, Floats, Floats]:
    """The penalty wears a third of the units down to subnormal numbers, which processors are slow with."""
    hidden, output = (weights * (np.abs(weights) > 1e-10) for weights in (hidden, output))
    alive = np.abs(output) > 1e-6
    kept = np.argsort(~alive, axis=1, kind="stable")[:, : max(alive.sum(axis=1).max(), 1)]
    return (
        np.take_along_axis(hidden, kept[:, None], 2),
        np.take_along_axis(biases, kept, 1),
        np.take_along_axis(output, kept, 1),
    )


def _fit_network(
    table: Floats, labels: Floats, weights: Floats, random: np.random.Generator
) -> MLPClassifier:
    # A unit that half of the references hold is half an example of each class.
    rows = np.concatenate([np.flatnonzero(labels > 0), np.flatnonzero(labels < 1)])
    classes = np.arange(len(rows)) < np.count_nonzero(labels)
    weights = weights[rows] * np.where(classes, labels[rows], 1 - labels[rows])
    # Rows are drawn more evenly than they weigh, so that no batch hangs on a few heavy ones.
    chances = np.minimum(weights, np.quantile(weights, 0.8))
    chances /= chances.sum()
    weights = (weights / chances / weights.sum()).astype(np.float32)
    network = MLPClassifier(
        (HIDDEN,), alpha=PENALTY, batch_size=512, shuffle=False, random_state=int(random.integers(2**31))
    )
    for epoch in range(EPOCHS):
        _set_rate(network, LEARNING_RATE * (1 - epoch / EPOCHS) ** 2)
        drawn = random.choice(len(rows), min(max(len(rows), 4096), ROWS_PER_EPOCH), p=chances)
        network.partial_fit(table[rows[drawn]], classes[drawn], weights[drawn], classes=[False, True])
    return network


def _set_rate(network: MLPClassifier, rate: float) -> None:
    """scikit-learn has no schedule for Adam, but makes a new optimizer from the parameters if it has none."""
    network.set_params(learning_rate_init=rate)
    vars(network).pop("_optimizer", None)


def _fit_signals(examples: list[Examples], without: tuple[str, ...]) -> Model:
    """Regress how much of the references a sentence holds on its signals.

    Only surface features may count against a sentence, so each is also offered with its sign reversed.
    """
    names, table, labels, weights = _stack([example.sentences for example in examples], without)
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
