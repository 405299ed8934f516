"""What makes a set of sentences readable: each has what it leans on, and no two say the same."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from conceptsum.arrays import Bools, Floats, Ints
from conceptsum.incidence import Incidence
from conceptsum.selection.referring import SHORTEST_NARRATION, find_definite, name_forms

if TYPE_CHECKING:
    from conceptsum.analysis import Analysis

# Two sentences say the same if the shorter has this share of its distinctive terms in the other, or so many
# terms of any kind that they make up a smaller share. Both were set by reading summaries of TAC clusters.
SAME_FACT = 0.55
SHARED_TERMS, SHARED_SHARE = 6, 0.4
FEWEST_WORDS, FEWEST_TERMS = 6, 3


@dataclass(frozen=True)
class Context:
    """What each sentence `needs` before it, and what each `supplies`.

    An item is a sentence, which only that sentence supplies, the full name of a person, or a noun.
    """

    needs: Incidence
    supplies: Incidence
    document: Ints

    def providers(self, rows: Ints, met: Bools) -> tuple[Ints, Bools]:
        """For each need of `rows` that is not `met`: the place of its sentence, and who can meet it."""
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


def find_context(analysis: "Analysis") -> Context:
    """A leaning sentence needs the one before it, a bare surname the full name, and "the plan" a plan."""
    sentences, tokens, terms = analysis.collection.sentences, analysis.collection.tokens, analysis.terms
    mentions, every = analysis.links.mentions, np.arange(len(sentences))
    people, nouns = len(sentences), len(sentences) + len(analysis.links.concepts)
    nothing = nouns + terms.items  # what the first sentence of a document leans on
    bare, full = name_forms(analysis)
    definite = find_definite(analysis)
    is_wanted = np.zeros(terms.items, bool)
    is_wanted[tokens.stem[definite]] = True
    introduces = is_wanted[tokens.stem]
    introduces[definite] = False

    def table(*pairs: tuple[Ints, Ints]) -> Incidence:
        rows, items = map(np.concatenate, zip(*pairs, strict=True))
        return Incidence.of(rows, items, len(sentences), nothing + 1)

    return Context(
        needs=table(
            (every[analysis.leaning], np.where(sentences.position > 0, every - 1, nothing)[analysis.leaning]),
            (mentions.sentence[bare], people + mentions.concept[bare]),
            (tokens.sentence[definite], nouns + tokens.stem[definite]),
        ),
        supplies=table(
            (every, every),
            (mentions.sentence[full], people + mentions.concept[full]),
            (tokens.sentence[introduces], nouns + tokens.stem[introduces]),
        ),
        document=sentences.document,
    )


def find_scraps(analysis: "Analysis") -> Bools:
    """Sentences that are cut off or too slight to state a fact, where most of the text is better."""
    sentences = analysis.collection.sentences
    length, terms = sentences.length, analysis.term_totals[1]
    # "The battery is great" is all that a review needs to say, with or without a full stop.
    terse = analysis.document_words[sentences.document] < SHORTEST_NARRATION / 2
    slight = np.where(terse, (length < 3) | (terms < 2), (length < FEWEST_WORDS) | (terms < FEWEST_TERMS))
    cut_off = ~sentences.is_finished & ~(terse & (length <= 20))
    scraps = np.zeros(len(length), bool)
    for kind in (slight, cut_off):
        if length[kind].sum() < 0.4 * length.sum():
            scraps |= kind
    return scraps


def clashes(analysis: "Analysis", rows: Ints) -> Bools:
    """Which pairs among some sentences state the same fact."""
    matrix, weights, _ = analysis.terms.dense(rows, analysis.distinctiveness)
    same = _same_fact(analysis, rows[:, None], rows, (matrix * weights) @ matrix.T, matrix @ matrix.T)
    return same | (analysis.wordings[rows][:, None] == analysis.wordings[rows])


def same_wording(analysis: "Analysis", chosen: list[int]) -> Bools:
    """The chosen sentences and their exact repeats."""
    taken = np.zeros(len(analysis.wordings), bool)
    taken[analysis.wordings[chosen]] = True
    return taken[analysis.wordings]


def repeats(analysis: "Analysis", chosen: list[int]) -> Bools:
    """Which sentences state the same fact as a chosen one. A long summary is compared by exact wording."""
    terms, same = analysis.terms, same_wording(analysis, chosen)
    for sentence in chosen if len(chosen) <= 40 else ():
        held = np.zeros(terms.items)
        held[terms.item[terms.bounds[sentence] : terms.bounds[sentence + 1]]] = 1
        weight, count = terms.row_sums(held * analysis.distinctiveness), terms.row_sums(held)
        same |= _same_fact(analysis, sentence, slice(None), weight, count)
    return same


def _same_fact(
    analysis: "Analysis", one: Ints | int, other: Ints | slice, weight: Floats, count: Floats
) -> Bools:
    """Judge pairs of sentences by the weight and the number of the terms that they share."""
    weights, counts = analysis.term_totals
    return (weight > SAME_FACT * np.minimum(weights[one], weights[other])) | (
        (count >= SHARED_TERMS) & (count >= SHARED_SHARE * np.minimum(counts[one], counts[other]))
    )
