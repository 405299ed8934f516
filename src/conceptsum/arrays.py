"""Array types, and the grouping operations that the stages share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]
Hashes = NDArray[np.uint64]


def ranges(starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
    """Concatenate `range(start, stop)` for each pair. Returns each value's pair, and the values."""
    sizes = stops - starts
    owner = np.arange(len(sizes)).repeat(sizes)
    return owner, np.arange(len(owner)) + (starts - sizes.cumsum() + sizes)[owner]


def run_starts(values: NDArray[Any]) -> Bools:
    """True wherever a value differs from the one before it."""
    starts = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=starts[1:])
    return starts


def sums(groups: Ints, values: NDArray[Any], size: int) -> Floats:
    """The sum of `values` in each of `size` groups."""
    return np.bincount(groups, values, size).astype(np.float64, copy=False)


def maxima(groups: Ints, values: NDArray[Any], size: int) -> Floats:
    """The largest of `values` in each of `size` groups, and at least zero."""
    largest = np.zeros(size)
    np.maximum.at(largest, groups, values.astype(np.float64, copy=False))
    return largest


def relative(values: Floats) -> Floats:
    """Values as shares of the largest."""
    return values / (values.max(initial=0) + 1e-9)


def find(keys: NDArray[Any], wanted: NDArray[Any]) -> Ints:
    """The position of each wanted value in the sorted `keys`, or -1."""
    if not len(keys):
        return np.full(len(wanted), -1)
    places = np.minimum(keys.searchsorted(wanted), len(keys) - 1)
    return np.where(keys[places] == wanted, places, -1)


def unit_rows(matrix: Floats) -> Floats:
    """Scale each row to length one. Rows of zeros stay as they are."""
    lengths = np.sqrt(np.einsum("ij,ij->i", matrix, matrix))
    return matrix / np.maximum(lengths, 1e-9)[:, None]
