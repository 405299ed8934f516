"""Phrases that refer back to someone or something: bare surnames, and "the plan"."""

import re
from typing import TYPE_CHECKING

import numpy as np

from conceptsum.arrays import Bools, Ints
from conceptsum.text.english import any_of

if TYPE_CHECKING:
    from conceptsum.analysis import Analysis

# A document of fewer words, such as a review, can speak of "the battery" without introducing it.
SHORTEST_NARRATION = 120

_THE, _THESE = frozenset(["the"]), frozenset(["these"])
_SPECIFYING = any_of(r"of in for at on to by that who and first only most \w+est")
_VERB = any_of("""
    [a-z]+ed is was are were has have had will would could can may does did also said says shows found came
    comes took made began left went fell rose includes?
""")
# Up to two modifiers and a noun, with nothing that would say which one is meant.
_SUBJECT = re.compile(
    rf"\s+(?:(?!{_SPECIFYING}\s)[a-z\d][\w-]*\s+){{0,2}}?(?P<noun>[a-z]{{3,}})(?:,|['’]s\s|\s+{_VERB}\b)"
)
_POINTED_AT = re.compile(r"\s+(?P<noun>[a-z]{3,})\b")
_UNIQUE = frozenset("government police world weather public economy sun moon earth internet days".split())
_PARTICLES = frozenset("al el bin ben van von de del der di da du la le o mc st".split())
_OFFICES = frozenset(
    "the president minister chancellor king queen prince princess pope emperor senator sen governor gov "
    "mayor secretary judge justice general gen captain professor chairman premier".split()
)


def find_definite(analysis: "Analysis") -> Ints:
    """The nouns of phrases such as "The plan was" and "these fish", which rest on an earlier mention."""
    collection = analysis.collection
    sentences, tokens = collection.sentences, collection.tokens
    continuing = (analysis.depth > 0) & (analysis.document_words[sentences.document] >= SHORTEST_NARRATION)
    opening = collection.is_word(_THE) & (tokens.position == 0)
    nouns = []
    for token in ((opening | collection.is_word(_THESE)) & continuing[tokens.sentence]).nonzero()[0].tolist():
        sentence = tokens.sentence[token]
        phrase = (_SUBJECT if opening[token] else _POINTED_AT).match(collection.text, tokens.end[token])
        if phrase and phrase["noun"] not in _UNIQUE:
            noun = int(tokens.start.searchsorted(phrase.start("noun")))
            said_before = tokens.stem[noun] in tokens.stem[sentences.first[sentence] : token]
            if noun < sentences.stop[sentence] and not tokens.is_stop[noun] and not said_before:
                nouns.append(noun)
    return np.array(nouns, np.int64)


def name_forms(analysis: "Analysis") -> tuple[Bools, Bools]:
    """Which mentions call a person by one name alone, where the full name is known; and which give it."""
    collection, mentions, concepts = analysis.collection, analysis.links.mentions, analysis.links.concepts
    person = concepts.is_person[mentions.concept]
    if not person.any():
        return person, person
    particle = collection.is_word(_PARTICLES)
    is_single = mentions.stop - mentions.first - particle[mentions.first] <= 1
    full = person & ~is_single & ~analysis.furniture[mentions.sentence]
    # "President Lincoln" says who is meant, and "the Disney parks" means no person.
    introduced = collection.is_word(_OFFICES)[mentions.first - 1]
    bare = person & is_single & mentions.is_short & ~introduced
    has_full = np.zeros(len(concepts), bool)
    named_in = set(zip(mentions.sentence[full].tolist(), mentions.concept[full].tolist(), strict=True))
    has_full[mentions.concept[full]] = True
    bare &= has_full[mentions.concept]
    bare[bare] = [
        pair not in named_in
        for pair in zip(mentions.sentence[bare].tolist(), mentions.concept[bare].tolist(), strict=True)
    ]
    return bare, full
