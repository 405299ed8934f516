"""Build the shipped lexicon: `python -m conceptsum.training.lexicon DATA_FOLDER`.

Frequencies and topics come from Wikipedia leads and the documents, never the references, of the training
corpora. Vectors are distilled from sentence-transformers/all-MiniLM-L6-v2 (Reimers and Gurevych,
Apache-2.0), so this one command also needs PyTorch and transformers.
"""

import bz2
import random
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from conceptsum.arrays import Floats, unit_rows
from conceptsum.corpus import read_corpus
from conceptsum.files import replacing
from conceptsum.lexicon import DIMENSIONS, RECORD, TABLE, TOPICS
from conceptsum.text.language import get_language
from conceptsum.text.tokens import hash_words, words_of

SIZE = 40_000
PASSAGE_WORDS = 200
ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
LEADS = "wikipedia/dump/part3-leads-converted.xml.bz2"
CORPORA = {
    "news": ("neus-train", "wcep-single-train", "multiling2011-en"),
    "stories": ("squality-train",),
    "meetings": ("qmsum-train",),
    "papers": ("scisummnet",),
}
# Each genre's share of a general text, whatever the amount of it at hand.
SHARES = {"wikipedia": 0.4, "news": 0.4, "stories": 0.1, "meetings": 0.05, "papers": 0.05}
TOPIC_PASSAGES = 45_000

Passage = list[str]


def passages(texts: Iterable[str]) -> list[Passage]:
    """Cut texts into runs of words of like length, so that frequencies compare across genres."""
    return [
        words[start : start + PASSAGE_WORDS]
        for words in map(words_of, texts)
        for start in range(0, len(words), PASSAGE_WORDS)
    ]


def wikipedia_leads(path: Path) -> Iterator[str]:
    """The pages of a dump as plain text."""
    from gensim.corpora.wikicorpus import extract_pages, filter_wiki

    with bz2.open(path) as file:
        for _, text, _ in extract_pages(file):
            yield filter_wiki(text) if "[[" in text else text


def read_genres(folder: Path) -> dict[str, list[Passage]]:
    """The background's passages, by genre."""
    genres = {"wikipedia": passages(wikipedia_leads(folder / LEADS))}
    for genre, names in CORPORA.items():
        clusters = (cluster for name in names for cluster in read_corpus(folder / f"corpora/{name}.jsonl.gz"))
        genres[genre] = passages(dict.fromkeys(text for cluster in clusters for text in cluster.texts))
    return genres


def frequencies(genres: dict[str, list[Passage]], stem_of: dict[str, str]) -> dict[str, float]:
    """The commonest stems, each with the share of passages that hold it."""
    shares: dict[str, float] = {}
    for genre, texts in genres.items():
        counts = Counter(stem for text in texts for stem in {stem_of[word] for word in text})
        for stem, count in counts.items():
            # The discount keeps out names that one passage of a small genre happens to hold.
            shares[stem] = shares.get(stem, 0) + SHARES[genre] * (count - 0.75) / len(texts)
    return dict(sorted(shares.items(), key=lambda item: (-item[1], item[0]))[:SIZE])


def word_vectors(words: list[str]) -> Floats:
    """Encode each word alone, and keep the principal components of the result."""
    import torch
    from sklearn.decomposition import PCA
    from transformers import AutoModel, AutoTokenizer

    encoder = AutoModel.from_pretrained(ENCODER, use_kernels=False)
    pieces = AutoTokenizer.from_pretrained(ENCODER)(words)["input_ids"]
    lengths = np.array([len(ids) for ids in pieces])
    encoded = np.zeros((len(words), encoder.config.hidden_size), np.float32)
    with torch.inference_mode():
        for length in np.unique(lengths):  # batches of one length need no padding
            alike = np.flatnonzero(lengths == length)
            for batch in np.array_split(alike, len(alike) // 256 + 1):
                states = encoder(torch.tensor([pieces[row] for row in batch])).last_hidden_state
                encoded[batch] = states.mean(1).numpy()
    encoded = unit_rows(encoded).astype(np.float32)
    # Words come commonest first. Axes fitted to all of them would mostly tell rare names apart.
    return PCA(DIMENSIONS, whiten=True, svd_solver="full").fit(encoded[: SIZE // 4]).transform(encoded)


def topic_model(genres: dict[str, list[Passage]], stem_of: dict[str, str], stems: list[str]) -> Floats:
    """The probability of each stem in each topic of an LDA model, and zero for stop words."""
    from gensim.models import LdaModel

    stop_words, rows = get_language("en").stop_words, {stem: row for row, stem in enumerate(stems)}
    row_of = {
        word: rows[stem]
        for word, stem in stem_of.items()
        if stem in rows and word not in stop_words and len(word) > 1 and not word.isdigit()
    }
    chance = random.Random(0)
    sample = [
        text
        for genre, texts in genres.items()
        for text in (chance.sample(texts, len(texts)) * 3)[: round(SHARES[genre] * TOPIC_PASSAGES)]
    ]
    chance.shuffle(sample)
    bags = [list(Counter(row_of[word] for word in text if word in row_of).items()) for text in sample]
    model = LdaModel(
        bags, TOPICS, dict(enumerate(stems)), chunksize=3000, passes=3, iterations=25, eval_every=None,
        alpha=0.05, eta=0.01, random_state=0,
    )  # fmt: skip
    counts = model.state.sstats
    return (counts / counts.sum(1, keepdims=True)).T


def build(folder: Path) -> None:
    """Write the lexicon from the corpora and the Wikipedia slice in a data folder."""
    genres = read_genres(folder)
    counts = Counter(word for texts in genres.values() for text in texts for word in text)
    words = [word for word, _ in counts.most_common()]
    stem_of = dict(zip(words, get_language("en").stem(words), strict=True))
    commonest_form = {stem_of[word]: word for word in reversed(words)}
    shares = frequencies(genres, stem_of)
    stems = list(shares)
    vectors = word_vectors([commonest_form[stem] for stem in stems])
    topics = topic_model(genres, stem_of, stems)

    records = np.zeros(len(stems), RECORD)
    records["hash"] = hash_words(stems)
    records["idf"] = -np.log(list(shares.values()))
    records["vector"] = np.rint(127 * vectors / np.abs(vectors).max(1, keepdims=True))
    records["mass"] = topics.sum(1)
    records["topics"] = np.rint(255 * np.sqrt(topics / np.maximum(records["mass"], 1e-30)[:, None]))
    with replacing(TABLE) as draft, draft.open("wb") as file:
        np.save(file, records[np.argsort(records["hash"])])


if __name__ == "__main__":
    build(Path(sys.argv[1]))
