"""Choosing among a phrase's senses with a small network that learned from Wikipedia editors' links."""

from dataclasses import dataclass

import numpy as np

from conceptsum.arrays import Bools, Floats, Ints, maxima, ranges, run_starts, sums
from conceptsum.knowledge import codes
from conceptsum.linking import words
from conceptsum.linking.context import link_fit, paragraph_vectors, word_fit
from conceptsum.linking.links import Paragraphs
from conceptsum.linking.reading import Reading
from conceptsum.linking.shapes import COMMA, OPENING, SPACE, Shapes, following, previous
from conceptsum.linking.spotting import Spans
from conceptsum.linking.uses import Uses
from conceptsum.modelfile import Model
from conceptsum.text.collection import Case, Collection

NAMESAKE = 0.6


@dataclass(frozen=True)
class Candidates:
    """One entry for each pair of a use and a sense, sorted by use. `features` has a row for each feature."""

    use: Ints
    concept: Ints
    reasons: Ints
    features: Floats
    is_namesake: Bools
    paragraphs: Paragraphs


def describe_candidates(collection: Collection, reading: Reading) -> Candidates:
    """Gather the evidence for every sense of every use."""
    shapes, phrases, mentions, _, uses = reading
    senses, spans, records = phrases.senses, uses.spans, phrases.senses.records
    use, sense = ranges(phrases.start[spans.phrase], phrases.stop[spans.phrase])
    concept, reasons, phrase = senses.concept[sense], senses.reasons[sense], spans.phrase[use]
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
    paragraphs = paragraph_vectors(collection, records)
    by_words = np.sqrt(word_fit(collection, uses, paragraphs, use, concept))
    by_links, named_otherwise = link_fit(uses, phrases, use, concept, share)
    by_links = np.log1p(by_links)
    chance, prominence = senses.chance[phrase], phrases.prominence[concept]
    single = (spans.stop - spans.first == 1)[use]
    features = [
        share, np.log(share) / 4, behind(share), shares(links + prior),
        np.log1p(in_case) / 4, np.log1p(links) / 4, np.log1p(phrases.lower + phrases.capital)[phrase] / 4,
        np.log(np.fmin(chance, 1)) / 4, np.isnan(chance), ~phrases.in_pack[concept],
        reasons & codes.TITLE > 0, reasons & codes.REDIRECT > 0, reasons & codes.BARE_TITLE > 0,
        is_name, acronym, acronym & (reasons & codes.ACRONYM > 0), single, uses.is_ordinary[use],
        single & (shapes.classes[spans.first] & words.GIVEN > 0)[use],
        traits & codes.COMMON_NOUN > 0, traits & codes.PERSON > 0, traits & codes.WORK > 0,
        single & (shapes.classes[spans.first] & words.EVERYDAY > 0)[use],
        traits & codes.PLACE > 0, *_surroundings(collection, shapes, uses, mentions)[:, use],
        prominence, behind(prominence),
        np.minimum(records.term_counts()[concept], 12) / 12,
        by_words, behind(by_words), by_links, behind(by_links), named_otherwise,
    ]  # fmt: skip
    # Editors link only people and places that have a page, so the network seldom sees a stranger who merely
    # shares a name with one. An obscure concept that is not called just so needs some support from the text.
    namesake = is_name & (reasons & (codes.TITLE | codes.REDIRECT) == 0) & (prominence < 0.35) & (in_case < 8)
    namesake &= (by_words < 0.45) & (by_links + named_otherwise < 0.05) & phrases.in_pack[concept]
    return Candidates(use, concept, reasons, np.array(features, np.float32), namesake, paragraphs)


def _surroundings(collection: Collection, shapes: Shapes, uses: Uses, mentions: Spans) -> Floats:
    """How often each use follows "the", stands as a place does, and qualifies a lower-case word."""
    tokens, first = collection.tokens, mentions.first
    before = previous(shapes.classes)[first]
    after_name = (shapes.gap[first] == COMMA) & shapes.named[first - 1]
    dateline = (shapes.gap[first] == OPENING) & (tokens.case[first] == Case.UPPER.value)
    dateline &= tokens.end[first] - tokens.start[first] > 4
    qualifies = following((shapes.gap == SPACE) & ~shapes.capital & ~tokens.is_stop)[mentions.stop - 1]
    marks = before & words.ARTICLE > 0, (before & words.LOCATIVE > 0) | dateline, after_name, qualifies
    return np.array([sums(uses.of_mention, mark, len(uses)) for mark in marks]) / uses.count


def choose_senses(candidates: Candidates, uses: int, model: Model) -> tuple[Ints, Floats]:
    """Each use's likeliest concept, or -1 if it has none, and the probability that it is right."""
    use = candidates.use
    hidden = np.maximum(candidates.features.T @ model["hidden"] + model["hidden_bias"], 0)
    logit = (hidden @ model["output"] + model["output_bias"]).astype(np.float64)
    probability = 0.5 + 0.5 * np.tanh(logit / 2)
    probability /= np.maximum(sums(use, probability, uses), 1)[use]
    probability[candidates.is_namesake] *= NAMESAKE
    own = candidates.reasons & codes.OWN_TERM > 0
    order = np.lexsort((-(probability + own), use))
    best = order[run_starts(use)]
    concept, confidence = np.full(uses, -1), np.zeros(uses)
    concept[use[best]], confidence[use[best]] = candidates.concept[best], np.where(own, 1, probability)[best]
    return concept, confidence
