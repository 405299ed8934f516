"""Cutting runs of capitalised words into names, known or not.

A run such as "Ohio Senator Ann Lee" is first tiled with pieces: known phrases, and the words between them.
Neighbouring pieces then join into one unknown name unless something shows that they are two. So "Lee" is
never linked as part of a person whom Wikipedia lacks.
"""

import numpy as np

from conceptsum.arrays import Bools, marked, ranges
from conceptsum.knowledge import codes
from conceptsum.linking import words
from conceptsum.linking.shapes import APOSTROPHE, HYPHEN, Shapes, following, previous
from conceptsum.linking.spotting import Phrases, Spans, any_in
from conceptsum.text.collection import Collection

WELL_KNOWN = 12  # capitalised links, for one word to stand as a name beside another
FAMOUS = 80  # the same, for it to be cut from the next word
LONGEST = 8  # tokens
_GERMAN_ADJECTIVES = ("ische", "ischen", "ischer", "isches", "eutsche", "eutschen", "eutscher", "ale", "alen")


def find_names(collection: Collection, shapes: Shapes, known: Spans, phrases: Phrases) -> tuple[Spans, Bools]:
    """All mentions, and which of them follow a title such as "Dr."."""
    pieces = _pieces(shapes, known)
    first, stop, phrase = pieces.first, pieces.stop, pieces.phrase
    head, tail, single = shapes.classes[first], shapes.classes[stop - 1], stop - first == 1
    own = phrases.reasons[phrase] & codes.OWN_TERM > 0
    # Every mask below is about a piece, or about the seam between it and the piece before it.
    touches = (previous(stop) == first) & (shapes.gap[first] <= APOSTROPHE)
    touches &= pieces.is_name & previous(pieces.is_name & shapes.named[stop - 1])
    goes_on = following(touches)
    common = ~any_in(shapes.classes & (words.COMMON | words.ROLE) == 0, first, stop)
    given = (head & words.GIVEN > 0) | (head & words.LETTER > 0) & single
    strong = (phrase >= 0) & ~single | (
        phrases.capital[phrase] >= np.maximum(WELL_KNOWN, phrases.lower[phrase])
    )
    leads_on = single & (given | (head & (words.PARTICLE | words.HEAD | words.OF) > 0))

    # "King" is a title before a name, and a surname after one.
    surname = touches & ~goes_on & previous(single & (given | ~common & ~strong))
    role = pieces.is_name & (tail & words.ROLE > 0) & (common | single | goes_on & ~given) & ~surname & ~own
    role |= single & common & ~strong & following(role & touches) & ~own  # "Deputy Foreign Minister"
    date = single & (head & words.CALENDAR > 0) & ~own & ~(given & goes_on)
    date &= ~(touches & previous(single & given))
    apart = role | date | own

    cut = apart | previous(apart)
    famous = strong & (~single | (phrases.capital[phrase] >= FAMOUS) | shapes.upper[first])
    after_famous = previous(famous & ~leads_on)
    ending = single & (common | (head & (words.SUFFIX | words.HEAD) > 0))
    cut |= strong & after_famous & ~ending
    person = given & (~single | goes_on) & (head & words.LETTER == 0)
    cut |= person & previous((strong | common) & ~leads_on)
    cut |= strong & ~single & previous(~leads_on) & (given | previous(common | strong))
    unknown = single & (phrase < 0) & ~common
    cut |= unknown & following(unknown & touches) & after_famous
    pair = previous(given & ~touches) & given & ~goes_on  # "the Ann-Paul wedding"
    cut |= (shapes.gap[first] == HYPHEN) & (previous(strong & ~leads_on) & strong | pair)
    cut |= strong & single & shapes.upper[first] & previous(~single & strong)
    if collection.language.code == "de":  # any two nouns may meet, and few words hold on to the next
        vocabulary = collection.vocabulary.words
        ends = [
            vocabulary[word].endswith(_GERMAN_ADJECTIVES) for word in collection.tokens.word[first].tolist()
        ]
        holds = leads_on | np.array(ends, bool)
        cut |= (
            ~previous(holds) & (shapes.gap[first] != HYPHEN) & (head & (words.SUFFIX | words.PARTICLE) == 0)
        )

    opens = marked(~touches | cut)
    closes = np.append(opens[1:], len(first))[: len(opens)] - 1
    with_suffix = (closes == opens + 1) & single[closes] & (head[closes] & words.SUFFIX > 0) & ~given[opens]
    phrase = np.where((opens == closes) | with_suffix, phrase[opens], -1)
    names = Spans(first[opens], stop[closes], phrase, pieces.is_name[opens])
    stray = words.LETTER | words.PARTICLE | words.SUFFIX | words.OF
    wordless = ~any_in(shapes.classes & stray == 0, names.first, names.stop)
    unusable = (phrase < 0) & (wordless | (names.stop - names.first > LONGEST))
    kept = marked(~((role | date)[opens] | unusable))
    return names.take(kept), (touches & previous(role))[opens][kept]


def _pieces(shapes: Shapes, known: Spans) -> Spans:
    loose = shapes.named.copy()
    loose[ranges(known.first, known.stop)[1]] = False
    first = marked(loose)
    pieces = Spans(
        np.concatenate([known.first, first]),
        np.concatenate([known.stop, first + 1]),
        np.concatenate([known.phrase, np.full(len(first), -1)]),
        np.concatenate([known.is_name, np.ones(len(first), bool)]),
    )
    return pieces.take(pieces.first.argsort(kind="stable"))
