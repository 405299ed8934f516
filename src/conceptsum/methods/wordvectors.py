"""Word vectors for `embdist`, `docemb` and `senemb`: the shipped ones, or the user's through gensim."""

import zlib
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from conceptsum.arrays import Bools, Floats, unit_rows
from conceptsum.errors import ModelError
from conceptsum.methods.base import Choice, Method, Settings, Stamp, stamp
from conceptsum.methods.material import Material, published
from conceptsum.signals.topics import sentence_sums
from conceptsum.text.collection import Vocabulary

_FASTTEXT = (793712314).to_bytes(4, "little")


def with_vectors(choose: Callable[[Material, Floats], Choice], settings: Settings) -> Method:
    """Make a method of a function that also needs a vector of length one for each stem."""
    keyed: Any = settings.vectors
    if isinstance(keyed, Path):
        keyed = _read_vectors(keyed, stamp(keyed))

    def method(material: Material) -> Choice:
        vocabulary = material.analysis.collection.vocabulary
        vectors = material.analysis.vectors if keyed is None else _look_up(keyed, vocabulary)
        unknown = np.count_nonzero(vectors, axis=1) == 0
        vectors = vectors.copy()
        vectors[unknown] = _scattered(vocabulary, unknown, vectors.shape[1])
        choice = choose(material, vectors)
        if 2 * unknown[material.terms.item].sum() <= len(material.terms.item):
            return choice
        notice = (
            "most words have no vector, so only equal words match; name vectors for this text with --vectors"
        )
        return replace(choice, notices=[notice])

    return published(method, settings)


def sentence_vectors(material: Material, vectors: Floats) -> Floats:
    """The sum of each sentence's word vectors, weighted by rarity."""
    weights = np.sqrt(material.analysis.idf) * (material.frequency > 0)
    return sentence_sums(material.analysis.collection, vectors * weights[:, None].astype(np.float32))[
        material.rows
    ]


@lru_cache(maxsize=1)
def _read_vectors(path: Path, _: Stamp) -> Any:
    """Read word2vec's text or binary format, GloVe's or fastText's, compressed or not."""
    from gensim.models import KeyedVectors
    from gensim.models.fasttext import load_facebook_vectors
    from gensim.utils import open as open_compressed

    name = str(path.absolute())  # gensim would fetch a name that reads as a URL
    try:
        with open_compressed(name, "rb") as file:
            first, second = file.readline(1 << 20), file.readline(1 << 20)
        if first.startswith(b"\x80"):
            raise ModelError(
                f"{path} is a pickle, which could run code; write it with gensim's save_word2vec_format"
            )
        if first.startswith(_FASTTEXT):
            return load_facebook_vectors(name)
        header = [field.isdigit() for field in first.split()] == [True, True]
        binary = header and bool(
            b"".join(second.split()[1:]).strip(b"0123456789+-.eE") or len(second.split()) < 2
        )
        keyed = KeyedVectors.load_word2vec_format(
            name, binary=binary, no_header=not header, unicode_errors="replace"
        )
    except OSError as error:
        raise ModelError(f"cannot read the vectors {path}: {error.strerror or error}") from error
    except (ValueError, TypeError, EOFError, AssertionError, MemoryError, zlib.error) as error:
        raise ModelError(f"{path} holds no word2vec, GloVe or fastText vectors, or is damaged") from error
    if not keyed.vectors.size:
        raise ModelError(f"{path} holds no word vectors")
    return keyed


def _look_up(keyed: Any, vocabulary: Vocabulary) -> Floats:
    """A stem's vector is the mean of its forms', each looked up as written and then in lower case."""
    vectors = np.zeros((len(vocabulary.stems), keyed.vector_size), np.float32)
    for form, word in zip(vocabulary.forms, vocabulary.word_of_form.tolist(), strict=True):
        key = form if form in keyed else vocabulary.words[word]
        if key in keyed:
            vectors[vocabulary.stem_of_word[word]] += keyed[key]
    return unit_rows(np.where(np.isfinite(vectors), vectors, 0))


def _scattered(vocabulary: Vocabulary, stems: Bools, dimensions: int) -> Floats:
    """Directions drawn from the stems' hashes. A name without a vector is then near itself alone."""
    bits = np.unpackbits(vocabulary.stem_hashes[stems].astype("<u8")[:, None].view(np.uint8), axis=1)
    return unit_rows((bits - 0.5) @ np.random.default_rng(0).standard_normal((64, dimensions)))
