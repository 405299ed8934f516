"""Finding the known phrases that are worth linking, with none overlapping another."""

from dataclasses import dataclass

import numpy as np

from conceptsum.arrays import Bools, Floats, Ints, find, ranges, sums
from conceptsum.knowledge import Kind, Knowledge, codes
from conceptsum.knowledge.stack import Senses, Spots
from conceptsum.lexicon import get_lexicon
from conceptsum.linking import words
from conceptsum.linking.respelling import respell
from conceptsum.linking.shapes import APOSTROPHE, COMMA, Shapes, following
from conceptsum.text.collection import Collection

# The least link probabilities, chosen on aquaint and by reading the concepts of tac2009.
NOUN_CHANCE = 0.035
LOOSE_NAME_CHANCE = 0.2  # for a name that capitals do not mark out exactly
RARE_WORD = 5.0  # an inverse document frequency: one document in 150


@dataclass(frozen=True)
class Phrases:
    """One entry a distinct phrase. Its senses are `start` up to `stop` in `senses`."""

    senses: Senses
    start: Ints
    stop: Ints
    lower: Floats
    capital: Floats
    reasons: Ints
    # These have one entry for each concept in `senses.records`.
    traits: Ints
    prominence: Floats
    in_pack: Bools

    @classmethod
    def of(cls, senses: Senses) -> "Phrases":
        """Add up the senses of each phrase. One more phrase, numbered -1, has none."""
        size = len(senses.chance) + 1
        bounds = np.searchsorted(senses.phrase, np.arange(size + 1))
        reasons = np.zeros(size, np.uint8)
        np.bitwise_or.at(reasons, senses.phrase, senses.reasons)
        lower, capital = (sums(senses.phrase, counts, size) for counts in (senses.lower, senses.capital))
        senses = senses._replace(chance=np.append(senses.chance, np.nan))
        concepts = senses.records.traits(), senses.records.weights(), senses.records.held_by(Kind.PACK)
        return cls(senses, bounds[:-1], bounds[1:], lower, capital, reasons, *concepts)


@dataclass(frozen=True)
class Spans:
    """Spans of tokens in reading order. `phrase` indexes `Phrases`, and is -1 for an unknown name."""

    first: Ints
    stop: Ints
    phrase: Ints
    is_name: Bools

    def take(self, chosen: Ints | Bools) -> "Spans":
        """Some of these spans."""
        return Spans(self.first[chosen], self.stop[chosen], self.phrase[chosen], self.is_name[chosen])


def count_in(marks: Bools, first: Ints, stop: Ints) -> Ints:
    """How many marked tokens each span holds."""
    before = np.zeros(len(marks) + 1, np.int32)
    np.cumsum(marks, out=before[1:])
    return before[stop] - before[first]


def spot_phrases(collection: Collection, shapes: Shapes, knowledge: Knowledge) -> tuple[Spans, Phrases]:
    """The best known phrases of a collection, and what they can mean."""
    tokens = collection.tokens
    hashes = collection.vocabulary.word_hashes[tokens.word]
    has_glossary = any(layer.kind == Kind.GLOSSARY for layer in knowledge.layers)
    starts = np.flatnonzero(shapes.capital | ~tokens.is_stop | has_glossary)
    spots = knowledge.spot(hashes, starts, following(shapes.gap <= COMMA))
    hopeful = (spots.ceiling >= NOUN_CHANCE) | shapes.named[spots.first] | shapes.named[spots.stop - 1]
    spots = Spots(*(column[hopeful] for column in spots))
    others = respell(collection, shapes)
    preferred = np.concatenate([np.zeros(len(spots.first)), 4 * others.ceiling - 1])
    spots = Spots(*map(np.concatenate, zip(spots, others, strict=True)))
    keys, phrase = np.unique(spots.key, return_inverse=True)
    phrases = Phrases.of(knowledge.senses(keys))

    own = phrases.reasons[phrase] & codes.OWN_TERM > 0
    stop, placed = _before_comma(shapes, spots, own)
    # In "President Roosevelt" the name is the mention, and the whole phrase says what it means.
    titled = (shapes.classes[spots.first] & (words.ROLE | words.ROYAL) == words.ROLE) & (
        stop - spots.first == 2
    )
    titled &= (phrases.reasons[phrase] & (codes.TITLE | codes.OWN_TERM) == 0) & (phrases.capital[phrase] >= 3)
    titled &= shapes.classes[stop - 1] & (words.COMMON | words.ROLE) == 0
    first = spots.first + titled
    is_name, usable = _judge(collection, shapes, phrases, first, stop, phrase)
    usable &= ~placed | is_name & shapes.named[spots.stop - 1]
    # Longer first. Of equal spans, a glossary's term, and then the phrase that says most.
    rank = 20 * (stop - first) + 8 * own + 2 * (placed | titled) + preferred
    rank += np.fmin(phrases.senses.chance[phrase], 0.9)
    return _without_overlaps(
        Spans(first, stop, phrase, is_name).take(usable), rank[usable], len(tokens)
    ), phrases


def _before_comma(shapes: Shapes, spots: Spots, own: Bools) -> tuple[Ints, Bools]:
    """ "Columbus, Ohio" is two mentions, and the whole phrase says what the first one means."""
    commas = np.append(np.flatnonzero(shapes.gap == COMMA), len(shapes.gap))
    comma = commas[np.searchsorted(commas, spots.first, "right")]
    placed = (comma < spots.stop) & (spots.stop - comma <= 2) & ~own
    return np.where(placed, comma, spots.stop), placed


def _judge(
    collection: Collection, shapes: Shapes, phrases: Phrases, first: Ints, stop: Ints, phrase: Ints
) -> tuple[Bools, Bools]:
    """Whether each span is written as a name, and whether it is worth linking."""
    tokens, last, size = collection.tokens, stop - 1, stop - first
    reasons, lower, capital = phrases.reasons[phrase], phrases.lower[phrase], phrases.capital[phrase]
    titled = reasons & (codes.TITLE | codes.REDIRECT | codes.BARE_TITLE) > 0
    chance = phrases.senses.chance[phrase]
    uncounted = np.flatnonzero(np.isnan(chance))
    chance[uncounted] = titled[uncounted] * _guess_chance(collection, first[uncounted], size[uncounted])
    own = reasons & codes.OWN_TERM > 0
    named = count_in(shapes.named, first, stop)
    plain = count_in(~shapes.capital & ~tokens.is_stop & ~shapes.named, first, stop)
    head, tail = shapes.classes[first], shapes.classes[last]

    marked = shapes.named[first] & shapes.named[last] & (plain == 0)
    # A title before a name is left out of it, unless the concept is called so: "General Motors".
    marked &= (
        (size == 1)
        | (reasons & codes.TITLE > 0)
        | (head & (words.ROLE | words.ROYAL) != words.ROLE)
        | (tail & words.COMMON > 0)
    )
    marked &= (named == size) | titled | (chance >= NOUN_CHANCE)
    marked &= (size > 1) | ~shapes.upper[first] | (head & words.COMMON == 0) | (reasons & codes.ACRONYM > 0)

    # The rest: "World War I", "U.S. military", "McDonald's", a name in a headline or in lower-case text.
    likely = (
        (chance >= np.where(shapes.named[first], 0.35, 1) * LOOSE_NAME_CHANCE)
        & (capital >= lower)
        & (titled | (capital >= 4))
    )
    unusual = count_in(shapes.classes & (words.COMMON | words.LETTER) == 0, first, stop) > 0
    written = shapes.capital[first] & (size > 1) & ((named > 0) | shapes.capital[last])
    written &= ~tokens.is_stop[first] | shapes.capital[last] & titled & (
        shapes.telling[first] | (chance >= 0.4)
    )
    possessive = (shapes.gap[last] == APOSTROPHE) & (tail & words.LETTER > 0)
    written &= ~tokens.is_stop[last] | shapes.capital[last] | possessive & (reasons & codes.TITLE > 0)
    written &= (head & words.ROLE == 0) | (reasons & codes.TITLE > 0)
    loose = likely & (written | (named == 0) & unusual & (capital >= 4) & ~tokens.is_stop[first])

    in_lower_case = (lower + 0.5) / (lower + capital + 0.5)
    noun = (chance * np.minimum(2 * in_lower_case, 1) >= NOUN_CHANCE) & ~shapes.named[last] & ~possessive
    noun &= ~tokens.is_stop[first] & ~tokens.is_stop[last] & (head & tail & (words.LETTER | words.ROLE) == 0)
    noun &= (
        ~shapes.capital[first]
        | (chance >= LOOSE_NAME_CHANCE)
        | ~shapes.named[first] & _in_lower_case(phrase, shapes.capital[first])
    )

    # A glossary's terms count in any case, but "IT" is not "it".
    term = own & (
        (size > 1) | shapes.upper[first] | ~tokens.is_stop[first] & ~_only_acronym(phrases, phrase, head)
    )
    usable = (marked | loose | noun) & (head & tail & words.CALENDAR == 0) | term
    return marked | loose | term & (named > 0), usable & (phrases.start < phrases.stop)[phrase]


def _in_lower_case(phrase: Ints, capital: Bools) -> Bools:
    """Whether the collection also has each phrase without a capital, and so not just as a heading."""
    return np.bincount(phrase, ~capital)[phrase] > 1


def _only_acronym(phrases: Phrases, phrase: Ints, classes: Ints) -> Bools:
    return (phrases.reasons[phrase] & codes.ACRONYM > 0) & (classes & words.COMMON > 0)


def _guess_chance(collection: Collection, first: Ints, size: Ints) -> Floats:
    """For titles that no layer counted: editors link phrases and rare words, and leave everyday words."""
    lexicon = get_lexicon(collection.language.code)
    hashes = collection.vocabulary.stem_hashes[collection.tokens.stem[first]]
    rare = lexicon.idf(find(lexicon.hashes, hashes)) >= min(RARE_WORD, lexicon.rarest)
    return np.where(size > 1, LOOSE_NAME_CHANCE, rare * 2 * NOUN_CHANCE)


def _without_overlaps(spans: Spans, rank: Floats, tokens: int) -> Spans:
    spans = spans.take(np.argsort(rank, kind="stable"))
    place, kept = np.arange(len(rank)), [spans.first[:0]]
    while len(place):
        owner, token = ranges(spans.first[place], spans.stop[place])
        best = np.full(tokens, -1)
        np.maximum.at(best, token, owner)
        wins = np.bincount(owner[best[token] != owner], minlength=len(place)) == 0
        kept.append(place[wins])
        taken = np.zeros(tokens, bool)
        taken[token[wins[owner]]] = True
        place = place[np.bincount(owner[taken[token]], minlength=len(place)) == 0]
        if len(kept) > 8:  # only a text made of one repeated phrase needs more rounds
            break
    chosen = np.concatenate(kept)
    return spans.take(chosen[np.argsort(spans.first[chosen])])
