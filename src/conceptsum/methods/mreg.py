"""Mutual reinforcement with embedded-graph clustering (Zhang, Ge and He, 2012).

Sentences are clustered on a graph that keeps only each one's close neighbours. Then terms, sentences and
clusters rank each other to a fixed point.
"""

from functools import partial

import numpy as np
from scipy import sparse
from sklearn.cluster import KMeans
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd
from threadpoolctl import ThreadpoolController

from conceptsum.arrays import Floats, Ints, unit_rows
from conceptsum.errors import OptionError
from conceptsum.methods.base import Choice, Method, Settings
from conceptsum.methods.greedy import Ranking, select
from conceptsum.methods.material import Material, published

CLUSTERS, MOST_CLUSTERS = 8, 200
NEIGHBOURS = 12
# Neighbours are looked for within stretches of at most this many sentences, so that time stays linear.
STRETCH = 2000
TERMS_SHARE = 0.5

_OPENMP = ThreadpoolController().select(user_api="openmp")


def prepare(settings: Settings, embedded: bool = True) -> Method:
    clusters = CLUSTERS if settings.clusters is None else settings.clusters
    if not isinstance(clusters, int | np.integer) or not 1 <= clusters <= MOST_CLUSTERS:
        raise OptionError(f"clusters must be a whole number from 1 to {MOST_CLUSTERS}, not {clusters!r}")
    return published(partial(choose, clusters=clusters, seed=settings.seed, embedded=embedded), settings)


def choose(material: Material, clusters: int, seed: int, embedded: bool) -> Choice:
    matrix = term_matrix(material)
    labels = cluster(embedded_graph(matrix) if embedded else matrix, clusters, seed)
    scores = reinforce(matrix, labels, material.focus)
    return select(Ranking.of(scores, material.terms, material.analysis.idf), material)


def term_matrix(material: Material) -> sparse.csr_array:
    """A row of length one for each sentence, with its terms weighted by their rarity."""
    terms = material.terms
    weights = np.sqrt(material.analysis.idf[terms.item], dtype=float)
    return normalize(sparse.csr_array((weights, (terms.row, terms.item)), (terms.rows, terms.items)))


def embedded_graph(matrix: sparse.csr_array) -> sparse.csr_array:
    """Join each sentence to itself, and to its neighbours by the weights that rebuild it from them."""
    count = matrix.shape[0]
    stretches = np.array_split(np.arange(count), -(-count // STRETCH))
    graph = sparse.block_diag(
        [_rebuild((matrix[rows] @ matrix[rows].T).toarray()) for rows in stretches], "csr"
    )
    return graph + graph.T + sparse.eye_array(count)


def _rebuild(cosine: Floats) -> sparse.csr_array:
    """The weights of locally linear embedding, with an adaptive neighbourhood."""
    count, size = len(cosine), min(NEIGHBOURS, len(cosine))
    np.fill_diagonal(cosine, 0)
    near = np.argsort(-cosine, axis=1, kind="stable")[:, :size]
    to_point = np.take_along_axis(cosine, near, axis=1)
    np.fill_diagonal(cosine, 1)
    between = cosine[near[:, :, None], near[:, None, :]]
    # A neighbour is accepted only if it is nearer to the point than to each one accepted before it.
    accepted = (to_point > 0) & (near != np.arange(count)[:, None])
    for rank in range(1, size):
        accepted[:, rank] &= ~(accepted[:, :rank] & (between[:, rank, :rank] > to_point[:, rank, None])).any(
            axis=1
        )
    gram = (1 - to_point[:, :, None] - to_point[:, None, :] + between) * (
        accepted[:, :, None] & accepted[:, None, :]
    )
    weights = np.linalg.solve(gram + 0.01 * np.eye(size), 1.0 * accepted[:, :, None])[:, :, 0].clip(0)
    weights /= weights.sum(axis=1, keepdims=True) + 1e-12
    return sparse.csr_array(
        (weights.ravel(), (np.repeat(np.arange(count), size), near.ravel())), (count, count)
    )


def cluster(rows: sparse.csr_array, clusters: int, seed: int) -> Ints:
    """Spectral clustering of the graph `rows @ rows.T`, which is never built."""
    degree = rows @ rows.sum(axis=0)
    scaled = sparse.diags_array(1 / np.sqrt(degree + 1e-9)) @ rows
    points = unit_rows(randomized_svd(scaled, min(clusters, *rows.shape), n_iter=10, random_state=seed)[0])
    distinct = len(np.unique(points.round(4), axis=0))
    with _OPENMP.limit(limits=1):  # on so few points, threads only wait for each other
        return KMeans(min(clusters, distinct), n_init=1, random_state=seed).fit_predict(points)


def reinforce(matrix: sparse.csr_array, labels: Ints, focus: Floats) -> dict[str, Floats]:
    """A sentence's rank from its terms and from the clusters that it resembles, whose ranks come from it."""
    count = len(labels)
    centroids = normalize(sparse.csr_array((np.ones(count), (labels, np.arange(count)))) @ matrix)
    likeness = (centroids @ matrix.T).toarray()
    rank = np.full(count, 1 / count)
    for _ in range(100):
        terms, clusters = matrix @ (matrix.T @ (rank * focus)), (likeness @ (rank * focus)) @ likeness
        terms *= TERMS_SHARE / (terms.sum() + 1e-300)
        clusters *= (1 - TERMS_SHARE) / (clusters.sum() + 1e-300)
        rank, before = terms + clusters, rank
        if np.abs(rank - before).sum() < 1e-6:
            break
    top = rank.max() or 1
    return {"terms": terms / top, "clusters": clusters / top}
