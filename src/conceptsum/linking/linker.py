"""Linking a collection: find the mentions, choose their senses, and trace short forms to full names."""

import numpy as np

from conceptsum.arrays import Bools, Floats, Ints, distinct, first_places, marked, run_starts, sums
from conceptsum.knowledge import Knowledge, codes
from conceptsum.linking import words
from conceptsum.linking.candidates import describe_candidates
from conceptsum.linking.disambiguation import choose_senses
from conceptsum.linking.links import Concepts, Edges, Links, Mentions, Paragraphs
from conceptsum.linking.meanings import Meanings, settle
from conceptsum.linking.reading import Reading, read_mentions
from conceptsum.linking.results import offsets
from conceptsum.linking.short_forms import trace_short_forms
from conceptsum.linking.spotting import any_in
from conceptsum.linking.uses import Uses
from conceptsum.modelfile import shipped_model
from conceptsum.text.collection import Case, Collection

TRACED = 0.95  # a short form is a little less sure than its full name
# Typical link probabilities, for mentions that no layer counted.
NAME_CHANCE = 0.4
NOUN_CHANCE = 0.1


def link_collection(collection: Collection, knowledge: Knowledge) -> Links:
    """Find the concepts of a collection, and where it mentions them."""
    model = shipped_model("linker")
    reading = read_mentions(collection, knowledge, model)
    uses, spans = reading.uses, reading.mentions
    candidates = describe_candidates(collection, reading)
    meanings = settle(reading, *choose_senses(reading, candidates, model))
    full = trace_short_forms(collection, reading, candidates, meanings)
    concept, senses = _number_concepts(collection, reading, meanings, full)

    traced = full != np.arange(len(uses))
    is_short = traced | meanings.is_person & uses.is_single
    confidence = meanings.confidence[full] * np.where(traced, TRACED, 1)
    kept = marked(concept[uses.of_mention] >= 0)
    use, first = uses.of_mention[kept], spans.first[kept]
    sentence = collection.tokens.sentence[first]
    of_candidate = np.full(len(reading.phrases.traits), -1)
    of_candidate[senses] = np.arange(len(senses))
    return Links(
        Mentions(first, spans.stop[kept], sentence, concept[use], confidence[use], is_short[use]),
        _describe_concepts(collection, reading, meanings, full, concept, senses),
        _paragraphs_of(candidates.paragraphs, of_candidate),
        _edges_of(candidates.edges, of_candidate),
    )


def _number_concepts(
    collection: Collection, reading: Reading, meanings: Meanings, full: Ints
) -> tuple[Ints, Ints]:
    """Each use's concept, or -1 if it is none; and the candidates that the first of those concepts are."""
    things, thing = distinct(meanings.identity[full])
    leader = first_places(thing, len(things))
    sense = meanings.concept[full[leader]]
    linked = marked(sense >= 0)
    unlinked = marked((sense < 0) & _worth_keeping(collection, reading, thing, len(leader)))
    number = np.full(len(leader), -1)
    number[np.concatenate([linked, unlinked])] = np.arange(len(linked) + len(unlinked))
    return number[thing], sense[linked]


def _describe_concepts(
    collection: Collection, reading: Reading, meanings: Meanings, full: Ints, concept: Ints, senses: Ints
) -> Concepts:
    phrases, uses, size = reading.phrases, reading.uses, int(concept.max(initial=-1)) + 1
    group, count = concept + 1, uses.count.astype(float)
    mentions = sums(group, count, size + 1)[1:]

    def mean(values: Floats | Bools) -> Floats:
        return sums(group, values * count, size + 1)[1:] / mentions

    is_linked = np.arange(size) < len(senses)
    is_person, is_name = mean(meanings.is_person[full]) >= 0.5, mean(uses.spans.is_name) >= 0.5
    is_name[is_linked] &= phrases.traits[senses] & codes.COMMON_NOUN == 0
    if collection.language.code == "de":  # every noun has a capital
        proper = reading.shapes.classes[uses.spans.first] & words.PROPER > 0
        is_name &= mean((proper | uses.is_acronym | ~uses.is_single)[full]) >= 0.5
    chance = phrases.senses.chance[uses.spans.phrase]
    everyday = ~uses.spans.is_name | uses.is_ordinary & uses.is_single
    uncounted = np.isnan(chance) | (meanings.concept < 0) | (meanings.confidence == 1)
    chance = np.where(uncounted, np.where(everyday, NOUN_CHANCE, NAME_CHANCE), chance)
    records = phrases.senses.records.take(senses)
    return Concepts(
        titles=records.titles()
        + _spellings(collection, uses, concept - len(senses), full != np.arange(len(uses))),
        is_linked=is_linked,
        is_name=is_name,
        is_person=is_person,
        prominence=np.concatenate([phrases.prominence[senses], np.zeros(size - len(senses))]),
        traits=np.concatenate([phrases.traits[senses], np.zeros(size - len(senses), np.uint8)]),
        link_probability=mean(chance[full]),
        records=records,
    )


def _paragraphs_of(paragraphs: Paragraphs, concept: Ints) -> Paragraphs:
    owner = concept[paragraphs.concept]
    kept = marked(owner >= 0)
    return Paragraphs(owner[kept], paragraphs.stem[kept], paragraphs.weight[kept])


def _edges_of(edges: Edges, concept: Ints) -> Edges:
    source, target = concept[edges.source], concept[edges.target]
    kept = (source >= 0) & (source < target)
    return Edges(source[kept], target[kept])


def _worth_keeping(collection: Collection, reading: Reading, thing: Ints, things: int) -> Bools:
    """Whether each thing is a concept even without a link: a name, and not just a capitalised word."""
    shapes, _, mentions, _, uses = reading
    named = any_in(shapes.named, mentions.first, mentions.stop)
    telling = sums(uses.of_mention, named & shapes.telling[mentions.first], len(uses))
    peculiar = sums(uses.of_mention, named, len(uses)) * ~(uses.is_ordinary & uses.is_single)
    # An everyday word needs to be capitalised again and again, and not for emphasis.
    generic = uses.is_acronym | (shapes.classes[uses.spans.first] & words.HEAD > 0)
    evidence = uses.spans.is_name * np.maximum(peculiar, telling * ~generic / 3)
    return sums(thing, evidence, things) >= 0.99


def _spellings(collection: Collection, uses: Uses, concept: Ints, is_short: Bools) -> list[str]:
    """A title for each unlinked concept, numbered from zero: its fullest, plainest spelling."""
    own = marked(concept >= 0)
    first, stop = uses.spans.first[own], uses.spans.stop[own]
    start, end = offsets(collection, first, stop)
    shouted = collection.tokens.case[first] == Case.UPPER
    order = np.lexsort((first, end - start, -uses.count[own], shouted, is_short[own], concept[own]))
    best = order[run_starts(concept[own][order])]
    text = collection.text
    return [
        " ".join(text[a:b].split()) for a, b in zip(start[best].tolist(), end[best].tolist(), strict=True)
    ]
