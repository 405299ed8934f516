"""Searching for the readable set of sentences that is worth most within the budget."""

import numpy as np

from conceptsum.analysis import Analysis
from conceptsum.arrays import Bools, Floats, Ints, maxima
from conceptsum.budget import Budget
from conceptsum.selection.beam import Problem
from conceptsum.selection.objective import Cover, Objective
from conceptsum.selection.rules import Context, clashes

SHORTLIST = 100
BEAM = 40
# A longer summary is chosen in rounds of about this many words, one stretch of the input after another.
ROUND = 600
ROUND_BEAM = 4


class Search:
    """One summary in the making. `extend` adds to `chosen`."""

    def __init__(self, analysis: Analysis, objective: Objective, budget: Budget) -> None:
        self.analysis = analysis
        self.budget = budget
        cover = Cover.join(list(objective.covers.values()))
        self.held = cover.held
        self.weights = cover.weights.copy()
        self.bonus: Floats = sum(objective.bonuses.values(), np.zeros(cover.held.rows))
        self.chosen: list[int] = []
        self.spent = 0
        self._taken = np.zeros(cover.held.rows, bool)  # by wording

    def extend(self, allowed: Bools, context: Context | None) -> None:
        """Spend what is left of the budget on allowed sentences, giving each its `context` if there is one."""
        costs, left = self.budget.costs, self.budget.limit - self.spent
        worth = self.held.row_sums(self.weights) + self.bonus
        density = worth if self.budget.exact else worth / costs
        allowed = allowed & (costs <= left)
        allowed[self.chosen] = False
        ranked = np.flatnonzero(allowed)[np.argsort(-density[allowed], kind="stable")]
        if not len(ranked):
            return
        met = context.met_by(self.chosen) if context else np.zeros(0, bool)
        rounds = -(-self.budget.words * left // (ROUND * self.budget.limit))
        if rounds == 1:
            self._round(self._shortlist(ranked, density, context, left), left, BEAM, context, met)
            return
        # Each stretch gets the budget that its share of the densest sentences would take.
        reach = np.cumsum(costs[ranked])
        densest, pool = np.sort(ranked[reach <= left]), np.sort(ranked[reach <= 3 * left])
        limit = self.spent
        for stretch in np.array_split(pool, min(len(pool), max(rounds, len(pool) // 300))):
            limit += int(
                costs[densest[slice(*np.searchsorted(densest, [stretch[0], stretch[-1] + 1]))]].sum()
            )
            self._round(stretch, limit - self.spent, ROUND_BEAM, context, met)

    def _shortlist(self, ranked: Ints, density: Floats, context: Context | None, left: int) -> Ints:
        """The densest sentences, what they need before them, and the best holder of each heavy item."""
        ranked = ranked[np.sort(np.unique(self.analysis.wordings[ranked], return_index=True)[1])]
        enough = int(np.searchsorted(np.cumsum(self.budget.costs[ranked]), 4 * left))
        rows = ranked[: min(max(SHORTLIST, enough), 6 * SHORTLIST)]
        if len(rows) < len(ranked):
            rank = np.zeros(len(density))
            rank[ranked] = np.arange(len(ranked), 0, -1)
            best = [
                maxima(self.held.item, rank[self.held.row], self.held.items)[np.argsort(-self.weights)[:20]]
            ]
            if context:
                supplies = context.supplies
                best.append(
                    maxima(supplies.item, rank[supplies.row], supplies.items)[context.needs.take(rows)[1]]
                )
            ranks = np.concatenate(best).astype(np.int64)
            rows = np.union1d(rows, ranked[len(ranked) - ranks[ranks > 0]])
        return rows

    def _round(self, rows: Ints, room: int, width: int, context: Context | None, met: Bools) -> None:
        rows = rows[~self._taken[self.analysis.wordings[rows]]]
        recent = np.array(self.chosen[-SHORTLIST:], np.int64)
        clash = clashes(self.analysis, np.concatenate([rows, recent]))
        keep = np.flatnonzero(~clash[: len(rows), len(rows) :].any(axis=1))
        rows = rows[keep]
        if not len(rows):
            return
        matrix, weights, own = self.held.dense(rows, self.weights)
        needer, able = context.providers(rows, met) if context else (rows[:0], np.zeros((0, len(rows)), bool))
        problem = Problem(
            matrix,
            weights,
            own + self.bonus[rows],
            self.budget.costs[rows],
            clash[np.ix_(keep, keep)],
            needer,
            able,
        )
        taken = rows[problem.solve(room, width, self.budget.exact)]
        self.chosen += taken.tolist()
        self.spent += int(self.budget.costs[taken].sum())
        self.weights[self.held.take(taken)[1]] = 0
        self._taken[self.analysis.wordings[taken]] = True
        if context:
            met[context.supplies.take(taken)[1]] = True
