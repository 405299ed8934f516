"""Counting what links say and where they lead, a batch of pages at a time. Workers do this part."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from conceptsum.arrays import Hashes, Ints, run_starts
from conceptsum.knowledge.codes import bare_title
from conceptsum.knowledge.phrase_writer import keyed, sense_records
from conceptsum.store.rows import unpack_lines
from conceptsum.store.titles import keys_of
from conceptsum.text.collection import intern

Linking = tuple[str, bytes | None, bool]
"""An article or redirect: its title, its packed links, and whether its text is in the sample."""


class Anchors(NamedTuple):
    """What a batch of pages adds to the index."""

    pages: int
    senses: NDArray[Any]  # records for the index: a phrase, a target and how often
    texts: list[str]  # the anchor of each of those, as written
    beginnings: Hashes  # of the phrases that have several words
    targets: tuple[Hashes, Ints]  # each title, and how many pages link to it
    phrases: tuple[Hashes, Ints]  # each phrase, and how many pages link it or are called by it
    sampled: Hashes  # the same for each sampled page alone, as keys of a page and a phrase


def distinct_pairs(owners: Ints, keys: Hashes) -> tuple[Ints, Hashes]:
    """Each pair of an owner and a key once, in order of the keys."""
    distinct, which = np.unique(keys, return_inverse=True)
    pairs = np.sort(which << 32 | owners)
    pairs = pairs[run_starts(pairs)]
    return pairs & 0xFFFFFFFF, distinct[pairs >> 32]


def pair_keys(pages: Hashes, phrases: Hashes) -> Hashes:
    """One key for a page and a phrase. It sorts much as the phrase does, which makes searches fast."""
    return phrases ^ pages >> np.uint64(32)


def count_anchors(pages: list[Linking]) -> Anchors:
    """Count a batch. A page's own title counts as one link, since no page can link to itself."""
    lines: list[str] = []
    sizes = []
    for _, links, _ in pages:
        own = unpack_lines(links)
        lines += own
        sizes.append(len(own) // 2)
    owner = np.repeat(np.arange(len(pages)), sizes)
    titles, target = intern(lines[::2])
    texts, text = intern([*lines[1::2], *(bare_title(title) for title, _, _ in pages)])
    title_keys = keys_of(titles)
    phrases, beginnings = keyed(texts)

    pairs, counts = np.unique(text[: len(owner)] << 32 | target, return_counts=True)
    which, concepts = pairs >> 32, title_keys[pairs & 0xFFFFFFFF]

    page, phrase = distinct_pairs(np.concatenate([owner, np.arange(len(pages))]), phrases[text])
    sampled = np.array([is_sampled for _, _, is_sampled in pages], bool)[page]
    return Anchors(
        pages=len(pages),
        senses=sense_records(texts, phrases, which, concepts, counts),
        texts=[texts[number] for number in which.tolist()],
        beginnings=beginnings,
        targets=np.unique(distinct_pairs(owner, title_keys[target])[1], return_counts=True),
        phrases=np.unique(phrase, return_counts=True),
        sampled=pair_keys(keys_of(title for title, _, _ in pages)[page[sampled]], phrase[sampled]),
    )
