"""LDA topics with background training, after Gong Shu's dissertation.

A model that has seen a background goes on training on the collection. A topic is important when many
sentences are close to it, and a sentence when it is close to important topics.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache, partial
from pathlib import Path

import numpy as np

from conceptsum.analysis import Analysis
from conceptsum.arrays import Floats, find, relative, unit_rows
from conceptsum.errors import OptionError
from conceptsum.methods.base import Choice, Method, Settings, Stamp, stamp
from conceptsum.methods.greedy import Ranking, select
from conceptsum.methods.lda import bags_of, check_background, fit_background, fit_topics, read_background
from conceptsum.methods.material import Material, published
from conceptsum.modelfile import Model
from conceptsum.signals.topics import fold_in
from conceptsum.text.language import Language

# The background weighs as much as this many words in each topic.
BACKGROUND_WORDS = 5000
TOPICS_ALONE = 10
PASSES = 4
# Chosen by ROUGE-2 on tac2009, tac2010 and duc2006.
WEIGHTS = {"topics": 0.2, "topic words": 1.0}

Background = Callable[[Analysis], Floats]
"""Gives each stem's probability in each of the background's topics."""


def prepare(settings: Settings) -> Method:
    return published(partial(choose, background=_background(settings), seed=settings.seed), settings)


def _background(settings: Settings) -> Background:
    if settings.model is not None and settings.background is not None:
        raise OptionError("give topics a model or a background, not both")
    if settings.model is not None:
        return partial(_from_model, check_background(settings.model))
    if settings.background is not None:
        trained = _trainer(settings.background, stamp(settings.background))
        return lambda analysis: _from_model(trained(analysis.collection.language), analysis)
    return lambda analysis: (
        analysis.lexicon.topics(analysis.rows) * analysis.lexicon.mass(analysis.rows)[:, None]
    )


@lru_cache(maxsize=2)
def _trainer(path: Path, _: Stamp) -> Callable[[Language], Model]:
    """Read a background now, and train on it once its language is known.

    The seed is fixed: a background steadies summaries only while its own topics stay the same.
    """
    return cache(partial(fit_background, read_background(path), seed=0))


def _from_model(model: Model, analysis: Analysis) -> Floats:
    rows = find(model["hashes"], analysis.collection.vocabulary.stem_hashes)
    return model["topics"][rows] * (rows >= 0)[:, None]


def choose(material: Material, background: Background, seed: int) -> Choice:
    analysis, terms, rows = material.analysis, material.terms, material.rows
    used = material.frequency > 0
    known = background(analysis) * used[:, None]
    likelihood = _retrained(material, known, seed) * used[:, None]
    topics = fold_in(analysis.collection, likelihood / (likelihood.sum(axis=1, keepdims=True) + 1e-30))
    importance = unit_rows(material.focus[None] @ topics.sentences[rows])[0]
    typical = material.frequency * np.sqrt(topics.stems @ importance * analysis.idf)
    features = {
        "topics": topics.sentences[rows] @ importance,
        "topic words": terms.row_sums(typical) / (np.sqrt(terms.row_sums(np.sqrt(analysis.idf))) + 1e-9),
    }
    scores = {name: WEIGHTS[name] * relative(values) for name, values in features.items()}
    choice = select(Ranking.of(scores, material.terms, material.analysis.idf), material)
    notice = "no background knows these words, so topics were learned from the input alone; see --background"
    return choice if known.any() else replace(choice, notices=[notice])


def _retrained(material: Material, known: Floats, seed: int) -> Floats:
    """Each stem's probability in each topic, once the collection has joined the background."""
    collection = material.analysis.collection
    stems, stem = np.unique(collection.tokens.stem[material.words], return_inverse=True)
    bags = bags_of(collection.sentences.document[collection.tokens.sentence[material.words]], stem)
    if not bags:
        return known
    # One more word stands for all those of the background that the collection lacks.
    prior = BACKGROUND_WORDS * np.vstack([known[stems], (1 - known.sum(axis=0)).clip(0)])
    if not known.any():
        prior = np.zeros((len(stems) + 1, min(TOPICS_ALONE, len(stems))))
    likelihood = np.zeros((len(known), prior.shape[1]), np.float32)
    likelihood[stems] = fit_topics(bags, prior, PASSES, seed)[:-1]
    return likelihood
