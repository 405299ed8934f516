"""Linking a collection: spot phrases, cut out names, choose senses, trace short forms."""

from typing import NamedTuple

import numpy as np

from conceptsum.arrays import Bools, Floats, Ints, find, run_starts, sums
from conceptsum.knowledge import Knowledge, codes
from conceptsum.linking import words
from conceptsum.linking.disambiguation import Candidates, choose_senses, describe_candidates
from conceptsum.linking.links import Concepts, Links, Mentions, Paragraphs
from conceptsum.linking.names import WELL_KNOWN, find_names
from conceptsum.linking.shapes import Shapes, read_shapes
from conceptsum.linking.short_forms import Meanings, trace_short_forms
from conceptsum.linking.spotting import Phrases, Spans, count_in, spot_phrases
from conceptsum.linking.uses import Uses, group_uses
from conceptsum.modelfile import Model, shipped_model
from conceptsum.text.collection import Case, Collection

# The least confidence for a link. Chosen on aquaint and the first ten documents of msnbc-updated.
THRESHOLD = 0.5
SECONDED = 0.2  # the same, where another passage links the phrase
TRACED = 0.95  # a short form is a little less sure than its full name
UNKNOWN_NAME_CHANCE = 0.4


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
    candidates = describe_candidates(collection, shapes, uses, phrases)
    meanings = _settle(reading, *choose_senses(candidates, len(uses), model))
    full = trace_short_forms(collection, shapes, mentions, uses, candidates, meanings)
    return _assemble(collection, reading, candidates, meanings, full)


def _settle(reading: Reading, concept: Ints, confidence: Floats) -> Meanings:
    """Keep the links that are sure enough, and say which of the other uses are the same thing."""
    shapes, phrases, _, after_title, uses = reading
    first, stop, phrase = uses.spans.first, uses.spans.stop, uses.spans.phrase
    titled = sums(uses.of_mention, after_title, len(uses)) > 0
    head, size = shapes.classes[first], stop - first
    foreign = count_in(shapes.classes & (words.COMMON | words.HEAD | words.SUFFIX) > 0, first, stop) == 0
    personal = (head & (words.GIVEN | words.LETTER) > 0) & (shapes.classes[stop - 1] & words.HEAD == 0)
    personal &= (size == 2) | (shapes.classes[stop - 1] & words.COMMON == 0)
    looks_personal = uses.spans.is_name & ~uses.is_acronym & (size <= 5)
    looks_personal &= titled & ~uses.is_ordinary | (size > 1) & (personal | foreign & (phrase < 0))

    # Middle names come and go.
    ends = codes.extended(uses.token_keys[first], uses.token_keys[stop - 1])
    name = np.where(looks_personal & personal & (size > 2), ends, uses.key)
    traits = np.append(phrases.traits, 0)
    # "Mr. Jordan" is not the country.
    misfit = titled & (size == 1) & (traits[concept] & codes.PERSON == 0) & (confidence < 1)
    sure = np.flatnonzero((confidence >= THRESHOLD) & ~misfit)
    sure = sure[np.lexsort((-confidence[sure], name[sure]))]
    elsewhere = np.append(sure, 0)[find(name[sure], name)][: len(uses)]
    seconded = (
        (name[elsewhere] == name) & (confidence[elsewhere] >= THRESHOLD) & (confidence < THRESHOLD) & ~misfit
    )
    seconded &= (concept == concept[elsewhere]) & (confidence >= SECONDED) | (phrase < 0) & (size > 1)
    concept, confidence = (
        np.where(seconded, concept[elsewhere], concept),
        np.where(seconded, THRESHOLD, confidence),
    )
    linked = (confidence >= THRESHOLD) & ~misfit
    concept = np.where(linked, concept, -1)

    # Most of the pack's people have no paragraph to say so, and are known by their first names.
    untyped = (traits[concept] == 0) & (phrases.capital[phrase] < 20 * WELL_KNOWN)
    is_person = np.where(
        linked, (traits[concept] & codes.PERSON > 0) | untyped & looks_personal, looks_personal
    )
    identity = np.where(linked, np.append(phrases.senses.records.keys, codes.NOTHING)[concept], ~name)
    return Meanings(concept, identity, confidence * linked, is_person)


def _assemble(
    collection: Collection, reading: Reading, candidates: Candidates, meanings: Meanings, full: Ints
) -> Links:
    shapes, phrases, spans, _, uses = reading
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
    guess = np.where(uses.spans.is_name, UNKNOWN_NAME_CHANCE, UNKNOWN_NAME_CHANCE / 2)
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
    evidence = uses.spans.is_name * np.maximum(distinct, telling * ~uses.is_acronym / 3)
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
    start, end = collection.tokens.start[first], collection.tokens.end[stop - 1]
    shouted = collection.tokens.case[first] == Case.UPPER.value
    order = np.lexsort((first, end - start, -uses.count[own], shouted, is_short[own], concept[own]))
    best = order[run_starts(concept[own][order])]
    text = collection.text
    return [
        " ".join(text[a:b].split()) for a, b in zip(start[best].tolist(), end[best].tolist(), strict=True)
    ]
