"""The concept network and its weights: PageRank, personalised by what the documents mention."""

import numpy as np

from conceptsum.arrays import Bools, Floats, Ints, distinct, marked, ranges, sums
from conceptsum.incidence import Incidence
from conceptsum.knowledge import Kind, codes
from conceptsum.linking.links import Links, Network
from conceptsum.text.collection import Collection

WINDOW = 5  # a concept is joined to this many of the next ones in its sentence, so that lists stay linear
PASSED_ON = 0.35  # the share of a concept's weight that flows along its edges
WIKIPEDIA_LINK = 1.0  # as strong as one shared sentence
MUTED = 0.01
ROUNDS = 6


def build_network(collection: Collection, links: Links, votes: Bools | None = None) -> Network:
    """Join the concepts that share a sentence or a Wikipedia link, and weigh them.

    `votes` marks the sentences that count. The others, such as copies and captions, count for very little.
    """
    votes = np.ones(len(collection.sentences), bool) if votes is None else votes
    size = len(links.concepts)
    together = _sharing_sentences(links, votes)
    pairs, which = distinct(np.concatenate([together, links.edges.source << 32 | links.edges.target]))
    shared = np.bincount(which[: len(together)], minlength=len(pairs))
    in_wikipedia = np.bincount(which) > shared
    source, target = pairs >> 32, pairs & 0xFFFFFFFF
    strength = shared + WIKIPEDIA_LINK * in_wikipedia

    salience = _salience(collection, links, votes)
    giver, taker = np.concatenate([source, target]), np.concatenate([target, source])
    # Weight flows rather to the neighbours that the documents dwell on, or a passing name would soak it up.
    flow = np.concatenate([strength, strength]) * np.sqrt(salience)[taker]
    outflow = sums(giver, flow, size)
    flow *= PASSED_ON / outflow[giver]
    own = salience * np.where(outflow > 0, 1 - PASSED_ON, 1)
    weight = salience
    for _ in range(ROUNDS):
        passed = weight[giver] * flow
        weight = own + sums(taker, passed, size)
    by_sentences = np.concatenate([shared / strength] * 2)
    local, wikipedia = (
        sums(taker, passed * by_sentences, size),
        sums(taker, passed * (1 - by_sentences), size),
    )
    total = weight.sum() or 1.0
    parts = weight / total, own / total, local / total, wikipedia / total
    return Network(*parts, source, target, strength, shared, in_wikipedia)


def _sharing_sentences(links: Links, votes: Bools) -> Ints:
    """A pair of concepts for each sentence that holds both."""
    mentions, voting = links.mentions, marked(votes[links.mentions.sentence])
    held = Incidence.of(mentions.sentence[voting], mentions.concept[voting], len(votes), len(links.concepts))
    after = np.arange(1, len(held.row) + 1)
    one, other = ranges(after, np.minimum(after + WINDOW, held.bounds[1:][held.row]))
    return held.item[one] << 32 | held.item[other]


def _salience(collection: Collection, links: Links, votes: Bools) -> Floats:
    """How much the documents dwell on each concept, as shares of one."""
    mentions, concepts, sentences = links.mentions, links.concepts, collection.sentences
    early = np.where(votes, 1 + 1.5 / (1 + sentences.position), MUTED)[mentions.sentence]
    pairs, which = distinct(sentences.document[mentions.sentence] << 32 | mentions.concept)
    # Ten documents that each name a concept say more than one that names it ten times.
    dwelling = sums(pairs & 0xFFFFFFFF, sums(which, early, len(pairs)) ** 0.8, len(concepts))
    keyness = np.where(concepts.is_name, 1.0, (1.6 * np.sqrt(concepts.link_probability)).clip(0.3, 1))
    keyness[concepts.traits & codes.NEWS_SOURCE > 0] *= 0.3
    keyness[marked(concepts.records.held_by(Kind.GLOSSARY))] = 1
    # What every text mentions is seldom what this one is about.
    salience = dwelling * keyness * (1 - 0.5 * concepts.prominence**2)
    return salience / (salience.sum() or 1.0)
