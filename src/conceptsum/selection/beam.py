"""Beam search for the best set among a few hundred sentences."""

from dataclasses import dataclass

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
        # What adding each sentence leaves of the needs, the items and the other sentences.
        still_unmet, uncovered, still_free = (~self.able.T).astype(np.float32), 1 - self.matrix, ~self.clash
        itself = np.eye(size, dtype=bool)
        # One row for each set in the beam, which begins with the empty set.
        chosen, free = np.zeros((1, size), bool), np.ones((1, size), bool)
        unmet, left = np.ones((1, len(self.needer)), np.float32), self.weights[None]
        worth, spent, key = np.zeros(1), np.zeros(1, np.int64), np.zeros(1, np.uint64)
        best, best_worth = chosen[0], -np.inf
        while True:
            costs = spent[:, None] + self.costs
            open_ = free & (costs <= room) & (unmet @ needs == 0)
            state, row = open_.nonzero()
            if not len(row):
                return best
            costs, worths = costs[open_], (worth[:, None] + left @ self.matrix.T + self.own)[open_]
            top = worths.argmax()
            if fill or worths[top] > best_worth:
                best, best_worth = chosen[state[top]] | itself[row[top]], worths[top]
            order = _lowest(rate * costs - worths, 3 * width)
            keys = key[state] ^ marks[row]
            order = np.array(
                list(dict(zip(keys[order].tolist(), order.tolist(), strict=True)).values())[:width]
            )
            state, row, worth, spent, key = state[order], row[order], worths[order], costs[order], keys[order]
            chosen = chosen.take(state, 0) | itself.take(row, 0)
            free = free.take(state, 0) & still_free.take(row, 0)
            unmet = unmet.take(state, 0) * still_unmet.take(row, 0)
            left = left.take(state, 0) * uncovered.take(row, 0)


def _lowest(values: Floats, count: int) -> Ints:
    """The places of the lowest values, in order."""
    places = values.argpartition(count)[:count] if len(values) > count else np.arange(len(values))
    return places[np.lexsort((places, values[places]))]


def _scrambled(size: int) -> Hashes:
    marks = np.arange(1, size + 1, dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    return (marks ^ (marks >> np.uint64(31))) * np.uint64(0xBF58476D1CE4E5B9)
