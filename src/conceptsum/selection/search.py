"""Searching for the readable set of sentences that is worth most within the budget."""

from collections.abc import Iterator

import numpy as np

from conceptsum.analysis import Analysis
from conceptsum.arrays import Bools, Floats, Ints, first_places, marked, maxima, sums
from conceptsum.budget import Budget
from conceptsum.incidence import Incidence
from conceptsum.selection.beam import Problem
from conceptsum.selection.objective import Cover, Objective
from conceptsum.selection.rules import Context, clashes

SHORTLIST = 100
BEAM = 40
# A longer summary is chosen in rounds of about this many words, one stretch of the input after another.
ROUND = 600
ROUND_BEAM = 4
# Unspent budget is expected to earn this share of what it does in a dense sentence that overlaps no other.
EXPECTED = 0.5


class Search:
    """One summary in the making. `extend` adds to `chosen`."""

    def __init__(self, analysis: Analysis, objective: Objective, budget: Budget) -> None:
        self.analysis = analysis
        self.budget = budget
        self.rewards = list(objective.rewards.values())
        cover = Cover.join([objective.coverage, *self.rewards])
        self.held = cover.held
        self.weights = cover.weights.copy()
        self.bonus: Floats = sum(objective.bonuses.values(), np.zeros(cover.held.rows))
        self.chosen: list[int] = []
        self.spent = 0
        self._is_unit = np.arange(cover.held.items) < objective.coverage.held.items
        self._taken = np.zeros(cover.held.rows, bool)  # by wording

    def extend(self, allowed: Bools, context: Context | None) -> None:
        """Spend what is left of the budget on allowed sentences, each with its `context` if one is given."""
        met = context.met_by(self.chosen) if context else np.zeros(0, bool)
        if self.budget.words * (self.budget.limit - self.spent) > ROUND * self.budget.limit:
            for stretch, limit in self._stretches(self._ranked(allowed)):
                self._round(stretch, limit - self.spent, ROUND_BEAM, context, met)
        rows = self._shortlist(self._ranked(allowed), context)
        self._round(rows, self.budget.limit - self.spent, min(BEAM, len(rows) // 3 + 1), context, met)

    def _ranked(self, allowed: Bools) -> Ints:
        """The allowed sentences that fit, densest first, and one of each wording.

        Rewards are left out: each is earned once, so it does not lift all the sentences that offer it.
        """
        costs, wordings = self.budget.costs, self.analysis.wordings
        density = (self.held.row_sums(self.weights * self._is_unit) + self.bonus) / costs
        rows = (allowed & (costs <= self.budget.limit - self.spent) & ~self._taken[wordings]).nonzero()[0]
        rows = rows[(-density[rows]).argsort(kind="stable")]
        return rows[first_places(wordings[rows], len(wordings))[wordings[rows]] == np.arange(len(rows))]

    def _shortlist(self, ranked: Ints, context: Context | None) -> Ints:
        """The densest sentences, the best that offer each reward, and what all of those need before them."""
        enough = int(self.budget.costs[ranked].cumsum().searchsorted(4 * (self.budget.limit - self.spent)))
        rows = ranked[: min(max(SHORTLIST, enough), 6 * SHORTLIST)]
        if len(rows) < len(ranked):
            rows = np.union1d(rows, self._rewarded(ranked, context))
            if context:
                rows = np.union1d(rows, _best_holders(context.supplies, ranked, context.needs.take(rows)[1]))
        return rows

    def _rewarded(self, ranked: Ints, context: Context | None) -> Ints:
        """For each reward, the best sentence that offers it, and the best that also stands alone."""
        alone = ranked[np.diff(context.needs.bounds)[ranked] == 0] if context else ranked
        found = [
            _best_holders(reward.held, rows, slice(None))
            for reward in self.rewards
            for rows in (ranked, alone)
        ]
        return np.concatenate([ranked[:0], *found])

    def _stretches(self, ranked: Ints) -> Iterator[tuple[Ints, int]]:
        """Runs of good sentences in input order, each with how much may be spent by its end.

        A stretch gets the budget that its share of the densest sentences would take.
        """
        costs, left, limit = self.budget.costs, self.budget.limit - self.spent, self.spent
        rewarded = np.unique(self._rewarded(ranked, None))
        ranked = np.concatenate([rewarded, ranked[~np.isin(ranked, rewarded)]])
        reach = costs[ranked].cumsum()
        densest, pool = np.sort(ranked[reach <= left]), np.sort(ranked[reach <= 3 * left])
        rounds = max(self.budget.words // ROUND + 1, len(pool) // (3 * SHORTLIST))
        for stretch in filter(len, np.array_split(pool, rounds)):
            limit += int(costs[densest[slice(*densest.searchsorted([stretch[0], stretch[-1] + 1]))]].sum())
            yield stretch, limit

    def _round(self, rows: Ints, room: int, width: int, context: Context | None, met: Bools) -> None:
        rows = rows[~self._taken[self.analysis.wordings[rows]]]
        clash = clashes(self.analysis, np.concatenate([rows, np.array(self.chosen[-SHORTLIST:], np.int64)]))
        if self.chosen:
            keep = marked(~clash[: len(rows), len(rows) :].any(axis=1))
            rows, clash = rows[keep], clash[keep][:, keep]
        if not len(rows):
            return
        matrix, weights, own = self.held.dense(rows, self.weights)
        needer, able = context.providers(rows, met) if context else (rows[:0], np.zeros((0, len(rows)), bool))
        problem = Problem(
            matrix, weights, own + self.bonus[rows], self.budget.costs[rows], clash, needer, able
        )
        place, item = self.held.take(rows)
        density = (
            sums(place, self.weights[item] * self._is_unit[item], len(rows)) + self.bonus[rows]
        ) / problem.costs
        rate = EXPECTED * np.sort(density)[3 * len(rows) // 4]
        taken = rows[problem.solve(room, width, rate, self.budget.exact)]
        self.chosen += taken.tolist()
        self.spent += int(self.budget.costs[taken].sum())
        self.weights[self.held.take(taken)[1]] = 0
        self._taken[self.analysis.wordings[taken]] = True
        if context:
            met[context.supplies.take(taken)[1]] = True


def _best_holders(table: Incidence, ranked: Ints, items: Ints | slice) -> Ints:
    """For each of some items, the first of the ranked sentences that holds it, if any does."""
    from_end = np.zeros(table.rows)
    from_end[ranked] = np.arange(len(ranked), 0, -1)
    best = maxima(table.item, from_end[table.row], table.items)[items].astype(np.int64)
    return ranked[len(ranked) - best[best > 0]]
