"""Greedy selection under a budget (Lin and Bilmes 2010), which the published methods share."""

from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from conceptsum.arrays import Floats, Ints
from conceptsum.budget import Budget
from conceptsum.incidence import Incidence
from conceptsum.methods.base import Choice
from conceptsum.methods.material import Material


class Gains(Protocol):
    """What each sentence would add to a summary in the making."""

    def parts(self) -> dict[str, Floats]:
        """Named parts that add up to each sentence's gain."""
        ...

    def plus(self, row: int) -> "Gains":
        """The gains once this sentence is in the summary too."""
        ...


def greedy(gains: Gains, budget: Budget, wordings: Ints, exponent: float) -> Choice:
    """Keep taking the best `gain / cost ** exponent`, or start from the best sentence if it beats them all.

    A chosen sentence keeps the parts that it had when it was taken. The others' are against the summary.
    """
    choice = _run(gains, budget, wordings, exponent, None)
    alone = np.where(budget.costs <= budget.limit, sum(gains.parts().values()), -np.inf)
    if choice.chosen and alone.max() > _worth(choice) + 1e-6:
        return _run(gains, budget, wordings, exponent, int(alone.argmax()))
    return choice


def select(gains: Gains, material: Material, exponent: float = 0) -> Choice:
    """Choose greedily among the material's sentences."""
    return greedy(gains, material.budget, material.analysis.wordings[material.rows], exponent)


def _worth(choice: Choice) -> float:
    return float(sum(values[choice.chosen].sum() for values in choice.parts.values()))


def _run(gains: Gains, budget: Budget, wordings: Ints, exponent: float, first: int | None) -> Choice:
    costs, left, penalty = budget.costs, budget.limit, budget.costs ** float(exponent)
    taken: dict[int, dict[str, float]] = {}
    fits = costs <= left
    while fits.any():
        parts = gains.parts()
        merit = np.where(fits, sum(parts.values()) / penalty, -np.inf)
        row = int(merit.argmax()) if taken or first is None else first
        taken[row] = {name: values[row] for name, values in parts.items()}
        left -= int(costs[row])
        fits &= (costs <= left) & (wordings != wordings[row])
        gains = gains.plus(row)
    parts = {name: values.astype(float) for name, values in gains.parts().items()}
    for name, values in parts.items():
        values[list(taken)] = [then[name] for then in taken.values()]
    return Choice(list(taken), parts)


@dataclass(frozen=True)
class Ranking:
    """Fixed scores, of which a sentence loses the share of its terms that the summary already has."""

    scores: dict[str, Floats]
    terms: Incidence
    weights: Floats
    stake: Floats  # what a sentence loses for each unit of weight that is said already
    said: Floats

    @classmethod
    def of(cls, scores: dict[str, Floats], terms: Incidence, weights: Floats) -> "Ranking":
        stake = np.maximum(sum(scores.values()), 0) / (terms.row_sums(weights) + 1e-9)
        return cls(scores, terms, weights, stake, np.zeros(terms.items))

    def parts(self) -> dict[str, Floats]:
        return self.scores | {"redundancy": 0 - self.stake * self.terms.row_sums(self.said)}

    def plus(self, row: int) -> "Ranking":
        said, items = self.said.copy(), self.terms.take(np.array([row]))[1]
        said[items] = self.weights[items]
        return replace(self, said=said)
