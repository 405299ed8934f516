"""What conceptsum knows of English stems before it reads a document: rarity, meaning and topics.

The table is one array of records, mapped into memory, so opening it costs almost nothing.
`python -m conceptsum.training.lexicon` builds it.
"""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conceptsum.arrays import Directory, Floats, Ints, unit_rows
from conceptsum.files import DATA
from conceptsum.text.tokens import hash_words

TABLE = DATA / "lexicon.npy"
DIMENSIONS = 64
TOPICS = 64
RECORD = np.dtype(
    [
        ("hash", "<u8"),
        ("idf", "<f4"),
        ("mass", "<f4"),  # the stem's probability in each topic, summed over the topics
        ("vector", "i1", DIMENSIONS),
        ("topics", "u1", TOPICS),  # 255 times the square root of each topic's share of that sum
    ]
)


@dataclass(frozen=True)
class Lexicon:
    """A table of stems. Its methods take the rows that `rows` returns, where -1 is an unknown stem."""

    hashes: Directory
    records: NDArray[Any]
    rarest: float

    def rows(self, stems: Collection[str]) -> Ints:
        """The row of each stem, or -1."""
        return self.hashes.find(hash_words(stems))

    def idf(self, rows: Ints) -> Floats:
        """Minus the log of the share of general documents that hold each stem. Unknown ones are rarest."""
        return self._column("idf", rows, self.rarest)

    def vectors(self, rows: Ints) -> Floats:
        """Word vectors of length one, and zeros for unknown stems."""
        return unit_rows(self._column("vector", rows))

    def topics(self, rows: Ints) -> Floats:
        """Each stem's probability in each topic, scaled to add up to about one. Zeros for unknown stems."""
        return np.square(self._column("topics", rows) / 255)

    def mass(self, rows: Ints) -> Floats:
        """The factor that turns `topics` back into the probability of the stem given the topic."""
        return self._column("mass", rows)

    def _column(self, name: str, rows: Ints, unknown: float = 0) -> Floats:
        if not len(self.records):
            return np.full((len(rows), *RECORD[name].shape), unknown, np.float32)
        values = self.records.take(rows)[name].astype(np.float32)
        values[rows < 0] = unknown
        return values


@cache
def get_lexicon(language: str = "en") -> Lexicon:
    """The shipped lexicon for English. For any other language, one that knows no stem."""
    records = np.asarray(np.load(TABLE, mmap_mode="r")) if language == "en" else np.zeros(0, RECORD)
    hashes = Directory(np.ascontiguousarray(records["hash"]))
    return Lexicon(hashes, records, float(records["idf"].max(initial=1)))
