"""What to ask a wiki about, so that a collection can be linked better."""

from typing import NamedTuple

import numpy as np

from conceptsum.arrays import ranges
from conceptsum.knowledge import Knowledge
from conceptsum.lexicon import get_lexicon
from conceptsum.linking import words
from conceptsum.linking.linker import link_collection
from conceptsum.linking.links import Links
from conceptsum.linking.network import build_network
from conceptsum.linking.results import offsets
from conceptsum.linking.shapes import HYPHEN, following, read_shapes
from conceptsum.linking.spotting import RARE_WORD
from conceptsum.modelfile import shipped_model
from conceptsum.text.collection import Case, Collection

RECURRING = 3  # times that a phrase must occur


class Wanted(NamedTuple):
    """Each list has the most important first."""

    names: list[str]  # the unlinked ones, and then the linked ones as the text spells them
    nouns: list[str]  # lower-case phrases that recur and name no known concept
    titles: list[str]  # of the linked concepts


def wanted(collection: Collection, knowledge: Knowledge) -> Wanted:
    """The phrases of a collection that are worth looking up."""
    links = link_collection(collection, knowledge)
    order = np.argsort(-build_network(collection, links).weight, kind="stable").tolist()
    titles, is_linked = links.concepts.titles, links.concepts.is_linked
    return Wanted(
        names=[titles[concept] for concept in order if not is_linked[concept]]
        + _spellings(collection, links, order),
        nouns=_recurring(collection, links),
        titles=[titles[concept] for concept in order if is_linked[concept]],
    )


def _spellings(collection: Collection, links: Links, order: list[int]) -> list[str]:
    """Another wiki may mean something else by a name that did link."""
    mentions, concepts = links.mentions, links.concepts
    wanted = concepts.is_linked[mentions.concept] & concepts.is_name[mentions.concept] & ~mentions.is_short
    starts, ends = offsets(collection, mentions.first[wanted], mentions.stop[wanted])
    by_weight = np.argsort(np.argsort(order)[mentions.concept[wanted]], kind="stable")
    texts = (" ".join(collection.text[starts[n] : ends[n]].split()) for n in by_weight)
    return list(dict.fromkeys(text for text in texts if not (text.isupper() and len(text) > 5)))


def _recurring(collection: Collection, links: Links) -> list[str]:
    """Pairs of content words, and rare single words, that recur outside the mentions."""
    tokens, vocabulary = collection.tokens, collection.vocabulary
    shapes = read_shapes(collection, shipped_model("linker"))
    content = (tokens.case == Case.LOWER) & ~tokens.is_stop & (shapes.classes & words.LETTER == 0)
    free = content.copy()
    free[ranges(links.mentions.first, links.mentions.stop)[1]] = False
    lexicon = get_lexicon(collection.language.code)
    idf = lexicon.idf(lexicon.rows(vocabulary.stems))[tokens.stem]
    rare = (idf >= min(RARE_WORD, lexicon.rarest)).astype(bool)
    paired = content & following(content & (shapes.gap <= HYPHEN)) & (free | following(free))
    paired &= idf + following(idf) >= min(RARE_WORD, lexicon.rarest)
    found = []
    for size, starts in (2, np.flatnonzero(paired)), (1, np.flatnonzero(free & rare)):
        _, first, times = np.unique(
            tokens.word[starts] << 32 | tokens.word[starts + size - 1], True, False, True
        )
        for start, count in zip(starts[first[times >= RECURRING]], times[times >= RECURRING], strict=True):
            found.append((-size * count, collection.text[tokens.start[start] : tokens.end[start + size - 1]]))
    return [" ".join(phrase.split()) for _, phrase in sorted(found)]
