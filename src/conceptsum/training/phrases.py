"""Counting words and bigrams in summaries and in news, for the style signal.

python -m conceptsum.training.phrases DATA_FOLDER
"""

import gzip
import json
import sys
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from conceptsum.arrays import Ints, find
from conceptsum.corpus import read_corpus
from conceptsum.signals.style import STEPS, TABLE, phrase_keys
from conceptsum.store.dump import read_pages
from conceptsum.text.language import get_language
from conceptsum.text.tokens import hash_words, words_of
from conceptsum.text.units import Kind, hash_unit

NEWS = ("neus-train", "wcep-single-train", "multiling2011-en")


def count(texts: Iterable[str], fewest: int) -> tuple[Ints, Ints]:
    """The keys that at least `fewest` of the texts hold, and how many do."""
    held = []
    for text in texts:
        stems = hash_words(get_language("en").stem(words_of(text)))
        hashes = [hash_unit(stems, stems, Kind.WORDS), hash_unit(stems[:-1], stems[1:], Kind.BIGRAMS)]
        held.append(np.unique(phrase_keys(np.concatenate(hashes))))
    keys, counts = np.unique(np.concatenate(held), return_counts=True)
    return keys[counts >= fewest], counts[counts >= fewest]


def build(folder: Path) -> None:
    dumps = sorted((folder / "wikipedia/dump").glob("part[123]*"))
    with gzip.open(folder / "wikipedia/linking/current-events-silver.jsonl.gz") as lines:
        events = [json.loads(line)["text"] for line in lines]
    clusters = (cluster for name in NEWS for cluster in read_corpus(folder / f"corpora/{name}.jsonl.gz"))
    tables = [
        count((page.paragraph for path in dumps for page in read_pages(path)), 3),
        count(events, 2),
        # A cluster counts once, so that the filter cannot learn from what its own documents put here.
        count((" ".join(cluster.texts) for cluster in clusters), 3),
    ]
    keys = np.unique(np.concatenate([found for found, _ in tables]))
    counts = np.zeros((len(keys) + 1, len(tables)), np.uint8)
    for column, (found, times) in enumerate(tables):
        counts[find(keys, found), column] = np.rint(STEPS * np.log1p(times))
    np.savez(TABLE, keys=keys, counts=counts)


if __name__ == "__main__":
    build(Path(sys.argv[1]))
