"""Writing a layer's phrases, each with the concepts that it can mean."""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from conceptsum.arrays import Hashes, Ints, run_starts
from conceptsum.knowledge import codes
from conceptsum.knowledge.container import GrowingColumn
from conceptsum.knowledge.spool import BUCKET_SHIFT, BUCKETS, Spool
from conceptsum.text.tokens import hash_words, words_of

BATCH = 100_000
MAX_SENSES = 12

# A record without a concept says something of the phrase itself: that longer phrases begin with it, or,
# in its two counts, how many articles link it and how many hold it.
RECORD = np.dtype(
    [("phrase", "u8"), ("concept", "u8"), ("lower", "u4"), ("capital", "u4"), ("reasons", "u1")]
)
PREFIX = 128


class Spellings(NamedTuple):
    """How often links to some concepts begin in lower case, and how often with a capital."""

    concept: Hashes
    lower: Ints
    capital: Ints


class PhraseWriter:
    """Collects aliases in any order, and writes them sorted by the keys of their phrases."""

    def __init__(self, spool: Spool) -> None:
        self._spool = spool
        self._texts: list[str] = []
        self._records: list[tuple[int, int, int, int, int]] = []

    def add_sense(self, text: str, concept: int, count: int, reasons: int) -> None:
        """Record that `text` can mean a concept."""
        lower = count if text[:1].islower() else 0
        self._add(text, (0, concept, lower, count - lower, reasons | codes.ACRONYM * text.isupper()))

    def add_counts(self, text: str, linking: int, containing: int) -> None:
        """Record how many articles link `text`, and how many hold it."""
        self._add(text, (0, 0, linking, containing, 0))

    def _add(self, text: str, record: tuple[int, int, int, int, int]) -> None:
        self._texts.append(text)
        self._records.append(record)
        if len(self._texts) >= BATCH:
            self._spill()

    def _spill(self) -> None:
        phrases = list(map(words_of, self._texts))
        records = np.array(self._records, RECORD)
        self._texts, self._records = [], []
        words = hash_words(list(chain.from_iterable(phrases)))
        sizes = np.fromiter(map(len, phrases), int, len(phrases))
        usable = (sizes > 0) & (sizes <= codes.MAX_PHRASE_TOKENS)
        records, first, sizes = records[usable], (np.cumsum(sizes) - sizes)[usable], sizes[usable]
        keys, beginnings = words[first], []
        for step in range(1, codes.MAX_PHRASE_TOKENS):
            longer = np.flatnonzero(sizes > step)
            beginnings.append(keys[longer])
            keys[longer] = codes.extended(keys[longer], words[first[longer] + step])
        records["phrase"] = keys
        starts = np.sort(np.concatenate(beginnings))
        starts = starts[run_starts(starts)]
        prefixes = np.zeros(len(starts), RECORD)
        prefixes["phrase"], prefixes["reasons"] = starts, PREFIX
        records = np.concatenate([records, prefixes])
        buckets = (records["phrase"] >> np.uint64(BUCKET_SHIFT)).astype(np.uint8)
        records = records.take(np.argsort(buckets, kind="stable"))
        for bucket, part in enumerate(np.split(records, np.cumsum(np.bincount(buckets, None, BUCKETS))[:-1])):
            if len(part):
                self._spool.add(bucket, part.tobytes())

    def write(
        self, columns: dict[str, GrowingColumn], follow: Callable[[Hashes], Hashes]
    ) -> Iterator[Spellings]:
        """Fill the columns. `follow` takes concept keys through the layer's redirects."""
        self._spill()
        columns["senses.start"].extend([0])
        for chunks in self._spool.drain():
            records = np.frombuffer(b"".join(chunks), RECORD).copy()
            named = np.flatnonzero(records["concept"])
            records["concept"][named] = follow(records["concept"][named])
            gone = named[records["concept"][named] == codes.NOTHING]
            records = _merged(np.delete(records, gone))
            yield _write_part(columns, records)


def _merged(records: NDArray[Any]) -> NDArray[Any]:
    """One record for each pair of a phrase and a concept, in order."""
    records = records.take(np.lexsort((records["concept"], records["phrase"])))
    starts = np.flatnonzero(run_starts(records["phrase"]) | run_starts(records["concept"]))
    merged = records.take(starts)
    for field, combine in (("lower", np.add), ("capital", np.add), ("reasons", np.bitwise_or)):
        merged[field] = combine.reduceat(records[field], starts)
    return merged


def _write_part(columns: dict[str, GrowingColumn], records: NDArray[Any]) -> Spellings:
    new = run_starts(records["phrase"])
    heads, owner = records[new], np.cumsum(new) - 1
    about_phrase = heads["concept"] == codes.NOTHING
    columns["phrase.key"].extend(heads["phrase"])
    columns["phrase.continues"].extend(heads["reasons"] >= PREFIX)
    columns["phrase.chance"].extend(codes.chance_codes(heads["lower"], heads["capital"] * about_phrase))

    named = records["concept"] != codes.NOTHING
    senses, owner = records[named], owner[named]
    exact = senses["reasons"] & (codes.TITLE | codes.REDIRECT) > 0
    order = np.lexsort((-(senses["lower"].astype(int) + senses["capital"]), ~exact, owner))
    kept = order[np.arange(len(order)) - np.searchsorted(owner, owner) < MAX_SENSES]
    ends = np.cumsum(np.bincount(owner[kept], minlength=len(heads)))
    columns["senses.start"].extend(columns["sense.key"].length + ends)
    columns["sense.key"].extend(senses["concept"][kept])
    for field in ("lower", "capital", "reasons"):
        columns[f"sense.{field}"].extend(senses[field][kept])
    return Spellings(senses["concept"], senses["lower"], senses["capital"])
