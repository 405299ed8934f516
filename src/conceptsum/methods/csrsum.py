"""Sentence regression with attention to context: the CRSum of Ren, Chen, Ren, Wei, Ma and de Rijke."""

from functools import partial

import numpy as np

from conceptsum.errors import OptionError
from conceptsum.methods.attention import Network, as_batch, load_network
from conceptsum.methods.base import Choice, Method, Settings
from conceptsum.methods.features import sentence_bigrams, surface_table
from conceptsum.methods.greedy import Ranking, select
from conceptsum.methods.material import Material, published
from conceptsum.methods.passages import read_passages
from conceptsum.modelfile import Model, shipped_model

BLOCK = 1000


def prepare(settings: Settings, name: str = "csrsum") -> Method:
    model = shipped_model(name) if settings.model is None else settings.model
    return published(partial(choose, name=name, model=model, network=load_network(model)), settings)


def choose(material: Material, name: str, model: Model, network: Network) -> Choice:
    """Each part is what the prediction gains when that evidence joins the parts before it."""
    analysis, with_query = material.analysis, name == "qsrsum"
    if analysis.collection.language.code != "en":
        raise OptionError(f"{name} reads English word vectors; for other languages use rasr or the default")
    surface = surface_table(material, model)
    blocks, answers = [], []
    for block in np.array_split(np.arange(len(surface)), -(-len(surface) // BLOCK)):
        passages = read_passages(analysis, material.rows[block], surface[block], with_query)
        hidden, attention = network(as_batch(passages))
        blocks.append(np.diff(network.running_scores(hidden), axis=0, prepend=0))
        # A sentence that has no word of any question answers none.
        answers.append(np.where(passages.matches.any(axis=1), attention.argmax(1).numpy(), -1))
    scores = dict(zip(network.layers, np.concatenate(blocks, axis=1).astype(float), strict=True))
    if analysis.matches is None:
        del scores["query"]
    else:
        scores["query"] -= (1 - material.demand) * np.maximum(sum(scores.values()), 0)
    bigrams = sentence_bigrams(material)
    # Judging repetition by bigrams, not terms, adds a point of ROUGE-2 on tac2009, tac2010 and duc2006.
    weights = np.sqrt(np.bincount(bigrams.item, minlength=bigrams.items))
    choice = select(Ranking.of(scores, bigrams, weights), material)
    notices = (
        ["qsrsum has no query to attend to; give one with --query"]
        if with_query and not analysis.query
        else []
    )
    return Choice(
        choice.chosen, choice.parts, answers=np.concatenate(answers) if with_query else None, notices=notices
    )
