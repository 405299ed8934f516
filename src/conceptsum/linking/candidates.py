"""The evidence for each sense of each use: commonness, the mention's form, and the fit to its passage."""

from dataclasses import dataclass

import numpy as np

from conceptsum.arrays import Floats, Ints, maxima, ranges, sums
from conceptsum.knowledge import codes
from conceptsum.linking import words
from conceptsum.linking.context import link_fit, paragraph_vectors, wikipedia_edges, word_fit
from conceptsum.linking.links import Edges, Paragraphs
from conceptsum.linking.reading import Reading
from conceptsum.linking.shapes import COMMA, OPENING, SPACE, following, previous
from conceptsum.text.collection import Case, Collection


@dataclass(frozen=True)
class Candidates:
    """One entry for each pair of a use and a sense, sorted by use. `features` has a row for each feature."""

    use: Ints
    concept: Ints
    reasons: Ints
    share: Floats  # of the phrase's links
    context: Floats  # all the support that the passage gives
    features: Floats
    paragraphs: Paragraphs
    edges: Edges


def describe_candidates(collection: Collection, reading: Reading) -> Candidates:
    """Gather the evidence. A change to the features needs a new model: see `training/linker.py`."""
    shapes, phrases, _, _, uses = reading
    senses, spans = phrases.senses, uses.spans
    use, sense = ranges(phrases.start[spans.phrase], phrases.stop[spans.phrase])
    concept, reasons, phrase = senses.concept[sense], senses.reasons[sense], spans.phrase[use]
    records = senses.records.only(concept)  # half of them belong to phrases that were passed over
    is_name, acronym, traits = spans.is_name[use], uses.is_acronym[use], phrases.traits[concept]

    def shares(values: Floats) -> Floats:
        return values / sums(use, values, len(uses))[use]

    def behind(values: Floats) -> Floats:
        return maxima(use, values, len(uses))[use] - values

    # A title counts as a link or so, which is all that a layer without counts has to go by.
    prior = np.where(reasons & (codes.TITLE | codes.REDIRECT), 1.0, 0.2)
    in_case = np.where(is_name, senses.capital[sense], senses.lower[sense])
    links = senses.lower[sense] + senses.capital[sense]
    share = shares(in_case + 0.1 * links + prior)
    paragraphs, edges = paragraph_vectors(collection, records), wikipedia_edges(records)
    by_words = np.sqrt(word_fit(collection, uses, paragraphs, use, concept))
    by_links, named_otherwise = link_fit(uses, phrases, edges, use, concept, share)
    by_links = np.log1p(by_links)
    chance, prominence = senses.chance[phrase], phrases.prominence[concept]
    single = uses.is_single[use]
    word = shapes.classes[spans.first[use]] * single
    features = [
        share, np.log(share) / 4, behind(share), shares(links + prior),
        np.log1p(in_case) / 4, np.log1p(links) / 4, np.log1p(phrases.lower + phrases.capital)[phrase] / 4,
        np.log(np.fmin(chance, 1)) / 4, np.isnan(chance), ~phrases.in_pack[concept],
        reasons & codes.TITLE > 0, reasons & codes.REDIRECT > 0, reasons & codes.BARE_TITLE > 0,
        is_name, acronym, acronym & (reasons & codes.ACRONYM > 0), single, uses.is_ordinary[use],
        word & words.GIVEN > 0,
        traits & codes.COMMON_NOUN > 0, traits & codes.PERSON > 0, traits & codes.WORK > 0,
        word & words.EVERYDAY > 0,
        traits & codes.PLACE > 0, *_surroundings(collection, reading)[:, use],
        prominence, behind(prominence), np.minimum(records.term_counts()[concept], 12) / 12,
        by_words, behind(by_words), by_links, behind(by_links), named_otherwise,
    ]  # fmt: skip
    context = by_words + by_links + named_otherwise
    return Candidates(
        use, concept, reasons, share, context, np.array(features, np.float32), paragraphs, edges
    )


def _surroundings(collection: Collection, reading: Reading) -> Floats:
    """How often each use follows "the", stands where a town or a region does, and qualifies a noun."""
    shapes, _, mentions, _, uses = reading
    tokens, first = collection.tokens, mentions.first
    before = previous(shapes.classes)[first]
    after_name = (shapes.gap[first] == COMMA) & shapes.named[first - 1]
    dateline = (shapes.gap[first] == OPENING) & (tokens.case[first] == Case.UPPER)
    dateline &= tokens.end[first] - tokens.start[first] > 4
    qualifies = following((shapes.gap == SPACE) & ~shapes.capital & ~tokens.is_stop)[mentions.stop - 1]
    marks = before & words.ARTICLE > 0, (before & words.LOCATIVE > 0) | dateline, after_name, qualifies
    return np.array([sums(uses.of_mention, mark, len(uses)) for mark in marks]) / uses.count
