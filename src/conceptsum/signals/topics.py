"""Topics: fold a collection into an LDA model that was trained on a large background.

After Gong Shu's dissertation: a sentence's topic vector is built from its words' topics, a topic is
important when many sentences are close to it, and a sentence when it is close to important topics.
"""

from dataclasses import dataclass

import numpy as np

from conceptsum.arrays import Floats, marked, run_starts, unit_rows
from conceptsum.lexicon import get_lexicon
from conceptsum.text.collection import Collection

ROUNDS = 6
BLOCK = 1 << 11  # tokens, whose rows then stay in the cache


@dataclass(frozen=True)
class Topics:
    """A collection's topics. Everything is zero where the model knows none of the words."""

    stems: Floats  # a row for each stem: the share of its uses that each topic explains
    sentences: Floats  # a row of length one for each sentence
    importance: Floats  # for each topic; the vector has length one

    @property
    def scores(self) -> Floats:
        """How close each sentence is to the important topics, from 0 to 1."""
        return self.sentences @ self.importance

    @property
    def terms(self) -> Floats:
        """How far each stem belongs to the important topics, from 0 to 1."""
        return self.stems @ self.importance


def sentence_sums(collection: Collection, table: Floats) -> Floats:
    """For each sentence, the sum of its content words' rows in a table with one row for each stem."""
    tokens = collection.tokens
    content = tokens.content
    total = np.zeros((len(collection.sentences), table.shape[1]), table.dtype)
    for start in range(0, len(content), BLOCK):
        block = content[start : start + BLOCK]
        sentence = tokens.sentence[block]
        firsts = marked(run_starts(sentence))
        total[sentence[firsts]] += np.add.reduceat(table.take(tokens.stem[block], axis=0), firsts)
    return total


def fold_in(collection: Collection, likelihood: Floats | None = None) -> Topics:
    """Find a collection's mixture of fixed topics by expectation maximisation.

    `likelihood` has a row for each stem, proportional to its probability in each topic. The default is
    the shipped model.
    """
    tokens = collection.tokens
    if likelihood is None:
        likelihood = get_lexicon(collection.language.code).topics(collection.lexicon_rows)
    counts = np.bincount(tokens.stem[tokens.content], minlength=len(likelihood)).astype(likelihood.dtype)
    mixture = np.ones(likelihood.shape[1], likelihood.dtype)
    for _ in range(ROUNDS):
        mixture *= (counts / (likelihood @ mixture + 1e-9)) @ likelihood
    stems = likelihood * mixture
    stems /= (likelihood @ mixture + 1e-9)[:, None]
    sentences = unit_rows(sentence_sums(collection, stems))
    return Topics(stems, sentences, unit_rows(sentences.sum(0, keepdims=True))[0])
