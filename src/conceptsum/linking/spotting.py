"""Finding the known phrases that are worth linking, with none overlapping another."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from conceptsum.arrays import Bools, Floats, Ints, distinct, marked, padded, ranges, sums
from conceptsum.knowledge import Kind, Knowledge, codes
from conceptsum.knowledge.stack import Senses, Spots
from conceptsum.lexicon import get_lexicon
from conceptsum.linking import words
from conceptsum.linking.respelling import respell
from conceptsum.linking.shapes import APOSTROPHE, COMMA, SPACE, Shapes, following, previous
from conceptsum.text.collection import Collection

# The least link probabilities, chosen on aquaint and by reading the concepts of tac2009.
NOUN_CHANCE = 0.035
LOOSE_NAME_CHANCE = 0.2  # for a name that capitals do not mark out exactly
RARE_WORD = 5.0  # an inverse document frequency: one document in 150
# A glossary's terms also run across these gaps: "CI/CD", "401(k) plan", "C++ compiler".
_WITHIN_TERMS = re.compile(r"[/(_:+]|[+#)]*\s*\.?")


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

    @cached_property
    def is_country(self) -> Bools:
        """For each concept: it is a country, or as prominent a place."""
        return (self.traits & codes.PLACE > 0) & (self.prominence > 0.55)

    @classmethod
    def of(cls, senses: Senses) -> "Phrases":
        """Add up the senses of each phrase. One more phrase, numbered -1, has none."""
        size = len(senses.chance) + 1
        bounds = senses.phrase.searchsorted(np.arange(size + 1))
        reasons = np.zeros(size, np.uint8)
        np.bitwise_or.at(reasons, senses.phrase, senses.reasons)
        lower, capital = (sums(senses.phrase, counts, size) for counts in (senses.lower, senses.capital))
        senses = senses._replace(chance=padded(senses.chance, np.nan))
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
    before = _marks_before(marks)
    return before[stop] - before[first]


def any_in(marks: Bools, first: Ints, stop: Ints) -> Bools:
    """Whether each span holds a marked token."""
    before = _marks_before(marks)
    return before[stop] > before[first]


def _marks_before(marks: Bools) -> Ints:
    before = np.zeros(len(marks) + 1, np.intp)
    before[1:] = marks
    return np.add.accumulate(before)


def spot_phrases(collection: Collection, shapes: Shapes, knowledge: Knowledge) -> tuple[Spans, Phrases]:
    """The best known phrases of a collection, and what they can mean."""
    spots, preference = _all_spots(collection, shapes, knowledge)
    keys, phrase = distinct(spots.key)
    phrases = Phrases.of(knowledge.senses(keys))
    reasons = phrases.reasons[phrase]
    own = reasons & codes.OWN_TERM > 0
    stop, placed = _before_comma(shapes, spots, own)
    # In "President Roosevelt" the name is the mention, and the whole phrase says what it means.
    titled = shapes.classes[spots.first] & (words.ROLE | words.ROYAL) == words.ROLE
    titled &= (stop - spots.first == 2) & (shapes.classes[stop - 1] & (words.COMMON | words.ROLE) == 0)
    titled &= (reasons & (codes.TITLE | codes.OWN_TERM) == 0) & (phrases.capital[phrase] >= 3)
    first = spots.first + titled
    is_name, usable = _judge(collection, shapes, phrases, first, stop, phrase)
    usable &= ~placed | is_name & shapes.named[spots.stop - 1]
    # Longer first. Of equal spans, a glossary's term, and then the phrase that says most.
    hint = (placed | titled) * np.where(phrases.capital[phrase] > 0, 2, -2)
    rank = 20 * (stop - first) + 8 * own + hint + preference
    rank += np.fmin(phrases.senses.chance[phrase], 0.9)
    places = marked(usable)
    places = places[rank[places].argsort(kind="stable")]
    places = places[_without_overlaps(first[places], stop[places], len(collection.tokens))]
    return Spans(first, stop, phrase, is_name).take(places[first[places].argsort()]), phrases


def _all_spots(collection: Collection, shapes: Shapes, knowledge: Knowledge) -> tuple[Spots, Floats]:
    """The spans that may be worth linking, as written and otherwise, and how far to prefer each."""
    tokens, vocabulary = collection.tokens, collection.vocabulary
    starts = np.arange(len(tokens)) if knowledge.has_glossary else marked(shapes.capital | ~tokens.is_stop)
    joined = following(shapes.gap <= COMMA)
    found = [knowledge.spot(shapes.keys, starts, joined)]
    if collection.language.code != "en":  # the layers hold the stems of titles too
        stems = np.where(shapes.signed, shapes.keys, vocabulary.stem_hashes[tokens.stem])
        found.append(knowledge.spot(stems, starts, joined))
    if knowledge.has_glossary:
        glossary = Knowledge(layer for layer in knowledge.layers if layer.kind == Kind.GLOSSARY)
        inner = np.array([bool(_WITHIN_TERMS.fullmatch(gap)) for gap in vocabulary.gaps], bool)[tokens.gap]
        inner[collection.sentences.first] = False
        found.append(glossary.spot(shapes.keys, starts, joined | following(inner)))
    preference = [np.full(len(spots.key), -float(number)) for number, spots in enumerate(found)]
    others, better = respell(collection, shapes)
    preference.append(4.0 * better - 1)
    spots = Spots(*map(np.concatenate, zip(*found, others, strict=True)))
    hopeful = (spots.ceiling >= NOUN_CHANCE) | shapes.named[spots.first] | shapes.named[spots.stop - 1]
    kept = marked(hopeful)
    return Spots._make(column[kept] for column in spots), np.concatenate(preference)[kept]


def _before_comma(shapes: Shapes, spots: Spots, own: Bools) -> tuple[Ints, Bools]:
    """ "Columbus, Ohio" is two mentions, and the whole phrase says what the first one means."""
    commas = padded(marked(shapes.gap == COMMA), len(shapes.gap))
    comma = commas[commas.searchsorted(spots.first, "right")]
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
    uncounted = marked(np.isnan(chance))
    if len(uncounted):
        chance[uncounted] = titled[uncounted] * _guess_chance(collection, first[uncounted], size[uncounted])
    own = reasons & codes.OWN_TERM > 0
    named = count_in(shapes.named, first, stop)
    plain = any_in(~(shapes.capital | tokens.is_stop | shapes.named), first, stop)
    named_head, named_tail = shapes.named[first], shapes.named[last]
    capital_head, capital_tail = shapes.capital[first], shapes.capital[last]
    single, partly = size == 1, named > 0
    head, tail = shapes.classes[first], shapes.classes[last]

    exact = named_head & named_tail & ~plain
    # A title before a name is left out of it, unless the concept is called so: "General Motors".
    is_title = reasons & codes.TITLE > 0
    with_role = head & (words.ROLE | words.ROYAL) == words.ROLE
    exact &= ~with_role | single | is_title | (tail & words.COMMON > 0)
    exact &= (named == size) | titled | (chance >= NOUN_CHANCE)
    exact &= ~single | ~shapes.upper[first] | (head & words.COMMON == 0) | (reasons & codes.ACRONYM > 0)

    # The rest: "World War I", "U.S. military", "McDonald's", a name in a headline or in lower-case text.
    likely = chance >= np.where(named_head, 0.35, 1) * LOOSE_NAME_CHANCE
    likely &= (capital >= lower) & (titled | (capital >= 4))
    possessive = (shapes.gap[last] == APOSTROPHE) & (tail & words.LETTER > 0)
    weak_head, weak_tail = tokens.is_stop[first], tokens.is_stop[last]
    written = capital_head & ~single & (partly | capital_tail)
    written &= ~weak_head | capital_tail & titled & (shapes.telling[first] | (chance >= 0.4))
    written &= (~weak_tail | capital_tail | possessive & is_title) & ((head & words.ROLE == 0) | is_title)
    unusual = any_in(shapes.classes & (words.COMMON | words.LETTER) == 0, first, stop)
    loose = likely & (written | ~partly & unusual & (capital >= 4 + 8 * lower) & ~weak_head)

    noun = chance * np.minimum(2 * (lower + 0.5) / (lower + capital + 0.5), 1) >= NOUN_CHANCE
    noun &= ~(named_tail | possessive | weak_head | weak_tail | _is_verb(shapes)[first] & single)
    noun &= head & tail & (words.LETTER | words.ROLE) == 0
    recurs = ~named_head & _in_lower_case(phrase, capital_head)
    noun &= ~capital_head | (chance >= LOOSE_NAME_CHANCE) | recurs

    office = named_head & ~capital_tail & (tail & words.ROLE > 0)  # "French president"
    usable, is_name = (exact | loose | noun) & (head & tail & words.CALENDAR == 0) & ~office, exact | loose
    if own.any():
        term = own & _is_term(collection, shapes, phrases, first, single, phrase)
        usable = term | usable & ~(own & single & (head & words.LETTER > 0))
        is_name |= term & partly
    return is_name, usable & (phrases.start < phrases.stop)[phrase]


def _is_term(
    collection: Collection, shapes: Shapes, phrases: Phrases, first: Ints, single: Bools, phrase: Ints
) -> Bools:
    """A glossary's terms count in any case. But "IT" is not "it", nor "Go" "go", nor "R" part of "R&B"."""
    tokens, senses, head = collection.tokens, phrases.senses, shapes.classes[first]
    both = codes.OWN_TERM | codes.ACRONYM
    acronym = np.isin(phrase, senses.phrase[senses.reasons & both == both])
    everyday = (tokens.is_stop[first] | acronym & (head & words.COMMON > 0)) & ~shapes.signed[first]
    by_choice = shapes.capital[first] & shapes.telling[first]
    tight = np.array([gap.split() == [gap] for gap in collection.vocabulary.gaps], bool)[tokens.gap]
    alone = ~(tight | following(tight) | shapes.named)[first]
    word = shapes.upper[first] | ~everyday | by_choice & ~acronym
    return ~single | np.where(head & words.LETTER > 0, by_choice & alone, word)


def _is_verb(shapes: Shapes) -> Bools:
    """The words that stand as "chills" does in "it chills the magma"."""
    spaced = shapes.gap == SPACE
    before_object = following(spaced & (shapes.classes & words.AFTER_VERB > 0))
    return before_object | spaced & previous(shapes.classes & words.BEFORE_VERB > 0)


def _in_lower_case(phrase: Ints, capital: Bools) -> Bools:
    """Whether the collection also has each phrase without a capital, and so not just as a heading."""
    return np.bincount(phrase, ~capital)[phrase] > 1


def _guess_chance(collection: Collection, first: Ints, size: Ints) -> Floats:
    """For titles that no layer counted: editors link phrases and rare words, and leave everyday words."""
    lexicon = get_lexicon(collection.language.code)
    rows = collection.lexicon_rows[collection.tokens.stem[first]]
    rare = lexicon.idf(rows) >= min(RARE_WORD, lexicon.rarest)
    return np.where(size > 1, LOOSE_NAME_CHANCE, rare * 2 * NOUN_CHANCE)


def _without_overlaps(first: Ints, stop: Ints, tokens: int) -> Ints:
    """The places of the spans to keep. Of two that overlap, the later in the list wins."""
    place, kept = np.arange(len(first)), [first[:0]]
    while len(place):
        owner, token = ranges(first[place], stop[place])
        best = np.zeros(tokens, np.intp)
        np.maximum.at(best, token, owner)
        wins = np.bincount(owner[best[token] != owner], minlength=len(place)) == 0
        kept.append(place[wins])
        # A span that is beaten only by losers has another chance.
        place = place[np.bincount(owner[wins[best[token]]], minlength=len(place)) == 0]
        if len(kept) > 8:  # only a text made of one repeated phrase needs more rounds
            break
    return np.concatenate(kept)
