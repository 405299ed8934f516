"""What a published method reads: the sentences and words that are left once noise is taken out."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from conceptsum.analysis import Analysis, stage
from conceptsum.arrays import Bools, Floats, Ints, ranges, relative, sums
from conceptsum.budget import Budget
from conceptsum.errors import InputError, OptionError
from conceptsum.incidence import Incidence
from conceptsum.methods.base import Choice, Job, Method, Settings
from conceptsum.noise.filter import probabilities
from conceptsum.selection.rules import find_scraps, repeats
from conceptsum.signals.base import nearby
from conceptsum.text.units import Kind

# Choosing a long summary greedily takes time in proportion to its sentences times those of the input.
MOST_SENTENCES = 100_000
FILTERS = {kind.name.lower(): kind for kind in Kind}
# The filter keeps so many units for each word of the summary, and sentences for so many summaries.
# Chosen by ROUGE-2 on tac2009, tac2010 and duc2006.
UNITS_KEPT = {Kind.WORDS: 1.0, Kind.BIGRAMS: 1.5, Kind.CONCEPTS: 0.75}
SUMMARIES_KEPT = 8
# What a sentence still counts for when it is far from the query, or from the top of its document.
# The second adds about 0.4 to the ROUGE-2 of mreg and embdist on tac2009, tac2010 and duc2006.
UNASKED, LATE = 0.1, 0.25
# Trained for ROUGE alone, a model passes over the answer to a pointed question for the main event. Halving
# the score of what is far from the query mends that, for about 0.2 of ROUGE-2 on duc2006.
UNASKED_SCORE = 0.5


@dataclass(frozen=True)
class Material:
    """`rows` are the sentences in play. A method numbers them from zero, and `terms` has their stems.

    `words` marks the content words that the noise filter has let through, among all the tokens.
    """

    analysis: Analysis
    budget: Budget
    rows: Ints
    words: Bools
    terms: Incidence = field(repr=False)

    @classmethod
    def of(cls, job: Job, kept: Bools, words: Bools) -> "Material":
        tokens, rows = job.analysis.collection.tokens, np.flatnonzero(kept)
        words = words & ~tokens.is_stop & kept[tokens.sentence]
        place, stems = np.cumsum(kept) - 1, len(job.analysis.idf)
        terms = Incidence.of(place[tokens.sentence[words]], tokens.stem[words], len(rows), stems)
        return cls(job.analysis, replace(job.budget, costs=job.budget.costs[rows]), rows, words, terms)

    @stage
    def relevance(self) -> Floats:
        """How near each sentence is to what the query asks, up to one. Without a query, one."""
        if self.analysis.matches is None:
            return np.ones(len(self.rows))
        strength = self.analysis.matches.strength
        match = (strength / (strength.max(axis=1, keepdims=True) + 1e-9)).max(axis=0)
        return relative(match + nearby(self.analysis, match, 3))[self.rows]

    @stage
    def demand(self) -> Floats:
        """The share of a learned score that a sentence keeps, given the query."""
        return UNASKED_SCORE + (1 - UNASKED_SCORE) * self.relevance

    @stage
    def earliness(self) -> Floats:
        """One at the top of a document, and falling from there."""
        return np.exp(-self.analysis.depth[self.rows] / 100)

    @stage
    def focus(self) -> Floats:
        """How much each sentence counts as evidence of what the documents say, up to one."""
        return (UNASKED + (1 - UNASKED) * self.relevance) * (LATE + (1 - LATE) * self.earliness)

    @stage
    def frequency(self) -> Floats:
        """For each stem, the sentences that hold it, each counted by its focus."""
        return self.terms.item_sums(self.focus)


def prose(analysis: Analysis) -> Bools:
    """The sentences that state something on the collection's subject, and are no syndicated copy."""
    return analysis.votes & ~find_scraps(analysis)


def published(
    choose: Callable[[Material], Choice], settings: Settings, usable: Callable[[Analysis], Bools] = prose
) -> Method:
    """Make a method of a function that chooses among the material's rows."""
    if settings.noise_filter is not None and settings.noise_filter not in FILTERS:
        raise OptionError(f"the noise filter works on {', '.join(FILTERS)}, not {settings.noise_filter!r}")

    def method(job: Job) -> Choice:
        count = len(job.budget.costs)
        if count > MOST_SENTENCES:
            raise InputError(
                f"the input has {count:,} sentences, and this method's limit is {MOST_SENTENCES:,}; "
                "use the default method"
            )
        analysis, material = job.analysis, screen(job, usable(job.analysis), settings.noise_filter)
        choice, rows = choose(material), material.rows
        chosen, left_out = rows[choice.chosen].tolist(), ~np.isin(np.arange(count), rows)

        def spread(values: NDArray[Any], others: int) -> NDArray[Any]:
            every = np.full(count, others, values.dtype)
            every[rows] = values
            return every

        return Choice(
            chosen=chosen,
            parts={name: spread(values, 0) for name, values in choice.parts.items()},
            reasons={
                "off topic": left_out & analysis.off_topic[analysis.collection.sentences.document],
                "repeated": (left_out & analysis.copies) | repeats(analysis, chosen),
                "noise": left_out,
            },
            answers=None if choice.answers is None else spread(choice.answers, -1),
            notices=choice.notices,
        )

    return method


def screen(job: Job, kept: Bools, noise_filter: str | None = None) -> Material:
    """The material of the `kept` sentences, or of all if none of those fits the budget."""
    analysis, budget = job.analysis, job.budget
    if not (budget.costs[kept] <= budget.limit).any():
        kept = np.ones_like(kept)
    words = np.ones(len(analysis.collection.tokens), bool) if job.kept is None else job.kept
    if noise_filter:
        kept, words = _filtered(job, FILTERS[noise_filter], kept, words)
    return Material.of(job, kept, words)


def _filtered(job: Job, kind: Kind, kept: Bools, words: Bools) -> tuple[Bools, Bools]:
    """Keep the words of the likeliest units, and the sentences that are richest in those units."""
    analysis, budget, units = job.analysis, job.budget, job.analysis.units
    content = np.concatenate([[0], np.cumsum(words & ~analysis.collection.tokens.is_stop)])
    eligible = (units.kind[units.unit] == kind) & kept[units.sentence]
    eligible &= content[units.last + 1] > content[units.first]
    if not eligible.any():
        return kept, words
    judged = np.bincount(units.unit[eligible], minlength=len(units)) > 0
    chances = probabilities(analysis, budget.words) * judged
    chances[np.argsort(-chances, kind="stable")[int(np.ceil(UNITS_KEPT[kind] * budget.words)) :]] = 0
    passed = eligible & (chances[units.unit] > 0)
    words_left = np.ones_like(words)  # a word that is in no unit of this kind is not judged
    for found, verdict in ((eligible, False), (passed, True)):
        words_left[ranges(units.first[found], units.last[found] + 1)[1]] = verdict

    mass = sums(units.sentence[passed], chances[units.unit[passed]], len(kept))
    richness = mass / np.sqrt(analysis.collection.sentences.length)
    ranked = np.flatnonzero(kept & (budget.costs <= budget.limit))
    ranked = ranked[np.argsort(-richness[ranked], kind="stable")]
    rich = np.zeros_like(kept)
    rich[ranked[np.cumsum(budget.costs[ranked]) <= SUMMARIES_KEPT * budget.limit]] = True
    return rich, words & words_left
