"""A sparse table of which rows hold which items. SciPy has one, but takes too long to import."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conceptsum.arrays import Floats, Ints, distinct, marked, ranges, run_starts, sums


@dataclass(frozen=True)
class Incidence:
    """Distinct (row, item) pairs, sorted. Rows are usually sentences, and items stems or units."""

    row: Ints
    item: Ints
    rows: int
    items: int

    @classmethod
    def of(cls, row: Ints, item: Ints, rows: int, items: int) -> "Incidence":
        """Build the table from pairs in any order, which may repeat."""
        keys = np.multiply(row, items, dtype=np.int64)
        keys += item
        keys.sort()
        keys = keys[run_starts(keys)]
        row = keys // max(items, 1)
        keys -= row * items
        return cls(row, keys, rows, items)

    @cached_property
    def bounds(self) -> Ints:
        """Where each row's pairs start, and where the last one's end."""
        return self.row.searchsorted(np.arange(self.rows + 1))

    def take(self, rows: Ints) -> tuple[Ints, Ints]:
        """The pairs of some rows: each one's place in `rows`, and its item."""
        place, pairs = ranges(self.bounds[rows], self.bounds[1:][rows])
        return place, self.item[pairs]

    def row_sums(self, values: NDArray[Any]) -> Floats:
        """For each row, the sum of its items' values."""
        return sums(self.row, values[self.item], self.rows)

    def item_sums(self, values: NDArray[Any]) -> Floats:
        """For each item, the sum of its rows' values."""
        return sums(self.item, values[self.row], self.items)

    def dense(self, rows: Ints, weights: Floats) -> tuple[Floats, Floats, Floats]:
        """Some rows as a matrix of zeros and ones, with a column for each item that two of them share.

        Also returns those items' weights, and each row's total weight of the items that it alone holds.
        """
        place, item = self.take(rows)
        items, column = distinct(item)
        shared = np.bincount(column) > 1
        in_shared = shared[column]
        pairs = marked(in_shared)
        matrix = np.zeros((len(rows), np.count_nonzero(shared)), np.float32)
        matrix[place[pairs], (shared.cumsum() - 1)[column[pairs]]] = 1
        own = sums(place, weights[item] * ~in_shared, len(rows))
        return matrix, weights[items[shared]].astype(np.float32), own
