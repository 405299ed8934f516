"""Keeping the links that are sure enough, and telling which of the other uses are one thing."""

from dataclasses import dataclass

import numpy as np

from conceptsum.arrays import Bools, Floats, Hashes, Ints, find, marked, padded, sums
from conceptsum.knowledge import codes
from conceptsum.linking import words
from conceptsum.linking.names import WELL_KNOWN
from conceptsum.linking.reading import Reading
from conceptsum.linking.shapes import HYPHEN
from conceptsum.linking.spotting import any_in

# The least confidence for a link. On the first ten documents of msnbc-updated, names linked at under 0.7 were
# wrong more often than right. A country, or a phrase that is a whole title, loses confidence mostly to senses
# that are all but the same, and so needs less.
THRESHOLD = 0.8
TITLE_THRESHOLD = 0.7
COUNTRY_THRESHOLD = 0.6
NOUN_THRESHOLD = 0.5
SECONDED = 0.15  # where another passage links the phrase


@dataclass(frozen=True)
class Meanings:
    """One entry a use. `concept` is -1 if it is unlinked; all uses of one thing share an `identity`."""

    concept: Ints
    identity: Hashes
    confidence: Floats
    is_person: Bools
    is_noun: Bools
    is_obscure: Bools  # unlinked, and seldom the text of a link


def settle(reading: Reading, likeliest: Ints, confidence: Floats) -> Meanings:
    """Give each use a meaning, from its likeliest concept and the confidence in that."""
    phrases, uses = reading.phrases, reading.uses
    titled = sums(uses.of_mention, reading.after_title, len(uses)) > 0
    looks_personal, has_first_name, name = _personal_names(reading, titled)
    sure, misfit = _is_sure(reading, likeliest, confidence, titled)
    source = _seconded(reading, name, likeliest, confidence, sure)
    linked = (source >= 0) & ~misfit
    concept = np.where(linked, likeliest[source], -1)
    confidence = np.where(sure, confidence, np.minimum(confidence[source], TITLE_THRESHOLD) * linked)

    traits = padded(phrases.traits, 0)[concept]
    # Most of the pack's people have no paragraph to say so, and are known by their first names.
    by_shape = looks_personal & (traits == 0) & (confidence < 1) & (~linked | titled | has_first_name)
    return Meanings(
        concept=concept,
        identity=np.where(linked, padded(phrases.senses.records.keys, codes.NOTHING)[concept], ~name),
        confidence=confidence,
        is_person=(traits & codes.PERSON > 0) | by_shape,
        is_noun=traits & codes.COMMON_NOUN > 0,
        is_obscure=~linked & (phrases.capital[uses.spans.phrase] < WELL_KNOWN),
    )


def _is_sure(reading: Reading, concept: Ints, confidence: Floats, titled: Bools) -> tuple[Bools, Bools]:
    """Which uses can be linked on their own evidence, and which cannot mean what their words usually do."""
    phrases, uses = reading.phrases, reading.uses
    single = uses.is_single
    traits, prominence = padded(phrases.traits, 0)[concept], padded(phrases.prominence, 0)[concept]
    # "Mr. Jordan" is not the country.
    misfit = titled & single & ((traits > 0) | (prominence > 0.4)) & (traits & codes.PERSON == 0)
    misfit &= confidence < 1
    everyday = single & uses.is_ordinary
    whole_title = ~everyday & (phrases.reasons[uses.spans.phrase] & codes.TITLE > 0)
    least = np.where(whole_title | ~padded(phrases.in_pack, True)[concept], TITLE_THRESHOLD, THRESHOLD)
    least[padded(phrases.is_country, False)[concept]] = COUNTRY_THRESHOLD
    least[~uses.spans.is_name] = NOUN_THRESHOLD
    # "Mines" has its capital from some longer name, and is not the common noun.
    least[everyday & uses.spans.is_name & (traits & codes.COMMON_NOUN > 0)] = 1
    return (confidence >= least) & ~misfit, misfit


def _seconded(reading: Reading, name: Hashes, concept: Ints, confidence: Floats, sure: Bools) -> Ints:
    """The use whose link each use takes: itself, a surer one with the same words, or -1."""
    uses = reading.uses
    phrase, single = uses.spans.phrase, uses.is_single
    surest = marked(sure)
    surest = surest[np.lexsort((-confidence[surest], name[surest]))]
    other = padded(surest, -1)[find(name[surest], name)]
    agrees = (concept == concept[other]) & (confidence >= SECONDED)
    rare = uses.spans.is_name & (reading.phrases.capital[phrase] < WELL_KNOWN) & ~(single & uses.is_ordinary)
    return np.where(sure, np.arange(len(uses)), np.where(agrees | rare, other, -1))


def _personal_names(reading: Reading, titled: Bools) -> tuple[Bools, Bools, Hashes]:
    """Which uses look like a person's name, which have a first name, and their keys without middle names."""
    classes, uses = reading.shapes.classes, reading.uses
    first, stop = uses.spans.first, uses.spans.stop
    size = stop - first
    last = stop - 1 - ((size > 2) & (classes[stop - 1] & words.SUFFIX > 0))
    possible = uses.spans.is_name & ~uses.is_acronym & (size <= 5)
    possible &= (size != 2) | (reading.shapes.gap[last] != HYPHEN) | (classes[first] & words.PARTICLE > 0)
    has_first_name = possible & (size > 1) & (classes[first] & (words.GIVEN | words.LETTER) > 0)
    has_first_name &= (
        classes[last] & np.where(size == 2, words.HEAD | words.SUFFIX, words.HEAD | words.EVERYDAY) == 0
    )
    wordless = ~any_in(classes & (words.COMMON | words.HEAD | words.SUFFIX) > 0, first, stop)
    wordless &= reading.shapes.knows_common_words
    personal = has_first_name | possible & (titled & ~uses.is_ordinary | (size > 1) & wordless)
    ends = codes.extended(uses.token_keys[first], uses.token_keys[last])
    return personal, has_first_name, np.where(personal & (size > 2), ends, uses.key)
