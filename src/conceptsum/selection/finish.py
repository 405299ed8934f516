"""The promises that hold for every method: the budget, text that fits comes back whole, the count."""

import numpy as np

from conceptsum.analysis import Analysis
from conceptsum.arrays import Floats, Ints
from conceptsum.budget import Budget
from conceptsum.selection.order import reading_order


def distinct(analysis: Analysis) -> Ints:
    """The first sentence with each wording."""
    return np.unique(analysis.wordings, return_index=True)[1]


def fits_whole(analysis: Analysis, budget: Budget) -> bool:
    """Whether the budget holds every sentence, exact repeats aside."""
    return bool(budget.costs[distinct(analysis)].sum() <= budget.limit)


def finish(analysis: Analysis, budget: Budget, chosen: list[int], scores: Floats) -> list[int]:
    """Turn a method's choice into the summary's sentences, in reading order."""
    if fits_whole(analysis, budget):
        return distinct(analysis).tolist()
    wordings, costs = analysis.wordings.tolist(), budget.costs.tolist()
    kept: dict[int, int] = {}
    left = budget.limit

    def offer(sentence: int) -> None:
        nonlocal left
        if wordings[sentence] not in kept and costs[sentence] <= left:
            kept[wordings[sentence]] = sentence
            left -= costs[sentence]

    for sentence in chosen:
        offer(sentence)
    if not kept or (budget.exact and left):
        for sentence in np.lexsort((-scores, ~analysis.votes)).tolist():
            offer(sentence)
    return reading_order(analysis, list(kept.values()))
