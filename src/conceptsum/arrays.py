"""Array types, and the grouping operations that the stages share."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]
Hashes = NDArray[np.uint64]


def ranges(starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
    """Concatenate `range(start, stop)` for each pair. Returns each value's pair, and the values."""
    sizes = stops - starts
    owner = np.arange(len(sizes)).repeat(sizes)
    return owner, np.arange(len(owner)) + (stops - sizes.cumsum())[owner]


def run_starts(values: NDArray[Any]) -> Bools:
    """True wherever a value differs from the one before it."""
    starts = np.empty(len(values), bool)
    starts[:1] = True
    np.not_equal(values[1:], values[:-1], out=starts[1:])
    return starts


def joined(parts: list[NDArray[Any]], dtype: DTypeLike) -> NDArray[Any]:
    """Concatenate any number of arrays. One alone is not copied."""
    if len(parts) == 1:
        return parts[0].astype(dtype, copy=False)
    return np.concatenate([np.zeros(0, dtype), *parts], dtype=dtype)


def padded(values: NDArray[Any], last: Any) -> NDArray[Any]:
    """The values and one more, which the place -1 then stands for."""
    longer = np.empty(len(values) + 1, values.dtype)
    longer[:-1], longer[-1] = values, last
    return longer


def marked(marks: Any) -> Ints:
    """The places of the true values. `np.flatnonzero` takes three times as long on a short array."""
    return marks.nonzero()[0]


def distinct(values: NDArray[Any]) -> tuple[NDArray[Any], Ints]:
    """The distinct values, sorted, and each value's place among them: `np.unique` with half the overhead."""
    order = values.argsort()
    ordered = values[order]
    starts = run_starts(ordered)
    places = np.empty(len(values), np.intp)
    places[order] = starts.cumsum() - 1
    return ordered.compress(starts), places


def first_places(groups: Ints, size: int) -> Ints:
    """Where each of `size` groups first appears, or else the end."""
    firsts = np.full(size, len(groups))
    np.minimum.at(firsts, groups, np.arange(len(groups)))
    return firsts


def sums(groups: Ints, values: NDArray[Any], size: int) -> Floats:
    """The sum of `values` in each of `size` groups."""
    totals: NDArray[Any] = np.bincount(groups, values, size)
    return totals if len(groups) else np.zeros(size)  # for no groups, NumPy gives integers


def maxima(groups: Ints, values: NDArray[Any], size: int) -> Floats:
    """The largest of `values` in each of `size` groups, and at least zero."""
    largest = np.zeros(size)
    np.maximum.at(largest, groups, values.astype(np.float64, copy=False))
    return largest


def relative(values: Floats) -> Floats:
    """Values as shares of the largest."""
    return values / (np.maximum.reduce(values, initial=0) + 1e-9)


def rectify(values: Floats) -> Floats:
    """Set negative values to zero, in place. `np.maximum` with a scalar takes eight times as long."""
    return values.clip(0, np.inf, out=values)


def find(keys: NDArray[Any], wanted: NDArray[Any]) -> Ints:
    """The position of each wanted value in the sorted `keys`, or -1."""
    if not len(keys):
        return np.full(len(wanted), -1)
    return confirmed(keys, keys.searchsorted(wanted), wanted)


def confirmed(keys: NDArray[Any], places: Ints, wanted: NDArray[Any]) -> Ints:
    """The places that a search ended at, with -1 for each that does not hold the wanted key."""
    places[keys.take(places, mode="clip") != wanted] = -1
    return places


class Directory:
    """Sorted hashes, and where each run of leading bits begins among them.

    Hashes are evenly spread, so a search starts within a step or two of its end. That is far faster than
    bisecting a table of some hundred thousand, which misses the cache and mispredicts at every step.
    """

    def __init__(self, keys: NDArray[np.unsignedinteger[Any]]) -> None:
        self.keys = keys
        bits = len(keys).bit_length()
        self._shift = 8 * keys.itemsize - bits
        self._starts = np.zeros((1 << bits) + 1, np.int32)
        np.bincount(self._slots(keys), minlength=1 << bits).cumsum(out=self._starts[1:])

    def __len__(self) -> int:
        return len(self.keys)

    def _slots(self, keys: NDArray[Any]) -> Ints:
        return (keys >> self._shift).astype(np.intp)

    def search(self, wanted: NDArray[Any]) -> Ints:
        """What `searchsorted` returns. There must be a key."""
        places = self._starts.take(self._slots(wanted)).astype(np.intp)
        for _ in range(2):
            places += self.keys.take(places, mode="clip") < wanted
        short = marked(self.keys.take(places, mode="clip") < wanted)
        places[short] = self.keys.searchsorted(wanted[short])
        return places

    def find(self, wanted: NDArray[Any]) -> Ints:
        """The position of each wanted key, or -1."""
        return confirmed(self.keys, self.search(wanted), wanted) if len(self) else np.full(len(wanted), -1)


def unit_rows(matrix: Floats) -> Floats:
    """Scale each row to length one. Rows of zeros stay as they are."""
    return matrix / np.maximum(np.sqrt(np.vecdot(matrix, matrix)), 1e-9)[:, None]
