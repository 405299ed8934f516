"""Beam search for the best set among a few hundred sentences."""

from dataclasses import dataclass
from itertools import accumulate, pairwise, starmap

import numpy as np

from conceptsum.arrays import Bools, Floats, Hashes, Ints


@dataclass(frozen=True)
class Problem:
    """A small, dense instance: a row for each sentence.

    Sentence `needer[i]` may be added only after one of the sentences that `able[i]` marks.
    """

    matrix: Floats
    weights: Floats
    own: Floats
    costs: Ints
    clash: Bools
    needer: Ints
    able: Bools

    def solve(self, room: int, width: int, rate: float, fill: bool) -> Bools:
        """Beam search. With `fill`, a larger set always beats a smaller one.

        Sets of different cost are compared as if their unspent budget would earn at `rate`.
        """
        size = len(self.costs)
        marks = _scrambled(size)  # a set is known by the exclusive or of its members' marks
        needs = (self.needer[:, None] == np.arange(size)).astype(np.float32)
        holds = np.ascontiguousarray(self.matrix.T)
        # A set is a row of what it leaves: sentences unchosen, sentences free of clashes, needs unmet, and
        # the items' weights. Adding a sentence multiplies that by the sentence's row of zeros and ones.
        ends = accumulate([0, size, size, len(self.needer), len(self.weights)])
        unchosen, free, unmet, weights = starmap(slice, pairwise(ends))
        effects = 1 - np.concatenate([np.eye(size, dtype=bool), self.clash, self.able.T, self.matrix], axis=1)
        left = np.ones_like(effects[:1])
        left[:, weights] = self.weights
        worth, spent, key = np.zeros(1), np.zeros(1, np.int64), np.zeros(1, np.uint64)
        best, best_worth = left[0], -np.inf
        while True:
            costs = spent[:, None] + self.costs
            open_ = (costs <= room) & (left[:, free] > left[:, unmet] @ needs)
            state, row = open_.nonzero()
            if not len(row):
                return best[unchosen] == 0
            costs, worths = costs[open_], worth[state] + (left[:, weights] @ holds)[open_] + self.own[row]
            top = worths.argmax()
            if fill or worths[top] > best_worth:
                best, best_worth = left[state[top]] * effects[row[top]], worths[top]
            order, keys = _lowest(rate * costs - worths, 3 * width), key[state] ^ marks[row]
            different = dict(zip(keys[order].tolist(), order.tolist(), strict=True))
            order = np.array(list(different.values())[:width])
            worth, spent, key = worths[order], costs[order], keys[order]
            left = left.take(state[order], axis=0) * effects.take(row[order], axis=0)


def _lowest(values: Floats, count: int) -> Ints:
    """The places of the lowest values, in order."""
    places = values.argpartition(count)[:count] if len(values) > count else np.arange(len(values))
    return places[np.lexsort((places, values[places]))]


def _scrambled(size: int) -> Hashes:
    marks = np.arange(1, size + 1, dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    return (marks ^ (marks >> np.uint64(31))) * np.uint64(0xBF58476D1CE4E5B9)
