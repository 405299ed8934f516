"""Training `csrsum` and `qsrsum` to regress each sentence's ROUGE-2."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby, pairwise

import numpy as np

from conceptsum.arrays import Floats
from conceptsum.corpus import Cluster
from conceptsum.errors import InputError, OptionError
from conceptsum.knowledge import Knowledge
from conceptsum.methods.attention import Network, as_batch, torch
from conceptsum.methods.features import standardized
from conceptsum.methods.passages import Passages, read_passages
from conceptsum.modelfile import Model
from conceptsum.progress import Progress, silent
from conceptsum.training.sentences import Example, Labelled, feature_scales, gather_examples

STEPS, STEP_CLUSTERS = 600, 4
RATE, DECAY = 0.006, 1.0

Lesson = tuple[Passages, Floats]


def train_csrsum(
    corpora: Sequence[Sequence[Cluster]], knowledge: Knowledge, seed: int = 0, progress: Progress = silent
) -> Model:
    return fit(lessons(corpora, knowledge, False, seed, progress), seed, progress)


def train_qsrsum(
    corpora: Sequence[Sequence[Cluster]], knowledge: Knowledge, seed: int = 0, progress: Progress = silent
) -> Model:
    if not any(cluster.query for corpus in corpora for cluster in corpus):
        raise InputError('qsrsum learns from queries, and no cluster has a "query"; train csrsum instead')
    return fit(lessons(corpora, knowledge, True, seed, progress), seed, progress)


def joined_queries(corpus: Sequence[Cluster]) -> list[Cluster]:
    """Clusters that ask two queries of the same documents at once, and have both answers as references.

    Attention to the query can be learned only from queries that have several parts.
    """
    asked: dict[tuple[str, ...], list[Cluster]] = {}
    for cluster in corpus:
        if cluster.query:
            asked.setdefault(tuple(cluster.texts), []).append(cluster)
    return [
        replace(
            one,
            query=f"{one.query}\n{other.query}",
            references=list(map("\n".join, zip(one.references, other.references, strict=False))),
        )
        for clusters in asked.values()
        for one, other in pairwise(clusters)
    ]


def lessons(
    corpora: Sequence[Sequence[Cluster]],
    knowledge: Knowledge,
    with_query: bool,
    seed: int,
    progress: Progress,
) -> list[Example[Lesson]]:
    if knowledge.language != "en":
        raise OptionError("csrsum and qsrsum read English word vectors; for other languages train rasr")
    if with_query:
        corpora = [[*corpus, *joined_queries(corpus)] for corpus in corpora]
    return gather_examples(corpora, knowledge, partial(_lesson, with_query), seed, progress)


def _lesson(with_query: bool, labelled: Labelled, random: np.random.Generator) -> Lesson:
    material, sample = labelled.material, labelled.sample
    passages = read_passages(material.analysis, material.rows[sample], np.zeros(0), with_query)
    return passages, labelled.rates()[sample].astype(np.float32)


def fit(
    examples: list[Example[Lesson]], seed: int = 0, progress: Progress = silent, without: Collection[str] = ()
) -> Model:
    """Train the network. The parameters named in `without` stay at zero, to measure what they add."""
    model, random = feature_scales(examples), np.random.default_rng(seed)
    corpora = [list(group) for _, group in groupby(examples, lambda example: example.corpus)]
    threads = torch.get_num_threads()
    torch.set_num_threads(1)  # sums in a fixed order, and more threads gain nothing at this size
    try:
        with torch.random.fork_rng([]):
            torch.manual_seed(seed)
            network = Network(len(model["features"]))
            for name in without:
                network.get_parameter(name).requires_grad_(False).zero_()
            _descend(network, model, corpora, random, progress)
    finally:
        torch.set_num_threads(threads)
    return model | {name: weights.numpy() for name, weights in network.state_dict().items()}


def _descend(
    network: Network,
    model: Model,
    corpora: list[list[Example[Lesson]]],
    random: np.random.Generator,
    progress: Progress,
) -> None:
    """Take clusters from each corpus in turn, so that each corpus weighs the same."""
    matrices = [weights for weights in network.parameters() if weights.dim() > 1]
    others = [weights for weights in network.parameters() if weights.dim() <= 1]
    optimizer = torch.optim.AdamW(
        [{"params": matrices}, {"params": others, "weight_decay": 0}], RATE, weight_decay=DECAY
    )
    steps = min(STEPS, 5 * sum(map(len, corpora)))
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0.02, steps)
    for step in range(steps):
        progress("training", step, steps)
        optimizer.zero_grad()
        for turn in range(step * STEP_CLUSTERS, (step + 1) * STEP_CLUSTERS):
            corpus = corpora[turn % len(corpora)]
            example = corpus[random.integers(len(corpus))]
            passages, rates = example.rest
            hidden, _ = network(
                as_batch(replace(passages, surface=standardized(example.table(model), model)))
            )
            scores = network.score(torch.stack(list(hidden.values())).sum(0))
            torch.nn.functional.mse_loss(scores, torch.from_numpy(rates)).backward()
        optimizer.step()
        schedule.step()
