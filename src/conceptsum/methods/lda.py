"""Training LDA with gensim, on a background and then on a collection."""

from pathlib import Path

import numpy as np
from gensim.models import LdaModel
from gensim.utils import FakeDict

from conceptsum.arrays import Floats, Ints
from conceptsum.corpus import read_corpus
from conceptsum.errors import InputError
from conceptsum.methods.shapes import check_shapes
from conceptsum.modelfile import Model
from conceptsum.progress import Progress, silent
from conceptsum.readers import gather
from conceptsum.text.collection import intern
from conceptsum.text.language import Language
from conceptsum.text.tokens import hash_words

PASSAGE_TERMS = 100
MOST_TOPICS, MOST_STEMS = 64, 50_000
# A small background is read more often, until the model has seen about this many passages.
PASSAGES_SEEN, MOST_PASSES = 20_000, 10

Bag = list[tuple[int, int]]


def bags_of(document: Ints, stem: Ints) -> list[Bag]:
    """Cut each document's run of stems into passages, and count the stems in each."""
    position = np.arange(len(stem)) - np.searchsorted(document, document)
    passages = np.split(stem, np.flatnonzero(position % PASSAGE_TERMS == 0))[1:]
    counted = (np.unique(passage, return_counts=True) for passage in passages)
    return [list(zip(stems.tolist(), counts.tolist(), strict=True)) for stems, counts in counted]


def fit_topics(bags: list[Bag], prior: Floats, passes: int, seed: int, progress: Progress = silent) -> Floats:
    """Each stem's probability in each topic. `prior` has the counts that earlier training left."""
    stems, topics = prior.shape
    model = LdaModel(
        num_topics=topics, id2word=FakeDict(stems), eta=prior.T + 0.01, alpha=0.05, iterations=25,
        eval_every=None, random_state=seed,
    )  # fmt: skip
    counts = model.state.sstats * (0.01 if prior.any() else 1)
    for done in range(passes):
        progress("training", done, passes)
        model.state.sstats = counts
        model.sync_state()
        counts = model.inference(bags, collect_sstats=True)[1]
    model.state.sstats = counts
    return model.get_topics().T


def read_background(path: Path) -> list[str]:
    """The texts of a corpus file, or of any file or folder that can be summarized."""
    if ".jsonl" in path.suffixes:
        return [text for cluster in read_corpus(path) for text in cluster.texts]
    return [document.text for document in gather(path)[0]]


def fit_background(texts: list[str], language: Language, seed: int, progress: Progress = silent) -> Model:
    """A topic model of some texts, as arrays."""
    terms = [language.terms(text) for text in dict.fromkeys(texts)]
    stems, stem = intern(term for text in terms for term in text)
    if not stems:
        raise InputError("the background has no words to learn topics from")
    document = np.repeat(np.arange(len(terms)), [len(text) for text in terms])
    hashes, common = hash_words(stems), np.argsort(-np.bincount(stem), kind="stable")[:MOST_STEMS]
    common = common[np.argsort(hashes[common])]
    place = np.full(len(stems), -1)
    place[common] = np.arange(len(common))
    bags = bags_of(document[place[stem] >= 0], place[stem][place[stem] >= 0])
    prior = np.zeros((len(common), min(MOST_TOPICS, max(2, round(len(bags) ** 0.5)))))
    passes = int(np.clip(PASSAGES_SEEN // len(bags), 4, MOST_PASSES))
    return {
        "hashes": hashes[common],
        "topics": fit_topics(bags, prior, passes, seed, progress).astype(np.float32),
    }


def check_background(model: Model) -> Model:
    """Refuse a model that `fit_background` did not make."""
    return check_shapes(model, {"hashes": ("u", "stems"), "topics": ("f", "stems", "topics")})
