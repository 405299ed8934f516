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
        chosen, barred = np.zeros((1, size), bool), np.zeros((1, size), bool)
        unmet = np.ones((1, len(self.needer)), bool)
        needs = (self.needer[:, None] == np.arange(size)).astype(np.float32)
        left, worth, spent, key = (
            self.weights[None],
            np.zeros(1),
            np.zeros(1, np.int64),
            np.zeros(1, np.uint64),
        )
        best, best_worth = chosen[0], -np.inf
        while True:
            open_ = (
                ~barred & (self.costs <= (room - spent)[:, None]) & (unmet.astype(np.float32) @ needs == 0)
            )
            state, row = open_.nonzero()
            if not len(row):
                return best
            worths = worth[state] + (left @ self.matrix.T)[state, row] + self.own[row]
            top = int(worths.argmax())
            if fill or worths[top] > best_worth:
                best, best_worth = chosen[state[top]].copy(), worths[top]
                best[row[top]] = True
            promise = rate * (spent[state] + self.costs[row]) - worths
            order = (
                np.argpartition(promise, 3 * width)[: 3 * width]
                if len(row) > 3 * width
                else np.arange(len(row))
            )
            order = order[np.lexsort((order, promise[order]))]
            keys = key[state[order]] ^ marks[row[order]]
            order = np.array(list(dict(zip(keys.tolist(), order.tolist(), strict=True)).values())[:width])
            state, row, worth = state[order], row[order], worths[order]
            key = key[state] ^ marks[row]
            spent = spent[state] + self.costs[row]
            chosen = chosen[state]
            chosen[np.arange(len(row)), row] = True
            barred = barred[state] | self.clash[row]
            unmet = unmet[state] & ~self.able.T[row]
            left = left[state] * (1 - self.matrix[row])


def _scrambled(size: int) -> Hashes:
    marks = np.arange(1, size + 1, dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    return (marks ^ (marks >> np.uint64(31))) * np.uint64(0xBF58476D1CE4E5B9)
