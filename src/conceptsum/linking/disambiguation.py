"""Choosing among a phrase's senses with a small network that learned from Wikipedia editors' links."""

import numpy as np

from conceptsum.arrays import Bools, Floats, Ints, marked, maxima, rectify, run_starts, sums
from conceptsum.knowledge import Kind, codes
from conceptsum.linking.candidates import Candidates
from conceptsum.linking.reading import Reading
from conceptsum.modelfile import Model

# Corrections for what editors' links cannot teach. They were set by reading failures on aquaint and tac2010.
CONTEXT_BONUS = 1.5  # to the logit, for each unit by which a sense's context beats all its rivals'
GUESS_PENALTY = 1.2  # to the logit
UNRIVALLED = 0.75  # a least probability
BLOCK = 4096  # candidates at a time, to stay in the cache


def choose_senses(reading: Reading, candidates: Candidates, model: Model) -> tuple[Ints, Floats]:
    """Each use's likeliest concept, or -1 if it has none, and the probability that it is right."""
    use, size = candidates.use, len(reading.uses)
    is_demonym = _is_demonym(reading, candidates)
    logit = _logits(candidates.features, model) + _correction(reading, candidates, is_demonym)
    probability = 0.5 + 0.5 * np.tanh(logit / 2)
    total = sums(use, probability, size)[use]
    # The senses of "French" are all but the same, so doubt between them is no doubt of France.
    pooled = np.where(is_demonym, (probability + 2 * total) / 3, probability)
    confidence = pooled / np.maximum(total, 1)
    if not reading.phrases.in_pack.all():
        confidence = np.maximum(confidence, UNRIVALLED * _is_unrivalled(reading, candidates))
    own = candidates.reasons & codes.OWN_TERM > 0
    standing = confidence + own
    best = marked(standing == maxima(use, standing, size)[use])
    best = best[run_starts(use[best])]
    concept, certainty = np.full(size, -1), np.zeros(size)
    concept[use[best]], certainty[use[best]] = candidates.concept[best], np.where(own, 1, confidence)[best]
    return concept, certainty


def _logits(features: Floats, model: Model) -> Floats:
    logits = np.empty(features.shape[1], np.float32)
    for start in range(0, len(logits), BLOCK):
        hidden = features[:, start : start + BLOCK].T @ model["hidden"] + model["hidden_bias"]
        logits[start : start + BLOCK] = rectify(hidden) @ model["output"]
    return logits + model["output_bias"]


def _correction(reading: Reading, candidates: Candidates, is_demonym: Bools) -> Floats:
    """The pack lacks many of the pages that editors link, so the network doubts even a clear context. And
    editors link only those who have a page, so it seldom sees a stranger who merely shares a name."""
    phrases, use, concept, size = reading.phrases, candidates.use, candidates.concept, len(reading.uses)
    context = candidates.context * (candidates.share > 0.1)
    leads = context == maxima(use, context, size)[use]
    lead = (context - maxima(use, context * ~leads, size)[use]) * leads
    contested = candidates.share < 0.6
    namesake = (candidates.reasons & (codes.TITLE | codes.REDIRECT) == 0) & (
        phrases.prominence[concept] < 0.35
    )
    guess = namesake & (candidates.context < 0.5)
    guess |= contested & (candidates.context < 0.05) & ~is_demonym
    guess &= reading.uses.spans.is_name[use] & phrases.in_pack[concept]
    return CONTEXT_BONUS * np.minimum(lead, 1) * contested * (lead > 0.3) - GUESS_PENALTY * guess


def _is_demonym(reading: Reading, candidates: Candidates) -> Bools:
    is_country = reading.phrases.is_country[candidates.concept]
    return is_country & (candidates.reasons & codes.CALLED == 0) & (candidates.share > 0.25)


def _is_unrivalled(reading: Reading, candidates: Candidates) -> Bools:
    """A page that the user added to a small store is meant by its own title, however few links lead to it."""
    phrases, uses, use = reading.phrases, reading.uses, candidates.use
    layers, traits = phrases.senses.records.layers, phrases.traits[candidates.concept]
    everyday = (uses.is_ordinary & uses.is_single)[use]
    # Beside Wikipedia, a page called "Atlas" is as likely a novel as what the text means.
    everyday &= any(layer.kind == Kind.PACK for layer in layers) | ~uses.spans.is_name[use]
    return (
        ~phrases.in_pack[candidates.concept]
        & (candidates.reasons & (codes.TITLE | codes.REDIRECT) > 0)
        & (candidates.share > 0.7)
        & (traits & (codes.PERSON | codes.WORK) == 0)
        & ~everyday
        & all(layer.scale > 0.5 for layer in layers)
    )
