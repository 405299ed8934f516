"""What makes a set of sentences readable: each has what it leans on, and no two say the same."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from conceptsum.arrays import Bools, Floats, Ints
from conceptsum.incidence import Incidence
from conceptsum.selection.dependence import name_forms

if TYPE_CHECKING:
    from conceptsum.analysis import Analysis

# Two sentences say the same if the shorter has this share of its terms, weighted by idf, in the other.
SAME_FACT = 0.55
SHORTEST = 5


@dataclass(frozen=True)
class Context:
    """What each sentence `needs` before it, and what each `supplies`.

    An item is either a sentence, which only that sentence supplies, or the full name of a person.
    """

    needs: Incidence
    supplies: Incidence
    document: Ints

    def providers(self, rows: Ints, met: Bools) -> tuple[Ints, Bools]:
        """For each need of `rows` that is not `met`: the place of its sentence, and which rows can meet it."""
        needer, item = self.needs.take(rows)
        needer, item = needer[~met[item]], item[~met[item]]
        supplier, supplied = self.supplies.take(rows)
        need, pair = np.nonzero(item[:, None] == supplied)
        able = np.zeros((len(item), len(rows)), bool)
        able[need, supplier[pair]] = True
        # A document's sentences keep their order, so a later one cannot introduce an earlier one.
        sentence = rows[needer][:, None]
        return needer, able & ((rows < sentence) | (self.document[rows] != self.document[sentence]))

    def met_by(self, chosen: list[int]) -> Bools:
        """The items that some sentences supply."""
        met = np.zeros(self.supplies.items, bool)
        met[self.supplies.take(np.array(chosen, np.int64))[1]] = True
        return met


def find_context(analysis: "Analysis", leaning: Bools) -> Context:
    """A leaning sentence needs the one before it, and a bare surname needs the person's full name."""
    sentences, mentions, concepts = (
        analysis.collection.sentences,
        analysis.links.mentions,
        analysis.links.concepts,
    )
    count, every = len(sentences), np.arange(len(sentences))
    nothing = count + len(concepts)  # what the first sentence of a document leans on
    bare, full = name_forms(analysis)
    previous = np.where(sentences.position > 0, every - 1, nothing)
    return Context(
        needs=Incidence.of(
            np.concatenate([every[leaning], mentions.sentence[bare]]),
            np.concatenate([previous[leaning], count + mentions.concept[bare]]),
            count,
            nothing + 1,
        ),
        supplies=Incidence.of(
            np.concatenate([every, mentions.sentence[full]]),
            np.concatenate([every, count + mentions.concept[full]]),
            count,
            nothing + 1,
        ),
        document=sentences.document,
    )


def find_scraps(analysis: "Analysis") -> Bools:
    """Sentences too slight to state a fact, where most of the text is longer ones."""
    length = analysis.collection.sentences.length
    slight = (length < SHORTEST) | (np.diff(analysis.terms.bounds) < 2)
    return slight & (4 * length[slight].sum() < length.sum())


def clashes(analysis: "Analysis", rows: Ints) -> Bools:
    """Which pairs among some sentences state the same fact."""
    matrix, weights, own = analysis.terms.dense(rows, _term_weights(analysis))
    size = matrix @ weights + own
    same = (matrix * weights) @ matrix.T > SAME_FACT * np.minimum(size[:, None], size)
    return same | (analysis.wordings[rows][:, None] == analysis.wordings[rows])


def same_wording(analysis: "Analysis", chosen: list[int]) -> Bools:
    """The chosen sentences and their exact repeats."""
    taken = np.zeros(len(analysis.wordings), bool)
    taken[analysis.wordings[chosen]] = True
    return taken[analysis.wordings]


def repeats(analysis: "Analysis", chosen: list[int]) -> Bools:
    """Which sentences state the same fact as a chosen one. A long summary is compared by exact wording."""
    terms, weights = analysis.terms, _term_weights(analysis)
    size = terms.row_sums(weights)
    same = same_wording(analysis, chosen)
    for sentence in chosen if len(chosen) <= 40 else ():
        held = np.zeros(terms.items)
        held[terms.item[terms.bounds[sentence] : terms.bounds[sentence + 1]]] = 1
        same |= terms.row_sums(held * weights) > SAME_FACT * np.minimum(size, size[sentence])
    return same


def _term_weights(analysis: "Analysis") -> Floats:
    """Rare words carry the fact, unless the whole collection is about them."""
    return np.log((analysis.votes.sum() + 2) / (analysis.counts + 1))
