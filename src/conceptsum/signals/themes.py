"""Themes: which documents of a collection are about the same thing."""

from dataclasses import dataclass
from statistics import median

import numpy as np

from conceptsum.arrays import Bools, Floats, Ints, sums, unit_rows
from conceptsum.incidence import Incidence
from conceptsum.text.collection import Collection

# Two groups of documents are apart if their mean cosine is below this share of a typical nearest neighbour's.
# The bounds come from adding stray articles to TAC clusters: nine in ten strays lie under 0.06, and 99 in 100
# members over 0.08. Short documents have less in common, related or not.
APART = 0.22
LOWEST, HIGHEST = 0.06, 0.085
FULL_LENGTH = 200
# Shorter documents share too few words to be grouped, and among more documents no single one has a say.
FEWEST_TERMS = 15
MOST_DOCUMENTS = 400
CLEAR_MAJORITY = 2 / 3
# A short document may share no word with others on its subject. It is off topic only if its word vectors too
# are this much further from them than theirs are from each other; 19 in 20 such FewSum reviews are nearer.
UNRELATED = 0.62


@dataclass(frozen=True)
class Themes:
    """For each document, its theme, from 0 for the largest or -1 for none, and whether it is off topic."""

    theme: Ints
    off_topic: Bools

    @property
    def count(self) -> int:
        return int(self.theme.max()) + 1


def find_themes(
    collection: Collection, idf: Floats, vectors: Floats, prose: Bools, original: Bools
) -> Themes:
    """Group the documents by their `prose` sentences. Only those with `original` ones count as voices."""
    tokens, count = collection.tokens, len(collection.documents)
    theme, off_topic = np.full(count, -1), np.zeros(count, bool)
    if not 1 < count <= MOST_DOCUMENTS:
        return Themes(theme, off_topic)
    content = ~tokens.is_stop & prose[tokens.sentence]
    document = collection.sentences.document[tokens.sentence[content]]
    terms = np.bincount(document, minlength=count)
    members = np.flatnonzero(terms >= FEWEST_TERMS)
    if 2 * len(members) <= count or len(members) < 2:
        return Themes(theme, off_topic)

    similarity = similarities(document, tokens.stem[content], idf, count)[np.ix_(members, members)]
    np.fill_diagonal(similarity, -np.inf)
    scale = min(median(terms[members].tolist()) / FULL_LENGTH, 1) ** 0.5
    apart = scale * min(max(APART * median(similarity.max(axis=1).tolist()), LOWEST), HIGHEST)
    group = _average_link(similarity, apart)
    words = collection.sentences.length
    voices = 2 * sums(collection.sentences.document, words * original, count) >= sums(
        collection.sentences.document, words * prose, count
    )
    sizes = sums(group, voices[members], len(members))
    if sizes.max() >= max(3, CLEAR_MAJORITY * sizes.sum()):
        strays, majority = sizes[group] < 2, group == sizes.argmax()
        if strays.any():
            meanings = _meanings(document, tokens.stem[content], idf, vectors, count)[members]
            nearness = (
                meanings @ meanings[majority].sum(axis=0) - majority
            )  # less a member's likeness to itself
            typical = nearness[majority].mean() / (majority.sum() - 1)
            off_topic[members] = strays & (nearness / majority.sum() <= max(UNRELATED * typical, 0))
            group[strays] = sizes.argmax()
    theme[members] = np.argsort(np.argsort(-sizes, kind="stable"))[group]
    theme[off_topic] = -1
    return Themes(theme, off_topic)


def similarities(document: Ints, stem: Ints, idf: Floats, count: int) -> Floats:
    """The cosine of each pair of documents, from the document and the stem of each token."""
    keys, counts = np.unique(document * len(idf) + stem, return_counts=True)
    table = Incidence(keys // len(idf), keys % len(idf), count, len(idf))
    weight = (1 + np.log(counts)) * idf[table.item]
    weight /= np.sqrt(sums(table.row, weight**2, count))[table.row] + 1e-9
    is_shared = np.bincount(table.item, minlength=len(idf)) > 1
    shared = is_shared[table.item]
    matrix = np.zeros((count, is_shared.sum()), np.float32)
    matrix[table.row[shared], (np.cumsum(is_shared) - 1)[table.item[shared]]] = weight[shared]
    return matrix @ matrix.T


def _meanings(document: Ints, stem: Ints, idf: Floats, vectors: Floats, count: int) -> Floats:
    """Each document's mean word vector."""
    weight = np.minimum(idf, 6)[stem]
    return unit_rows(np.column_stack([sums(document, column[stem] * weight, count) for column in vectors.T]))


def _average_link(similarity: Floats, apart: float) -> Ints:
    """Join the closest groups until all are apart. Each group is named by one of its members."""
    group, sizes = np.arange(len(similarity)), np.ones(len(similarity))
    while True:
        a, b = divmod(int(similarity.argmax()), len(similarity))
        if similarity[a, b] < apart:
            return group
        merged = (sizes[a] * similarity[a] + sizes[b] * similarity[b]) / (sizes[a] + sizes[b])
        similarity[a] = similarity[:, a] = merged
        similarity[b] = similarity[:, b] = -np.inf
        sizes[a] += sizes[b]
        group[group == b] = a
