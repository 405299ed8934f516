"""Linking a collection: spot phrases, cut out names, choose senses, trace short forms."""

from typing import NamedTuple

import numpy as np

from conceptsum.arrays import Bools, Floats, Hashes, Ints, find, run_starts, sums
from conceptsum.knowledge import Knowledge, codes
from conceptsum.linking import words
from conceptsum.linking.disambiguation import Candidates, choose_senses, describe_candidates
from conceptsum.linking.links import Concepts, Links, Mentions, Paragraphs
from conceptsum.linking.names import WELL_KNOWN, find_names
from conceptsum.linking.results import offsets
from conceptsum.linking.shapes import Shapes, read_shapes
from conceptsum.linking.short_forms import Meanings, trace_short_forms
from conceptsum.linking.spotting import Phrases, Spans, count_in, spot_phrases
from conceptsum.linking.uses import Uses, group_uses
from conceptsum.modelfile import Model, shipped_model
from conceptsum.text.collection import Case, Collection

# The least confidence for a link. Chosen on aquaint and the first ten documents of msnbc-updated.
THRESHOLD = 0.75
# A country, or a whole title of several words, loses confidence mostly to senses that are all but the same.
PLAIN_THRESHOLD = 0.55
NOUN_THRESHOLD = 0.45  # a common noun's other senses are mostly near its first
SECONDED = 0.15  # the same, where another passage links the phrase
TRACED = 0.95  # a short form is a little less sure than its full name
UNKNOWN_NAME_CHANCE = 0.4
UNKNOWN_NOUN_CHANCE = 0.1


class Reading(NamedTuple):
    """The mentions of a collection, before any is given a meaning."""

    shapes: Shapes
    phrases: Phrases
    mentions: Spans
    after_title: Bools
    uses: Uses


def read_mentions(collection: Collection, knowledge: Knowledge, model: Model) -> Reading:
    """Find the mentions."""
    shapes = read_shapes(collection, model)
    known, phrases = spot_phrases(collection, shapes, knowledge)
    mentions, after_title = find_names(collection, shapes, known, phrases)
    return Reading(shapes, phrases, mentions, after_title, group_uses(collection, shapes, mentions))


def link_collection(collection: Collection, knowledge: Knowledge, model: Model | None = None) -> Links:
    """Find the concepts of a collection, and where it mentions them."""
    model = model or shipped_model("linker")
    reading = read_mentions(collection, knowledge, model)
    shapes, phrases, mentions, _, uses = reading
    candidates = describe_candidates(collection, shapes, mentions, uses, phrases)
    meanings = _settle(reading, *choose_senses(candidates, len(uses), model))
    full = trace_short_forms(collection, shapes, mentions, uses, candidates, meanings)
    return _assemble(collection, reading, candidates, meanings, full)


def _settle(reading: Reading, concept: Ints, confidence: Floats) -> Meanings:
    """Keep the links that are sure enough, and say which of the other uses are the same thing."""
    _, phrases, _, after_title, uses = reading
    size, phrase = uses.spans.stop - uses.spans.first, uses.spans.phrase
    titled = sums(uses.of_mention, after_title, len(uses)) > 0
    looks_personal, has_first_name, name = _personal_names(reading, titled)
    traits, prominence = np.append(phrases.traits, 0), np.append(phrases.prominence, 0)[concept]
    # "Mr. Jordan" is not the country.
    known_kind = (traits[concept] > 0) | (prominence > 0.4)
    misfit = titled & (size == 1) & known_kind & (traits[concept] & codes.PERSON == 0) & (confidence < 1)
    confidence = np.where(misfit, 0, confidence)
    country = (traits[concept] & codes.PLACE > 0) & (prominence > 0.55)
    plain = country | (size > 1) & ~uses.is_acronym & (phrases.reasons[phrase] & codes.TITLE > 0)
    linked = confidence >= np.where(
        uses.spans.is_name, np.where(plain, PLAIN_THRESHOLD, THRESHOLD), NOUN_THRESHOLD
    )

    sure = np.flatnonzero(linked)
    sure = sure[np.lexsort((-confidence[sure], name[sure]))]
    place = find(name[sure], name)
    elsewhere = np.append(sure, 0)[place]
    seconded = (concept == concept[elsewhere]) & (confidence >= SECONDED) | (phrase < 0) & (size > 1)
    seconded |= (
        uses.spans.is_name
        & ~uses.is_ordinary
        & ~titled
        & (phrase >= 0)
        & (phrases.capital[phrase] < WELL_KNOWN)
    )
    seconded &= (place >= 0) & ~linked
    concept = np.where(linked, concept, np.where(seconded, concept[elsewhere], -1))
    confidence = np.where(seconded, np.minimum(THRESHOLD, confidence[elsewhere]), confidence * linked)
    linked |= seconded

    # Most of the pack's people have no paragraph to say so, and are known by their first names.
    own = traits[concept]
    is_person = (own & codes.PERSON > 0) | looks_personal & (own == 0) & (~linked | titled | has_first_name)
    identity = np.where(linked, np.append(phrases.senses.records.keys, codes.NOTHING)[concept], ~name)
    return Meanings(
        concept,
        identity,
        confidence,
        is_person,
        own & codes.COMMON_NOUN > 0,
        ~linked & (phrases.capital[phrase] < WELL_KNOWN),
    )


def _personal_names(reading: Reading, titled: Bools) -> tuple[Bools, Bools, Hashes]:
    """Which uses are shaped like a person's name, which have a first name, and a key for each that ignores middle names."""
    classes, uses = reading.shapes.classes, reading.uses
    first, stop = uses.spans.first, uses.spans.stop
    size = stop - first
    last = stop - 1 - ((size > 2) & (classes[stop - 1] & words.SUFFIX > 0))
    possible = uses.spans.is_name & ~uses.is_acronym & (size <= 5)
    has_first_name = possible & (size > 1) & (classes[first] & (words.GIVEN | words.LETTER) > 0)
    has_first_name &= (
        classes[last] & np.where(size == 2, words.HEAD | words.SUFFIX, words.HEAD | words.EVERYDAY) == 0
    )
    wordless = count_in(classes & (words.COMMON | words.HEAD | words.SUFFIX) > 0, first, stop) == 0
    personal = has_first_name | possible & (titled & ~uses.is_ordinary | (size > 1) & wordless)
    ends = codes.extended(uses.token_keys[first], uses.token_keys[last])
    return personal, has_first_name, np.where(personal & (size > 2), ends, uses.key)


def _assemble(
    collection: Collection, reading: Reading, candidates: Candidates, meanings: Meanings, full: Ints
) -> Links:
    _, phrases, spans, _, uses = reading
    _, leader, thing = np.unique(meanings.identity[full], return_index=True, return_inverse=True)
    is_short = meanings.identity[full] != meanings.identity
    is_short |= (full != np.arange(len(uses))) | meanings.is_person & (
        uses.spans.stop - uses.spans.first == 1
    )
    sense = meanings.concept[full[leader]]
    kept = np.flatnonzero((sense >= 0) | _worth_keeping(collection, reading, thing, len(leader)))
    kept = kept[np.argsort(sense[kept] < 0, kind="stable")]
    number = np.full(len(leader), -1)
    number[kept] = np.arange(len(kept))
    concept, linked = number[thing], sense[kept][sense[kept] >= 0]
    records = phrases.senses.records.take(linked)

    mention = np.flatnonzero(concept[uses.of_mention] >= 0)
    use, first = uses.of_mention[mention], spans.first[mention]
    confidence = meanings.confidence[full] * np.where(full == np.arange(len(uses)), 1, TRACED)
    mentions = Mentions(
        first,
        spans.stop[mention],
        collection.tokens.sentence[first],
        concept[use],
        confidence[use],
        is_short[use],
    )

    def mean(values: Floats | Bools) -> Floats:
        return (sums(thing, values * uses.count, len(leader)) / sums(thing, uses.count, len(leader)))[kept]

    is_linked = np.arange(len(kept)) < len(linked)
    is_name = mean(uses.spans.is_name) >= 0.5
    is_name[is_linked] &= phrases.traits[linked] & codes.COMMON_NOUN == 0
    is_person = mean(meanings.is_person[full]) >= 0.5
    if collection.language.code == "de":
        is_name &= is_person | (mean(_is_german_noun(collection, reading)) < 0.3)
    chance = phrases.senses.chance[uses.spans.phrase]
    everyday = ~uses.spans.is_name | uses.is_ordinary & (uses.spans.stop - uses.spans.first == 1)
    guess = np.where(everyday, UNKNOWN_NOUN_CHANCE, UNKNOWN_NAME_CHANCE)
    chance = np.where(np.isnan(chance) | (meanings.concept < 0) | (meanings.confidence == 1), guess, chance)
    concepts = Concepts(
        titles=records.titles() + _spellings(collection, uses, concept - len(linked), is_short),
        is_linked=is_linked,
        is_name=is_name,
        is_person=is_person,
        prominence=np.concatenate([phrases.prominence[linked], np.zeros(len(kept) - len(linked))]),
        link_probability=mean(chance[full]),
        records=records,
    )
    place = np.full(len(phrases.senses.records), -1)
    place[linked] = np.arange(len(linked))
    owner, vectors = place[candidates.paragraphs.concept], candidates.paragraphs
    return Links(
        mentions, concepts, Paragraphs(*(x[owner >= 0] for x in (owner, vectors.stem, vectors.weight)))
    )


def _worth_keeping(collection: Collection, reading: Reading, thing: Ints, things: int) -> Bools:
    """Whether each thing is a concept even without a link: a name, and not just a capitalised word."""
    shapes, _, mentions, _, uses = reading
    size = uses.spans.stop - uses.spans.first
    marked = count_in(shapes.named, mentions.first, mentions.stop) > 0
    telling = sums(uses.of_mention, marked & shapes.telling[mentions.first], len(uses))
    distinct = sums(uses.of_mention, marked, len(uses)) * (~uses.is_ordinary | (size > 1))
    # An everyday word needs to be capitalised again and again, and not for emphasis.
    generic = uses.is_acronym | (shapes.classes[uses.spans.first] & words.HEAD > 0)
    evidence = uses.spans.is_name * np.maximum(distinct, telling * ~generic / 3)
    return sums(thing, evidence, things) >= 0.99


def _is_german_noun(collection: Collection, reading: Reading) -> Bools:
    """All German nouns have capitals. Common ones follow an article, a number or an inflected adjective."""
    tokens, first = collection.tokens, reading.uses.spans.first
    endings = ("e", "en", "er", "es", "em", "das", "ein", "im", "am", "zum", "zur", "vom", "beim", "ins")
    words_ = collection.vocabulary.words
    determines = np.array([word.endswith(endings) or word.isdigit() for word in words_], bool)
    return determines[tokens.word[first - 1]] & reading.shapes.telling[first] & ~reading.uses.is_acronym


def _spellings(collection: Collection, uses: Uses, concept: Ints, is_short: Bools) -> list[str]:
    """A title for each unlinked concept, numbered from zero: its fullest, plainest spelling."""
    own = np.flatnonzero(concept >= 0)
    first, stop = uses.spans.first[own], uses.spans.stop[own]
    start, end = offsets(collection, first, stop)
    shouted = collection.tokens.case[first] == Case.UPPER.value
    order = np.lexsort((first, end - start, -uses.count[own], shouted, is_short[own], concept[own]))
    best = order[run_starts(concept[own][order])]
    text = collection.text
    return [
        " ".join(text[a:b].split()) for a, b in zip(start[best].tolist(), end[best].tolist(), strict=True)
    ]
