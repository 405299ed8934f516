"""Writing a layer's phrases, each with the concepts that it can mean."""

from collections.abc import Callable, Iterator
from itertools import chain
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from conceptsum.arrays import Hashes, Ints, find, run_starts
from conceptsum.knowledge import codes
from conceptsum.knowledge.container import GrowingColumn
from conceptsum.knowledge.signs import find_signs, signed_words
from conceptsum.knowledge.spool import BUCKET_SHIFT, BUCKETS, Spool
from conceptsum.text.tokens import hash_words

BATCH = 100_000
MAX_SENSES = 12
MAX_SIEVE_BITS = 26

# The two counts of a record without a concept say how many articles link the phrase, and how many hold it.
RECORD = np.dtype(
    [("phrase", "u8"), ("concept", "u8"), ("lower", "u4"), ("capital", "u4"), ("reasons", "u1")]
)
PREFIX = 128  # the reason of a record that only says that longer phrases begin with its own


class Spellings(NamedTuple):
    """How often links to some concepts begin in lower case, and how often with a capital."""

    row: Ints
    lower: Ints
    capital: Ints


def keyed(texts: list[str]) -> tuple[Hashes, Hashes]:
    """Each text's phrase key (NOTHING for no tokens or too many), and the keys of their beginnings."""
    # Without their signs, "US$" and "18+" would pass for other words.
    phrases = [[] if text[-1:] in "$+#" and not find_signs(text) else signed_words(text) for text in texts]
    words = hash_words(list(chain.from_iterable(phrases)))
    sizes = np.fromiter(map(len, phrases), int, len(phrases))
    first = np.cumsum(sizes) - sizes
    growing = np.flatnonzero((sizes > 0) & (sizes <= codes.MAX_PHRASE_TOKENS))
    keys, beginnings = np.zeros(len(texts), np.uint64), []
    keys[growing] = words[first[growing]]
    for step in range(1, codes.MAX_PHRASE_TOKENS):
        growing = growing[sizes[growing] > step]
        beginnings.append(keys[growing])
        keys[growing] = codes.extended(keys[growing], words[first[growing] + step])
    starts = np.sort(np.concatenate(beginnings))
    return keys, starts[run_starts(starts)]


def sense_records(
    texts: list[str], phrases: Hashes, which: Ints, concepts: Hashes, counts: Ints
) -> NDArray[Any]:
    """Records of links: `counts[i]` of them read `texts[which[i]]` and lead to `concepts[i]`."""
    # "iPhone" is a name.
    is_lower = np.array([text[:1].islower() and not text[1:2].isupper() for text in texts], bool)[which]
    records = np.zeros(len(which), RECORD)
    records["phrase"], records["concept"] = phrases[which], concepts
    records["lower"], records["capital"] = counts * is_lower, counts * ~is_lower
    records["reasons"] = np.array(list(map(str.isupper, texts)), bool)[which] * codes.ACRONYM
    return records


class PhraseWriter:
    """Collects aliases in any order, and writes them sorted by the keys of their phrases."""

    def __init__(self, scratch: Callable[[], IO[bytes]]) -> None:
        self.links_counted = 0
        self._spool, self._prefixes = Spool(scratch()), Spool(scratch())
        self._prefix_count = 0
        self._waiting: list[tuple[str, int, int, int, int]] = []

    def add(self, text: str, concept: int, count: int, reasons: int = 0, containing: int = 0) -> None:
        """Record that `count` links read `text`. With no concept, they are out of `containing` articles."""
        self._waiting.append((text, concept, count, reasons, containing))
        if len(self._waiting) >= BATCH:
            self._spill()

    def _spill(self) -> None:
        texts, concepts, counts, reasons, containing = map(list, zip(*self._waiting, strict=True))
        self._waiting = []
        phrases, beginnings = keyed(texts)
        records = sense_records(
            texts, phrases, np.arange(len(texts)), np.array(concepts, "u8"), np.array(counts)
        )
        records["reasons"] |= np.array(reasons, np.uint8)
        unnamed = records["concept"] == codes.NOTHING
        records["lower"][unnamed] = np.array(counts)[unnamed]
        records["capital"][unnamed] = np.array(containing)[unnamed]
        self._add_prefixes(beginnings)
        self.add_records(records)

    def _add_prefixes(self, keys: Hashes) -> None:
        self._prefixes.add(self._prefix_count % BUCKETS, keys.tobytes())
        self._prefix_count += len(keys)

    def add_records(self, records: NDArray[Any]) -> None:
        """Add an array of RECORD. Those of the same phrase and concept add up."""
        is_prefix = records["reasons"] == PREFIX
        self._add_prefixes(records["phrase"][is_prefix])
        records = records.compress(~is_prefix & (records["phrase"] != codes.NOTHING))
        self.links_counted += int((records["lower"] + records["capital"])[records["concept"] > 0].sum())
        buckets = (records["phrase"] >> np.uint64(BUCKET_SHIFT)).astype(np.uint8)
        records = records.take(np.argsort(buckets, kind="stable"))
        for bucket, part in enumerate(np.split(records, np.cumsum(np.bincount(buckets, None, BUCKETS))[:-1])):
            if len(part):
                self._spool.add(bucket, part.tobytes())

    def write(
        self, columns: dict[str, GrowingColumn], concepts: Hashes, follow: Callable[[Hashes], Hashes]
    ) -> Iterator[Spellings]:
        """Fill the columns. `follow` takes concept keys through the layer's redirects."""
        if self._waiting:
            self._spill()
        self._write_prefixes(columns["prefixes"])
        columns["senses.start"].extend([0])
        for chunks in self._spool.drain():
            records = np.frombuffer(b"".join(chunks), RECORD).copy()
            named = np.flatnonzero(records["concept"])
            records["concept"][named] = follow(records["concept"][named])
            gone = named[records["concept"][named] == codes.NOTHING]
            records = _merged(np.delete(records, gone))
            yield _write_part(columns, records, concepts)

    def _write_prefixes(self, column: GrowingColumn) -> None:
        sieve = np.zeros(1 << min((self._prefix_count // 2).bit_length(), MAX_SIEVE_BITS), np.uint8)
        for chunks in self._prefixes.drain():
            np.bitwise_or.at(sieve, *codes.sieve_bits(np.frombuffer(b"".join(chunks), np.uint64), len(sieve)))
        column.extend(sieve)


def _merged(records: NDArray[Any]) -> NDArray[Any]:
    """One record for each pair of a phrase and a concept, in order."""
    records = records.take(np.lexsort((records["concept"], records["phrase"])))
    starts = np.flatnonzero(run_starts(records["phrase"]) | run_starts(records["concept"]))
    merged = records.take(starts)
    for field, combine in (("lower", np.add), ("capital", np.add), ("reasons", np.bitwise_or)):
        merged[field] = combine.reduceat(records[field], starts)
    return merged


def _write_part(columns: dict[str, GrowingColumn], records: NDArray[Any], concepts: Hashes) -> Spellings:
    new = run_starts(records["phrase"])
    heads, owner = records[new], np.cumsum(new) - 1
    about_phrase = heads["concept"] == codes.NOTHING
    columns["phrase.key"].extend(heads["phrase"])
    columns["phrase.chance"].extend(codes.chance_codes(heads["lower"], heads["capital"] * about_phrase))

    named = records["concept"] != codes.NOTHING
    senses, owner = records[named], owner[named]
    exact = senses["reasons"] & (codes.TITLE | codes.REDIRECT) > 0
    order = np.lexsort((-(senses["lower"].astype(int) + senses["capital"]), ~exact, owner))
    kept = order[np.arange(len(order)) - np.searchsorted(owner, owner) < MAX_SENSES]
    ends = np.cumsum(np.bincount(owner[kept], minlength=len(heads)))
    columns["senses.start"].extend(columns["sense.row"].length + ends)
    rows = find(concepts, senses["concept"])
    foreign = rows[kept] < 0
    foreign_rows = len(concepts) + columns["foreign.key"].length + np.cumsum(foreign) - 1
    columns["sense.row"].extend(np.where(foreign, foreign_rows, rows[kept]))
    columns["foreign.key"].extend(senses["concept"][kept[foreign]])
    for field in ("lower", "capital", "reasons"):
        columns[f"sense.{field}"].extend(senses[field][kept])
    return Spellings(rows, senses["lower"], senses["capital"])
