"""What capitals and punctuation say about each token, before any phrase is looked up."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from conceptsum.arrays import Bools, Floats, Hashes, Ints, sums
from conceptsum.knowledge.signs import find_signs, with_signs
from conceptsum.linking import words
from conceptsum.modelfile import Model
from conceptsum.text.collection import Case, Collection
from conceptsum.text.tokens import fold, hash_words

# Kinds of gap. A name can run across those up to APOSTROPHE, and a known phrase across those up to COMMA.
SPACE, HYPHEN, DOT, APOSTROPHE, LOOSE, COMMA, BRACKET, OTHER, OPENING = range(9)
_GAPS = re.compile(
    r"(\s+|\s?&\s?)|([-‐‑–]|\.-)|(\.\s*)|(['’])|(['’]\s+|!\s)|(\.?,\s+)|(\.?\s*\()"
    r"|([^:\"“„«‘`—–•*|!?]*(?<![\s-]['-])(?<!-\s))|(.*)",
    re.DOTALL,
)
# The usual spelling of a word counts for as much as this many sightings in the collection itself.
PRIOR_SIGHTINGS: Final = 3


@dataclass(frozen=True)
class Shapes:
    """One entry a token."""

    classes: Ints
    gap: Ints  # the kind of gap before it
    capital: Bools  # as written
    upper: Bools  # all in capitals, where the text around it is not
    telling: Bools  # its case is the writer's choice: it neither opens a sentence nor stands in a headline
    named: Bools  # part of a name, by the best guess
    signed: Bools  # as "C++" and ".NET" are
    keys: Hashes  # of its word, with any sign
    knows_common_words: bool  # only in English


def previous(values: NDArray[Any]) -> NDArray[Any]:
    """The value of the token before each one; zero for the first."""
    shifted = np.zeros(len(values), values.dtype)
    shifted[1:] = values[:-1]
    return shifted


def following(values: NDArray[Any]) -> NDArray[Any]:
    """The value of the token after each one; zero for the last."""
    shifted = np.zeros(len(values), values.dtype)
    shifted[:-1] = values[1:]
    return shifted


@lru_cache(maxsize=4096)
def _gap_kind(gap: str) -> int:
    match = _GAPS.fullmatch(gap)
    assert match and match.lastindex  # the last group matches anything
    return match.lastindex - 1


def read_shapes(collection: Collection, model: Model) -> Shapes:
    """Work out which tokens belong to names."""
    tokens = collection.tokens
    word_classes, lower_share = words.classify(collection, model)
    classes = word_classes[tokens.word]
    gap = np.array([_gap_kind(gap[-12:]) for gap in collection.vocabulary.gaps], np.int8)[tokens.gap]
    gap[collection.sentences.first] = OPENING
    lower, capital = tokens.case == Case.LOWER, tokens.is_capital
    headline, shouted = _headlines(collection, capital, lower)
    upper = (tokens.case == Case.UPPER) & ~shouted
    telling = (gap != OPENING) & ~headline | upper | (tokens.case == Case.MIXED)
    named = capital & (telling | _usually_capital(collection, capital, telling, classes, lower_share))
    # Some stop words begin names, as in "Buenos Aires". In English and German most are just "The" and "Sie".
    possible = ~tokens.is_stop | upper
    if collection.language.code not in ("en", "de"):
        possible |= telling & following(named & (gap == SPACE))
    named &= possible
    _mend_names(named, capital, classes, gap, collection.language.code)
    signed, keys = _signed(collection)
    named[signed], classes[signed] = capital[signed], 0
    return Shapes(
        classes, gap, capital, upper, telling, named, signed, keys, collection.language.code == "en"
    )


def _signed(collection: Collection) -> tuple[Bools, Hashes]:
    tokens, text = collection.tokens, collection.text
    signed, keys = np.zeros(len(tokens), bool), collection.vocabulary.word_hashes[tokens.word]
    if moves := find_signs(text):
        signed = np.isin(tokens.start, list(moves)) | np.isin(tokens.end, list(moves))
        spans = zip(tokens.start[signed].tolist(), tokens.end[signed].tolist(), strict=True)
        keys[signed] = hash_words([fold(text[slice(*with_signs(*span, moves))]) for span in spans])
    return signed, keys


def _headlines(collection: Collection, capital: Bools, lower: Bools) -> tuple[Bools, Bools]:
    """The tokens of sentences in Title Case or capitals, and of those in capitals alone."""
    tokens, first = collection.tokens, collection.sentences.first
    kinds = np.array([capital, lower & ~tokens.is_stop, lower, tokens.case == Case.UPPER])
    capitals, plain, small, uppers = np.add.reduceat(kinds, first, axis=1, dtype=np.int32)
    shouted = (small == 0) & (uppers >= 2) & (2 * uppers > capitals)
    # "It was Ann Lee from New York." has no lower-case content word either, but is mostly stop words.
    title_case = (plain == 0) & (capitals >= 3) & (capitals > 2 * small)
    headline = shouted | title_case if collection.language.code == "en" else shouted
    return headline[tokens.sentence], shouted[tokens.sentence]


def _usually_capital(
    collection: Collection, capital: Bools, telling: Bools, classes: Ints, lower: Floats
) -> Bools:
    """Whether each token's word is a name here, by the collection's other uses of it and its usual case."""
    tokens = collection.tokens
    unit = tokens.word if collection.language.code == "en" else tokens.stem
    surname = previous(capital & (classes & words.GIVEN > 0))  # "Steve Jobs" makes "Jobs" a name
    votes = np.where(capital, telling * (1 + PRIOR_SIGHTINGS * surname), -1.5)
    return sums(unit, votes, len(lower))[unit] > (PRIOR_SIGHTINGS * (2 * lower - 1))[tokens.word]


def _mend_names(named: Bools, capital: Bools, classes: Ints, gap: Ints, language: str) -> None:
    """Add the parts of names that their case hides, and settle single letters."""
    tight = gap <= APOSTROPHE
    letter = classes & words.LETTER > 0
    dot = gap == DOT
    np.copyto(named, capital & (dot | following(dot | (gap == APOSTROPHE) & capital)), where=letter)
    before_name, after_name = following(named & tight), previous(named) & tight
    after_given = after_name & previous(classes & words.GIVEN > 0)
    named |= capital & before_name & (classes & (words.GIVEN | words.ROLE | words.HEAD) > 0)
    named |= capital & after_given & (classes & (words.OF | words.LETTER) == 0)
    particle = classes & words.PARTICLE > 0
    if particle.any():
        ends = particle & following(capital & tight)
        # Elsewhere than in English these are also prepositions, and in German they join any two nouns.
        opens = particle & (after_given if language == "de" else after_name)
        double = opens & following(ends & tight)
        alone = following(gap == HYPHEN) | (language == "en")
        named |= ends & (opens | alone | previous(double)) | double
    if language == "en":
        linking = (classes & words.OF > 0) & following(classes & (words.CALENDAR | words.GIVEN) == 0)
        named |= linking & before_name & after_name & previous(classes & words.HEAD > 0)
        # The second half of a name like "Kim Dae-jung".
        named |= (gap == HYPHEN) & previous(named & after_name) & (classes & words.COMMON == 0) & ~letter
