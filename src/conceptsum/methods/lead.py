"""The baseline: the opening of the first document, as in the DUC and TAC evaluations."""

import numpy as np

from conceptsum.methods.base import Choice, Method, Settings
from conceptsum.methods.material import Material, published


def prepare(settings: Settings) -> Method:
    return published(choose, settings, usable=lambda analysis: ~analysis.furniture)


def choose(material: Material) -> Choice:
    budget = material.budget
    rows = np.sort(np.unique(material.analysis.wordings[material.rows], return_index=True)[1])
    rows = rows[budget.costs[rows] <= budget.limit]
    chosen = rows[np.cumsum(budget.costs[rows]) <= budget.limit]
    notices = ["lead takes the opening whatever the query asks"] if material.analysis.query else []
    return Choice(chosen.tolist(), {"position": 1 / (1 + material.rows)}, notices=notices)
