"""Tracing surnames, acronyms and other short forms to the full names that a collection gives."""

import numpy as np

from conceptsum.arrays import Bools, Hashes, Ints, distinct, find, marked, sums
from conceptsum.knowledge import codes
from conceptsum.linking import words
from conceptsum.linking.candidates import Candidates
from conceptsum.linking.meanings import Meanings
from conceptsum.linking.reading import Reading
from conceptsum.linking.shapes import BRACKET, HYPHEN, Shapes
from conceptsum.linking.spotting import Spans
from conceptsum.linking.uses import Uses
from conceptsum.text.collection import Collection
from conceptsum.text.tokens import fold, hash_words

# The ways of shortening a name, surest first.
DEFINED, SURNAME, INITIALS, COMPANY, FIRST_NAME, ENDING, BEGINNING = range(7)
SURE = 0.8


def trace_short_forms(
    collection: Collection, reading: Reading, candidates: Candidates, own: Meanings
) -> Ints:
    """For each use, the use that gives its name in full, which is itself if there is none."""
    shapes, _, mentions, _, uses = reading
    owner, key, way = _short_forms(collection, shapes, mentions, uses, own.is_person)
    itself = np.arange(len(uses))
    if not len(owner):
        return itself
    # Of two people with one surname, it means the one whom the collection names more, and then the first.
    thing = distinct(own.identity)[1]
    order = np.lexsort(
        (uses.spans.first[owner], -sums(thing, uses.count, len(uses))[thing[owner]], np.minimum(way, ENDING))
    )
    owner, key, way = owner[order], key[order], way[order]
    document = collection.sentences.document[collection.tokens.sentence[uses.spans.first]].astype(np.uint64)
    # "A. Q. Khan" is looked up as an initial and a surname.
    first, last = uses.spans.first, uses.spans.stop - 1
    initialled = own.is_person & (own.concept < 0) & (shapes.classes[first] & words.LETTER > 0)
    wanted = np.where(initialled, codes.extended(uses.token_keys[first], uses.token_keys[last]), uses.key)
    near = _first_match(codes.extended(key, document[owner]), codes.extended(wanted, document))
    is_near = near >= 0
    form = np.where(is_near, near, _first_match(key, wanted))
    full, way = owner[form], way[form]

    linked, bare = own.concept >= 0, own.is_obscure
    can_mean = np.zeros(len(uses), bool)
    can_mean[candidates.use[candidates.concept == own.concept[full][candidates.use]]] = True
    open_ = ~linked | own.is_person
    plausible = can_mean & (own.confidence < SURE) | bare & ~uses.is_ordinary
    # Two unknown words may only look like a person, and must not undo a link.
    certain = (linked | (shapes.classes[first] & words.GIVEN > 0))[full] & uses.is_single
    rules = [  # for each way, when a use that matches it takes the full name
        uses.is_acronym & (is_near | ~linked),
        is_near & certain | ~linked | own.is_person & (linked[full] | is_near & uses.is_single) | can_mean,
        uses.is_acronym & (~linked & (is_near | bare | can_mean) | can_mean & is_near),
        is_near | ~linked | can_mean,
        open_ & (is_near | ~linked & ~uses.is_ordinary),
        plausible | is_near & (~linked | own.is_noun) & uses.is_ordinary,
        plausible,
    ]
    settled = own.confidence == 1  # a glossary's term
    traced = (form >= 0) & uses.spans.is_name & ~settled & np.array(rules)[way, itself]
    full = np.where(traced, full, itself)
    return full[full]


def _first_match(keys: Hashes, wanted: Hashes) -> Ints:
    order = keys.argsort(kind="stable")
    places = find(keys[order], wanted)
    return np.where(places >= 0, order[places], -1)


def _short_forms(
    collection: Collection, shapes: Shapes, mentions: Spans, uses: Uses, is_person: Bools
) -> tuple[Ints, Hashes, Ints]:
    """The ways in which the collection's names could be shortened: whose each is, its key, and its way."""
    spans = uses.spans
    size = spans.stop - spans.first
    is_particle = shapes.classes[spans.first] & (words.PARTICLE | words.GIVEN) == words.PARTICLE
    two_names = (size == 2) & (shapes.gap[spans.stop - 1] != HYPHEN) & ~is_particle
    full = marked(spans.is_name & ~uses.is_acronym & (two_names | (size > 2)))
    first, stop, person = spans.first[full], spans.stop[full], is_person[full]
    suffixed = shapes.classes[stop - 1] & words.SUFFIX > 0
    stop = stop - suffixed
    last_way = np.where(person, SURNAME, np.where(suffixed & (stop - first == 1), COMPANY, ENDING))
    first_way = np.where(person, FIRST_NAME, np.where(suffixed, COMPANY, BEGINNING))
    starts = np.concatenate([stop - 1, stop - 2, first, first])
    stops = np.concatenate([stop, stop, first + 1, first + 2])
    owner, way = np.concatenate([full] * 4), np.concatenate([last_way, last_way, first_way, first_way])
    proper = (starts >= spans.first[owner]) & (stops - starts < size[owner])
    proper = marked(proper & shapes.named[starts] & shapes.named[stops - 1])
    keys = codes.phrase_keys(uses.token_keys, starts[proper], stops[proper])
    parts: list[tuple[Ints, Hashes, Ints]] = [(owner[proper], keys, way[proper])]
    spelled = person & (shapes.classes[first] & words.LETTER == 0)
    initials = [
        collection.vocabulary.words[word][0] for word in collection.tokens.word[first[spelled]].tolist()
    ]
    keys = codes.extended(hash_words(initials), uses.token_keys[stop[spelled] - 1])
    parts.append((full[spelled], keys, np.full(len(keys), SURNAME)))
    if uses.is_acronym.any():
        parts += _acronyms(collection, shapes, mentions, uses, full[~person])
    owners, all_keys, ways = map(np.concatenate, zip(*parts, strict=True))
    return owners, all_keys, ways


def _acronyms(
    collection: Collection, shapes: Shapes, mentions: Spans, uses: Uses, full: Ints
) -> list[tuple[Ints, Hashes, Ints]]:
    """The initials of names, and the acronyms that follow a mention in brackets."""
    tokens, text = collection.tokens, collection.text
    bounds = tokens.start[uses.spans.first[full]].tolist(), tokens.end[uses.spans.stop[full] - 1].tolist()
    initials = [
        fold("".join(filter(str.isupper, text[start:end]))) for start, end in zip(*bounds, strict=True)
    ]
    follows = (mentions.first[1:] == mentions.stop[:-1]) & (shapes.gap[mentions.first[1:]] == BRACKET)
    before = marked(follows & uses.is_acronym[uses.of_mention[1:]])
    before = np.array(
        [mention for mention in before.tolist() if _abbreviates(collection, mentions, mention)], int
    )
    return [
        (full, hash_words(initials), np.full(len(full), INITIALS)),
        (uses.of_mention[before], uses.key[uses.of_mention[before + 1]], np.full(len(before), DEFINED)),
    ]


def _abbreviates(collection: Collection, mentions: Spans, mention: int) -> bool:
    """Whether the next mention's letters stand in this one, in order and from its start."""
    tokens = collection.tokens
    name, acronym = (
        collection.text[tokens.start[mentions.first[m]] : tokens.end[mentions.stop[m] - 1]].lower()
        for m in (mention, mention + 1)
    )
    letters = iter(name)
    return name[0] == acronym[0] and " " in name and all(c in letters for c in acronym if c.isalpha())
